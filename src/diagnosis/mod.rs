//! Causes, node status, timelines and remedies.

mod ids;
mod status;

pub use ids::{CsrId, NodeId, Scope, Selection};
pub use status::Status;
