//! What a row or a line on its own does and does not establish.

use super::{find, json, paste};
use crate::diagnosis::{Scope, Selection};

const MACHINES: &str = "\
$ oc get machines -n openshift-machine-api -o wide
NAME            PHASE     TYPE   REGION   ZONE   AGE   NODE       PROVIDERID         STATE
demo-worker-1   Running                          3h    worker-1   vsphere://4201aa   poweredOn
";

#[track_caller]
fn assert_reads(text: &str, expected: [&str; 3]) {
    let report = json(&paste(text));
    let csr = find(&report, "csrs", "csr-bbbbb").unwrap();
    assert_eq!(["kind", "cause", "basis"].map(|field| &csr[field]), expected, "{}", csr["explanation"]);
}

#[test]
fn a_node_outside_a_table_of_linked_machines_has_none() {
    let row = |node| format!("{MACHINES}$ oc get csr\ncsr-bbbbb   20m   system:node:{node}   Pending\n");
    assert_reads(&row("worker-2"), ["serving", "no-machine", "inferred"]);
    assert_reads(&row("worker-1"), ["serving", "insufficient-evidence", "unknown"]);
    let with_unlinked = row("worker-2")
        .replace("$ oc get csr", "demo-worker-9   Provisioned                      3h\n$ oc get csr");
    assert_reads(&with_unlinked, ["serving", "insufficient-evidence", "unknown"]);
    for case in [paste(&row("worker-2")), paste(&with_unlinked)] {
        assert!(
            case.package(Scope::Node(case.node_named("worker-2").unwrap()), true, Selection::Overview)
                .is_ok()
        );
    }
}

#[test]
fn a_requester_alone_does_not_record_what_is_asked_for() {
    assert_reads(
        "csr-bbbbb   12m   kubelet-bootstrap   Pending",
        ["client", "insufficient-evidence", "unknown"],
    );
    assert_reads("csr-bbbbb   12m   system:admin   Pending", ["other", "not-a-node-csr", "inferred"]);
}

#[test]
fn a_request_that_the_signer_filter_passes_over_is_not_a_kubelets() {
    let line = "I0501 10:05:00.100100 1 controller.go:90] csr-bbbbb: Ignoring csr because of unsupported signerName: example.com/mesh";
    assert_reads(line, ["other", "not-a-node-csr", "recorded"]);
}

#[test]
fn the_windows_operator_records_an_existing_node() {
    let line = r#"2023-05-04T10:11:12Z	ERROR	Reconciler error	{"name": "csr-bbbbb", "error": "WMCO CSR Approver could not approve CSR csr-bbbbb: win-1 node already exists, cannot validate CSR: csr-bbbbb"}"#;
    assert_reads(line, ["client", "node-already-exists", "recorded"]);
}

#[test]
fn two_equal_masks_do_not_show_that_the_machine_caught_up() {
    let text = "\
csr-bbbbb 5m kubernetes.io/kubelet-serving system:node:worker-1 Pending
E0501 10:05:00.100100 1 csr_check.go:409] csr-bbbbb: IP address 'xxx.xxx.xxx.xxx' not in machine addresses: xxx.xxx.xxx.xxx
";
    let machine = include_str!("../../../tests/inputs/machine.yaml").replace("192.0.2.1", "xxx.xxx.xxx.xxx");
    assert_reads(&format!("{text}{machine}"), ["serving", "address-not-on-machine", "recorded"]);
}

#[test]
fn a_request_and_its_printout_are_one() {
    let pasted = [
        include_str!("../../../tests/inputs/request.pem"),
        include_str!("../../../tests/inputs/request.txt"),
    ];
    assert_eq!(paste(&pasted.join("\n")).analysis.facts.len(), 1);
}

#[test]
fn a_host_subnet_row_explains_only_its_own_node_and_addresses() {
    let is_egress = |node: &str, egress: &str| {
        let report = json(&paste(&format!(
            "csr-bbbbb   4m   system:node:worker-1   Pending\n\n\
             {node}   {node}   10.0.0.5   10.128.2.0/23   {egress}\n\n\
             I0301 10:00:00.000001       1 main.go:181] CSR csr-bbbbb not authorized: \
             IP address '10.0.9.7' not in machine addresses: 10.0.0.5\n"
        )));
        find(&report, "csrs", "csr-bbbbb").unwrap()["cause"] == "egress-ip"
    };
    assert!(is_egress("worker-1", r#"["10.0.9.6","10.0.9.7"]"#));
    assert!(is_egress("worker-1", "[10.0.9.0/24]"));
    assert!(!is_egress("worker-1", "[10.0.9.8]"));
    assert!(!is_egress("worker-2", "[10.0.9.7]"));
}

#[test]
fn of_requests_with_one_age_none_is_called_stale() {
    let row = |(name, age)| {
        format!("csr-{name} {age} kubernetes.io/kubelet-serving system:node:worker-1 Pending\n")
    };
    let rows: String = [("bbbbb", "6h"), ("ccccc", "5h"), ("ddddd", "5h")].map(row).concat();
    let report = super::json(&super::paste(&format!("NAME AGE SIGNERNAME REQUESTOR CONDITION\n{rows}")));
    let advice: Vec<_> = super::items(&report, "csrs").iter().map(|csr| csr["advice"].clone()).collect();
    assert_eq!(advice, ["stale", "confirm", "confirm"]);
}
