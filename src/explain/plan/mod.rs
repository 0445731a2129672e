//! The sentences of an approval plan.

mod reason;
mod story;

pub use reason::reason;
pub use story::{Obstacle, evidence_age, headline, story, withheld};
