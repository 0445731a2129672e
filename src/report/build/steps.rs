//! The row of steps of one host, and of hosts that stopped alike.

use itertools::Itertools;

use crate::diagnosis::{Analysis, FindingGroup, NodeDiagnosis, Status, StepState};
use crate::explain::hosts::steps as words;
use crate::history::Support;
use crate::report::view::{Claim, JoinStep, Prose};

/// Empty for a node that has joined and has another problem: a row of ticks would say that all is well.
pub fn of_node(analysis: &Analysis, node: &NodeDiagnosis) -> Vec<JoinStep> {
    let steps = node.steps();
    let has_joined = steps.iter().all(|(_, state, _)| matches!(state, StepState::Done | StepState::Implied));
    if has_joined && node.shown_status() != Status::Fine {
        return Vec::new();
    }
    let of_request = || Some(&analysis.csr(node.csr()?)?.finding().support);
    let cite = |support: &Support| {
        Claim::supported(Prose::default(), support).located(&analysis.history).citations.into_iter().next()
    };
    let (mut last_day, mut before) = (None, None);
    let steps = steps.into_iter().map(|(step, state, shown)| {
        let in_words = words::state(state, before.replace(state));
        let time = shown.and_then(|shown| shown.time).filter(|_| state == StepState::Done);
        let support = match state {
            StepState::Broken | StepState::Waiting => {
                let of_host = node.host_finding().filter(|finding| finding.step == Some(step));
                of_host.map(|finding| &finding.support).or_else(of_request)
            }
            _ => shown.map(|shown| &shown.support),
        };
        JoinStep {
            label: words::label(step).to_owned(),
            state,
            note: time.map_or_else(|| in_words.to_owned(), |time| time.clock()),
            day: time
                .filter(|time| last_day.replace(time.date()) != Some(time.date()))
                .map(|time| time.format("%b %-d")),
            citation: support.and_then(cite),
        }
    });
    steps.collect()
}

/// Empty unless each host of the group is held at the same step, by the group's own cause.
pub fn of_group(analysis: &Analysis, group: &FindingGroup) -> Vec<JoinStep> {
    let nodes = group.nodes.iter().filter_map(|id| analysis.node(*id));
    let states =
        |node: &NodeDiagnosis| node.steps().into_iter().map(|(step, state, _)| (step, state)).collect_vec();
    let is_on_host = group.findings.iter().all(|finding| finding.step.is_some());
    let Some(Ok(states)) = is_on_host.then(|| nodes.map(states).all_equal_value()) else { return Vec::new() };
    let mut before = None;
    let untimed = |(step, state)| JoinStep {
        label: words::label(step).to_owned(),
        state,
        note: words::state(state, before.replace(state)).to_owned(),
        day: None,
        citation: None,
    };
    let steps = states.into_iter().map(untimed).collect_vec();
    if steps.iter().any(JoinStep::holds_host) { steps } else { Vec::new() }
}
