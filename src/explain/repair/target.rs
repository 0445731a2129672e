//! What a repair is about: the cluster, and the request that shows the fault if one does.

use crate::diagnosis::Diagnosed;
use crate::evidence::{ClusterFact, Machine};
use crate::explain::commands::Commands;
use crate::explain::detour;
use crate::explain::prose::Prose;
use crate::explain::step::Step;
use crate::explain::words::{argument, value};
use crate::history::Topology;

#[derive(Clone, Copy)]
pub(super) struct Target<'a> {
    pub topology: &'a Topology,
    pub commands: Commands<'a>,
    pub csr: Option<Diagnosed<'a>>,
}

impl<'a> Target<'a> {
    pub fn new(topology: &'a Topology, csr: Option<Diagnosed<'a>>) -> Self {
        let api = csr.map(|csr| csr.facts.api).unwrap_or_default();
        Self { topology, commands: Commands::new(topology).for_approver(api), csr }
    }

    pub fn node_name(self) -> &'a str {
        self.csr.map_or("", Diagnosed::node_name)
    }

    pub fn node(self) -> Prose {
        if self.node_name().is_empty() { "the node".into() } else { value(self.node_name()) }
    }

    pub fn csr_argument(self) -> &'a str {
        argument(self.csr.map_or("", |csr| &csr.facts.name), "NAME")
    }

    pub fn machine(self) -> Option<&'a Machine> {
        self.csr?.machine()
    }

    pub fn is_on(self, platform: &str) -> bool {
        self.csr.is_some_and(|csr| csr.history().latest.states(&ClusterFact::Platform(platform.to_owned())))
    }

    /// See [`detour::step`].
    pub fn over_ssh(self, files: &str) -> Option<Step> {
        detour::step(self.csr?.history(), files)
    }

    pub fn windows_operator_log(self) -> Option<String> {
        self.commands.openshift("logs -n openshift-windows-machine-config-operator deploy/windows-machine-config-operator --tail=200")
    }

    /// The command that shows its Machine's addresses, or every Machine's.
    pub fn show_addresses(self) -> Option<String> {
        let flags = match self.machine() {
            Some(_) => "-o jsonpath='{.status.addresses}'",
            None => "-o custom-columns='NODE:.status.nodeRef.name,ADDRESSES:.status.addresses[*].address'",
        };
        self.commands.machines("get", self.machine(), flags)
    }
}
