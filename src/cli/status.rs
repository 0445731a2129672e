//! The exit status.

use std::process::ExitCode;

use clap::ValueEnum;

use crate::report::view::CaseVerdict;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum FailOn {
    /// The verdict is problem
    Problem,
    /// The verdict is not clear
    Incomplete,
}

/// Of several inputs, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Unusable,
    Passed,
    Failed,
}

impl Outcome {
    /// An input that could not be used has no verdict.
    pub fn of(is_blocked: bool, verdict: Option<CaseVerdict>, fail_on: Option<FailOn>) -> Self {
        let fails = match fail_on {
            Some(FailOn::Problem) => verdict == Some(CaseVerdict::Problem),
            Some(FailOn::Incomplete) => verdict != Some(CaseVerdict::Clear),
            None => false,
        };
        match verdict {
            _ if is_blocked || fails => Self::Failed,
            Some(_) => Self::Passed,
            None => Self::Unusable,
        }
    }
}

impl From<Outcome> for ExitCode {
    fn from(outcome: Outcome) -> Self {
        Self::from(match outcome {
            Outcome::Passed => 0,
            Outcome::Failed => 1,
            Outcome::Unusable => 2,
        })
    }
}
