//! The findings as a reply tells them: one problem for each thing to do.

use std::cmp::Reverse;
use std::collections::HashSet;

use itertools::Itertools;

use crate::diagnosis::{Analysis, Cause, Code, Defect, Diagnosed, Finding, FindingGroup, NodeDiagnosis};
use crate::evidence::Topic;
use crate::explain::remedies::commands::Commands;
use crate::explain::reply::{self, Explained, NextAction};
use crate::explain::{Approach, Remedy, defect, group, own_remedy};
use crate::report::view::{Claim, Prose, Status, Step};

#[derive(Default)]
pub(super) struct ReplyProblem<'a> {
    pub title: String,
    pub nodes: Vec<&'a NodeDiagnosis>,
    /// What is said however short the reply has to be.
    pub lines: Vec<Prose>,
    /// The requests that need naming, unless the explanation does that.
    pub requests: Option<Prose>,
    /// `None` when the input does not show why.
    pub explanation: Option<Claim>,
    /// The explanation names them, and they are named without it too.
    pub defects: Vec<Defect>,
    pub action: Option<NextAction>,
    /// The next step is to collect more, and `gaps` may say what.
    pub needs_data: bool,
    pub gaps: Vec<Topic>,
}

/// Worst first. What is over is told only when it is the answer: nothing is open, and there is no other news.
pub(super) fn problems<'a>(
    analysis: &'a Analysis,
    only: Option<&'a NodeDiagnosis>,
    has_other_news: bool,
) -> Vec<ReplyProblem<'a>> {
    let bears = |group: &&FindingGroup| {
        let is_in_opening = matches!(group.code, Code::NoCsrSeen | Code::ObfuscatedInput);
        !is_in_opening && only.is_none_or(|node| group.is_about_cluster() || group.nodes.contains(&node.id))
    };
    let (over, open): (Vec<_>, Vec<_>) =
        analysis.groups().iter().filter(bears).partition(|group| group.status == Status::Fine);
    let is_over = open.is_empty();
    // A request that nothing waits for held no one up.
    let over = over.into_iter().filter(|group| group.code != Code::Superseded || only.is_some());
    let told = if is_over { over.collect() } else { open };
    let mut problems: Vec<_> = told.into_iter().flat_map(|group| of_group(analysis, group, only)).collect();
    problems.retain(|problem| !(is_over && has_other_news) || problem.action.is_some());

    // A kubelet repeats its request, so one that is explained accounts for its node.
    let explained = problems.iter().filter(|problem| problem.explanation.is_some());
    let explained: HashSet<_> = explained.flat_map(|problem| &problem.nodes).map(|node| node.id).collect();
    for problem in problems.iter_mut().filter(|problem| problem.explanation.is_none()) {
        problem.nodes.retain(|node| !explained.contains(&node.id));
    }
    problems.retain(|problem| {
        problem.explanation.is_some() || !problem.nodes.is_empty() || problem.requests.is_some()
    });
    problems
}

fn of_group<'a>(
    analysis: &'a Analysis,
    group: &FindingGroup,
    only: Option<&NodeDiagnosis>,
) -> Vec<ReplyProblem<'a>> {
    // What holds for the cluster, or was done in bulk, is told whole even in a reply about one node.
    let is_whole = group.is_about_cluster() || group.code == Code::ApprovedInBulk;
    let is_told =
        |finding: &&Finding| is_whole || only.is_none_or(|node| analysis.node_of(finding) == Some(node.id));
    let findings = group.findings.iter().filter(is_told).collect_vec();
    let Some(first) = findings.first() else { return Vec::new() };
    let csrs = findings.iter().filter_map(|finding| analysis.csr_of(finding));
    let nodes = group.nodes.iter().filter(|id| only.is_none_or(|node| node.id == **id));
    let title = group::title(analysis, group);
    match (&first.cause, analysis.csr_of(first)) {
        (Cause::Dangerous(_), _) => vec![of_dangers(analysis, title, csrs, first)],
        (_, Some(_)) if !is_whole => {
            // A danger is told apart, but not what makes the cluster's own approver refuse it.
            let adds_news =
                |csr: &Diagnosed| csr.open_danger().is_none() || csr.diagnosis.other_check().is_some();
            let by_remedy = by_remedy(csrs.filter(adds_news));
            by_remedy.into_iter().filter_map(|csrs| of_requests(&title, group, csrs)).collect()
        }
        _ => {
            let nodes = nodes.filter_map(|id| analysis.node(*id)).collect();
            vec![ReplyProblem { title, nodes, ..with_one_remedy(analysis, &findings) }]
        }
    }
}

/// Each is named, however short the reply has to be.
fn of_dangers<'a>(
    analysis: &Analysis,
    title: String,
    csrs: impl Iterator<Item = Diagnosed<'a>>,
    first: &Finding,
) -> ReplyProblem<'a> {
    let dangers = csrs.filter_map(|csr| Some((csr, csr.danger()?))).collect_vec();
    ReplyProblem {
        title,
        lines: reply::dangers(&dangers),
        // Its lines explain it, and this gives the evidence.
        explanation: Some(Claim::supported(Prose::default(), &first.support)),
        action: Some(NextAction::for_dangers(&dangers, Commands::new(&analysis.history.topology))),
        ..ReplyProblem::default()
    }
}

/// Nodes with one cause may need different things, as when one came too early and one too late.
fn by_remedy<'a>(csrs: impl Iterator<Item = Diagnosed<'a>>) -> Vec<Vec<Diagnosed<'a>>> {
    let (named, nameless): (Vec<_>, Vec<_>) = csrs.partition(|csr| csr.facts.node.is_some());
    // A kubelet waits only for its newest request.
    let newest_first = named.into_iter().sorted_by_key(|csr| (csr.node_name(), Reverse(csr.id)));
    let newest = newest_first.dedup_by(|one, other| one.node_name() == other.node_name());
    let mut groups: Vec<(Option<Remedy>, Vec<Diagnosed>)> = Vec::new();
    for csr in newest.chain(nameless.into_iter().sorted_by_key(|csr| csr.id)) {
        let remedy = own_remedy(csr);
        let is_alike = |other: &Option<Remedy>| match (other, &remedy) {
            (Some(other), Some(remedy)) => other.is_like(remedy),
            (other, remedy) => other.is_none() && remedy.is_none(),
        };
        match groups.iter_mut().find(|(other, _)| is_alike(other)) {
            Some((_, csrs)) => csrs.push(csr),
            None => groups.push((remedy, vec![csr])),
        }
    }
    groups.into_iter().map(|(_, csrs)| csrs).collect()
}

fn of_requests<'a>(title: &str, group: &FindingGroup, csrs: Vec<Diagnosed<'a>>) -> Option<ReplyProblem<'a>> {
    let telling_first = csrs.iter().sorted_by_key(|csr| (csr.status(), csr.finding().basis())).collect_vec();
    let shown = **telling_first.first()?;
    let remedy = own_remedy(shown);
    let approach = remedy.as_ref().map(|remedy| &remedy.approach);
    let gaps = match (approach, &shown.finding().cause) {
        (Some(Approach::Collect(gaps)), _) | (Some(Approach::Nothing), Cause::InsufficientEvidence(gaps)) => {
            Some(gaps)
        }
        _ => None,
    };
    let is_unexplained =
        gaps.is_some() && shown.code() == Code::InsufficientEvidence && group.status != Status::Fine;
    let needs_naming = |csr: &&Diagnosed| {
        is_unexplained || approach == Some(&Approach::DoNotApprove) || csr.facts.node.is_none()
    };
    let claims = group::claims(shown.analysis, &telling_first.iter().map(|csr| csr.finding()).collect_vec());
    Some(ReplyProblem {
        title: if is_unexplained && !shown.got_through() { reply::UNEXPLAINED } else { title }.to_owned(),
        nodes: csrs.iter().filter_map(|csr| csr.analysis.node_named(csr.facts.node.as_ref()?)).collect(),
        lines: Vec::new(),
        requests: reply::requests(csrs.iter().filter(needs_naming)),
        explanation: claims.into_iter().next().filter(|_| !is_unexplained),
        defects: defect::matched(shown.analysis, csrs.iter().map(|csr| csr.finding())),
        action: remedy.as_ref().and_then(NextAction::of),
        needs_data: gaps.is_some(),
        gaps: gaps.cloned().unwrap_or_default(),
    })
}

/// An outage, hosts that stopped for one reason, or what the audit log shows.
fn with_one_remedy<'a>(analysis: &Analysis, findings: &[&Finding]) -> ReplyProblem<'a> {
    let remedy = group::remedy(analysis, findings);
    let mut explanation = group::claims(analysis, findings).into_iter().next();
    // The step for what the audit log shows makes sense only after its explanation.
    let is_audited =
        findings.first().is_some_and(|it| matches!(it.code(), Code::ApprovedInBulk | Code::ApproverChanged));
    let must_stay = explanation.as_mut().filter(|_| is_audited && remedy.is_some());
    let is_on_host = findings.first().is_some_and(|finding| finding.is_on_host());
    let action = remedy.as_ref().and_then(if is_on_host { NextAction::on_host } else { NextAction::of });
    ReplyProblem {
        lines: Vec::from_iter(
            must_stay.map(|claim| Explained::default().retell(&std::mem::take(&mut claim.text))),
        ),
        explanation,
        needs_data: action.is_none()
            && remedy.and_then(Remedy::into_first_step).as_ref().is_some_and(Step::collects),
        action,
        ..ReplyProblem::default()
    }
}
