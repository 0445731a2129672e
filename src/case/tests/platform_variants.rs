//! The same few faults, as other kinds of cluster and other pastes show them.

use serde_json::{Value, json as object};

use super::{Case, Format, find, json, load, open_link, paste, unpacked};
use crate::diagnosis::{Scope, Selection};
use crate::evidence::Distribution::{Aks, Eks, Gke, Kubernetes, MicroShift, OpenShift3, Talos};
use crate::history::Topology;

const ROW: &str = "csr-abcde 52m kubernetes.io/kubelet-serving system:node:w-1 <none> Pending";
const STANDALONE_NAMESPACES: [&str; 2] = ["openshift-cluster-machine-approver", "openshift-machine-api"];

fn with_row(text: &str) -> String {
    format!("{text}\n\n{ROW}\n")
}

fn look(line: &str) -> String {
    let lines =
        ["Reconciling CSR: csr-abcde", line].map(|line| format!("E1225 05:10:00.000001 1 a.go:1] {line}\n"));
    lines.concat()
}

fn cause(text: &str) -> Value {
    json(&paste(text))["csrs"][0]["cause"].clone()
}

#[track_caller]
fn assert_spares_standalone_namespaces(report: &str) {
    assert!(!STANDALONE_NAMESPACES.iter().any(|namespace| report.contains(namespace)), "{report}");
}

#[test]
fn a_ticket_that_names_its_distribution_is_believed() {
    let described = "Name: w-1\nRoles: <none>\nSystem Info:\n  OS Image: Rocky Linux 9.3\n  \
        Container Runtime Version: containerd://1.7.12\n  Kubelet Version: v1.28.9";
    let expected = [
        ("After upgrading our EKS cluster, logs fail.", Eks),
        ("$ kubectl version\nServer Version: v1.29.4-eks-036c24b", Eks),
        ("Fresh Talos 1.7 install.\n$ kubectl get csr", Talos),
        ("Built with kubeadm, serverTLSBootstrap is on.", Kubernetes),
        (described, Kubernetes),
        ("On MicroShift, logs fail.\n$ oc get csr", MicroShift),
        (
            "$ microshift version\nMicroShift Version: 4.16.2\nBase OCP Version: 4.16.2\n$ oc get csr",
            MicroShift,
        ),
        (
            "$ oc get csr\nFeb 06 13:47:31 w-1 microshift[1494]: kubelet I0206 13:47:31.163290 1494 a.go:1] up",
            MicroShift,
        ),
        (
            "$ oc get cm -A -o yaml\nkind: ConfigMap\nmetadata:\n  name: microshift-version\ndata:\n  major: \"4\"",
            MicroShift,
        ),
        ("OpenShift 3.11.98, nodes are NotReady.\n$ oc get csr", OpenShift3),
        ("$ oc version\nopenshift v3.11.43\nkubernetes v1.11.0+d4cacc0", OpenShift3),
    ];
    for (text, distribution) in expected {
        let case = paste(&with_row(text));
        assert_eq!(case.analysis.history.topology, Topology::Other(distribution), "{text}");
        assert!(json(&case)["cluster"]["release"].is_null(), "{text}");
        assert_spares_standalone_namespaces(&case.render(Format::Text));
    }
}

#[test]
fn a_passing_mention_does_not_outweigh_openshift() {
    for text in [
        "This works on EKS.\n$ oc get csr",
        "Unlike MicroShift, our OpenShift 4.14.2 has this.\n$ oc get csr",
        "We moved from OpenShift 3.11 to OpenShift 4.14.2.",
        "Logged in as kubeadmin on talos-1.\n$ oc get csr",
        "It runs HyperShift.\n{\"kind\": \"Machine\", \"metadata\": {\"name\": \"m\"}, \"status\": {}}",
        "$ oc get deploy -A\nclusters-blue machine-approver 1/1 1 1 3d",
        "$ kubectl get csr\ncsr-bbbbb 9m kubernetes.io/kube-apiserver-client system:multus:w-1 24h Pending",
    ] {
        assert_eq!(paste(&with_row(text)).analysis.history.topology, Topology::Standalone, "{text}");
    }
}

#[test]
fn an_error_of_kubectl_alone_gets_no_command_of_openshift() {
    let error = "$ kubectl logs web\nError from server: Get \"https://10.0.0.5:10250/containerLogs/a/b/c\": \
        remote error: tls: internal error\n";
    let report = paste(error).render(Format::Text);
    assert!(report.contains("kubectl get csr"), "{report}");
    assert_spares_standalone_namespaces(&report);
}

#[test]
fn a_hosted_approver_is_told_by_its_namespace_wherever_that_shows() {
    let forbidden = look(
        "csr-abcde: Failed to list machines in API group cluster.x-k8s.io/v1beta1: machines.cluster.x-k8s.io is \
        forbidden: User \"system:serviceaccount:clusters-blue:machine-approver\" cannot list resource \"machines\"",
    );
    for (text, expected) in [
        ("$ oc get deploy -A\nclusters-blue   machine-approver   0/0   0   0   3d", "approver-not-running"),
        (
            "$ oc get pods -n clusters-blue\nmachine-approver-6d9f7-x2k4p 0/1 Error 12 3d",
            "approver-not-running",
        ),
        (&forbidden, "approver-forbidden"),
    ] {
        let text = with_row(text);
        assert_eq!(cause(&text), expected, "{text}");
        let report = paste(&text).render(Format::Text);
        assert!(report.contains("-n clusters-blue"), "{report}");
        assert_spares_standalone_namespaces(&report);
    }
}

#[test]
fn a_hosted_cluster_whose_namespace_is_not_shown_gets_a_placeholder() {
    let objects = "apiVersion: config.openshift.io/v1\nkind: Infrastructure\nmetadata:\n  name: cluster\nstatus:\n  \
        controlPlaneTopology: External\n---\napiVersion: v1\nkind: Node\nmetadata:\n  name: w-1";
    for text in ["A ROSA HCP cluster.\n$ oc get csr", objects] {
        let report = paste(&with_row(text)).render(Format::Text);
        assert!(report.contains("-n CONTROL_PLANE_NAMESPACE"), "{report}");
        assert_spares_standalone_namespaces(&report);
    }
}

#[test]
fn the_pasted_log_of_a_hosted_approver_is_about_cluster_api_machines() {
    let machine = object!({
        "apiVersion": "cluster.x-k8s.io/v1beta1", "kind": "Machine",
        "metadata": {"name": "pool-1", "namespace": "clusters-blue"},
        "status": {"addresses": [{"type": "InternalDNS", "address": "w-1"}]},
    });
    let log = look(r#"csr-abcde: Serving Cert: No target machine for node "w-1""#);
    let text = with_row(&format!("{machine}\n$ oc logs -n clusters-blue deploy/machine-approver\n{log}"));
    assert_eq!(cause(&text), "machine-not-linked");
}

#[test]
fn a_failed_read_is_an_outage_only_if_its_error_says_so() {
    let failing = |error: &str| look(&format!("csr-abcde: error authorizing CSR: {error}"));
    for error in [
        r#"could not list EgressIP objects: no matches for kind "EgressIP""#,
        r#"could not fetch cluster network: networks.config.openshift.io "cluster" not found"#,
    ] {
        let report = json(&paste(&failing(error)));
        assert_eq!(report["cluster"]["causes"], object!([]), "{error}");
        let (_, answer) = error.split_once(": ").unwrap();
        assert!(report["csrs"][0]["explanation"].as_str().unwrap().contains(answer), "{report}");
    }
    let report =
        paste(&failing("could not list EgressIP objects: context deadline exceeded")).render(Format::Text);
    assert!(report.contains("Check the API server"), "{report}");
}

/// The recording in which one node asks for its own OVN egress IP, as another release.
fn egress_ip_on(version: &str) -> Case {
    let files = unpacked("ovn-egress-ip-on-5.0").into_iter();
    let edit =
        |(path, bytes)| (path, String::from_utf8(bytes).unwrap().replace("5.0.0", version).into_bytes());
    load(&files.map(edit).collect::<Vec<_>>())
}

#[test]
fn an_ovn_egress_ip_blocks_its_node_only_before_5_0() {
    for (version, release, status) in [("4.22.9", "4.22", "blocked"), ("5.1.2", "5.1", "unclear")] {
        let report = json(&egress_ip_on(version));
        assert_eq!(report["cluster"]["release"], release);
        assert_eq!(find(&report, "nodes", "ironbark-hlfkl-worker-0-mw7n4").unwrap()["status"], status);
    }
}

#[test]
fn an_agent_decides_its_nodes_status_by_what_it_still_holds() {
    let expected = [
        ("Ready", "system:multus:w-1", "22m", "at-risk"),
        ("Ready", "system:ovn-node:w-1", "22m", "at-risk"),
        ("NotReady", "system:ovn-node:w-1", "22m", "blocked"),
        ("NotReady", "system:wicd-node:w-1", "22m", "blocked"),
        ("NotReady", "system:node:w-1", "22m", "blocked"),
        ("NotReady", "system:node:w-1", "3s", "waiting"),
    ];
    for (ready, user, age, status) in expected {
        let text = format!(
            "w-1 {ready} worker 2d v1.29.6+aba1e8d\n\ncsr-abcde {age} kubernetes.io/kube-apiserver-client {user} 24h Pending"
        );
        let case = paste(&text);
        let shared = open_link(&case.link("").unwrap());
        for report in [json(&case), json(&shared)] {
            let node = &report["nodes"][0];
            assert_eq!([&node["status"], &node["cause"]], [status, "node-agent-waiting"], "{text}");
        }
        assert!(!case.render(Format::Text).contains("30 days"), "{text}");
    }
}

#[test]
fn requesters_signers_and_node_names_tell_a_provider() {
    let row = |signer: &str, user: &str| format!("csr-bbbbb 9m {signer} {user} <none> Pending");
    let serving = "kubernetes.io/kubelet-serving";
    let expected = [
        (row(serving, "arn:aws:sts::111122223333:assumed-role/nodes/i-0abc"), Eks),
        (row("beta.eks.amazonaws.com/app-serving", "kubernetes-admin"), Eks),
        (row(serving, "system:node:gke-prod-default-pool-3f2a1b9c-x7k2"), Gke),
        (row(serving, "system:node:aks-nodepool1-12345678-vmss000002"), Aks),
    ];
    for (text, distribution) in &expected {
        assert_eq!(paste(text).analysis.history.topology, Topology::Other(*distribution), "{text}");
    }
    let on_openshift = format!("$ oc get csr\n{}", expected[2].0);
    assert_eq!(paste(&on_openshift).analysis.history.topology, Topology::Standalone);
}

#[test]
fn hypershifts_kinds_and_labels_tell_a_hosted_cluster() {
    let node = object!({"apiVersion": "v1", "kind": "Node",
        "metadata": {"name": "w-1", "labels": {"hypershift.openshift.io/nodePool": "blue"}}});
    let expected = [
        ("$ oc get hostedclusters -n clusters", true),
        ("$ oc get machines.cluster.x-k8s.io -n clusters-blue", true),
        (&node.to_string(), true),
        ("$ oc get machines.cluster.x-k8s.io -n openshift-cluster-api", false),
        ("$ kubectl get machines.cluster.x-k8s.io -n default", false),
    ];
    for (text, is_hosted) in expected {
        assert_eq!(paste(&with_row(text)).analysis.history.topology.is_hosted(), is_hosted, "{text}");
    }
}

#[test]
fn a_row_that_is_seconds_old_shows_no_outage_of_the_signer() {
    for (age, status) in [("2s", "waiting"), ("52m", "blocked")] {
        let row = ROW.replace("52m", age).replace("Pending", "Approved");
        assert_eq!(json(&paste(&row))["nodes"][0]["status"], status);
    }
}

#[test]
fn an_outage_alone_does_not_show_that_no_node_is_stuck() {
    let report = paste("$ oc get deploy -A\nclusters-blue machine-approver 0/0 0 0 3d").render(Format::Text);
    assert!(report.contains("No stuck node was seen, but nothing is being approved."), "{report}");
}

#[test]
fn a_rejected_token_is_not_called_a_lack_of_permission() {
    for line in [
        "csr-abcde: Failed to list machines in API group machine.openshift.io/v1beta1: Unauthorized",
        "Failed to watch *v1.CertificateSigningRequest: failed to list *v1.CertificateSigningRequest: Unauthorized",
    ] {
        let text = with_row(&look(line));
        assert_eq!(cause(&text), "approver-forbidden", "{line}");
        let report = paste(&text).render(Format::Markdown);
        assert!(report.contains("token is rejected") && report.contains("new token"), "{report}");
        assert!(!report.contains("permission") && !report.contains("clusterrole"), "{report}");
    }
}

#[test]
fn after_a_denial_it_is_the_sender_that_asks_again() {
    for (signer, user, sender) in [
        ("kubelet-serving", "node", "kubelet"),
        ("kube-apiserver-client", "ovn-node", "OVN agent"),
        ("kube-apiserver-client", "multus", "multus agent"),
    ] {
        let row = format!("$ oc get csr\ncsr-abcde 9m kubernetes.io/{signer} system:{user}:w-1 24h Denied");
        let report = paste(&row).render(Format::Markdown);
        assert!(report.contains(&format!("The {sender} makes a new request")), "{report}");
    }
}

#[test]
fn microshift_has_no_approver_and_stays_itself_in_a_link() {
    let text = with_row("MicroShift 4.16\n$ oc get csr");
    assert_eq!(cause(&text), "no-serving-approver");
    let shared = paste(&text).package(Scope::Everything, true, Selection::Overview).unwrap();
    assert_eq!(open_link(&shared.link("")).analysis.history.topology, Topology::Other(MicroShift));
}
