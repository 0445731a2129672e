//! Finds the errors that a kubelet without a working certificate causes, in any text.

mod endpoint;
mod error;
mod phrase;
mod session;

use std::collections::BTreeMap;

use memchr::memmem;

pub use self::endpoint::{KUBELET_PORT, address, calls_service, is_host_name, last_endpoint};
use self::error::Mention;
pub use self::error::certificate_times;
use self::phrase::Hit;
pub use self::phrase::{PHRASES, is_about_its_writer};
pub use self::session::ShellSession;
use super::log::Header;
use super::text::{LineCounter, before, first_line, from, up_to};
use crate::evidence::{Duration, Origin, SourcePath, Symptom, SymptomKind, Whereabouts};

/// What an error says of its kubelet is within this many bytes of its phrase.
const NEAR_BYTES: usize = 600;
/// How far from an error the table of its Pod is looked for.
const SESSION_BYTES: usize = 8000;
/// Every kubelet logs these errors while it joins. One that still lacks its certificate repeats them every few
/// seconds, as it retries and as it is scraped.
const QUIET: Duration = Duration::from_minutes(10);
/// With fewer lines after it, an error may be one of a few that someone picked from the log.
pub const LINES_OF_A_WHOLE_LOG: usize = 100;
/// The approver dials every kubelet that asks, and logs these words just before what it met.
pub const APPROVERS_WORDS: [&str; 4] =
    ["serving cert:", "cert for renewal:", "IPs for renewal:", "methods: ["];
const LEAD_BYTES: usize = 80;
/// The command, and what it prints.
const APPROVALS: [&str; 2] = ["certificate approve", "certificatesigningrequest.certificates.k8s.io/csr-"];

/// The last error of each kind for each kubelet, unless its log goes on without it.
pub fn find(text: &str, source: &SourcePath, is_sieved: bool) -> Vec<Symptom> {
    let mut latest: BTreeMap<(SymptomKind, Whereabouts), (Symptom, usize)> = BTreeMap::new();
    let (mut lines, mut floor) = (LineCounter::new(text, 1), 0);
    for hit in phrase::hits(text) {
        let at = hit.start;
        let lead = before(text, at, LEAD_BYTES);
        if APPROVERS_WORDS.iter().any(|words| lead.contains(words)) {
            continue;
        }
        let mut mention = mention_at(text, floor, hit);
        if source.contains("/windows/") {
            let line = mention.session.lead.rsplit('\n').next().unwrap_or_default();
            mention.header = Header::split_of_host(line).map_or(mention.header, |(header, _)| header);
        }
        let origin = Origin { source: source.clone(), line: lines.line_at(at) };
        let Some(symptom) = mention.symptom(origin) else { continue };
        floor = hit.end;
        let key = (symptom.kind, symptom.kubelet.clone());
        // A log may be newest first.
        if latest.get(&key).is_none_or(|(known, _)| known.stamp <= symptom.stamp) {
            latest.insert(key, (symptom, at));
        }
    }
    if latest.is_empty() {
        return Vec::new();
    }
    let ending = LogEnding::of(text, is_sieved);
    let has_ceased =
        |(symptom, at): &(Symptom, usize)| ending.as_ref().is_some_and(|end| end.outlasts(symptom, *at));
    let approval =
        APPROVALS.iter().filter_map(|words| memmem::rfind(text.as_bytes(), words.as_bytes())).max();
    let finish = |(symptom, at)| Symptom { precedes_approval: approval > Some(at), ..symptom };
    latest.into_values().filter(|found| !has_ceased(found)).map(finish).collect()
}

/// The text around a phrase. It begins no earlier than `floor`, where the error before it ended.
fn mention_at(text: &str, floor: usize, Hit { start: at, end, phrase }: Hit) -> Mention<'_> {
    let near = before(text, at, NEAR_BYTES);
    let start = at - near.len();
    // Mail wraps a long error, so lines above belong to it until one of them begins a message.
    let (mut begin, mut header) = (near.len(), None);
    for line in near.split_inclusive('\n').rev().take(4).take_while(|line| *line != "\n") {
        begin -= line.len();
        header = Header::split_last(from(text, start + begin), line.len()).map(|(header, _)| header);
        let says_error = line.trim_start_matches(['>', ' ']).to_ascii_lowercase().starts_with("error");
        if header.is_some() || says_error && !up_to(near, begin).trim_end().ends_with("remote") {
            break;
        }
    }
    Mention {
        phrase,
        header: header.unwrap_or_default(),
        before: text.get((start + begin).max(floor.min(at))..at).unwrap_or_default(),
        above: up_to(near, begin),
        after: up_to(from(text, end), NEAR_BYTES),
        session: ShellSession { lead: near, around: before(text, at + SESSION_BYTES, 2 * SESSION_BYTES) },
    }
}

/// The last lines of a text that ends as a log.
struct LogEnding<'a> {
    header: Header<'a>,
    /// An error before this offset is followed by a whole log.
    whole_before: usize,
    /// A bundle's journal holds one host after another, each up to the time of the gather.
    speaks_for_all_hosts: bool,
}

impl<'a> LogEnding<'a> {
    fn of(text: &'a str, is_sieved: bool) -> Option<Self> {
        let mut line_starts = text.trim_end().rmatch_indices('\n').map(|(at, _)| at + 1);
        let header_at = |at| Header::split(first_line(from(text, at))).map(|(header, _)| header);
        let header = line_starts.clone().take(LINES_OF_A_WHOLE_LOG).find_map(header_at)?;
        let whole_before = if is_sieved { text.len() } else { line_starts.nth(LINES_OF_A_WHOLE_LOG)? };
        Some(Self { header, whole_before, speaks_for_all_hosts: is_sieved })
    }

    fn outlasts(&self, symptom: &Symptom, at: usize) -> bool {
        let is_other_host =
            matches!(&symptom.kubelet, Whereabouts::Host(host) if self.header.host != Some(host));
        // A time without a year may be local, so it is not held against one with a zone.
        let is_comparable = symptom.stamp.exact().is_some() == self.header.stamp.exact().is_some();
        let silence = self.header.stamp.since(symptom.stamp).filter(|_| is_comparable).unwrap_or_default();
        at < self.whole_before && silence > QUIET && (self.speaks_for_all_hosts || !is_other_host)
    }
}
