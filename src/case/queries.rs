//! What the shells ask of a case.

use super::{Case, Error};
use crate::explain::future::{shutdown, what_if};
use crate::report::batch::BatchRow;
use crate::report::build::{self, ApproverLane};
use crate::report::render;
use crate::report::view::{
    Assumption, CaseVerdict, CsrId, CsrView, FileIndex, ForecastView, NodeId, NodeView, Overview, Problem,
    Prose, Scenario, SourceQuery, SourceWindow, Time, WhatIfView,
};

impl Case {
    pub(crate) fn overview(&self) -> Result<Overview, Error> {
        self.usable()?;
        let mut overview = build::overview(&self.analysis);
        overview.notices.splice(..0, self.notices());
        Ok(overview)
    }

    pub(crate) fn verdict(&self) -> CaseVerdict {
        self.analysis.verdict
    }

    /// The end of the last gather. Without one it is the moment of the replay, if the input shows its year.
    pub(crate) fn gathered(&self) -> Option<Time> {
        let history = &self.analysis.history;
        history.gather.map(|gather| gather.end).or(history.now.filter(|_| !history.year_guessed))
    }

    pub(crate) fn row(&self, input: &str) -> BatchRow {
        BatchRow::new(input, &self.analysis)
    }

    pub(crate) fn node(&self, id: NodeId) -> Option<NodeView> {
        self.analysis
            .node(id)
            .map(|node| build::node(&self.analysis, node, &ApproverLane::new(&self.analysis)))
    }

    pub(crate) fn csr(&self, id: CsrId) -> Option<CsrView> {
        self.analysis.csr(id).map(|csr| build::csr(csr, &self.scenario))
    }

    pub(crate) fn csr_markdown(&self, id: CsrId) -> Option<String> {
        self.csr(id).map(|csr| render::markdown(&render::csr_blocks(&csr)))
    }

    pub(crate) fn check_signature(&self, id: CsrId) -> Prose {
        self.analysis.csr(id).map(build::signature).unwrap_or_default()
    }

    pub(crate) fn forecast(&self, only: Option<NodeId>, back_on: Option<Time>) -> Option<ForecastView> {
        // No certificate ends before a date that has passed, so that would always get a reassuring answer.
        let Some(gathered) = self.gathered().filter(|gathered| back_on.is_some_and(|time| time < *gathered))
        else {
            return build::forecast(&self.analysis, only, back_on);
        };
        let mut view = build::forecast(&self.analysis, only, None)?;
        view.shutdown.outcome.insert_str(0, &shutdown::date_has_passed(gathered));
        Some(view)
    }

    pub(crate) fn files(&self, find: &str) -> FileIndex {
        build::file_index(&self.analysis.history, find)
    }

    pub(crate) fn source(&self, query: &SourceQuery) -> Option<SourceWindow> {
        let mut window = build::source_window(&self.analysis, query)?;
        if self.receipt.is_some() && window.note.is_none() {
            window.note =
                Some("A shared case holds excerpts only, written out again from their values.".to_owned());
        }
        Some(window)
    }

    pub(crate) fn assume(&mut self, scenario: Scenario) {
        self.scenario = scenario;
    }

    /// Why this cannot be assumed beside `others`.
    pub(crate) fn objection(&self, assumption: &Assumption, others: &[Assumption]) -> Option<String> {
        if self.node_named(assumption.node()).is_none() {
            return Some(what_if::NO_SUCH_NODE.to_owned());
        }
        self.analysis.history.objection(assumption, others).as_ref().map(what_if::objection)
    }

    pub(crate) fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    pub(crate) fn what_if(&self) -> WhatIfView {
        build::what_if(&self.analysis, &self.scenario)
    }

    pub(crate) fn node_named(&self, name: &str) -> Option<NodeId> {
        self.analysis.node_named(name).map(|node| node.id)
    }

    pub(crate) fn node_names(&self) -> impl Iterator<Item = &str> {
        self.analysis.nodes.iter().map(|node| &*node.name)
    }

    pub(crate) fn problems(&self) -> &[Problem] {
        &self.analysis.history.latest.problems
    }
}
