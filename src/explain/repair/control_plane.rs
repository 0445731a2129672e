//! Repairs of the API server, the controller manager and other approvers.

use super::target::Target;
use crate::explain::step::{RemedyView, Step};
use crate::explain::{agent, detour};

pub(super) fn failing_write(target: Target) -> RemedyView {
    RemedyView::new(
        "Fix what blocks the approval",
        [
            Step::run(
                "Look for an admission webhook that covers CSRs and is failing. The approver keeps retrying, so requests pass once the write works.",
                target.commands.cluster("get validatingwebhookconfigurations,mutatingwebhookconfigurations"),
            ),
            Step::run("If there is none, check the API server and the approver's role.", api_health(target)),
        ],
    )
}

pub(super) fn machine_api(target: Target) -> RemedyView {
    let served = (target.commands.hosted("api-resources --api-group=cluster.x-k8s.io"))
        .or_else(|| target.commands.openshift("api-resources --api-group=machine.openshift.io"));
    RemedyView::new(
        "Restore the Machine API",
        [Step::offer(
            "Check that the Machine API is served, in the version that the approver's error names.",
            served,
        )],
    )
}

pub(super) fn api_server(target: Target) -> RemedyView {
    RemedyView::new(
        "Restore the approver's connection to the API server",
        [
            Step::run(
                "Check the API server, and the network between it and the approver. The approver keeps retrying, so requests pass once its calls work.",
                api_health(target),
            ),
            Step::offer(
                "See whether its log still shows the error.",
                target.commands.approver_log("--tail=30"),
            ),
        ],
    ).then(target.over_ssh(detour::APPROVER))
}

pub(super) fn controller_manager(target: Target) -> RemedyView {
    let (commands, topology) = (target.commands, target.topology);
    let runs = if topology.is_managed() {
        "Ask the provider about its kube-controller-manager, or read its control-plane logs. It signs certificates and approves client requests."
    } else if topology.has_machine_approver() {
        "Check that kube-controller-manager is running. It signs every certificate and approves client renewals."
    } else {
        "Check that kube-controller-manager is running. It signs every certificate and approves client requests."
    };
    let may_ask = match commands.openshift("get clusterrolebinding system-bootstrap-node-renewal") {
        Some(binding) => Step::run("If it runs and only renewals wait, check that nodes may renew.", binding),
        None => Step::run(
            "If it runs and client requests wait, check that new hosts are bound to the nodeclient role, and nodes to selfnodeclient.",
            commands.cluster("get clusterrolebindings -o wide") + " | grep -F nodeclient",
        ),
    };
    RemedyView::new(
        "Check kube-controller-manager",
        [Step::offer(runs, commands.controller_manager()), may_ask],
    )
}

pub(super) fn serving_approver(_: Target) -> RemedyView {
    RemedyView::new(
        "Install an approver",
        [Step::say(
            "Install a controller that approves kubelet serving requests, or approve each node's newest one by hand after checking it.",
        )],
    )
}

pub(super) fn other_approver(target: Target) -> RemedyView {
    let text = if target.topology.is_managed() {
        "Compare the request's names and addresses with the instance's, and read the provider's control-plane logs."
    } else {
        "Find out which controller approves serving requests here, if any, and compare the request with what it accepts."
    };
    RemedyView::new(
        "Check the cluster's own approver",
        [Step::run(text, target.commands.cluster(&format!("describe csr {}", target.csr_argument())))],
    )
}

pub(super) fn karpenter(target: Target) -> RemedyView {
    RemedyView::new(
        "Check Karpenter's approver",
        [
            Step::offer(
                "Check that the node has a NodeClaim, whose instance has the node's name.",
                target.commands.openshift("get nodeclaims -o wide"),
            ),
            Step::offer(
                "Check that Karpenter's operator runs, and find the request in its log.",
                target.commands.hosted("get pods -o name").map(|pods| pods + " | grep -F karpenter"),
            ),
        ],
    )
}

pub(super) fn denial(target: Target) -> RemedyView {
    let sender = target.csr.map_or("kubelet", agent::sender);
    RemedyView::new(
        "Find out why it was denied",
        [Step::run(
            format!(
                "Ask whoever denied it why. The {sender} makes a new request by itself, and that one is evaluated again."
            ),
            target
                .commands
                .cluster(&format!("get csr {} -o jsonpath='{{.status.conditions}}'", target.csr_argument())),
        )],
    )
}

fn api_health(target: Target) -> String {
    let commands = target.commands;
    (commands.hosted("get pods -l app=kube-apiserver"))
        .or_else(|| commands.openshift("get clusteroperator kube-apiserver"))
        .unwrap_or_else(|| commands.cluster("get --raw '/readyz?verbose'"))
}
