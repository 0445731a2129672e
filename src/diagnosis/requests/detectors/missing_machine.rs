//! The approver finds no Machine for the node: there is none, it is not linked, or its name differs.

use crate::approval::{PendingLoad, matches_internal_dns};
use crate::diagnosis::cause::Cause;
use crate::diagnosis::cause_values::NoMachine;
use crate::diagnosis::finding::{Finding, Witness};
use crate::diagnosis::requests::facts::{Approver, Host, Kind};
use crate::diagnosis::requests::inquiry::Inquiry;
use crate::diagnosis::requests::refusal::Refusal;
use crate::evidence::{AddressKind, Extent, Known, Machine, Rule, Topic};
use crate::history::tolerance::CLOCK_SKEW;
use crate::history::{NearMiss, Support, is_visible};

pub fn detect(inquiry: &Inquiry) -> Vec<Finding> {
    let of_refusal = |refusal: &Refusal| {
        let (cause, support) = match refusal.rule {
            Rule::ServingNoMachine => unlinked(inquiry),
            Rule::ClientNoMachine => unnamed(inquiry),
            _ => return refusal.finding(Cause::NoMachine(NoMachine::ClusterHasNone)),
        };
        refusal.finding(cause).resting_on([support])
    };
    let refusals = inquiry.refusals_by(&[Rule::ServingNoMachine, Rule::ClientNoMachine, Rule::NoMachines]);
    refusals.map(of_refusal).chain(by_machine_alone(inquiry)).chain(approved_by_hand(inquiry)).collect()
}

/// Where a replay cannot rule out other Machines, or a row cannot be replayed, the node's own Machine
/// still tells.
fn by_machine_alone(inquiry: &Inquiry) -> Option<Finding> {
    let Inquiry { csr, history, .. } = *inquiry;
    let is_open =
        csr.is_pending() && !csr.renews_client && matches!(csr.host, Host::Unchanged | Host::JoinedLater);
    let node = csr
        .node
        .as_ref()
        .filter(|_| is_open && history.topology.has_machine_approver() && !history.is_obfuscated())?;
    let (cause, support) = match (csr.kind?, csr.machine.as_deref()) {
        (Kind::Serving, Some(machine)) if machine.has_no_node() => unlinked(inquiry),
        (Kind::Serving, None)
            if history.are_all_machines_linked() && history.is_complete(Topic::Machines, node) =>
        {
            unlinked(inquiry)
        }
        (Kind::Client, Some(Machine { addresses: Some(addresses), .. }))
            if !addresses.iter().any(|address| matches_internal_dns(history.rules, address, node)) =>
        {
            unnamed(inquiry)
        }
        _ => return None,
    };
    Some(Finding::new(cause, Witness::Circumstances, support).inferred())
}

/// A request that cannot be replayed, and that a person had to approve, of a host that can have had no Machine.
fn approved_by_hand(inquiry: &Inquiry) -> Option<Finding> {
    let Inquiry { csr, history, .. } = *inquiry;
    let needed_a_person =
        csr.got_through && csr.approver.is_some_and(Approver::is_person) && csr.waited > Some(CLOCK_SKEW);
    let is_unjudged = csr.attempts().next().is_none() && csr.requested().is_none();
    let is_for_approver = history.topology.has_machine_approver()
        && matches!(csr.kind, Some(Kind::Client | Kind::Serving))
        && !csr.renews_client;
    let others_are_taken =
        csr.node.is_some() && history.are_all_machines_linked() && !history.is_obfuscated();
    let has_none = csr.machine.is_none()
        && csr.host == Host::Unchanged
        && history.is_complete(Topic::Machines, csr.node_name())
        && (history.latest.machines.is_empty() || others_are_taken);
    (needed_a_person && is_unjudged && is_for_approver && has_none).then(|| {
        let (cause, support) = without_machine(inquiry);
        Finding::new(cause, Witness::Circumstances, support).inferred()
    })
}

/// No Machine had a nodeRef to this node.
fn unlinked(inquiry: &Inquiry) -> (Cause, Support) {
    let Inquiry { csr, history, .. } = *inquiry;
    let Some(machine) = csr.machine.as_deref() else {
        return if history.may_have_unseen_machine(csr.node_name()) || csr.host != Host::Unchanged {
            (Cause::MachineNotLinked(None), Support::inference())
        } else {
            without_machine(inquiry)
        };
    };
    let (name, link) = (machine.name.clone(), Support::field(&machine.origin, "status.nodeRef"));
    match &machine.node {
        _ if !is_visible(history.rules, csr.api, machine) => invisible(machine),
        Known::Present(node) => (Cause::NoMachine(NoMachine::LinkedElsewhere(name, node.clone())), link),
        _ if machine.has_no_node() => (Cause::MachineNotLinked(Some(name)), link),
        _ => (Cause::MachineNotLinked(None), Support::inference()),
    }
}

/// No Machine had this node's name as its InternalDNS.
fn unnamed(inquiry: &Inquiry) -> (Cause, Support) {
    let Inquiry { csr, history, .. } = *inquiry;
    let Some(machine) = csr.machine.as_deref() else { return without_machine(inquiry) };
    let Some(addresses) = &machine.addresses else {
        return (Cause::NoMachine(NoMachine::NotCollected), Support::inference());
    };
    if !is_visible(history.rules, csr.api, machine) {
        return invisible(machine);
    }
    let near = addresses.iter().filter_map(|address| {
        Some((
            address.kind != AddressKind::InternalDns,
            NearMiss::between(&address.value, csr.node_name())?,
            address,
        ))
    });
    let closest = near.min().map(|(_, miss, address)| (address.value.clone(), miss));
    (
        Cause::InternalDnsMismatch(machine.name.clone(), closest),
        Support::field(&machine.origin, "status.addresses"),
    )
}

fn invisible(machine: &Machine) -> (Cause, Support) {
    (
        Cause::NoMachine(NoMachine::Invisible(machine.name.clone())),
        Support::field(&machine.origin, "metadata.namespace"),
    )
}

/// The log says only that no Machine matched. That the node has none is a reading of that, unless the
/// cluster's platform has no Machines.
fn without_machine(inquiry: &Inquiry) -> (Cause, Support) {
    let Inquiry { csr, history, present, .. } = *inquiry;
    let why = match present.load {
        _ if !history.is_complete(Topic::Machines, csr.node_name()) => NoMachine::NotCollected,
        PendingLoad::Counted { machines: 0, .. } => NoMachine::ClusterHasNone,
        _ if csr.node.is_none() => NoMachine::NotCollected,
        _ => NoMachine::NoneMatches,
    };
    let platform = history.lacks_platform().filter(|_| why == NoMachine::ClusterHasNone);
    let is_listed =
        history.latest.coverage.of(Topic::Machines) == Extent::Complete || history.excerpt().is_some();
    let reading = (!is_listed).then(Support::inference);
    (
        Cause::NoMachine(why),
        platform.into_iter().chain(reading).reduce(Support::and).unwrap_or_else(Support::inference),
    )
}

#[cfg(test)]
mod tests {
    use super::detect;
    use crate::diagnosis::Code;
    use crate::diagnosis::requests::detectors::fixture::{SERVING, found, log, machine, row};
    use crate::history::Basis;

    #[test]
    fn a_missing_link_is_recorded_only_by_a_machine_that_shows_it() {
        let refusal = log(&[(0, "CSR csr-bbbbb not authorized: No target machine")]);
        let with = |machines: &str| found(detect, &[&row(SERVING, "Pending"), &refusal, machines])[0];
        assert_eq!(with(&machine("worker-1", None, &[])), (Code::MachineNotLinked, Basis::Recorded));
        assert_eq!(
            with("NAME STATE TYPE REGION ZONE AGE\nworker-1 ACTIVE large one nova 29m"),
            (Code::MachineNotLinked, Basis::Inferred)
        );
        assert_eq!(with(&machine("worker-1", Some("worker-9"), &[])), (Code::NoMachine, Basis::Recorded));
    }

    #[test]
    fn a_name_that_nearly_matches_points_to_its_machine() {
        let refusal = log(&[(0, "CSR csr-bbbbb not authorized: failed to find machine for node worker-1")]);
        let near = machine("m", None, &[("InternalDNS", "worker-1.lab.example")]);
        assert_eq!(found(detect, &[&refusal, &near])[0], (Code::InternalDnsMismatch, Basis::Recorded));
        assert_eq!(found(detect, &[&refusal]), [(Code::NoMachine, Basis::Inferred)]);
    }
}
