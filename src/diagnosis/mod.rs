//! Causes, node status, timelines and remedies.
//!
//! Three accounts stay apart: the CSR object decides the outcome, the log gives the reason, and replay
//! fills the gaps and predicts.

mod cause;
mod conflict;
mod entry;
mod health;
mod held_up;
mod identify;
mod ids;
mod logged;
mod nodes;
mod refusal;
mod remedy;
mod status;
mod stuck;
mod timeline;
mod what_if;

pub use cause::{Cause, Code, EgressObstacle, Finding, MachineLacked, Mismatch, NoMachine};
pub use conflict::{Conflict, Upgrade};
pub use entry::{Approver, CsrFacts, Diagnosed, Kind, Leftover, State};
pub use health::Outage;
pub use ids::{CsrId, NodeId, Scope, Selection};
pub use nodes::{NodeDiagnosis, Situation};
pub use remedy::{Checklist, Danger, Remedy, Repair, Wait};
pub use status::Status;
pub use timeline::{EventKind, TimelineEvent, When};
pub use what_if::Prospect;

use crate::evidence::{Evidence, MachineApi, Time};
use crate::history::{History, Moment, Scenario, Settings};
use health::Health;

/// Everything concluded about a case. Traces and sentences are made on request.
#[derive(Debug)]
pub struct Analysis {
    pub history: History,
    /// The state as gathered.
    pub present: Moment,
    /// Oldest first.
    pub facts: Vec<CsrFacts>,
    /// By name.
    pub nodes: Vec<NodeDiagnosis>,
    /// Causes that hold for the whole cluster.
    pub cluster: Vec<Finding>,
    health: Health,
    /// When the machine approver last judged or approved anything.
    last_work: Option<Time>,
}

impl Analysis {
    pub fn new(evidence: Evidence, settings: Settings) -> Self {
        let history = History::new(evidence, settings);
        let present = history.moment(&Scenario::default());
        let health = Health::of(&history, &present);
        let csrs = identify::entries(&history);
        let own = csrs.iter().filter(|entry| entry.approver == Some(Approver::Machine));
        let last_work =
            own.filter_map(|entry| entry.approved).chain(history.last_verdict(MachineApi::OpenShift)).max();
        let mut analysis =
            Self { history, present, facts: csrs, nodes: Vec::new(), cluster: Vec::new(), health, last_work };

        let found: Vec<_> = analysis.csrs().map(Diagnosed::diagnose).collect();
        for (entry, diagnosis) in analysis.facts.iter_mut().zip(found) {
            entry.diagnosis = diagnosis;
        }
        analysis.nodes = nodes::entries(&analysis);
        analysis.cluster = health::cluster_causes(&analysis);
        analysis
    }

    pub fn csr(&self, id: CsrId) -> Option<Diagnosed<'_>> {
        self.facts.get(id.0).map(|entry| Diagnosed {
            analysis: self,
            id,
            facts: entry,
            diagnosis: &entry.diagnosis,
        })
    }

    pub fn csrs(&self) -> impl DoubleEndedIterator<Item = Diagnosed<'_>> {
        self.facts.iter().enumerate().map(|(at, entry)| Diagnosed {
            analysis: self,
            id: CsrId(at),
            facts: entry,
            diagnosis: &entry.diagnosis,
        })
    }

    pub fn csrs_of<'a>(&'a self, node: &'a NodeDiagnosis) -> impl DoubleEndedIterator<Item = Diagnosed<'a>> {
        node.csrs.iter().filter_map(|id| self.csr(*id))
    }

    pub fn node(&self, id: NodeId) -> Option<&NodeDiagnosis> {
        self.nodes.get(id.0)
    }

    pub fn node_named(&self, name: &str) -> Option<&NodeDiagnosis> {
        self.nodes.get(self.nodes.binary_search_by(|node| (*node.name).cmp(name)).ok()?)
    }
}
