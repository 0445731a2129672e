//! Who wrote a line of a host, and when. People paste every output format of the journal, syslog, and consoles.

use itertools::Itertools;
use jiff::civil::DateTime;

use crate::evidence::{Duration, Stamp, Time};
use crate::ingest::log::Header;
use crate::ingest::symptom::is_host_name;
use crate::ingest::text::{from, split_word, up_to};

/// The names under which releases and distributions run the kubelet.
const KUBELET_PROGRAMS: [&str; 9] = [
    "kubelet",
    "kubenswrapper",
    "hyperkube",
    "origin-node",
    "atomic-openshift-node",
    "k3s",
    "rke2",
    "microshift",
    "microk8s",
];
/// Source files that only the kubelet has, by the starts of their names.
const KUBELET_SOURCES: [&str; 7] = [
    "kubelet",
    "csi_plugin",
    "eviction_manager",
    "pod_workers",
    "kuberuntime_",
    "container_manager",
    "cpu_manager",
];
/// How a line of klog's JSON format begins.
const JSON_START: &str = "{\"ts\":";
/// The longest date has four words, and the host and the program follow it.
const PREFIX_WORDS: usize = 6;
const PREFIX_BYTES: usize = 400;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Prefix<'a> {
    pub stamp: Stamp,
    pub uptime: Option<Duration>,
    pub host: Option<&'a str>,
    /// Without its process id.
    pub program: Option<&'a str>,
    /// The file that klog names, less `.go`.
    pub source: Option<&'a str>,
    /// klog's `I`, `W`, `E` or `F`.
    pub severity: Option<char>,
    /// klog's process id is 1, which a kubelet's never is.
    pub is_of_pod: bool,
}

impl<'a> Prefix<'a> {
    /// The prefix, which is empty if the line has none, and the message.
    pub fn split(line: &'a str) -> (Self, &'a str) {
        let (uptime, rest) = split_uptime(line).map_or((None, line), |(time, rest)| (Some(time), rest));
        let (mut prefix, mut message) = Self::of_journal(rest).unwrap_or((Self::default(), rest));
        if let Some((header, after)) = Header::split(message) {
            let own_words = up_to(message, message.len() - after.len());
            prefix.is_of_pod = header.pod.is_some() || own_words.split_ascii_whitespace().contains(&"1");
            // The journal's time is preferred, since systemd's lines have no other.
            prefix.stamp = if prefix.stamp == Stamp::Missing { header.stamp } else { prefix.stamp };
            prefix.source = source_in(own_words);
            (prefix.severity, message) = (header.severity, after);
        } else if let Some((lead, record)) = up_to(message, PREFIX_BYTES).split_once(JSON_START) {
            prefix.source = source_in(record);
            prefix.stamp =
                record.split(',').next().and_then(Time::from_unix).map_or(prefix.stamp, Stamp::Exact);
            // It puts the host's address before each line.
            prefix.program = prefix.program.or(lead.ends_with(": ").then_some("talosctl"));
            message = from(message, lead.len());
        }
        (Self { uptime, ..prefix }, message)
    }

    /// `DATE HOST PROGRAM[PID]:`, of which the start or the process id may be missing.
    fn of_journal(line: &'a str) -> Option<(Self, &'a str)> {
        let (mut lead, mut rest) = (Vec::<&str>::new(), line);
        while lead.len() < PREFIX_WORDS && line.len() - rest.len() < PREFIX_BYTES {
            let (word, after) = split_word(rest);
            if word.contains(".go:") {
                return None;
            }
            let host =
                lead.last().copied().filter(|host| is_host_name(&host.replace('_', "-")) && !is_time(host));
            let is_timed = lead.iter().any(|word| is_time(word));
            let with_id = word.trim_end_matches(':').strip_suffix(']').and_then(|word| word.split_once('['));
            let with_id = with_id.filter(|(name, id)| !name.is_empty() && id.parse::<u32>().is_ok());
            let in_syslog = word.strip_suffix(':').filter(|_| is_timed && host.is_some());
            if let Some(program) = with_id.map(|(name, _)| name).or(in_syslog) {
                // Without a time, the word before the program may be the end of a sentence.
                let host = host.filter(|_| is_timed || lead.len() == 1);
                let prefix = Self { stamp: stamp(&lead), host, program: Some(program), ..Self::default() };
                return Some((prefix, after.trim_start_matches([' ', ':'])));
            }
            lead.push(word);
            rest = after;
        }
        None
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn is_of_kubelet(&self) -> bool {
        let name = self.program.and_then(|program| program.rsplit('/').next()).unwrap_or_default();
        KUBELET_PROGRAMS.iter().any(|known| name.starts_with(known))
            || self.source.is_some_and(|source| KUBELET_SOURCES.iter().any(|known| source.starts_with(known)))
    }

    /// Whether that program wrote it, or the line does not say who did.
    pub fn may_be_of(&self, program: &str) -> bool {
        self.severity.is_none() && self.program.is_none_or(|own| own == program)
    }
}

fn source_in(header: &str) -> Option<&str> {
    header.split_once(".go:")?.0.rsplit([' ', '/', '"']).next()
}

/// `[ 1534.208417]`
pub fn split_uptime(line: &str) -> Option<(Duration, &str)> {
    let inside = line.strip_prefix('[')?;
    let (seconds, _) = up_to(inside, 20).split_once(']')?;
    let (whole, _fraction) = seconds.split_once('.').filter(|(_, fraction)| !fraction.contains('.'))?;
    let whole: u32 = whole.trim().parse().ok()?;
    Some((Duration::from_seconds(whole.into()), from(inside, seconds.len() + 1).trim_start()))
}

/// Whether it begins with a date such as `Oct 24 13:11:51`, whatever follows.
pub fn starts_with_date(line: &str) -> bool {
    let words = line.split_ascii_whitespace().take(3).collect_vec();
    matches!(*words, [_, _, clock] if is_clock(clock) && matches!(stamp(&words), Stamp::Yearless(_)))
}

fn is_time(word: &str) -> bool {
    is_clock(word) || Time::from_unix(word).is_some()
}

fn is_clock(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit()) && word.matches(':').count() >= 2
}

/// From the words of a date. One in another language is left to the kubelet's own time.
pub fn stamp(words: &[&str]) -> Stamp {
    let Some(at) = words.iter().position(|word| is_clock(word)) else {
        return words.first().and_then(|word| Time::from_unix(word)).map_or(Stamp::Missing, Stamp::Exact);
    };
    let yearless = |civil| Time::from_utc(civil)?.in_year(Stamp::PLACEHOLDER_YEAR).map(Stamp::Yearless);
    let parse = |words: &[&str]| match *words {
        [.., time] if time.contains('T') => time.parse().ok().map(Stamp::Exact),
        // Its zone is a name that can mean several, so it is taken as the journal's plain times are.
        [.., date, clock] if date.contains('-') => yearless(format!("{date}T{clock}").parse().ok()?),
        [.., month, day, clock] => {
            // `grep` puts a file's name before the month.
            let month = month.rsplit(':').next()?;
            let text = format!("{} {month} {day} {clock}", Stamp::PLACEHOLDER_YEAR);
            yearless(DateTime::strptime("%Y %b %d %H:%M:%S%.f", text).ok()?)
        }
        _ => None,
    };
    words.get(..=at).and_then(parse).unwrap_or_default()
}

/// A length of time as systemd prints it, such as `2h 41min 8s` or `3 days`.
pub fn systemd_duration(text: &str) -> Duration {
    const UNITS: [(&str, i64); 8] = [
        ("ms", 0),
        ("month", 2_629_800),
        ("min", 60),
        ("s", 1),
        ("h", 3600),
        ("day", 86_400),
        ("week", 604_800),
        ("year", 31_557_600),
    ];
    let is_digit = |c: char| c.is_ascii_digit();
    let numbers = text.split(|c| !is_digit(c)).filter_map(|number| number.parse::<u16>().ok());
    let units = text.split(is_digit).map(str::trim).filter(|unit| !unit.is_empty());
    let seconds = numbers.zip(units).filter_map(|(number, unit)| {
        Some(i64::from(number) * UNITS.iter().find(|(name, _)| unit.starts_with(name))?.1)
    });
    Duration::from_seconds(seconds.sum())
}
