//! Links among other text.

use std::io::Cursor;

use itertools::Itertools;

use crate::case::tests::{Case, json, open, open_link, unpacked};

const RECORDING: &str = "windows-second-nic";
const LINE: &str =
    "E0311 15:00:42.191282 1 csr_check.go:273] csr-7wvgl: node worker-8 already exists, cannot approve";

fn link(recording: &str) -> String {
    open(recording).link("https://example.com/csrlens.html").unwrap()
}

fn problems(case: &Case) -> String {
    case.problems().iter().map(|problem| &problem.message).join(" ")
}

#[test]
fn what_is_around_a_link_changes_nothing() {
    let link = link(RECORDING);
    let texts = [
        ("mail.eml", format!("We run OpenShift 4.12.3, see\n> {link}\n> Thanks")),
        ("ticket.json", serde_json::json!({"comments": [{"body": format!("[case|{link}]")}]}).to_string()),
        ("ticket.csv", format!("id,comment\n1,\"Look: {link}\"")),
        ("notes.yaml", format!("{{ not YAML: [ {link}")),
    ];
    for (path, text) in texts {
        assert_eq!(
            json(&Case::read([(path, Cursor::new(text))]).unwrap()),
            json(&open_link(&link)),
            "{path}"
        );
    }
}

#[test]
fn evidence_beside_a_link_is_read_too() {
    let link = link(RECORDING);
    let both = open_link(&format!("{link}\n\n{LINE}"));
    assert!(both.redaction().is_some() && both.node_names().contains(&"worker-8"));

    let cut = open_link(&format!("{}\n\n{LINE}", link.split_at(500).0));
    assert_eq!(cut.node_names().collect_vec(), ["worker-8"]);
    assert!(problems(&cut).contains("cut off"));
}

#[test]
fn a_link_beside_the_requests_that_it_was_made_from_is_left_out() {
    let csrs =
        unpacked(RECORDING).into_iter().filter(|(path, _)| path.contains("/certificatesigningrequests/"));
    let yaml = csrs.map(|(_, bytes)| String::from_utf8(bytes).unwrap()).join("\n---\n");
    let case = open_link(&format!("# {}\n{yaml}", link(RECORDING)));
    assert!(case.redaction().is_none() && problems(&case).contains("open it separately"));
}

#[test]
fn of_several_links_the_first_opens_and_the_others_are_counted() {
    let (first, second) = (link(RECORDING), link("signer-down"));
    let case = open_link(&format!("{first}\nEarlier: {second}\n> {first}"));
    assert_eq!(json(&case)["nodes"], json(&open_link(&first))["nodes"]);
    assert!(problems(&case).contains("2 links"));
}
