//! The time of each log line: with a year where it has none, and on the API server's clock.

use super::clock;
use crate::evidence::{ClusterFact, Condition, Duration, Log, LogEvent, Slot, Span, Stamp, Time};
use crate::history::snapshots::latest::Latest;

/// A line may be this much later than what follows it: clocks differ, and journals use local time.
const DISORDER: Duration = Duration::from_hours(24);

/// The time of every event of every log, in the evidence's order.
#[derive(Debug)]
pub struct LogTimes {
    logs: Vec<Timed>,
    /// How far the approver's clock was ahead, before its times were corrected.
    pub approver_offset: Duration,
}

#[derive(Debug)]
struct Timed {
    events: Vec<Option<Time>>,
    span: Option<Span>,
}

impl LogTimes {
    pub fn new(latest: &Latest, gather: Option<Span>, dated: Option<Time>) -> Self {
        let mut logs: Vec<_> =
            latest.logs.iter().map(|log| time_log(latest, log, gather.is_some(), dated)).collect();
        let is_approvers = |log: &Log| log.actor.approver_of().is_some();
        let of_approver = latest.logs.iter().zip(&logs).filter(|(log, _)| is_approvers(log));
        let lines = of_approver.flat_map(|(log, timed): (_, &Timed)| log.events.iter().zip(&timed.events));
        let approver_offset =
            clock::offset(latest, lines.filter_map(|(event, time)| Some((event, (*time)?))));
        for (_, timed) in latest.logs.iter().zip(&mut logs).filter(|(log, _)| is_approvers(log)) {
            timed.events.iter_mut().flatten().for_each(|time| *time = *time - approver_offset);
            timed.span =
                timed.span.map(|span| Span::new(span.start - approver_offset, span.end - approver_offset));
        }
        Self { logs, approver_offset }
    }

    pub fn of(&self, log: usize, event: usize) -> Option<Time> {
        *self.logs.get(log)?.events.get(event)?
    }

    pub fn span(&self, log: usize) -> Option<Span> {
        self.logs.get(log)?.span
    }

    pub fn latest(&self) -> Option<Time> {
        self.logs.iter().filter_map(|log| log.span).map(|span| span.end).max()
    }
}

/// The latest time in the input that came with a year.
pub fn latest_dated(latest: &Latest) -> Option<Time> {
    let conditions = latest.csrs.iter().flat_map(|csr| csr.conditions());
    let objects = (latest.csrs.iter().map(|csr| csr.created))
        .chain(conditions.map(Condition::time))
        .chain(latest.machines.iter().flat_map(|machine| [machine.created, machine.updated_hint]))
        .chain(latest.nodes.iter().map(|node| node.created))
        .chain(
            latest
                .nodes
                .iter()
                .flat_map(|node| &node.readiness)
                .map(|ready| ready.since.max(ready.heartbeat)),
        );
    let logs = latest.logs.iter().flat_map(|log| {
        let quoted = log.events.iter().map(quoted_creation);
        quoted.chain(log.events.iter().map(|event| event.stamp).chain([log.last]).map(Stamp::exact))
    });
    let shared = latest.cluster.iter().map(|fact| match fact.value {
        ClusterFact::LastSeen(time) => Some(time),
        _ => None,
    });
    objects.chain(logs).chain(shared).flatten().max()
}

fn quoted_creation(event: &LogEvent) -> Option<Time> {
    Time::from_go(event.statement.value(Slot::Created)?)
}

/// Walks back from the end of the log, so that a step from January to December takes a year off.
fn time_log(latest: &Latest, log: &Log, gathered: bool, dated: Option<Time>) -> Timed {
    let mut next = dated;
    let mut in_order = gathered;
    let mut resolve = |stamp: Stamp, event: Option<&LogEvent>| {
        let time = match stamp {
            Stamp::Missing => return None,
            Stamp::Exact(time) => time,
            Stamp::Yearless(time) => match (event.and_then(|event| creation_of(latest, event)), next) {
                (Some(created), _) => closest(time, created),
                (None, Some(next)) if in_order => latest_before(time, next + DISORDER),
                (None, Some(next)) => closest(time, next),
                (None, None) => time,
            },
        };
        (next, in_order) = (Some(time), !log.excerpt);
        Some(time)
    };
    let last = resolve(log.last, None);
    let mut events: Vec<_> = log.events.iter().rev().map(|event| resolve(event.stamp, Some(event))).collect();
    let first = resolve(log.first, None);
    events.reverse();
    let span = Span::around(events.iter().copied().chain([first, last]).flatten());
    Timed { events, span }
}

fn creation_of(latest: &Latest, event: &LogEvent) -> Option<Time> {
    let name = event.statement.csr()?;
    latest.csr_named(name).and_then(|csr| csr.created).or_else(|| quoted_creation(event))
}

fn in_years_around(time: Time, anchor: Time) -> impl Iterator<Item = Time> {
    let (civil, year) = (time.utc(), anchor.utc().year());
    // 29 February may be up to four years back.
    let back = if (civil.month(), civil.day()) == (2, 29) { 4 } else { 1 };
    (year.saturating_sub(back)..=year.saturating_add(1)).filter_map(move |year| time.in_year(year))
}

/// `None` for a stamp without a time, and for one without a year if there is no `anchor` to take that from.
pub fn with_year(stamp: Stamp, anchor: Option<Time>) -> Option<Time> {
    match stamp {
        Stamp::Exact(time) => Some(time),
        Stamp::Yearless(time) => Some(closest(time, anchor?)),
        Stamp::Missing => None,
    }
}

/// The same day and time of day, in the year that puts it closest to `anchor`.
pub fn closest(time: Time, anchor: Time) -> Time {
    in_years_around(time, anchor).min_by_key(|candidate| (*candidate - anchor).abs()).unwrap_or(time)
}

fn latest_before(time: Time, bound: Time) -> Time {
    in_years_around(time, bound).filter(|candidate| *candidate <= bound).max().unwrap_or(time)
}
