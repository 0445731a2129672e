//! Replays the pending requests under a scenario and compares the verdicts.

use super::{Analysis, CsrId, Diagnosed, Kind, NodeId, Situation, State, Status};
use crate::approval::{Verdict, replay};
use crate::evidence::{Csr, Rule};
use crate::history::{Moment, Scenario};

/// What a look would do. Finer than the verdict, which a kubelet out of sight leaves undetermined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Prospect {
    Approved,
    /// No check fails, but something is not collected.
    NothingAgainst,
    Ignored(Rule),
    Refused(Rule),
}

/// The requests of one node and kind whose prospect changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProspectChange {
    pub newest: CsrId,
    pub count: usize,
    pub before: Prospect,
    pub after: Prospect,
}

impl Prospect {
    pub fn passes(self) -> bool {
        matches!(self, Self::Approved | Self::NothingAgainst)
    }
}

impl Analysis {
    pub fn prospect(&self, moment: &Moment, csr: &Csr) -> Prospect {
        let world = self.history.world(moment, csr);
        let trace = replay(moment.rules, csr, &world);
        let decision = trace.decision();
        match (decision.verdict, decision.rule, trace.possible_blockers().next()) {
            (Verdict::Approve, ..) => Prospect::Approved,
            (Verdict::Ignore, Some(rule), _) => Prospect::Ignored(rule),
            (.., Some(check)) => Prospect::Refused(check.test.rule()),
            _ => Prospect::NothingAgainst,
        }
    }

    /// The changes, and the stuck nodes whose deciding request would pass.
    pub fn what_if(&self, scenario: &Scenario) -> (Vec<ProspectChange>, Vec<NodeId>) {
        let moment = self.history.moment(scenario);
        let touches_all = scenario.release.is_some() || scenario.at.is_some();
        let touched = self.nodes.iter().filter(|node| {
            touches_all || scenario.assumptions.iter().any(|assumption| *assumption.node() == node.name)
        });
        let (mut changes, mut freed) = (Vec::new(), Vec::new());
        for node in touched {
            for kind in [Kind::Client, Kind::Serving] {
                let pending = self.csrs_of(node).rev().filter(|request| {
                    request.is_live()
                        && request.facts.state == State::Pending
                        && request.facts.kind == Some(kind)
                });
                changes.extend(self.changes(&moment, pending).into_iter().inspect(|change| {
                    let decides =
                        matches!(node.situation, Situation::Stuck { csr, .. } if csr == change.newest);
                    if decides
                        && node.status <= Status::AtRisk
                        && change.after.passes()
                        && !change.before.passes()
                    {
                        freed.push(node.id);
                    }
                }));
            }
        }
        (changes, freed)
    }

    /// `pending` must be newest first.
    fn changes<'a>(
        &self,
        moment: &Moment,
        pending: impl Iterator<Item = Diagnosed<'a>>,
    ) -> Vec<ProspectChange> {
        let mut changes: Vec<ProspectChange> = Vec::new();
        let mut previous: Option<(&Csr, Prospect, Prospect)> = None;
        for (id, csr) in pending.filter_map(|request| Some((request.id, request.replayable()?))) {
            let (before, after) = match previous {
                Some((other, before, after)) if is_repeat(csr, other) => (before, after),
                _ => (self.prospect(&self.present, csr), self.prospect(moment, csr)),
            };
            previous = Some((csr, before, after));
            match changes.iter_mut().find(|change| (change.before, change.after) == (before, after)) {
                Some(change) => change.count += 1,
                None if before != after => {
                    changes.push(ProspectChange { newest: id, count: 1, before, after })
                }
                None => {}
            }
        }
        changes
    }
}

/// A kubelet's repeated serving requests differ only in name, key and time, none of which is checked.
fn is_repeat(one: &Csr, other: &Csr) -> bool {
    let same_request = one.decoded().zip(other.decoded()).is_some_and(|(one, other)| {
        !one.names.dns.is_empty() && (&one.subject, &one.names) == (&other.subject, &other.names)
    });
    same_request
        && (&one.requester, &one.groups, &one.usages, &one.signer)
            == (&other.requester, &other.groups, &other.usages, &other.signer)
}
