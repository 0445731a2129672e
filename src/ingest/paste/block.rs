//! Finds where YAML that kept its lines begins and ends.

use std::borrow::Cow;

use super::command::PastedCommand;
use super::words::{Words, is_base64};
use crate::ingest::text::{from, indent, is_elision, up_to};

/// The keys with which an object, or a useful part of one, begins.
const FIRST_KEYS: [&str; 10] = [
    "apiVersion",
    "kind",
    "metadata",
    "spec",
    "status",
    "items",
    "conditions",
    "addresses",
    "groups",
    "request",
];

pub fn starts(text: &str) -> bool {
    let after_key = |key: &&str| text.strip_prefix(key)?.strip_prefix(':');
    FIRST_KEYS
        .iter()
        .filter_map(after_key)
        .any(|value| value.is_empty() || value.starts_with([' ', '\t', '\n']))
}

/// The YAML at the start of `text`, which starts a line. `None` if it lost its lines or its indentation.
/// Of a list whose head was not pasted it is the first item, so that a fault in the last costs no other.
pub fn extent(text: &str) -> Option<&str> {
    let margin = indent(text);
    let is_list = from(text, margin).starts_with('-');
    let mut keys: Vec<&str> = Vec::new();
    let mut awaits_children = false;
    let (mut end, mut offset) = (0, 0);
    for line in text.split_inclusive('\n') {
        offset += line.len();
        let body = line.trim_ascii();
        if body.is_empty() || body.starts_with('#') && !holds_command(body) {
            continue;
        }
        let has_children = indent(line) > margin || is_elision(body);
        let opens_item = indent(line) == margin && body.starts_with("- ");
        if std::mem::take(&mut awaits_children) && !has_children {
            return None;
        } else if is_list && opens_item && !has_children && end > 0 {
            break;
        } else if has_children || opens_item {
            if end == 0 && is_collapsed(body) {
                return None;
            }
        } else if let Some((key, value)) = key_of(body).filter(|_| indent(line) == margin && !is_list) {
            if keys.contains(&key) || keys.len() > 64 {
                break;
            } else if is_collapsed(body) {
                return text.get(..end).filter(|_| end > 0);
            }
            keys.push(key);
            awaits_children = value.is_empty() && ["metadata", "spec"].contains(&key);
        } else if is_wrapped_base64(body)
            || body != "---" && is_wrapped(up_to(text, end), from(text, offset), margin)
        {
            return None;
        } else {
            break;
        }
        end = offset;
    }
    text.get(..end).filter(|_| end > 0)
}

fn key_of(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once(':')?;
    let is_key = key.starts_with(char::is_lowercase) && key.bytes().all(|byte| byte.is_ascii_alphanumeric());
    (is_key && (value.is_empty() || value.starts_with([' ', '\t']))).then_some((key, value))
}

fn is_collapsed(line: &str) -> bool {
    let line = line.split(['#', '{', '"']).next().unwrap_or_default();
    Words::new(line).filter(|word| word.ends_with(':')).nth(1).is_some()
}

fn holds_command(comment: &str) -> bool {
    PastedCommand::starts(comment.trim_start_matches(['#', ' ']))
}

/// Whether the stray line between `before` and `after` is the end of a long one, as mail wraps them.
fn is_wrapped(before: &str, after: &str, margin: usize) -> bool {
    const WRAPPED_LINES: usize = 4;
    let is_blank = |line: &&str| line.trim().is_empty();
    let goes_on = |line: &str| indent(line) > margin && key_of(line.trim_start_matches([' ', '-'])).is_some();
    before.trim_ascii_end().ends_with(':')
        || after.lines().take(WRAPPED_LINES).take_while(|line| !is_blank(line)).any(goes_on)
}

fn is_wrapped_base64(line: &str) -> bool {
    line.len() >= 40 && line.bytes().all(is_base64)
}

/// Moves the block to the left edge, and drops a fence that is glued to its end.
pub fn dedent(block: &str) -> Cow<'_, str> {
    let block = block.trim_end_matches(['`', '\n']);
    match indent(block) {
        0 => block.into(),
        margin => block.split_inclusive('\n').map(|line| from(line, margin.min(indent(line)))).collect(),
    }
}
