//! A request passed its checks, and the approval could not be written.

use crate::approval::Behaviour;
use crate::diagnosis::cause::Cause;
use crate::diagnosis::finding::{Finding, Witness};
use crate::diagnosis::requests::faults::api_cause;
use crate::diagnosis::requests::inquiry::Inquiry;
use crate::evidence::{ApiFault, Rule, fault};
use crate::history::{Attempt, End};

/// One attempt can lack its end because the log does, and a second because the approver restarted.
const UNFINISHED_BY_CHANCE: usize = 2;

pub fn detect(inquiry: &Inquiry) -> Vec<Finding> {
    let writes = inquiry.stops.iter().filter(|stop| matches!(stop.attempt.end, End::WriteFailed(_)));
    let logged = writes.filter_map(|stop| Some(inquiry.stated_in(stop, api_cause(stop.attempt.end)?)));
    logged.chain(unlogged(inquiry)).chain(by_wmco(inquiry)).collect()
}

/// Attempts that keep starting and never end: all that a failed write leaves in 4.8 to 4.13.
fn unlogged(inquiry: &Inquiry) -> Option<Finding> {
    let Inquiry { csr, history, .. } = *inquiry;
    let attempts = csr
        .attempts()
        .rev()
        .skip_while(|(_, attempt)| matches!(attempt.end, End::Approved | End::AlreadyApproved));
    let unfinished = attempts.take_while(|(_, attempt)| attempt.end == End::Unfinished);
    let (index, last) = unfinished.clone().next()?;
    let is_repeated = Attempt::total(unfinished.map(|(_, attempt)| attempt)) > UNFINISHED_BY_CHANCE;
    let would_be_logged = history.oldest_rules().has(Behaviour::LogsReconcileErrors)
        || !history.rules.has(Behaviour::EndlessRetries);
    let support = history.support_of(last.lines.first().copied());
    let finding = Finding::new(Cause::ApprovalWriteFailed(None), Witness::LogEnding, support)
        .in_attempt(index)
        .inferred();
    (is_repeated && !would_be_logged && (csr.is_unapproved() || csr.got_through)).then_some(finding)
}

fn by_wmco(inquiry: &Inquiry) -> Option<Finding> {
    inquiry.wmco_errors(Rule::WmcoWriteFailed).find_map(|(error, support)| match fault::of_api(error) {
        ApiFault::Conflict | ApiFault::Other => None,
        _ if !inquiry.csr.is_unapproved() => None,
        fault => Some(Finding::new(Cause::ApprovalWriteFailed(Some(fault)), Witness::OtherApprover, support)),
    })
}

#[cfg(test)]
mod tests {
    use super::detect;
    use crate::diagnosis::Code;
    use crate::diagnosis::requests::detectors::fixture::{SERVING, found, log, row};
    use crate::history::Basis;

    #[test]
    fn the_error_of_a_write_names_its_cause() {
        let failing = |error: &str| {
            let line = format!(
                r#""Reconciler error" err="could not reconcile CSR: Unable to approve CSR csr-bbbbb: {error}" name="csr-bbbbb""#
            );
            found(detect, &[&row(SERVING, "Pending"), &log(&[(0, "Reconciling CSR: csr-bbbbb"), (0, &line)])])
        };
        assert_eq!(failing("failed calling webhook"), [(Code::ApprovalWriteFailed, Basis::Recorded)]);
        assert_eq!(failing("it is forbidden"), [(Code::ApproverForbidden, Basis::Recorded)]);
    }

    #[test]
    fn attempts_without_an_end_count_only_when_they_repeat() {
        let begun = |times: u32| {
            let lines: Vec<_> = (0..times).map(|at| (at, "Reconciling CSR: csr-bbbbb")).collect();
            found(detect, &[&row(SERVING, "Pending"), &log(&lines)])
        };
        assert_eq!(begun(2), []);
        assert_eq!(begun(5), [(Code::ApprovalWriteFailed, Basis::Inferred)]);
    }
}
