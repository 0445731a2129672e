//! The gathers of a case: which are distinct, in what order, and what each one lists in full.

use std::cmp::Ordering;
use std::collections::{BTreeSet, HashMap, HashSet};

use itertools::Itertools;

use super::copies::Observable;
use super::sequence::Sequence;
use crate::evidence::{ClusterFact, Evidence, Observation, Snapshot, SnapshotId, Span, Stamp, Time, Topic};
use crate::history::tolerance::KEPT_AFTER_ISSUE;

/// One moment at which the cluster's Nodes or CSRs were gathered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gather {
    /// Its fullest snapshot. Other downloads and other images of the same gather are left out.
    pub snapshot: SnapshotId,
    pub taken: Option<Span>,
}

#[derive(Debug, Default)]
pub struct Gathers {
    /// Oldest first.
    pub distinct: Vec<Gather>,
    /// Gathers that hold nothing beyond a whole download of the same gather.
    pub copies: BTreeSet<SnapshotId>,
    /// Gathers whose missing folder of CSRs means that there were none.
    pub quiet: BTreeSet<SnapshotId>,
}

/// The objects of one snapshot, each as far as its name, UID and latest time.
type SnapshotObjects<'a> = HashSet<(Topic, &'a str, Option<&'a str>, Option<Time>)>;

impl Gathers {
    pub fn new(evidence: &Evidence, sequence: &Sequence) -> Self {
        let gathers = || sequence.snapshots().filter(|(_, snapshot)| snapshot.is_gather());
        let with_csrs: BTreeSet<_> = evidence.csrs.iter().map(|csr| csr.snapshot).collect();
        let with_nodes: BTreeSet<_> = evidence.nodes.iter().map(|node| node.snapshot).collect();
        let quiet = gathers().filter(|(id, snapshot)| {
            !with_csrs.contains(id) && !snapshot.excerpt && is_quiet(evidence, *id, snapshot)
        });
        let copies = if gathers().count() > 1 { find_copies(evidence, sequence) } else { BTreeSet::new() };

        let candidates = gathers().filter(|(id, snapshot)| {
            let held_some = snapshot.excerpt
                && [Topic::Csrs, Topic::Nodes].iter().any(|topic| snapshot.listed.contains(topic));
            (with_csrs.contains(id) || with_nodes.contains(id) || held_some) && !copies.contains(id)
        });
        let candidates = candidates.sorted_by_key(|(id, _)| (sequence.time(*id), sequence.position(*id)));
        let mut distinct: Vec<Gather> = Vec::new();
        for (id, snapshot) in candidates {
            let gather = Gather { snapshot: id, taken: snapshot.taken };
            match distinct.last_mut() {
                Some(last) if !sequence.is_before(last.snapshot, id) => {
                    last.taken = last.taken.into_iter().chain(gather.taken).reduce(Span::union);
                    if sequence
                        .snapshot(last.snapshot)
                        .is_some_and(|known| fullness(known) < fullness(snapshot))
                    {
                        last.snapshot = id;
                    }
                }
                _ => distinct.push(gather),
            }
        }
        Self { distinct, copies, quiet: quiet.map(|(id, _)| id).collect() }
    }

    /// When the last gather was taken. Without Nodes or CSRs in any, the last one that has a time counts.
    pub fn last_taken(&self, sequence: &Sequence) -> Option<Span> {
        let any = || sequence.snapshots().filter_map(|(_, snapshot)| snapshot.taken).max();
        self.distinct.last().map_or_else(any, |last| last.taken)
    }

    /// The snapshots that hold everything of a topic.
    pub fn lists(&self, sequence: &Sequence, topic: Topic) -> Vec<SnapshotId> {
        let lists = |(id, snapshot): &(SnapshotId, &Snapshot)| {
            (snapshot.is_complete(topic) && !snapshot.excerpt)
                || (topic == Topic::Csrs && self.quiet.contains(id))
        };
        sequence.snapshots().filter(lists).map(|(id, _)| id).collect()
    }

    /// Whether a later gather shows the cluster to have moved on since this snapshot.
    pub fn is_outdated(&self, sequence: &Sequence, id: SnapshotId) -> bool {
        self.distinct.last().is_some_and(|last| sequence.is_before(id, last.snapshot))
    }

    /// Whether trouble with this file or archive costs nothing, as a whole download of it is there too.
    pub fn is_spare(&self, sequence: &Sequence, path: &str) -> bool {
        let concerns = |snapshot: &Snapshot| {
            let inside = snapshot.source.strip_prefix(path).is_some_and(|rest| rest.starts_with('/'));
            snapshot.is_gather()
                && !snapshot.source.is_empty()
                && (inside || path.starts_with(&*snapshot.source))
        };
        let mut concerned = sequence.snapshots().filter(|(_, snapshot)| concerns(snapshot)).peekable();
        !self.copies.is_empty()
            && concerned.peek().is_some()
            && concerned.all(|(id, _)| self.copies.contains(&id))
    }
}

fn fullness(snapshot: &Snapshot) -> impl Ord + use<> {
    (snapshot.damaged.is_empty(), snapshot.listed.len())
}

/// `oc` writes no folder for an empty list, and sanitisers remove the folder. The approver's log tells
/// which: a CSR that it saw within the last hour would still have existed.
fn is_quiet(evidence: &Evidence, id: SnapshotId, snapshot: &Snapshot) -> bool {
    let Some(taken) =
        snapshot.taken.filter(|_| snapshot.damaged.is_empty() && snapshot.is_complete(Topic::Nodes))
    else {
        return false;
    };
    let is_cleaned = evidence
        .cluster
        .iter()
        .any(|fact| fact.snapshot == id && fact.value.value == ClusterFact::Obfuscated);
    let logs = || evidence.logs.iter().filter(|log| log.snapshot == id && log.actor.approver_of().is_some());
    let is_old = |stamp: Stamp| stamp.exact().is_some_and(|time| taken.start - time > KEPT_AFTER_ISSUE);
    let mut about_csrs =
        logs().flat_map(|log| &log.value.events).filter(|event| event.statement.csr().is_some());
    !is_cleaned && logs().any(|log| !log.excerpt) && about_csrs.all(|event| is_old(event.stamp))
}

/// A cut-off download has often lost its `timestamp` file, so it is known by its folder and its objects.
fn find_copies(evidence: &Evidence, sequence: &Sequence) -> BTreeSet<SnapshotId> {
    let mut contents: HashMap<SnapshotId, SnapshotObjects> = HashMap::new();
    add_contents(&mut contents, &evidence.csrs);
    add_contents(&mut contents, &evidence.machines);
    add_contents(&mut contents, &evidence.nodes);
    let gathers = || sequence.snapshots().filter(|(_, snapshot)| snapshot.is_gather());
    let is_copy = |(id, copy): &(SnapshotId, &Snapshot)| {
        !copy.damaged.is_empty()
            && gathers().filter(|(_, whole)| whole.damaged.is_empty()).any(|(other, whole)| {
                let same_moment = sequence.compare(*id, other) == Some(Ordering::Equal);
                let same_folder = copy.taken.is_none() && shares_top_folder(copy, whole);
                let adds_nothing = contents
                    .get(id)
                    .is_none_or(|own| contents.get(&other).is_some_and(|all| own.is_subset(all)));
                (same_moment || same_folder) && adds_nothing
            })
    };
    gathers().filter(is_copy).map(|(id, _)| id).collect()
}

fn add_contents<'a, T: Observable>(
    contents: &mut HashMap<SnapshotId, SnapshotObjects<'a>>,
    copies: &'a [Observation<T>],
) {
    for copy in copies {
        contents.entry(copy.snapshot).or_default().insert((
            T::TOPIC,
            copy.name(),
            copy.uid(),
            copy.latest_time(),
        ));
    }
}

/// Without its `timestamp` file, a gather's top folder is the image's, one or two further down.
fn shares_top_folder(copy: &Snapshot, whole: &Snapshot) -> bool {
    let top = whole.source.trim_end_matches('/').rsplit('/').next().unwrap_or_default();
    copy.source.split('/').any(|folder| folder == top)
}
