//! Logs put in order: years, interleaved workers, and objects that changed after the decision.

use serde_json::{Value, json};

use super::{Case, File, find, items, json, load, open, paste, unpacked};
use crate::evidence::Time;

fn csr(case: &Case, name: &str) -> Value {
    find(&json(case), "csrs", name).unwrap().clone()
}

fn first_look(case: &Case, name: &str) -> Time {
    case.analysis.history.record(name).unwrap().attempts[0].time().unwrap()
}

fn without(recording: &str, word: &str) -> Case {
    load(&unpacked(recording).into_iter().filter(|(path, _)| !path.contains(word)).collect::<Vec<File>>())
}

#[test]
fn a_log_that_crosses_new_year_takes_two_years() {
    let log = "\
I1231 23:59:58.000000 1 controller.go:120] Reconciling CSR: csr-bbbbb
E1231 23:59:58.100000 1 csr_check.go:273] csr-bbbbb: node worker-1 already exists, cannot approve
I0101 00:00:02.000000 1 controller.go:120] Reconciling CSR: csr-ccccc
E0101 00:00:02.100000 1 csr_check.go:273] csr-ccccc: node worker-2 already exists, cannot approve
";
    let node = json!({"kind": "Node", "metadata": {"name": "worker-1", "creationTimestamp": "2024-12-30T08:00:00Z"}});
    let case = load(&[("approver.log".into(), log.into()), ("node.json".into(), node.to_string().into())]);
    assert_eq!(first_look(&case, "csr-bbbbb").format("%F"), "2024-12-31");
    assert_eq!(first_look(&case, "csr-ccccc").format("%F"), "2025-01-01");
    assert!(!case.analysis.history.year_guessed);
    assert!(paste(log).analysis.history.year_guessed);
}

#[test]
fn a_line_without_a_csr_name_goes_to_its_node_and_not_its_neighbour() {
    let case = paste("\
I0311 15:00:42.000000 1 controller.go:165] Reconciling CSR: csr-bbbbb
I0311 15:00:42.000100 1 controller.go:165] Reconciling CSR: csr-ccccc
E0311 15:00:42.000200 1 csr_check.go:360] csr-bbbbb: Serving Cert: No target machine for node \"worker-1\"
I0311 15:00:42.000300 1 csr_check.go:228] Falling back to machine-api authorization for worker-2
I0311 15:00:42.000400 1 csr_check.go:231] Could not use Machine for serving cert authorization: Unable to find machine for node
E0311 15:00:42.000500 1 csr_check.go:409] csr-ccccc: IP address '192.0.2.9' not in machine addresses: 192.0.2.2
I0311 15:00:42.000600 1 controller.go:286] csr-bbbbb: CSR not authorized
I0311 15:00:42.000700 1 controller.go:286] csr-ccccc: CSR not authorized
");
    let answer = |name| ["node", "cause"].map(|field| csr(&case, name)[field].clone());
    assert_eq!(answer("csr-bbbbb"), ["worker-1", "machine-not-linked"]);
    assert_eq!(answer("csr-ccccc"), ["worker-2", "address-not-on-machine"]);
}

#[test]
fn lines_that_are_not_understood_are_counted() {
    let case = paste(
        "\
I0311 15:00:42.000000 1 controller.go:165] Reconciling CSR: csr-bbbbb
I0311 15:00:42.000100 1 controller.go:170] A message of some later release
",
    );
    assert_eq!(json(&case)["cluster"]["unknown_log_lines"], 1);
}

#[test]
fn an_approved_client_request_is_not_refused_for_the_node_that_it_made() {
    let report = json(&open("healthy-scale-up"));
    let joins: Vec<_> = items(&report, "csrs").iter().filter(|csr| csr["kind"] == "client").collect();
    assert!(!joins.is_empty());
    assert!(joins.iter().all(|csr| csr["cause"] == "none" && csr["replay"]["verdict"] != "refuse"));
}

#[test]
fn an_address_that_the_machine_gained_later_is_not_blamed_on_a_cache() {
    let report = json(&open("windows-second-nic"));
    let late = items(&report, "csrs").iter().find(|csr| csr["cause"] == "machine-status-lagged").unwrap();
    assert_eq!(late["basis"], "recorded");
    assert!(
        late["explanation"].as_str().unwrap().contains("does not show that the approver read stale data")
    );
}

#[test]
fn without_a_log_the_cause_is_inferred() {
    let stuck = csr(&without("windows-second-nic", "/logs/"), "csr-s9s4r");
    assert_eq!([&stuck["cause"], &stuck["basis"]], ["address-not-on-machine", "inferred"]);
    // Only the log shows that this build gave up, since a released 4.2 retries for hours.
    let dropped = csr(&without("noderef-after-last-retry", "/logs/"), "csr-dzqpv");
    assert_eq!([&dropped["cause"], &dropped["basis"]], ["insufficient-evidence", "unknown"]);
}

#[test]
fn machines_that_were_not_collected_are_not_absent() {
    let files = unpacked("windows-second-nic")
        .into_iter()
        .filter(|(path, _)| path.contains("/certificatesigningrequests/"));
    let stuck = csr(&load(&files.collect::<Vec<_>>()), "csr-s9s4r");
    assert_eq!([&stuck["cause"], &stuck["basis"]], ["insufficient-evidence", "unknown"]);
    assert_eq!(stuck["replay"]["verdict"], "undetermined");
    assert!(stuck["explanation"].as_str().unwrap().contains("the Machines"), "{stuck}");
}

#[test]
fn nodes_that_name_machines_show_that_the_machines_were_left_out() {
    let stuck = csr(&without("mixed-vsphere", "/machines/"), "csr-pwbh9");
    assert_eq!([&stuck["cause"], &stuck["basis"]], ["machine-not-linked", "inferred"]);
}

#[test]
fn a_log_of_ten_workers_gives_no_csr_the_wrong_node() {
    let full = json(&open("mixed-vsphere"));
    let logs: Vec<File> =
        unpacked("mixed-vsphere").into_iter().filter(|(path, _)| path.contains("/logs/")).collect();
    let by_log = json(&load(&logs));
    let placed: Vec<_> = items(&by_log, "csrs").iter().filter(|csr| !csr["node"].is_null()).collect();
    assert!(placed.len() >= 10);
    for csr in placed {
        assert_eq!(csr["node"], find(&full, "csrs", csr["name"].as_str().unwrap()).unwrap()["node"]);
    }
}
