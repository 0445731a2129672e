//! Requests that came with no CSR around them, and so have no name to be known by.

use std::sync::Arc;

use itertools::Itertools;

use super::copies::Object;
use super::lives::Life;
use crate::evidence::{Csr, Observation};

/// One that a fuller copy also holds, as when `openssl req` follows the YAML or PEM, adds nothing.
pub fn bare_requests(observations: &[Observation<Csr>], named: &[Life<Csr>]) -> Vec<Life<Csr>> {
    let is_printout = |csr: &Csr| csr.decoded().is_none_or(|request| request.signature.is_none());
    let bare = observations.iter().filter(|csr| csr.name.is_empty());
    let bare = bare.sorted_by(|a, b| (is_printout(a), &a.value).cmp(&(is_printout(b), &b.value)));
    let mut kept: Vec<Life<Csr>> = Vec::new();
    for copy in bare {
        let is_same = |life: &Life<Csr>| life.latest.request == copy.request && life.latest.uid == copy.uid;
        let mut fuller =
            named.iter().chain(kept.iter().filter(|life| is_printout(copy) && !is_printout(&life.latest)));
        if !fuller.any(|life| repeats(copy, &life.latest)) {
            match kept.iter_mut().find(|life| is_same(life)) {
                Some(life) => Arc::make_mut(&mut life.latest).complete_from(copy, None),
                None => kept.push(Life {
                    latest: Arc::clone(&copy.value),
                    copies: vec![copy.clone()],
                    gone_in: None,
                }),
            }
        }
    }
    kept
}

fn repeats(bare: &Csr, fuller: &Csr) -> bool {
    let Some((bare, request)) = bare.decoded().filter(|_| bare.uid.is_none()).zip(fuller.decoded()) else {
        return false;
    };
    match (&bare.key, &request.key) {
        (Some(one), Some(other)) => one == other,
        _ => bare.names == request.names && (bare.subject.is_none() || bare.subject == request.subject),
    }
}
