//! Repairs of the machine approver.

use super::target::Target;
use crate::diagnosis::Diagnosed;
use crate::explain::detour;
use crate::explain::prose::{Prose, prose};
use crate::explain::step::{RemedyView, Step};
use crate::explain::words::{code, join, value};

pub(super) fn client_flow(target: Target) -> RemedyView {
    RemedyView::new(
        "Switch client approvals back on",
        [
            Step::offer(
                prose![
                    "Ask whether client approvals were switched off on purpose. If not, remove ",
                    code("nodeClientCert.disabled"),
                    " from the ConfigMap."
                ],
                target.commands.approver("get configmap machine-approver-config -o yaml"),
            ),
            Step::offer(
                "Then restart the approver, which reads it only at start-up.",
                on_pods(target, "delete"),
            ),
        ],
    )
}

pub(super) fn restart(target: Target) -> RemedyView {
    RemedyView::new(
        "Restart the approver",
        [Step::offer(
            "Restart the approver. That is harmless, and makes it evaluate every pending CSR again.",
            on_pods(target, "delete"),
        )],
    )
}

pub(super) fn scale_up(target: Target) -> RemedyView {
    RemedyView::new(
        "Get the approver running",
        [
            Step::offer(
                "Ask why the approver was scaled down, then scale it up. It evaluates every pending CSR when it starts.",
                target
                    .commands
                    .approver(&format!("scale deploy/{} --replicas=1", target.commands.approver_name())),
            ),
            Step::offer(
                "Remove any override or pause that keeps the cluster from managing it.",
                overrides(target),
            ),
        ],
    )
}

pub(super) fn revive(target: Target) -> RemedyView {
    let steps = [
        Step::offer(
            "Find out what stops the approver's Pod, and fix that. It evaluates every pending CSR when it starts.",
            on_pods(target, "describe"),
        ),
        Step::offer("Check how its last run ended.", target.commands.approver_log("--previous --tail=30")),
    ];
    RemedyView::new("Get the approver running", steps).then(target.over_ssh(detour::APPROVER))
}

pub(super) fn role(target: Target) -> RemedyView {
    let role = (target.commands.hosted("get role machine-approver -o yaml")).or_else(|| {
        target.commands.openshift("get clusterrole system:openshift:controller:machine-approver -o yaml")
    });
    RemedyView::new(
        "Restore the approver's role",
        [
            Step::offer(
                "Compare the approver's role with the error in its log, and restore the missing rule.",
                role,
            ),
            Step::offer(
                "The cluster restores it by itself, unless its operator is stopped, paused or overridden.",
                overrides(target),
            ),
        ],
    )
}

pub(super) fn token(target: Target) -> RemedyView {
    RemedyView::new(
        "Get the approver a new token",
        [
            Step::offer(
                "Delete the approver's Pod. The new one gets a new token.",
                on_pods(target, "delete"),
            ),
            Step::offer(
                "If its log still shows the error, check the control plane's clocks and the API server's log.",
                target.commands.approver_log("--tail=30"),
            ),
        ],
    )
}

pub(super) fn backlog(target: Target) -> RemedyView {
    RemedyView::new(
        "Get below the limit",
        [
            Step::run(
                prose![
                    "Fix the nodes that make the most requests, or power them off",
                    target.csr.and_then(busiest).map(|nodes| prose![", starting with ", nodes]),
                    ". Only requests of the last hour count, so the backlog then drains by itself. Never approve it in bulk."
                ],
                target.commands.list_csrs(),
            ),
            Step::run(
                "To speed that up, delete their old requests. That grants nothing, and a waiting kubelet asks again.",
                target.commands.cluster("delete csr NAME"),
            ),
            Step::offer(
                "Then restart the approver, which does not come back to what it ignored.",
                on_pods(target, "delete"),
            ),
        ],
    )
}

fn on_pods(target: Target, verb: &str) -> Option<String> {
    target.commands.approver(&format!("{verb} pod -l app={}", target.commands.approver_name()))
}

fn overrides(target: Target) -> Option<String> {
    (target.commands.hosted("get hostedcontrolplanes -o jsonpath='{.items[*].spec.pausedUntil}'"))
        .or_else(|| target.commands.openshift("get clusterversion version -o jsonpath='{.spec.overrides}'"))
}

fn busiest(csr: Diagnosed) -> Option<Prose> {
    let analysis = csr.analysis;
    join(analysis.busiest().iter().filter_map(|id| Some(value(&analysis.node(*id)?.name))).collect())
}
