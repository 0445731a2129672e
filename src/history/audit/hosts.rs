//! What the audit log shows to have happened to Machines and Nodes.

use std::collections::HashMap;
use std::sync::Arc;

use super::effect::{Changed, Effect};
use crate::evidence::{Address, AuditAction, AuditEvent, Body, Machine, NodeName, Time, Written};
use crate::history::tolerance::CLOCK_SKEW;

/// How far ahead the write is looked for that raced with another.
const MOST_RACING: usize = 100;

/// `events` are oldest first, and `machines` are as last seen.
pub fn effects(events: &[Arc<AuditEvent>], machines: &[Arc<Machine>]) -> Vec<Effect> {
    let logged = events.iter().filter_map(|event| event.machine());
    let known = logged.chain(machines).filter_map(|machine| Some((&*machine.name, node_of(machine)?)));
    // Without bodies a deleted Machine is only a name, which on many platforms is its node's too.
    let namesakes = events.iter().filter_map(|event| event.caller.node()).map(|node| (node, node.into()));
    let nodes: HashMap<&str, NodeName> = namesakes.chain(known).collect();
    let (mut last_written, mut last_addresses) = (HashMap::new(), HashMap::new());
    let mut effects = Vec::new();
    for (at, event) in events.iter().enumerate() {
        let node = match event.action {
            AuditAction::CreateNode | AuditAction::DeleteNode => Some((*event.name).into()),
            AuditAction::CreateMachine | AuditAction::WriteMachineStatus | AuditAction::DeleteMachine => {
                nodes.get(&*event.name).cloned()
            }
            _ => continue,
        };
        let mut add = |whats: Vec<Changed>, before: Option<&Arc<Machine>>| {
            let effect =
                |what| Effect { node: node.clone(), before: before.cloned(), ..Effect::new(event, what) };
            effects.extend(whats.into_iter().map(effect));
        };
        let Body::Machine { stored, addresses, node_ref } = &event.body else {
            add(Vec::from_iter(of_host(event)), None);
            continue;
        };
        let machine = (stored.api, &stored.name, stored.created);
        let before = last_written.insert(machine, stored);
        if event.action == AuditAction::CreateMachine {
            last_addresses.insert(machine, (event.time, stored));
            add(vec![Changed::MachineCreated], None);
            continue;
        }
        if !shows_later_write(event, events.get(at + 1..).unwrap_or_default()) {
            let before = last_addresses.insert(machine, (event.time, stored));
            add(of_addresses(event, before, stored, *addresses), before.map(|(_, machine)| machine));
        }
        add(Vec::from_iter(of_link(before.map(Arc::as_ref), stored, *node_ref)), before);
    }
    effects
}

/// The node that a Machine is linked to, or else the one that it expects.
fn node_of(machine: &Machine) -> Option<NodeName> {
    let linked = machine.linked_node().filter(|node| !node.is_empty()).cloned();
    linked.or_else(|| machine.internal_dns().next().map(NodeName::from))
}

fn of_host(event: &AuditEvent) -> Option<Changed> {
    Some(match event.action {
        AuditAction::DeleteNode | AuditAction::DeleteMachine
            if !event.is_done() && event.caller.service_account().is_none() =>
        {
            Changed::Nothing
        }
        _ if !event.is_done() => return None,
        AuditAction::CreateNode => Changed::NodeCreated,
        AuditAction::DeleteNode => Changed::NodeDeleted,
        AuditAction::CreateMachine => Changed::MachineCreated,
        AuditAction::DeleteMachine => Changed::MachineDeleted,
        _ => Changed::MachineStatusWritten,
    })
}

/// Events are in the order in which requests arrived, on several clocks. A write that leaves the addresses alone
/// can so come just before the one whose addresses it already shows.
fn shows_later_write(event: &AuditEvent, later: &[Arc<AuditEvent>]) -> bool {
    let Body::Machine { stored: shown, addresses: Written::No, .. } = &event.body else { return false };
    let mut soon = later.iter().take(MOST_RACING).take_while(|other| other.time - event.time <= CLOCK_SKEW);
    soon.any(|other| match &other.body {
        Body::Machine { stored, addresses, .. } => {
            *addresses == Written::Yes && (&stored.name, &stored.addresses) == (&shown.name, &shown.addresses)
        }
        _ => false,
    })
}

/// `before` is the last write that showed the addresses. A difference that this request did not write was made
/// since then, by one that is in no log at hand.
fn of_addresses(
    event: &AuditEvent,
    before: Option<(Time, &Arc<Machine>)>,
    stored: &Machine,
    written: Written,
) -> Vec<Changed> {
    let beyond = |one: &Machine, other: &Machine| -> Vec<Address> {
        let others = other.addresses.as_deref().unwrap_or_default();
        one.addresses.iter().flatten().filter(|address| !others.contains(address)).cloned().collect()
    };
    match (before, written) {
        (None, Written::Perhaps) if event.caller.service_account().is_none() => {
            vec![Changed::MachineStatusWritten]
        }
        (None, Written::No | Written::Perhaps) => Vec::new(),
        (Some((since, before)), Written::No) => {
            let added = beyond(stored, before);
            Vec::from_iter((!added.is_empty()).then_some(Changed::AddressesAppeared(added, since)))
        }
        (None, Written::Yes) => vec![Changed::AddressesWritten],
        (Some((_, before)), _) => {
            let (added, removed) = (beyond(stored, before), beyond(before, stored));
            let added = (!added.is_empty()).then_some(Changed::AddressesAdded(added));
            added
                .into_iter()
                .chain((!removed.is_empty()).then_some(Changed::AddressesRemoved(removed)))
                .collect()
        }
    }
}

fn of_link(before: Option<&Machine>, stored: &Machine, written: Written) -> Option<Changed> {
    let is_new =
        before.map_or(written == Written::Yes, |before| written != Written::No && before.node != stored.node);
    (is_new && stored.linked_node().is_some()).then_some(Changed::Linked)
}
