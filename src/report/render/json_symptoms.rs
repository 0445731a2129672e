//! The errors of kubelets, in the JSON report.

use std::collections::HashMap;

use serde::Serialize;

use crate::diagnosis::{Analysis, Situation};
use crate::evidence::Whereabouts;
use crate::explain::symptom;
use crate::history::PlacedSymptom;
use crate::report::view::{Origin, Scope};

#[derive(Serialize)]
pub struct Symptom<'a> {
    kind: String,
    node: Option<&'a str>,
    address: Option<&'a str>,
    time: Option<String>,
    explanation: String,
    #[serde(flatten)]
    origin: &'a Origin,
}

pub fn all(analysis: &Analysis, scope: Scope) -> Vec<Symptom<'_>> {
    let only = analysis.only_node(scope).map(|node| &node.name);
    let of_nodes = analysis.nodes.iter().filter_map(|node| match &node.situation {
        Situation::Failing(failing) => Some(failing),
        _ => None,
    });
    let failing: HashMap<_, _> =
        of_nodes.chain(&analysis.unplaced_symptoms).map(|it| (it.symptom, *it)).collect();
    let explanation = |at, seen: &PlacedSymptom| {
        let in_full = failing.get(&at).and_then(|failing| symptom::why(analysis, *failing));
        in_full.map_or_else(|| format!("{}.", symptom::seen(seen)), |claim| claim.text.to_string())
    };
    let all = analysis.history.symptoms().iter().enumerate();
    all.filter(|(_, seen)| only.is_none_or(|only| seen.node.as_ref() == Some(only)))
        .map(|(at, seen)| Symptom {
            kind: seen.symptom.kind.to_string(),
            node: seen.node.as_deref(),
            address: if let Whereabouts::Address(address) = &seen.symptom.kubelet {
                Some(address)
            } else {
                None
            },
            time: seen.time.filter(|_| analysis.history.now.is_some()).map(|time| time.to_string()),
            explanation: explanation(at, seen),
            origin: &seen.symptom.origin,
        })
        .collect()
}
