//! Undoes curly quotes and HTML. Both can also be the content of a string, so parsing comes first.

use std::borrow::Cow;
use std::ops::Range;

use html_escape::decode_html_entities;
use memchr::memchr_iter;
use serde::de::IgnoredAny;

use super::block;
use crate::ingest::text::{first_line, from, holds, tidy, up_to};
use crate::ingest::yaml;

/// Text with none of these needs no repair.
const SIGNS: [&str; 12] =
    ["“", "”", "‘", "’", "&lt;", "&gt;", "&quot;", "&amp;", "&nbsp;", "&#", "<br", "</"];
const LINE_TAGS: [&str; 6] = ["br", "p", "div", "tr", "li", "blockquote"];
const CELL_TAGS: [&str; 2] = ["td", "th"];
const OTHER_TAGS: [&str; 12] =
    ["span", "a", "b", "i", "u", "em", "strong", "font", "tt", "table", "thead", "tbody"];
const TAG_BYTES: usize = 500;

pub fn repair(text: String) -> String {
    if !needs_repair(&text) {
        return text;
    }
    let mut repaired = String::with_capacity(text.len());
    let mut done = 0;
    for sound in sound_parts(&text) {
        repaired.push_str(&undo(text.get(done..sound.start).unwrap_or_default()));
        done = sound.end;
        repaired.push_str(text.get(sound).unwrap_or_default());
    }
    repaired + &undo(from(&text, done))
}

fn needs_repair(text: &str) -> bool {
    SIGNS.iter().any(|sign| holds(text, sign))
}

fn undo(text: &str) -> Cow<'_, str> {
    if !needs_repair(text) {
        return text.into();
    }
    // A ticket system escapes again what a mail program escaped.
    let text = decode_html_entities(&decode_html_entities(&without_tags(text))).into_owned();
    tidy(text).replace(['“', '”'], "\"").replace(['‘', '’'], "'").into()
}

/// The JSON and YAML that has to stay as it is, in order.
fn sound_parts(text: &str) -> Vec<Range<usize>> {
    let mut parts = Vec::new();
    let mut at = 0;
    while at < text.len() {
        let rest = from(text, at);
        let line = first_line(rest);
        let starts_line = at == 0 || up_to(text, at).ends_with('\n');
        let is_yaml = starts_line && block::starts(line.trim_start_matches([' ', '-']));
        if let Some(yaml) = is_yaml.then(|| block::extent(rest)).flatten() {
            parts.extend(is_sound_yaml(yaml).then_some(at..at + yaml.len()));
            at += yaml.len();
        } else {
            at = sound_json(text, at..at + line.len(), &mut parts);
        }
    }
    parts
}

/// YAML also parses when its own quotes were curled, so it is kept only where the repair would break it.
fn is_sound_yaml(block: &str) -> bool {
    let parse = |text: &str| yaml::parse(&block::dedent(text));
    needs_repair(block)
        && parse(&undo(block)).is_err()
        && parse(block).err().is_none_or(|fault| fault.is_limit)
}

/// Adds the JSON that begins in this line, as far as it parses. Returns where the next line to look at is.
fn sound_json(text: &str, line: Range<usize>, parts: &mut Vec<Range<usize>>) -> usize {
    let mut at = line.start;
    while let Some(start) = text.get(at..line.end).and_then(|rest| rest.find('{')).map(|found| at + found) {
        let rest = from(text, start);
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<IgnoredAny>();
        let length = match values.next() {
            Some(Ok(_)) => values.byte_offset(),
            // The lines above the fault are sound. Where a string meets the end of its line, the
            // parser has counted that line too.
            Some(Err(fault)) if fault.line() > 2 => {
                let whole_lines = fault.line() - if fault.column() == 0 { 2 } else { 1 };
                memchr_iter(b'\n', rest.as_bytes()).nth(whole_lines - 1).map_or(rest.len(), |end| end + 1)
            }
            _ => break,
        };
        at = start + length;
        parts.push(start..at);
    }
    at.max(line.end + 1)
}

/// Other words in angle brackets, such as `<none>` and `<snip>`, are part of the output.
fn without_tags(text: &str) -> String {
    let mut pieces = text.split('<');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let tag = up_to(piece, TAG_BYTES).split_once('>').map_or("", |(tag, _)| tag);
        let name = tag.trim_start_matches('/').split([' ', '/']).next().unwrap_or_default();
        let is_among = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
        let after = from(piece, tag.len() + 1);
        if is_among(&LINE_TAGS) {
            let has_break = plain.is_empty() || plain.ends_with('\n') || after.starts_with('\n');
            plain.push_str(if has_break { "" } else { "\n" });
        } else if is_among(&CELL_TAGS) {
            plain.push(' ');
        } else if !is_among(&OTHER_TAGS) {
            plain.extend(["<", piece]);
            continue;
        }
        plain.push_str(after);
    }
    plain
}
