//! Holds a shared copy against its original before it is offered.

use std::collections::BTreeSet;
use std::mem::discriminant;

use itertools::Itertools;

use super::part::Part;
use super::pseudonyms::Pseudonyms;
use crate::approval::{Outcome, Test, replay};
use crate::diagnosis::{Analysis, Code, Diagnosed, NodeDiagnosis};
use crate::evidence::{NodeName, Release, Time};
use crate::history::{Moment, Scenario};

/// The names as the recipient has them.
struct SharedNames<'a>(Option<Pseudonyms<'a>>);

impl SharedNames<'_> {
    fn name(&mut self, name: &str) -> String {
        self.0.as_mut().map_or_else(|| name.to_owned(), |names| names.name(name))
    }

    fn csr(&mut self, name: &str) -> String {
        self.0.as_mut().map_or_else(|| name.to_owned(), |names| names.csr(name))
    }
}

/// Fails with what differs.
pub fn same_answers(original: &Part, shared: &Analysis, names: Option<Pseudonyms>) -> Result<(), String> {
    let (mut names, mut pairs) = (SharedNames(names), Vec::new());
    let mut copies = shared.csrs().into_group_map_by(|copy| copy.facts.name.to_string());
    for csr in &original.csrs {
        let node = csr.facts.node.as_deref().map(|node| names.name(node));
        let namesakes = copies.entry(names.csr(&csr.facts.name)).or_default();
        let is_same =
            |copy: &Diagnosed| answer(*copy) == answer(*csr) && copy.facts.node.as_deref() == node.as_deref();
        let at = namesakes.iter().position(is_same).ok_or_else(|| csr.facts.name.to_string())?;
        pairs.push((*csr, namesakes.remove(at)));
    }
    if copies.values().any(|unmatched| !unmatched.is_empty()) {
        return Err("the list of CSRs".to_owned());
    }
    let change = |node: &NodeDiagnosis| node.change.as_ref().map(discriminant);
    let differs = original.nodes.iter().find(|node| {
        shared
            .node_named(&names.name(&node.name))
            .is_none_or(|copy| copy.status != node.status || change(copy) != change(node))
    });
    if let Some(node) = differs {
        return Err(node.name.to_string());
    }
    for node in &original.nodes {
        let copy = names.name(&node.name).into();
        if forecast(original.analysis, &node.name) != forecast(shared, &copy) {
            return Err(format!("the forecast for {}", node.name));
        }
    }
    // That nothing approves serving requests is said only where one is waiting.
    let causes = |analysis: &Analysis| {
        analysis
            .cluster
            .iter()
            .map(|finding| finding.code())
            .filter(|code| !matches!(code, Code::NoServingApprover | Code::NoCsrSeen))
            .collect::<BTreeSet<_>>()
    };
    if causes(original.analysis) != causes(shared)
        || (original.is_whole() && original.analysis.verdict != shared.verdict)
    {
        return Err("the cluster as a whole".to_owned());
    }

    let deciding: BTreeSet<_> =
        original.nodes.iter().filter(|node| node.has_findings()).filter_map(|node| node.csr()).collect();
    pairs.retain(|(csr, _)| deciding.contains(&csr.id));
    for release in Release::all() {
        let scenario = Scenario { release: Some(release), ..Scenario::default() };
        let (ours, theirs) = (original.analysis.history.moment(&scenario), shared.history.moment(&scenario));
        if let Some((csr, _)) =
            pairs.iter().find(|(csr, copy)| outcomes(*csr, &ours) != outcomes(*copy, &theirs))
        {
            return Err(format!("{} under the rules of {release}", csr.facts.name));
        }
    }
    Ok(())
}

fn forecast(analysis: &Analysis, node: &NodeName) -> impl PartialEq + use<> {
    analysis.forecast_of(node).map(|node| {
        let judged = [node.renewal, node.after_expiry].map(|judgement| (judgement.outlook, judgement.rule));
        let dates = [node.client, node.serving].map(|ending| ending.exact().map(Time::seconds));
        (judged, dates, node.upgrade.map(|(release, _)| release))
    })
}

fn answer(csr: Diagnosed) -> impl PartialEq + use<> {
    let (facts, diagnosis) = (csr.facts, &csr.diagnosis);
    let also: Vec<_> = diagnosis.also.iter().map(|finding| finding.code()).collect();
    let refusals =
        csr.attempts().filter(|(_, attempt)| attempt.refusal().is_some()).map(|(_, attempt)| attempt.count());
    (
        facts.kind,
        facts.state,
        (facts.approver, facts.audit.decision().map(|decision| decision.time)),
        (facts.leftover, facts.lapse, facts.deleted),
        csr.code(),
        diagnosis.finding.basis(),
        also,
        diagnosis.replay,
        diagnosis.status,
        refusals.fold(0, usize::saturating_add),
        csr.danger().map(|danger| (danger.stage, danger.threats.iter().map(discriminant).collect_vec())),
        csr.advice().map(|advice| advice.code()),
    )
}

/// Leaves out the checks that count: a share of some nodes holds the counts under its own release only.
fn outcomes(csr: Diagnosed, moment: &Moment) -> Option<Vec<(Test, Outcome)>> {
    let object = csr.replayable()?;
    let world = csr.history().world(moment, object);
    let trace = replay(moment.rules, object, &world);
    Some(
        trace
            .checks
            .iter()
            .filter(|check| !matches!(check.test, Test::WithinLimit | Test::AnyMachine))
            .map(|check| (check.test, check.outcome))
            .collect(),
    )
}
