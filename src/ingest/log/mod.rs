//! Logs: finds the header and message of each record, and gathers the events by program.

mod collector;
mod header;
mod lookalike;
mod message;
mod structured;

use std::borrow::Cow;

use memchr::memmem;

pub use self::collector::{Collector, LogRecord, Speaker};
pub use self::header::{Header, zap_time};
pub use self::message::{knows_reason, parse};
pub use self::structured::unquote;
use super::findings::Findings;
use super::text::from;
use crate::evidence::{Actor, Fit, lines_with_ends};

/// Every line that matters in a kubelet's, nodelink's or the bootstrap host's log holds one of these.
pub const JOURNAL_PHRASES: [&str; 4] = [
    "ertificate signing request ",
    "ertificate request was not signed",
    "Successfully updated nodeRef",
    "certificatesigningrequest.certificates",
];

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
    read_lines(text, 1, &mut collector, out);
    collector.finish(false, out);
}

/// Returns whether the text is all a Pod's log, with nothing pasted into it.
pub fn read_lines(text: &str, first_line: u32, collector: &mut Collector, out: &mut Findings) -> bool {
    let mut is_all_of_pod = true;
    let joined = join_partial_lines(text);
    let lines = lines_with_ends(&joined).map(|line| line.strip_suffix('\n').unwrap_or(line));
    for (text, line) in lines.zip(first_line..).filter(|(line, _)| !line.is_empty()) {
        match if collector.has_owner() { Header::split(text) } else { Header::split_of_host(text) } {
            Some((header, message)) => {
                is_all_of_pod &= header.host.is_none();
                collector.add(LogRecord { line, header, message, fit: Fit::Whole }, out);
            }
            None => {
                is_all_of_pod &= text.starts_with('\t');
                collector.add_stray_line(text);
            }
        }
    }
    is_all_of_pod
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
