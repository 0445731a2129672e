//! How a request ended, and what that means for its node.

use super::words::value;
use super::{Prose, prose};
use crate::diagnosis::{Approver, Cause, Kind, Leftover, Situation, State, Status, Subject};
use crate::evidence::{ConditionKind, Duration, Rule};
use crate::history::End;

pub fn name(subject: Subject) -> Prose {
    if subject.entry.name.is_empty() { "the pasted request".into() } else { value(&subject.entry.name) }
}

/// Completes "approved …".
pub fn by(approver: Approver) -> &'static str {
    match approver {
        Approver::Machine => "by the machine approver",
        Approver::ControllerManager => "by kube-controller-manager",
        Approver::Wmco => "by the Windows operator",
        Approver::Oc => "with oc or kubectl",
        Approver::BootstrapHost => "with oc during installation",
        Approver::Console => "in the web console",
        Approver::Assisted => "by the assisted installer",
        Approver::Other => "by another approver",
    }
}

/// "Approved with oc or kubectl, issued"
pub fn state(subject: Subject) -> String {
    let approved =
        subject.entry.approver.map_or("Approved".to_owned(), |approver| format!("Approved {}", by(approver)));
    let state = match subject.entry.state {
        State::Pending if subject.entry.leftover.is_some() => "Pending, a leftover".to_owned(),
        State::Pending => "Pending".to_owned(),
        State::Approved if subject.got_through() => approved,
        State::Approved => format!("{approved}, not issued"),
        State::Issued => format!("{approved}, issued"),
        State::Denied => "Denied".to_owned(),
        State::Failed => format!("{approved}, failed"),
        State::Unknown => "State unknown".to_owned(),
    };
    if subject.csr().is_none() { format!("{state} (known only from a log)") } else { state }
}

/// By which method the machine approver approved it, where the log shows.
pub fn route(subject: Subject) -> Option<&'static str> {
    let (_, approval) = subject.attempts().find(|(_, attempt)| attempt.end == End::Approved)?;
    match approval.route() {
        Some(Rule::RenewalApproved) => Some("as a renewal of the kubelet's current certificate"),
        Some(Rule::EgressApproved) => Some("as a renewal that adds the node's egress IP"),
        Some(_) => Some("because it matched the Machine"),
        None => (subject.entry.kind == Some(Kind::Client)).then_some("because it matched a new Machine"),
    }
}

pub(super) fn how_it_ended(subject: Subject) -> Prose {
    let entry = subject.entry;
    if subject.got_through() {
        return approval(subject);
    }
    let replacement = entry.superseded_by.and_then(|id| subject.analysis.subject(id));
    match (entry.leftover, replacement) {
        (None, _) => Prose::default(),
        (_, Some(later)) => {
            let after = later.entry.created.zip(entry.created).map(|(later, own)| format!(", made {} later,", later - own));
            prose!["It is a leftover: ", name(later), after, " was issued."]
        }
        (Some(Leftover::Replaced), None) => "It is a leftover: a later request was approved.".into(),
        (Some(Leftover::NodeJoined), _) => "It is a leftover: the host registered its Node afterwards.".into(),
        (Some(Leftover::StoppedAsking), _) => {
            "It seems to be a leftover: the node is Ready and stopped asking over an hour ago, so it probably got a certificate whose CSR has been deleted.".into()
        }
        (Some(Leftover::Deleted), _) => "The CSR no longer exists, so how it ended is not known.".into(),
    }
}

fn approval(subject: Subject) -> Prose {
    let entry = subject.entry;
    let opens = subject.reason().cause == Cause::None
        && subject.attempts().all(|(_, attempt)| {
            attempt
                .refusal()
                .is_none_or(|rule| !matches!(rule, Rule::ServingNoMachine | Rule::ClientNoMachine))
        });
    let waited = subject.waited().filter(|waited| *waited >= Duration::from_seconds(10));
    let mut text = prose![
        if opens { name(subject) } else { "It".into() },
        " was approved",
        entry.approver.map(|approver| format!(" {}", by(approver))),
        entry.approved.map(|time| prose![" at ", time]),
        waited.map(|waited| format!(", after {waited}")),
        route(subject).map(|route| format!(", {route}")),
        ".",
    ];
    let reason = subject
        .csr()
        .and_then(|csr| csr.condition(ConditionKind::Approved))
        .map(|approval| &*approval.reason);
    text.say(match entry.approver {
        Some(Approver::BootstrapHost) => {
            "That was most likely the bootstrap host, which approves whatever is pending.".into()
        }
        Some(Approver::Assisted) => {
            "The assisted installer approves whatever is pending while it runs.".into()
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
pub(super) fn effect(subject: Subject) -> Prose {
    let node = subject.entry.node.as_ref().and_then(|node| subject.analysis.node_named(node));
    let expires = node
        .and_then(|node| if let Situation::Stuck { expires, .. } = node.situation { expires } else { None });
    let has_node = subject.history().find_node(subject.node_name()).is_some();
    match (subject.status(), subject.entry.kind) {
        (Status::AtRisk, _) => {
            let until = expires.map_or(", at most 30 days after it was issued".to_owned(), |time| format!(" on {}", time.date_and_minute()));
            format!("The node keeps working until its current certificate expires{until}.").into()
        }
        (Status::Blocked, Some(Kind::Client)) if has_node => "Without a client certificate the kubelet cannot reach the API server.".into(),
        (Status::Blocked, Some(Kind::Client)) => "The host cannot join the cluster until it has this certificate.".into(),
        (Status::Blocked, Some(Kind::Serving)) if subject.may_hold_certificate() => {
            "Unless the kubelet still holds an earlier certificate, logs, exec and metrics fail for this node.".into()
        }
        (Status::Blocked, Some(Kind::Serving)) => "Until it has a serving certificate, logs, exec and metrics fail for this node.".into(),
        _ => Prose::default(),
    }
}
