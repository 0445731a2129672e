//! Logs: finds the header and message of each record, and gathers the events by program.

mod collector;
mod header;
mod structured;

use std::borrow::Cow;

use memchr::memmem;

pub use self::collector::{Collector, Record, Speaker};
pub use self::header::Header;
use self::structured::Normalised;
pub use self::structured::unquote;
use super::findings::Findings;
use super::text::from;
use crate::evidence::{Actor, ApiFault, Fit, Slot, Statement, fault};

/// Every line that matters in a kubelet's, nodelink's or the bootstrap host's log holds one of these.
pub const JOURNAL_PHRASES: [&str; 3] =
    ["ertificate signing request ", "Successfully updated nodeRef", "certificatesigningrequest.certificates"];

/// Whether a file begins as the output of `journalctl` does.
pub fn is_journal(head: &[u8]) -> bool {
    let head = String::from_utf8_lossy(head);
    let lines: Vec<&str> = head.lines().filter(|line| !line.starts_with("-- ")).take(8).collect();
    lines.len() == 8
        && lines.iter().all(|line| Header::split(line).is_some_and(|(header, _)| header.host.is_some()))
}

/// Reads a file that is known to be one program's log, or with `None` what was kept of a journal.
pub fn read(text: &str, actor: Option<Actor>, out: &mut Findings) {
    let mut collector = Collector::new(actor);
    for (text, line) in join_partial_lines(text).lines().zip(1..).filter(|(line, _)| !line.is_empty()) {
        match Header::split(text) {
            Some((header, message)) => collector.add(Record { line, header, message, fit: Fit::Whole }, out),
            None => collector.add_stray_line(text),
        }
    }
    collector.finish(false, out);
}

/// Joins the lines that the container runtime split, leaving empty ones so that numbers hold.
pub fn join_partial_lines(text: &str) -> Cow<'_, str> {
    if [" stderr P ", " stdout P "].iter().all(|tag| memmem::find(text.as_bytes(), tag.as_bytes()).is_none())
    {
        return text.into();
    }
    let mut joined = String::with_capacity(text.len());
    let mut parts = 0;
    for line in text.lines() {
        let (is_partial, part) = header::split_partial(line).unwrap_or((false, line));
        joined.push_str(if parts == 0 { line } else { part });
        parts += 1;
        if !is_partial {
            joined.extend(std::iter::repeat_n('\n', std::mem::take(&mut parts)));
        }
    }
    joined.into()
}

/// Whether another klog header follows in a line, as when a log lost its newlines.
pub fn holds_header(line: &str) -> bool {
    let ends_header = |at: usize| {
        from(line, at + ".go:".len()).trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(']')
    };
    memmem::find_iter(line.as_bytes(), ".go:").any(ends_header)
}

/// Reads one message, in any of its forms.
pub fn parse(message: &str, fit: Fit) -> Option<Statement> {
    match structured::normalise(message.trim_ascii()) {
        Normalised::Message { text, .. } => statement(&text, fit),
        Normalised::Unrelated => None,
    }
}

fn statement(text: &str, fit: Fit) -> Option<Statement> {
    let mut statement = Statement::parse(text, fit)?;
    if fit == Fit::Leading {
        drop_punctuation(&mut statement);
    }
    Some(statement)
}

/// A name that ends a message in a sentence may have the sentence's marks attached.
fn drop_punctuation(statement: &mut Statement) {
    if let Some(reason) = &mut statement.reason {
        drop_punctuation(reason);
    } else if let Some((Slot::Csr | Slot::Node, name)) = statement.values.last_mut() {
        name.truncate(name.trim_end_matches(['.', ';', ':', '!', '?', ')', '\'', '`', '*']).len());
    }
}

/// The table takes any unknown reason for a library's error, but in a paste it may be one that was cut.
pub fn knows_reason(statement: &Statement) -> bool {
    let reason = statement.innermost();
    // Every failed call names its URL or its object, even when the cause is new.
    let is_from_api = |error: &str| {
        fault::of_api(error) != ApiFault::Other || error.contains("https://") || error.contains(".k8s.io")
    };
    reason.pattern.template != "<err>" || reason.value(Slot::Err).is_some_and(is_from_api)
}
