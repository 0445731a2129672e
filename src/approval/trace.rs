//! The checks of one look, and the verdict that follows from them.

use serde::Serialize;

use super::{Behaviour, Check, Flow, Group, Outcome, RuleSet, Seen, Test};
use crate::evidence::{Rule, Topic};

#[derive(Clone, Debug)]
pub struct Trace<'a> {
    pub rules: RuleSet,
    pub flow: Flow,
    /// In upstream's order.
    pub checks: Vec<Check<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Approve,
    Refuse,
    /// It stops before reading the request.
    Ignore,
    Undetermined,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    pub verdict: Verdict,
    /// `None` when undetermined.
    pub rule: Option<Rule>,
    pub retried: bool,
}

impl<'a> Trace<'a> {
    pub(super) fn new(rules: RuleSet, flow: Flow) -> Self {
        Self { rules, flow, checks: Vec::new() }
    }

    pub(super) fn push(&mut self, test: Test, outcome: impl Into<Outcome>, seen: Seen<'a>) {
        self.checks.push(Check { test, outcome: outcome.into(), seen });
    }

    pub fn check(&self, test: Test) -> Option<&Check<'a>> {
        self.checks.iter().find(|check| check.test == test)
    }

    pub fn checks_of(&self, group: Group) -> impl Iterator<Item = &Check<'a>> {
        self.checks.iter().filter(move |check| check.test.group() == group)
    }

    /// `None` for a group that does not apply to this request or release.
    pub fn outcome_of(&self, group: Group) -> Option<Outcome> {
        self.checks_of(group).map(|check| check.outcome).min()
    }

    pub fn first_failure(&self, group: Group) -> Option<&Check<'a>> {
        self.checks_of(group).find(|check| check.outcome == Outcome::Failed)
    }

    /// The all-of of the renewal checks up to and including `last`.
    pub fn renewal_up_to(&self, last: Test) -> Outcome {
        let early = self.checks_of(Group::Renewal).filter(|check| check.test <= last);
        early.map(|check| check.outcome).min().unwrap_or(Outcome::Failed)
    }

    /// In early 4.2, once a certificate is obtained, renewal alone decides.
    fn renewal_decides_alone(&self) -> Outcome {
        if self.rules.has(Behaviour::RenewalFallsThrough) {
            Outcome::Failed
        } else {
            self.renewal_up_to(Test::MayServe)
        }
    }

    /// The serving methods that upstream would try, in order, each with the rule by which it approves.
    fn methods(&self) -> impl Iterator<Item = (Group, Outcome, Rule)> {
        let alone = self.renewal_decides_alone();
        let all = [
            (Group::Renewal, Rule::RenewalApproved),
            (Group::Machine, Rule::ServingApproved),
            (Group::Egress, Rule::EgressApproved),
        ];
        all.into_iter().filter_map(move |(group, rule)| match (group, alone, self.outcome_of(group)?) {
            (Group::Machine, Outcome::Passed, _) => None,
            (Group::Machine, Outcome::Unknown(_), Outcome::Passed) => Some((group, alone, rule)),
            (_, _, outcome) => Some((group, outcome, rule)),
        })
    }

    /// The failed checks that stand between the request and approval once it is past the gate, in
    /// order. The Machine's failures count unless another method is known to approve.
    pub fn blockers(&self) -> impl Iterator<Item = &Check<'a>> {
        let approved = self.methods().any(|(_, outcome, _)| outcome == Outcome::Passed);
        let method =
            if self.renewal_decides_alone() == Outcome::Passed { Group::Renewal } else { Group::Machine };
        self.checks.iter().filter(move |check| {
            let decides = match check.test.group() {
                Group::Gate => check.test >= Test::Parses,
                Group::Client | Group::Request | Group::Wmco => true,
                group => group == method && !approved,
            };
            decides && check.outcome == Outcome::Failed
        })
    }

    /// What is missing to tell whether the request's own checks pass.
    pub fn gaps(&self) -> impl Iterator<Item = Topic> {
        let own = |test: Test| matches!(test.group(), Group::Client | Group::Request | Group::Machine);
        self.checks.iter().filter_map(move |check| match check.outcome {
            Outcome::Unknown(gap) if own(check.test) || check.test == Test::Parses => Some(gap),
            _ => None,
        })
    }

    /// The check at which upstream stops and does not approve.
    pub fn stop(&self) -> Option<&Check<'a>> {
        let all_fail = || self.methods().all(|(_, outcome, _)| outcome == Outcome::Failed);
        self.first_failure(Group::Gate).or_else(|| {
            let is_method = |check: &Check| matches!(check.test.group(), Group::Renewal | Group::Machine);
            self.blockers().next().filter(|check| !is_method(check) || all_fail())
        })
    }

    /// Whether upstream gets as far as this check.
    pub fn reaches(&self, test: Test) -> bool {
        let group = test.group();
        let stopped_before = [Group::Gate, Group::Client, Group::Request, group]
            .into_iter()
            .filter_map(|group| self.first_failure(group))
            .any(|failure| failure.test < test);
        let is_method = matches!(group, Group::Renewal | Group::Machine | Group::Egress);
        let mut earlier_methods = self.methods().take_while(|(method, ..)| *method != group);
        let approved_before = is_method && earlier_methods.any(|(_, outcome, _)| outcome == Outcome::Passed);
        !stopped_before && !approved_before
    }

    pub fn decision(&self) -> Decision {
        if let Some(stop) = self.stop() {
            let rule = stop.test.rule();
            let verdict = if stop.test < Test::Parses { Verdict::Ignore } else { Verdict::Refuse };
            return Decision {
                verdict,
                rule: Some(rule),
                retried: verdict == Verdict::Refuse && self.rules.retries(rule),
            };
        }
        let rule =
            self.route().filter(|_| self.outcome_of(Group::Gate).is_none_or(|gate| gate == Outcome::Passed));
        Decision {
            verdict: if rule.is_some() { Verdict::Approve } else { Verdict::Undetermined },
            rule,
            retried: false,
        }
    }

    /// The rule by which the request is approved once it is past the gate, if that is certain.
    pub fn route(&self) -> Option<Rule> {
        let passed = |group| self.outcome_of(group) == Some(Outcome::Passed);
        if passed(Group::Wmco) {
            Some(Rule::WmcoApproved)
        } else if passed(Group::Client) {
            Some(Rule::ClientApproved)
        } else if passed(Group::Request) {
            self.methods().find(|(_, outcome, _)| *outcome == Outcome::Passed).map(|(.., rule)| rule)
        } else {
            None
        }
    }
}
