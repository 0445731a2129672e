//! What is left to say when nothing names a fault: all went well, or the input cannot tell.

use crate::diagnosis::cause::Cause;
use crate::diagnosis::finding::{Finding, Witness};
use crate::diagnosis::requests::facts::{Approver, Leftover, State};
use crate::diagnosis::requests::inquiry::Inquiry;
use crate::evidence::{Actor, Duration, Extent, Topic};
use crate::history::Support;
use crate::history::tolerance::{KUBELET_RETRY, PROMPTLY};

/// An approver that loses its lease is replaced within three minutes. Someone who approves sooner may only
/// have been quicker than it.
const LONG_WAIT_FOR_A_PERSON: Duration = Duration::from_minutes(3);

pub fn detect(inquiry: &Inquiry) -> Vec<Finding> {
    let Inquiry { csr, history, .. } = *inquiry;
    let cannot_tell =
        |witness| Finding::new(Cause::InsufficientEvidence(gaps(inquiry)), witness, Support::nothing());
    let otherwise = |cause, support| Finding::new(cause, Witness::Nothing, support);
    vec![if csr.got_through && waited_long(inquiry) {
        cannot_tell(Witness::Circumstances)
    } else if csr.got_through {
        let outcome =
            if shows_whole_life(inquiry) { inquiry.own("status.conditions") } else { Support::inference() };
        // A refusal that held nothing up is told all the same.
        let refusal = csr.refusal_for_no_machine().map(|attempt| history.support_of(attempt.deciding));
        otherwise(Cause::None, refusal.into_iter().fold(outcome, |outcome, refusal| refusal.and(outcome)))
    } else if history.is_during_gather(inquiry.pending_though_passing()) {
        otherwise(Cause::None, Support::inference())
    } else if csr.leftover.is_some_and(|leftover| leftover != Leftover::Deleted) {
        otherwise(Cause::Superseded, Support::inference())
    } else {
        cannot_tell(Witness::Nothing)
    }]
}

/// During installation requests wait for the control plane, and nothing is wrong.
fn waited_long(inquiry: &Inquiry) -> bool {
    let Inquiry { csr, history, .. } = *inquiry;
    let is_installer = csr.approver.is_some_and(Approver::is_installer);
    // An automatic approval is in time as long as the kubelet still waits for this request.
    let long =
        if csr.approver.is_some_and(Approver::is_manual) { LONG_WAIT_FOR_A_PERSON } else { KUBELET_RETRY };
    csr.waited > Some(long) && !is_installer && !csr.approved.is_some_and(|time| history.was_installing(time))
}

/// Whether anything that held it up would show in the input.
fn shows_whole_life(inquiry: &Inquiry) -> bool {
    let Inquiry { csr, history, .. } = *inquiry;
    let first_attempt = csr.attempts().next().and_then(|(_, attempt)| attempt.time());
    let began = first_attempt.into_iter().chain(csr.approved).min().zip(csr.created);
    let is_linux = history.find_node(csr.node_name()).is_some_and(|node| !node.windows);
    // Either approver of a Windows node may have lost a race that only its own log shows.
    let shows_rivals = is_linux || (first_attempt.is_some() && history.has_timed_log(Actor::Wmco));
    let last_verdict = csr.attempts().rfind(|(_, attempt)| attempt.passed_gate());
    csr.state == State::Issued
        && began.is_some_and(|(began, created)| began - created <= PROMPTLY)
        && !csr.approver.is_some_and(Approver::is_manual)
        && shows_rivals
        && (csr.approved.zip(csr.created).is_some_and(|(approved, created)| approved - created <= PROMPTLY)
            || last_verdict.and_then(|(_, attempt)| attempt.refusal()).is_none_or(|rule| csr.is_noise(rule)))
}

/// What to collect, the most telling first.
fn gaps(inquiry: &Inquiry) -> Vec<Topic> {
    let Inquiry { csr, history, .. } = *inquiry;
    if csr.responsible.profile().is_some() {
        return Vec::new();
    }
    let mut gaps = inquiry.gaps.clone().unwrap_or_default();
    // The log states the configuration too.
    gaps.retain(|gap| *gap != Topic::ApproverConfig);
    if csr.requested().is_none() {
        gaps.push(Topic::CsrObject);
        gaps.extend(history.lacks_machine_addresses().then_some(Topic::Machines));
    }
    let may_tell = gaps.is_empty()
        || history.latest.coverage.of(Topic::ApproverLog) == Extent::NotCollected
        || csr.attempts().next().is_none();
    if may_tell && !history.has_whole_log(csr.api, csr.created) {
        gaps.push(Topic::ApproverLog);
    }
    gaps.sort_by_key(|gap| (*gap != Topic::ApproverLog, *gap));
    gaps.dedup();
    gaps
}

#[cfg(test)]
mod tests {
    use super::detect;
    use crate::diagnosis::Code;
    use crate::diagnosis::requests::detectors::fixture::{SERVING, found, row};
    use crate::history::Basis;

    #[test]
    fn a_request_that_was_seen_waiting_did_not_go_through_normally() {
        let issued = row(SERVING, "Approved,Issued");
        assert_eq!(found(detect, &[&issued]), [(Code::None, Basis::Inferred)]);
        assert_eq!(
            found(detect, &[&row(SERVING, "Pending"), &issued]),
            [(Code::InsufficientEvidence, Basis::Unknown)]
        );
    }

    #[test]
    fn a_leftover_needs_no_explanation() {
        let newer = "csr-ccccc 2m kubernetes.io/kubelet-serving system:node:worker-1 Approved,Issued";
        assert_eq!(found(detect, &[&row(SERVING, "Pending"), newer]), [(Code::Superseded, Basis::Inferred)]);
    }
}
