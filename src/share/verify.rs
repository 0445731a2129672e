//! Holds a shared copy against its original before it is offered. Each check fails with what differs.

use std::collections::BTreeSet;
use std::mem::discriminant;

use itertools::Itertools;

use super::part::Part;
use super::pseudonyms::Pseudonyms;
use crate::approval::{Outcome, Test, replay};
use crate::diagnosis::{About, Advice, Analysis, Code, Diagnosed, NodeDiagnosis, ToConfirm};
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

/// A CSR of the original, and its shared copy.
type CsrPair<'a> = (Diagnosed<'a>, Diagnosed<'a>);

pub fn same_answers(original: &Part, shared: &Analysis, names: Option<Pseudonyms>) -> Result<(), String> {
    let names = &mut SharedNames(names);
    let pairs = same_csrs(original, shared, names)?;
    original.nodes.iter().try_for_each(|node| same_node(original.analysis, node, shared, names))?;
    if original.is_whole() {
        same_whole(original.analysis, shared, names)?;
    } else if outages(original.analysis) != outages(shared) {
        return Err("the cluster as a whole".to_owned());
    }
    same_under_every_release(original, shared, pairs)
}

fn same_csrs<'a>(
    original: &Part<'a>,
    shared: &'a Analysis,
    names: &mut SharedNames,
) -> Result<Vec<CsrPair<'a>>, String> {
    let mut copies = shared.csrs().into_group_map_by(|copy| copy.facts.name.to_string());
    let mut pairs = Vec::new();
    for csr in &original.csrs {
        let node = csr.facts.node.as_deref().map(|node| names.name(node));
        let namesakes = copies.entry(names.csr(&csr.facts.name)).or_default();
        let is_same =
            |copy: &Diagnosed| answer(*copy) == answer(*csr) && copy.facts.node.as_deref() == node.as_deref();
        let at = namesakes.iter().position(is_same).ok_or_else(|| csr.facts.name.to_string())?;
        pairs.push((*csr, namesakes.remove(at)));
    }
    if copies.values().all(Vec::is_empty) { Ok(pairs) } else { Err("the list of CSRs".to_owned()) }
}

fn same_node(
    original: &Analysis,
    node: &NodeDiagnosis,
    shared: &Analysis,
    names: &mut SharedNames,
) -> Result<(), String> {
    let state = |analysis: &Analysis, node: &NodeDiagnosis| {
        // Why a host has not asked depends on whether a request may be its own after all.
        let own = node.own_finding().map(|finding| {
            (discriminant(&finding.cause), finding.basis(), node.alias.is_some(), analysis.has_nameless)
        });
        let on_host = node.host_finding().map(|finding| (finding.code(), finding.basis()));
        (node.status, node.change.as_ref().map(discriminant), own, on_host, node.joining.reached())
    };
    let name: NodeName = names.name(&node.name).into();
    if shared.node_named(&name).is_none_or(|copy| state(shared, copy) != state(original, node)) {
        Err(node.name.to_string())
    } else if forecast(original, &node.name) != forecast(shared, &name) {
        Err(format!("the forecast for {}", node.name))
    } else {
        Ok(())
    }
}

fn same_whole(original: &Analysis, shared: &Analysis, names: &mut SharedNames) -> Result<(), String> {
    let wave = |analysis: &Analysis| {
        let wave = analysis.wave();
        [wave.lost, wave.new, wave.at_client, wave.at_serving, wave.silent.len(), wave.between.len()]
    };
    let checks = [
        (original.verdict == shared.verdict, "the verdict"),
        (findings(original, names) == findings(shared, &mut SharedNames(None)), "the list of findings"),
        (wave(original) == wave(shared), "the approval plan"),
    ];
    checks.into_iter().find(|(holds, _)| !holds).map_or(Ok(()), |(_, what)| Err(what.to_owned()))
}

/// Sorted, since pseudonyms sort in another order than real names.
fn findings(analysis: &Analysis, names: &mut SharedNames) -> impl PartialEq + use<> {
    let all = analysis.findings().map(|finding| {
        let subject = match finding.about {
            About::Request(id) => analysis.csr(id).map(|csr| names.csr(&csr.facts.name)),
            About::Host(id) => analysis.node(id).map(|node| names.name(&node.name)),
            About::UnnamedHost | About::Cluster => None,
        };
        (finding.code(), subject, finding.status, finding.basis())
    });
    all.sorted().collect_vec()
}

/// That nothing approves serving requests is said only where one is waiting.
fn outages(analysis: &Analysis) -> BTreeSet<Code> {
    let codes = analysis.cluster.iter().map(|finding| finding.code());
    codes.filter(|code| !matches!(code, Code::NoServingApprover | Code::NoCsrSeen)).collect()
}

/// For the CSRs that decide a node's status, on which the recipient may try what-if.
fn same_under_every_release(
    original: &Part,
    shared: &Analysis,
    mut pairs: Vec<CsrPair>,
) -> Result<(), String> {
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
        diagnosis.finding.status,
        refusals.fold(0, usize::saturating_add),
        csr.danger().map(|danger| (danger.stage, danger.threats.iter().map(discriminant).collect_vec())),
        csr.advice().map(advice),
    )
}

/// A request's row in the approval plan: what to do, and what to check first.
/// What the input lacks of other nodes is not in a share of some, and counts only where it changes the advice.
fn advice(advice: &Advice) -> impl PartialEq + use<> {
    let is_of_request = |check: &&ToConfirm| {
        !matches!(check, ToConfirm::List(_) | ToConfirm::AddressesOf(_) | ToConfirm::Configuration)
    };
    (advice.code(), advice.checks().iter().filter(is_of_request).map(discriminant).counts())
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
