//! What the requests and certificates that lie loose in a file add to a case.

use std::collections::BTreeSet;

use super::decode::{self, Found};
use super::findings::Findings;
use super::limits::PASTED_CERTIFICATE_BYTES;
use crate::evidence::{Certificate, Fact, Sourced};

pub fn find(text: &str) -> Found {
    if text.len() <= PASTED_CERTIFICATE_BYTES { decode::find(text) } else { Found::default() }
}

/// Call it once the rest of the file is read.
pub fn add(found: Found, out: &mut Findings) {
    let is_loose = |fact: &Fact| match fact {
        Fact::Csr(csr) => csr.name.is_empty(),
        fact => matches!(fact, Fact::Held(_) | Fact::Expiry(_) | Fact::Cluster(..)),
    };
    let holds_nothing_else = out.facts.iter().all(is_loose);
    let csrs = out.facts.iter().filter_map(|fact| if let Fact::Csr(csr) = fact { Some(csr) } else { None });
    let issued: BTreeSet<Certificate> = csrs.flat_map(|csr| csr.certificates().first().cloned()).collect();
    for item in found.items {
        out.held(item.certificate.filter(|certificate| !issued.contains(certificate)), item.line);
        if holds_nothing_else {
            out.add(Fact::Decoded(Box::new(Sourced { value: item.decoded, origin: out.origin(item.line) })));
        }
    }
    if holds_nothing_else {
        found.problems.into_iter().for_each(|problem| out.problem(problem));
    }
}
