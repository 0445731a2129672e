//! How a node is doing.

use serde::{Deserialize, Serialize};

/// Worst first.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::EnumIter,
)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Blocked,
    /// Works until its certificate expires.
    AtRisk,
    Unclear,
    Waiting,
    Fine,
}

impl Status {
    pub fn is_stuck(self) -> bool {
        matches!(self, Self::Blocked | Self::AtRisk)
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Blocked => "Blocked",
            Self::AtRisk => "At risk",
            Self::Unclear => "Unclear",
            Self::Waiting => "Waiting",
            Self::Fine => "Fine",
        }
    }

    pub fn symbol(self) -> char {
        match self {
            Self::Blocked => '✖',
            Self::AtRisk => '▲',
            Self::Unclear => '?',
            Self::Waiting => '○',
            Self::Fine => '✔',
        }
    }
}
