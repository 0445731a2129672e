//! Output that a guide or a script shows as a comment.

use std::borrow::Cow;

use itertools::Itertools;

use super::message;
use super::piece::{PasteContext, Piece};
use crate::ingest::text::{from, holds, indent, up_to};

/// The keys with which a whole object begins. Deeper ones may be a setting that was switched off.
const OBJECT_STARTS: [&str; 3] = ["apiVersion:", "kind:", "items:"];
/// How far into a comment a message is looked for, and how much of it.
const MOST_WORDS: usize = 500;
const MESSAGE_BYTES: usize = 1000;

/// Takes the marks off each run of comment lines that holds a command's output.
pub fn uncomment(text: &str) -> Cow<'_, str> {
    let runs = || text.split_inclusive('\n').chunk_by(|line| commented(line).is_some());
    if !(holds(text, "#") || holds(text, "// "))
        || !runs().into_iter().any(|(is_comment, run)| is_comment && holds_output(&run.collect_vec()))
    {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    for (_, run) in &runs() {
        let run: Vec<&str> = run.collect();
        let bodies = run.iter().copied().filter_map(commented);
        let margin = usize::from(bodies.clone().all(|body| body.starts_with([' ', '\n']) || body.is_empty()));
        if holds_output(&run) {
            plain.extend(bodies.map(|body| from(body, margin.min(indent(body)))));
        } else {
            plain.extend(run);
        }
    }
    plain.into()
}

/// What follows the comment mark.
fn commented(line: &str) -> Option<&str> {
    let line = from(line, indent(line));
    let rest = line.strip_prefix("//").or_else(|| Some(line.strip_prefix('#')?.trim_start_matches('#')))?;
    Some(rest.strip_prefix('>').unwrap_or(rest))
}

fn holds_output(run: &[&str]) -> bool {
    let bodies = || run.iter().copied().filter_map(commented);
    // Editors wrap between words, and terminals inside them.
    let is_wrapped_message = |joint| holds_message(&bodies().map(str::trim_ascii).join(joint));
    bodies().any(starts_output) || (run.len() > 1 && [" ", ""].into_iter().any(is_wrapped_message))
}

/// Whether an approver's message begins at any word.
fn holds_message(text: &str) -> bool {
    let starts = [0].into_iter().chain(text.match_indices([' ', '"', '`']).map(|(at, _)| at + 1));
    text.contains("csr-")
        && starts.take(MOST_WORDS).any(|at| {
            let rest = up_to(from(text, at), MESSAGE_BYTES);
            message::may_start_quote(up_to(text, at), rest) && message::quote(rest, false).is_some()
        })
}

fn starts_output(line: &str) -> bool {
    let body = line.trim_ascii();
    let starts_object = body == "{" || OBJECT_STARTS.iter().any(|key| body.starts_with(key));
    match PasteContext::of(body).piece_at(0) {
        _ if starts_object => indent(line) <= 1,
        None => body.starts_with("Requesting User:") || body.starts_with("-----BEGIN "),
        Some(piece) => !matches!(piece, Piece::Fence | Piece::Command | Piece::Yaml | Piece::Tail),
    }
}
