//! What a report says, and in which order.

use itertools::Itertools;

use super::Block;
use crate::diagnosis::Analysis;
use crate::explain::{count, prose, value};
use crate::report::build;
use crate::report::view::{
    AddressTable, CheckCell, CheckTable, Claim, CsrRow, CsrView, Event, Have, NodeRow, NodeView, Overview,
    Prose, Scenario, Scope, Span, Status, Step, Tick, WhatIfView, When,
};

pub struct Contents<'a> {
    pub scope: Scope,
    /// Give each node with findings a section of its own. A single node always gets one.
    pub expanded: bool,
    pub scenario: &'a Scenario,
    /// What the case says of itself, such as that it is shared evidence.
    pub notices: &'a [Prose],
}

pub fn document(analysis: &Analysis, contents: &Contents) -> Vec<Block> {
    let mut overview = build::overview(analysis);
    let only = if let Scope::Node(id) = contents.scope { Some(id) } else { None };
    if let Some(id) = only {
        overview.findings.retain(|finding| finding.cluster_wide);
        overview.nodes.retain(|node| node.id == id);
    }
    let mut blocks = summary(&overview, contents.notices);
    if !contents.scenario.is_empty() {
        blocks.extend(what_if(&build::what_if(analysis, contents.scenario)));
    }
    if only.is_none() {
        blocks.extend(rows(analysis, &overview));
    }
    blocks.extend(coverage(&overview));
    let nodes = overview.nodes.iter().filter_map(|row| analysis.node(row.id));
    for node in nodes.filter(|node| only.is_some() || (contents.expanded && node.has_findings())) {
        blocks.extend(node_blocks(&build::node(analysis, node)));
        let deciding = node.csr().and_then(|id| analysis.subject(id));
        blocks.extend(
            deciding.into_iter().flat_map(|subject| csr_blocks(&build::csr(subject, contents.scenario), 3)),
        );
    }
    // A CSR on its own is worth decoding in full.
    if let ([_], Some(subject), None) = (&analysis.csrs[..], analysis.subjects().next(), only)
        && !(contents.expanded
            && analysis.nodes.iter().any(|node| node.has_findings() && node.csr().is_some()))
    {
        blocks.extend(csr_blocks(&build::csr(subject, contents.scenario), 2));
    }
    blocks
}

fn heading(level: usize, status: Option<Status>, text: impl Into<Prose>) -> Block {
    Block::Heading { level, status, text: text.into() }
}

fn claim(claim: &Claim) -> [Block; 2] {
    [Block::Paragraph(claim.text.clone()), Block::Sources(claim.basis, claim.citations.clone())]
}

fn next_step(step: Option<&Step>) -> Option<Block> {
    step.map(|step| Block::Step {
        number: None,
        text: prose!["Next: ", step.text.clone()],
        command: step.command.clone(),
    })
}

fn table<const N: usize>(header: [&str; N], rows: impl IntoIterator<Item = [Prose; N]>) -> Option<Block> {
    let rows: Vec<_> = rows.into_iter().map(Vec::from).collect();
    (!rows.is_empty()).then(|| Block::Table { header: header.map(str::to_owned).into(), rows })
}

fn status(status: Status) -> Prose {
    format!("{} {}", status.symbol(), status.word()).into()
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
    blocks.extend(notices.iter().chain(&overview.notices).cloned().map(Block::Paragraph));
    for finding in &overview.findings {
        blocks.push(heading(2, Some(finding.status), format!("{} ({})", finding.title, finding.extent)));
        blocks.extend(claim(&finding.explanation));
        blocks.extend(next_step(finding.next_step.as_ref()));
    }
    blocks
}

fn what_if(view: &WhatIfView) -> Vec<Block> {
    let assumed =
        view.assumptions.iter().map(|assumption| Block::Aside(format!("Assumed: {assumption}").into()));
    let changes = view.changes.iter().map(|change| {
        [
            value(&change.subject),
            change.count.to_string().into(),
            change.before.clone().into(),
            change.after.clone().into(),
        ]
    });
    let opening = [heading(2, None, "What if"), Block::Paragraph(view.summary.clone().into())];
    opening.into_iter().chain(assumed).chain(table(["Request", "CSRs", "Now", "Then"], changes)).collect()
}

fn rows(analysis: &Analysis, overview: &Overview) -> Vec<Block> {
    let (told, quiet): (Vec<&NodeRow>, Vec<&NodeRow>) =
        overview.nodes.iter().partition(|row| analysis.node(row.id).is_some_and(|node| node.has_findings()));
    let node = |row: &&NodeRow| {
        [
            status(row.status),
            value(&row.name),
            row.kind.clone().into(),
            row.summary.clone().into(),
            row.stuck_for.clone().into(),
        ]
    };
    let mut blocks = Vec::new();
    if let Some(nodes) = table(["Status", "Node", "Request", "Why", "For"], told.iter().map(node)) {
        blocks.extend([heading(2, None, "Nodes"), nodes]);
    }
    let (open, closed): (Vec<&CsrRow>, Vec<&CsrRow>) =
        overview.unplaced_csrs.iter().partition(|row| row.status != Status::Fine);
    let csr = |row: &&CsrRow| {
        [status(row.status), value(&row.name), row.kind.clone().into(), row.summary.clone().into()]
    };
    if let Some(csrs) = table(["Status", "CSR", "Request", "Why"], open.iter().map(csr)) {
        blocks.extend([heading(2, None, "Requests whose node the input does not show"), csrs]);
    }
    let rest = [
        (quiet.len(), "node", "with nothing to report"),
        (closed.len(), "settled request", "of unnamed hosts"),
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

fn coverage(overview: &Overview) -> Vec<Block> {
    let essential = || overview.coverage.iter().filter(|row| row.essential);
    let held = essential().map(|row| format!("{}: {}", row.topic, row.detail)).join(". ");
    let release = prose!["Release: ", overview.cluster.release_note.text.clone()];
    let mut blocks = vec![heading(2, None, "Evidence"), Block::Paragraph(prose![held, ". ", release])];
    blocks.extend(essential().filter(|row| row.have != Have::All).map(|row| Block::Step {
        number: None,
        text: prose![format!("{}: ", row.topic), row.weakens.clone()],
        command: row.command.clone(),
    }));
    blocks.extend(
        overview
            .problems
            .iter()
            .map(|problem| Block::Aside(prose![value(&problem.source), ": ", problem.message.clone()])),
    );
    blocks
}

fn node_blocks(node: &NodeView) -> Vec<Block> {
    let mut blocks =
        vec![heading(2, Some(node.status), prose![value(&node.name), ": ", node.headline.clone()])];
    blocks.extend(node.machine.as_deref().map(|machine| Block::Aside(prose!["Machine ", value(machine)])));
    if node.csr.is_none() {
        blocks.extend(node.explanation.iter().flat_map(claim).chain(next_step(node.next_step.as_ref())));
    }
    blocks.extend(node.clock.map(|clock| Block::Picture { clock, lanes: node.lanes.clone() }));
    let mut day = None;
    let event = |event: &Event| {
        let date = event.when.map(|when| when.span().start.format("%Y-%m-%d "));
        let date = if date == day { None } else { date.inspect(|date| day = Some(date.clone())) };
        let source = event.claim.citations.first().map(|citation| format!(", {}", citation.label()));
        [
            prose![date, event.when.map(when)],
            event.claim.text.clone(),
            prose![event.claim.basis.to_string(), source],
        ]
    };
    blocks.extend(table(["Time (UTC)", "Event", "Source"], node.events.iter().map(event)));
    blocks
}

fn when(when: When) -> Prose {
    let end = |span: Span| {
        if span.start.utc().date() == span.end.utc().date() {
            span.end.clock()
        } else {
            span.end.format("%Y-%m-%d %H:%M:%S")
        }
    };
    match when {
        When::At(time) => time.into(),
        When::During(span) if span.start.seconds() == span.end.seconds() => span.start.into(),
        When::During(span) => prose![span.start, " to ", end(span)],
        When::Within(span) => prose!["between ", span.start, " and ", end(span)],
    }
}

pub fn csr_blocks(csr: &CsrView, level: usize) -> Vec<Block> {
    let kind = csr.kind.as_ref().map(|kind| format!(", {kind}"));
    let node = csr.node.as_ref().filter(|_| level < 3).map(|(_, node)| prose![", for ", value(node)]);
    let mut blocks =
        vec![heading(level, Some(csr.status), prose![value(&csr.name), kind, node, ": ", csr.state.clone()])];
    blocks.extend(claim(&csr.explanation));
    for note in &csr.notes {
        blocks.extend(claim(&Claim {
            text: prose![format!("{}. ", note.label), note.claim.text.clone()],
            ..note.claim.clone()
        }));
    }
    blocks.extend(
        csr.upgrade.clone().map(|answer| Block::Paragraph(prose!["Would upgrading fix this? ", answer])),
    );
    blocks.extend(csr.checks.iter().map(check_table));
    blocks.extend(csr.addresses.iter().flat_map(address_table));
    for remedy in csr.remedies.iter().filter(|_| csr.status != Status::Fine) {
        blocks.push(heading(level + 1, None, remedy.title.clone()));
        blocks.extend(remedy.caution.clone().map(Block::Paragraph));
        let number = |at: usize| (remedy.steps.len() > 1).then_some(at + 1);
        blocks.extend(remedy.steps.iter().enumerate().map(|(at, step)| Block::Step {
            number: number(at),
            text: step.text.clone(),
            command: step.command.clone(),
        }));
    }
    for (title, fields) in [("Request", &csr.request), ("Certificate", &csr.certificate)] {
        blocks.extend(table(
            [title, ""],
            fields.iter().map(|field| [field.label.clone().into(), value(&field.value)]),
        ));
    }
    blocks
}

fn tick(tick: Tick) -> Prose {
    tick.symbol().to_string().into()
}

fn check_table(checks: &CheckTable) -> Block {
    let cell = |cell: &CheckCell, detailed: bool| {
        let mut text = tick(cell.tick);
        text.say(detailed.then(|| cell.detail.clone()));
        text.say(cell.remark.as_ref().map(|remark| format!("({remark})")));
        text
    };
    let mut rows = Vec::new();
    let mut open = true;
    for row in &checks.rows {
        if row.depth == 0 {
            open = !row.quiet;
        } else if !open {
            continue;
        }
        let label = format!("{}{}", "\u{a0}\u{a0}".repeat(row.depth), row.label);
        let cells = row.cells.iter().map(|one| cell(one, one.tick != Tick::Yes && (row.depth > 0 || !open)));
        rows.push([label.into()].into_iter().chain(cells).collect());
    }
    rows.push(
        ["Verdict".into()]
            .into_iter()
            .chain(checks.verdicts.iter().map(|verdict| cell(verdict, true)))
            .collect(),
    );
    Block::Table { header: [&checks.title].into_iter().chain(&checks.columns).cloned().collect(), rows }
}

fn address_table(addresses: &AddressTable) -> Vec<Block> {
    let rows = addresses.rows.iter().map(|row| {
        let requested = row.requested_as.clone().unwrap_or_else(|| "no".to_owned());
        [value(&row.address), requested.into()]
            .into_iter()
            .chain(row.cells.iter().copied().map(tick))
            .collect()
    });
    let header =
        ["Address", "Requested"].map(str::to_owned).into_iter().chain(addresses.columns.iter().cloned());
    let near = addresses
        .rows
        .iter()
        .filter_map(|row| Some(Block::Aside(prose![value(&row.address), ": ", row.near_miss.clone()?])));
    [Block::Table { header: header.collect(), rows: rows.collect() }].into_iter().chain(near).collect()
}
