//! Links and case files of released formats open, whole, for ever.

use std::fs;

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Case, in_repository, items, names_in};
use crate::diagnosis::Selection;
use crate::evidence::Pattern;

const FOLDER: &str = "tests/links/v1";

/// What the recipient gets, less the wording, which may improve.
fn opened(shared: &[u8]) -> Value {
    let mut case = Case::default();
    let view = match case.open_shared(shared).unwrap() {
        Selection::Overview => None,
        Selection::Node(id) => Some(case.node(id).unwrap().name),
        Selection::Csr(id) => Some(case.csr(id).unwrap().name),
    };
    let report = super::json(&case);
    let pick = |list, fields: &[&str]| {
        let picked =
            |item: &Value| fields.iter().map(|field| (*field, item[field].clone())).collect::<Value>();
        items(&report, list).iter().map(picked).collect_vec()
    };
    let csr_fields = [
        "name",
        "node",
        "kind",
        "state",
        "approved_by",
        "cause",
        "replay",
        "created",
        "request",
        "certificate",
    ];
    let latest = &case.analysis.history.latest;
    json!({
        "view": view,
        "freed": report["what_if"]["freed"],
        "release": report["cluster"]["release"],
        "gathered": report["cluster"]["gathered"],
        "causes": report["cluster"]["causes"],
        "nodes": pick("nodes", &["name", "status"]),
        "csrs": pick("csrs", &csr_fields),
        "machines": latest.machines.len(),
        "log_lines": latest.logs.iter().map(|log| log.events.len()).sum::<usize>(),
    })
}

#[test]
fn every_frozen_share_opens_as_it_did() {
    let shares = names_in(FOLDER)
        .into_iter()
        .filter(|name| name.ends_with(".link") || name.ends_with(".csrlens"))
        .collect_vec();
    assert!(shares.len() >= 10);
    for path in shares.iter().map(|name| in_repository(FOLDER).join(name)) {
        let found = opened(&fs::read(&path).unwrap());
        let expected: Value =
            serde_json::from_slice(&fs::read(path.with_extension("json")).unwrap()).unwrap();
        assert_eq!(found, expected, "{}", path.display());
    }
}

/// A link stores a log line as a pattern's code and the values of its slots.
#[test]
fn every_frozen_pattern_keeps_its_code_and_slots() {
    let describe = |code: u16| Some(format!("{code} {:?}", Pattern::by_code(code)?.slots().collect_vec()));
    let frozen = fs::read_to_string(in_repository(FOLDER).join("patterns.txt")).unwrap();
    assert!(frozen.lines().count() > 100);
    for line in frozen.lines() {
        assert_eq!(describe(line.split_once(' ').unwrap().0.parse().unwrap()).as_deref(), Some(line));
    }
}
