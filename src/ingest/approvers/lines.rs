//! Finds their decisions in any text: a log, an Event, or a kubelet's quote of a denial. And their rows in tables.

use std::collections::BTreeMap;

use itertools::Itertools;
use memchr::memmem;

use super::record::ApproverRecord;
use super::wrapped::join_records;
use crate::approvers::{LogPhrase, PROFILES, Profile, read_refusal};
use crate::evidence::identity::is_localhost;
use crate::evidence::{ApproverFact, Installation, Ruling, RulingKind, Stamp};
use crate::ingest::findings::Findings;
use crate::ingest::layout::node_of_journal;
use crate::ingest::text::{LineCounter, first_line, from, holds, line_before, up_to};

/// A kubelet writes this before the reason and the message of a denial.
const KUBELET_QUOTE: &str = "request is denied, reason: ";
/// Enough for a namespace, a name and the next two cells of a row.
const ROW_BYTES: usize = 200;

/// Each ruling without its time, with the time and the line of its first and its last copy. Retries repeat a line without end.
type RulingLines = BTreeMap<Ruling, [(Stamp, u32); 2]>;

pub fn read_lines(text: &str, out: &mut Findings) {
    let text = &*join_records(text);
    let has_quotes = holds(text, KUBELET_QUOTE);
    for profile in PROFILES {
        let mut rulings = RulingLines::new();
        for phrase in profile.phrases.iter().filter(|phrase| holds(text, phrase.beside)) {
            find(text, profile, phrase, &mut rulings, out);
        }
        if let Some(phrase) = denial_phrase(profile, has_quotes) {
            find(text, profile, &phrase, &mut rulings, out);
        }
        for (ruling, ends) in rulings {
            for (stamp, line) in ends.into_iter().dedup() {
                out.approver(Some(profile), ApproverFact::Ruling(Ruling { stamp, ..ruling.clone() }), line);
            }
        }
        read_rows(text, profile, out);
    }
}

/// A denial whose message has no fixed opening is found by its reason, which only a kubelet quotes.
fn denial_phrase(profile: &Profile, has_quotes: bool) -> Option<LogPhrase> {
    let (denial, says) = (profile.denial.as_ref()?, Some(RulingKind::Denied));
    match denial.opening {
        "" => has_quotes.then_some(LogPhrase { phrase: denial.reason, beside: KUBELET_QUOTE, says }),
        opening => Some(LogPhrase { phrase: opening, beside: "", says }),
    }
}

fn find(text: &str, profile: &Profile, phrase: &LogPhrase, rulings: &mut RulingLines, out: &mut Findings) {
    let (mut lines, mut done) = (LineCounter::new(text, 1), 0);
    for at in memmem::find_iter(text.as_bytes(), phrase.phrase) {
        if at < done {
            continue;
        }
        let (record, line) = (ApproverRecord::around(text, at), lines.line_at(at));
        done = record.range.end;
        if !record.own.contains(phrase.beside) {
            continue;
        }
        let Some(kind) = phrase.says else {
            let sign = Installation { approver: profile.id, ..Installation::default() };
            return out.approver(Some(profile), ApproverFact::Installed(sign), line);
        };
        if let Some(ruling) = ruling_in(&record, profile, (phrase.phrase, kind), &out.path) {
            let seen = (record.stamp(), line);
            let [first, last] = rulings.entry(ruling).or_insert([seen; 2]);
            (*first, *last) = (seen.min(*first), seen.max(*last));
        }
    }
}

fn ruling_in(
    record: &ApproverRecord,
    profile: &Profile,
    (phrase, kind): (&str, RulingKind),
    path: &str,
) -> Option<Ruling> {
    let is_kubelets = record.own.contains(KUBELET_QUOTE);
    // The condition of an object is read with the object.
    if !is_kubelets
        && record.lead.trim_end_matches(['"', '\'', ' ', ':']).ends_with("message")
        && !record.own.contains("\"level\"")
    {
        return None;
    }
    let mut ruling = Ruling { approver: profile.id, kind, ..Ruling::default() };
    if ruling.is_refusal() {
        let words = record.words(phrase);
        let on_own_line =
            Some(read_refusal(profile, record.own, &words)).filter(|said| said.criterion.is_some());
        ruling =
            Ruling { kind, ..on_own_line.unwrap_or_else(|| read_refusal(profile, record.wrapped, &words)) };
    }
    let host = || node_of_journal(path).or(record.header()?.host).filter(|host| !is_localhost(host));
    let node = if is_kubelets { host() } else { record.word("\"node\":") };
    ruling.node = ruling.node.or(node.map(Into::into));
    ruling.csr = record.request().unwrap_or_default().into();
    // Without a request, only a refusal that says why is worth anything.
    let is_telling = ruling.criterion.is_some()
        || kind == RulingKind::Denied
            && (is_kubelets || ruling.words.is_some() && profile.criteria.is_empty());
    (!ruling.csr.is_empty() || is_telling).then_some(ruling)
}

/// `[NAMESPACE] NAME READY …`, from `get deployments` or `get pods`.
fn read_rows(text: &str, profile: &Profile, out: &mut Findings) {
    let Some(workload) = &profile.workload else { return };
    let mut lines = LineCounter::new(text, 1);
    for at in memmem::find_iter(text.as_bytes(), workload.program) {
        let mut cells = first_line(up_to(from(text, at), ROW_BYTES)).split_whitespace();
        let (Some(own_name), Some((ready, wanted))) =
            (cells.next(), cells.next().and_then(|cell| cell.split_once('/')))
        else {
            continue;
        };
        let (Ok(ready), Ok(wanted)) = (ready.parse::<u32>(), wanted.parse::<u32>()) else { continue };
        let before = line_before(text, at, ROW_BYTES);
        let (before, release) = before.rsplit_once([' ', '\t', '/']).unwrap_or(("", before));
        let name = format!("{release}{own_name}");
        if !workload.is_named(&name) {
            continue;
        }
        let is_deployment = own_name == workload.program;
        let installation = Installation {
            approver: profile.id,
            namespace: before
                .split_whitespace()
                .next()
                .filter(|cell| cell.chars().all(|c| c.is_ascii_alphanumeric() || c == '-') && *cell != "pod")
                .map(str::to_owned),
            name: is_deployment.then_some(name),
            replicas: is_deployment.then_some(wanted),
            is_ready: Some(ready > 0),
            ..Installation::default()
        };
        out.approver(Some(profile), ApproverFact::Installed(installation), lines.line_at(at));
    }
}
