//! What a report says about single nodes, after its summary.

use itertools::Itertools;

use super::blocks::{Block, claim, heading, join_steps, next_step, sources, step, table};
use super::csr_layout::{csr_details, csr_heading};
use crate::diagnosis::{Analysis, NodeDiagnosis};
use crate::explain::{count, own_remedy, prose, value};
use crate::report::build::{self, ApproverLane};
use crate::report::view::{
    CsrView, EventView, NodeView, Overview, Prose, RemedyView, Scenario, Span, Step, When,
};

/// Makes the sections, and remembers what the report has said so far.
pub(super) struct Sections<'a> {
    analysis: &'a Analysis,
    scenario: &'a Scenario,
    approver: ApproverLane<'a>,
    explanations: Vec<Prose>,
    steps: Vec<Step>,
    remedy_titles: Vec<String>,
}

impl<'a> Sections<'a> {
    pub fn after(overview: &Overview, analysis: &'a Analysis, scenario: &'a Scenario) -> Self {
        let claims = overview.findings.iter().flat_map(|it| [&it.explanation].into_iter().chain(&it.others));
        Self {
            analysis,
            scenario,
            approver: ApproverLane::new(analysis),
            explanations: claims.map(|claim| claim.text.clone()).collect(),
            steps: overview.findings.iter().filter_map(|finding| finding.next_step.clone()).collect(),
            remedy_titles: Vec::new(),
        }
    }

    /// One section for each cause. Nodes that share it, and need the same, are counted.
    pub fn of_examples(&mut self, nodes: &[&'a NodeDiagnosis]) -> Vec<Block> {
        let analysis = self.analysis;
        let likeness = |node: &NodeDiagnosis| {
            let csr = node.csr().and_then(|id| analysis.csr(id));
            let cause = analysis.cause_of(node).or(csr.map(|csr| csr.filed_under()));
            let remedy = csr.and_then(own_remedy).map(|remedy| remedy.view.title);
            let danger = analysis
                .danger_of(node)
                .map(|(_, danger)| danger.threats.first().map(std::mem::discriminant));
            // A what-if has an answer of its own for each node that it is about.
            let is_assumed =
                self.scenario.assumptions.iter().any(|assumption| *assumption.node() == node.name);
            (node.status, cause, csr.map(|csr| csr.facts.kind), remedy, danger, is_assumed.then_some(node.id))
        };
        let alike = nodes.iter().enumerate().into_group_map_by(|(_, node)| likeness(node));
        let examples = alike.into_values().filter_map(|nodes| Some((*nodes.first()?, nodes.len() - 1)));
        let examples = examples.sorted_by_key(|((place, _), _)| *place).collect_vec();
        examples.into_iter().flat_map(|((_, node), others)| self.of_node(node, others)).collect()
    }

    /// `others` are the nodes that it stands for.
    pub fn of_node(&mut self, node: &NodeDiagnosis, others: usize) -> Vec<Block> {
        let view = build::node(self.analysis, node, &self.approver);
        let mut blocks =
            vec![heading(2, Some(view.status), prose![value(&view.name), ": ", view.headline.clone()])];
        blocks.extend((others > 0).then(|| {
            let others = count(others, "other node");
            Block::Aside(format!("It stands for {others} with this cause. A report on one node gives that node's own details.").into())
        }));
        blocks
            .extend(view.machine.as_deref().map(|machine| Block::Aside(prose!["Machine ", value(machine)])));
        if let Some(explanation) =
            view.explanation.as_ref().filter(|it| !self.explanations.contains(&it.text))
        {
            blocks.extend(join_steps(&view.steps).into_iter().chain(claim(explanation)));
        }
        // The summary gives only a first step, and those after it need it beside them.
        if view.next_steps.iter().any(|step| !self.has_said(step)) {
            blocks.extend(view.next_steps.first().map(next_step));
            blocks.extend(view.next_steps.iter().skip(1).map(step));
            self.steps.extend(view.next_steps.iter().cloned());
        }
        blocks.extend(timeline(&view));
        if let Some(csr) = node.csr().and_then(|id| self.analysis.csr(id)) {
            let view = self.with_new_remedies(build::csr(csr, self.scenario));
            blocks.push(csr_heading(&view, 3));
            blocks.extend(csr_details(&view, 3));
        }
        blocks
    }

    pub fn of_lone_csr(&mut self, view: CsrView) -> Vec<Block> {
        let view = self.with_new_remedies(view);
        let explanation = claim(&view.explanation)
            .into_iter()
            .filter(|_| !self.explanations.contains(&view.explanation.text));
        [csr_heading(&view, 2)].into_iter().chain(explanation).chain(csr_details(&view, 2)).collect()
    }

    pub fn has_given(&self, command: &str) -> bool {
        self.steps.iter().filter_map(|step| step.command.as_deref()).any(|given| given.contains(command))
    }

    pub fn note(&mut self, step: Step) {
        self.steps.push(step);
    }

    /// The summary's step may go on to say that other nodes need it too.
    fn has_said(&self, step: &Step) -> bool {
        let text = step.text.to_string();
        self.steps.iter().any(|said| said.text.to_string().starts_with(&text))
            || (step.collects() && step.command.as_deref().is_some_and(|command| self.has_given(command)))
    }

    fn with_new_remedies(&mut self, mut view: CsrView) -> CsrView {
        let is_new = |remedy: &RemedyView| {
            !self.remedy_titles.contains(&remedy.title)
                && !remedy.steps.iter().all(|step| self.has_said(step))
        };
        view.remedies.retain(is_new);
        self.remedy_titles.extend(view.remedies.iter().map(|remedy| remedy.title.clone()));
        view
    }
}

fn timeline(node: &NodeView) -> Vec<Block> {
    let picture = node.clock.map(|clock| Block::Picture { clock, lanes: node.lanes.clone() });
    let mut day = None;
    let event = |event: &EventView| {
        let date = event.when.map(|when| when.span().start.format_day("%Y-%m-%d ", "%b %-d "));
        let date = if date == day { None } else { date.inspect(|date| day = Some(date.clone())) };
        [
            prose![date, event.when.map(when)],
            event.claim.text.clone(),
            sources(event.claim.basis, &event.claim.citations).into(),
        ]
    };
    picture
        .into_iter()
        .chain(table(["Time (UTC)", "Event", "Source"], node.events.iter().map(event)))
        .collect()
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
        When::During(span) | When::Within(span) if span.start.seconds() == span.end.seconds() => {
            span.start.into()
        }
        When::During(span) => prose![span.start, " to ", end(span)],
        When::Within(span) => prose!["between ", span.start, " and ", end(span)],
    }
}
