//! From what the API and a host show to the step at which the host stopped, here and through a redacted link.

use serde_json::{Value, json};

use super::{Case, Format, find, items, json, open_link, paste};
use crate::diagnosis::{Scope, Selection};

const NO_CSRS: &str = "$ oc get csr\nNo resources found\n";

fn machines(phase: &str, age: &str) -> String {
    format!(
        "$ oc get machines -n openshift-machine-api\n\
         NAME         PHASE          TYPE        REGION   ZONE   AGE\n\
         lab-worker   {phase:<12}   m6i.large   r1       r1a    {age}\n"
    )
}

fn nodes(status: &str, age: &str, address: &str) -> String {
    format!(
        "$ oc get nodes -o wide\n\
         NAME         STATUS     ROLES    AGE    VERSION   INTERNAL-IP   EXTERNAL-IP\n\
         lab-worker   {status:<8}   worker   {age:<4}   v1.30.0   {address:<11}   <none>\n"
    )
}

/// A Node that was made at 10:00, and last reported at `heartbeat`.
fn node(heartbeat: &str, is_ready: bool, taints: &[&str]) -> String {
    let taints: Vec<_> = taints.iter().map(|key| json!({"key": key, "effect": "NoSchedule"})).collect();
    let message = "container runtime network not ready: NetworkReady=false reason:NetworkPluginNotReady";
    let ready = json!({
        "type": "Ready", "status": if is_ready { "True" } else { "False" }, "message": message,
        "lastTransitionTime": "2024-05-01T10:00:00Z", "lastHeartbeatTime": format!("2024-05-01T{heartbeat}:00Z"),
    });
    let node = json!({
        "apiVersion": "v1", "kind": "Node", "spec": {"taints": taints},
        "metadata": {"name": "lab-worker", "creationTimestamp": "2024-05-01T10:00:00Z"},
        "status": {"conditions": [ready], "addresses": [{"type": "InternalIP", "address": "192.0.2.7"}]},
    });
    format!("{node:#}\n")
}

/// The kubelet's request fails with this error every five minutes, for half an hour from `hour`.
fn journal(hour: u8, error: &str) -> String {
    let line = |minute: u8| {
        format!(
            "2024-05-01T{hour:02}:{minute:02}:00+0000 lab-worker kubenswrapper[7]: E0501 {hour:02}:{minute:02}:00.000000 7 \
             certificate_manager.go:562] kubernetes.io/kube-apiserver-client-kubelet: Failed while requesting a signed \
             certificate from the control plane: cannot create certificate signing request: {error}\n"
        )
    };
    (0..=30).step_by(5).map(line).collect()
}

fn answer(case: &Case) -> Value {
    let report = json(case);
    let host = items(&report, "nodes").first().unwrap_or(&Value::Null);
    json!([host["status"], host["cause"], host["reached"]])
}

/// `expected` is the host's status, its cause and the step that it reached.
#[track_caller]
fn check(pieces: &[&str], expected: Value) -> Case {
    let case = paste(&pieces.join("\n"));
    assert_eq!(answer(&case), expected, "{}", case.render(Format::Text));
    let link = case.package(Scope::Everything, true, Selection::Overview).unwrap().link("csrlens.html");
    assert_eq!(answer(&open_link(&link)), expected, "in a link");
    case
}

#[test]
fn a_machine_has_a_cause_only_once_it_has_had_the_time() {
    check(&[&machines("Provisioning", "4m"), NO_CSRS], json!(["waiting", null, "machine"]));
    check(
        &[&machines("Provisioning", "40m"), NO_CSRS],
        json!(["blocked", "machine-not-provisioned", "machine"]),
    );
    check(&[&machines("Provisioned", "20m"), NO_CSRS], json!(["waiting", null, "instance"]));
    check(&[&machines("Provisioned", "50m"), NO_CSRS], json!(["blocked", "no-request-made", "instance"]));
    check(&[&machines("Failed", "1m"), NO_CSRS], json!(["blocked", "machine-failed", "machine"]));
    let untouched = machines("", "3h").replace("m6i.large   r1       r1a", "");
    for name in ["lab-worker", "a-master-b-worker-0"] {
        let case = check(
            &[&untouched.replace("lab-worker", name)],
            json!(["blocked", "machine-not-provisioned", "machine"]),
        );
        assert_eq!(json(&case)["findings"][0]["basis"], "inferred");
    }
    for name in ["lab-master-0", "master0"] {
        check(&[&untouched.replace("lab-worker", name)], json!([null, null, null]));
    }
    check(&[&machines("Deleting", "3h"), NO_CSRS], json!([null, null, null]));
}

#[test]
fn without_the_csrs_no_host_is_said_not_to_have_asked() {
    let case =
        check(&[&machines("Provisioned", "3h")], json!(["unclear", "insufficient-evidence", "instance"]));
    assert!(case.render(Format::Text).contains("oc get csr"));
}

#[test]
fn a_request_or_a_node_under_another_name_may_be_that_of_a_silent_machine() {
    let approved = "$ oc get csr\nNAME AGE SIGNERNAME REQUESTOR CONDITION\ncsr-aaaaa 30m kubernetes.io/kube-apiserver-client-kubelet \
        system:serviceaccount:openshift-machine-config-operator:node-bootstrapper Approved,Issued\n";
    let unlinked = nodes("Ready", "40m", "192.0.2.7").replace("lab-worker", "other-name") + NO_CSRS;
    for stray in [approved, &unlinked] {
        let report = json(&paste(&(machines("Provisioned", "50m") + stray)));
        assert_eq!(
            find(&report, "nodes", "lab-worker").unwrap()["cause"],
            "insufficient-evidence",
            "{stray}"
        );
    }
}

#[test]
fn a_failed_machine_is_quoted_in_every_format_and_one_of_the_control_plane_is_not_deleted() {
    let machine = |role: &str| {
        let labels = json!({
            "machine.openshift.io/cluster-api-machine-role": role,
            "machine.openshift.io/cluster-api-machineset": "lab-set",
        });
        let machine = json!({
            "apiVersion": "machine.openshift.io/v1beta1", "kind": "Machine",
            "metadata": {"name": "lab-worker", "namespace": "openshift-machine-api", "labels": labels},
            "status": {"phase": "Failed", "errorReason": "InvalidConfiguration", "errorMessage": "quota CPUS exceeded"},
        });
        check(&[&format!("{machine:#}")], json!(["blocked", "machine-failed", "machine"]))
    };
    let worker = machine("worker");
    for format in [Format::Text, Format::Markdown, Format::Html, Format::Reply] {
        assert!(worker.render(format).contains("quota CPUS exceeded"), "{}", worker.render(format));
    }
    assert_eq!(json(&worker)["findings"][0]["name"], "lab-worker");
    assert!(worker.render(Format::Reply).contains("delete the Machine"));
    assert!(!machine("master").render(Format::Reply).contains("delete the Machine"));
}

#[test]
fn a_new_node_is_given_time_for_its_cloud_and_its_network() {
    let taint = ["node.cloudprovider.kubernetes.io/uninitialized"];
    check(&[&node("10:04", false, &taint)], json!(["waiting", null, "registered"]));
    check(&[&node("11:00", false, &taint)], json!(["blocked", "cloud-not-initialized", "registered"]));
    check(&[&node("11:00", false, &[])], json!(["blocked", "network-not-ready", "registered"]));
    check(&[&node("11:00", true, &[])], json!(["fine", null, "ready"]));
    check(&[&nodes("Ready", "2m", "<none>")], json!(["fine", null, "ready"]));
    check(&[&nodes("Ready", "2h", "<none>")], json!(["blocked", "no-node-address", "ready"]));
}

#[test]
fn a_node_called_localhost_has_that_as_its_cause_unless_it_is_the_only_one() {
    let table = |status| nodes(status, "2h", "192.0.2.7").replace("lab-worker", "localhost ");
    let other = "other-host   Ready      master   3d     v1.30.0   192.0.2.8     <none>\n";
    let localhost = |text: String| find(&json(&paste(&text)), "nodes", "localhost").unwrap().clone();
    assert_eq!(localhost(table("Ready"))["status"], "fine");
    for (status, expected) in [("Ready", "unclear"), ("NotReady", "blocked")] {
        let node = localhost(table(status) + other);
        assert_eq!([&node["status"], &node["cause"]], [expected, "bad-host-name"]);
    }
}

#[test]
fn a_long_name_is_blamed_only_where_the_host_is_shown_not_to_have_registered() {
    let name = format!("lab-1.{}.example", "a".repeat(60));
    let cause = |signer: &str, nodes: &str| {
        let csrs = format!(
            "NAME AGE SIGNERNAME REQUESTOR CONDITION\n\
             csr-aaaaa 20m kubernetes.io/{signer} system:node:{name} Approved,Issued\n\n"
        );
        find(&json(&paste(&(csrs + nodes))), "nodes", &name).unwrap()["cause"].clone()
    };
    let others = nodes("Ready", "2h", "192.0.2.7");
    assert_eq!(cause("kube-apiserver-client-kubelet", &others), "bad-host-name");
    assert_ne!(cause("kube-apiserver-client-kubelet", ""), "bad-host-name");
    assert_ne!(cause("kubelet-serving", &others), "bad-host-name");
}

#[test]
fn an_error_counts_only_if_no_later_step_follows() {
    let refused = r#"Post "https://api-int.lab.example:6443/apis": dial tcp 192.0.2.1:6443: connect: connection refused"#;
    check(&[&journal(9, refused)], json!(["blocked", "api-unreachable", "kubelet"]));
    check(&[&journal(9, refused), &node("11:00", true, &[])], json!(["fine", null, "ready"]));
    check(
        &[&journal(9, refused), &node("11:00", false, &[])],
        json!(["blocked", "network-not-ready", "registered"]),
    );
    check(
        &[&journal(12, refused), &node("11:00", true, &[])],
        json!(["blocked", "api-unreachable", "ready"]),
    );
    let undated = nodes("Ready", "2h", "192.0.2.7");
    check(&[&journal(9, refused), &undated], json!(["unclear", "insufficient-evidence", "ready"]));
}

#[test]
fn a_host_that_cannot_ask_is_promised_no_certificate() {
    let anonymous = "2024-05-01T09:31:00+0000 lab-worker kubenswrapper[7]: E0501 09:31:00.000000 7 kubelet_node_status.go:96] \
        \"Unable to register node with API server\" err=\"nodes is forbidden: User \\\"system:anonymous\\\" cannot create \
        resource \\\"nodes\\\"\" node=\"lab-worker\"\n";
    let text = journal(9, "Unauthorized") + anonymous;
    let case = check(&[&text], json!(["blocked", "bootstrap-rejected", "kubelet"]));
    assert_eq!(items(&json(&case), "findings").len(), 1);
    let reply = case.render(Format::Reply);
    assert!(reply.contains("nothing to approve") && !reply.contains("certificate approve"), "{reply}");
}

#[test]
fn an_expired_client_certificate_is_the_cause_where_no_request_follows() {
    let expired = "May 01 09:00:00 lab-worker kubenswrapper[7]: E0501 09:00:00.000000 7 bootstrap.go:266] part of the existing \
        bootstrap client certificate in /var/lib/kubelet/kubeconfig is expired: 2024-04-20 08:00:00 +0000 UTC\n";
    let not_ready = nodes("NotReady", "90d", "192.0.2.7");
    check(&[expired, &not_ready, NO_CSRS], json!(["blocked", "client-certificate-expired", "registered"]));
    let case = paste(&[expired, &not_ready].join("\n"));
    assert_eq!(find(&json(&case), "nodes", "lab-worker").unwrap()["cause"], "insufficient-evidence");
}

#[test]
fn a_node_that_is_not_ready_keeps_its_explanation_in_the_reply_after_a_late_approval() {
    let csr = json!({
        "apiVersion": "certificates.k8s.io/v1", "kind": "CertificateSigningRequest",
        "metadata": {"name": "csr-aaaaa", "creationTimestamp": "2024-05-01T10:00:00Z"},
        "spec": {"signerName": "kubernetes.io/kubelet-serving", "username": "system:node:lab-worker"},
        "status": {"certificate": "", "conditions": [{
            "type": "Approved", "status": "True", "reason": "KubectlApprove", "lastUpdateTime": "2024-05-01T14:00:00Z",
            "message": "This CSR was approved by kubectl certificate approve.",
        }]},
    });
    let row = "NAME AGE SIGNERNAME REQUESTOR CONDITION\n\
        csr-aaaaa 4h kubernetes.io/kubelet-serving system:node:lab-worker Approved,Issued\n";
    let case = paste(&[&format!("{csr:#}\n"), row, &nodes("NotReady", "5h", "192.0.2.7")].join("\n"));
    let reply = case.render(Format::Reply);
    assert!(reply.contains("not Ready for another reason"), "{reply}");
}

/// A kubelet's line, some seconds after 09:00.
fn kubelet_line(second: u8, message: &str) -> String {
    format!(
        "May 01 09:00:{second:02} lab-worker kubelet[7]: E0501 09:00:{second:02}.000000 7 kubelet.go:9] {message}"
    )
}

#[test]
fn the_age_of_a_node_or_a_machine_tells_what_a_few_lines_do_not() {
    let waits = kubelet_line(0, r#""Container runtime network not ready" networkReady="NetworkReady=false""#);
    check(&[&waits, "", &nodes("NotReady", "2m", "192.0.2.7")], json!(["waiting", null, "registered"]));
    check(
        &[&waits, "", &nodes("NotReady", "2h", "192.0.2.7")],
        json!(["blocked", "network-not-ready", "registered"]),
    );
    let restarted = kubelet_line(0, r#""Client rotation is on""#)
        + "\n"
        + &kubelet_line(
            9,
            r#"Unable to register node "lab-worker" with API server: dial tcp 192.0.2.1:6443: i/o timeout"#,
        );
    check(&[&restarted], json!(["waiting", null, "kubelet"]));
    check(
        &[&restarted, "", &machines("Provisioned", "3h")],
        json!(["blocked", "api-unreachable", "kubelet"]),
    );
}

#[test]
fn a_line_that_a_healthy_join_has_too_blocks_only_a_host_that_is_overdue() {
    let fails = |error: &str| {
        kubelet_line(0, &format!(r#"Unable to register node "lab-worker" with API server: dial tcp{error}"#))
    };
    let refused = fails(" 192.0.2.1:6443: connect: connection refused");
    check(&[&refused], json!(["unclear", "api-unreachable", "kubelet"]));
    check(&[&refused, "", &machines("Provisioned", "3h")], json!(["blocked", "api-unreachable", "kubelet"]));
    check(
        &[&fails(": lookup api-int.lab.example: no such host")],
        json!(["blocked", "api-unreachable", "kubelet"]),
    );
    let waits = kubelet_line(0, r#""Container runtime network not ready" networkReady="NetworkReady=false""#);
    check(&[&waits], json!(["unclear", "network-not-ready", "kubelet"]));
}

#[test]
fn unauthorized_is_the_cause_only_where_a_kubelet_signs_in_as_its_cloud_role() {
    let refused =
        kubelet_line(0, r#""Unable to register node with API server" err="Unauthorized" node="lab-worker""#);
    check(&[&refused], json!(["blocked", "insufficient-evidence", "kubelet"]));
    let on_eks = check(
        &["The new EKS node does not join.\n", &refused],
        json!(["blocked", "bootstrap-rejected", "kubelet"]),
    );
    assert!(on_eks.render(Format::Text).contains("aws-auth"));
}

#[test]
fn a_kubelet_that_has_registered_is_no_longer_anonymous() {
    let anonymous = r#"Unable to register node "lab-worker" with API server: nodes is forbidden: User "system:anonymous" cannot create nodes"#;
    let registered = r#""Successfully registered node" node="lab-worker""#;
    let case = paste(&[kubelet_line(0, anonymous), kubelet_line(30, registered)].join("\n"));
    assert_eq!(answer(&case)[0], "unclear");
    let case = paste(&[kubelet_line(0, registered), kubelet_line(30, anonymous)].join("\n"));
    assert_eq!(answer(&case)[0], "blocked");
}

#[test]
fn a_conditions_message_counts_only_on_its_own() {
    let message = "KubeletNotReady container runtime network not ready: NetworkReady=false reason:NetworkPluginNotReady message:no CNI";
    assert_eq!(json(&paste(message))["findings"][0]["cause"], "network-not-ready");
    check(&[message, "", &nodes("Ready", "2h", "192.0.2.7")], json!(["fine", null, "ready"]));
}

#[test]
fn a_caller_that_finds_no_address_shows_a_node_without_one() {
    let error =
        |known| format!("Error from server: no preferred addresses found; known addresses: [{known}]\n");
    assert_eq!(json(&paste(&error("")))["findings"][0]["cause"], "no-node-address");
    assert!(paste(&error("{InternalIP 192.0.2.7}")).analysis.history.host_texts().is_empty());
    let case = check(&[&error(""), &nodes("Ready", "2h", "192.0.2.7")], json!(["fine", null, "ready"]));
    assert!(!case.render(Format::Json).contains("no-node-address"));
}
