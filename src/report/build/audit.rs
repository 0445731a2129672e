//! The findings and the coverage that come from audit logs and overrides.

use itertools::Itertools;

use crate::diagnosis::{Analysis, Burst};
use crate::evidence::Body;
use crate::explain::{audit, count};
use crate::history::History;
use crate::report::view::{CoverageRow, FindingView, Have};

pub(super) fn findings(analysis: &Analysis) -> Vec<FindingView> {
    let story = audit::approver_story(analysis).map(|story| FindingView {
        cause: "approver-changed".to_owned(),
        title: story.title.to_owned(),
        status: story.status,
        cluster_wide: true,
        extent: "whole cluster".to_owned(),
        nodes: Vec::new(),
        explanation: story.claim,
        others: Vec::new(),
        next_step: story.step,
        example: None,
    });
    analysis.bursts().iter().filter_map(|burst| of_burst(analysis, burst)).chain(story).collect()
}

fn of_burst(analysis: &Analysis, burst: &Burst) -> Option<FindingView> {
    let nodes = burst.approvals.iter().filter_map(|(csr, _)| analysis.node_named(csr.node_name()));
    let nodes = nodes.map(|node| node.id).sorted().dedup().collect_vec();
    let dangerous = burst.dangerous().next();
    Some(FindingView {
        cause: "approved-in-bulk".to_owned(),
        title: audit::burst_title(burst).to_owned(),
        status: burst.status(),
        cluster_wide: false,
        extent: count(burst.approvals.len(), "CSR"),
        nodes,
        explanation: audit::burst_claim(burst)?,
        others: Vec::new(),
        next_step: Some(audit::burst_step(burst)),
        example: dangerous.or(burst.approvals.first().map(|(csr, _)| *csr)).map(|csr| csr.id),
    })
}

/// Most inputs lack audit logs and need none, so there is a row only where they were given.
pub(super) fn coverage(history: &History) -> Option<CoverageRow> {
    let (span, events) = (history.trail.span?, &history.trail.events);
    let has_bodies = events.iter().any(|event| event.body != Body::NotLogged);
    Some(CoverageRow {
        topic: "Audit logs".to_owned(),
        have: if has_bodies { Have::All } else { Have::Some },
        detail: format!(
            "from {}{}",
            span.start.date_and_minute(),
            if has_bodies { "" } else { ", without bodies" }
        ),
        weakens: (!has_bodies)
            .then(|| "What a deleted CSR asked for, and what a write to a Machine changed.".to_owned()),
        command: None,
        essential: false,
    })
}
