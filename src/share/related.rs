//! The Machines that bear on the nodes of a share.

use std::collections::BTreeSet;

use super::part::Part;
use crate::evidence::{Known, Machine, Observation};

/// Every copy of each, and the Machines that these nodes had before.
pub fn related_machines<'a>(part: &Part<'a>) -> Vec<&'a Observation<Machine>> {
    let history = part.history();
    let copies = history.evidence.machines.iter();
    if part.is_whole() {
        return copies.collect();
    }
    let names_a_node = |machine: &Machine| {
        let linked = machine.linked_node().map(|node| &**node);
        let addresses = machine.addresses.iter().flatten().map(|address| &*address.value);
        addresses.chain(linked).chain([&*machine.name]).any(|name| part.has_node(name))
    };
    let earlier = copies.clone().map(|copy| &**copy).filter(|machine| names_a_node(machine));
    let names: BTreeSet<_> = earlier.chain(telling(part)).map(|machine| &machine.name).collect();
    copies
        .filter(|copy| if copy.name.is_empty() { names_a_node(copy) } else { names.contains(&copy.name) })
        .collect()
}

/// The Machines that match or nearly do, those that own a requested address, and those that leave a doubt.
fn telling<'a>(part: &Part<'a>) -> Vec<&'a Machine> {
    let history = part.history();
    let alike = history.machines_like(part.nodes.iter().map(|node| &*node.name));
    let own = part.nodes.iter().filter_map(|node| history.machine_of(&node.name));
    let owners = part.csrs.iter().flat_map(|csr| {
        let victims = csr.danger().into_iter().flat_map(|danger| danger.victims());
        victims.chain(csr.advice().into_iter().flat_map(|advice| advice.rivals()))
    });
    // One Machine that hides a field, or could yet be linked, makes "no Machine matches" unknown.
    let lacks_machine = part.csrs.iter().any(|csr| csr.machine().is_none());
    let all = || history.latest.machines.iter().map(|machine| &**machine);
    let doubtful = [
        all().find(|machine| machine.addresses.is_none()),
        all().find(|machine| matches!(machine.node, Known::Unknown(_))),
        all().find(|machine| lacks_machine && machine.node == Known::Absent),
    ];
    alike
        .into_iter()
        .chain(own)
        .chain(owners.filter_map(|node| history.machine_of(node)))
        .chain(doubtful.into_iter().flatten())
        .collect()
}
