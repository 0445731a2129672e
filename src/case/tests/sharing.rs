//! What a link keeps, hides and costs.

mod found;
mod hostile;
mod parts;
mod sentences;

use std::collections::BTreeSet;
use std::io::Read;
use std::net::IpAddr;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::read::DeflateDecoder;
use itertools::Itertools;
use serde_json::Value;

use super::{
    Case, Format, assert_none, case_names, find, items, json, open, open_link, recordings, unpacked,
};
use crate::case::ShareError;
use crate::diagnosis::{Scope, Selection};
use crate::report::DEFAULT_BASE_URL;

const CANARY: &str = "CANARY-SECRET-7f3a";

fn link(case: &Case, scope: Scope, redact: bool) -> String {
    case.package(scope, redact, Selection::Overview).unwrap().link(DEFAULT_BASE_URL)
}

/// Follows `docs/link-format.md`, and not the product's decoder.
fn payload(link: &str) -> Vec<u8> {
    let framed = URL_SAFE_NO_PAD.decode(link.split_once("#v2.").unwrap().1).unwrap();
    let mut payload = Vec::new();
    DeflateDecoder::new(&framed[8..]).read_to_end(&mut payload).unwrap();
    payload
}

fn inflated(link: &str) -> String {
    String::from_utf8_lossy(&payload(link)).into_owned()
}

/// Every node, Machine, cluster and domain name, and every address.
fn private_words(name: &str, case: &Case) -> BTreeSet<String> {
    let latest = &case.analysis.history.latest;
    let machines = latest.machines.iter().map(|machine| machine.name.to_string());
    let mut names: BTreeSet<_> = case.node_names().map(str::to_owned).chain(machines).collect();
    names.extend(case.overview().unwrap().cluster.name);
    let domains: Vec<_> = names.iter().filter_map(|name| Some(name.split_once('.')?.1.to_owned())).collect();
    names.extend(domains.into_iter().filter(|domain| !domain.is_empty()));
    for (_, bytes) in unpacked(name) {
        let text = String::from_utf8_lossy(&bytes);
        let words = text.split(|letter: char| !letter.is_ascii_hexdigit() && !".:".contains(letter));
        names
            .extend(words.filter(|word| word.len() > 6 && word.parse::<IpAddr>().is_ok()).map(str::to_owned));
    }
    names
}

#[test]
fn a_redacted_link_or_report_holds_no_original_name_or_address() {
    for name in recordings() {
        let case = open(&name);
        let private = private_words(&name, &case);
        let exports = [Format::Markdown, Format::Html, Format::Json]
            .map(|format| case.export(format, Scope::Everything, true).unwrap());
        for output in exports.into_iter().chain([inflated(&link(&case, Scope::Everything, true))]) {
            assert_none(
                private.iter().filter(|word| output.contains(*word)).map(|word| format!("{name}: {word}")),
            );
        }
        let kept = inflated(&link(&case, Scope::Everything, false));
        assert!(case.node_names().all(|node| kept.contains(node)), "{name}");
    }
}

#[test]
fn a_secret_reaches_no_output() {
    let holds_canary = |text: &str| text.contains(CANARY) || text.contains(&URL_SAFE_NO_PAD.encode(CANARY));
    assert!(
        unpacked("healthy-scale-up").iter().any(|(_, bytes)| holds_canary(&String::from_utf8_lossy(bytes)))
    );
    let case = open("healthy-scale-up");
    let reports =
        [Format::Text, Format::Json, Format::Markdown, Format::Html].map(|format| case.render(format));
    let links = [true, false].map(|redact| inflated(&link(&case, Scope::Everything, redact)));
    assert!(!reports.iter().chain(&links).any(|output| holds_canary(output)));
    assert!(!holds_canary(&format!("{case:?}")));
}

fn answer(csr: &Value) -> [&Value; 6] {
    ["kind", "state", "approved_by", "cause", "basis", "replay"].map(|field| &csr[field])
}

#[test]
fn no_scope_changes_an_answer() {
    for name in case_names() {
        let case = open(&name);
        let original = json(&case);
        let nodes = case.analysis.nodes.iter().take(12).map(|node| Scope::Node(node.id));
        for scope in nodes.chain([Scope::NodesWithFindings, Scope::Everything]) {
            let package = match case.package(scope, false, Selection::Overview) {
                Err(ShareError::Empty)
                    if case.analysis.nodes_in(scope).is_empty() && scope != Scope::Everything =>
                {
                    continue;
                }
                package => package.unwrap(),
            };
            let shared = json(&open_link(&package.link(DEFAULT_BASE_URL)));
            for csr in items(&shared, "csrs").iter().filter(|csr| csr["name"] != "") {
                let same = find(&original, "csrs", csr["name"].as_str().unwrap()).unwrap();
                assert_eq!(answer(csr), answer(same), "{name}, {scope:?}: {}", csr["name"]);
            }
            if scope == Scope::Everything {
                assert_eq!(items(&shared, "csrs").len(), items(&original, "csrs").len(), "{name}");
            }
        }
    }
}

/// `docs/link-format.md` gives these limits.
#[test]
fn links_fit_in_a_ticket() {
    let mut misses = Vec::new();
    for name in recordings() {
        let case = open(&name);
        let of_nodes = case.analysis.nodes.iter().map(|node| link(&case, Scope::Node(node.id), true).len());
        let (one_node, whole) = (of_nodes.max().unwrap(), link(&case, Scope::Everything, true).len());
        let sizes = format!("{name}: {one_node} for the largest node, {whole} for the cluster");
        misses.extend((one_node >= 2000 || whole >= 8000).then_some(sizes));
    }
    assert_none(misses);
}

#[test]
fn a_shared_case_can_be_shared_again() {
    for name in recordings() {
        let first = open_link(&open(&name).link("").unwrap());
        let (first, second) = (json(&first), json(&open_link(&first.link("").unwrap())));
        let answers = |report| items(report, "csrs").iter().map(answer).collect_vec();
        assert_eq!(answers(&first), answers(&second), "{name}");
    }
}

#[test]
fn the_key_names_the_original_of_each_pseudonym() {
    let case = open("windows-second-nic");
    let package = case.package(Scope::Everything, true, Selection::Overview).unwrap();
    let shared = open_link(&package.link(""));
    let key = package.key.unwrap();
    let original = |pseudonym: &str| {
        key.lines().find_map(|line| line.strip_prefix(pseudonym)?.strip_prefix('\t')).unwrap()
    };
    assert_eq!(shared.blocked_nodes().map(original).collect_vec(), case.blocked_nodes().collect_vec());
}

#[test]
fn a_name_that_is_too_long_stays_so_in_a_redacted_link() {
    for name in [format!("tern-0.{}.example", "tern".repeat(14)), "tern".repeat(16)] {
        let case = super::paste(&format!(
            "$ oc get nodes\nNAME STATUS ROLES AGE VERSION\nmaster-0 Ready master 9d v1.29.5\n\
             $ oc describe csr csr-bcdfg\nName: csr-bcdfg\nRequesting User: {}\nStatus: Approved,Issued\n\
             Subject:\n  Common Name: system:node:{name}\n  Organization: system:nodes\nEvents: <none>\n",
            crate::evidence::identity::BOOTSTRAPPER
        ));
        let link = link(&case, Scope::Everything, true);
        assert!(!inflated(&link).contains("tern"));
        assert!(open_link(&link).render(Format::Text).contains("name is too long"), "{name}");
    }
}
