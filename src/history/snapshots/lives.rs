//! Follows each object through the snapshots: its latest state, and whether it has gone since.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use itertools::Itertools;

use super::copies::Observable;
use super::csr_lists::LISTS_CHECKED;
use super::sequence::Sequence;
use crate::evidence::{Node, Observation, Origin, SnapshotId, Topic};

/// One object, over all of its copies.
#[derive(Clone, Debug)]
pub struct Life<T> {
    pub latest: Arc<T>,
    /// Oldest first, as far as they can be ordered.
    pub copies: Vec<Observation<T>>,
    /// The later snapshot that shows it to be gone.
    pub gone_in: Option<SnapshotId>,
}

/// Two copies of an object that differ, with nothing to say which is the later.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disagreement {
    pub name: String,
    pub used: Origin,
    pub other: Origin,
    pub snapshots: [SnapshotId; 2],
}

/// The named objects in the API's list order, and namesakes oldest first. `lists` are the snapshots that
/// hold every object of this kind.
pub fn follow<T: Observable>(
    observations: &[Observation<T>],
    nodes: &[Observation<Node>],
    sequence: &Sequence,
    lists: &[SnapshotId],
    disagreements: &mut Vec<Disagreement>,
) -> Vec<Life<T>> {
    let mut named: Vec<_> = observations.iter().filter(|copy| !copy.name().is_empty()).collect();
    named.sort_by_cached_key(|copy| {
        let (api, namespace) = copy.scope();
        (api, format!("{namespace}/{}", copy.name()), sequence.position(copy.snapshot), copy.origin().clone())
    });
    let scopes: HashSet<_> = named.iter().map(|copy| (copy.snapshot, copy.scope().0)).collect();
    let lists = lists
        .iter()
        .copied()
        .chain(sequence.whole_excerpts(T::TOPIC))
        .sorted_by_key(|list| (sequence.time(*list), sequence.position(*list)));
    let lists: Vec<_> = lists.rev().take(LISTS_CHECKED).collect();
    let mut kinship = Kinship::of(&named, nodes);
    let mut lives = Vec::new();
    for namesakes in named.chunk_by(|a, b| (a.scope(), a.name()) == (b.scope(), b.name())) {
        let mut successor: Option<SnapshotId> = None;
        let from = lives.len();
        for copies in identities(namesakes).into_iter().rev() {
            let Some(mut life) = join(copies, sequence, disagreements) else { continue };
            let api = life.latest.scope().0;
            // A list of CSRs is often empty. One of Nodes or Machines is so only if they were left out.
            let would_list = |list: &SnapshotId| {
                T::TOPIC == Topic::Csrs || sequence.is_excerpt(*list) || scopes.contains(&(*list, api))
            };
            let mut is_later = |list: &SnapshotId| {
                life.copies.iter().all(|copy| copy.snapshot != *list)
                    && life.copies.last().is_some_and(|last| {
                        sequence.is_before(last.snapshot, *list)
                            && kinship.may_be_one_cluster(sequence, last.snapshot, *list)
                            && sequence.may_speak_of(*list, last.snapshot)
                    })
            };
            life.gone_in =
                successor.or(lists.iter().rev().copied().find(|list| would_list(list) && is_later(list)));
            successor = life.copies.first().map(|first| first.snapshot);
            lives.insert(from, life);
        }
    }
    lives
}

/// A bug thread often holds lists of several clusters, and one says nothing of what another has lost.
struct Kinship<'a> {
    hosts: HashMap<SnapshotId, HashSet<&'a str>>,
    names: HashMap<SnapshotId, HashSet<&'a str>>,
    answers: HashMap<(SnapshotId, SnapshotId), bool>,
}

impl<'a> Kinship<'a> {
    fn of<T: Observable>(copies: &[&'a Observation<T>], nodes: &'a [Observation<Node>]) -> Self {
        let hosts = copies.iter().filter_map(|copy| Some((copy.snapshot, copy.host()?)));
        Self {
            hosts: hosts
                .chain(nodes.iter().map(|node| (node.snapshot, node.name())))
                .into_grouping_map()
                .collect(),
            names: copies.iter().map(|copy| (copy.snapshot, copy.name())).into_grouping_map().collect(),
            answers: HashMap::new(),
        }
    }

    /// False if both name hosts, and they have neither a host nor an object in common.
    fn may_be_one_cluster(&mut self, sequence: &Sequence, one: SnapshotId, other: SnapshotId) -> bool {
        let overlap =
            |sets: &HashMap<SnapshotId, HashSet<&str>>| Some(!sets.get(&one)?.is_disjoint(sets.get(&other)?));
        *self.answers.entry((one, other)).or_insert_with(|| {
            // Gathers name their cluster, and a mix of them is reported as such.
            (sequence.is_gather(one) && sequence.is_gather(other))
                || overlap(&self.hosts) != Some(false)
                || overlap(&self.names) == Some(true)
        })
    }
}

/// Tells apart the objects that had one name, oldest first. A row goes with the youngest.
fn identities<T: Observable>(namesakes: &[&Observation<T>]) -> Vec<Vec<Observation<T>>> {
    let is_identified = |copy: &Observation<T>| copy.uid().is_some() || copy.created().is_some();
    let mut identities: Vec<Vec<Observation<T>>> = Vec::new();
    let by_age =
        namesakes.iter().sorted_by_key(|copy| (!is_identified(copy), copy.created(), copy.uid().is_none()));
    for copy in by_age {
        let own = identities
            .iter_mut()
            .rev()
            .take(LISTS_CHECKED)
            .find(|copies| copies.first().is_some_and(|first| first.may_be(copy)));
        match own {
            Some(copies) => copies.push((*copy).clone()),
            None => identities.push(vec![(*copy).clone()]),
        }
    }
    identities
}

/// Starts from the latest of the most faithful copies, and completes it from the others.
fn join<T: Observable>(
    mut copies: Vec<Observation<T>>,
    sequence: &Sequence,
    disagreements: &mut Vec<Disagreement>,
) -> Option<Life<T>> {
    let compare = |one: &Observation<T>, other: &Observation<T>| {
        let by_content = Some(one.compare_progress(other)).filter(|order| order.is_ne());
        sequence.compare(one.snapshot, other.snapshot).filter(|order| order.is_ne()).or(by_content)
    };
    // The order is partial, so one pass carries the latest copy to the end.
    copies.sort_by_key(|copy| sequence.position(copy.snapshot));
    for at in 1..copies.len() {
        if let Some([earlier, later]) = copies.get_mut(at - 1..=at)
            && compare(earlier, later) == Some(Ordering::Greater)
        {
            std::mem::swap(earlier, later);
        }
    }
    let base = copies.iter().max_by_key(|copy| copy.form())?;
    let mut latest = Arc::clone(&base.value);
    let others = copies.iter().filter(|copy| !Arc::ptr_eq(&copy.value, &base.value));
    let (later, rest): (Vec<_>, Vec<_>) =
        others.partition(|copy| compare(copy, base) == Some(Ordering::Greater));
    // The latest of the later copies must write last, and the latest of the others must fill gaps first.
    for other in later.into_iter().chain(rest.into_iter().rev()) {
        let order = compare(other, base);
        if order.is_none()
            && sequence.compare(other.snapshot, base.snapshot).is_none()
            && base.contradicts(other)
        {
            let snapshots = [base.snapshot, other.snapshot];
            let (used, other) = (base.origin().clone(), other.origin().clone());
            disagreements.push(Disagreement { name: base.name().to_owned(), used, other, snapshots });
        }
        Arc::make_mut(&mut latest).complete_from(other, order);
    }
    Some(Life { latest, copies, gone_in: None })
}
