//! Every explanatory sentence. Each says what happened, why, and to what effect, with the real values
//! and no more certainty than its basis allows.

pub mod audit;
pub mod catalog;
pub mod change;
pub mod checks;
pub mod cluster;
pub mod collection;
pub mod commands;
pub mod coverage;
pub mod danger;
pub mod decoded;
pub mod events;
pub mod forecast;
pub mod many;
pub mod node;
pub mod outcome;
pub mod plan;
pub mod reply;
pub mod shutdown;
pub mod symptom;
pub mod verdicts;
pub mod what_if;

mod agent;
mod cause;
mod claim;
mod detour;
mod headline;
mod machine;
mod manual;
mod notes;
mod outage;
mod prose;
mod refused;
mod remedy;
mod repair;
mod rules;
mod step;
mod summary;
mod unexplained;
mod words;

pub use cause::{cluster_claim, explanation};
pub use claim::{Citation, Claim};
pub use headline::headline;
pub use notes::{Note, notes, upgrade};
pub(crate) use prose::prose;
pub use prose::{Prose, Run};
#[cfg(test)]
pub use remedy::view as remedy_view;
pub use remedy::{cluster_step, next_step, remedies};
pub use step::{RemedyView, Step};
pub use summary::summary;
pub use words::{argument, count, is_plain_name, near_miss, value};
