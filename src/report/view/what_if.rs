//! Which verdicts a scenario changes.

use serde::{Deserialize, Serialize};

use super::{CsrId, NodeId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WhatIfView {
    /// One for each assumption of the scenario, in order.
    pub assumptions: Vec<String>,
    /// "3 CSRs change. 1 node is still blocked."
    pub summary: String,
    /// One for each node, kind and change of verdict.
    pub changes: Vec<VerdictChange>,
    /// Nodes that are stuck now and whose request would be approved.
    pub freed: Vec<NodeId>,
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
