//! Puts the lines of one host in order, and keeps the latest run of each kind.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::evidence::{
    Duration, ErrorKind, HostError, HostLog, LineKind, LineRun, LogPoint, Progress, SourcePath, Stamp,
    Trouble, Whereabouts,
};
use crate::ingest::symptom::LINES_OF_A_WHOLE_LOG;

/// Picked lines this close together are taken for one run.
const PAUSE_IN_AN_EXCERPT: Duration = Duration::from_minutes(30);
/// systemd starts a kubelet again after 10 seconds, so exits further apart are no loop.
const PAUSE_BETWEEN_EXITS: Duration = Duration::from_minutes(3);

/// One line of a host, and what it shows.
pub struct SeenLine {
    pub point: LogPoint,
    /// Its prefix names the host, and not as `localhost`.
    pub is_named: bool,
    pub follows_boot: bool,
    pub shown: Vec<(LineKind, HostError)>,
}

impl SeenLine {
    /// An error that someone reports of a host, outside that host's own log.
    pub fn reported(point: LogPoint, trouble: Trouble, error: HostError) -> Self {
        Self { point, is_named: false, follows_boot: false, shown: vec![(LineKind::Trouble(trouble), error)] }
    }

    pub fn shows(&self, trouble: Trouble) -> bool {
        self.shown.iter().any(|(kind, _)| *kind == LineKind::Trouble(trouble))
    }
}

/// `lines` are in the order of the text, or its reverse if that is newest first.
pub fn fold(
    source: &SourcePath,
    host: Whereabouts,
    lines: Vec<SeenLine>,
    is_sieved: bool,
) -> Option<HostLog> {
    let is_whole = is_sieved || lines.len() >= LINES_OF_A_WHOLE_LOG;
    let mut runs: BTreeMap<LineKind, LineRun> = BTreeMap::new();
    let (mut first, mut last, mut awaits_name) = (None, None, false);
    let mut last_boot = 0;
    for (SeenLine { point, is_named, follows_boot, mut shown }, order) in by_time(lines).zip(0..) {
        last_boot = if follows_boot { order } else { last_boot };
        let point = LogPoint { order, ..point };
        (first, last) = (first.or(Some(point)), Some(point));
        // Every boot logs its wait for a name, even if it has one.
        let is_wait = |(kind, _): &(LineKind, HostError)| *kind == LineKind::Trouble(Trouble::NoHostName);
        shown.retain(|found| !(is_named && is_wait(found)));
        if is_named && awaits_name {
            shown.push((LineKind::Progress(Progress::NameFound), HostError::default()));
        }
        awaits_name = !is_named && (awaits_name || shown.iter().any(is_wait));
        for (kind, error) in shown {
            let goes_on = runs.get(&kind).is_some_and(|run| !is_broken(run, point, &runs, is_whole));
            match runs.get_mut(&kind).filter(|_| goes_on) {
                Some(run) => extend(run, point, error),
                None => _ = runs.insert(kind, LineRun { kind, first: point, last: point, count: 1, error }),
            }
        }
    }
    // An error that has not come back since the host's last boot is not shown to hold.
    let is_current = |run: &LineRun| matches!(run.kind, LineKind::Progress(_)) || run.last.order >= last_boot;
    let runs = runs.into_values().filter(is_current).collect_vec();
    let log = HostLog { source: source.clone(), host, first: first?, last: last?, is_whole, runs };
    (!log.runs.is_empty()).then_some(log)
}

/// People paste one unit's journal after another's. A line without a time stays behind the one above it.
fn by_time(lines: Vec<SeenLine>) -> impl Iterator<Item = SeenLine> {
    let start = lines.iter().map(|line| line.point.stamp).find(|stamp| *stamp != Stamp::Missing);
    // A clock that was wrong and has been set back makes the times useless for this.
    let start = start.filter(|_| !lines.iter().any(|line| line.shows(Trouble::ApiCertificateExpired)));
    let mut elapsed = Duration::ZERO;
    let with_time = |line: SeenLine| {
        elapsed = start.and_then(|start| line.point.stamp.since(start)).unwrap_or(elapsed);
        (elapsed, line)
    };
    lines.into_iter().map(with_time).sorted_by_key(|(elapsed, _)| *elapsed).map(|(_, line)| line)
}

fn is_broken(run: &LineRun, next: LogPoint, runs: &BTreeMap<LineKind, LineRun>, is_whole: bool) -> bool {
    let pause = next.since(run.last).unwrap_or(Duration::ZERO);
    let LineKind::Trouble(trouble) = run.kind else { return pause > PAUSE_IN_AN_EXCERPT };
    let longest_pause = match trouble {
        Trouble::KubeletFails | Trouble::RuntimeFails => PAUSE_BETWEEN_EXITS,
        _ => trouble.longest_pause().filter(|_| is_whole).unwrap_or(PAUSE_IN_AN_EXCERPT),
    };
    // The wait for the network counts from the Node's creation.
    let restarts_it = |progress| {
        trouble.is_ended_by(progress)
            || (trouble, progress) == (Trouble::NetworkNotReady, Progress::Registered)
    };
    let has_succeeded = runs.values().any(|other| {
        matches!(other.kind, LineKind::Progress(progress) if restarts_it(progress))
            && other.last.order > run.last.order
    });
    pause > longest_pause || has_succeeded
}

fn extend(run: &mut LineRun, point: LogPoint, error: HostError) {
    run.count = run.count.saturating_add(u32::from(run.last != point));
    run.last = point;
    let earlier = std::mem::take(&mut run.error);
    let (tries, is_final) =
        (error.tries.or(earlier.tries), error.is_final || earlier.is_final && error.tries.is_none());
    let (better, other) =
        if weight(&error) >= weight(&earlier) { (error, earlier) } else { (earlier, error) };
    let (server, port) =
        if better.server.is_some() { (better.server, better.port) } else { (other.server, other.port) };
    run.error = HostError { tries, is_final, server, port, unit: better.unit.or(other.unit), ..better };
}

/// A program's own words tell more than systemd's, and whole ones more than those that were cut.
fn weight(error: &HostError) -> u8 {
    match error.kind {
        Some(ErrorKind::Stopped) => u8::from(error.tries.is_none()),
        _ if error.quote.is_none() => 0,
        None | Some(ErrorKind::DependencyFailed) => 2,
        Some(_) => 3 + u8::from(error.credential_name.is_some()),
    }
}
