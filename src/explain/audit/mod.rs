//! What the audit log shows, and where one would settle a question.

mod approver;
mod burst;
mod event;
mod request;

pub use approver::approver_story;
pub use burst::{burst_claim, burst_step, burst_title};
pub use event::{by_whom, effect, intervention};
pub use request::{caught_up, citations, notes, who, why};
