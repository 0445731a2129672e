//! Several gathers, tables and downloads of one cluster, and logs whose order or clock is off.

use itertools::Itertools;
use serde_json::{Value, json};

use super::harm::{edit_logs, gathered_later, shift_log_clock, under, without};
use super::{ARCHIVE, File, Format, case_file, find, items, json, load, open, paste, unpacked};

const HEADER: &str = "$ oc get csr\nNAME AGE SIGNERNAME REQUESTOR CONDITION";

fn row(name: &str, age: &str, node: &str, condition: &str) -> String {
    format!("{name} {age} kubernetes.io/kubelet-serving system:node:{node} {condition}")
}

fn table(rows: &[String]) -> String {
    format!("{HEADER}\n{}\n\n", rows.join("\n"))
}

fn fields(report: &Value, list: &str, name: &str, fields: &[&str]) -> Value {
    fields.iter().map(|field| find(report, list, name).unwrap()[*field].clone()).collect()
}

fn answers(files: &[File]) -> Value {
    let report = json(&load(files));
    let all = |list: &str, fields: &[&str]| {
        items(&report, list)
            .iter()
            .map(|item| fields.iter().map(|field| item[*field].clone()).collect_vec())
            .collect_vec()
    };
    json!([
        report["verdict"],
        report["cluster"]["causes"],
        report["problems"],
        all("nodes", &["name", "status", "change"]),
        all("csrs", &["name", "node", "state", "cause", "basis", "deleted"]),
    ])
}

#[test]
fn two_gathers_say_what_fixed_each_node_in_any_order() {
    let [first, second] = ["first.tar.gz", "second.tar.gz"].map(|file| case_file("two-gathers", file).1);
    let reports = [[&first, &second], [&second, &first]].map(|[a, b]| {
        let case = load(&[("a.tar.gz".to_owned(), a.clone()), ("b.tar.gz".to_owned(), b.clone())]);
        let overview = case.overview().unwrap();
        (
            overview.headline,
            overview.changes.into_iter().map(|row| format!("{}: {}", row.label, row.detail)).collect_vec(),
        )
    });
    assert_eq!(reports[0], reports[1]);
    let (headline, changes) = &reports[0];
    assert!(
        headline.starts_with("Since the first gather: 3 nodes fixed, 1 still stuck and 1 newly stuck."),
        "{headline}"
    );
    for fix in
        ["Fixed: approved by hand", "Fixed: its Machine was replaced", "Fixed: its Machine was updated"]
    {
        assert!(changes.iter().any(|change| change.starts_with(fix)), "{fix} is not in {changes:?}");
    }
}

#[test]
fn a_timeline_marks_each_gather_and_each_machine() {
    let report = json(&open("two-gathers"));
    let replaced = find(&report, "nodes", "ip-10-0-52-194.us-east-2.compute.internal").unwrap();
    let count = |text: &str| {
        items(replaced, "timeline")
            .iter()
            .filter(|event| event["text"].as_str().unwrap().starts_with(text))
            .count()
    };
    assert_eq!([count("Gather "), count("Machine created")], [2, 2]);
}

#[test]
fn a_second_download_changes_nothing_even_if_it_is_cut_off() {
    let whole = case_file("upi-no-machines", ARCHIVE);
    let copy = |share: usize| ("copy.tar.gz".to_owned(), whole.1[..whole.1.len() * share / 100].to_vec());
    let alone = answers(std::slice::from_ref(&whole));
    for share in [100, 50, 20] {
        assert_eq!(answers(&[copy(share), whole.clone()]), alone, "{share}%");
    }
}

#[test]
fn a_later_gather_without_csrs_shows_no_fix() {
    let first = unpacked("windows-second-nic");
    let second = without(&without(&gathered_later(&first, 600), "/certificatesigningrequests/"), "/logs/");
    let report = json(&load(&[under("first", &first), under("second", &second)].concat()));
    assert_eq!(
        fields(&report, "nodes", "harlow-win-c8qzm", &["status", "change"]),
        json!(["unclear", "unknown"])
    );
    assert_eq!(report["verdict"], "incomplete");
}

#[test]
fn a_later_whole_list_shows_what_was_deleted() {
    let before = table(&[row("csr-bbbbb", "5m", "worker-1", "Pending")]);
    let after = |later: &str| json(&paste(&format!("{before}{later}")));
    let issued = after(&table(&[row("csr-ccccc", "9m", "worker-1", "Approved,Issued")]));
    assert_eq!(
        fields(&issued, "csrs", "csr-bbbbb", &["state", "deleted", "superseded_by"]),
        json!(["pending", true, "csr-ccccc"])
    );
    assert_eq!(fields(&issued, "nodes", "worker-1", &["status"]), json!(["fine"]));

    let emptied = after("$ oc get csr\nNo resources found\n");
    assert_eq!(fields(&emptied, "csrs", "csr-bbbbb", &["deleted"]), json!([true]));
    assert_eq!(fields(&emptied, "nodes", "worker-1", &["status"]), json!(["unclear"]));

    let filtered =
        format!("$ oc get csr | grep Issued\n{}\n", row("csr-ccccc", "9m", "worker-1", "Approved,Issued"));
    let of_another_cluster = table(&[row("csr-ddddd", "9m", "other-1", "Approved,Issued")]);
    for proves_nothing in [filtered, of_another_cluster] {
        assert_eq!(fields(&after(&proves_nothing), "csrs", "csr-bbbbb", &["deleted"]), json!([false]));
    }
}

#[test]
fn files_without_times_are_ordered_by_what_they_hold() {
    let earlier = table(&[
        row("csr-bbbbb", "5m", "worker-1", "Pending"),
        row("csr-ccccc", "9m", "worker-1", "Pending"),
    ]);
    let later = table(&[row("csr-bbbbb", "7m", "worker-1", "Approved,Issued")]);
    for [one, other] in [["a.txt", "b.txt"], ["b.txt", "a.txt"]] {
        let report = json(&load(&[
            (one.to_owned(), earlier.clone().into()),
            (other.to_owned(), later.clone().into()),
        ]));
        assert_eq!(fields(&report, "csrs", "csr-ccccc", &["deleted"]), json!([true]));
    }
}

#[test]
fn copies_that_nothing_orders_are_said_to_disagree() {
    let nodes = |status: &str| {
        format!("NAME STATUS ROLES AGE VERSION\nworker-1 {status} worker 5d v1.29.8+f10c92d\n").into_bytes()
    };
    let case = load(&[("a.txt".to_owned(), nodes("Ready")), ("b.txt".to_owned(), nodes("NotReady"))]);
    assert!(case.render(Format::Text).contains("Two copies of worker-1 disagree"));
}

#[test]
fn the_order_and_clock_of_a_log_change_no_answer() {
    for name in ["mixed-vsphere", "machine-catches-up", "approver-rbac-old"] {
        let files = unpacked(name);
        let expected = answers(&files);
        assert_eq!(answers(&edit_logs(&files, |lines| lines.reverse())), expected, "{name}, newest first");
        for seconds in [-300, -30, 30] {
            let shifted = shift_log_clock(&files, seconds);
            assert_eq!(answers(&shifted), expected, "{name}, {seconds} s");
            assert!(load(&shifted).link("").is_ok(), "{name}, {seconds} s");
        }
    }
}

#[test]
fn a_conflict_after_an_approval_by_hand_does_not_hide_the_refusal() {
    let text = "\
csr-bbbbb 9m kubernetes.io/kubelet-serving system:node:worker-1 Approved,Issued
I0501 10:00:00.000001 1 controller.go:1] Reconciling CSR: csr-bbbbb
E0501 10:00:00.000002 1 csr_check.go:1] csr-bbbbb: IP address '10.0.9.7' not in machine addresses: 10.0.0.5
I0501 10:00:00.000003 1 controller.go:1] csr-bbbbb: CSR not authorized
I0501 10:05:00.000001 1 controller.go:1] Reconciling CSR: csr-bbbbb
E0501 10:05:00.000002 1 controller.go:1] \"Reconciler error\" err=\"could not reconcile CSR: Unable to approve CSR csr-bbbbb: the object has been modified\" name=\"csr-bbbbb\"
";
    let found = fields(&json(&paste(text)), "csrs", "csr-bbbbb", &["cause", "contributing"]);
    assert_eq!(found, json!(["address-not-on-machine", ["approver-race"]]));
}

#[test]
fn a_replacement_machine_is_not_cited_for_its_predecessors_requests() {
    let report = json(&open("replaced-and-duplicate-machines"));
    let csr = find(&report, "csrs", "csr-6ct8t").unwrap();
    assert!(csr["explanation"].as_str().unwrap().contains("10.21.0.126"), "{csr}");
    assert!(
        items(csr, "evidence").iter().all(|cited| !cited["source"].as_str().unwrap().contains("/machines/")),
        "{csr}"
    );
}
