//! The findings that come before all others.

use itertools::Itertools;

use crate::diagnosis::{Analysis, Stage};
use crate::explain::{count, danger};
use crate::report::view::{FindingView, Status};

pub(super) fn findings(analysis: &Analysis) -> impl Iterator<Item = FindingView> {
    [Stage::Issued, Stage::Pending].into_iter().filter_map(|stage| {
        let csrs = analysis.dangerous(stage).rev().collect_vec();
        let &(example, found) = csrs.first()?;
        let senders = csrs.iter().filter_map(|(csr, _)| analysis.node_named(csr.facts.sender()?));
        let nodes = senders.map(|node| node.id).sorted().dedup().collect_vec();
        let of_nodes = (!nodes.is_empty()).then(|| count(nodes.len(), "node"));
        let mut claims = danger::claims(&csrs).into_iter();
        Some(FindingView {
            cause: FindingView::DANGER.to_owned(),
            title: danger::title(stage).to_owned(),
            status: Status::Blocked,
            cluster_wide: false,
            extent: of_nodes.into_iter().chain([count(csrs.len(), "CSR")]).join(", "),
            nodes,
            explanation: claims.next()?,
            others: claims.map(|claim| claim.located(&analysis.history)).collect(),
            next_step: danger::remedy(example, found).steps.into_iter().next(),
            example: Some(example.id),
        })
    })
}
