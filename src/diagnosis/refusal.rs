//! From the rule that refused a request to what is wrong with the cluster.

use itertools::Itertools;

use super::health::over_limit;
use super::{Cause, Diagnosed, EgressObstacle, Finding, Kind, MachineLacked, Mismatch, NoMachine, Outage};
use crate::approval::{
    Behaviour, Check, Flow, Load, Seen, holds_address, lists_ip, lists_name, matches_internal_dns,
};
use crate::evidence::identity::{BOOTSTRAPPER, NODE_PREFIX};
use crate::evidence::{
    Address, AddressKind, ApiFault, ClusterFact, Csr, Egress, EgressKind, Known, Machine, NodeName, Rule,
    Slot, Span, Time, Topic,
};
use crate::history::{Attempt, Basis, End, KubeletSeen, NearMiss, is_visible};

/// The values behind a refusal, from a log line or a replayed check.
#[derive(Default)]
struct Values<'a> {
    mismatch: Option<Mismatch>,
    window: Option<(Time, Span)>,
    linked: Option<NodeName>,
    attempt: Option<&'a Attempt>,
}

impl<'a> Diagnosed<'a> {
    /// What stopped a logged attempt. `None` if nothing did, or if the refusal is routine noise.
    pub(super) fn obstacle(self, index: usize, attempt: &'a Attempt) -> Option<Finding> {
        let history = self.history();
        let reason = match attempt.end {
            End::Refused(Some(rule)) if !self.is_noise(rule) => {
                self.refusal(rule, self.logged_values(attempt), Basis::Recorded)
            }
            End::OverLimit => {
                Finding::new(over_limit(history.statement(attempt.deciding?)?), Basis::Recorded)
            }
            end => Finding::new(api_cause(end)?, Basis::Recorded),
        };
        let line = attempt.deciding.and_then(|line| history.origin_of(line)).map(|origin| (origin, None));
        Some(Finding {
            attempt: Some(index),
            cites: line.into_iter().chain(reason.cites).collect(),
            ..reason
        })
    }

    /// The cause behind a check that fails in a replay.
    pub(super) fn replayed(self, check: &Check) -> Finding {
        let mut values = Values::default();
        match &check.seen {
            Seen::Missing(wanted, machine) => {
                let is_ip = check.test.rule() == Rule::ServingIpMismatch;
                let addresses = machine.iter().flat_map(|machine| machine.addresses.iter().flatten());
                let listed = addresses
                    .filter(|address| if is_ip { address.kind.is_ip() } else { address.kind.is_name() });
                let wanted = wanted.iter().map(|&value| value.to_owned()).collect();
                let listed = listed.map(|address| address.value.clone()).unique().collect();
                values.mismatch = Some(Mismatch { wanted, listed });
            }
            Seen::Window { created, window } => values.window = Some((*created, *window)),
            Seen::Machine(Machine { node: Known::Present(node), .. }) => values.linked = Some(node.clone()),
            _ => {}
        }
        self.refusal(check.test.rule(), values, Basis::Inferred)
    }

    /// The approver logs refusals of requests that were never its to approve.
    pub(super) fn is_noise(self, rule: Rule) -> bool {
        let well_formed_client = || {
            self.facts.kind == Some(Kind::Client)
                && self
                    .object()
                    .is_none_or(|csr| !matches!(Flow::of(self.history().rules, csr), Flow::Serving(_)))
        };
        // Builds from before 4.1.0 had no client flow, and sent client requests down the serving one.
        self.facts.renews_client || (rule == Rule::ServingNotNodeUser && well_formed_client())
    }

    fn logged_values(self, attempt: &'a Attempt) -> Values<'a> {
        let logged = |slot| self.history().logged(attempt, slot);
        let time = |slot| Time::from_go(logged(slot)?);
        let mismatch = logged(Slot::Wanted).map(|wanted| Mismatch {
            wanted: vec![wanted.to_owned()],
            listed: logged(Slot::Ips)
                .or(logged(Slot::Names))
                .unwrap_or_default()
                .split_whitespace()
                .unique()
                .map(str::to_owned)
                .collect(),
        });
        let window = time(Slot::Created)
            .zip(time(Slot::From).zip(time(Slot::Until)).map(|(from, until)| Span::new(from, until)));
        Values { mismatch, window, linked: logged(Slot::Linked).map(NodeName::from), attempt: Some(attempt) }
    }

    fn refusal(self, rule: Rule, values: Values, basis: Basis) -> Finding {
        let history = self.history();
        let machine = self.machine();
        let of_machine = |cause, field| {
            Finding::new(cause, basis).citing(machine.map(|machine| machine.origin.clone()), Some(field))
        };
        let plain = |cause| Finding::new(cause, basis);
        match rule {
            Rule::ServingIpMismatch | Rule::ServingDnsMismatch => self.mismatch(rule, values, basis),
            Rule::ServingNoMachine => self.hedged(of_machine(self.unlinked(machine), "status")),
            Rule::ClientNoMachine => self.hedged(of_machine(self.unnamed(machine), "status.addresses")),
            Rule::NoMachines => plain(Cause::NoMachine(NoMachine::ClusterHasNone)),
            Rule::ClientNodeExists => plain(Cause::NodeAlreadyExists)
                .citing(history.find_node(self.node_name()).map(|node| node.origin.clone()), None),
            Rule::ClientMachineHasNode => {
                let gathered = machine.and_then(|machine| {
                    if let Known::Present(node) = &machine.node { Some(node.clone()) } else { None }
                });
                of_machine(Cause::MachineAlreadyLinked(values.linked.or(gathered)), "status.nodeRef")
            }
            Rule::ClientTimeWindow => {
                of_machine(Cause::OutsideTimeWindow(values.window), "metadata.creationTimestamp")
            }
            Rule::ClientFlowDisabled => {
                let setting = history.client_flow_disabled().filter(|(disabled, _)| *disabled);
                plain(Cause::ClientFlowDisabled).citing(setting.map(|(_, origin)| origin), None)
            }
            Rule::CsrUnparsable => plain(Cause::MalformedRequest),
            Rule::RenewalSanMismatch => plain(Cause::RenewalSansChanged),
            Rule::ClientNotBootstrapper | Rule::FilterClientUser | Rule::ServingNotNodeUser => {
                self.wrong_sender(rule, basis)
            }
            rule => plain(Cause::InvalidRequest(rule)),
        }
    }

    /// The log says only that no Machine matched. Without a Machine to point to, the cause is a reading of that.
    fn hedged(self, reason: Finding) -> Finding {
        match reason.cause {
            Cause::NoMachine(NoMachine::ClusterHasNone) if self.has_no_platform() => reason,
            _ if self.machine().is_some() => reason,
            _ => Finding { basis: Basis::Inferred, ..reason },
        }
    }

    fn has_no_platform(self) -> bool {
        self.history().latest.states(&ClusterFact::Platform("None".to_owned()))
    }

    fn wrong_sender(self, rule: Rule, basis: Basis) -> Finding {
        let requester = self.object().and_then(|csr| csr.requester.as_deref());
        let names_node = self
            .object()
            .and_then(Csr::subject)
            .is_some_and(|subject| subject.common_name.starts_with(NODE_PREFIX));
        if requester == Some(BOOTSTRAPPER) {
            Finding::new(Cause::InvalidRequest(rule), basis)
        } else if names_node || rule != Rule::ServingNotNodeUser {
            Finding::new(Cause::WrongRequestor, basis)
        } else {
            Finding::new(Cause::NotANodeCsr, Basis::Inferred)
        }
    }

    fn mismatch(self, rule: Rule, values: Values, basis: Basis) -> Finding {
        let history = self.history();
        let mismatch = values.mismatch.unwrap_or_default();
        let machine = self.machine().filter(|machine| machine.is_linked_to(self.node_name()));
        let gathered = machine.and_then(|machine| machine.addresses.as_deref()).unwrap_or_default();
        // The rules of the refusal, not today's: an upgrade can make the same Machine match.
        let rules = history.rules_at(values.attempt.and_then(Attempt::time));
        let is_new = |wanted: &String| {
            !mismatch
                .listed
                .iter()
                .any(|listed| NearMiss::between(listed, wanted).is_some_and(|miss| miss < NearMiss::Domain))
        };
        let has_now = |wanted: &String| {
            if rule == Rule::ServingIpMismatch {
                // An address that the log both wants and lists is a mask.
                lists_ip(gathered, wanted) && !mismatch.listed.contains(wanted)
            } else {
                lists_name(rules, gathered, wanted) && is_new(wanted)
            }
        };
        let mut reason = match self.egress_holding(&mismatch) {
            _ if values.attempt.is_some() && mismatch.wanted.iter().all(has_now) => {
                Finding::new(Cause::MachineStatusLagged(MachineLacked::Address(mismatch)), basis)
            }
            _ if rule == Rule::ServingDnsMismatch => Finding::new(Cause::NameNotOnMachine(mismatch), basis),
            Some(egress) => Finding::new(
                Cause::EgressIp(mismatch, self.egress_obstacle(egress.kind, values.attempt)),
                basis,
            )
            .citing(egress.origin.clone(), None),
            _ => Finding::new(Cause::AddressNotOnMachine(mismatch), basis),
        };
        reason.cites.extend(machine.map(|machine| (machine.origin.clone(), Some("status.addresses"))));
        reason
    }

    fn egress_holding(self, mismatch: &Mismatch) -> Option<&'a Egress> {
        let holds_all = |egress: &&Egress| mismatch.wanted.iter().all(|ip| holds_address(egress, ip));
        self.history().egress_of(self.node_name()).iter().find(holds_all)
    }

    fn egress_obstacle(self, kind: EgressKind, attempt: Option<&Attempt>) -> EgressObstacle {
        let is_other_network = |fact: &ClusterFact| {
            matches!(fact, ClusterFact::NetworkType(network) if network != "OpenShiftSDN").then_some(())
        };
        let rules = self.history().rules_at(attempt.and_then(Attempt::time));
        if rules.has(Behaviour::MachineDecidesAlone) {
            EgressObstacle::NotAssigned
        } else if !self.history().rules.has(Behaviour::EgressIps) {
            EgressObstacle::NotInRelease
        } else if kind == EgressKind::OvnEgressIp || self.history().fact(is_other_network).is_some() {
            EgressObstacle::NotSdn
        } else if matches!(attempt.and_then(|attempt| attempt.kubelet), Some(KubeletSeen::NoCertificate(_))) {
            EgressObstacle::NoCertificate
        } else {
            EgressObstacle::Other(attempt.and_then(|attempt| attempt.egress_failure))
        }
    }

    /// No Machine had a nodeRef to this node.
    pub(super) fn unlinked(self, machine: Option<&Machine>) -> Cause {
        let Some(machine) = machine else {
            return match self.no_machine() {
                NoMachine::NotCollected if !self.lacked_machine_as_client() => Cause::MachineNotLinked(None),
                why => Cause::NoMachine(why),
            };
        };
        match &machine.node {
            _ if self.is_invisible(machine) => Cause::NoMachine(NoMachine::Invisible(machine.name.clone())),
            Known::Present(node) if **node == *self.node_name() => {
                Cause::MachineStatusLagged(MachineLacked::Link)
            }
            Known::Present(node) => {
                Cause::NoMachine(NoMachine::LinkedElsewhere(machine.name.clone(), node.clone()))
            }
            Known::Absent | Known::Unknown(_) => Cause::MachineNotLinked(Some(machine.name.clone())),
        }
    }

    /// No Machine had this node's name as its InternalDNS.
    pub(super) fn unnamed(self, machine: Option<&Machine>) -> Cause {
        let Some(machine) = machine else { return Cause::NoMachine(self.no_machine()) };
        let (name, addresses) = (self.node_name(), machine.addresses.as_deref().unwrap_or_default());
        let exactly = |address: &Address| {
            address.value == name && matches_internal_dns(self.history().rules, address, name)
        };
        if self.is_invisible(machine) {
            return Cause::NoMachine(NoMachine::Invisible(machine.name.clone()));
        } else if addresses.iter().any(exactly) {
            return Cause::MachineStatusLagged(MachineLacked::InternalDns);
        }
        let near = addresses.iter().filter_map(|address| {
            Some((
                address.kind != AddressKind::InternalDns,
                NearMiss::between(&address.value, name)?,
                address,
            ))
        });
        let closest = near.min().map(|(_, miss, address)| (address.value.clone(), miss));
        Cause::InternalDnsMismatch { machine: machine.name.clone(), closest }
    }

    fn is_invisible(self, machine: &Machine) -> bool {
        !is_visible(self.history().rules, self.facts.api, machine)
    }

    fn no_machine(self) -> NoMachine {
        match self.analysis.present.load {
            _ if !self.history().is_complete(Topic::Machines, self.node_name()) => NoMachine::NotCollected,
            Load::Counted { machines: 0, .. } => NoMachine::ClusterHasNone,
            _ if self.facts.node.is_none() => NoMachine::NotCollected,
            _ => NoMachine::NoneMatches,
        }
    }

    /// Without the Machines: whether something else shows that this node has none.
    fn lacked_machine_as_client(self) -> bool {
        self.has_no_platform() || self.history().was_refused_for_no_machine(self.node_name())
    }
}

pub(super) fn api_cause(end: End) -> Option<Cause> {
    Some(match end {
        End::WriteFailed(ApiFault::AlreadyDenied) => return None,
        End::WriteFailed(ApiFault::Forbidden) => Cause::ApproverForbidden { writing: true },
        End::WriteFailed(fault) => Cause::ApprovalWriteFailed(Some(fault)),
        End::MachinesUnlisted(ApiFault::Forbidden) | End::ReadFailed(ApiFault::Forbidden) => {
            Cause::ApproverForbidden { writing: false }
        }
        End::MachinesUnlisted(fault) => Cause::MachineListFailed(fault),
        End::ReadFailed(_) => Cause::ApproverNotRunning(Outage::ApiUnreachable),
        _ => return None,
    })
}
