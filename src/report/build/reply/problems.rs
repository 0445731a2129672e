//! The findings as a reply tells them: one problem for each thing to do.

use std::mem::discriminant;

use crate::diagnosis::{Analysis, Cause, Code, Diagnosed, NodeDiagnosis, Remedy};
use crate::evidence::Topic;
use crate::explain::reply::{self, Action};
use crate::explain::{self, many};
use crate::report::build::findings::filed_under;
use crate::report::view::{Claim, FindingView, Prose, Status, Step};

pub(super) struct Problem<'a> {
    pub title: String,
    pub nodes: Vec<&'a NodeDiagnosis>,
    /// What is said however short the reply has to be, such as the requests that need naming.
    pub lines: Vec<Prose>,
    /// `None` when the input does not show why.
    pub explanation: Option<Claim>,
    pub action: Option<Action>,
    /// The next step is to collect more, and `gaps` may say what.
    pub needs_data: bool,
    pub gaps: Vec<Topic>,
}

/// Worst first. What is over is told only when nothing is open.
pub(super) fn problems<'a>(
    analysis: &'a Analysis,
    findings: &[FindingView],
    only: Option<&'a NodeDiagnosis>,
) -> Vec<Problem<'a>> {
    // The opening has said these.
    let is_said = |finding: &FindingView| {
        [Code::NoCsrSeen, Code::ObfuscatedInput].iter().any(|code| code.to_string() == finding.cause)
    };
    let bears = |finding: &&FindingView| {
        !is_said(finding) && only.is_none_or(|node| finding.cluster_wide || finding.nodes.contains(&node.id))
    };
    let (over, open): (Vec<_>, Vec<_>) =
        findings.iter().filter(bears).partition(|finding| finding.status == Status::Fine);
    let told = if open.is_empty() { over } else { open };
    let mut problems: Vec<_> = told.into_iter().flat_map(|finding| split(analysis, finding, only)).collect();

    // A kubelet repeats its request, so one that is explained accounts for its node.
    let mut is_explained = vec![false; analysis.nodes.len()];
    for node in
        problems.iter().filter(|problem| problem.explanation.is_some()).flat_map(|problem| &problem.nodes)
    {
        is_explained.get_mut(node.id.0).into_iter().for_each(|flag| *flag = true);
    }
    for problem in problems.iter_mut().filter(|problem| problem.explanation.is_none()) {
        problem.nodes.retain(|node| is_explained.get(node.id.0) != Some(&true));
    }
    problems.retain(|problem| problem.explanation.is_some() || problem.nodes.len() + problem.lines.len() > 0);
    problems
}

/// Nodes with one cause may need different things, as when one came too early and one too late.
fn split<'a>(
    analysis: &'a Analysis,
    finding: &FindingView,
    only: Option<&'a NodeDiagnosis>,
) -> Vec<Problem<'a>> {
    let example = finding.example.and_then(|id| analysis.csr(id));
    if finding.cause == FindingView::DANGER {
        return Vec::from_iter(example.and_then(|example| dangerous(example, finding, only)));
    }
    let example = example.filter(|csr| filed_under(*csr).to_string() == finding.cause);
    let Some(example) = example.filter(|_| !finding.cluster_wide) else {
        return vec![whole(analysis, finding, only)];
    };
    let is_fine = example.status() == Status::Fine;
    let belongs = |csr: &Diagnosed| {
        filed_under(*csr) == filed_under(example)
            && (csr.status() == Status::Fine) == is_fine
            && csr.open_danger().is_none()
    };
    // A kubelet waits only for its newest request.
    let newest = nodes_told(analysis, finding, only)
        .into_iter()
        .filter_map(|node| analysis.csrs_of(node).rfind(belongs));
    let unplaced = analysis.csrs().filter(|csr| csr.facts.node.is_none() && only.is_none() && belongs(csr));
    let mut groups: Vec<(Option<Remedy>, Vec<Diagnosed>)> = Vec::new();
    for csr in newest.chain(unplaced) {
        let remedy = own_remedy(csr);
        match groups.iter_mut().find(|(other, _)| is_alike(other.as_ref(), remedy.as_ref())) {
            Some((_, csrs)) => csrs.push(csr),
            None => groups.push((remedy, vec![csr])),
        }
    }
    groups.into_iter().filter_map(|(remedy, csrs)| of_requests(finding, remedy.as_ref(), csrs)).collect()
}

/// Every request at the stage of `example` is named.
fn dangerous<'a>(
    example: Diagnosed<'a>,
    finding: &FindingView,
    only: Option<&NodeDiagnosis>,
) -> Option<Problem<'a>> {
    let (analysis, stage) = (example.analysis, example.danger()?.stage);
    let is_told = |(csr, _): &(Diagnosed, _)| only.is_none_or(|node| csr.facts.sender() == Some(&node.name));
    let csrs: Vec<_> = analysis.dangerous(stage).rev().filter(is_told).collect();
    Some(Problem {
        title: finding.title.clone(),
        nodes: Vec::new(),
        lines: reply::dangers(&csrs),
        // Its lines explain it, and this gives the evidence.
        explanation: Some(Claim::supported(Prose::default(), &csrs.first()?.1.support)),
        action: Some(Action::for_danger(stage)),
        needs_data: false,
        gaps: Vec::new(),
    })
}

fn of_requests<'a>(
    finding: &FindingView,
    remedy: Option<&Remedy>,
    csrs: Vec<Diagnosed<'a>>,
) -> Option<Problem<'a>> {
    let shown = *csrs.iter().min_by_key(|csr| (csr.status(), csr.finding().basis()))?;
    let gaps = match (remedy, &shown.finding().cause) {
        (Some(Remedy::Collect(topics)), _) | (Some(Remedy::Nothing), Cause::InsufficientEvidence(topics)) => {
            Some(topics)
        }
        _ => None,
    };
    let is_unexplained =
        gaps.is_some() && shown.code() == Code::InsufficientEvidence && finding.status != Status::Fine;
    let of_nodes: Vec<_> = csrs.iter().copied().filter(|csr| csr.facts.node.is_some()).collect();
    let is_unsafe = matches!(remedy, Some(Remedy::DoNotApprove));
    Some(Problem {
        title: if is_unexplained && !shown.got_through() { reply::UNEXPLAINED } else { &finding.title }
            .to_owned(),
        nodes: csrs.iter().filter_map(|csr| csr.analysis.node_named(csr.facts.node.as_ref()?)).collect(),
        explanation: (!is_unexplained).then(|| many::explain(shown, &of_nodes)),
        action: remedy.and_then(|remedy| Action::for_request(shown, remedy)),
        needs_data: gaps.is_some(),
        gaps: gaps.cloned().unwrap_or_default(),
        lines: reply::requests(csrs.iter().filter(|csr| is_unsafe || csr.facts.node.is_none()))
            .into_iter()
            .collect(),
    })
}

/// An outage, nodes in trouble without a stuck request, or any other finding that is not of requests.
fn whole<'a>(analysis: &'a Analysis, finding: &FindingView, only: Option<&'a NodeDiagnosis>) -> Problem<'a> {
    let outage = analysis
        .cluster
        .iter()
        .find(|outage| finding.cluster_wide && outage.code().to_string() == finding.cause);
    let nodes = nodes_told(analysis, finding, only);
    let is_of_nodes = finding.cause == explain::node::UNEXPLAINED.to_string();
    let shown = nodes.first().filter(|_| is_of_nodes);
    let step =
        shown.and_then(|node| explain::node::step(analysis, node)).or_else(|| finding.next_step.clone());
    let why = shown.and_then(|node| many::explain_nodes(analysis, node, &nodes));
    let mut explanation = why.unwrap_or_else(|| finding.explanation.clone());
    // The step of any other finding makes sense only after its explanation.
    let must_stay = outage.is_none() && !is_of_nodes && step.is_some();
    let lines = Vec::from_iter(must_stay.then(|| reply::for_owner(std::mem::take(&mut explanation.text))));
    Problem {
        title: finding.title.clone(),
        lines,
        explanation: Some(explanation),
        needs_data: step.as_ref().is_some_and(Step::collects),
        action: step
            .and_then(|step| Action::of(outage.and_then(|outage| outage.cause.remedy()).as_ref(), step)),
        gaps: Vec::new(),
        nodes,
    }
}

fn nodes_told<'a>(
    analysis: &'a Analysis,
    finding: &FindingView,
    only: Option<&NodeDiagnosis>,
) -> Vec<&'a NodeDiagnosis> {
    let ids = finding.nodes.iter().filter(|id| only.is_none_or(|node| node.id == **id));
    ids.filter_map(|id| analysis.node(*id)).collect()
}

/// The safest, leaving aside that of an outage, which is a problem of its own.
fn own_remedy(csr: Diagnosed) -> Option<Remedy> {
    let outages = || csr.analysis.cluster.iter().filter(|outage| outage.code() != csr.code());
    csr.remedies()
        .into_iter()
        .find(|remedy| outages().all(|outage| outage.cause.remedy().as_ref() != Some(remedy)))
}

fn is_alike(one: Option<&Remedy>, other: Option<&Remedy>) -> bool {
    match (one, other) {
        (Some(Remedy::Repair(_) | Remedy::Wait(_)), _) => one == other,
        _ => one.map(discriminant) == other.map(discriminant),
    }
}
