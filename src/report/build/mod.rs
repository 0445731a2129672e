//! Fills the view models from an analysis.

mod addresses;
mod audit;
mod changes;
mod checks;
mod columns;
mod coverage;
mod csr;
mod csr_row;
mod dangers;
mod decoded;
mod fields;
mod files;
mod findings;
mod forecast;
mod lines;
mod overview;
mod plan;
mod reply;
mod search_terms;
mod symptoms;
mod time_axis;
mod timeline;
mod trials;
mod what_if;

pub use csr::{csr, signature};
pub use decoded::decoded;
pub use files::{all_text, file_index, source_window};
pub use forecast::forecast;
pub use overview::overview;
pub use plan::{PlanOptions, plan};
pub use reply::reply;
pub use timeline::{events, node};
pub use what_if::what_if;
