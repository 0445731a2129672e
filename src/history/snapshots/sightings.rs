//! When each CSR and each gather was seen, and what the lists show of the objects that they lack.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::gathers::Gather;
use crate::evidence::{ClusterFact, Csr, Duration, Evidence, Form, Origin, SnapshotId, Span, Time, Topic};
use crate::history::History;
use crate::history::logs::attempt::Attempt;
use crate::history::support::{Support, Supported};
use crate::history::tolerance::{CLOCK_SKEW, CLOCKS_APART, PROMPTLY};

/// One CSR object, over all the snapshots that hold it.
pub struct Sighting<'a> {
    pub csr: &'a Arc<Csr>,
    /// A later list lacks it.
    pub is_deleted: bool,
    /// A later gather does not show whether it still exists.
    pub is_outdated: bool,
    /// A whole list that may be later shows its host waiting for nothing.
    pub is_contradicted: bool,
    /// It was first seen after the last gather, so it is younger than all of that gather's.
    pub is_new_since_gather: bool,
    pub last_seen: Option<Time>,
    /// The greatest age at which a table shows it pending.
    pub pending_for: Option<Duration>,
}

impl History {
    /// In the order of the latest CSRs.
    pub fn csr_sightings(&self) -> impl Iterator<Item = Sighting<'_>> {
        let gathered = self.gathers.distinct.last().map(|gather| gather.snapshot);
        self.latest.csr_lives.iter().zip(&self.latest.csr_rivals).map(move |(life, rival)| {
            let first = life.copies.first().map(|copy| copy.snapshot);
            let last = life.copies.last().map(|copy| copy.snapshot);
            let pending = life
                .copies
                .iter()
                .filter(|copy| copy.status.as_ref().is_some_and(|status| status.conditions.is_empty()));
            Sighting {
                csr: &life.latest,
                is_deleted: life.gone_in.is_some(),
                is_outdated: last.is_some_and(|last| self.gathers.is_outdated(&self.sequence, last)),
                is_contradicted: rival.is_some(),
                is_new_since_gather: gathered
                    .zip(first)
                    .is_some_and(|(gather, first)| self.sequence.is_before(gather, first)),
                last_seen: last.and_then(|last| self.sequence.time(last)),
                pending_for: pending.filter_map(|copy| copy.age).max(),
            }
        })
    }

    /// Where a field of a CSR is. One that was pasted in pieces may have its status in another than the first.
    pub fn origin_of_field<'a>(&'a self, csr: &'a Csr, field: &str) -> &'a Origin {
        if csr.form == Form::Object || !field.starts_with("status") {
            return &csr.origin;
        }
        let lives = &self.latest.csr_lives;
        let from = lives.get(lives.partition_point(|life| life.latest.name < csr.name)..).unwrap_or_default();
        let namesakes = from.iter().take_while(|life| life.latest.name == csr.name && !csr.name.is_empty());
        let own = namesakes.filter(|life| life.latest.origin == csr.origin).flat_map(|life| &life.copies);
        let showing = own.filter(|copy| copy.status.is_some() && copy.status == csr.status);
        showing.map(|copy| &copy.origin).min_by_key(|origin| **origin != csr.origin).unwrap_or(&csr.origin)
    }

    /// When the CSRs were last listed in full as objects, at the earliest.
    pub fn csrs_listed_at(&self) -> Option<Time> {
        *self.csrs_listed_at.get_or_init(|| {
            let csrs = &self.latest.csrs;
            let last_gather =
                self.gathers.distinct.last().and_then(|last| self.sequence.snapshot(last.snapshot));
            let are_objects = last_gather.is_some_and(|gather| gather.is_complete(Topic::Csrs))
                || csrs.iter().all(|csr| csr.form == Form::Object);
            let is_listed = self.is_complete(Topic::Csrs, "") && are_objects;
            let newest = csrs.iter().filter_map(|csr| csr.created).max();
            self.gather.map(|gather| gather.start).or(newest).filter(|_| is_listed)
        })
    }

    /// Whether a CSR that only a log knows, from this time, has been deleted.
    pub fn list_lacks_csr_seen_at(&self, time: Option<Time>) -> bool {
        self.csrs_listed_at().is_some_and(|listed| time < Some(listed))
    }

    /// The list that shows a topic in full. A folder that is missing from a gather only suggests it.
    pub fn support_of_list(&self, topic: Topic) -> Support {
        let lists = self
            .sequence
            .snapshots()
            .filter(|(_, snapshot)| snapshot.is_complete(topic) && !snapshot.is_gather());
        let origin = lists.map(|(_, snapshot)| Origin { source: snapshot.source.clone(), line: 0 }).max();
        origin.map_or_else(Support::inference, Support::line)
    }

    /// Whether some answer rests on what this snapshot's list of a topic lacks.
    pub fn is_absence_telling(&self, id: SnapshotId, topic: Topic) -> bool {
        match topic {
            Topic::Csrs => {
                self.latest.csr_lives.iter().any(|life| life.gone_in == Some(id))
                    || self.latest.csr_rivals.contains(&Some(id))
                    || self.looks.snapshots().any(|look| look == id)
            }
            Topic::Machines => self.latest.machine_lives.iter().any(|life| life.gone_in == Some(id)),
            Topic::Nodes => self.latest.node_lives.iter().any(|life| life.gone_in == Some(id)),
            _ => false,
        }
    }

    /// The attempts under a CSR's name that are about this object. A fixed name such as `node-csr-…` is reused.
    pub fn attempts_about(&self, csr: &Csr, all: &[Attempt]) -> Range<usize> {
        // Requests without a name are all namesakes, and no log has them.
        if all.is_empty() {
            return 0..0;
        }
        let before = |time: Time| {
            all.partition_point(|attempt| attempt.time().is_none_or(|at| at < time - CLOCK_SKEW))
        };
        let csrs = &self.latest.csrs;
        let namesakes = csrs.get(csrs.partition_point(|other| other.name < csr.name)..).unwrap_or_default();
        let namesakes = namesakes.iter().take_while(|other| other.name == csr.name);
        let next =
            namesakes.filter_map(|other| other.created).filter(|created| Some(*created) > csr.created).min();
        let is_timed = all.first().is_some_and(|attempt| attempt.time().is_some());
        csr.created.filter(|_| is_timed).map_or(0, before)..next.map_or(all.len(), before)
    }

    /// Whether it happened so close to the gather that nothing could have followed yet.
    pub fn is_during_gather(&self, time: Option<Time>) -> bool {
        let around = self.gather.map(|gather| Span::new(gather.start - PROMPTLY, gather.end + CLOCKS_APART));
        around.zip(time).is_some_and(|(around, time)| around.contains(time) && time != around.start)
    }

    /// Whether it is a cut-off download of a gather that the input also holds whole.
    pub fn is_spare_copy(&self, id: SnapshotId) -> bool {
        self.gathers.copies.contains(&id)
    }

    /// Whether it is a gather whose missing folder of CSRs means that there were none.
    pub fn had_no_csrs(&self, id: SnapshotId) -> bool {
        self.gathers.quiet.contains(&id)
    }

    /// The last gather, or else the snapshot that holds the latest time.
    pub fn last_snapshot(&self) -> SnapshotId {
        let ids = self.sequence.snapshots().map(|(id, _)| id).filter(|id| !self.is_spare_copy(*id));
        let latest = || ids.max_by_key(|id| (self.sequence.time(*id), self.sequence.position(*id)));
        self.gathers.distinct.last().map(|last| last.snapshot).or_else(latest).unwrap_or(SnapshotId(0))
    }

    /// When each gather was taken, oldest first, if there are several.
    pub fn gathers_taken(&self) -> Vec<Supported<Option<Time>>> {
        let gathers = self.gathers.distinct.iter().filter(|_| self.gathers.distinct.len() > 1);
        let taken = |gather: &Gather| Supported {
            value: gather.taken.map(|taken| taken.end),
            support: self.timestamp_of(gather),
        };
        gathers.map(taken).collect()
    }

    /// What says when the last gather was taken.
    pub fn gather_support(&self) -> Support {
        self.gathers.distinct.last().map_or_else(Support::inference, |last| self.timestamp_of(last))
    }

    fn timestamp_of(&self, gather: &Gather) -> Support {
        let top = self.sequence.snapshot(gather.snapshot).map(|snapshot| snapshot.source.clone());
        let file = self.evidence.source(&format!("{}timestamp", top.unwrap_or_default()));
        file.map_or_else(Support::inference, |file| {
            Support::line(Origin { source: file.path.clone(), line: 0 })
        })
    }

    /// What was known at the first of several looks, and then at some between that and the last. Those of two
    /// clusters are no before and after.
    pub fn earlier_evidence(&self) -> impl Iterator<Item = Evidence> {
        let is_one_cluster = !self.latest.states(&ClusterFact::MixedClusters);
        is_one_cluster
            .then(|| self.looks.earlier_evidence(&self.evidence, &self.sequence))
            .into_iter()
            .flatten()
    }

    /// A snapshot in which a host waits, and a whole list in which it does not, when nothing orders the two.
    pub fn rival_lists(&self) -> Option<[SnapshotId; 2]> {
        let mut lives = self.latest.csr_lives.iter().zip(&self.latest.csr_rivals);
        lives.find_map(|(life, rival)| Some([life.copies.last()?.snapshot, (*rival)?]))
    }

    /// Two snapshots whose order would change an answer, and is not known.
    pub fn unordered(&self) -> Option<[SnapshotId; 2]> {
        self.rival_lists().or_else(|| Some(self.latest.disagreements.first()?.snapshots))
    }

    pub fn is_before(&self, one: SnapshotId, other: SnapshotId) -> bool {
        self.sequence.is_before(one, other)
    }

    /// The order of the looks and of what the user has placed, for a share that leaves out what showed it.
    pub fn ranks(&self) -> Vec<(SnapshotId, i32)> {
        let said = self.evidence.ranks().into_keys();
        let looks = self.looks.snapshots().filter(|_| !self.looks.are_all_gathers());
        let rank = |id| self.looks.snapshots().filter(|look| self.is_before(*look, id)).map(|_| 1).sum();
        match self.looks.snapshots().next() {
            Some(_) => said.chain(looks).sorted().dedup().map(|id| (id, rank(id))).collect(),
            None => self.evidence.ranks().into_iter().sorted().collect(),
        }
    }
}
