//! Sets the link in a file apart from the rest of it.

use std::collections::BTreeSet;

use crate::evidence::{CsrName, Fact, Problem, Reading};
use crate::ingest::{self, Entry};
use crate::share::{self, LinkError};

pub struct FoundLink {
    /// With nothing of what was around it.
    pub text: Vec<u8>,
    /// Whether the file also holds the requests that the link was made from.
    pub is_repeated: bool,
}

/// What the file itself shows, and its first link. A link that cannot be opened fails only if it is all
/// that the file shows, and is otherwise a problem of the reading.
pub fn read(entry: Entry) -> (Reading, Option<Result<FoundLink, LinkError>>) {
    let links = entry.loose_bytes().map(share::links_in).unwrap_or_default();
    let count = links.len();
    let Some(text) = links.into_iter().next() else { return (ingest::read(entry), None) };
    let source = entry.path().into();
    // The words and markup around a link need not be valid, and a version in them is not the cluster's.
    let mut reading = Some(ingest::read(entry)).filter(shows_cluster).unwrap_or_default();
    let (link, message) = match share::open(&text) {
        Err(error) if reading.facts.is_empty() => return (reading, Some(Err(error))),
        Err(error) => (None, Some(format!("A link in it was not opened: {error}."))),
        Ok(opened) => {
            let (shared, own) = (requests(&opened.reading), requests(&reading));
            let is_repeated = shared.intersection(&own).count() * 2 > shared.len();
            let others = (count > 1)
                .then(|| format!("It holds {count} links, and only the first whole one was opened."));
            (Some(Ok(FoundLink { text, is_repeated })), others)
        }
    };
    reading.problems.extend(message.map(|message| Problem { source, message }));
    (reading, link)
}

fn shows_cluster(reading: &Reading) -> bool {
    reading.facts.iter().any(|fact| !matches!(fact, Fact::Cluster(..) | Fact::Listed(..) | Fact::Damaged(..)))
}

fn requests(reading: &Reading) -> BTreeSet<&CsrName> {
    let csrs =
        reading.facts.iter().filter_map(|fact| if let Fact::Csr(csr) = fact { Some(csr) } else { None });
    csrs.filter(|csr| csr.decoded().is_some()).map(|csr| &csr.name).collect()
}
