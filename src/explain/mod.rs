//! Every explanatory sentence.

mod prose;

pub(crate) use prose::prose;
pub use prose::{Citation, Prose, Run};
