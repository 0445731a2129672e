//! How a claim is known.

use serde::{Deserialize, Serialize};

/// From the firmest to the weakest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    /// A log or an object says so.
    Recorded,
    /// Rules and timestamps imply it.
    Inferred,
    /// It rests on a what-if.
    Assumed,
    Unknown,
}
