//! Positions in one analysis. They hold no names, so they can stand in the address bar, and they
//! change when input is added.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct NodeId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CsrId(pub usize);

/// What is on screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Selection {
    #[default]
    Overview,
    Node(NodeId),
    Csr(CsrId),
}

/// How much of a case an export or a link holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scope {
    Node(NodeId),
    NodesWithFindings,
    #[default]
    Everything,
}
