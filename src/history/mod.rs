//! What happened, and the world at a moment.

mod basis;
mod scenario;

pub use basis::Basis;
pub use scenario::{Assumption, Scenario};
