//! The requests and Nodes that belong to no known Machine. Any of them may be that of a Machine which seems silent.

use std::collections::HashSet;

use crate::diagnosis::requests::facts::CsrFacts;
use crate::evidence::{ClusterFact, Duration, Machine, Time};
use crate::history::History;
use crate::history::tolerance::KUBELET_RETRY;

#[derive(Clone, Copy, Debug, Default)]
pub struct Strays {
    /// An open request is of a host with neither a Machine nor a Node, or names none.
    has_request: bool,
    /// More Nodes lack a Machine than Machines that are linked lack their Node.
    has_node: bool,
    /// The age of the newest client request that names no host, and that no Node followed.
    unregistered: Option<Duration>,
}

impl Strays {
    pub fn of<'a>(history: &History, csrs: impl Iterator<Item = &'a CsrFacts> + Clone) -> Self {
        let latest = &history.latest;
        if history.are_all_machines_linked() {
            return Self::default();
        }
        let is_stray = |csr: &CsrFacts| csr.machine.is_none() && history.find_node(csr.node_name()).is_none();
        let claimed: HashSet<_> = latest
            .nodes
            .iter()
            .filter_map(|node| history.machine_of(&node.name))
            .map(std::ptr::from_ref)
            .collect();
        let is_spare =
            |machine: &&Machine| machine.is_running() && !claimed.contains(&std::ptr::from_ref(*machine));
        let spare_machines = latest.machines.iter().map(AsRef::as_ref).filter(is_spare).count();

        let nameless = csrs.clone().filter(|csr| csr.node.is_none() && csr.is_bootstrap());
        let newest_node = latest.nodes.iter().filter_map(|node| age(history, node.created, node.age)).min();
        let no_node_followed =
            |request: &Duration| newest_node.is_none_or(|node| node - *request > KUBELET_RETRY);
        Self {
            has_request: latest.states(&ClusterFact::StrayElsewhere)
                || csrs.clone().any(|csr| csr.is_live() && is_stray(csr)),
            has_node: latest.nodes.len() > claimed.len() + spare_machines,
            unregistered: nameless.filter_map(|csr| csr.age).min().filter(no_node_followed),
        }
    }

    pub fn may_be_of(&self, history: &History, machine: &Machine) -> bool {
        let made = age(history, machine.created, machine.age);
        let asked_since = self.unregistered.is_some_and(|request| made.is_none_or(|made| request < made));
        // A Node is matched to a Machine by its address, which a table of Machines does not show.
        self.has_request || asked_since || self.has_node && machine.addresses.is_none()
    }
}

fn age(history: &History, created: Option<Time>, column: Option<Duration>) -> Option<Duration> {
    column.or_else(|| Some(history.now? - created?))
}
