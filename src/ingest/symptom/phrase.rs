//! The words of each error, and where they are in a text that a mail program or a terminal may have wrapped.

use itertools::Itertools;
use memchr::memmem;

use crate::ingest::text::{from, up_to};

pub const INTERNAL_ERROR: &str = "tls: internal error";
pub const ALERT: &str = "alert internal error";
pub const NO_CERTIFICATE: &str = "no serving certificate available";
pub const EXPIRED: &str = "x509: certificate has expired";
pub const OWN_CERTIFICATE: &str = "existing bootstrap client certificate";
pub const ACTIVE_CERTIFICATE: &str = "active client certificate has expired";
pub const CURRENT_CERTIFICATE: &str = "Current certificate is expired";
pub const ANONYMOUS: &str = "system:anonymous";
/// Every such error holds one of these.
pub const PHRASES: [&str; 8] = [
    INTERNAL_ERROR,
    ALERT,
    NO_CERTIFICATE,
    EXPIRED,
    OWN_CERTIFICATE,
    ACTIVE_CERTIFICATE,
    CURRENT_CERTIFICATE,
    ANONYMOUS,
];

/// What is searched for is a phrase's first word, or its first two if that is shorter than this.
const OPENING_BYTES: usize = 4;
const WRAPPED_BYTES: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hit {
    pub start: usize,
    pub end: usize,
    pub phrase: &'static str,
}

/// In the order of the text.
pub fn hits(text: &str) -> impl Iterator<Item = Hit> {
    let hits_of = move |phrase: &'static str| {
        let opening = from(phrase, OPENING_BYTES).find(' ').map_or(phrase.len(), |at| at + OPENING_BYTES);
        memmem::find_iter(text.as_bytes(), up_to(phrase, opening)).filter_map(move |start| {
            Some(Hit { start, end: start + wrapped_length(from(text, start), phrase)?, phrase })
        })
    };
    PHRASES.into_iter().map(hits_of).kmerge()
}

/// The length of the phrase at the start of `text`, with any line breaks and quote marks in it.
fn wrapped_length(text: &str, phrase: &str) -> Option<usize> {
    let letters = text.bytes().take(WRAPPED_BYTES).zip(1..);
    let mut letters = letters.filter(|(byte, _)| !byte.is_ascii_whitespace() && !b">#".contains(byte));
    let mut wanted = phrase.bytes().filter(|byte| *byte != b' ');
    wanted.try_fold(0, |_, wanted| letters.next().filter(|(byte, _)| *byte == wanted).map(|(_, end)| end))
}

/// Whether a message is one that a kubelet logs about itself, so that its host names the node.
pub fn is_about_its_writer(message: &str) -> bool {
    hits(message).any(|hit| ![INTERNAL_ERROR, ALERT, EXPIRED].contains(&hit.phrase))
}
