//! Undoes what editors, terminals and Windows do to text, line for line.

use std::ops::Range;

use memchr::{memchr, memchr_iter};

/// Decodes UTF-8 or UTF-16, ends every line with a line feed alone, and drops colour codes.
pub fn decode(data: Vec<u8>) -> String {
    let text = match utf16_unit(&data) {
        Some(unit) => {
            let units = data.as_chunks().0.iter().map(|pair| unit(*pair));
            char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
        }
        None => String::from_utf8(data).unwrap_or_else(|error| with_latin1(error.as_bytes())),
    };
    let is_plain =
        |chunk: &[u8]| chunk.iter().fold(true, |plain, b| plain & matches!(b, b'\t' | b'\n' | b' '..=b'~'));
    if text.as_bytes().chunks(4096).all(is_plain) { text } else { clean(&text) }
}

pub fn is_utf16(head: &[u8]) -> bool {
    utf16_unit(head).is_some()
}

fn utf16_unit(head: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    match head {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, 1..=0x7f, 0, ..] => Some(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, 1..=0x7f, ..] => Some(u16::from_be_bytes),
        _ => None,
    }
}

pub fn is_binary(head: &[u8]) -> bool {
    let controls = head.iter().filter(|byte| matches!(byte, 0..=6 | 14..=25 | 28..=31)).count();
    !is_utf16(head) && controls * 32 > head.len()
}

/// Reads the bytes that are not UTF-8 as Latin-1, which gets the no-break space of Windows right.
fn with_latin1(data: &[u8]) -> String {
    let mut text = String::with_capacity(data.len());
    for chunk in data.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().copied().map(char::from));
    }
    text
}

fn clean(text: &str) -> String {
    let mut cleaned = String::with_capacity(text.len());
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '\r' => {
                while chars.next_if_eq(&'\r').is_some() {}
                chars.next_if_eq(&'\n');
                cleaned.push('\n');
            }
            '\u{1b}' if chars.next_if_eq(&'[').is_some() => {
                while chars.next_if(|c| matches!(c, ' '..='?')).is_some() {}
                chars.next_if(|c| matches!(c, '@'..='~'));
            }
            // A window title or a link, which ends in a bell or in an escape and a backslash.
            '\u{1b}' if chars.next_if_eq(&']').is_some() => {
                while chars.next_if(|c| !c.is_control()).is_some() {}
            }
            '\u{1b}' => {
                chars.next_if_eq(&'(');
                chars.next_if(|c| matches!(c, 'B' | '\\' | '=' | '>'));
            }
            '\t' | '\n' => cleaned.push(c),
            '\u{a0}' | '\u{2007}' | '\u{202f}' => cleaned.push(' '),
            '\u{2018}' | '\u{2019}' => cleaned.push('\''),
            '\u{201c}' | '\u{201d}' => cleaned.push('"'),
            '\u{feff}' | '\u{200b}' => {}
            _ if c.is_control() => {}
            _ => cleaned.push(c),
        }
    }
    cleaned
}

/// The first line of a library's message, short and safe to show.
pub fn printable(message: &str) -> String {
    message.chars().take_while(|c| !c.is_control() && *c != char::REPLACEMENT_CHARACTER).take(160).collect()
}

pub fn count_lines(text: &str) -> u32 {
    u32::try_from(memchr_iter(b'\n', text.as_bytes()).count()).unwrap_or(u32::MAX)
}

/// The text up to its first line feed.
pub fn first_line(text: &str) -> &str {
    memchr(b'\n', text.as_bytes()).and_then(|end| text.get(..end)).unwrap_or(text)
}

/// What is left of `text` from a byte offset on.
pub fn from(text: &str, offset: usize) -> &str {
    text.get(offset..).unwrap_or_default()
}

/// At most the first `length` bytes.
pub fn up_to(text: &str, length: usize) -> &str {
    (0..=length.min(text.len())).rev().find_map(|end| text.get(..end)).unwrap_or_default()
}

/// The first word, and what follows it.
pub fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_ascii_start();
    text.split_at(text.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(text.len()))
}

/// Whether a word stands for something that was left out.
pub fn is_elision(word: &str) -> bool {
    let bare = word.trim_matches(|c: char| "[]<>(){}#,\"'-* ".contains(c));
    let is_dots = bare.len() >= 2 && bare.chars().all(|c| c == '.' || c == '…');
    let marks = ["snip", "omitted", "truncated", "trimmed", "skipped"];
    is_dots
        || bare.len() < word.len()
            && marks.iter().any(|mark| bare.trim_matches('.').eq_ignore_ascii_case(mark))
}

pub fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

/// Empties the lines in these ranges, which are in order.
pub fn without_lines(text: &str, ranges: &[Range<u32>]) -> String {
    let mut ranges = ranges.iter().peekable();
    let keep = |(line, number)| {
        while ranges.next_if(|range| range.end <= number).is_some() {}
        if ranges.peek().is_some_and(|range| range.contains(&number)) { "\n" } else { line }
    };
    text.split_inclusive('\n').zip(1..).map(keep).collect()
}

/// Gives the line numbers of offsets that never go back.
pub struct LineCounter<'a> {
    text: &'a str,
    offset: usize,
    line: u32,
}

impl<'a> LineCounter<'a> {
    pub fn new(text: &'a str, first_line: u32) -> Self {
        Self { text, offset: 0, line: first_line }
    }

    pub fn line_at(&mut self, offset: usize) -> u32 {
        if let Some(passed) = self.text.get(self.offset..offset) {
            self.line = self.line.saturating_add(count_lines(passed));
            self.offset = offset;
        }
        self.line
    }
}
