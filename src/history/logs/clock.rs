//! Measures how far a log's clock is from the API server's, by the CSRs that both have timed.

use crate::evidence::{ConditionKind, Duration, LogEvent, Meaning, Time};
use crate::history::snapshots::latest::Latest;
use crate::history::tolerance::CLOCK_SKEW;

/// Time zones differ by less. A larger gap is no fault of a clock.
const LARGEST_OFFSET: Duration = Duration::from_hours(24);
/// Other names are reused, so an early line may be about an earlier CSR.
const GENERATED_PREFIX: &str = "csr-";

/// How far the clock of these lines is ahead, in whole seconds. Zero unless it is clearly off.
pub fn offset<'a>(latest: &Latest, lines: impl Iterator<Item = (&'a LogEvent, Time)>) -> Duration {
    let (mut approvals, mut least_delay) = (Vec::new(), None);
    for (event, time) in lines {
        let name = event.statement.csr().filter(|name| name.starts_with(GENERATED_PREFIX));
        let Some(csr) = name.and_then(|name| latest.csr_named(name)) else { continue };
        let is_approval = event.statement.meaning() == Meaning::Approved;
        least_delay = csr.created.map(|created| time - created).into_iter().chain(least_delay).min();
        let approved = csr
            .condition(ConditionKind::Approved)
            .filter(|_| is_approval)
            .and_then(|approval| approval.time());
        approvals.extend(approved.map(|approved| time - approved));
    }
    approvals.sort();
    // The approver logs an approval as it writes it, and cannot log a request before that exists.
    let by_approvals = approvals.get(approvals.len().saturating_sub(1) / 2).copied();
    let by_creation = least_delay.filter(|delay| *delay < Duration::ZERO);
    let is_off = |offset: &Duration| offset.abs() > CLOCK_SKEW && offset.abs() < LARGEST_OFFSET;
    let offset = by_approvals.filter(is_off).or(by_creation.filter(is_off));
    offset.map_or(Duration::ZERO, |offset| Duration::from_seconds(offset.micros().div_euclid(1_000_000)))
}
