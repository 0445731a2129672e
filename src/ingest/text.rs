//! Undoes what editors, terminals and Windows do to text, line for line.

use std::borrow::Cow;
use std::ops::Range;

use anstream::adapter::strip_str;
use encoding_rs::UTF_8;
use memchr::{memchr, memchr_iter, memmem};

/// Decodes UTF-8, or UTF-16 by its byte order mark, and tidies the result.
pub fn decode(data: Vec<u8>) -> String {
    // Text that is borrowed in full is the data itself, which saves a copy of a large file.
    let text = match UTF_8.decode(&data).0 {
        Cow::Borrowed(text) if text.len() == data.len() => String::from_utf8(data).unwrap_or_default(),
        text => text.into_owned(),
    };
    tidy(text)
}

/// Drops colour codes, ends every line with a line feed alone, and makes every blank a space.
pub fn tidy(text: String) -> String {
    if is_plain(text.as_bytes()) {
        return text;
    }
    let mut tidied = String::with_capacity(text.len());
    // Line by line, so that an escape sequence without an end costs only its line.
    for line in text.split('\n') {
        if is_plain(line.as_bytes()) {
            tidied.push_str(line);
        } else {
            let line = strip_str(line).to_string();
            tidied.extend(line.trim_end_matches('\r').chars().filter_map(plain_char));
        }
        tidied.push('\n');
    }
    if !text.ends_with('\r') {
        tidied.pop();
    }
    tidied
}

/// Whether it is printable ASCII, tabs and line feeds. It tests eight bytes at once, because every byte of
/// input passes through here and the page is compiled for size.
fn is_plain(bytes: &[u8]) -> bool {
    let in_each_byte = |byte: u8| u64::from_ne_bytes([byte; 8]);
    let is_printable = |word: u64| {
        // The top bit of a byte is set in one of these if it is below a space, or above a tilde.
        let (below, above) = (word.wrapping_sub(in_each_byte(b' ')), word.wrapping_add(in_each_byte(1)));
        (word | below | above) & in_each_byte(0x80) == 0
    };
    let one_by_one = |bytes: &[u8]| bytes.iter().all(|byte| matches!(byte, b'\t' | b'\n' | b' '..=b'~'));
    let (words, rest) = bytes.as_chunks::<8>();
    words.iter().all(|word| is_printable(u64::from_ne_bytes(*word)) || one_by_one(word)) && one_by_one(rest)
}

fn plain_char(c: char) -> Option<char> {
    match c {
        '\r' => Some('\n'),
        // In output that is otherwise ASCII, a byte that is not UTF-8 is a code page's no-break space.
        '\u{a0}' | '\u{2002}'..='\u{200a}' | '\u{202f}' | char::REPLACEMENT_CHARACTER => Some(' '),
        '\u{feff}' | '\u{200b}' => None,
        _ => (c == '\t' || !c.is_control()).then_some(c),
    }
}

/// Zero bytes count only in a run, since wide encodings put them between letters.
pub fn is_binary(head: &[u8]) -> bool {
    let text = UTF_8.decode(head).0;
    let controls = text.bytes().filter(|byte| matches!(byte, 1..=6 | 14..=25 | 28..=31)).count();
    controls * 32 > head.len() || text.matches("\0\0\0\0").count() * 32 > head.len()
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

/// At most the last `length` bytes before an offset, and the rest of a character that they begin in.
pub fn before(text: &str, offset: usize, length: usize) -> &str {
    from(up_to(text, offset), up_to(text, offset.saturating_sub(length)).len())
}

/// The same, but no more than its own line.
pub fn line_before(text: &str, offset: usize, length: usize) -> &str {
    before(text, offset, length).rsplit('\n').next().unwrap_or_default()
}

/// As `str::contains`, but faster on a whole file.
pub fn holds(text: &str, words: &str) -> bool {
    memmem::find(text.as_bytes(), words.as_bytes()).is_some()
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
    line.bytes().take_while(|byte| matches!(byte, b' ' | b'\t')).count()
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

#[cfg(test)]
mod tests {
    use super::is_plain;

    #[test]
    fn every_byte_is_judged_alike_wherever_it_stands() {
        for (byte, at, filler) in itertools::iproduct!(0..=u8::MAX, 0..11, [b' ', b'a', b'~']) {
            let mut bytes = [filler; 11];
            bytes[at] = byte;
            assert_eq!(is_plain(&bytes), byte.is_ascii_graphic() || b" \t\n".contains(&byte), "{bytes:?}");
        }
    }
}
