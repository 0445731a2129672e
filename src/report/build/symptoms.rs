//! Findings for the errors of kubelets that no open request accounts for.

use itertools::Itertools;

use crate::diagnosis::{Analysis, Code, Failing, Situation};
use crate::explain::{count, symptom};
use crate::report::view::{FindingView, NodeId};

pub fn findings(analysis: &Analysis) -> impl Iterator<Item = FindingView> {
    let of_nodes = analysis.nodes.iter().filter_map(|node| match node.situation {
        Situation::Failing(failing) => Some((failing, Some(node.id))),
        _ => None,
    });
    let all = of_nodes.chain(analysis.unplaced_symptoms.iter().map(|failing| (*failing, None)));
    let title = |failing: Failing| {
        Some(symptom::title(analysis.history.symptoms().get(failing.symptom)?.symptom.kind))
    };
    let groups = all.into_group_map_by(|(failing, _)| (title(*failing), failing.status()));
    groups.into_iter().sorted_by_key(|(key, _)| *key).filter_map(|((title, status), group)| {
        let (example, _) = *group.first()?;
        let nodes: Vec<NodeId> = group.iter().filter_map(|(_, node)| *node).collect();
        Some(FindingView {
            cause: Code::InsufficientEvidence.to_string(),
            title: title?.to_owned(),
            status,
            cluster_wide: false,
            extent: if nodes.is_empty() { "node not shown".to_owned() } else { count(nodes.len(), "node") },
            nodes,
            explanation: symptom::why(analysis, example)?,
            others: Vec::new(),
            next_step: symptom::step(analysis, example),
            example: None,
        })
    })
}
