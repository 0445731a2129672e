//! Who stopped the approver, and what brought it back.

use super::*;
use crate::case::tests::{load, unpacked};

const NAMESPACE: &str = "openshift-cluster-machine-approver";
const REPLICA_SET: Who =
    ("system:serviceaccount:kube-system:replicaset-controller", "kube-controller-manager");
const OPERATOR: Who =
    ("system:serviceaccount:openshift-cluster-version:cluster-version-operator", "cluster-version-operator");

fn writes(second: u32, who: Who, verb: &str, subresource: &str) -> Value {
    let target = json!({"resource": "deployments", "namespace": NAMESPACE, "name": "machine-approver", "subresource": subresource});
    event(second, who, verb, target)
}

fn on_pod(second: u32, who: Who, verb: &str) -> Value {
    event(
        second,
        who,
        verb,
        json!({"resource": "pods", "namespace": NAMESPACE, "name": "machine-approver-7d9-x2"}),
    )
}

fn with_replicas(event: Value, spec: Value) -> Value {
    with(event, "responseObject", json!({"metadata": {"name": "machine-approver"}, "spec": spec}))
}

#[test]
fn every_way_of_scaling_it_to_zero_holds_a_request_up() {
    let json_patch = json!([{"op": "replace", "path": "/spec/replicas", "value": 0}]);
    let ways = [
        vec![writes(0, ADA, "patch", "scale"), on_pod(1, REPLICA_SET, "delete")],
        vec![writes(0, ADA, "patch", ""), on_pod(1, REPLICA_SET, "delete")],
        vec![with_replicas(writes(0, ADA, "update", "scale"), json!({}))],
        vec![with_replicas(
            with(writes(0, ADA, "patch", ""), "requestObject", json_patch),
            json!({"replicas": 0}),
        )],
    ];
    for mut events in ways {
        events.push(asks(100, KUBELET, CSR));
        let stopped = audited(&events);
        assert_eq!(json(&stopped)["cluster"]["causes"], json!(["approver-not-running"]));
        assert_says(&stopped, "ada scaled the approver");

        events.extend([writes(300, OPERATOR, "update", ""), on_pod(301, REPLICA_SET, "create")]);
        events.extend([decides(310, APPROVER, CSR), signs(310, CSR)]);
        let restored = audited(&events);
        assert_eq!(json(&restored)["cluster"]["causes"], json!([]));
        assert_eq!(fields(&restored, CSR, ["state", "cause"]), json!(["issued", "approver-not-running"]));
        assert_eq!(whats(&restored), ["approver-scaled", "approver-scaled"]);
    }
}

#[test]
fn what_does_not_show_a_stop_blames_nobody() {
    let dry_run = with(writes(0, ADA, "patch", "scale"), "requestURI", json!("/scale?dryRun=All"));
    let rollout =
        vec![writes(0, ADA, "patch", ""), on_pod(1, REPLICA_SET, "delete"), on_pod(5, REPLICA_SET, "create")];
    let cases = [
        (vec![dry_run], "dry-run"),
        (vec![failed(writes(0, ADA, "patch", "scale"), 403)], "failed-attempt"),
        (vec![writes(0, ADA, "patch", "scale")], "approver-scaled"),
        (rollout, "approver-edited"),
        (vec![on_pod(0, ADA, "delete"), on_pod(1, REPLICA_SET, "create")], "approver-pod-deleted"),
    ];
    for (mut events, what) in cases {
        events.push(asks(100, KUBELET, CSR));
        let case = audited(&events);
        assert_eq!(whats(&case), [what]);
        assert_eq!(fields(&case, CSR, ["cause"]), json!(["insufficient-evidence"]), "{what}");
    }
}

#[test]
fn a_stop_without_an_end_is_not_green() {
    let case = audited(&[writes(0, ADA, "patch", "scale"), on_pod(1, REPLICA_SET, "delete")]);
    assert_says(&case, "? Who stopped the approver");
    assert_says(&case, "Nothing shows that it came back.");
}

#[test]
fn an_override_is_read_without_any_audit_log() {
    for (group, effective) in [("apps", true), ("apps/v1", false)] {
        let entry = json!({"group": group, "kind": "Deployment", "namespace": NAMESPACE, "name": "machine-approver", "unmanaged": true});
        let version = json!({
            "apiVersion": "config.openshift.io/v1", "kind": "ClusterVersion",
            "metadata": {"name": "version"}, "spec": {"overrides": [entry]},
        });
        let mut files = unpacked("wmco-race-recent");
        files.retain(|(path, _)| !path.contains("clusterversions"));
        files.push(("version.json".into(), version.to_string().into()));
        let case = load(&files);
        assert_eq!(json(&case)["approver_override"]["effective"], effective);
        assert_says(
            &case,
            if effective { "leaves the approver unmanaged" } else { "that is why the two race" },
        );
    }
}
