//! Audit events inside a paste or a short file: one to a line, or spread out by jq.

use std::ops::Range;

use memchr::memmem;

use super::sieve::{Sieve, Sifted};
use crate::ingest::text::{LineCounter, first_line, from, indent, up_to};

/// Every audit event has this key, and no API object does.
const MARK: &str = "\"requestURI\"";

/// Whether a file begins as an audit log does.
pub fn is_audit_log(head: &[u8]) -> bool {
    let is_event = |line: &[u8]| memmem::find(line, MARK.as_bytes()).is_some() && line.contains(&b'{');
    head.split(|byte| *byte == b'\n').any(is_event)
}

/// Takes the events out of a text. Their lines stay, empty, so that numbers hold.
pub fn take_events(text: String) -> (String, Sifted) {
    let (mut sieve, mut rest) = (Sieve::default(), String::new());
    let mut lines = LineCounter::new(&text, 1);
    let (mut copied, mut searched) = (0, 0);
    for at in memmem::find_iter(text.as_bytes(), MARK) {
        let Some(mark) = at.checked_sub(searched) else { continue };
        let (range, is_event) = extent(from(&text, searched), mark);
        let (start, end) = (searched + range.start, searched + range.end);
        searched = end;
        if let Some(event) = text.get(start..end).filter(|_| is_event) {
            sieve.offer(event.as_bytes(), lines.line_at(start));
            sieve.date(event.as_bytes());
            rest.push_str(text.get(copied..start).unwrap_or_default());
            rest.extend(event.matches('\n'));
            copied = end;
        }
    }
    (if copied == 0 { text } else { rest + from(&text, copied) }, sieve.sifted)
}

/// The lines of the event that has its mark at this offset, and whether they are one after all.
fn extent(text: &str, mark: usize) -> (Range<usize>, bool) {
    let line_start = up_to(text, mark).rfind('\n').map_or(0, |at| at + 1);
    let line = first_line(from(text, line_start));
    if up_to(line, mark - line_start).contains('{') {
        return (line_start..line_start + line.len(), true);
    }
    let is_inside = |other: &&str| indent(other) >= indent(line);
    let mut before = up_to(text, line_start).split_inclusive('\n').rev().peekable();
    let inside: usize = std::iter::from_fn(|| before.next_if(is_inside)).map(str::len).sum();
    let Some(opening) = before.next().filter(|opening| opening.trim_end().ends_with('{')) else {
        return (line_start..line_start + line.len(), false);
    };
    let after: usize = from(text, line_start).split_inclusive('\n').take_while(is_inside).map(str::len).sum();
    let closing = first_line(from(text, line_start + after));
    let closing = if closing.trim_start().starts_with('}') { closing.len() } else { 0 };
    (line_start - inside - opening.len()..line_start + after + closing, true)
}
