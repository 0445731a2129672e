//! A node's events and lanes.

use strum::IntoEnumIterator;

use super::approver_lane::ApproverLane;
use super::csr_row::csr_row;
use crate::diagnosis::{Analysis, Approver, EventKind, Kind, NodeDiagnosis, Situation, TimelineEvent};
use crate::explain;
use crate::history::{Changed, End};
use crate::report::view::{Claim, CsrId, EventMark, EventView, Lane, MarkKind, NodeView, Span, When};

/// The lanes below the approver's, in their order.
#[derive(Clone, Copy, PartialEq, strum::Display, strum::EnumIter)]
enum NodeLane {
    Machine,
    Host,
    Client,
    Serving,
    /// Those whose kind the input does not show.
    Requests,
}

pub fn node(analysis: &Analysis, node: &NodeDiagnosis, approver: &ApproverLane) -> NodeView {
    let history = &analysis.history;
    let occurrences = analysis.timeline(node);
    let times = occurrences.iter().filter_map(|event| event.when).map(When::span);
    let clock =
        times.reduce(Span::union).map(|span| history.now.map_or(span, |now| span.union(Span::at(now))));

    let lane = |lane: NodeLane| {
        let pending =
            pending_mark(analysis, node).filter(|_| lane_of_csr(analysis, node.csr()) == Some(lane));
        let own =
            occurrences.iter().enumerate().filter(|(_, event)| lane_of(analysis, node, event) == Some(lane));
        let marks = own.filter_map(|(at, event)| mark_of(analysis, event, Some(at)));
        Lane { label: lane.to_string(), marks: pending.into_iter().chain(marks).collect() }
    };
    let lanes = [approver.within(clock)].into_iter().chain(NodeLane::iter().map(lane));
    let lanes = lanes.filter(|lane| !lane.marks.is_empty()).collect();
    NodeView {
        id: node.id,
        name: node.name.to_string(),
        status: node.shown_status(),
        headline: explain::hosts::node::headline(analysis, node),
        machine: history.machine_of(&node.name).map(|machine| machine.name.to_string()),
        steps: super::steps::of_node(analysis, node),
        explanation: explain::hosts::node::why(analysis, node).map(|claim| claim.located(history)),
        next_steps: explain::hosts::node::next_steps(analysis, node),
        csr: node.csr(),
        clock,
        gathered: history.gather.map(|gather| gather.end),
        lanes,
        events: occurrences.iter().map(|event| view(analysis, event)).collect(),
        csrs: analysis.csrs_of(node).map(csr_row).collect(),
    }
}

/// `None` for an event that the approver's lane draws, or that only the list has.
fn lane_of(analysis: &Analysis, node: &NodeDiagnosis, event: &TimelineEvent) -> Option<NodeLane> {
    match event.what {
        EventKind::Reached(_) | EventKind::StoppedAt(..) => Some(NodeLane::Host),
        EventKind::ApproverStarted
        | EventKind::Gathered(_)
        | EventKind::StillWaiting
        | EventKind::Symptom(_) => None,
        EventKind::Audited(effect) if effect.event.action.concerns_approver() => None,
        EventKind::CertificateExpires => lane_of_csr(analysis, node.csr()),
        _ => lane_of_csr(analysis, event.csr),
    }
}

/// What concerns no request is the Machine's or the Node's.
fn lane_of_csr(analysis: &Analysis, id: Option<CsrId>) -> Option<NodeLane> {
    let Some(csr) = id.and_then(|id| analysis.csr(id)) else { return Some(NodeLane::Machine) };
    match csr.facts.kind {
        Some(Kind::Client) => Some(NodeLane::Client),
        Some(Kind::Serving) => Some(NodeLane::Serving),
        Some(Kind::Other) => None,
        None => Some(NodeLane::Requests),
    }
}

pub fn events(analysis: &Analysis, node: &NodeDiagnosis) -> Vec<EventView> {
    analysis.timeline(node).iter().map(|event| view(analysis, event)).collect()
}

fn view(analysis: &Analysis, event: &TimelineEvent) -> EventView {
    let folded = if let EventKind::Repeats { folded, .. } = &event.what { &folded[..] } else { &[] };
    EventView {
        when: event.when,
        kind: kind_of(analysis, event),
        claim: Claim::supported(explain::hosts::events::text(analysis, event), &event.support)
            .located(&analysis.history),
        csr: event.csr.filter(|_| folded.is_empty()),
        folded: folded.iter().map(|event| view(analysis, event)).collect(),
    }
}

fn kind_of(analysis: &Analysis, event: &TimelineEvent) -> MarkKind {
    let by_hand =
        || event.csr.and_then(|id| analysis.csr(id)?.facts.approver).is_some_and(Approver::is_manual);
    match &event.what {
        EventKind::MachineCreated | EventKind::NodeCreated => MarkKind::Created,
        EventKind::Reached(_) => MarkKind::Reached,
        EventKind::StoppedAt(..) => MarkKind::Stopped,
        EventKind::Linked => MarkKind::Linked,
        EventKind::Audited(effect) => match effect.what {
            Changed::MachineCreated | Changed::NodeCreated => MarkKind::Created,
            Changed::Linked => MarkKind::Linked,
            _ if effect.event.action.concerns_approver() => MarkKind::Restarted,
            Changed::AddressesAdded(_)
            | Changed::AddressesAppeared(..)
            | Changed::AddressesRemoved(_)
            | Changed::AddressesWritten => MarkKind::Changed,
            _ => MarkKind::Written,
        },
        EventKind::Intervention(done) if done.is_done() => MarkKind::Written,
        EventKind::Intervention(_) => MarkKind::Failed,
        EventKind::AddressGained(_) => MarkKind::Changed,
        EventKind::ApproverStarted => MarkKind::Restarted,
        EventKind::Gathered(_) => MarkKind::Gathered,
        EventKind::Requested => MarkKind::Requested,
        EventKind::Looks { last, .. } if matches!(last.end, End::Refused(_) | End::OverLimit) => {
            MarkKind::Refused
        }
        EventKind::Repeats { folded, .. }
            if folded.iter().any(|event| kind_of(analysis, event) == MarkKind::Refused) =>
        {
            MarkKind::Refused
        }
        EventKind::Repeats { .. } => MarkKind::Requested,
        EventKind::Looks { .. } | EventKind::Denied | EventKind::SignerRejected | EventKind::Symptom(_) => {
            MarkKind::Failed
        }
        EventKind::WmcoLostWrite => MarkKind::Raced,
        EventKind::Approved if by_hand() => MarkKind::ApprovedByHand,
        EventKind::Approved => MarkKind::Approved,
        EventKind::StillWaiting => MarkKind::Pending,
        EventKind::CertificateExpires => MarkKind::Expires,
    }
}

pub(super) fn mark_of(analysis: &Analysis, event: &TimelineEvent, index: Option<usize>) -> Option<EventMark> {
    Some(EventMark { when: event.when?, kind: kind_of(analysis, event), event: index })
}

/// From a stuck node's oldest open request to the end of the input.
pub(super) fn pending_mark(analysis: &Analysis, node: &NodeDiagnosis) -> Option<EventMark> {
    let Situation::Stuck { since, .. } = node.situation else { return None };
    let span = Span::new(analysis.csr(since)?.facts.created?, analysis.history.now?);
    Some(EventMark { when: When::During(span), kind: MarkKind::Pending, event: None })
}
