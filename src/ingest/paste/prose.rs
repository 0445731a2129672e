//! The parts of a paste that have no end mark: log records, and the sentences around them.

use super::{Scanner, message, version};
use crate::evidence::{ClusterFact, Fit, VersionSource};
use crate::ingest::limits::LINE_BYTES;
use crate::ingest::log::{self, Header, Record};
use crate::ingest::text::{first_line, from, up_to};

const QUOTE_BYTES: usize = 2000;
const WRAPPED_LINES: usize = 8;

impl<'a> Scanner<'a> {
    /// Reads the record at `at`, whose message is at `start`. Returns the offset at which it ends.
    pub(super) fn read_record(&mut self, header: Header<'a>, at: usize, start: usize) -> usize {
        let text = self.context.text;
        let line = first_line(up_to(from(text, start), LINE_BYTES + 1));
        let has_own_line =
            self.context.line_start(at).is_some() && !header.squeezed && !log::holds_header(line);
        let own =
            if has_own_line { line.trim_end_matches('`') } else { self.free_text(start, LINE_BYTES + 1) };
        let mut end = start + own.len();

        let below = self.lines_below(end);
        let (message, joined) = if below.is_empty() { (own.into(), 0) } else { message::unwrap(own, &below) };
        end += below.iter().take(joined).map(|line| line.len() + 1).sum::<usize>();
        let fit = if has_own_line && joined == 0 { Fit::Whole } else { Fit::Leading };
        self.is_only_log &= fit == Fit::Whole;
        let message = if has_own_line { message } else { message.replace(" > ", " ").into() };
        self.logs.add(Record { line: self.context.origin.line, header, message: &message, fit }, self.out);
        // A record that lost its newline has no end, and other pieces may follow what is understood of it.
        if has_own_line || joined > 0 { end } else { start + message::understood_length(own) }
    }

    /// The lines that could be the rest of one that ends at `end`.
    fn lines_below(&self, mut end: usize) -> Vec<&'a str> {
        let mut lines = Vec::new();
        while let Some(rest) = from(self.context.text, end).strip_prefix('\n') {
            let line = first_line(up_to(rest, QUOTE_BYTES));
            let is_over = line.trim().is_empty() || lines.len() == WRAPPED_LINES;
            if is_over || self.context.next_piece(end + 1, end + 1 + line.len(), true).is_some() {
                break;
            }
            lines.push(line);
            end += line.len() + 1;
        }
        lines
    }

    /// Looks for a version or a quoted message where no piece begins.
    pub(super) fn read_prose(&mut self, at: usize) -> usize {
        let (before, rest) = (up_to(self.context.text, at), from(self.context.text, at));
        let line = self.context.origin.line;
        match version::stated(before, rest) {
            Some((VersionSource::Stated, version)) => {
                self.stated_version = self.stated_version.or(Some((version, line)))
            }
            Some((source, version)) => {
                self.out.cluster(ClusterFact::Version(source, version.to_owned()), line)
            }
            None => {}
        }
        let quote = |limit| message::quote(first_line(up_to(rest, limit)), before.ends_with('"'));
        let found = message::may_start_quote(before, rest).then(|| quote(QUOTE_BYTES)).flatten();
        let overrun =
            found.as_ref().and_then(|(_, length)| self.context.next_piece(at + 1, at + length, true));
        let Some((statement, length)) = overrun.map_or(found, |end| quote(end - at)) else { return at };
        self.logs.add_quote(line, statement);
        at + length
    }
}
