//! What a report says, and in which order.

use itertools::Itertools;

use super::blocks::{Block, claim, heading, join_steps, next_step, step, table, values};
use super::decisions::decision_blocks;
use super::decoded::decoded_blocks;
use super::forecast::{back_on_blocks, forecast_blocks};
use super::node_layout::Sections;
use super::options::Options;
use crate::diagnosis::Analysis;
use crate::explain::{count, prose, value};
use crate::report::build;
use crate::report::view::{
    ChangeRow, CoverageRow, CsrRow, NodeRow, Overview, Prose, Status, Step, WhatIfView,
};

pub fn document(analysis: &Analysis, options: &Options) -> Vec<Block> {
    let mut overview = build::overview_for_report(analysis);
    let only = analysis.only_node(options.scope);
    overview.changes = build::changes(analysis, options.scope.node());
    overview.findings.retain(|finding| only.is_none() || finding.cluster_wide);
    let mut blocks = summary(&overview, options.notices);
    if !options.scenario.is_empty() {
        blocks.extend(what_if(&build::what_if(analysis, options.scenario)));
    }
    let mut sections = Sections::after(&overview, analysis, options.scenario);
    let forecast = build::forecast(analysis, options.scope.node(), analysis.history.settings.back_on);
    let back_on = forecast.iter().flat_map(back_on_blocks).collect::<Vec<_>>();
    if let Some(Block::Heading { level, .. }) = blocks.first_mut().filter(|_| !back_on.is_empty()) {
        *level += 1;
    }
    blocks.splice(..0, back_on);
    // While nodes are blocked, what a later shutdown would cost can wait.
    let in_full = only.is_some() || (options.expanded && overview.status != Status::Blocked);
    let forecast = forecast.map(|view| forecast_blocks(&view, in_full)).unwrap_or_default();
    overview.decisions.retain(|row| only.is_none_or(|node| row.node.as_deref() == Some(&node.name)));
    let decisions = decision_blocks(&overview.decisions, options.expanded || only.is_some());
    if let Some(node) = only {
        let section = sections.of_node(node, 0);
        return [blocks, section, decisions, forecast, coverage(analysis, &overview, &mut sections)].concat();
    }
    // One request on its own is decoded below, with its checks.
    if overview.decoded.len() != 1 || analysis.csrs().next().is_none() {
        blocks.extend(overview.decoded.iter().flat_map(decoded_blocks));
    }
    blocks.extend(rows(analysis, &overview));
    blocks.extend(decisions);
    blocks.extend(forecast);
    blocks.extend(coverage(analysis, &overview, &mut sections));
    let nodes = overview.nodes.iter().filter_map(|row| analysis.node(row.id));
    let told: Vec<_> = nodes.filter(|node| options.expanded && node.has_findings()).collect();
    blocks.extend(sections.of_examples(&told));
    // A CSR on its own is worth decoding in full.
    if let Ok(csr) = analysis.csrs().exactly_one()
        && told.iter().all(|node| node.csr().is_none())
    {
        blocks.extend(sections.of_lone_csr(build::csr(csr, options.scenario)));
    }
    blocks
}

fn marked(status: Status, word: &str) -> Prose {
    format!("{} {word}", status.symbol()).into()
}

fn summary(overview: &Overview, notices: &[Prose]) -> Vec<Block> {
    let cluster = &overview.cluster;
    let gathered = cluster.gathered.map(|time| format!("gathered {}", time.date_and_minute()));
    let version = format!("csrlens {}", env!("CARGO_PKG_VERSION"));
    let facts = [&cluster.name, &cluster.platform, &cluster.version, &gathered]
        .into_iter()
        .flatten()
        .chain([&version])
        .join(" · ");
    let mut blocks =
        vec![heading(1, Some(overview.status), overview.headline.clone()), Block::Aside(facts.into())];
    blocks.extend(table(["Change", "Nodes", "Why"], overview.changes.iter().map(change)));
    blocks.extend(notices.iter().chain(&overview.notices).cloned().map(Block::Paragraph));
    let mut steps: Vec<&Step> = Vec::new();
    for finding in &overview.findings {
        blocks.push(heading(2, Some(finding.status), format!("{} ({})", finding.title, finding.extent)));
        blocks.extend(join_steps(&finding.steps));
        blocks.extend([&finding.explanation].into_iter().chain(&finding.others).flat_map(claim));
        // Several causes can need the same.
        let step = finding.next_step.as_ref().filter(|step| !steps.contains(step));
        blocks.extend(step.map(next_step));
        steps.extend(step);
    }
    blocks
}

fn change(row: &ChangeRow) -> [Prose; 3] {
    let names = values(row.nodes.iter().map(|(_, name)| name), row.more);
    [marked(row.status, &row.label), names, row.detail.clone().into()]
}

fn what_if(view: &WhatIfView) -> Vec<Block> {
    let assumed = view
        .settings
        .iter()
        .chain(&view.assumptions)
        .map(|assumption| Block::Aside(format!("Assumed: {assumption}").into()));
    let changes = view.changes.iter().map(|change| {
        [
            value(&change.subject),
            change.count.to_string().into(),
            change.before.clone().into(),
            change.after.clone().into(),
        ]
    });
    let opening = [heading(2, None, "What if"), Block::Paragraph(view.summary.clone().into())];
    let answers = view.trials.iter().filter_map(|(node, trial)| {
        Some(Block::Paragraph(prose![value(node), ": ", trial.answer.clone()?.text]))
    });
    opening
        .into_iter()
        .chain(assumed)
        .chain(answers)
        .chain(table(["Request", "CSRs", "Now", "Then"], changes))
        .collect()
}

fn rows(analysis: &Analysis, overview: &Overview) -> Vec<Block> {
    let (told, quiet): (Vec<&NodeRow>, Vec<&NodeRow>) =
        overview.nodes.iter().partition(|row| analysis.node(row.id).is_some_and(|node| node.has_findings()));
    let node = |row: &&NodeRow| {
        [
            marked(row.status, row.status_word()),
            value(&row.name),
            row.kind.clone().into(),
            row.summary.clone().into(),
            row.stuck_for.clone().into(),
        ]
    };
    let mut blocks = Vec::new();
    if let Some(nodes) = table(["Status", "Node", "Request", "Why", "Stuck for"], told.iter().map(node)) {
        blocks.extend([heading(2, None, "Nodes"), nodes]);
    }
    let (open, closed): (Vec<&CsrRow>, Vec<&CsrRow>) =
        overview.unplaced_csrs.iter().partition(|row| row.status != Status::Fine);
    let csr = |row: &&CsrRow| {
        [
            marked(row.status, row.status.word()),
            value(&row.name),
            row.kind.clone().into(),
            row.summary.clone().into(),
        ]
    };
    if let Some(csrs) = table(["Status", "CSR", "Request", "Why"], open.iter().map(csr)) {
        blocks.extend([heading(2, None, "Requests whose node the input does not show"), csrs]);
    }
    let rest = [
        (quiet.len(), "node", "with nothing to report"),
        (closed.len(), "approved CSR", "whose node is not shown"),
        (overview.other_csrs.len(), "CSR", "not for nodes"),
    ];
    let rest = rest
        .into_iter()
        .filter(|(number, ..)| *number > 0)
        .map(|(number, noun, what)| format!("{} {what}", count(number, noun)))
        .join("; ");
    blocks.extend((!rest.is_empty()).then(|| Block::Aside(format!("Not listed: {rest}.").into())));
    blocks
}

/// What is missing is said once. It gets a step only if it could change the answer, and has had none.
fn coverage(analysis: &Analysis, overview: &Overview, sections: &mut Sections) -> Vec<Block> {
    let is_to_collect = |row: &&CoverageRow| {
        build::could_change_answer(analysis, row)
            && !row.command.as_deref().is_some_and(|it| sections.has_given(it))
    };
    let (wanted, rest): (Vec<_>, Vec<_>) =
        overview.coverage.iter().filter(|row| row.essential).partition(is_to_collect);
    let state = |row: &CoverageRow| format!("{}: {}. ", row.topic, row.detail);
    let held: String = rest.into_iter().map(state).collect();
    let release = prose!["Release: ", overview.cluster.release_note.text.clone()];
    let mut blocks = vec![heading(2, None, "Evidence"), Block::Paragraph(prose![held, release])];
    for row in wanted {
        let collect = Step::offer(prose![state(row), row.weakens.clone()], row.command.clone());
        blocks.push(step(&collect));
        sections.note(collect);
    }
    blocks.extend(
        overview
            .problems
            .iter()
            .map(|problem| Block::Aside(prose![value(&problem.source), ": ", problem.message.clone()])),
    );
    blocks
}
