//! Logs: each understood line is a pattern and the values that it captured.

mod actor;
pub mod fault;
mod pattern;
mod statement;
mod table;
mod template;

use std::sync::Arc;

pub use actor::Actor;
pub use fault::ApiFault;
pub use pattern::{ApiCall, Meaning, Pattern, Slot};
pub use statement::{Fit, Statement};

use super::{SourcePath, Stamp};

/// The lines of one program in one file, in file order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Log {
    pub source: SourcePath,
    pub actor: Actor,
    pub events: Vec<LogEvent>,
    /// The times of the first and last line, understood or not.
    pub first: Stamp,
    pub last: Stamp,
    /// Lines that match no pattern.
    pub unknown_lines: u32,
    /// Lines may be missing from the middle, as in a paste or after `grep`, so silence proves nothing.
    pub excerpt: bool,
    /// In shared evidence the lines of each attempt stand together, whatever ran beside it.
    pub in_sequence: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogEvent {
    pub line: u32,
    pub stamp: Stamp,
    /// klog's `I`, `W`, `E` or `F`.
    pub severity: Option<char>,
    /// The host of a journal line.
    pub host: Option<Arc<str>>,
    /// Shared between identical lines, of which a long log mostly consists.
    pub statement: Arc<Statement>,
    /// In shared evidence: how many attempts like the one that begins here were left out before it.
    pub folded: u32,
}

impl Log {
    pub fn sort_key(&self) -> impl Ord + '_ {
        (&self.source, self.actor, self.events.first().map(|event| event.line), self.first, self.events.len())
    }
}
