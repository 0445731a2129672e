//! One record of a log, in whatever form it was saved: JSON on one line or several, klog, or a quote in a sentence.

use std::ops::Range;

use itertools::Itertools;

use crate::approvers::squeeze;
use crate::evidence::Stamp;
use crate::ingest::log::{Header, unquote, zap_time};
use crate::ingest::text::{before, first_line, from, line_before, up_to};

/// A record has fewer bytes than this on either side of its phrase, but for a stack trace at its end.
const NEAR_BYTES: usize = 1500;
/// A message without braces around it may have been wrapped over this many more lines.
const WRAPPED_LINES: usize = 3;
/// The keys under which a record names its request, once it is squeezed.
const REQUEST_KEYS: [&str; 3] = ["\"csr.name\":", "\"csr\":", "\"CertificateSigningRequest\":{\"name\":"];

pub struct ApproverRecord<'a> {
    pub range: Range<usize>,
    /// What is certain to be part of it.
    pub own: &'a str,
    /// The same, with the lines below that may continue it.
    pub wrapped: &'a str,
    /// The text of its line before the phrase.
    pub lead: &'a str,
    squeezed: String,
}

impl<'a> ApproverRecord<'a> {
    /// The record around a phrase that begins at `at`.
    pub fn around(text: &'a str, at: usize) -> Self {
        let (above, after) = (before(text, at, NEAR_BYTES), up_to(from(text, at), NEAR_BYTES));
        let lead = line_before(text, at, NEAR_BYTES);
        let (start, length, wrapped_length) = match opening_brace(above) {
            Some(brace) => {
                // Where newlines were lost, the record before this one ends on the same line.
                let start = up_to(above, brace).rfind(['\n', '}']).map_or(0, |end| end + 1);
                (at - above.len() + start, object_length(after), 0)
            }
            None => (at - lead.len(), first_line(after).len(), paragraph_length(after)),
        };
        let up_to_length = |length: usize| text.get(start..at + length).unwrap_or_default();
        Self {
            range: start..at + length,
            own: up_to_length(length),
            wrapped: up_to_length(length.max(wrapped_length)),
            lead,
            squeezed: squeeze(up_to_length(length)),
        }
    }

    pub fn header(&self) -> Option<Header<'a>> {
        Header::split_of_host(self.own.trim_start_matches(['>', ' ', '\t'])).map(|(header, _)| header)
    }

    /// The value of a key of its JSON, for values that have no blanks.
    pub fn word(&self, key: &str) -> Option<&str> {
        let (_, rest) = self.squeezed.split_once(key)?;
        rest.trim_start_matches(['"', '/']).split(['"', ',', '}']).next().filter(|word| !word.is_empty())
    }

    pub fn stamp(&self) -> Stamp {
        let time = ["\"ts\":", "\"time\":"].into_iter().find_map(|key| zap_time(self.word(key)?));
        time.map(Stamp::Exact).or(self.header().map(|header| header.stamp)).unwrap_or_default()
    }

    /// The request that a key names, or else the only word that looks like the name of one.
    pub fn request(&self) -> Option<&str> {
        let is_in_name = |letter: char| letter.is_ascii_alphanumeric() || "-._".contains(letter);
        let keyed = REQUEST_KEYS
            .into_iter()
            .find_map(|key| self.word(key).filter(|name| name.chars().all(is_in_name)));
        keyed.or_else(|| {
            let words = self.own.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-');
            let is_generated = |word: &&str| word.strip_prefix("csr-").is_some_and(|end| end.len() == 5);
            words.filter(is_generated).all_equal_value().ok()
        })
    }

    /// Its error, or else what follows the phrase.
    pub fn words(&self, phrase: &str) -> String {
        let error = self.own.split_once("\"error\":").and_then(|(_, rest)| unquote(rest.trim_start()));
        let words = error.map(|(error, _)| error).unwrap_or_else(|| {
            let rest = self.own.split_once(phrase).map_or("", |(_, rest)| rest);
            let rest = ["Reason:", " failed: "]
                .into_iter()
                .find_map(|mark| rest.split_once(mark))
                .map_or(rest, |cut| cut.1);
            rest.split(['"', '\t']).next().unwrap_or_default().into()
        });
        words.split_whitespace().join(" ")
    }
}

/// Where the JSON object begins that is still open at the end of `before`.
fn opening_brace(before: &str) -> Option<usize> {
    let mut closed = 0_usize;
    for (at, brace) in before.rmatch_indices(['{', '}']) {
        if brace == "}" {
            closed += 1;
        } else if let Some(left) = closed.checked_sub(1) {
            closed = left;
        } else {
            let inside = from(before, at + 1);
            return (inside.trim_start().starts_with(['"', '\\']) && !inside.contains("\n\n")).then_some(at);
        }
        // A closed object that begins its line is the record before.
        if closed == 0 && up_to(before, at).ends_with('\n') {
            break;
        }
    }
    None
}

/// How far the open object goes on. One that was cut ends where the next begins.
fn object_length(after: &str) -> usize {
    let mut open = 1;
    for (at, brace) in after.match_indices(['{', '}']) {
        if brace == "{" && !up_to(after, at).trim_end().ends_with(':') && up_to(after, at).contains('\n') {
            return up_to(after, at).rfind('\n').unwrap_or(at);
        }
        open += if brace == "{" { 1 } else { -1 };
        if open == 0 {
            return at + 1;
        }
    }
    first_line(after).len()
}

fn paragraph_length(after: &str) -> usize {
    let continues =
        |line: &&str| !line.trim().is_empty() && !line.starts_with('{') && Header::split(line).is_none();
    let below = after.split_inclusive('\n').skip(1).take(WRAPPED_LINES).take_while(continues);
    after.split_inclusive('\n').take(1).chain(below).map(str::len).sum()
}
