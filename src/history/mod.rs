//! What happened, according to the logs and objects, and the world that the approver saw at a moment.

mod attempt;
mod basis;
mod grouping;
mod index;
mod journal;
mod lookup;
mod past;
mod present;
mod release;
mod scenario;
mod topology;
mod years;

pub use attempt::{Attempt, End, KubeletSeen, LineRef};
pub use basis::Basis;
pub use index::{NearMiss, loose_ip};
pub use journal::ProcessEvent;

pub use present::{Moment, is_visible};
pub use release::{Detected, ReleaseSource};
pub use scenario::{Assumption, Scenario};
pub use topology::Topology;

use crate::approval::RuleSet;
use crate::evidence::{ClusterFact, Evidence, Release, Span, Time};
use index::Index;
use journal::Journal;
use years::LogTimes;

/// What the user says about the input, in place of what would be detected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    pub release: Option<Release>,
    pub at: Option<Time>,
    /// What is absent does not exist, and each kubelet presents its newest issued certificate.
    pub assume_complete: bool,
}

/// Evidence, put in order.
#[derive(Debug)]
pub struct History {
    pub evidence: Evidence,
    pub settings: Settings,
    pub release: Detected,
    pub rules: RuleSet,
    /// From the `timestamp` files.
    pub gather: Option<Span>,
    /// The moment of the replay: as set, else the end of the gather, else the latest time in the input.
    pub now: Option<Time>,
    /// Nothing in the input dates the logs, so their year is a placeholder.
    pub year_guessed: bool,
    pub topology: Topology,
    worded_as_latest: Option<bool>,
    times: LogTimes,
    journal: Journal,
    index: Index,
}

impl History {
    pub fn new(evidence: Evidence, settings: Settings) -> Self {
        let gathers = evidence.facts(|fact| match fact {
            ClusterFact::Gathered(span) => Some(*span),
            _ => None,
        });
        let gather = gathers.map(|(span, _)| span).reduce(Span::union);
        let dated = gather.map(|gather| gather.end).or_else(|| years::latest_dated(&evidence));
        let times = LogTimes::new(&evidence, gather, dated);
        let last_seen = gather.map(|gather| gather.end).or(dated.max(times.latest()));

        let topology = Topology::of(&evidence, settings.release.is_some());
        let release = Detected::from(&evidence, &topology);
        let worded_as_latest = release::machine_decides_alone(&evidence);
        let detected = release.rules(&evidence, dated.and(last_seen), worded_as_latest == Some(true));
        let rules = settings.release.map_or(detected, RuleSet::of);
        // The log was written by the real release, whatever rules are replayed.
        let journal = Journal::new(
            &evidence,
            &times,
            if release.source == ReleaseSource::Nothing { rules } else { detected },
        );
        let index = Index::new(&evidence);
        let year_guessed = dated.is_none() && last_seen.is_some();
        let now = settings.at.or(last_seen);
        Self {
            evidence,
            settings,
            release,
            rules,
            gather,
            now,
            year_guessed,
            topology,
            worded_as_latest,
            times,
            journal,
            index,
        }
    }
}
