//! Log messages as people paste them: wrapped over several lines, or quoted in a sentence.

use std::borrow::Cow;

use super::words::ESCAPED_NEWLINE;
use crate::evidence::{ApiFault, Fit, Slot, Statement, fault};
use crate::ingest::log;
use crate::ingest::text::up_to;

/// In every message that names a CSR, the name or one of these comes within this many bytes.
const NAME_BYTES: usize = 100;
const LONG_STARTS: [&str; 2] = ["\"Reconciler error\"", "controllers."];

/// Joins as many of the lines below as make the message better understood. Returns it, and how many.
pub fn unwrap<'a>(own: &'a str, below: &[&str]) -> (Cow<'a, str>, usize) {
    let mut best = (Cow::Borrowed(own), 0);
    let mut best_score = score(own, false);
    // Mail and Bugzilla wrap between words, and terminals inside them.
    for joint in [" ", ""] {
        let mut joined = own.trim_end().to_owned();
        let starts_message =
            |line: &&&str| log::parse(line, Fit::Whole).is_some_and(|next| next.csr().is_some());
        let is_closed = best_score.is_some_and(|(knows_reason, ..)| knows_reason);
        for (count, line) in (1..).zip(below.iter().take_while(|line| !(is_closed && starts_message(line)))) {
            joined = [&joined, joint, line.trim()].concat();
            let score = score(&joined, true);
            if score > best_score {
                (best, best_score) = ((joined.clone().into(), count), score);
            }
        }
    }
    best
}

/// How much is understood: whether the reason is, how deep it goes, whether a library's error in it is a
/// known one, and how many addresses it lists.
fn score(message: &str, is_joined: bool) -> Option<(bool, usize, bool, usize)> {
    let statement = log::parse(message, Fit::Leading)?;
    let list: Vec<&str> =
        [Slot::Ips, Slot::Names].iter().filter_map(|slot| statement.words(*slot)).flatten().collect();
    // A line of prose may begin with something like an address, but a wrapped list fills its line.
    let counts = !is_joined || list.last().is_some_and(|last| message.ends_with(last));
    let knows_error = statement.value(Slot::Err).is_some_and(|error| fault::of_api(error) != ApiFault::Other);
    let addresses = if counts { list.len() } else { 0 };
    Some((log::knows_reason(&statement), statement.chain().count(), knows_error, addresses))
}

/// Undoes what happened to a message that shares its line: a quote mark inside it, or a string around it.
pub fn restore(before: &str, message: &str) -> String {
    let is_in_string = before.ends_with('"') || before.ends_with(ESCAPED_NEWLINE);
    match message.split_once(ESCAPED_NEWLINE).filter(|_| is_in_string) {
        Some((line, _)) => line.replace("\\\"", "\""),
        None => message.replace(" > ", " "),
    }
}

/// How much of the text is the message for certain. A library's error at its end could run into anything.
pub fn understood_length(text: &str) -> usize {
    log::parse(text, Fit::Leading).map_or(0, |statement| {
        let error =
            statement.innermost().values.last().filter(|(slot, _)| matches!(slot, Slot::Err | Slot::Any));
        let printed = statement.to_string();
        shared_length(error.and_then(|(_, error)| printed.strip_suffix(error)).unwrap_or(&printed), text)
    })
}

fn shared_length(printed: &str, text: &str) -> usize {
    printed.bytes().zip(text.bytes()).take_while(|(a, b)| a == b).count()
}

pub fn may_start_quote(before: &str, text: &str) -> bool {
    let is_near_name =
        up_to(text, NAME_BYTES).contains("csr-") || LONG_STARTS.iter().any(|start| text.starts_with(start));
    // WMCO uses the same words for the CSRs of its node daemon, which are not a kubelet's.
    is_near_name && !before.trim_ascii_end().ends_with("wicd-csr")
}

/// Reads a message that has no header, and returns it with its length.
pub fn quote(text: &str, is_in_quotes: bool) -> Option<(Statement, usize)> {
    let closed = is_in_quotes
        .then(|| log::unquote(&format!("\"{text}")).map(|(inner, rest)| (inner.into_owned(), rest.len())));
    let (message, length) = match closed.flatten() {
        Some((inner, left)) => (Cow::Owned(inner), text.len() - left),
        None => (Cow::Borrowed(text), 0),
    };
    let statement = log::parse(&message, Fit::Leading).filter(log::knows_reason)?;
    // The name may come again in the reason, which must not be read as a second message.
    let shared = shared_length(&statement.to_string(), text);
    let past_name = statement.csr().and_then(|name| Some(text.find(name)? + name.len())).unwrap_or_default();
    let length = up_to(text, length.max(shared).max(past_name)).len();
    Some((statement, length))
}
