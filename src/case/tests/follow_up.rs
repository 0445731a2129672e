//! What comes back after a reply: a table, an empty list, or a few CSRs.

use itertools::Itertools;
use serde_json::Value;

use super::harm::{gathered_later, under, without};
use super::{
    ARCHIVE, Case, File, Format, case_file, find, follow_up, items, json, load, open, open_link, paste,
    reading_of, unpacked,
};
use crate::diagnosis::{Scope, Selection};

const HEADER: &str = "$ oc get csr\nNAME AGE SIGNERNAME REQUESTOR CONDITION\n";
const EMPTY: &str = "$ oc get csr\nNo resources found\n";
const CASE: &str = "mixed-vsphere";
const BLOCKED: &str = "tamarack-rw24l-worker-0-xt6s6";
const MASTER: &str = "tamarack-rw24l-master-0";

fn row(name: &str, node: &str, condition: &str) -> String {
    format!("{name} 6m kubernetes.io/kubelet-serving system:node:{node} {condition}\n")
}

fn answer(text: &str) -> File {
    ("answer.txt".to_owned(), text.into())
}

fn beside_gather(text: &str) -> Case {
    load(&[case_file(CASE, ARCHIVE), answer(text)])
}

fn said_later(mut case: Case, text: &str) -> Case {
    assert!(case.take_in_later(reading_of(&[answer(text)]).into()).unwrap());
    case
}

fn state(case: &Case, node: &str) -> [Value; 2] {
    ["status", "change"].map(|field| find(&json(case), "nodes", node).unwrap()[field].clone())
}

fn assert_every_share_keeps_its_answers(case: &Case) {
    let nodes = case.analysis.nodes.iter().map(|node| Scope::Node(node.id));
    for scope in nodes.chain([Scope::Everything]) {
        assert_eq!(case.package(scope, true, Selection::Overview).err(), None, "{scope:?}");
    }
}

#[test]
fn certificates_that_the_gather_would_have_listed_are_later_and_a_fix() {
    let case = load(&[follow_up("new-rows.txt"), case_file(CASE, ARCHIVE)]);
    assert_eq!(state(&case, BLOCKED), ["fine", "fixed"]);
    let headline = case.overview().unwrap().headline;
    assert!(headline.starts_with("Since the first gather: 3 nodes fixed and 2 not confirmed."), "{headline}");
    assert_every_share_keeps_its_answers(&case);
}

#[test]
fn a_certificate_of_a_host_that_may_have_been_installed_again_is_no_fix() {
    let mut files = unpacked(CASE);
    for (_, bytes) in files.iter_mut().filter(|(path, _)| path.contains("/machines/")) {
        *bytes = String::from_utf8_lossy(bytes).replace("cluster-api-machineset", "other-label").into();
    }
    files.push(follow_up("new-rows.txt"));
    let case = load(&files);
    assert_eq!(state(&case, BLOCKED), ["unclear".into(), Value::Null]);
    assert!(case.render(Format::Text).contains("Nothing shows which is later"));
}

#[test]
fn a_list_that_nothing_orders_is_said_to_disagree_until_the_user_orders_it() {
    for text in [EMPTY.to_owned(), HEADER.to_owned() + &row("csr-bbbbb", MASTER, "Approved,Issued")] {
        let mut case = beside_gather(&text);
        assert_eq!(state(&case, BLOCKED), ["unclear".into(), Value::Null]);
        assert!(case.render(Format::Text).contains("Nothing shows which is later"));
        assert_every_share_keeps_its_answers(&case);
        let [gather, table] = case.overview().unwrap().unordered.unwrap();
        assert_eq!([&*gather.name, &*table.name], ["the gather", "answer.txt"]);

        case.say_later(&gather.source, &table.source);
        assert_eq!(
            (state(&case, BLOCKED), case.overview().unwrap().unordered),
            (["unclear", "unknown"].map(Value::from), None)
        );
        assert_every_share_keeps_its_answers(&case);
        assert_eq!(
            open_link(&case.link("").unwrap()).overview().unwrap().headline,
            case.overview().unwrap().headline
        );

        let mut case = beside_gather(&text);
        case.say_later(&table.source, &gather.source);
        assert_eq!(state(&case, BLOCKED), ["blocked", "newly-stuck"]);
    }
}

#[test]
fn a_host_that_still_asks_stays_blocked_for_the_known_reason() {
    let text = HEADER.to_owned() + &row("csr-bbbbb", BLOCKED, "Pending");
    assert_eq!(state(&beside_gather(&text), BLOCKED)[0], "blocked");
    let case = said_later(open(CASE), &text);
    assert_eq!(state(&case, BLOCKED), ["blocked", "still-stuck"]);
    assert_eq!(find(&json(&case), "nodes", BLOCKED).unwrap()["cause"], "address-not-on-machine");
}

#[test]
fn a_few_later_rows_bring_news_only_of_their_own_hosts() {
    let text = format!("$ oc get csr | grep xt6s6\n{}", row("csr-bbbbb", BLOCKED, "Approved,Issued"));
    let report = json(&beside_gather(&text));
    let changed = items(&report, "nodes").iter().filter(|node| !node["change"].is_null());
    assert_eq!(changed.map(|node| [&node["name"], &node["change"]]).collect_vec(), [[BLOCKED, "fixed"]]);
}

#[test]
fn what_is_added_after_the_user_gave_an_order_has_no_place_in_it() {
    let mut case = said_later(open(CASE), EMPTY);
    let pending = HEADER.to_owned() + &row("csr-bbbbb", BLOCKED, "Pending");
    case.absorb(reading_of(&[("third.txt".to_owned(), pending.into())]));
    assert_eq!(find(&json(&case), "csrs", "csr-bbbbb").unwrap()["deleted"], false);
}

#[test]
fn two_tables_of_one_text_are_compared_unless_they_show_one_moment() {
    let table = |condition| HEADER.to_owned() + &row("csr-bbbbb", "worker-1", condition) + "\n";
    assert_eq!(state(&paste(&(table("Denied") + &table("Denied"))), "worker-1")[1], Value::Null);
    let issued = HEADER.to_owned() + &row("csr-ccccc", "worker-1", "Approved,Issued");
    assert_eq!(state(&paste(&(table("Denied") + &issued)), "worker-1"), ["fine", "fixed"]);
}

#[test]
fn an_empty_answer_without_its_command_is_named() {
    let report = json(&beside_gather("No resources found\n"));
    assert!(
        report["problems"][0]["message"].as_str().unwrap().contains("`oc get csr`"),
        "{}",
        report["problems"]
    );
}

#[test]
fn a_host_that_never_asked_is_fixed_once_its_node_is_ready() {
    let second = unpacked("healthy-scale-up");
    let case = load(&second);
    let (history, name) =
        (&case.analysis.history, case.analysis.csrs().rev().find_map(|csr| csr.facts.node.clone()));
    let name = name.unwrap();
    let machine = &history.machine_of(&name).unwrap().name;
    let failed = format!(
        "apiVersion: machine.openshift.io/v1beta1\nkind: Machine\n\
         metadata: {{name: {machine}, namespace: openshift-machine-api}}\n\
         status: {{phase: Failed, errorMessage: the quota is used up}}\n"
    );
    let own_csrs =
        case.analysis.csrs().filter(|csr| csr.node_name() == &*name).map(|csr| csr.facts.name.to_string());
    let own = own_csrs.chain([format!("/nodes/{name}."), "/logs/".to_owned()]);
    let mut first = own.fold(gathered_later(&second, -600), |files, word| without(&files, &word));
    first.iter_mut().find(|(path, _)| path.ends_with(&format!("/machines/{machine}.yaml"))).unwrap().1 =
        failed.into();
    assert_eq!(state(&load(&first), machine)[0], "blocked");
    let both = load(&[under("first", &first), under("second", &second)].concat());
    assert_eq!(state(&both, &name), ["fine", "fixed"]);
    assert!(both.render(Format::Text).contains("it has joined"));
}
