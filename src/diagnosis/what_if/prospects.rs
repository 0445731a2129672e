//! Replays the pending requests under a scenario and compares the verdicts.

use std::borrow::Cow;
use std::sync::PoisonError;

use crate::approval::{Trace, Verdict, replay};
use crate::diagnosis::{Analysis, Code, CsrId, Diagnosed, Finding, Kind, NodeId, Situation};
use crate::evidence::{ConditionKind, Csr, Rule};
use crate::history::{Moment, Scenario};

/// What a look would do. Finer than the verdict, which a kubelet out of sight leaves undetermined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Prospect {
    Approved,
    /// No check fails, but something is not collected.
    NothingAgainst,
    Ignored(Rule),
    Refused(Rule),
    /// Final, whatever the checks say.
    Denied,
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
    fn of(csr: &Csr, trace: &Trace) -> Self {
        let decision = trace.decision();
        match (decision.verdict, decision.rule, trace.possible_blockers().next()) {
            _ if csr.condition(ConditionKind::Denied).is_some() => Self::Denied,
            (Verdict::Approve, ..) => Self::Approved,
            (Verdict::Ignore, Some(rule), _) => Self::Ignored(rule),
            (.., Some(check)) => Self::Refused(check.test.rule()),
            _ => Self::NothingAgainst,
        }
    }

    pub fn passes(self) -> bool {
        matches!(self, Self::Approved | Self::NothingAgainst)
    }
}

impl<'a> Diagnosed<'a> {
    /// The object, or the request that the moment's assumptions have its kubelet make in its place.
    pub fn as_assumed(self, moment: &Moment) -> Option<Cow<'a, Csr>> {
        let object = self.replayable()?;
        Some(if self.is_live() { moment.request(object) } else { Cow::Borrowed(object) })
    }

    /// One look at that request.
    pub fn judged<T>(self, moment: &Moment, read: impl FnOnce(Prospect, &Trace) -> T) -> Option<T> {
        let csr = self.as_assumed(moment)?;
        let world = self.history().world(moment, &csr);
        let trace = replay(moment.rules, &csr, &world);
        Some(read(Prospect::of(&csr, &trace), &trace))
    }

    pub fn prospect(self, moment: &Moment) -> Option<Prospect> {
        self.judged(moment, |prospect, _| prospect)
    }

    /// Whether passing every check would not be enough.
    pub fn approver_is_failing(self) -> bool {
        self.diagnosis
            .findings()
            .chain(&self.analysis.cluster)
            .map(Finding::code)
            .any(|code| code.halts_approver() || code == Code::ApprovalWriteFailed)
    }
}

impl Analysis {
    /// Counts the pending CSRs again only for new rules or a new time.
    pub fn moment(&self, scenario: &Scenario) -> Moment {
        let (settings, assumptions) =
            (Scenario { assumptions: Vec::new(), ..*scenario }, scenario.assumptions.clone());
        if settings.is_empty() {
            return self.present.assuming(assumptions);
        }
        let mut last = self.other_moment.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|(known, _)| *known != settings);
        let (_, moment) = last.get_or_insert_with(|| (settings.clone(), self.history.moment(&settings)));
        moment.assuming(assumptions)
    }

    /// The changes, and the stuck nodes whose deciding request would pass.
    pub fn what_if(&self, scenario: &Scenario) -> (Vec<ProspectChange>, Vec<NodeId>) {
        let moment = self.moment(scenario);
        let touches_all = scenario.release.is_some() || scenario.at.is_some();
        let touched = self.nodes.iter().filter(|node| {
            touches_all || scenario.assumptions.iter().any(|assumption| *assumption.node() == node.name)
        });
        let (mut changes, mut freed) = (Vec::new(), Vec::new());
        for node in touched {
            for kind in [Kind::Client, Kind::Serving] {
                let pending = self
                    .csrs_of(node)
                    .rev()
                    .filter(|request| request.awaits_approver() && request.facts.kind == Some(kind));
                changes.extend(self.changes(&moment, pending).into_iter().inspect(|change| {
                    let decides =
                        matches!(node.situation, Situation::Stuck { csr, .. } if csr == change.newest);
                    if decides
                        && node.status.is_stuck()
                        && change.after.passes()
                        && !change.before.passes()
                        && self.csr(change.newest).is_some_and(|csr| !csr.approver_is_failing())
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
        for (request, csr) in pending.filter_map(|request| Some((request, request.replayable()?))) {
            let prospects = match previous {
                Some((other, before, after)) if is_repeat(csr, other) => Some((before, after)),
                _ => request.prospect(&self.present).zip(request.prospect(moment)),
            };
            let Some((before, after)) = prospects else { continue };
            previous = Some((csr, before, after));
            match changes.iter_mut().find(|change| (change.before, change.after) == (before, after)) {
                Some(change) => change.count += 1,
                None if before != after => {
                    changes.push(ProspectChange { newest: request.id, count: 1, before, after })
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
    let is_denied = |csr: &Csr| csr.condition(ConditionKind::Denied).is_some();
    same_request
        && is_denied(one) == is_denied(other)
        && (&one.requester, &one.groups, &one.usages, &one.signer)
            == (&other.requester, &other.groups, &other.usages, &other.signer)
}
