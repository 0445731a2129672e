//! Logs as Loki, Elasticsearch, Splunk and their kin export them. The records are written out again as the
//! plain log, so that one reader serves both.

mod columns;
mod csv;
mod json;
mod plain;
mod record;

use self::record::ExportRecord;
use super::text::{LineCounter, from, holds, tidy};

/// A text with none of these holds no line that matters, and is not parsed for records.
const SIGNS: [&str; 7] =
    [".go:", "csr-", "tls: ", "x509: ", "system:anonymous", "serving certificate", "__REALTIME_TIMESTAMP"];

/// A text in which the exports were replaced by their logs.
pub struct Unwrapped {
    pub text: String,
    /// Whether each record is on the line that it had in the file.
    pub keeps_lines: bool,
}

pub fn unwrap(text: &str) -> Option<Unwrapped> {
    SIGNS.iter().find(|sign| holds(text, sign))?;
    let text = &*json::without_triple_quotes(text);
    let mut exports = csv::find(text).map_or_else(|| json::find(text), |export| vec![export]);
    if exports.is_empty() {
        exports.extend(columns::find(text));
    }
    if exports.is_empty() {
        return None;
    }
    let mut unwrapped = Unwrapped { text: String::new(), keeps_lines: true };
    let mut done = 0;
    for (range, mut records) in exports {
        let mut lines = LineCounter::new(from(text, range.start), 1);
        let is_line_for_line = lines.line_at(range.len()) as usize == records.len();
        let was_in_order = plain::put_in_order(&mut records);
        unwrapped.keeps_lines &=
            was_in_order && is_line_for_line && !records.iter().any(ExportRecord::has_lines);
        unwrapped.text.push_str(text.get(done..range.start).unwrap_or_default());
        // What is left of a broken envelope must not run into a record.
        let above = if unwrapped.text.ends_with(['[', ':']) { "\n" } else { "" };
        let below =
            if from(text, range.end).starts_with(['\n', ' ']) || range.end == text.len() { "" } else { "\n" };
        unwrapped.keeps_lines &= above.is_empty() && below.is_empty();
        unwrapped.text.extend([above, &tidy(plain::write(&records)), below]);
        done = range.end;
    }
    unwrapped.text.push_str(from(text, done));
    Some(unwrapped)
}
