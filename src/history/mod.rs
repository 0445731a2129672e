//! What happened, according to the logs and objects, and the world that the approver saw at a moment.

mod audit;
mod cluster;
mod hosts;
mod joining;
mod logs;
mod near_miss;
mod snapshots;
mod support;
pub mod tolerance;
mod worlds;

pub use audit::{Changed, CsrTrail, Downtime, Effect, Scaled};
pub use cluster::release::{Detected, ReleaseSource};
pub use cluster::topology::Topology;
pub use hosts::expiries::Bounds;
pub use hosts::symptoms::PlacedSymptom;
pub use hosts::unserved::Unserved;
pub use joining::{ConfigFetch, FailureShownBy, FetchDoubt, ProviderFailure};
pub use joining::{HostText, Persistence, StandingError};
pub use logs::attempt::{Attempt, End, KubeletSeen, LineRef};
pub use logs::journal::{ProcessEvent, Record};
pub use near_miss::{NearMiss, loose_ip};
pub use snapshots::latest::Latest;
pub use snapshots::lookup::runs_windows;
pub use snapshots::sightings::Sighting;
pub use support::{Basis, Place, Support, Supported};
pub use worlds::assumed::listed_as;
pub use worlds::next_request::{bootstrap_request, serving_request};
pub use worlds::objection::Objection;
pub use worlds::past::Rebuilt;
pub use worlds::present::{Moment, is_visible};
pub use worlds::scenario::{Assumption, Scenario};

use std::collections::HashSet;
use std::sync::OnceLock;

use crate::approval::RuleSet;
use crate::evidence::{Evidence, Expiry, NodeName, Release, SnapshotId, SourceUse, Span, Time};
use audit::AuditTrail;
use hosts::ties::Ties;
use joining::{ControllerReports, ServerCoverage, last_reported};
use logs::journal::Journal;
use logs::years::LogTimes;
use snapshots::file_names::FileNames;
use snapshots::gathers::Gathers;
use snapshots::index::Index;
use snapshots::looks::Looks;
use snapshots::sequence::Sequence;

/// What the user says about the input, in place of what would be detected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    pub release: Option<Release>,
    pub at: Option<Time>,
    /// What is absent does not exist, and each kubelet presents its newest issued certificate.
    pub assume_complete: bool,
    /// For the forecast: when the cluster is back on, if it is shut down now.
    pub back_on: Option<Time>,
}

/// Evidence, put in order.
#[derive(Debug)]
pub struct History {
    /// As it was read.
    pub evidence: Evidence,
    pub latest: Latest,
    pub trail: AuditTrail,
    pub settings: Settings,
    pub release: Detected,
    pub rules: RuleSet,
    /// When the last gather was taken.
    pub gather: Option<Span>,
    /// The moment of the replay: as set, else the end of the gather, else the latest time in the input.
    pub now: Option<Time>,
    /// Nothing in the input dates the logs, so their year is a placeholder.
    pub year_guessed: bool,
    pub topology: Topology,
    pub looks: Looks,
    /// When Nodes were gathered, if that is too long before the rest to say whether they are Ready.
    pub nodes_seen_long_ago: Option<Time>,
    worded_as_latest: Option<bool>,
    sequence: Sequence,
    gathers: Gathers,
    times: LogTimes,
    journal: Journal,
    index: Index,
    symptoms: OnceLock<Vec<PlacedSymptom>>,
    host_texts: OnceLock<Vec<HostText>>,
    expiries: OnceLock<Vec<(Expiry, SnapshotId)>>,
    ties: OnceLock<Ties>,
    unserved: OnceLock<Unserved>,
    controller_reports: OnceLock<ControllerReports>,
    server_coverage: OnceLock<ServerCoverage>,
    other_approvers: OnceLock<cluster::approvers::OtherApprovers>,
    file_names: OnceLock<FileNames>,
    logged_spans: OnceLock<Vec<Span>>,
    csrs_listed_at: OnceLock<Option<Time>>,
    back_from_shutdown: OnceLock<Option<HashSet<NodeName>>>,
    is_in_first_day: OnceLock<bool>,
    /// When the installation ended.
    installed: OnceLock<Option<Time>>,
}

impl History {
    pub fn new(evidence: Evidence, settings: Settings) -> Self {
        let sequence = Sequence::new(&evidence);
        let gathers = Gathers::new(&evidence, &sequence);
        let mut latest = Latest::new(&evidence, &sequence, &gathers);
        let topology = Topology::of(&evidence, &latest, settings.release.is_some());
        topology.attribute_approver(&mut latest);
        let gather = gathers.last_taken(&sequence);
        let trail = AuditTrail::new(&evidence, &latest);
        let audited = trail.span.map(|span| span.end);
        let ruled = evidence.approvers.iter().filter_map(|fact| fact.value.value.time()).max();
        let dated = gather.map(|gather| gather.end).or_else(|| {
            let stated = logs::years::latest_dated(&latest).max(audited).max(ruled);
            stated.max(last_reported(&evidence, stated))
        });
        let times = LogTimes::new(&latest, gather, dated);
        let last_seen = gather
            .map(|gather| gather.end)
            .max(seen_after_gather(&sequence, gather))
            .filter(|_| gather.is_some())
            .or(dated.max(times.latest()));

        let nodes_seen_long_ago =
            last_seen.and_then(|now| hosts::ageing::forget_old_readiness(&mut latest, &sequence, now));

        let release = Detected::from(&latest, &topology);
        let worded_as_latest = cluster::release::machine_decides_alone(&latest);
        let detected = release.rules(&latest, dated.and(last_seen), worded_as_latest == Some(true));
        let rules = settings.release.map_or(detected, RuleSet::of);
        // The log was written by the real release, whatever rules are replayed.
        let journal = Journal::new(
            &latest,
            &times,
            if release.source == ReleaseSource::Nothing { rules } else { detected },
        );
        let index = Index::new(&latest, &evidence);
        let year_guessed = dated.is_none() && last_seen.is_some();
        let now = settings.at.or(last_seen);
        Self {
            looks: Looks::new(&evidence, &sequence, &gathers),
            nodes_seen_long_ago,
            evidence,
            latest,
            trail,
            sequence,
            gathers,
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
            symptoms: OnceLock::new(),
            host_texts: OnceLock::new(),
            expiries: OnceLock::new(),
            ties: OnceLock::new(),
            unserved: OnceLock::new(),
            controller_reports: OnceLock::new(),
            server_coverage: OnceLock::new(),
            other_approvers: OnceLock::new(),
            file_names: OnceLock::new(),
            logged_spans: OnceLock::new(),
            csrs_listed_at: OnceLock::new(),
            back_from_shutdown: OnceLock::new(),
            is_in_first_day: OnceLock::new(),
            installed: OnceLock::new(),
        }
    }

    /// A file's name, with any folder that tells it from another used file of that name.
    pub fn file_name(&self, path: &str) -> String {
        let used = self.evidence.sources.iter().filter(|source| source.used == SourceUse::Used);
        self.file_names
            .get_or_init(|| FileNames::new(used.map(|source| source.path.clone()).collect()))
            .of(path)
    }
}

/// The latest time in objects that were collected after the gather and added to it.
fn seen_after_gather(sequence: &Sequence, gather: Option<Span>) -> Option<Time> {
    let loose =
        sequence.snapshots().filter(|(_, snapshot)| !snapshot.is_gather() && snapshot.taken.is_none());
    loose
        .filter_map(|(id, _)| sequence.time(id))
        .max()
        .filter(|time| gather.is_some_and(|gather| *time > gather.end + tolerance::CLOCKS_APART))
}
