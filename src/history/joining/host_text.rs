//! What the hosts' own text shows: for each host the steps that it made, and the errors that still stand.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::standing::{self, Persistence, Placed};
use crate::evidence::{
    Duration, HostError, HostLog, LineKind, LogPoint, NodeName, Observation, Progress, Stamp, Time, Trouble,
    Whereabouts,
};
use crate::history::logs::years::with_year;
use crate::history::{History, Support, tolerance};

/// Everything that journals, consoles and callers say of one host.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HostText {
    pub node: Option<NodeName>,
    /// As the text calls it, which is all there is if no node was found.
    pub host: Whereabouts,
    /// In the order of joining. Only those that a line shows.
    pub progress: Vec<ShownProgress>,
    /// Those that stand at the end of its text, the earliest step first. A Node object may be newer still.
    pub errors: Vec<StandingError>,
    /// Its places in the evidence's host logs.
    pub logs: Vec<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HostMoment {
    pub time: Option<Time>,
    /// Otherwise nothing in the input gives the year of `time`, which is a placeholder.
    pub has_year: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShownProgress {
    pub progress: Progress,
    pub at: HostMoment,
    pub support: Support,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StandingError {
    pub trouble: Trouble,
    pub error: HostError,
    pub last: HostMoment,
    /// From its first line to its last, if they have times. Ignition has been trying since the boot.
    pub length: Option<Duration>,
    pub persistence: Persistence,
    /// Its last line, and then its first.
    pub support: Support,
}

impl HostText {
    pub fn shown(&self, progress: Progress) -> Option<&ShownProgress> {
        self.progress.iter().find(|shown| shown.progress == progress)
    }
}

impl History {
    pub fn host_text_of(&self, node: &str) -> Option<&HostText> {
        let texts = self.host_texts();
        texts.get(texts.binary_search_by(|text| text.node.as_deref().cmp(&Some(node))).ok()?)
    }

    /// Whether a kubelet's own lines show it signed in, after the API had begun to refuse it.
    pub fn has_signed_in(&self, node: &str) -> bool {
        let Some(text) = self.host_text_of(node) else { return false };
        let mut successes =
            text.progress.iter().filter(|shown| shown.progress >= Progress::CertificateIssued);
        text.shown(Progress::ApiReached)
            .is_some_and(|refused| successes.any(|it| it.at.time >= refused.at.time))
    }

    /// By node, those without one first.
    pub fn host_texts(&self) -> &[HostText] {
        self.host_texts.get_or_init(|| {
            let logs = &self.evidence.host_logs;
            let mut hosts: BTreeMap<_, Vec<usize>> = BTreeMap::new();
            for (place, log) in logs.iter().enumerate() {
                let node = self.node_at(&log.host);
                // Two texts that name no host need not be of the same one.
                let apart = (log.host == Whereabouts::Unknown).then_some(place);
                let address = node.is_none().then_some(&log.host);
                hosts.entry((node, address, apart)).or_default().push(place);
            }
            hosts.into_iter().filter_map(|((node, ..), places)| self.host_text(node, places)).collect()
        })
    }

    fn host_text(&self, node: Option<NodeName>, places: Vec<usize>) -> Option<HostText> {
        let logs = places.iter().filter_map(|place| self.evidence.host_logs.get(*place)).collect_vec();
        let runs = logs.iter().flat_map(|log| self.place_runs(log)).collect_vec();
        let progress = runs.iter().filter_map(|placed| {
            let LineKind::Progress(progress) = placed.run.kind else { return None };
            let support = Support::line(placed.log.origin(placed.run.first));
            Some(ShownProgress { progress, at: self.host_moment(placed.log, placed.run.first), support })
        });
        let progress = progress.sorted_by_key(|shown| (shown.progress, std::cmp::Reverse(shown.at.time)));
        let errors =
            standing::errors(&runs, &self.topology).into_iter().map(|(placed, trouble, persistence)| {
                let Placed { log, run, .. } = placed;
                StandingError {
                    trouble,
                    error: run.error.clone(),
                    last: self.host_moment(log, run.last),
                    length: run
                        .last
                        .since(run.first)
                        .max(run.last.uptime.filter(|_| trouble == Trouble::IgnitionFails)),
                    persistence,
                    support: Support::line(log.origin(run.last)).and(Support::line(log.origin(run.first))),
                }
            });
        Some(HostText {
            node,
            host: logs.first()?.host.clone(),
            progress: progress.dedup_by(|one, other| one.progress == other.progress).collect(),
            errors: errors.collect(),
            logs: places,
        })
    }

    fn place_runs<'a>(&'a self, log: &'a Observation<HostLog>) -> impl Iterator<Item = Placed<'a>> {
        let gathered = self.sequence.taken(log.snapshot);
        log.runs.iter().map(move |run| {
            let time = self.host_moment(log, run.last).time;
            let is_old =
                gathered.zip(time).is_some_and(|(taken, time)| taken.start - time > tolerance::KUBELET_RETRY);
            Placed { log, run, is_old }
        })
    }

    fn host_moment(&self, log: &HostLog, point: LogPoint) -> HostMoment {
        let (anchor, anchor_has_year) = match (log.last.stamp, self.now) {
            (Stamp::Exact(end), _) => (Some(end), true),
            (_, Some(now)) => (Some(now), !self.year_guessed),
            (end, None) => (end.time(), false),
        };
        let time = with_year(point.stamp, anchor).or(point.stamp.time());
        let has_year = matches!(point.stamp, Stamp::Exact(_)) || (time.is_some() && anchor_has_year);
        HostMoment { time, has_year }
    }
}
