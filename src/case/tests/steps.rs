//! A host's steps, on its page, on its timeline and in the reports.

use itertools::Itertools;

use super::{Case, Format, in_repository, open, paste};
use crate::report::view::{MarkKind, NodeView, StepState};

fn sample() -> Case {
    paste(&std::fs::read_to_string(in_repository("static/samples/never-joined.txt")).unwrap())
}

fn page(case: &Case, name: &str) -> NodeView {
    case.node(case.node_named(name).unwrap()).unwrap()
}

#[test]
fn each_step_has_its_time_or_state_and_the_broken_one_its_line() {
    let view = page(&sample(), "avocet-k2m9d-worker-b-h5x2c");
    let steps = view.steps.iter().map(|step| format!("{} {}", step.label, step.note)).join(", ");
    let expected = "Machine done, Instance done, Ignition implied, Kubelet 09:06:41, Client CSR stopped here, \
                    Node not reached, Ready not reached";
    assert_eq!(steps, expected);
    for step in &view.steps {
        let is_shown = matches!(step.state, StepState::Done | StepState::Broken);
        assert_eq!(step.citation.is_some(), is_shown, "{}", step.label);
    }
    let kinds = view.events.iter().map(|event| event.kind).collect_vec();
    assert_eq!((kinds.first(), kinds.last()), (Some(&MarkKind::Reached), Some(&MarkKind::Stopped)));
}

#[test]
fn every_report_has_one_line_of_steps_for_hosts_that_stopped_alike() {
    for format in [Format::Text, Format::Markdown, Format::Html] {
        let report = sample().render(format);
        assert!(report.contains("✔ Machine › ✖ Instance › Ignition"), "{report}");
    }
}

#[test]
fn a_journal_without_a_year_is_given_none() {
    for format in [Format::Markdown, Format::Json] {
        assert!(!sample().render(format).contains("2000-03"));
    }
}

#[test]
fn a_host_that_has_joined_gets_no_line_of_steps() {
    let case = open("windows-second-nic");
    assert!(!case.render(Format::Text).contains("✔ Machine ›"));
    assert_eq!(page(&case, "harlow-win-c8qzm").steps, [], "it is blocked on its serving request");
    assert_eq!(page(&case, "harlow-win-vnws8").steps.len(), 6);
}
