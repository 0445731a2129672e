//! The view of each group of findings.

use itertools::Itertools;

use crate::diagnosis::{About, Analysis, Code, Finding, FindingGroup, Scope};
use crate::explain::{count, group};
use crate::report::view::FindingView;

pub(super) fn findings(analysis: &Analysis) -> Vec<FindingView> {
    analysis.groups().iter().filter_map(|group| view(analysis, group)).collect()
}

/// A report about one node has its findings and the cluster's.
pub fn is_in_scope(analysis: &Analysis, scope: Scope, finding: &Finding) -> bool {
    finding.about == About::Cluster || scope.node().is_none_or(|id| analysis.node_of(finding) == Some(id))
}

fn view(analysis: &Analysis, group: &FindingGroup) -> Option<FindingView> {
    let claims = group::claims(analysis, &group.findings.iter().collect_vec());
    let mut claims = claims.into_iter().map(|claim| claim.located(&analysis.history));
    let csrs = group.findings.iter().filter_map(|finding| analysis.csr_of(finding)).collect_vec();
    let of_host = || analysis.node(*group.nodes.first()?)?.csr();
    Some(FindingView {
        cause: group.code,
        title: group::title(analysis, group),
        status: group.status,
        cluster_wide: group.is_about_cluster(),
        extent: extent(group, csrs.len()),
        nodes: group.nodes.clone(),
        steps: super::steps::of_group(analysis, group),
        explanation: claims.next()?,
        others: claims.collect(),
        next_step: group::step(analysis, group),
        example: csrs.first().map(|csr| csr.id).or_else(of_host),
    })
}

/// "2 nodes, 6 CSRs"
fn extent(group: &FindingGroup, csrs: usize) -> String {
    let nodes = if group.code == Code::ApprovedInBulk { 0 } else { group.nodes.len() };
    let counts = [(nodes, "node"), (csrs, "CSR")].into_iter().filter(|(number, _)| *number > 0);
    let extent = counts.map(|(number, noun)| count(number, noun)).join(", ");
    match (extent.is_empty(), group.is_about_cluster()) {
        (false, _) => extent,
        (true, true) => "whole cluster".to_owned(),
        (true, false) => "node not shown".to_owned(),
    }
}
