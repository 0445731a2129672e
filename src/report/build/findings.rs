//! Groups CSRs by cause, worst first.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;

use crate::diagnosis::{Analysis, Code, Kind, Reason, Subject};
use crate::explain::{self, catalog, count};
use crate::report::view::{Finding, NodeId, Status};

pub(super) fn findings(analysis: &Analysis) -> Vec<Finding> {
    // Stuck requests are grouped apart from those that the same cause only held up.
    let mut groups: BTreeMap<(bool, Code), Vec<Subject>> = BTreeMap::new();
    for subject in analysis.subjects() {
        let stuck = subject.status() != Status::Fine;
        let concerns_a_node = subject.entry.kind != Some(Kind::Other);
        if stuck || (subject.code().is_fault() && concerns_a_node) || filed_under(subject) == Code::Superseded
        {
            groups.entry((stuck, filed_under(subject))).or_default().push(subject);
        }
    }
    let mut findings: Vec<_> = analysis
        .cluster
        .iter()
        .map(|reason| cluster_wide(analysis, reason, groups.remove(&(true, reason.code()))))
        .collect();
    let of_csrs =
        groups.into_iter().filter_map(|((stuck, code), subjects)| of_group(analysis, stuck, code, &subjects));
    findings.extend(of_csrs.chain(without_request(analysis)));
    findings.sort_by_key(|finding| {
        (
            !finding.cluster_wide || finding.status > Status::AtRisk,
            finding.status,
            Reverse(finding.nodes.len()),
        )
    });
    findings
}

/// A leftover is filed as one, whatever left it behind.
pub(super) fn filed_under(subject: Subject) -> Code {
    if subject.entry.leftover.is_some() && subject.code() != Code::NotANodeCsr {
        Code::Superseded
    } else {
        subject.code()
    }
}

fn nodes_of(analysis: &Analysis, subjects: &[Subject]) -> Vec<NodeId> {
    subjects
        .iter()
        .filter_map(|subject| analysis.node_named(subject.entry.node.as_ref()?))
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

fn cluster_wide(analysis: &Analysis, reason: &Reason, subjects: Option<Vec<Subject>>) -> Finding {
    let subjects = subjects.unwrap_or_default();
    let nodes = nodes_of(analysis, &subjects);
    let without_victims = match reason.code() {
        Code::NoCsrSeen => Status::Fine,
        Code::ObfuscatedInput => Status::Unclear,
        _ => Status::AtRisk,
    };
    Finding {
        cause: reason.code().to_string(),
        title: catalog::of(reason.code()).title.to_owned(),
        status: subjects.iter().map(|subject| subject.status()).fold(without_victims, Status::min),
        cluster_wide: true,
        extent: if subjects.is_empty() {
            "whole cluster".to_owned()
        } else {
            extent(nodes.len(), subjects.len())
        },
        nodes,
        explanation: explain::cluster_claim(reason),
        next_step: explain::cluster_step(reason, subjects.last().copied()),
        example: subjects.last().map(|subject| subject.id),
    }
}

fn of_group(analysis: &Analysis, stuck: bool, code: Code, subjects: &[Subject]) -> Option<Finding> {
    let example = *subjects.iter().min_by_key(|subject| {
        (subject.status(), subject.reason().basis, subject.entry.node.is_none(), Reverse(subject.id))
    })?;
    let nodes = nodes_of(analysis, subjects);
    let title = match (stuck, code) {
        (true, Code::None) => "Not judged yet".to_owned(),
        (false, Code::Superseded) => "Leftovers that no kubelet is waiting for".to_owned(),
        (false, _) => format!("Resolved: {}", catalog::of(code).title),
        (true, _) => catalog::of(code).title.to_owned(),
    };
    Some(Finding {
        cause: code.to_string(),
        title,
        status: example.status(),
        cluster_wide: false,
        extent: extent(nodes.len(), subjects.len()),
        nodes,
        explanation: explain::explanation(example),
        next_step: explain::next_step(example),
        example: Some(example.id),
    })
}

/// Nodes and Machines that are in trouble although no request of theirs is stuck.
fn without_request(analysis: &Analysis) -> impl Iterator<Item = Finding> {
    let titled = analysis
        .nodes
        .iter()
        .filter_map(|node| Some((explain::node::situation_title(node.situation)?, node)));
    titled.into_group_map().into_iter().sorted_by_key(|(title, _)| *title).filter_map(|(title, nodes)| {
        let example = nodes.iter().min_by_key(|node| node.status)?;
        Some(Finding {
            cause: explain::node::UNEXPLAINED.to_string(),
            title: title.to_owned(),
            status: example.status,
            cluster_wide: false,
            extent: extent(nodes.len(), 0),
            nodes: nodes.iter().map(|node| node.id).collect(),
            explanation: explain::node::why(analysis, example)?,
            next_step: explain::node::step(analysis, example),
            example: example.csr(),
        })
    })
}
