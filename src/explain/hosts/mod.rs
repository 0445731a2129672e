//! What is said of a node or a host as a whole.

pub mod change;
pub(super) mod errors;
pub mod events;
pub mod node;
pub mod progress;
pub mod steps;
pub mod symptom;
