//! An approver that cannot work, and what that did to a request.

use super::outcome::name;
use super::words::{code, count, value};
use super::{Prose, catalog, prose};
use crate::diagnosis::{Cause, Diagnosed, Finding, Outage};
use crate::evidence::ApiFault;

pub(super) fn cause(cause: &Cause) -> Prose {
    match cause {
        Cause::TooManyPending { pending, limit } => {
            let numbers = match (pending, limit) {
                (Some(pending), Some(limit)) => format!("{pending} recent CSRs are pending and the limit is {limit}"),
                (Some(pending), None) => format!("{pending} recent CSRs are pending, which is over the limit"),
                _ => "More recent CSRs are pending than the limit allows".to_owned(),
            };
            format!("{numbers}. Above it the approver ignores every CSR, valid ones too, and does not come back to them.").into()
        }
        Cause::ApproverNotRunning(outage) => not_running(outage),
        Cause::ApproverForbidden { fault: ApiFault::Unauthorized, .. } => prose!["The API server rejects the approver's token (", code("Unauthorized"), "), so it approves nothing. Its role is not the cause."],
        Cause::ApproverForbidden { writing: true, .. } => "The API server forbids the approver to write approvals, so requests that pass every check stay pending.".into(),
        Cause::ApproverForbidden { writing: false, .. } => "The API server forbids the approver to read what it needs, so it evaluates no CSRs.".into(),
        Cause::MachineListFailed(fault) => prose!["The approver cannot list Machines: ", api_fault(*fault), ". It evaluates no CSRs."],
        Cause::NoServingApprover => "This is not OpenShift 4, and Kubernetes itself never approves kubelet serving requests. Nothing in the input shows an approver that was added for them.".into(),
        other => catalog::of(other.code()).meaning.into(),
    }
}

/// A cluster-wide cause, as it bears on one request.
pub(super) fn effect_on(csr: Diagnosed, finding: &Finding) -> Prose {
    let looked = finding
        .attempt
        .and_then(|at| csr.all_attempts().get(at))
        .map(|attempt| csr.history().decided_at(attempt));
    let mut text = match (looked, &finding.cause) {
        _ if finding != csr.finding() => Prose::default(),
        (_, Cause::ApproverNotRunning(Outage::StartedLater(_))) => {
            prose![name(csr), " had to wait for the approver."]
        }
        (None, Cause::ApproverForbidden { .. }) if csr.got_through() => {
            prose![name(csr), " had to wait for the approver."]
        }
        (Some(time), Cause::ApproverForbidden { writing: true, .. }) => prose![
            name(csr),
            " passed every check",
            time.map(|time| prose![" at ", time]),
            ", and the write failed."
        ],
        (Some(time), _) => {
            prose!["The approver skipped ", name(csr), time.map(|time| prose![" at ", time]), "."]
        }
        (None, _) => prose!["Nothing shows that ", name(csr), " was ever evaluated."],
    };
    text.say(
        if csr.got_through() && (looked.is_some() || matches!(finding.cause, Cause::ApproverForbidden { .. }))
        {
            past(&finding.cause).into()
        } else {
            cause(&finding.cause)
        },
    );
    text
}

fn past(cause: &Cause) -> &'static str {
    match cause {
        Cause::TooManyPending { .. } => "Too many CSRs were pending then.",
        Cause::ApproverForbidden { fault: ApiFault::Unauthorized, .. } => "Its token was rejected then.",
        Cause::ApproverForbidden { .. } => "It lacked permission then.",
        Cause::MachineListFailed(_) => "It could not list Machines then.",
        _ => "It could not reach the API server then.",
    }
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
        Outage::ApiUnreachable => "The approver cannot read from the API server.".into(),
        Outage::Silent => "The approver's log covers the whole time and never mentions it, so the approver seems not to be working.".into(),
        Outage::StartedLater(time) => prose!["The approver started only at ", *time, ", and no log shows one running before."],
    }
}

pub(super) fn api_fault(fault: ApiFault) -> &'static str {
    match fault {
        ApiFault::Conflict => "something else changed the CSR first",
        ApiFault::AlreadyDenied => "the CSR is denied",
        ApiFault::Webhook => "an admission webhook failed or rejected it",
        ApiFault::RolesNotLoaded => "the API server had not loaded its roles yet",
        ApiFault::Forbidden => "the API server forbade it",
        ApiFault::Unauthorized => "the API server rejected its token",
        ApiFault::MachineApiAbsent => "the Machine API is not installed in the version that it asks for",
        ApiFault::Unreachable => "the API server could not be reached",
        ApiFault::Other => "the API server returned an error",
    }
}
