//! Removes what mail, Markdown and Jira put around pasted text, line for line.

use std::borrow::Cow;

use super::words::FENCE;
use crate::ingest::text::{first_line, from, holds};

const FENCES: [&str; 8] = ["```", "~~~", "{code}", "{noformat}", "<pre>", "</pre>", "<code>", "</code>"];

/// A quote mark, once the line break before it is lost.
const INNER_QUOTE: &str = " > ";

/// People point at a line with one of these, and a few words.
const ARROWS: [&str; 5] = [" <--", " <- ", " <==", " <<<", " ←"];
const REMARK_BYTES: usize = 100;

/// Drops quote marks and remarks, and turns every kind of fence into one.
pub fn strip(text: &str) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(text);
    if holds(&text, ">") && text.lines().any(|line| unquoted(line).len() < line.len()) {
        text = text.split_inclusive('\n').map(unquoted).collect();
    }
    if holds(&text, INNER_QUOTE) && text.lines().any(is_collapsed_quote) {
        text = text.split_inclusive('\n').map(without_inner_quotes).collect::<String>().into();
    }
    if ARROWS.iter().any(|arrow| holds(&text, arrow)) {
        text = text.split_inclusive('\n').flat_map(without_remark).collect();
    }
    for fence in FENCES {
        if holds(&text, fence) {
            text = text.replace(fence, FENCE).into();
        }
    }
    text
}

/// The line in two parts: what comes before a remark, and its line feed.
fn without_remark(line: &str) -> [&str; 2] {
    let arrow = ARROWS.iter().filter_map(|arrow| line.find(arrow)).min();
    match arrow.map(|at| line.split_at(at)) {
        Some((kept, remark)) if remark.len() < REMARK_BYTES && !remark.contains(['"', '`']) => {
            [kept, from(remark, first_line(remark).len())]
        }
        _ => [line, ""],
    }
}

fn unquoted(mut line: &str) -> &str {
    while let Some(rest) = line.trim_start_matches(' ').strip_prefix('>') {
        line = rest.strip_prefix(' ').unwrap_or(rest);
    }
    line
}

/// One such mark may be a redirection, or part of a message.
fn is_collapsed_quote(line: &str) -> bool {
    line.matches(INNER_QUOTE).nth(1).is_some()
}

fn without_inner_quotes(line: &str) -> Cow<'_, str> {
    if !is_collapsed_quote(line) {
        return line.into();
    }
    let is_mark = |word: &str| word.strip_suffix(' ').is_some_and(|word| word == ">" || word == ">>");
    line.split_inclusive(' ').filter(|word| !is_mark(word)).collect()
}
