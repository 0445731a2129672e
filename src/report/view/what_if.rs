//! Which verdicts a scenario changes.

use serde::{Deserialize, Serialize};

use super::{Assumption, CsrId, NodeId, Prose, Tick};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WhatIfView {
    /// The rules and the moment, where they were chosen.
    pub settings: Vec<String>,
    /// One for each assumption of the scenario, in order.
    pub assumptions: Vec<String>,
    /// "3 CSRs change. 1 node is still blocked."
    pub summary: String,
    /// One for each node, kind and change of verdict.
    pub changes: Vec<VerdictChange>,
    /// Nodes that are stuck now and whose request would be approved.
    pub freed: Vec<NodeId>,
    /// By name, for each node of which something is assumed.
    pub trials: Vec<(String, Trial)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct VerdictChange {
    /// The newest of the CSRs that change.
    pub csr: CsrId,
    pub count: usize,
    /// "worker-8 serving"
    pub subject: String,
    /// "refused"
    pub before: String,
    /// "would be approved"
    pub after: String,
}

/// "Would it pass?" for one request.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    /// All that is assumed of it.
    pub assumed: Vec<String>,
    /// For what stops it as gathered.
    pub fixes: Vec<Fix>,
    /// `None` until something is assumed.
    pub answer: Option<Answer>,
    /// For what stops it after that.
    pub next: Vec<Fix>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    /// "Machine of worker-8 lists 10.9.2.107 as InternalIP"
    pub label: String,
    pub assumption: Assumption,
    pub is_assumed: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub tick: Tick,
    pub text: Prose,
}
