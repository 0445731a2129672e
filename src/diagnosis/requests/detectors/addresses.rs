//! A serving request asks for a name or an address that its Machine does not list.

use crate::approval::{Behaviour, holds_address};
use crate::diagnosis::cause::Cause;
use crate::diagnosis::cause_values::EgressObstacle;
use crate::diagnosis::finding::Finding;
use crate::diagnosis::requests::inquiry::Inquiry;
use crate::diagnosis::requests::refusal::Refusal;
use crate::evidence::{ClusterFact, Egress, EgressKind, Rule};
use crate::history::{Attempt, History, KubeletSeen, Support};

pub fn detect(inquiry: &Inquiry) -> Vec<Finding> {
    let refusals = inquiry.refusals_by(&[Rule::ServingIpMismatch, Rule::ServingDnsMismatch]);
    let cited = |refusal: &Refusal| {
        let pasted = inquiry.history.loose_addresses(inquiry.csr.node_name(), &refusal.mismatch.wanted);
        linked_machine(inquiry).into_iter().chain(pasted.map(|list| Support::line(list.origin.clone())))
    };
    refusals.map(|refusal| mismatch(inquiry, refusal).resting_on(cited(refusal))).collect()
}

fn mismatch(inquiry: &Inquiry, refusal: &Refusal) -> Finding {
    let mismatch = refusal.mismatch.clone();
    let holds_all = |egress: &&Egress| mismatch.wanted.iter().all(|ip| holds_address(egress, ip));
    match inquiry.history.egress_of(inquiry.csr.node_name()).iter().find(holds_all) {
        _ if refusal.rule == Rule::ServingDnsMismatch => refusal.finding(Cause::NameNotOnMachine(mismatch)),
        Some(egress) => {
            let obstacle =
                obstacle(inquiry.history, egress.kind, refusal.attempt.map(|(_, attempt)| attempt));
            let field = match egress.kind {
                EgressKind::OvnEgressIp => "status",
                EgressKind::HostSubnet if mismatch.wanted.iter().all(|ip| egress.ips.contains(ip)) => {
                    "egressIPs"
                }
                EgressKind::HostSubnet => "egressCIDRs",
            };
            refusal
                .finding(Cause::EgressIp(mismatch, obstacle))
                .resting_on([Support::field(&egress.origin, field)])
        }
        None => refusal.finding(Cause::AddressNotOnMachine(mismatch)),
    }
}

fn linked_machine(inquiry: &Inquiry) -> Option<Support> {
    let is_linked = inquiry.csr.machine.as_ref()?.is_linked_to(inquiry.csr.node_name());
    inquiry.of_machine("status.addresses").filter(|_| is_linked)
}

fn obstacle(history: &History, kind: EgressKind, attempt: Option<&Attempt>) -> EgressObstacle {
    let is_other_network =
        |fact: &ClusterFact| matches!(fact, ClusterFact::NetworkType(network) if network != "OpenShiftSDN");
    if history.rules_at(attempt.and_then(Attempt::time)).has(Behaviour::MachineDecidesAlone) {
        EgressObstacle::NotAssigned
    } else if !history.rules.has(Behaviour::EgressIps) {
        EgressObstacle::NotInRelease
    } else if kind == EgressKind::OvnEgressIp || history.latest.has_fact(is_other_network) {
        EgressObstacle::NotSdn
    } else if matches!(attempt.and_then(|attempt| attempt.kubelet), Some(KubeletSeen::NoCertificate(_))) {
        EgressObstacle::NoCertificate
    } else {
        EgressObstacle::Other(attempt.and_then(|attempt| attempt.egress_failure))
    }
}

#[cfg(test)]
mod tests {
    use super::detect;
    use crate::diagnosis::Code;
    use crate::diagnosis::requests::detectors::fixture::{SERVING, found, log, machine, row};
    use crate::history::Basis;

    const REFUSAL: &str = "csr-bbbbb: IP address '10.0.9.7' not in machine addresses: 10.0.0.5";

    #[test]
    fn an_extra_address_is_an_egress_ip_only_if_it_is_this_nodes() {
        let with_subnet = |node: &str| {
            let subnet = format!("{node} {node} 10.0.0.5 10.128.2.0/23 [10.0.9.7]");
            found(detect, &[&row(SERVING, "Pending"), &subnet, &log(&[(0, REFUSAL)])])
        };
        assert_eq!(with_subnet("worker-1"), [(Code::EgressIp, Basis::Recorded)]);
        assert_eq!(with_subnet("worker-2"), [(Code::AddressNotOnMachine, Basis::Recorded)]);
    }

    #[test]
    fn an_address_that_the_machine_has_gained_is_not_missing() {
        let later = machine("m", Some("worker-1"), &[("InternalIP", "10.0.9.7")]);
        assert_eq!(found(detect, &[&row(SERVING, "Pending"), &log(&[(0, REFUSAL)]), &later]), []);
    }
}
