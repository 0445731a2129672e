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
pub enum Exit {
    Unusable,
    Passed,
    Failed,
}

impl Exit {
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

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(match exit {
            Exit::Passed => 0,
            Exit::Failed => 1,
            Exit::Unusable => 2,
        })
    }
}
