//! Links and case files of released formats open, whole, for ever.

use std::fs;

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Case, in_repository, items, names_in};
use crate::diagnosis::Selection;
use crate::evidence::Pattern;

/// Each format's folder, and the fields of nodes and CSRs that its links keep beyond those of the first.
const FORMATS: [(&str, &[&str]); 2] = [
    ("tests/links/v1", &[]),
    (
        "tests/links/v2",
        &[
            "change",
            "forecast/renewal",
            "forecast/after_expiry",
            "forecast/expires",
            "deleted",
            "decided_by_user",
            "advice",
        ],
    ),
];

/// What the recipient gets, less the wording, which may improve.
fn opened(shared: &[u8], more: &[&str]) -> Value {
    let mut case = Case::default();
    let view = match case.open_shared(shared).unwrap() {
        Selection::Overview => None,
        Selection::Node(id) => Some(case.node(id).unwrap().name),
        Selection::Csr(id) => Some(case.csr(id).unwrap().name),
    };
    let report = super::json(&case);
    let pick = |list, fields: &[&str]| {
        let picked = |item: &Value| {
            let fields =
                fields.iter().chain(more.iter().filter(|field| item.pointer(&format!("/{field}")).is_some()));
            fields.map(|field| (*field, item.pointer(&format!("/{field}")).cloned())).collect::<Value>()
        };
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
    let mut found = json!({
        "view": view,
        "freed": report["what_if"]["freed"],
        "release": report["cluster"]["release"],
        "gathered": report["cluster"]["gathered"],
        "causes": report["cluster"]["causes"],
        "nodes": pick("nodes", &["name", "status"]),
        "csrs": pick("csrs", &csr_fields),
        "machines": latest.machines.len(),
        "log_lines": latest.logs.iter().map(|log| log.events.len()).sum::<usize>(),
    });
    if !more.is_empty() {
        let dangerous = items(&report, "csrs").iter().filter(|csr| !csr["danger"].is_null());
        found["verdict"] = report["verdict"].clone();
        found["events"] = pick("events", &["time", "node", "user", "what"]).into();
        found["dangerous"] = dangerous.map(|csr| csr["name"].clone()).collect();
    }
    found
}

#[test]
fn every_frozen_share_opens_as_it_did() {
    for (folder, more) in FORMATS {
        let is_share = |name: &String| name.ends_with(".link") || name.ends_with(".csrlens");
        let shares = names_in(folder).into_iter().filter(is_share).collect_vec();
        assert!(shares.len() >= 10);
        for path in shares.iter().map(|name| in_repository(folder).join(name)) {
            let found = opened(&fs::read(&path).unwrap(), more);
            let expected: Value =
                serde_json::from_slice(&fs::read(path.with_extension("json")).unwrap()).unwrap();
            assert_eq!(found, expected, "{}", path.display());
        }
    }
}

/// A link stores a log line as a pattern's code and the values of its slots.
#[test]
fn every_frozen_pattern_keeps_its_code_and_slots() {
    let describe = |code: u16| Some(format!("{code} {:?}", Pattern::by_code(code)?.slots().collect_vec()));
    for (folder, _) in FORMATS {
        let path = in_repository(folder).join("patterns.txt");
        let frozen = fs::read_to_string(path).unwrap();
        assert!(frozen.lines().count() > 100);
        for line in frozen.lines() {
            assert_eq!(describe(line.split_once(' ').unwrap().0.parse().unwrap()).as_deref(), Some(line));
        }
    }
}
