//! The checks of one look, and the verdict that follows from them.

use serde::Serialize;

use super::check::{Check, Outcome, Seen, Test};
use super::flow::Flow;
use super::rules::{Behaviour, RuleSet};
use crate::evidence::{Group, Rule, Topic};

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

    /// Whether the kubelet presents a certificate that vouches for its node, whatever names it lists.
    pub(super) fn certificate_renewable(&self) -> Outcome {
        self.renewal_without(&[Test::SameNames])
    }

    fn renewal_without(&self, left_out: &[Test]) -> Outcome {
        let checks = self.checks_of(Group::Renewal).filter(|check| !left_out.contains(&check.test));
        checks.map(|check| check.outcome).min().unwrap_or(Outcome::Failed)
    }

    /// In early 4.2, once a certificate is obtained, renewal alone decides.
    fn renewal_decides_alone(&self) -> Outcome {
        if self.rules.has(Behaviour::RenewalFallsThrough) {
            Outcome::Failed
        } else {
            self.renewal_without(&[Test::ChainsDirectly, Test::CertificateForNode, Test::SameNames])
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

    /// The failed checks that may stand between the request and approval once it is past the gate, in
    /// order. The Machine's failures count unless another method is known to approve.
    pub fn possible_blockers(&self) -> impl Iterator<Item = &Check<'a>> {
        self.blockers(self.methods().all(|(_, outcome, _)| outcome != Outcome::Passed))
    }

    /// The failed checks that must stand in its way. The Machine's failures count only if every other
    /// method is known to fail too.
    pub fn certain_blockers(&self) -> impl Iterator<Item = &Check<'a>> {
        self.blockers(self.methods().all(|(_, outcome, _)| outcome == Outcome::Failed))
    }

    fn blockers(&self, method_counts: bool) -> impl Iterator<Item = &Check<'a>> {
        let method =
            if self.renewal_decides_alone() == Outcome::Passed { Group::Renewal } else { Group::Machine };
        self.checks.iter().filter(move |check| {
            let decides = match check.test.group() {
                Group::Gate => !check.test.rule().ignores_request(),
                Group::Client | Group::Request | Group::Wmco => true,
                group => group == method && method_counts,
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
        self.first_failure(Group::Gate).or_else(|| self.certain_blockers().next())
    }

    /// Whether upstream gets as far as this check.
    pub fn reaches(&self, test: Test) -> bool {
        let group = test.group();
        let stops = [Group::Gate, Group::Client, Group::Request, group];
        let stopped_before = (self.checks.iter().take_while(|check| check.test != test))
            .any(|check| check.outcome == Outcome::Failed && stops.contains(&check.test.group()));
        let is_method = matches!(group, Group::Renewal | Group::Machine | Group::Egress);
        let mut earlier_methods = self.methods().take_while(|(method, ..)| *method != group);
        let approved_before = is_method && earlier_methods.any(|(_, outcome, _)| outcome == Outcome::Passed);
        !stopped_before && !approved_before
    }

    pub fn decision(&self) -> Decision {
        if let Some(stop) = self.stop() {
            let rule = stop.test.rule();
            let verdict = if rule.ignores_request() { Verdict::Ignore } else { Verdict::Refuse };
            return Decision {
                verdict,
                rule: Some(rule),
                // A Machine with no addresses yet is retried in every release.
                retried: verdict == Verdict::Refuse
                    && (self.rules.retries(rule) || stop.seen.is_machine_without_addresses()),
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
