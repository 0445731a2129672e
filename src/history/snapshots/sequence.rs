//! Which of two snapshots is the later: by their own times, then by their places in one text, then by
//! what they hold, then by what the user says. Some pairs cannot be ordered.

use std::cmp::Ordering;
use std::collections::HashMap;

use itertools::Itertools;

use super::copies::Observable;
use super::csr_lists::{CsrList, LISTS_CHECKED};
use crate::evidence::{Evidence, Observation, Snapshot, SnapshotId, Span, Time, Topic};
use crate::history::tolerance::CLOCKS_APART;

#[derive(Debug, Default)]
pub struct Sequence {
    snapshots: Vec<Snapshot>,
    /// For each snapshot, the latest moment that its objects show it to have seen.
    not_before: Vec<Option<Time>>,
    /// For pairs of snapshots, the lesser id first: what their objects say.
    clues: HashMap<(SnapshotId, SnapshotId), Clues>,
    /// For the snapshots that the user has put in order. A later one has a higher rank.
    ranks: HashMap<SnapshotId, i32>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Clues {
    earlier: bool,
    later: bool,
}

impl Sequence {
    pub fn new(evidence: &Evidence) -> Self {
        let snapshots = evidence.snapshots.clone();
        let (not_before, ranks) = (vec![None; snapshots.len()], evidence.ranks());
        let mut sequence = Self { not_before, snapshots, clues: HashMap::new(), ranks };
        sequence.learn_from(&evidence.csrs);
        sequence.learn_from(&evidence.machines);
        sequence.learn_from(&evidence.nodes);
        sequence.learn_from_whole_lists(evidence);
        sequence
    }

    fn learn_from<T: Observable>(&mut self, observations: &[Observation<T>]) {
        observations.iter().for_each(|copy| self.saw(copy.snapshot, copy.latest_time()));
        if self.snapshots.len() < 2 {
            return;
        }
        let named = observations.iter().filter(|copy| !copy.name().is_empty());
        for mut copies in named.into_group_map_by(|copy| copy.name()).into_values() {
            copies.sort_by_key(|copy| self.position(copy.snapshot));
            for (one, other) in copies.into_iter().tuple_windows().filter(|(one, other)| one.may_be(other)) {
                self.saw(one.snapshot, other.created().zip(one.age()).map(|(created, age)| created + age));
                self.saw(other.snapshot, one.created().zip(other.age()).map(|(created, age)| created + age));
                self.note(one.snapshot, other.snapshot, one.compare_progress(other));
            }
        }
    }

    fn learn_from_whole_lists(&mut self, evidence: &Evidence) {
        let lists = CsrList::all(evidence);
        let is_whole = |snapshot: &Snapshot| snapshot.is_complete(Topic::Csrs) && !snapshot.excerpt;
        let whole = self.snapshots().filter(|(_, snapshot)| is_whole(snapshot)).map(|(id, _)| id);
        let whole = whole.sorted_by_key(|id| self.position(*id)).rev().take(LISTS_CHECKED).collect_vec();
        for (whole, whole_list) in whole.into_iter().filter_map(|id| Some((id, lists.get(&id)?))) {
            let saw = self.not_before.get(whole.0).copied().flatten();
            for (id, list) in lists.iter().filter(|(id, list)| **id != whole && !list.is_empty()) {
                if let Some(order) = list.compare_with_whole(whole_list, saw) {
                    self.note(*id, whole, order);
                }
            }
        }
    }

    fn note(&mut self, one: SnapshotId, other: SnapshotId, order: Ordering) {
        let (pair, order) = if one < other { ((one, other), order) } else { ((other, one), order.reverse()) };
        let clues = self.clues.entry(pair).or_default();
        clues.earlier |= order.is_lt();
        clues.later |= order.is_gt();
    }

    fn saw(&mut self, snapshot: SnapshotId, time: Option<Time>) {
        if let Some(latest) = self.not_before.get_mut(snapshot.0) {
            *latest = time.max(*latest);
        }
    }

    pub fn snapshot(&self, id: SnapshotId) -> Option<&Snapshot> {
        self.snapshots.get(id.0)
    }

    pub fn snapshots(&self) -> impl Iterator<Item = (SnapshotId, &Snapshot)> + Clone {
        self.snapshots.iter().enumerate().map(|(at, snapshot)| (SnapshotId(at), snapshot))
    }

    pub fn is_gather(&self, id: SnapshotId) -> bool {
        self.snapshot(id).is_some_and(Snapshot::is_gather)
    }

    pub fn is_excerpt(&self, id: SnapshotId) -> bool {
        self.snapshot(id).is_some_and(|snapshot| snapshot.excerpt)
    }

    /// The shares of some nodes that list all of a topic about those.
    pub fn whole_excerpts(&self, topic: Topic) -> impl Iterator<Item = SnapshotId> {
        let whole =
            self.snapshots().filter(move |(_, snapshot)| snapshot.excerpt && snapshot.is_complete(topic));
        whole.map(|(id, _)| id)
    }

    /// Whether what a list lacks can say anything of another snapshot. A share of some nodes lists nothing but what
    /// it holds itself.
    pub fn may_speak_of(&self, list: SnapshotId, other: SnapshotId) -> bool {
        !self.is_excerpt(list) || self.is_excerpt(other)
    }

    pub fn taken(&self, id: SnapshotId) -> Option<Span> {
        self.snapshot(id)?.taken
    }

    /// When it was taken, or else the latest time in its objects.
    pub fn time(&self, id: SnapshotId) -> Option<Time> {
        self.snapshot(id)?.taken.map(|taken| taken.end).or(*self.not_before.get(id.0)?)
    }

    /// A key that sorts snapshots alike, whatever order their files came in.
    pub fn position(&self, id: SnapshotId) -> impl Ord + use<> {
        self.snapshot(id).map(|snapshot| (snapshot.taken, snapshot.source.clone(), snapshot.place))
    }

    pub fn is_before(&self, one: SnapshotId, other: SnapshotId) -> bool {
        self.compare(one, other) == Some(Ordering::Less)
    }

    /// `Equal` for snapshots of one moment, and `None` when nothing orders them.
    pub fn compare(&self, one: SnapshotId, other: SnapshotId) -> Option<Ordering> {
        let as_said =
            || Some(self.ranks.get(&one)?.cmp(self.ranks.get(&other)?)).filter(|order| order.is_ne());
        self.compare_by_evidence(one, other).or_else(as_said)
    }

    /// Whether they are parts of one file, and nobody has said that they are of different moments.
    pub fn are_of_one_text(&self, one: SnapshotId, other: SnapshotId) -> bool {
        let source = |id| self.snapshot(id).map(|snapshot| &snapshot.source);
        source(one) == source(other) && self.ranks.get(&one) == self.ranks.get(&other)
    }

    fn compare_by_evidence(&self, one: SnapshotId, other: SnapshotId) -> Option<Ordering> {
        let (first, second) = (self.snapshot(one)?, self.snapshot(other)?);
        match (first.taken, second.taken) {
            _ if one == other => Some(Ordering::Equal),
            (Some(first), Some(second)) if first.overlaps(second) => Some(Ordering::Equal),
            (Some(first), Some(second)) => Some(first.cmp(&second)),
            _ if first.source == second.source && first.place != second.place => {
                Some(first.place.cmp(&second.place))
            }
            (Some(first), None) if self.time(other) > Some(first.end + CLOCKS_APART) => Some(Ordering::Less),
            (None, Some(second)) if self.time(one) > Some(second.end + CLOCKS_APART) => {
                Some(Ordering::Greater)
            }
            _ if one < other => self.compare_content(one, other),
            _ => self.compare_content(other, one).map(Ordering::reverse),
        }
    }

    /// Only snapshots with a clue are compared: two unrelated lists may be parts of one.
    fn compare_content(&self, one: SnapshotId, other: SnapshotId) -> Option<Ordering> {
        match *self.clues.get(&(one, other))? {
            Clues { earlier: true, later: false } => Some(Ordering::Less),
            Clues { earlier: false, later: true } => Some(Ordering::Greater),
            Clues { earlier: true, later: true } => None,
            Clues { earlier: false, later: false } => {
                // The snapshot with the younger object is the later, if the other would have listed it.
                let (first, second) = (self.snapshot(one)?, self.snapshot(other)?);
                let list_alike =
                    first.listed.iter().any(|topic| first.is_complete(*topic) && second.is_complete(*topic));
                let newest = |id: SnapshotId| *self.not_before.get(id.0)?;
                let order = newest(one)?.cmp(&newest(other)?);
                (list_alike && first.listed == second.listed && order.is_ne()).then_some(order)
            }
        }
    }
}
