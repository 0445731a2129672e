//! The recordings, with their audit logs taken apart as people bring them.

use std::io::Read;

use flate2::read::MultiGzDecoder;

use super::*;
use crate::case::tests::{File, load, open, unpacked};
use crate::diagnosis::Scope;

const WHO_APPROVED: &str = "who-approved";

/// The audit logs of a recording, and its other files.
fn split(recording: &str) -> (Vec<File>, Vec<File>) {
    unpacked(recording).into_iter().partition(|(path, _)| path.contains("/audit_logs/"))
}

fn answers(case: &Case) -> Vec<Value> {
    let report = json(case);
    let pick = |list, keys: &'static [&str]| {
        items(&report, list).iter().map(move |row| keys.iter().map(|key| row[key].clone()).collect::<Value>())
    };
    pick("csrs", &["name", "node", "kind", "state", "cause", "deleted", "decided_by_user", "decided_at"])
        .chain(pick("nodes", &["name", "status", "change"]))
        .chain(pick("events", &["time", "what", "node", "user"]))
        .collect()
}

#[test]
fn a_later_gather_of_the_logs_a_second_copy_and_node_logs_give_the_same_answers() {
    for recording in [WHO_APPROVED, "machine-history"] {
        let (logs, rest) = split(recording);
        let expected = answers(&open(recording));
        let moved = |folder: &str| -> Vec<File> {
            let moved = |(path, bytes): &File| {
                (format!("{folder}/audit_logs/{}", path.split_once("/audit_logs/").unwrap().1), bytes.clone())
            };
            logs.iter().map(moved).collect()
        };
        let stamp = (
            "must-gather.local.2/image/timestamp".into(),
            b"2026-12-25 18:00:00.0 +0000 UTC m=+0.1\n".to_vec(),
        );
        let mut text = String::new();
        for (_, bytes) in logs.iter().filter(|(path, _)| path.contains("-audit")) {
            MultiGzDecoder::new(&bytes[..]).read_to_string(&mut text).unwrap();
        }
        let prefixed: String = text.lines().map(|line| format!("master-0 {line}\n")).collect();
        let forms = [
            [moved("must-gather.local.2/image"), vec![stamp]].concat(),
            [logs.clone(), moved("gather-extra/artifacts")].concat(),
            vec![("node-logs.txt".into(), prefixed.into())],
        ];
        for (number, form) in forms.into_iter().enumerate() {
            assert_eq!(
                answers(&load(&[rest.clone(), form].concat())),
                expected,
                "{recording}, form {number}"
            );
        }
    }
}

#[test]
fn the_logs_alone_or_one_masters_say_less_and_nothing_else() {
    for recording in [WHO_APPROVED, "machine-history", "scaled-down"] {
        let (whole, (logs, _)) = (json(&open(recording)), split(recording));
        for master in ["master-", "master-0", "master-1", "master-2"] {
            let own: Vec<_> = logs.iter().filter(|(path, _)| path.contains(master)).cloned().collect();
            let part = json(&load(&own));
            for csr in items(&part, "csrs") {
                let full = find(&whole, "csrs", csr["name"].as_str().unwrap()).unwrap();
                for key in ["node", "kind", "approved_by", "decided_by_user"] {
                    assert!(
                        csr[key].is_null() || csr[key] == full[key],
                        "{recording}, {master}: {key} of {csr}"
                    );
                }
            }
            assert!(master != "master-" || items(&part, "csrs").len() == items(&whole, "csrs").len());
        }
    }
}

#[test]
fn a_burst_names_the_dangerous_certificate_that_it_let_through() {
    let expected = json!([{
        "user": "system:serviceaccount:cluster-housekeeping:csr-auto-approve",
        "csrs": ["csr-b4vmq", "csr-rw8j5"], "dangerous": ["csr-b4vmq"],
    }]);
    let case = open(WHO_APPROVED);
    assert_eq!(json(&case)["bursts"], expected);
    assert_says(&case, "csr-auto-approve approved csr-b4vmq at 16:47:31.");
}

#[test]
fn a_redacted_case_names_no_person_and_no_workstation() {
    let package = open(WHO_APPROVED).export(Format::Json, Scope::Everything, true).unwrap();
    for private in ["alice", "bob", "carol", "dave", "housekeeping", "auto-approve", "10.250.8.", "10.129."] {
        assert!(!package.contains(private), "{private}");
    }
}

#[test]
fn the_log_says_who_deleted_the_node_and_without_it_the_report_asks_for_it() {
    assert_says(&open("scaled-down"), "noah deleted the Node at 16:53:19.");
    let questions = [("scaled-down", "who deleted the Node"), (WHO_APPROVED, "who denied it")];
    for (recording, question) in questions {
        let report = load(&split(recording).1).render(Format::Markdown);
        assert!(report.contains(&format!("audit log would show {question}")), "{report}");
        assert!(report.contains("oc adm must-gather -- /usr/bin/gather_audit_logs"));
    }
}
