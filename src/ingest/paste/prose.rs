//! The parts of a paste that have no end mark: log records, and the sentences around them.

use std::borrow::Cow;

use itertools::Itertools;

use super::words::is_csr_name;
use super::{Scanner, message, signs, version};
use crate::evidence::{ClusterFact, Fit, Statement, VersionSource};
use crate::ingest::limits::LINE_BYTES;
use crate::ingest::log::{self, Header, LogRecord};
use crate::ingest::text::{first_line, from, up_to};

const QUOTE_BYTES: usize = 2000;
/// Enough of a message to tell that it is one.
const OPENING_BYTES: usize = 300;
const WRAPPED_LINES: usize = 8;

impl<'a> Scanner<'a> {
    /// Reads the record at `at`, whose message is at `start`. Returns the offset at which it ends.
    pub(super) fn read_record(&mut self, header: Header<'a>, at: usize, start: usize) -> usize {
        let text = self.context.text;
        let line = first_line(up_to(from(text, start), LINE_BYTES + 1));
        let line = line.trim_end_matches('`');
        let looks_intact =
            self.context.line_start(at).is_some() && !header.squeezed && !log::holds_header(line);
        // Searching a line for other pieces is slow, and needless in the middle of a log.
        let is_inside_log = || Header::split(from(text, start + line.len() + 1)).is_some();
        let own = if looks_intact && is_inside_log() { line } else { self.free_text(start, LINE_BYTES + 1) };
        let has_own_line = looks_intact && own.len() == line.len();
        let (message, end) = self.unwrap(start, own);
        let is_joined = end > start + own.len();
        let fit = if has_own_line && !is_joined { Fit::Whole } else { Fit::Leading };
        self.is_only_log &= fit == Fit::Whole;
        let message = if has_own_line { message } else { message::restore(up_to(text, at), &message).into() };
        self.logs.add(LogRecord { line: self.context.origin.line, header, message: &message, fit }, self.out);
        // A record that lost its newline has no end, and other pieces may follow what is understood of it.
        if has_own_line || is_joined { end } else { start + message::understood_length(own) }
    }

    /// The message that begins as `own` at `start`, with any lines that continue it, and where it ends.
    fn unwrap(&self, start: usize, own: &'a str) -> (Cow<'a, str>, usize) {
        let end = start + own.len();
        let below = self.lines_below(end);
        let (message, joined) = if below.is_empty() { (own.into(), 0) } else { message::unwrap(own, &below) };
        (message, end + below.iter().take(joined).map(|line| line.len() + 1).sum::<usize>())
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

    /// Looks for a version or a quoted message where no piece begins. Returns the offset at which it ends.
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
        self.note(signs::in_prose(rest));
        // A log that lost its headers has lines that name no CSR, between those that do.
        let continues_log = self.quoted_line == Some(line - 1) && self.context.line_start(at).is_some();
        let may_start = continues_log || message::may_start_quote(before, rest);
        match may_start.then(|| self.quote_at(at)).flatten() {
            Some((statement, end)) if statement.csr().map_or(continues_log, is_csr_name) => {
                self.logs.add_quote(line, statement);
                self.quoted_line = Some(line);
                end
            }
            _ => at,
        }
    }

    /// The message without a header that begins at `at`, and the offset at which it ends.
    fn quote_at(&self, at: usize) -> Option<(Statement, usize)> {
        let rest = up_to(from(self.context.text, at), QUOTE_BYTES);
        let is_in_quotes = up_to(self.context.text, at).ends_with('"');
        let own = first_line(rest);
        let starts_message = || {
            log::parse(&up_to(rest, OPENING_BYTES).lines().map(str::trim).join(" "), Fit::Leading).is_some()
        };
        if own.len() < rest.len() && starts_message() {
            let (message, end) = self.unwrap(at, own);
            if end > at + own.len() {
                return message::quote(&message, is_in_quotes).map(|(statement, _)| (statement, end));
            }
        }
        let mut found = message::quote(own, is_in_quotes)?;
        if let Some(end) = self.context.next_piece(at + 1, at + found.1, true) {
            found = message::quote(up_to(own, end - at), is_in_quotes)?;
        }
        Some((found.0, at + found.1))
    }
}
