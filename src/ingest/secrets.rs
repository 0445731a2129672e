//! Blanks Secrets, private keys and credentials before anything else sees the text.
//!
//! It goes by the text alone, so that it also works on what is cut off or will not parse.

use std::ops::Range;

use memchr::memmem;

use super::text::{first_line, from, indent, up_to};

/// Keys whose value is a credential, in a kubeconfig, a pull secret, a Secret or a command.
const CREDENTIAL_KEYS: [&str; 8] =
    ["client-key-data", "token", "password", "\"auth", "pullSecret", "tls.key", "dockerconfigjson", "Bearer"];
/// How the base64 of a private key's PEM goes on after that of `-----BEGIN`, for each kind of key.
const ENCODED_KEY_STARTS: [&str; 5] = ["BQUklWQVRF", "BSU0EgUFJJ", "BFQyBQUklW", "BPUEVOU1NI", "BFTkNSWVBU"];
const ENCODED_BEGIN: &str = "LS0tLS1CRUdJTi";
/// A password is within this many bytes of the start of its command or URL.
const NEAR_BYTES: usize = 300;

/// Returns the text with the same lines, less the secrets and less what is in `ranges`.
pub fn blank(text: String, mut ranges: Vec<Range<usize>>) -> String {
    ranges.extend(secret_objects(&text));
    ranges.extend(private_keys(&text));
    ranges.extend(credentials(&text));
    if ranges.is_empty() {
        return text;
    }
    ranges.sort_by_key(|range| range.start);
    let mut kept = String::with_capacity(text.len());
    let mut done = 0;
    for range in ranges {
        kept.push_str(text.get(done..range.start).unwrap_or_default());
        kept.extend(text.get(done.max(range.start)..range.end).unwrap_or_default().matches('\n'));
        done = done.max(range.end);
    }
    kept + from(&text, done)
}

/// The range that `extent` gives for each occurrence of `needle` outside the ranges before it.
fn around(text: &str, needle: &str, extent: impl Fn(usize) -> Option<Range<usize>>) -> Vec<Range<usize>> {
    let mut ranges: Vec<Range<usize>> = Vec::new();
    for at in memmem::find_iter(text.as_bytes(), needle) {
        if ranges.last().is_none_or(|last| last.end <= at) {
            ranges.extend(extent(at));
        }
    }
    ranges
}

fn secret_objects(text: &str) -> Vec<Range<usize>> {
    let (mut ranges, mut json_kinds) = (Vec::<Range<usize>>::new(), Vec::new());
    for at in memmem::find_iter(text.as_bytes(), "Secret") {
        let done = ranges.last().map_or(0, |last| last.end);
        let after = from(text, at + "Secret".len());
        if at < done || after.strip_prefix("List").unwrap_or(after).starts_with(char::is_alphanumeric) {
            continue;
        }
        let key = up_to(text, at).trim_end_matches([' ', '\t', '"', '\'', '\\']).strip_suffix(':');
        match key.map(str::trim_end) {
            Some(key) if key.ends_with("\"kind\"") => json_kinds.push(at),
            Some(key) if key.ends_with("\\\"kind\\\"") => ranges.push(collapsed_object(text, done, at)),
            Some(key) if key.ends_with("kind") => {
                ranges.push(yaml_object(text, done, key.len() - "kind".len()))
            }
            _ => {}
        }
    }
    ranges.extend(json_objects(text, &json_kinds));
    ranges
}

/// The insides of the innermost braces around each of these offsets.
fn json_objects(text: &str, offsets: &[usize]) -> Vec<Range<usize>> {
    let (Some(_), mut offsets) = (offsets.first(), offsets.iter().peekable()) else { return Vec::new() };
    let mut ranges = Vec::new();
    // The first stands for an object whose opening brace was not pasted.
    let mut open = vec![(0, false)];
    let (mut in_string, mut escaped) = (false, false);
    for (at, byte) in text.bytes().enumerate() {
        if let (Some(_), Some((_, is_secret))) = (offsets.next_if_eq(&&at), open.last_mut()) {
            *is_secret = true;
        }
        match byte {
            _ if std::mem::take(&mut escaped) => {}
            b'\\' => escaped = true,
            b'"' => in_string = !in_string,
            b'\n' => in_string = false,
            // Prose has stray quotes; an opening brace before a key is never inside a JSON string.
            b'{' if !in_string
                || matches!(from(text, at + 1).trim_start().as_bytes(), [b'"', b'a'..=b'z', ..]) =>
            {
                in_string = false;
                open.push((at + 1, false));
            }
            b'}' if !in_string => {
                ranges.extend(open.pop().filter(|(_, is_secret)| *is_secret).map(|(start, _)| start..at));
                if open.is_empty() {
                    open.push((at + 1, false));
                }
            }
            _ => {}
        }
    }
    ranges.extend(open.into_iter().find(|(_, is_secret)| *is_secret).map(|(start, _)| start..text.len()));
    ranges
}

/// The lines of the mapping that has a key at `key`. They begin no earlier than `floor`.
fn yaml_object(text: &str, floor: usize, key: usize) -> Range<usize> {
    let before = up_to(text, key).trim_end_matches([' ', '\t', '-', '>']);
    if !before.is_empty() && !before.ends_with('\n') {
        return collapsed_object(text, floor, key);
    }
    let column = key - before.len();
    let margin = |line: &str| line.len() - line.trim_start_matches([' ', '\t', '>']).len();
    let body = |line| from(line, margin(line));
    let is_inside = |line| {
        body(line).trim().is_empty()
            || body(line).starts_with('#') && !body(line).contains("oc ")
            || margin(line) > column
            || margin(line) == column && (body(line).starts_with("- ") || is_key(body(line)))
    };
    let opens_item = |line| margin(line) < column && body(line).starts_with("- ");
    let is_first_key = |line| margin(line) == column && body(line).starts_with("apiVersion:");

    let own_line = first_line(from(text, before.len()));
    let mut start = before.len();
    let mut seen_first_key = false;
    if !opens_item(own_line) {
        for line in text.get(floor..start).unwrap_or_default().split_inclusive('\n').rev() {
            if !is_inside(line) && !opens_item(line) {
                break;
            }
            start -= line.len();
            seen_first_key = is_first_key(line) || opens_item(line) && line.contains("apiVersion:");
            // Unless keys are sorted, `data` can come before `apiVersion`.
            if opens_item(line) || seen_first_key && !follows_data(up_to(text, start), column) {
                break;
            }
        }
    }
    let after = before.len() + own_line.len();
    let lines = from(text, after).split_inclusive('\n');
    let inside = lines.take_while(|line| is_inside(line) && !(seen_first_key && is_first_key(line)));
    start..after + inside.map(str::len).sum::<usize>()
}

/// Whether the last key at this column is the one that holds a Secret's values.
fn follows_data(before: &str, column: usize) -> bool {
    let last_key = before.lines().rev().find(|line| indent(line) <= column);
    last_key
        .is_some_and(|line| ["data:", "stringData:"].contains(&line.trim_start_matches([' ', '-']).trim()))
}

fn is_key(line: &str) -> bool {
    line.split_once(':').is_some_and(|(key, _)| !key.contains(' '))
}

/// From the `apiVersion` before to the next one, or else to the ends of the line.
fn collapsed_object(text: &str, floor: usize, key: usize) -> Range<usize> {
    let before = text.get(floor..key).unwrap_or_default();
    let line_start = before.rfind('\n').map_or(0, |at| at + 1);
    let start = floor + line_start + from(before, line_start).rfind("apiVersion").unwrap_or_default();
    let after = from(text, key);
    let is_end = |at: &usize| ["\n", "apiVersion"].iter().any(|end| from(after, *at).starts_with(end));
    start..key + (0..after.len()).find(is_end).unwrap_or(after.len())
}

fn private_keys(text: &str) -> Vec<Range<usize>> {
    const LABEL_END: &str = "PRIVATE KEY-----";
    let mut ranges = around(text, LABEL_END, |at| {
        let label = up_to(text, at).trim_end_matches(|c: char| c.is_ascii_uppercase() || c == ' ');
        let start = from(text, label.len()).starts_with("BEGIN").then_some(at + LABEL_END.len())?;
        let body = from(text, start).split("--").next().unwrap_or_default();
        // Anything may stand before each line of a whole key: a comment mark, a quote, a log's header.
        if from(text, start + body.len()).trim_start_matches('-').starts_with("END") {
            return Some(start..start + body.len());
        }
        let is_body = |c: char| c.is_ascii_alphanumeric() || c.is_whitespace() || "+/=\\>:,-".contains(c);
        Some(start..start + body.find(|c| !is_body(c)).unwrap_or(body.len()))
    });
    ranges.extend(around(text, ENCODED_BEGIN, |at| {
        let label = from(text, at + ENCODED_BEGIN.len());
        ENCODED_KEY_STARTS.iter().any(|start| label.starts_with(start)).then(|| value_at(text, at))
    }));
    ranges
}

fn credentials(text: &str) -> Vec<Range<usize>> {
    let mut ranges = around(text, "sha256~", |at| Some(value_at(text, at)));
    for key in CREDENTIAL_KEYS {
        ranges.extend(around(text, key, |at| {
            let after = from(text, at + key.len());
            let takes_word = key == "Bearer" || up_to(text, at).ends_with("--");
            let is_separator = |c| c == ':' || c == '=' || c == ' ' && takes_word;
            let value = after.trim_start_matches(['"', '\\']).strip_prefix(is_separator)?;
            scalar(text, value, after.starts_with(['"', '\\']))
        }));
    }
    ranges.extend(around(text, " login ", |at| {
        let flag = first_line(up_to(from(text, at), NEAR_BYTES)).find(" -p")?;
        scalar(text, from(text, at + flag + " -p".len()).trim_start_matches('='), false)
    }));
    // A proxy's URL, as in `http://USER:PASSWORD@HOST`.
    ranges.extend(around(text, "://", |at| {
        let start = at + "://".len();
        let authority = up_to(from(text, start), NEAR_BYTES).split(['/', ' ', '\n', '"', ',']).next()?;
        let (user, _) = authority.rsplit_once('@')?;
        Some(start + user.find(':')? + 1..start + user.len())
    }));
    ranges.retain(|range| !range.is_empty());
    ranges
}

/// The word or the inside of the string with which `value`, an end of `text`, begins.
fn scalar(text: &str, value: &str, is_json: bool) -> Option<Range<usize>> {
    let value = value.trim_start_matches([' ', '\t']);
    let inside = value.trim_start_matches(['"', '\'', '\\']);
    let is_quoted = inside.len() < value.len();
    // JSON must stay well-formed, so only its strings are emptied.
    if inside.starts_with(['{', '[', '|', '>']) || is_json && !is_quoted {
        return None;
    }
    // Where no word follows a quote, it may be one that closes a string.
    let word = Some(value_at(text, text.len() - inside.len())).filter(|word| !word.is_empty())?;
    let quoted = is_quoted.then(|| inside.find(['"', '\'', '\\', '\n'])).flatten();
    Some(word.start..word.start + quoted.unwrap_or(word.len()))
}

fn value_at(text: &str, start: usize) -> Range<usize> {
    let value = from(text, start);
    start..start + value.find(|c: char| c.is_whitespace() || "\"'\\,}".contains(c)).unwrap_or(value.len())
}
