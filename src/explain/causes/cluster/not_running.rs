use crate::diagnosis::Outage;
use crate::diagnosis::requests::audited::downtime;
use crate::explain::audit;
use crate::explain::causes::prelude::*;
use crate::explain::requests::other_approver::ApproverCommands;
use crate::explain::requests::outage;

pub const DOC: Doc = Doc {
    title: "The approver is not working",
    meaning: "It is scaled to 0, crashes, waits for its lease or cannot reach the API server. Its ClusterOperator can still say Available.",
    evidence: "Its Deployment, its Pod, or the end of its log. A missing log alone is no evidence.",
    remedy: "Get the approver running. It then evaluates every pending CSR.",
};

pub fn story(on: Context, why: &Outage) -> Story {
    let added = on.history.other_approvers().serving.map(|approver| approver.name);
    let one = match (added, why, outage::victim(on)) {
        (Some(name), ..) => {
            let state =
                if *why == Outage::ScaledToZero { "is scaled to 0" } else { "has no Pod that is ready" };
            outage::tell(on, format!("Here {name} approves serving requests, and it {state}."))
        }
        (None, Outage::StartedLater(_), Some(request)) => {
            prose![request.name(), " had to wait for the approver. ", not_running(why)]
        }
        _ if outage::is_over(on) => outage::tell(on, "It could not reach the API server then."),
        _ => outage::tell(on, not_running(why)),
    };
    let (title, summary, many) = match why {
        Outage::TakingOver(_) => (
            "The approver has just restarted",
            "approver waits for its lease",
            prose!["have not been evaluated yet. ", not_running(why)],
        ),
        _ => (DOC.title, "approver not working", "had to wait, because the approver was not working.".into()),
    };
    let one = as_audited(on, why).unwrap_or(one);
    Story { title, summary: summary.into(), one, many: Many::requests(many), field: "status" }
}

fn not_running(outage: &Outage) -> Prose {
    match outage {
        Outage::ScaledToZero => "The approver's Deployment is scaled to 0, so nothing approves node requests. Its ClusterOperator can still say Available.".into(),
        Outage::NoPod => "The approver's Deployment has no Pod, so nothing approves node requests.".into(),
        Outage::Stopped { reason, restarts, error } => prose![
            reason.as_deref().map_or("The approver's log ends with its exit".into(), |reason| prose!["The approver's container is not running (", value(reason), ")"]),
            (*restarts > 0).then(|| format!(", after {}", count(*restarts as usize, "restart"))),
            ".",
            error.as_deref().map(|error| prose![" Its last error was ", code(error), "."]),
        ],
        Outage::NotLeader => "The approver is still waiting for its leader lease, and approves nothing until it has it.".into(),
        Outage::TakingOver(since) => prose!["The approver restarted, and has been waiting for its leader lease since ", *since, ". It evaluates nothing until it has that."],
        Outage::ApiUnreachable => "The approver cannot read from the API server.".into(),
        Outage::Silent => "The approver's log covers the whole time and never mentions it, so the approver seems not to be working.".into(),
        Outage::StartedLater(time) => prose!["The approver started only at ", *time, ", and no log shows one running before."],
    }
}

/// Who stopped it, where the audit log shows that and the approver's own log does not.
fn as_audited(on: Context, why: &Outage) -> Option<Prose> {
    let is_stopped = matches!(why, Outage::StartedLater(_) | Outage::ScaledToZero | Outage::NoPod);
    let request = on.narrow::<AboutRequest>().filter(|_| is_stopped && on.finding.attempt.is_none())?;
    let downtime = downtime(on.history, request.csr.facts)?;
    let stop = prose![audit::effect(&downtime.stop), " at ", downtime.stop.event.time];
    let end = match &downtime.end {
        Some(end) => prose!["it was back at ", end.time],
        None => "nothing shows that it came back".into(),
    };
    Some(prose![request.name(), " was made while the approver was stopped. ", stop, ", and ", end, "."])
}

pub fn remedies(on: Context, why: &Outage) -> Vec<Remedy> {
    if let Some(profile) = on.history.other_approvers().serving {
        return vec![revive_other(ApproverCommands::new(on.history, profile), why)];
    }
    vec![match why {
        Outage::ScaledToZero => scale_up(on),
        Outage::TakingOver(_) => Remedy::wait(&on, Wait::Lease),
        Outage::ApiUnreachable => repairs::api_server(&on),
        Outage::NoPod
        | Outage::Stopped { .. }
        | Outage::NotLeader
        | Outage::Silent
        | Outage::StartedLater(_) => revive(on),
    }]
}

fn revive_other(approver: ApproverCommands, why: &Outage) -> Remedy {
    let step = if *why == Outage::ScaledToZero {
        let text = "Ask why the approver was scaled down, then scale it up. It evaluates every pending CSR when it starts.";
        Step::offer(text, approver.on_deployment("scale", "--replicas=1"))
    } else {
        let text = "Find out what stops the approver's Pod, and fix that. It evaluates every pending CSR when it starts.";
        Step::offer(text, approver.on_deployment("logs", "--tail=30"))
    };
    Remedy::repair("Get the approver running", [step])
}

fn scale_up(on: Context) -> Remedy {
    let command = on.commands.approver(&format!("scale deploy/{} --replicas=1", on.commands.approver_name()));
    let Some(release) = repairs::release_hosted_approver(&on) else {
        let steps = [
            Step::offer(
                "Ask why the approver was scaled down, then scale it up. It evaluates every pending CSR when it starts.",
                command,
            ),
            Step::offer(
                "Remove any override that keeps the cluster from managing it.",
                repairs::show_overrides(&on),
            ),
        ];
        return Remedy::repair("Get the approver running", steps)
            .for_owner("Unless the approver was scaled down on purpose, scale it up.");
    };
    let scale = Step::offer(
        "If there is no such annotation, end any pause that the same command shows, or scale the approver up. It evaluates every pending CSR when it starts.",
        command,
    );
    Remedy::repair("Get the approver running", [release, scale])
}

fn revive(on: Context) -> Remedy {
    let steps = [
        Step::offer(
            "Find out what stops the approver's Pod, and fix that. It evaluates every pending CSR when it starts.",
            repairs::on_approver_pods(&on, "describe"),
        ),
        Step::offer("Check how its last run ended.", on.commands.approver_log("--previous --tail=30")),
    ];
    Remedy::repair("Get the approver running", steps)
        .then(repairs::release_hosted_approver(&on))
        .then(detour::step(on.history, detour::APPROVER))
}
