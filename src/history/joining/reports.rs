//! What controllers and servers reported, sorted by whom it is about, with times that have a year.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::tables::{ControllerReports, RequestsPlace};
use crate::evidence::{ConfigRequests, ConfigServerLog, ControllerError, Duration, Observation, Stamp, Time};
use crate::history::logs::years::with_year;
use crate::history::{History, loose_ip};

/// A controller tries again after 1,000 seconds at the latest, and its events can come 5 minutes late.
const LONGEST_RETRY: Duration = Duration::from_minutes(25);

impl History {
    pub(super) fn reports(&self) -> &ControllerReports {
        self.controller_reports.get_or_init(|| {
            let errors = self.evidence.controller_errors.iter().filter(|error| self.still_recurs(error));
            let errors = errors.sorted_by_key(|error| self.dated(error.last));
            let hosts = self.evidence.bare_metal_hosts.iter();
            let hosts = hosts.filter(|host| !self.gathers.is_outdated(&self.sequence, host.snapshot));
            // A row of a table has no time, and less to say than the object.
            let hosts = hosts.sorted_by_key(|host| (host.updated, self.sequence.position(host.snapshot)));
            let bare_metal: BTreeMap<_, _> = hosts.map(|host| (host.name.clone(), host.clone())).collect();
            let claimed =
                bare_metal.values().filter_map(|host| Some((host.machine.clone()?, host.name.clone())));
            let requests = self.evidence.config_server_logs.iter().enumerate().flat_map(|(log, seen)| {
                let requests = seen.value.requests.iter().enumerate();
                requests.filter_map(move |(at, run)| Some((loose_ip(&run.address)?, (log, at))))
            });
            ControllerReports {
                errors: errors.map(|error| (error.task.clone(), error.clone())).collect(),
                host_of_machine: claimed.collect(),
                bare_metal,
                requests: requests.into_group_map(),
            }
        })
    }

    pub(super) fn requests_at(
        &self,
        (log, at): RequestsPlace,
    ) -> Option<(&ConfigServerLog, &ConfigRequests)> {
        let log = self.evidence.config_server_logs.get(log)?;
        Some((log, log.requests.get(at)?))
    }

    /// `None` also where nothing in the input gives it a year.
    pub(super) fn dated(&self, stamp: Stamp) -> Option<Time> {
        let anchor = self.gather.map(|gather| gather.end).or(self.now);
        with_year(stamp, anchor.filter(|_| !self.year_guessed))
    }

    /// Only a gather shows that an error has ceased: a paste may hold just a few lines.
    fn still_recurs(&self, error: &Observation<ControllerError>) -> bool {
        let taken = self.sequence.taken(error.snapshot);
        let has_ceased =
            taken.zip(self.dated(error.last)).is_some_and(|(taken, last)| taken.start - last > LONGEST_RETRY);
        !has_ceased && !self.gathers.is_outdated(&self.sequence, error.snapshot)
    }
}
