//! What is worked out once from the reports of controllers and machine config servers.

use std::collections::{BTreeMap, HashMap};
use std::net::IpAddr;

use crate::evidence::{
    BareMetalHost, ControllerError, ControllerTask, Evidence, MachineName, NodeName, Observation, Origin,
    Time,
};
use crate::history::logs::years::with_year;

/// The place of a server's log in the evidence, and that of a run of requests in that log.
pub(super) type RequestsPlace = (usize, usize);

#[derive(Debug, Default)]
pub struct ControllerReports {
    /// The latest error of each task, if it was still recurring when the input was taken.
    pub(super) errors: BTreeMap<ControllerTask, Observation<ControllerError>>,
    /// The latest copy of each.
    pub(super) bare_metal: BTreeMap<NodeName, Observation<BareMetalHost>>,
    pub(super) host_of_machine: HashMap<MachineName, NodeName>,
    pub(super) requests: HashMap<IpAddr, Vec<RequestsPlace>>,
}

/// What the logs show that holds for every Machine.
#[derive(Debug, Default)]
pub struct ServerCoverage {
    /// For each server of the latest gather: since when its log is unbroken, and its first line.
    pub(super) logs: Vec<(Option<Time>, Origin)>,
    pub(super) servers: Option<usize>,
    /// A request from a Machine's own address, and the latest from an address of none.
    pub(super) of_machine: Option<RequestsPlace>,
    pub(super) of_stranger: Option<RequestsPlace>,
}

/// The latest time in these reports. `dated` is the latest elsewhere, and gives lines their year.
pub fn last_reported(evidence: &Evidence, dated: Option<Time>) -> Option<Time> {
    let requests = evidence.config_server_logs.iter().flat_map(|log| &log.value.requests).map(|run| run.last);
    let stamps = evidence.controller_errors.iter().map(|error| error.last).chain(requests);
    let updated = evidence.bare_metal_hosts.iter().filter_map(|host| host.updated);
    stamps.filter_map(|stamp| with_year(stamp, dated)).chain(updated).max()
}
