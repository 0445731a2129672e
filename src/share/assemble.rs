//! Puts the facts of all sections together again.

use itertools::Itertools;

use super::sections::Observed;
use crate::evidence::{Evidence, Fact, Problem, Reading, Snapshot, SnapshotId};

/// Each snapshot, followed by its facts. Facts of any other snapshot are left out.
pub fn by_snapshot(snapshots: Observed<Snapshot>, facts: Observed<Fact>) -> Vec<Fact> {
    let mut facts = facts.into_iter().into_group_map();
    let with_facts =
        |(id, snapshot)| [Fact::Snapshot(snapshot)].into_iter().chain(facts.remove(&id).unwrap_or_default());
    snapshots.into_iter().flat_map(with_facts).collect()
}

pub fn in_order(snapshots: impl IntoIterator<Item = Snapshot>) -> Observed<Snapshot> {
    (0..).map(SnapshotId).zip(snapshots).collect()
}

pub fn evidence(snapshots: Observed<Snapshot>, facts: Observed<Fact>, problems: Vec<Problem>) -> Evidence {
    let mut evidence = Evidence::default();
    evidence.add(Reading { facts: by_snapshot(snapshots, facts), sources: Vec::new(), problems });
    evidence
}
