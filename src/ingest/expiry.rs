//! Finds the lines in which kubelets state when their certificates end, in any text.

use memchr::memmem;

use super::findings::Findings;
use super::layout::node_of_journal;
use super::log::Header;
use super::text::{LineCounter, first_line, from, up_to};
use crate::evidence::identity::{CLIENT_SIGNER, SERVING_SIGNER};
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
        let near = up_to(text, at.saturating_sub(NEAR_BYTES)).len();
        let start =
            text.get(near..at).and_then(|before| before.rfind('\n')).map_or(near, |end| near + end + 1);
        let line = first_line(up_to(from(text, start), at - start + NEAR_BYTES));
        found.extend(parse(line, out.origin(lines.line_at(at))));
    }
    // A later line ends no earlier, and its own time has no year to be sorted by.
    found.sort_by(|a: &Expiry, b| {
        (&a.host, a.purpose, b.expires, b.origin.line).cmp(&(&b.host, b.purpose, a.expires, a.origin.line))
    });
    found.dedup_by(|a, b| (&a.host, a.purpose) == (&b.host, b.purpose));
    found.into_iter().for_each(|expiry| out.add(Fact::Expiry(expiry)));
}

fn parse(line: &str, origin: Origin) -> Option<Expiry> {
    // Before Kubernetes 1.22 the line names no signer, so it could be about either certificate.
    let signers = [(CLIENT_SIGNER, Purpose::Client), (SERVING_SIGNER, Purpose::Serving)];
    let (_, purpose) = signers.into_iter().find(|(signer, _)| line.contains(signer))?;
    let time_after = |label: &str| Time::from_go(line.split_once(label)?.1);
    let (expires, rotates) =
        WORDINGS.iter().find_map(|(expiry, deadline)| Some((time_after(expiry)?, time_after(deadline))))?;
    let line = line.trim_start_matches(['>', ' ']);
    let (header, _) = Header::split_of_host(line)?;
    let host =
        node_of_journal(&origin.source).or(header.host.filter(|host| !host.starts_with("localhost")))?;
    Some(Expiry { host: host.into(), purpose, stamp: header.stamp, expires, rotates, origin })
}
