//! Picks the lines that matter out of a controller's log.

use itertools::Itertools;

use crate::evidence::{ControllerTask, ProviderError, Stamp};
use crate::ingest::log::{self, Header};
use crate::ingest::search::PhraseSearch;
use crate::ingest::symptom::is_host_name;
use crate::ingest::text::{LineCounter, first_line, from, line_before, up_to};

/// A line is read this far on either side of its phrase, which keeps a text without line ends cheap.
const NEAR_BYTES: usize = 2000;

/// A line that holds a phrase, without what `oc`, the runtime and klog put before it.
pub struct ControllerLine<'a> {
    pub message: &'a str,
    /// The offset of its phrase.
    pub at: usize,
    pub number: u32,
    pub stamp: Stamp,
}

/// What a line says of a controller's task. Without an error, it got further.
pub type TaskOutcome = (ControllerTask, Option<ProviderError>);

/// In the order of the text.
pub fn lines_with<'a>(text: &'a str, phrases: Vec<&'static str>) -> impl Iterator<Item = ControllerLine<'a>> {
    let hits = PhraseSearch::new(phrases).hits(text.as_bytes()).map(|hit| hit.at).sorted();
    let (mut numbers, mut done) = (LineCounter::new(text, 1), 0);
    hits.filter_map(move |hit| {
        if hit < done {
            return None;
        }
        let at = hit - line_before(text, hit, NEAR_BYTES.min(hit - done)).len();
        let whole = first_line(up_to(from(text, at), hit - at + NEAR_BYTES));
        // A line that lost its newline holds other records too.
        let (header, rest) = Header::split_last(whole, hit - at).unwrap_or((Header::default(), whole));
        let message = up_to(rest, next_record(rest));
        done = (at + whole.len() - rest.len() + message.len()).max(hit + 1);
        let message = message.trim_ascii().trim_end_matches('`');
        Some(ControllerLine { message, at: hit, number: numbers.line_at(hit), stamp: header.stamp })
    })
}

/// The offset at which another record begins in a line, or its length.
fn next_record(line: &str) -> usize {
    let starts_record =
        |at: &usize| Header::split(from(line, at + 1)).is_some_and(|(header, _)| header.severity.is_some());
    let mut blanks = line.match_indices(' ').map(|(at, _)| at);
    log::holds_header(line).then(|| blanks.find(starts_record)).flatten().unwrap_or(line.len())
}

/// The word, if an object can have it for a name.
pub fn object_name(word: &str) -> Option<&str> {
    is_host_name(word).then_some(word)
}
