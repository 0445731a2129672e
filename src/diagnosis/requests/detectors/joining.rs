//! A bootstrap request meets a cluster that does not expect a new host of that name.

use crate::approval::matches_internal_dns;
use crate::diagnosis::cause::Cause;
use crate::diagnosis::cause_values::StaleLink;
use crate::diagnosis::finding::{Finding, Witness};
use crate::diagnosis::requests::facts::{CsrFacts, Host};
use crate::diagnosis::requests::inquiry::Inquiry;
use crate::diagnosis::requests::refusal::Refusal;
use crate::evidence::{Known, Machine, Rule};
use crate::history::{History, Support, is_visible};

pub fn detect(inquiry: &Inquiry) -> Vec<Finding> {
    let Inquiry { csr, history, .. } = *inquiry;
    let of_refusal = |refusal: &Refusal| {
        Some(match refusal.rule {
            Rule::ClientNodeExists => {
                // A Node that the host registered afterwards is not the one that the refusal means.
                let is_same = csr.host != Host::JoinedLater || refusal.witness == Witness::Aftermath;
                let node = history
                    .find_node(csr.node_name())
                    .filter(|_| is_same)
                    .map(|node| Support::field(&node.origin, "metadata.name"));
                refusal.finding(Cause::NodeAlreadyExists).resting_on(node)
            }
            Rule::ClientMachineHasNode => already_linked(inquiry, refusal),
            Rule::ClientTimeWindow => refusal
                .finding(Cause::OutsideTimeWindow(refusal.window))
                .resting_on(inquiry.of_machine("metadata.creationTimestamp"))
                .resting_on(
                    csr.hidden_machine(history).map(|it| Support::field(&it.origin, "status.addresses")),
                ),
            Rule::ClientFlowDisabled => {
                let setting = history.client_flow_disabled().filter(|(disabled, _)| *disabled);
                refusal.finding(Cause::ClientFlowDisabled).resting_on(setting.map(|(_, support)| support))
            }
            _ => return None,
        })
    };
    let by_wmco = inquiry.wmco_errors(Rule::WmcoNodeExists).find(|_| csr.is_unapproved());
    let by_wmco =
        by_wmco.map(|(_, support)| Finding::new(Cause::NodeAlreadyExists, Witness::OtherApprover, support));
    inquiry.refusals.iter().filter_map(of_refusal).chain(by_wmco).collect()
}

impl CsrFacts {
    /// The Machines that have its node's name, in the approver's order.
    fn named_machines<'a>(&self, history: &'a History) -> impl Iterator<Item = &'a Machine> {
        let has_name = move |machine: &&Machine| {
            let mut addresses = machine.addresses.iter().flatten();
            is_visible(history.rules, self.api, machine)
                && addresses.any(|address| matches_internal_dns(history.rules, address, self.node_name()))
        };
        history.machines_like([self.node_name()]).into_iter().filter(has_name)
    }

    /// The approver tries only the first Machine that has the name, so a stale one can hide a free one.
    pub fn hidden_machine<'a>(&self, history: &'a History) -> Option<&'a Machine> {
        self.named_machines(history).skip(1).find(|machine| machine.node == Known::Absent)
    }
}

fn already_linked(inquiry: &Inquiry, refusal: &Refusal) -> Finding {
    let Inquiry { csr, history, .. } = *inquiry;
    let first = csr.named_machines(history).next();
    let stale = first.or(csr.machine.as_deref()).filter(|machine| machine.node != Known::Absent);
    let hidden = csr.hidden_machine(history).filter(|_| stale.is_some());
    let link = StaleLink {
        machine: stale.map(|machine| machine.name.clone()),
        linked_to: refusal.linked.clone().or_else(|| stale?.linked_node().cloned()),
        hides: hidden.map(|machine| machine.name.clone()),
    };
    let cited = [(stale, "status.nodeRef"), (hidden, "status.addresses")];
    let cited =
        cited.into_iter().filter_map(|(machine, field)| Some(Support::field(&machine?.origin, field)));
    refusal.finding(Cause::MachineAlreadyLinked(link)).resting_on(cited)
}

#[cfg(test)]
mod tests {
    use super::detect;
    use crate::diagnosis::cause::Cause;
    use crate::diagnosis::cause_values::StaleLink;
    use crate::diagnosis::requests::detectors::fixture::{findings, log, machine};

    #[test]
    fn of_two_machines_with_one_name_the_first_blocks() {
        let name = [("InternalDNS", "worker-1")];
        let refusal =
            log(&[(0, "CSR csr-bbbbb not authorized: machine for node worker-1 already has node ref")]);
        let found =
            findings(detect, &[&refusal, &machine("m-b", None, &name), &machine("m-a", Some("gone"), &name)]);
        let link = StaleLink {
            machine: Some("m-a".into()),
            linked_to: Some("gone".into()),
            hides: Some("m-b".into()),
        };
        assert_eq!(
            found.into_iter().map(|finding| finding.cause).collect::<Vec<_>>(),
            [Cause::MachineAlreadyLinked(link)]
        );
    }
}
