//! What one text shows of one host: its journal, its console, `systemctl status`, or an error of its callers.

mod kinds;

pub use kinds::{ErrorKind, LineKind, Progress, Trouble};

use super::names::{NodeName, SourcePath};
use super::source::Origin;
use super::stamp::Stamp;
use super::symptom::Whereabouts;
use super::time::{Duration, Time};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HostLog {
    pub source: SourcePath,
    /// Unknown on a console, and for `localhost`.
    pub host: Whereabouts,
    /// Its oldest and its newest line.
    pub first: LogPoint,
    pub last: LogPoint,
    /// It is too long to be lines that someone picked, so an error that it stops showing has ceased.
    pub is_whole: bool,
    /// The latest run of each kind of line that it holds.
    pub runs: Vec<LineRun>,
}

/// Lines of one kind, with no long pause between them, and no success if they are errors.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineRun {
    pub kind: LineKind,
    pub first: LogPoint,
    pub last: LogPoint,
    /// At least so many: of a streamed journal only a line a minute is kept.
    pub count: u32,
    /// From the latest of its most telling lines. Empty for progress.
    pub error: HostError,
}

/// Where and when a line was written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LogPoint {
    pub line: u32,
    /// Its place among the host's lines, oldest first, however the text is sorted.
    pub order: u32,
    pub stamp: Stamp,
    /// The time since boot, which is all that a console shows.
    pub uptime: Option<Duration>,
}

/// What an error says.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HostError {
    /// `None` if the line was cut before it, or is of no known kind.
    pub kind: Option<ErrorKind>,
    /// The error's own words, kept short. A redacted share has none.
    pub quote: Option<String>,
    /// The name or address that was dialled, and its port.
    pub server: Option<String>,
    pub port: Option<u16>,
    /// Of an `x509` error: the time on the host's clock.
    pub clock: Option<Time>,
    /// When the certificate begins, or ended.
    pub boundary: Option<Time>,
    /// The name that the kubelet uses, where the error is about that.
    pub used_name: Option<NodeName>,
    /// The name in its credential.
    pub credential_name: Option<NodeName>,
    /// The systemd unit that failed, such as `crio.service`.
    pub unit: Option<String>,
    /// Ignition's attempt, or systemd's restart counter.
    pub tries: Option<u32>,
    /// systemd will not start the unit again.
    pub is_final: bool,
}

impl HostLog {
    pub fn origin(&self, point: LogPoint) -> Origin {
        Origin { source: self.source.clone(), line: point.line }
    }
}

impl LogPoint {
    /// How long after `earlier` it was written, if their times can be compared.
    pub fn since(self, earlier: Self) -> Option<Duration> {
        self.stamp.since(earlier.stamp).or_else(|| Some(self.uptime? - earlier.uptime?))
    }
}
