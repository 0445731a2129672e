//! All that the detectors know about one host.

use super::strays::Strays;
use crate::diagnosis::ids::CsrId;
use crate::diagnosis::requests::facts::{CsrFacts, Host, Kind};
use crate::evidence::{Machine, Node, Time};
use crate::history::{ConfigFetch, History, HostText, ProviderFailure, Supported};

pub struct HostFacts<'a> {
    pub history: &'a History,
    /// Empty for a host that the input does not name.
    pub name: &'a str,
    pub machine: Option<&'a Machine>,
    pub node: Option<&'a Node>,
    /// What its own journal or console shows.
    pub text: Option<&'a HostText>,
    /// The error of its Machine or its BareMetalHost.
    pub failure: Option<Supported<ProviderFailure>>,
    /// What the machine config servers logged of it. `None` without a Machine.
    pub fetch: Option<Supported<ConfigFetch>>,
    /// Oldest first, and without those of an earlier host of its name.
    pub requests: Vec<(CsrId, &'a CsrFacts)>,
    pub strays: Strays,
}

impl<'a> HostFacts<'a> {
    pub fn named(history: &'a History, name: &'a str, requests: &[(CsrId, &'a CsrFacts)]) -> Self {
        let machine = history.machine_of(name);
        let of_this_host = requests.iter().filter(|(_, csr)| !matches!(csr.host, Host::Replaced(_)));
        Self {
            history,
            name,
            machine,
            node: history.find_node(name),
            text: history.host_text_of(name),
            failure: machine.and_then(|machine| history.machine_failure(machine)),
            fetch: machine.map(|machine| history.config_fetch(machine)),
            requests: of_this_host.copied().collect(),
            strays: Strays::default(),
        }
    }

    pub fn unnamed(history: &'a History, text: &'a HostText) -> Self {
        Self {
            history,
            name: "",
            machine: None,
            node: None,
            text: Some(text),
            failure: None,
            fetch: None,
            requests: Vec::new(),
            strays: Strays::default(),
        }
    }

    pub fn is_ready(&self) -> bool {
        self.node.is_some_and(|node| node.ready == Some(true))
    }

    /// Oldest first.
    pub fn requests_of(&self, kind: Kind) -> impl DoubleEndedIterator<Item = &'a CsrFacts> + Clone {
        self.requests.iter().map(|(_, csr)| *csr).filter(move |csr| csr.kind == Some(kind))
    }

    /// When its kubelet last reported to the API.
    pub fn heartbeat(&self) -> Option<Time> {
        self.node?.readiness.as_ref()?.heartbeat
    }
}
