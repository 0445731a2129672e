//! Something to do about a finding, in words and commands.

use std::mem::discriminant;

use super::detour;
use super::step::{RemedyView, Step};
use crate::evidence::Topic;
use crate::explain::context::Context;
use crate::explain::overview::coverage;
use crate::explain::wording::prose::Prose;

#[derive(Clone, Debug, PartialEq)]
pub struct Remedy {
    pub approach: Approach,
    /// Its first step stands alone, because the overview shows only that.
    pub view: RemedyView,
    /// What a reply tells the cluster's owner, where the first step would not do. It fits any number of nodes.
    pub for_owner: Option<Prose>,
    /// The first step's command prints only what the input already shows.
    pub shows_known: bool,
    /// It may end in an approval by hand, which a reply must then explain.
    pub may_approve: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Approach {
    Nothing,
    Wait,
    Collect(Vec<Topic>),
    Repair,
    Upgrade,
    ApproveByHand,
    /// For an issued certificate, how to contain it.
    DoNotApprove,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    /// The approver's next retry.
    Retry,
    /// The kubelet's next request.
    NextRequest,
    /// The request was only just made or approved.
    AMoment,
    /// A restarted approver takes over once the lease of its last run has ended.
    Lease,
}

impl Remedy {
    pub fn new(approach: Approach, view: RemedyView) -> Self {
        Self { approach, view, for_owner: None, shows_known: false, may_approve: false }
    }

    pub fn repair(title: &str, steps: impl Into<Vec<Step>>) -> Self {
        Self::new(Approach::Repair, RemedyView::new(title, steps))
    }

    pub fn wait(on: &Context, wait: Wait) -> Self {
        let text = match wait {
            Wait::Retry => {
                "Wait up to 17 minutes: the approver's next retry, or the kubelet's next request, should pass."
            }
            Wait::NextRequest => {
                "Wait up to 15 minutes: the kubelet then makes a new request, which should pass."
            }
            Wait::Lease => {
                "Wait up to 3 minutes: the approver then has its lease, and evaluates every pending CSR."
            }
            Wait::AMoment => "Check again: this is normally approved within seconds.",
        };
        let view = RemedyView::new("Wait", [Step::run(text, on.commands.list_csrs())]);
        Self::new(Approach::Wait, view).for_owner(text)
    }

    pub fn collect(on: &Context, topics: &[Topic]) -> Self {
        let add = |topic: &Topic| {
            Step::offer(
                format!("Add {} to this case.", coverage::about(*topic).noun),
                on.commands.collect(*topic),
            )
        };
        let view = RemedyView::new("Collect what is missing", topics.iter().map(add).collect::<Vec<_>>());
        let detour =
            detour::step(on.history, detour::APPROVER).filter(|_| topics.contains(&Topic::ApproverLog));
        Self::new(Approach::Collect(topics.to_vec()), view).then(detour)
    }

    pub fn then(mut self, step: Option<Step>) -> Self {
        self.view.steps.extend(step);
        self
    }

    pub fn with_caution(mut self, caution: &str) -> Self {
        self.view.caution = Some(caution.into());
        self
    }

    pub fn for_owner(self, text: impl Into<Prose>) -> Self {
        Self { for_owner: Some(text.into()), ..self }
    }

    pub fn showing_known(self) -> Self {
        Self { shows_known: true, ..self }
    }

    pub fn or_by_hand(self) -> Self {
        Self { may_approve: true, ..self }
    }

    /// As what to do next, which never begins by printing what has just been shown. Any caution comes last.
    pub fn into_steps(self) -> Vec<Step> {
        let mut steps = self.view.steps;
        if let Some(first) = steps.first_mut().filter(|_| self.shows_known) {
            first.command = None;
        }
        steps.extend(self.view.caution.map(Step::say));
        steps
    }

    pub fn into_first_step(self) -> Option<Step> {
        self.into_steps().into_iter().next()
    }

    /// Whether it is the same thing to do, if perhaps for another node.
    pub fn is_like(&self, other: &Self) -> bool {
        discriminant(&self.approach) == discriminant(&other.approach)
            && (self.view.title == other.view.title && self.for_owner == other.for_owner)
    }
}
