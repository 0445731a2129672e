//! Logs: finds the header and message of each record, and gathers the events by program.

mod collector;
mod header;
mod structured;

pub use self::collector::{Collector, Record};
pub use self::header::Header;
use super::findings::Findings;
use super::text::first_line;
use crate::evidence::{Actor, Fit};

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
    let mut lines = text.lines().zip(1..).filter(|(line, _)| !line.is_empty());
    while let Some((text, line)) = lines.next() {
        let mut joined;
        let mut text = text;
        if header::split_partial(text).is_some_and(|(is_partial, _)| is_partial) {
            joined = text.to_owned();
            for (is_partial, part) in lines.by_ref().map_while(|(next, _)| header::split_partial(next)) {
                joined.push_str(part);
                if !is_partial {
                    break;
                }
            }
            text = &joined;
        }
        match Header::split(text) {
            Some((header, message)) => {
                collector.add(Record { line, header, message: first_line(message), fit: Fit::Whole }, out);
            }
            None => collector.add_stray_line(text),
        }
    }
    collector.finish(false, out);
}
