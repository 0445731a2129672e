//! Groups CSRs by cause, worst first.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;

use super::audit;
use crate::diagnosis::{Analysis, CaseVerdict, Code, Diagnosed, Finding, Kind};
use crate::explain::{self, catalog, count, many};
use crate::report::view::{FindingView, NodeId, Status};

pub(super) fn findings(analysis: &Analysis) -> Vec<FindingView> {
    // Stuck requests are grouped apart from those that the same cause only held up.
    let mut groups: BTreeMap<(bool, Code), Vec<Diagnosed>> = BTreeMap::new();
    for csr in analysis.csrs() {
        let stuck = csr.status() != Status::Fine;
        let was_held_up =
            csr.code().is_fault() || (csr.got_through() && csr.code() == Code::InsufficientEvidence);
        let concerns_a_node = csr.facts.kind != Some(Kind::Other);
        // A dangerous certificate has its own finding, and is nothing resolved.
        if !stuck && csr.open_danger().is_some() {
            continue;
        }
        if stuck || (was_held_up && concerns_a_node) || filed_under(csr) == Code::Superseded {
            groups.entry((stuck, filed_under(csr))).or_default().push(csr);
        }
    }
    let mut findings: Vec<_> = analysis
        .cluster
        .iter()
        .map(|finding| cluster_wide(analysis, finding, groups.remove(&(true, finding.code()))))
        .collect();
    let of_csrs =
        groups.into_iter().filter_map(|((stuck, code), csrs)| of_group(analysis, stuck, code, &csrs));
    findings.extend(
        of_csrs
            .chain(without_request(analysis))
            .chain(super::symptoms::findings(analysis))
            .chain(audit::findings(analysis)),
    );
    findings.sort_by_key(|finding| {
        (
            !finding.cluster_wide || finding.status > Status::AtRisk,
            finding.status,
            Reverse(finding.nodes.len()),
        )
    });
    let located = |finding: FindingView| FindingView {
        explanation: finding.explanation.located(&analysis.history),
        ..finding
    };
    super::dangers::findings(analysis).chain(findings).map(located).collect()
}

/// A leftover is filed as one, whatever left it behind.
pub(super) fn filed_under(csr: Diagnosed) -> Code {
    if csr.facts.leftover.is_some() && csr.code() != Code::NotANodeCsr {
        Code::Superseded
    } else {
        csr.code()
    }
}

fn nodes_of(analysis: &Analysis, csrs: &[Diagnosed]) -> Vec<NodeId> {
    csrs.iter()
        .filter_map(|csr| analysis.node_named(csr.facts.node.as_ref()?))
        .map(|node| node.id)
        .sorted()
        .dedup()
        .collect()
}

fn extent(nodes: usize, csrs: usize) -> String {
    [(nodes, "node"), (csrs, "CSR")]
        .into_iter()
        .filter(|(number, _)| *number > 0)
        .map(|(number, noun)| count(number, noun))
        .join(", ")
}

fn cluster_wide(analysis: &Analysis, finding: &Finding, csrs: Option<Vec<Diagnosed>>) -> FindingView {
    let csrs = csrs.unwrap_or_default();
    let nodes = nodes_of(analysis, &csrs);
    let without_victims = match finding.code() {
        Code::NoCsrSeen if analysis.verdict == CaseVerdict::Clear => Status::Fine,
        Code::NoCsrSeen | Code::ObfuscatedInput => Status::Unclear,
        _ => Status::AtRisk,
    };
    FindingView {
        cause: finding.code().to_string(),
        title: catalog::title(&finding.cause).to_owned(),
        status: csrs.iter().map(|csr| csr.status()).fold(without_victims, Status::min),
        cluster_wide: true,
        extent: if csrs.is_empty() { "whole cluster".to_owned() } else { extent(nodes.len(), csrs.len()) },
        nodes,
        explanation: explain::cluster_claim(finding),
        others: Vec::new(),
        next_step: explain::cluster_step(&analysis.history.topology, finding, csrs.last().copied()),
        example: csrs.last().map(|csr| csr.id),
    }
}

fn of_group(analysis: &Analysis, stuck: bool, code: Code, csrs: &[Diagnosed]) -> Option<FindingView> {
    let telling = |csr: &Diagnosed| {
        (
            csr.status(),
            csr.danger().is_some(),
            csr.finding().basis(),
            csr.facts.node.is_none(),
            Reverse(csr.id),
        )
    };
    let example = csrs.iter().copied().min_by_key(telling)?;
    let nodes = nodes_of(analysis, csrs);
    let by_node = csrs
        .iter()
        .copied()
        .filter(|csr| csr.facts.node.is_some())
        .into_grouping_map_by(|csr| csr.node_name());
    let of_each = by_node.min_by_key(|_, csr| telling(csr));
    let of_each =
        nodes.iter().filter_map(|id| of_each.get(&*analysis.node(*id)?.name).copied()).collect_vec();
    let title = match (stuck, code) {
        (true, Code::None) => "Not evaluated yet".to_owned(),
        (false, Code::Superseded) => "Obsolete requests that nothing is waiting for".to_owned(),
        (false, Code::InsufficientEvidence) if example.facts.audit.decision().is_some() => {
            "Approved after a wait that the input does not explain".to_owned()
        }
        (false, Code::InsufficientEvidence) => "Approved only after a long wait".to_owned(),
        (true, Code::Superseded) => catalog::of(code).title.to_owned(),
        (false, _) => format!("Resolved: {}", catalog::title(&example.finding().cause)),
        (true, _) => catalog::title(&example.finding().cause).to_owned(),
    };
    Some(FindingView {
        cause: code.to_string(),
        title,
        // What is not understood is not resolved.
        status: if code == Code::InsufficientEvidence {
            example.status().min(Status::Unclear)
        } else {
            example.status()
        },
        cluster_wide: false,
        extent: extent(nodes.len(), csrs.len()),
        nodes,
        explanation: many::explain(example, &of_each),
        others: Vec::new(),
        next_step: explain::next_step(example)
            .map(|step| many::step(step, example.node_name(), of_each.len())),
        example: Some(example.id),
    })
}

/// Nodes and Machines that are in trouble although no request of theirs is stuck.
fn without_request(analysis: &Analysis) -> impl Iterator<Item = FindingView> {
    let titled = analysis
        .nodes
        .iter()
        // A dangerous request explains its sender, in a finding of its own.
        .filter(|node| node.danger.is_none())
        .filter_map(|node| Some((explain::node::situation_title(node.situation)?, node)));
    titled.into_group_map().into_iter().sorted_by_key(|(title, _)| *title).filter_map(|(title, nodes)| {
        let example = nodes.iter().min_by_key(|node| node.status)?;
        Some(FindingView {
            cause: explain::node::UNEXPLAINED.to_string(),
            title: title.to_owned(),
            status: example.status,
            cluster_wide: false,
            extent: extent(nodes.len(), 0),
            nodes: nodes.iter().map(|node| node.id).collect(),
            explanation: many::explain_nodes(analysis, example, &nodes)?,
            others: Vec::new(),
            next_step: explain::node::step(analysis, example)
                .map(|step| many::step(step, &example.name, nodes.len())),
            example: example.csr(),
        })
    })
}
