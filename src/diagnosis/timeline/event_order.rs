//! Puts a node's events in order where their times alone do not.

use itertools::Itertools;

use super::event::{EventKind, TimelineEvent, When};
use crate::diagnosis::hosts::reached::Reached;
use crate::diagnosis::requests::facts::Kind;
use crate::evidence::{Span, Time};
use crate::history::tolerance::CLOCK_SKEW;
use crate::history::{Changed, Effect};

/// Where an event lies against a registration of the Node in the same second.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    Before,
    Registration,
    After,
}

/// A link, a serving request and being Ready need the Node, so they never come just before it.
pub(in crate::diagnosis) fn sort(
    events: &mut [TimelineEvent],
    kind_of: impl Fn(&TimelineEvent) -> Option<Kind>,
) {
    let registrations = events.iter().filter(|event| is_registration(&event.what));
    let registered: Vec<_> = registrations.filter_map(|event| Some(event.when?.span().start)).collect();
    let registered_in = |span: Span| registered.iter().copied().find(|time| span.contains(*time));
    for event in events.iter_mut().filter(|event| is_link(&event.what)) {
        if let Some(When::Within(span)) = &mut event.when {
            span.start = registered_in(*span).unwrap_or(span.start);
        }
    }
    let looks = events.iter().filter(|event| matches!(event.what, EventKind::Looks { .. }));
    let last_looks =
        looks.filter_map(|event| Some((event.csr?, event.when?.span().end))).into_grouping_map().max();
    let place = |event: &TimelineEvent, logged: Time| {
        // An approval without a time of its own goes after the refusals that it ended.
        let is_undated = matches!((&event.what, event.when), (EventKind::Approved, Some(When::Within(_))));
        let refused = event.csr.and_then(|csr| last_looks.get(&csr)).filter(|_| is_undated);
        let logged = refused.map_or(logged, |refused| logged.max(*refused));
        // The link is dated by a log, on another clock than the Node's.
        let ahead = registered_in(Span::new(logged, logged + CLOCK_SKEW)).filter(|_| is_link(&event.what));
        let start = ahead.unwrap_or(logged);
        let is_ready = matches!(event.what, EventKind::Reached(Reached::Ready));
        let needs_node = is_link(&event.what) || is_ready || kind_of(event) == Some(Kind::Serving);
        let phase = if is_registration(&event.what) {
            Phase::Registration
        } else if needs_node && registered.iter().any(|time| time.seconds() == start.seconds()) {
            Phase::After
        } else {
            Phase::Before
        };
        (start.seconds(), phase, is_outcome(&event.what), start)
    };
    events
        .sort_by_key(|event| (event.when.is_none(), event.when.map(|when| place(event, when.span().start))));
}

fn is_registration(what: &EventKind) -> bool {
    matches!(what, EventKind::NodeCreated | EventKind::Audited(Effect { what: Changed::NodeCreated, .. }))
}

fn is_link(what: &EventKind) -> bool {
    matches!(what, EventKind::Linked | EventKind::Audited(Effect { what: Changed::Linked, .. }))
}

/// An object's time is cut to the second, so an approval sorts after the log lines of that second.
/// So does a kubelet's error, whose time a link cuts likewise.
fn is_outcome(what: &EventKind) -> bool {
    matches!(
        what,
        EventKind::Approved
            | EventKind::Denied
            | EventKind::SignerRejected
            | EventKind::WmcoLostWrite
            | EventKind::StillWaiting
            | EventKind::Symptom(_)
    )
}
