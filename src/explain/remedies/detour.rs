//! How to read a log over SSH. `oc logs`, `oc debug` and `oc adm node-logs` all go through a node's kubelet,
//! and fail while that has no serving certificate.

use super::step::Step;
use crate::explain::wording::prose::prose;
use crate::explain::wording::words::code;
use crate::history::{History, Unserved};

/// Where each program's log is on the control-plane node that runs it.
pub(in crate::explain) const APPROVER: &str =
    "/var/log/pods/openshift-cluster-machine-approver_*/machine-approver-controller/*.log";
pub(in crate::explain) const NODELINK: &str =
    "/var/log/pods/openshift-machine-api_*/nodelink-controller/*.log";
pub(in crate::explain) const NODE_IDENTITY: &str =
    "/var/log/pods/openshift-network-node-identity_*/approver/*.log";
pub(in crate::explain) const WINDOWS_OPERATOR: &str =
    "/var/log/pods/openshift-windows-machine-config-operator_*/*/*.log";

/// `None` where no detour is needed, and otherwise what that rests on if it is a guess. A hosted control plane
/// runs on another cluster's nodes.
fn need(history: &History) -> Option<&'static str> {
    match history.unserved() {
        _ if !history.topology.has_machine_approver() || history.is_hosted() => None,
        Unserved::ControlPlane => Some(""),
        Unserved::ControlPlaneByName => {
            Some(" That a waiting node is in the control plane is inferred from its name.")
        }
        Unserved::Nowhere | Unserved::Worker => None,
    }
}

/// The step after one that reads such a log with `oc`.
pub(in crate::explain) fn step(history: &History, files: &str) -> Option<Step> {
    let program = history.topology.program();
    need(history).map(|guess| {
        let text = prose![
            code(&format!("{program} logs")),
            " and ",
            code(&format!("{program} debug")),
            " fail while the Pod's node has no serving certificate. Read the log on that node then, over SSH.",
            guess
        ];
        Step::run(text, format!("sudo sh -c 'cat {files}'"))
    })
}

/// The same in a sentence, for the approver's log.
pub fn log_detour(history: &History) -> Option<String> {
    let program = history.topology.program();
    need(history).map(|guess| {
        format!("While the approver's own node has no serving certificate, `{program} logs` and `{program} debug` fail: read {APPROVER} there over SSH.{guess}")
    })
}

/// Follows a step that runs `oc adm node-logs`.
pub(in crate::explain) fn journal(history: &History) -> Option<&'static str> {
    (history.unserved() != Unserved::Nowhere)
        .then_some(" That fails for a node without a serving certificate: read its journal over SSH.")
}
