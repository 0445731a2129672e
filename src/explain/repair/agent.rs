//! Repairs of the approvers of a node's agents.

use super::target::Target;
use crate::explain::detour;
use crate::explain::step::{RemedyView, Step};

pub(super) fn node_identity(target: Target) -> RemedyView {
    let commands = target.commands;
    let on_pods = |verb: &str, flags: &str| {
        let flags = format!("-l app=network-node-identity {flags}");
        (commands.hosted(&format!("{verb} {flags}")))
            .or_else(|| commands.openshift(&format!("{verb} -n openshift-network-node-identity {flags}")))
    };
    RemedyView::new(
        "Get network-node-identity running",
        [
            Step::offer(
                "Check that the Pods of network-node-identity run. The request is approved as soon as one of them holds the leader lease.",
                on_pods("get pods", "-o wide"),
            ),
            Step::offer(
                "Check whether one holds the lease, and whether it reaches the API server.",
                on_pods("logs --prefix", "-c approver --tail=50"),
            ),
        ],
    ).then(target.over_ssh(detour::NODE_IDENTITY))
}

pub(super) fn windows_daemon(target: Target) -> RemedyView {
    let text =
        "Check that the Windows operator runs, and find out why it has not approved the daemon's request.";
    RemedyView::new("Check the Windows operator", [Step::offer(text, target.windows_operator_log())])
        .then(target.over_ssh(detour::WINDOWS_OPERATOR))
}
