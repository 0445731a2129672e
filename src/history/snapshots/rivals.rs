//! Inputs that give different answers, with nothing to show which is the later.

use std::collections::HashMap;

use itertools::Itertools;

use super::csr_lists::{CsrList, LISTS_CHECKED};
use super::lives::Life;
use super::sequence::Sequence;
use crate::evidence::{Csr, Evidence, SnapshotId, Topic};

/// For each CSR that a host waits for: a whole list that may as well be later as earlier, and by which that host
/// waits for nothing. `whole` are the snapshots that hold every CSR.
pub fn of_csrs(
    lives: &[Life<Csr>],
    whole: &[SnapshotId],
    evidence: &Evidence,
    sequence: &Sequence,
) -> Vec<Option<SnapshotId>> {
    let lists = CsrList::all(evidence);
    let whole = whole.iter().copied().chain(sequence.whole_excerpts(Topic::Csrs));
    let whole = whole.sorted_by_key(|id| sequence.position(*id)).rev().take(LISTS_CHECKED).collect_vec();
    let current = whole.iter().filter(|id| whole.iter().all(|other| !sequence.is_before(**id, *other)));
    let current = current.filter_map(|id| Some((*id, lists.get(id)?))).collect_vec();

    let mut candidates: HashMap<SnapshotId, Vec<(SnapshotId, &CsrList)>> = HashMap::new();
    let mut rival = |life: &Life<Csr>| {
        let seen_in = life.copies.last().filter(|_| life.gone_in.is_none())?.snapshot;
        let own = lists.get(&seen_in)?;
        let is_candidate = |(id, list): &(SnapshotId, &CsrList)| {
            sequence.compare(seen_in, *id).is_none()
                && sequence.may_speak_of(*id, seen_in)
                && own.may_be_of_one_cluster(list)
        };
        let candidates = candidates
            .entry(seen_in)
            .or_insert_with(|| current.iter().copied().filter(is_candidate).collect());
        candidates.iter().find(|(_, list)| own.is_contradicted(&life.latest, list)).map(|(id, _)| *id)
    };
    lives.iter().map(&mut rival).collect()
}
