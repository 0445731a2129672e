//! Shared repairs of the approvers, the API server and the controller manager.

use crate::diagnosis::Status;
use crate::evidence::Rule;
use crate::explain::context::{AboutRequest, Context};
use crate::explain::remedies::detour;
use crate::explain::remedies::remedy::{Remedy, Wait};
use crate::explain::remedies::step::Step;
use crate::explain::wording::prose::{Prose, prose};
use crate::explain::wording::words::code;

const WINDOWS_OPERATOR_LOG: &str =
    "logs -n openshift-windows-machine-config-operator deploy/windows-machine-config-operator --tail=200";

const HOSTED_HOLDS: &str =
    "get hostedcontrolplanes -o jsonpath='{.items[*].metadata.annotations}{.items[*].spec.pausedUntil}'";

pub fn restart_approver(on: &Context) -> Remedy {
    let why = "Restart the approver, so that it evaluates every pending CSR again.";
    Remedy::repair("Restart the approver", [restart(on, why)])
        .then(detour::step(on.history, detour::APPROVER))
}

/// The step that `why` asks for. A Pod's log goes with it and is often the only record of a refusal, so the
/// command deletes nothing unless the log was saved.
pub fn restart(on: &Context, why: &str) -> Step {
    let commands = on.commands.approver_log("--timestamps").zip(on_approver_pods(on, "delete"));
    Step::offer(
        format!("{why} That disturbs no workload, but deletes its log, so save that first."),
        commands.map(|(log, delete)| format!("{log} >> approver-before-restart.log && {delete}")),
    )
}

pub fn api_server(on: &Context) -> Remedy {
    Remedy::repair(
        "Restore the approver's connection to the API server",
        [
            Step::run(
                "Check the API server, and the network between it and the approver. The approver keeps retrying, so requests pass once its calls work.",
                api_health(on),
            ),
            Step::offer(
                "See whether its log still shows the error.",
                on.commands.approver_log("--tail=30"),
            ),
        ],
    ).then(detour::step(on.history, detour::APPROVER))
}

/// For a request that kube-controller-manager has to approve or sign.
pub fn controller_manager(on: AboutRequest) -> Remedy {
    if on.csr.status() == Status::Waiting {
        return Remedy::wait(&on, Wait::AMoment);
    }
    let (commands, topology) = (on.commands, &on.history.topology);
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
    Remedy::repair(
        "Check kube-controller-manager",
        [Step::offer(runs, commands.controller_manager()), may_ask],
    )
}

pub fn windows_instance(on: AboutRequest) -> Remedy {
    let text = match on.csr.wmco_error().map(|(rule, _)| rule) {
        Some(Rule::WmcoReverseDnsFailed) => prose![
            "Give every instance that ",
            code("windows-instances"),
            " lists by IP address a reverse DNS record. The Windows operator then retries."
        ],
        Some(Rule::WmcoSshFailed) => {
            "Check the operator's private key, and that it reaches every listed instance over SSH.".into()
        }
        Some(Rule::WmcoInstancesError) => {
            prose!["Correct ", code("windows-instances"), ": one bad entry blocks every instance."]
        }
        Some(_) => "Fix what the Windows operator's error names. It retries by itself.".into(),
        None => prose![
            on.node(),
            " looks like a Windows instance that was added by hand (BYOH), which the Windows operator approves. Find out why it has not."
        ],
    };
    windows_operator(&on, text)
}

pub fn windows_operator(on: &Context, text: impl Into<Prose>) -> Remedy {
    Remedy::repair(
        "Check the Windows operator",
        [Step::offer(text, on.commands.openshift(WINDOWS_OPERATOR_LOG))],
    )
    .then(detour::step(on.history, detour::WINDOWS_OPERATOR))
}

pub fn on_approver_pods(on: &Context, verb: &str) -> Option<String> {
    on.commands.approver(&format!("{verb} pod -l app={}", on.commands.approver_name()))
}

/// What can keep a hosted approver down, and what the operator would restore if it were only scaled up.
pub fn release_hosted_approver(on: &Context) -> Option<Step> {
    let text = prose![
        "Look for what holds the approver down: the annotation ",
        code("hypershift.openshift.io/debug-deployments"),
        " keeps it at 0, and ",
        code("hypershift.openshift.io/disable-machine-management"),
        " deletes it. Ask why it was set, and remove it from the HostedCluster, or it comes back."
    ];
    Some(Step::run(text, on.commands.hosted(HOSTED_HOLDS)?))
}

pub fn show_overrides(on: &Context) -> Option<String> {
    (on.commands.hosted(HOSTED_HOLDS))
        .or_else(|| on.commands.openshift("get clusterversion version -o jsonpath='{.spec.overrides}'"))
}

pub fn api_health(on: &Context) -> String {
    let commands = on.commands;
    (commands.hosted("get pods -l app=kube-apiserver"))
        .or_else(|| commands.openshift("get clusteroperator kube-apiserver"))
        .unwrap_or_else(|| commands.cluster("get --raw '/readyz?verbose'"))
}
