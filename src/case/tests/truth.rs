//! The diagnosis against cases whose causes are known.

use itertools::Itertools;
use serde_json::Value;

use super::{
    Format, assert_none, case_file, case_names, find, in_repository, items, json, load, open, pastes,
    recordings,
};
use crate::diagnosis::{Scope, Status};

fn truth(name: &str) -> Value {
    serde_json::from_slice(&case_file(name, "truth.json").1).unwrap()
}

fn misses(name: &str, report: &Value) -> Vec<String> {
    let truth = truth(name);
    let mut misses = Vec::new();
    for (csr, expected) in truth["csrs"].as_object().unwrap() {
        let found = find(report, "csrs", csr).unwrap_or(&Value::Null);
        for field in ["state", "cause", "node", "kind", "approved_by"] {
            let others = if field == "cause" { "also_ok".to_owned() } else { format!("{field}_also_ok") };
            let Some(wanted) = expected.get(field).filter(|value| field == "approved_by" || !value.is_null())
            else {
                continue;
            };
            if !expected[others].as_array().into_iter().flatten().chain([wanted]).contains(&found[field]) {
                misses.push(format!("{name}: {field} of {csr} is {}, not {wanted}", found[field]));
            }
        }
    }
    let causes = truth["cluster_causes"].as_array().into_iter().flatten();
    let lacking = causes.filter(|cause| !items(&report["cluster"], "causes").contains(cause));
    misses.extend(lacking.map(|cause| format!("{name}: the cluster lacks {cause}")));
    misses
}

#[test]
fn every_case_gets_its_known_causes() {
    assert_none(case_names().iter().flat_map(|name| misses(name, &json(&open(name)))));
}

#[test]
fn pasted_forms_give_the_causes_of_their_archive() {
    let with_pastes: Vec<_> = recordings().into_iter().filter(|name| !pastes(name).is_empty()).collect();
    assert_eq!(with_pastes.len(), 3);
    assert_none(with_pastes.iter().flat_map(|name| misses(name, &json(&load(&pastes(name))))));
}

#[test]
fn a_node_with_all_its_certificates_is_no_alarm() {
    for name in recordings() {
        let case = open(&name);
        for node in &case.analysis.nodes {
            if case.analysis.csrs_of(node).all(|csr| csr.got_through()) {
                assert!(node.status > Status::AtRisk, "{name}: {} is {:?}", node.name, node.status);
            }
        }
    }
}

/// The overview, then each CSR's explanation. Review changes with `cargo insta review`.
#[test]
fn explanations_read_as_reviewed() {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(in_repository("tests/snapshots"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    let _bound = settings.bind_to_scope();
    for name in case_names() {
        let case = open(&name);
        let report = json(&case);
        let text = |csr: &Value, field: &str| csr[field].as_str().unwrap().to_owned();
        let explanations = items(&report, "csrs").iter().map(|csr| {
            format!(
                "{} [{}, {}] {}",
                text(csr, "name"),
                text(csr, "cause"),
                text(csr, "basis"),
                text(csr, "explanation")
            )
        });
        insta::assert_snapshot!(
            name,
            format!("{}\n{}", case.render(Format::Text), explanations.take(25).join("\n"))
        );
    }
    let case = open("windows-second-nic");
    let stuck = Scope::Node(case.node_named(case.blocked_nodes().next().unwrap()).unwrap());
    insta::assert_snapshot!("one-node-as-text", case.report(Format::Text, stuck, false));
    insta::assert_snapshot!("one-node-as-markdown", case.report(Format::Markdown, stuck, false));
}
