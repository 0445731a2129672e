//! The hosts that have neither a Node nor a request, and that something else in the input names.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use crate::evidence::{Machine, NodeName};
use crate::history::{History, ProviderFailure, Supported};

/// Each with the failure that names it, if no Machine does. `known` are the hosts with a Node or a request.
pub fn other_hosts<'a>(
    history: &'a History,
    known: impl Iterator<Item = &'a NodeName>,
    has_nameless: bool,
) -> BTreeMap<NodeName, Option<Supported<ProviderFailure>>> {
    let in_text: Vec<_> = history.host_texts().iter().filter_map(|text| text.node.clone()).collect();
    let known: Vec<_> = known.chain(history.nodes_failing_in_cloud()).cloned().chain(in_text).collect();
    let of_machines = machines_without_host(history, &known, has_nameless);
    let unseen = history
        .failures_of_unseen_machines()
        .into_iter()
        .map(|(name, failure)| (NodeName::from(&**name), failure));
    let bare_metal = history.unclaimed_hosts_in_error().into_iter().map(|(host, it)| (host.name.clone(), it));
    let mut hosts: BTreeMap<_, _> = known.into_iter().chain(of_machines).map(|name| (name, None)).collect();
    hosts.extend(unseen.chain(bare_metal).map(|(name, failure)| (name, Some(failure))));
    hosts.retain(|name, _| history.excerpt().is_none_or(|excerpt| excerpt.nodes.binary_search(name).is_ok()));
    hosts
}

/// The names under which those Machines would ask that belong to none of the known hosts.
fn machines_without_host(history: &History, known: &[NodeName], has_nameless: bool) -> Vec<NodeName> {
    let needs_row = |machine: &&Arc<Machine>| {
        let has_failed = machine.has_failed() || history.machine_failure(machine).is_some();
        let lacks_instance = machine.has_instance() == Some(false) && !machine.provisioning.control_plane;
        // A pending request whose node is not shown could be that of any Machine with an instance.
        let may_be_asking = has_nameless && machine.has_instance() != Some(false);
        !machine.is_leaving() && (has_failed || lacks_instance || machine.has_no_node() && !may_be_asking)
    };
    let mut machines = history.latest.machines.iter().filter(needs_row).peekable();
    if machines.peek().is_none() {
        return Vec::new();
    }
    let claimed: HashSet<_> =
        known.iter().filter_map(|name| history.machine_of(name)).map(std::ptr::from_ref).collect();
    machines
        .filter(|machine| !claimed.contains(&Arc::as_ptr(machine)))
        .map(|machine| node_name(machine))
        .collect()
}

/// A Machine may list several InternalDNS names. Where its own is one of them, as on GCP, the host takes that.
fn node_name(machine: &Machine) -> NodeName {
    let names = machine.internal_dns().filter(|name| !name.is_empty());
    let internal = names.min_by_key(|name| **name != *machine.name);
    let linked = machine.linked_node().filter(|linked| !linked.is_empty());
    linked.cloned().unwrap_or_else(|| internal.unwrap_or(&machine.name).into())
}
