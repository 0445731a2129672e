//! The mark beside a check, an address or a verdict.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tick {
    Yes,
    No,
    Unknown,
    NotApplicable,
}

impl Tick {
    pub fn symbol(self) -> char {
        match self {
            Self::Yes => '✔',
            Self::No => '✖',
            Self::Unknown => '?',
            Self::NotApplicable => '–',
        }
    }
}
