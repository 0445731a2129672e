//! How a request ended, and what that means for its node.

use crate::diagnosis::{
    Approver, Cause, Code, Diagnosed, Host, Kind, Lapse, Leftover, Situation, State, Status,
};
use crate::evidence::{ConditionKind, Duration, Known, Rule, Time};
use crate::explain::Prose;
use crate::explain::wording::prose::prose;
use crate::explain::wording::words::value;
use crate::history::Topology;

pub fn name(csr: Diagnosed) -> Prose {
    match (csr.facts.name.is_empty(), csr.object()) {
        (false, _) => value(&csr.facts.name),
        (true, Some(_)) => "the pasted request".into(),
        (true, None) => "a request".into(),
    }
}

/// Completes "approved …".
pub fn by(approver: Approver) -> String {
    let by = match approver {
        Approver::Machine => "by the machine approver",
        Approver::ControllerManager => "by kube-controller-manager",
        Approver::Wmco => "by the Windows operator",
        Approver::Oc => "with oc or kubectl",
        Approver::BootstrapHost => "with oc during installation",
        Approver::Console => "in the web console",
        Approver::Profiled(profile) => return format!("by {}", profile.name),
        Approver::Other => "by another approver",
    };
    by.to_owned()
}

/// "Approved with oc or kubectl, issued"
pub fn state(csr: Diagnosed) -> String {
    let approved =
        csr.facts.approver.map_or("Approved".to_owned(), |approver| format!("Approved {}", by(approver)));
    let state = match csr.facts.state {
        State::Pending if csr.facts.leftover.is_some() => "Pending, obsolete".to_owned(),
        State::Pending => "Pending".to_owned(),
        State::Approved if csr.got_through() => approved,
        State::Approved => format!("{approved}, not issued"),
        State::Issued => format!("{approved}, issued"),
        State::Denied => "Denied".to_owned(),
        State::Failed => format!("{approved}, failed"),
        State::Unknown => "State unknown".to_owned(),
    };
    match (csr.object(), csr.facts.deleted) {
        (None, _) => format!("{state} (known only from a log)"),
        (Some(_), true) => format!("{state}, since deleted"),
        (Some(_), false) => state,
    }
}

/// By which method the machine approver approved it, where the log shows.
pub fn route(csr: Diagnosed) -> Option<&'static str> {
    match csr.facts.approving_attempt()?.route() {
        Some(Rule::RenewalApproved) => Some("as a renewal of the kubelet's current certificate"),
        Some(Rule::EgressApproved) => Some("as a renewal that adds the node's egress IP"),
        Some(_) => Some("because it matched the Machine"),
        None => (csr.facts.kind == Some(Kind::Client)).then_some("because it matched a new Machine"),
    }
}

pub(in crate::explain) fn how_it_ended(csr: Diagnosed) -> Prose {
    let facts = csr.facts;
    if csr.got_through() {
        return approval(csr);
    }
    let replacement = facts.superseded_by.and_then(|id| csr.analysis.csr(id));
    match (facts.leftover, replacement) {
        (None, _) => facts.lapse.map(lapse).into(),
        (_, Some(later)) if matches!(facts.host, Host::Replaced(_)) => {
            prose![
                "The request is obsolete: its host was replaced by another of the same name, whose ",
                name(later),
                " was issued."
            ]
        }
        (_, Some(later)) => {
            let after = later
                .facts
                .created
                .zip(facts.created)
                .map(|(later, own)| later - own)
                .filter(|pause| pause.seconds() > 0)
                .map(|pause| format!(", made {pause} later,"));
            prose!["The request is obsolete: ", name(later), after, " was issued."]
        }
        (Some(Leftover::Replaced), None) => "The request is obsolete: a later request was approved.".into(),
        (Some(Leftover::NodeJoined), _) => {
            "The request is obsolete: the host registered its Node afterwards.".into()
        }
        (Some(Leftover::HostReplaced), _) => {
            "The request is obsolete: its host was replaced by another of the same name.".into()
        }
        (Some(Leftover::HostRemoved), _) => {
            "The request is obsolete: its host has been removed from the cluster.".into()
        }
        (Some(Leftover::Deleted), _) => "The CSR no longer exists, so how it ended is not known.".into(),
    }
}

fn lapse(lapse: Lapse) -> &'static str {
    match lapse {
        Lapse::StoppedAsking => {
            "The node is Ready and has not asked again for over an hour. It may have a certificate whose CSR has been deleted, but none was seen."
        }
        Lapse::Deleted => {
            "The CSR has been deleted since, and nothing shows that the kubelet got a certificate."
        }
        Lapse::Decided => {
            "Someone decided on it. Without request bodies an approval looks like a denial, and no signing was seen."
        }
        Lapse::Contradicted => "Another list, which may be later, no longer has it.",
        Lapse::NotSeenAgain => "The last gather does not show whether it is still pending.",
    }
}

/// "3 h 4 min", or "at least 3 h 4 min" where only an older table shows it pending.
pub fn wait(csr: Diagnosed) -> Option<String> {
    let waited = csr.facts.waited.filter(|waited| *waited >= Duration::from_seconds(10))?;
    let is_exact =
        csr.facts.approved.zip(csr.facts.created).is_some_and(|(end, start)| end - start == waited);
    Some(format!("{}{waited}", if is_exact { "" } else { "at least " }))
}

fn approval(csr: Diagnosed) -> Prose {
    let facts = csr.facts;
    let opens = csr.finding().cause == Cause::None && facts.refusal_for_no_machine().is_none();
    let when = match (facts.approved, csr.approval_span()) {
        (Some(time), _) => prose![" at ", time],
        (None, Some(span)) if span.value.start.seconds() < span.value.end.seconds() => {
            prose![" between ", span.value.start, " and ", span.value.end]
        }
        (None, span) => prose![span.map(|span| prose![" at ", span.value.end])],
    };
    // An unexplained wait has been told already.
    let waited = wait(csr).filter(|_| !matches!(csr.finding().cause, Cause::InsufficientEvidence(_)));
    let mut text = prose![
        if opens { name(csr) } else { "The request".into() },
        " was approved",
        facts.approver.map(|approver| format!(" {}", by(approver))),
        when,
        waited.map(|waited| format!(", after {waited}")),
        route(csr).map(|route| format!(", {route}")),
        ".",
    ];
    let reason = csr
        .object()
        .and_then(|object| object.condition(ConditionKind::Approved))
        .map(|approval| &*approval.reason);
    text.say(match facts.approver {
        Some(Approver::BootstrapHost) => {
            "That was most likely the bootstrap host, which approves whatever is pending.".into()
        }
        Some(installer) if installer.is_installer() => {
            "It approves whatever is pending while the cluster is being installed.".into()
        }
        Some(Approver::Other) => prose![reason.filter(|reason| !reason.is_empty()).map(|reason| prose![
            "Its reason is ",
            value(reason),
            "."
        ])],
        _ => Prose::default(),
    });
    text
}

/// What a stuck request costs its node.
pub(in crate::explain) fn effect(csr: Diagnosed) -> Prose {
    if let Some(agent) = csr.facts.agent {
        return csr.status().is_stuck().then(|| super::agent::effect(agent)).into();
    }
    match (csr.status(), csr.facts.kind) {
        _ if csr.facts.is_forged() => Prose::default(),
        (Status::AtRisk, _) => {
            let lifetime = csr.history().topology.certificate_lifetime();
            let at_most = lifetime.map(|life| format!(", at most {} days after it was issued", life.seconds() / 86_400));
            let until = expiry(csr).map(|time| format!(" on {}", time.date_and_minute())).or(at_most).unwrap_or_default();
            let mut text = prose![format!("The node keeps working until its current certificate expires{until}.")];
            text.say(time_left(csr));
            text
        }
        (Status::Blocked, Some(Kind::Client)) if has_node(csr) => "Without a client certificate the kubelet cannot reach the API server.".into(),
        (Status::Blocked, Some(Kind::Client)) => "The host cannot join the cluster until it has this certificate.".into(),
        (Status::Blocked, Some(Kind::Serving)) if !matches!(csr.history().kubelet_certificate(csr.node_name()), Known::Absent) => {
            "Logs, exec and metrics fail for this node, unless its kubelet still holds an earlier certificate.".into()
        }
        (Status::Blocked, Some(Kind::Serving)) => "Logs, exec and metrics fail for this node until it has a serving certificate.".into(),
        _ => Prose::default(),
    }
}

/// The approver's refusal can show a Node that was not collected.
pub(super) fn has_node(csr: Diagnosed) -> bool {
    csr.code() == Code::NodeAlreadyExists || csr.history().find_node(csr.node_name()).is_some()
}

/// The end of the certificate that its node uses meanwhile.
fn expiry(csr: Diagnosed) -> Option<Time> {
    let Situation::Stuck { expires, .. } = csr.analysis.node_named(csr.node_name())?.situation else {
        return None;
    };
    expires
}

/// In place of a date. A kubelet renews at 70 to 90% of a life of 15 to 30 days, or of a day after installation.
pub(in crate::explain) fn time_left(csr: Diagnosed) -> Option<&'static str> {
    let is_undated = csr.status() == Status::AtRisk && csr.facts.agent.is_none() && expiry(csr).is_none();
    (is_undated && csr.history().topology == Topology::Standalone).then_some(
        "A certificate usually expires 1.5 to 9 days after the first request to renew it, or within hours on a cluster's first day.",
    )
}

/// " at 10:00:00 (its message)"
pub fn quoted(csr: Diagnosed, kind: ConditionKind) -> Option<Prose> {
    let condition = csr.object()?.condition(kind)?;
    let words = [&condition.message, &condition.reason].into_iter().find(|words| !words.is_empty());
    Some(prose![
        condition.time().map(|time| prose![" at ", time]),
        words.map(|words| prose![" (", value(words.trim_end_matches('.')), ")"])
    ])
}
