//! Reads the text that a host writes while it joins, and the errors of those who call its kubelet.

mod boot;
mod callers;
mod error;
mod hosts;
mod kubelet;
mod line;
mod messages;
mod platform;
mod prefix;
mod runs;
mod sample;
mod units;

use std::collections::BTreeMap;

use itertools::Itertools;

use self::boot::Boot;
use self::hosts::Hosts;
use self::line::{HostLine, LineSigns};
use self::messages::HostMessage;
use self::prefix::Prefix;
use self::runs::SeenLine;
pub use self::sample::{CUES, sample};
use super::findings::Findings;
use super::layout::node_of_journal;
use super::search::PhraseSearch;
use super::text::{LineCounter, first_line, from, up_to};
use crate::evidence::identity::is_localhost;
use crate::evidence::{ClusterFact, Duration, Fact, HostLog, LogPoint, Stamp, Time, Trouble, Whereabouts};

/// A longer text is no paste that was wrapped or picked from, and is searched as a journal is.
const PASTE_BYTES: usize = 500_000;
const LONE_ERROR_BYTES: usize = 2000;
/// A paste with none of these has no line of a host.
const SIGNS: [&str; 19] = [
    "no preferred addresses",
    "no address matched",
    messages::NO_ENTRIES,
    "]:",
    ".go:",
    ".service",
    "x509",
    "egister",
    "GET ",
    "Ignition",
    "signing request",
    "Kubelet",
    "kubelet ",
    "kubelet:",
    "lease exists",
    "node-lease",
    "localhost",
    "network not ready",
    "source docker://",
];

pub fn read(text: &str, is_sieved: bool, out: &mut Findings) {
    // The installer's bootstrap host runs a kubelet that never joins.
    if out.path.contains("bootstrap/journals/") {
        return;
    }
    let is_long = text.len() > PASTE_BYTES;
    let mut messages = match () {
        () if is_sieved => kept_lines(text),
        () if is_long => sampled_lines(text),
        () if SIGNS.iter().any(|sign| text.contains(sign)) => messages::of_paste(text),
        () => return,
    };
    if messages.is_empty() {
        return;
    } else if is_newest_first(&messages) {
        messages.reverse();
    }
    let (mut hosts, mut boot, mut signs) = (Hosts::default(), Boot::new(text), BTreeMap::new());
    let journal_node = node_of_journal(&out.path);
    let mut called: BTreeMap<Whereabouts, Vec<SeenLine>> = BTreeMap::new();
    for (message, order) in messages.iter().zip(0..) {
        let line = HostLine::new(message);
        let point = point_of(&line, message.line, order);
        for (kubelet, trouble, error) in callers::read(&line, message, text) {
            called.entry(kubelet).or_default().push(SeenLine::reported(point, trouble, error));
        }
        if line.prefix.is_of_pod {
            continue;
        }
        let mut shown = LineSigns::default();
        units::read(&line, &mut shown);
        units::read_empty_journal(&line, message.command, &mut shown);
        boot.read(&line, message.command, &mut shown);
        let node = kubelet::read(&line, &mut shown);
        if !shown.0.is_empty() {
            if let Some(sign) = platform::sign(&line) {
                signs.entry(sign).or_insert(message.line);
            }
        } else if line.prefix.is_empty() {
            continue;
        }
        let commanded = line.prefix.host.is_none().then(|| message.commanded_host()).flatten();
        let host = line.prefix.host.or(message.host_field).or(commanded.as_deref());
        let seen = SeenLine {
            point,
            is_named: host.is_some_and(|host| !is_localhost(host)),
            follows_boot: message.follows_boot,
            shown: shown.0,
        };
        match journal_node {
            Some(node) => hosts.add(Some(node), Some(node), seen),
            None if host.is_some_and(is_localhost) && node.is_none() => hosts.add_of_localhost(seen),
            None => hosts.add(host.filter(|host| !is_localhost(host)), node, seen),
        }
    }
    let is_streamed = is_sieved || is_long;
    let fold = |(host, lines)| runs::fold(&out.path, host, lines, is_streamed);
    let mut logs = hosts.finish().chain(called).filter_map(fold).collect_vec();
    if let Some(message) = messages.last().filter(|_| is_streamed) {
        let end = point_of(&HostLine::new(message), message.line, u32::MAX);
        logs.iter_mut().for_each(|log| extend_to(log, end));
    }
    logs.into_iter().for_each(|log| out.add(Fact::HostLog(Box::new(log))));
    signs.into_iter().for_each(|(sign, line)| out.cluster(ClusterFact::Topology(sign), line));
}

/// A Node's condition and its Pods' events say that the network is not ready in the kubelet's words. Beside
/// objects those may be old, so they count only where someone pasted nothing else.
pub fn read_lone_error(text: &str, out: &mut Findings) {
    if text.len() > LONE_ERROR_BYTES || !out.facts.is_empty() {
        return;
    }
    let Some((line, number)) =
        text.lines().zip(1..).find(|(line, _)| line.contains("reason:NetworkPluginNotReady"))
    else {
        return;
    };
    let error = kubelet::network_error(&HostLine::new(&HostMessage::new(number, line, "")));
    let point = LogPoint { line: number, ..LogPoint::default() };
    let seen = SeenLine::reported(point, Trouble::NetworkNotReady, error);
    if let Some(log) = runs::fold(&out.path, Whereabouts::Unknown, vec![seen], false) {
        out.add(Fact::HostLog(Box::new(log)));
    }
}

/// A journal of several hosts runs to one time for all, and only its very last line was kept.
fn extend_to(log: &mut HostLog, end: LogPoint) {
    if end.since(log.last).is_some_and(|later| later > Duration::ZERO) {
        log.last = LogPoint { order: log.last.order.saturating_add(1), ..end };
    }
}

/// Times are cut to the second, as links hold them.
fn point_of(line: &HostLine, number: u32, order: u32) -> LogPoint {
    let stamp = match units::time_of_status(line).unwrap_or(line.prefix.stamp) {
        Stamp::Missing => Stamp::Missing,
        Stamp::Yearless(time) => Stamp::Yearless(Time::from_seconds(time.seconds())),
        Stamp::Exact(time) => Stamp::Exact(Time::from_seconds(time.seconds())),
    };
    let uptime = line.prefix.uptime.or_else(|| boot::uptime_of_progress_bar(line));
    LogPoint { line: number, order, stamp, uptime }
}

fn kept_lines(text: &str) -> Vec<HostMessage<'_>> {
    let lines = text.lines().zip(1..).filter(|(line, _)| !line.is_empty());
    lines.map(|(line, number)| HostMessage::new(number, line, "")).collect()
}

/// The lines that the sieve would have kept.
fn sampled_lines(text: &str) -> Vec<HostMessage<'_>> {
    let search = PhraseSearch::new(CUES.into_iter().chain(super::log::JOURNAL_PHRASES));
    let mut offsets = sample(text.as_bytes(), search.hits(text.as_bytes()));
    offsets.extend((!offsets.is_empty()).then_some(text.trim_end().len()));
    let mut numbers = LineCounter::new(text, 1);
    let numbered = offsets.into_iter().sorted().map(|at| (numbers.line_at(at), at));
    let whole_line = |(number, at)| {
        let start = up_to(text, at).rfind('\n').map_or(0, |end| end + 1);
        HostMessage::new(number, first_line(from(text, start)), "")
    };
    numbered.dedup_by(|one, other| one.0 == other.0).map(whole_line).collect()
}

/// As `journalctl -r` and log viewers print it. Chunks that were pasted out of order go back only once each.
fn is_newest_first(messages: &[HostMessage]) -> bool {
    let times = messages
        .iter()
        .map(|message| Prefix::split(&message.text).0)
        .map(|prefix| (prefix.stamp, prefix.uptime));
    let steps = times.filter(|time| *time != (Stamp::Missing, None)).tuple_windows();
    steps.map(|(one, next)| one.cmp(&next) as i64).sum::<i64>() > 0
}
