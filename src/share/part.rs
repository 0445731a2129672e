//! The nodes and CSRs that a share is about.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::approval::judged_name;
use crate::diagnosis::{Analysis, Danger, Diagnosed, NodeDiagnosis, Scope};
use crate::evidence::Time;
use crate::history::History;

/// How much of the logs is kept. Each is tried in turn, until the answers are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// The first and last of each run of like attempts, timed to the millisecond.
    Folded,
    /// Every attempt.
    Unfolded,
    /// Every line that was understood, in its place. Only for a whole case.
    Verbatim,
}

pub struct Part<'a> {
    pub analysis: &'a Analysis,
    pub detail: Detail,
    /// Whether redaction follows.
    pub is_redacted: bool,
    pub nodes: Vec<&'a NodeDiagnosis>,
    pub csrs: Vec<Diagnosed<'a>>,
    /// When each timed snapshot ended, oldest first.
    pub gathered: Vec<Time>,
    scope: Scope,
    names: BTreeSet<&'a str>,
}

impl<'a> Part<'a> {
    pub fn new(analysis: &'a Analysis, scope: Scope, detail: Detail, is_redacted: bool) -> Self {
        let chosen = analysis.nodes.iter().filter(|node| match scope {
            Scope::Node(id) => node.id == id,
            Scope::NodesWithFindings => {
                node.has_findings() || analysis.forecast_of(&node.name).is_some_and(|it| it.is_warning())
            }
            Scope::Everything => true,
        });
        // A request in another node's name is judged on its sender's objects, so those are needed too.
        let senders = chosen
            .clone()
            .flat_map(|node| analysis.csrs_of(node))
            .filter_map(|csr| analysis.node_named(judged_name(analysis.history.rules, csr.object()?)));
        // Without its Node, the recipient would not be warned that a requested address is another node's.
        let stuck = chosen.clone().filter_map(|node| analysis.csr(node.csr()?));
        let holders = stuck.filter_map(|csr| match csr.danger()? {
            Danger::AddressOfAnotherNode { node, .. } => analysis.node_named(&node),
            _ => None,
        });
        let nodes = chosen.chain(senders).chain(holders).sorted_by_key(|node| node.id);
        let nodes = nodes.dedup_by(|a, b| a.id == b.id).collect_vec();
        let names: BTreeSet<&str> = nodes.iter().map(|node| &*node.name).collect();
        let csrs = analysis.csrs().filter(|csr| match &csr.facts.node {
            Some(node) => names.contains(&**node),
            None => scope == Scope::Everything || (scope == Scope::NodesWithFindings && csr.is_live()),
        });
        let gathered = analysis.history.evidence.snapshots.iter().filter_map(|snapshot| snapshot.taken);
        let gathered = gathered.map(|taken| taken.end).sorted().collect();
        Self { analysis, detail, is_redacted, nodes, csrs: csrs.collect(), gathered, scope, names }
    }

    pub fn history(&self) -> &'a History {
        &self.analysis.history
    }

    /// Whether it is the sender's whole case.
    pub fn is_whole(&self) -> bool {
        self.scope == Scope::Everything
    }

    /// A whole case has every node, even one that has been deleted.
    pub fn has_node(&self, name: &str) -> bool {
        self.is_whole() || self.names.contains(name)
    }
}
