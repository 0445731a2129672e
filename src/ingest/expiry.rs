//! Finds the lines in which kubelets state when their certificates end, in any text.

use memchr::memmem;

use super::findings::Findings;
use super::layout::node_of_journal;
use super::log::Header;
use super::text::{LineCounter, first_line, from, line_before, up_to};
use crate::evidence::identity::{CLIENT_SIGNER, SERVING_SIGNER, is_localhost};
use crate::evidence::{Expiry, Fact, Origin, Purpose, Time};

/// Both wordings hold it.
pub const PHRASE: &str = "rotation deadline ";
/// Such a line has fewer bytes than this on either side of the phrase, its prefixes included.
const NEAR_BYTES: usize = 800;
/// What precedes the expiry and the deadline: up to Kubernetes 1.32, and from 1.33.
const WORDINGS: [(&str, &str); 2] =
    [("Certificate expiration is ", "rotation deadline is "), ("expiration=\"", "deadline=\"")];

/// Adds the last statement about each certificate of each host.
pub fn read(text: &str, out: &mut Findings) {
    let mut lines = LineCounter::new(text, 1);
    let mut found = Vec::new();
    for at in memmem::find_iter(text.as_bytes(), PHRASE) {
        let start = at - line_before(text, at, NEAR_BYTES).len();
        let line = first_line(up_to(from(text, start), at - start + NEAR_BYTES));
        found.extend(parse(line, at - start, out.origin(lines.line_at(at))));
    }
    // A later line ends no earlier, and its own time has no year to be sorted by.
    found.sort_by(|a: &Expiry, b| {
        (&a.host, a.purpose, b.expires, b.origin.line).cmp(&(&b.host, b.purpose, a.expires, a.origin.line))
    });
    found.dedup_by(|a, b| (&a.host, a.purpose) == (&b.host, b.purpose));
    found.into_iter().for_each(|expiry| out.add(Fact::Expiry(expiry)));
}

/// `at` is the place of the phrase in a line, which holds other records too if it lost its newlines.
fn parse(line: &str, at: usize, origin: Origin) -> Option<Expiry> {
    let of_journal = Header::split_last(line, at).filter(|(header, _)| header.host.is_some());
    let (header, message) =
        of_journal.or_else(|| Header::split_of_host(line.trim_start_matches(['>', ' '])))?;
    // Before Kubernetes 1.22 the line names no signer, so it could be about either certificate.
    let signers = [(CLIENT_SIGNER, Purpose::Client), (SERVING_SIGNER, Purpose::Serving)];
    let (_, purpose) =
        signers.into_iter().filter_map(|(signer, purpose)| Some((message.find(signer)?, purpose))).min()?;
    let time_after = |label: &str| Time::from_go(message.split_once(label)?.1);
    let (expires, rotates) =
        WORDINGS.iter().find_map(|(expiry, deadline)| Some((time_after(expiry)?, time_after(deadline))))?;
    let host = node_of_journal(&origin.source).or(header.host.filter(|host| !is_localhost(host)))?;
    Some(Expiry { host: host.into(), purpose, stamp: header.stamp, expires, rotates, origin })
}
