//! The cluster as it was last seen, worked out from every observation.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;
use std::mem::{Discriminant, discriminant};
use std::sync::Arc;

use itertools::Itertools;
use strum::IntoEnumIterator;

use super::bare_requests::bare_requests;
use super::gathers::Gathers;
use super::lives::{self, Disagreement, Life};
use super::rivals;
use super::sequence::Sequence;
use crate::evidence::{
    ClusterFact, Coverage, Csr, CsrName, Egress, EgressKind, Evidence, Extent, Log, Machine, MachineApi,
    Node, NodeName, Observation, Origin, Problem, SnapshotId, Sourced, Topic,
};
use crate::history::logs::log_order::oldest_first;

#[derive(Debug, Default)]
pub struct Latest {
    /// By name. Those that have been deleted are here too, as they were last seen.
    pub csrs: Vec<Arc<Csr>>,
    /// In the API's list order, which is the order in which the approver searches them.
    pub machines: Vec<Arc<Machine>>,
    /// By name.
    pub nodes: Vec<Arc<Node>>,
    pub egress: Vec<Egress>,
    pub cluster: Vec<Sourced<ClusterFact>>,
    /// Each with its oldest line first.
    pub logs: Vec<Arc<Log>>,
    pub coverage: Coverage,
    /// The topics of which something was lost, and not made up for by another download.
    pub damaged: BTreeSet<Topic>,
    pub problems: Vec<Problem>,
    pub disagreements: Vec<Disagreement>,
    /// Lists of addresses that were pasted with no object around them.
    pub loose_addresses: Vec<Arc<Machine>>,
    /// Places in `csrs` and `nodes`, of the youngest of each name. Each line of a log is looked up here.
    csr_places: HashMap<CsrName, usize>,
    node_places: HashMap<NodeName, usize>,
    /// In the order of `csrs`.
    pub(in crate::history) csr_lives: Vec<Life<Csr>>,
    /// In the same order: a whole list that contradicts the CSR, and may be later.
    pub(in crate::history) csr_rivals: Vec<Option<SnapshotId>>,
    /// Those that are gone included.
    pub(in crate::history) machine_lives: Vec<Life<Machine>>,
    pub(in crate::history) node_lives: Vec<Life<Node>>,
}

impl Latest {
    pub(in crate::history) fn new(evidence: &Evidence, sequence: &Sequence, gathers: &Gathers) -> Self {
        let lists = |topic| gathers.lists(sequence, topic);
        // A gather of one cluster shows nothing of another to be gone.
        let is_mixed = evidence.cluster.iter().any(|fact| fact.value.value == ClusterFact::MixedClusters);
        let may_delete = |id: &_| !(is_mixed && sequence.is_gather(*id));
        let deleting = |topic| lists(topic).into_iter().filter(may_delete).collect_vec();
        let mut disagreements = Vec::new();
        let named = lives::follow(
            &evidence.csrs,
            &evidence.nodes,
            sequence,
            &deleting(Topic::Csrs),
            &mut disagreements,
        );
        let csr_lives = bare_requests(&evidence.csrs, &named).into_iter().chain(named).collect_vec();
        let machine_lives = lives::follow(
            &evidence.machines,
            &evidence.nodes,
            sequence,
            &deleting(Topic::Machines),
            &mut disagreements,
        );
        let node_lives = lives::follow(
            &evidence.nodes,
            &evidence.nodes,
            sequence,
            &deleting(Topic::Nodes),
            &mut disagreements,
        );

        let egress = newest(&evidence.egress, sequence, |egress| {
            let owner = (egress.kind == EgressKind::HostSubnet).then(|| egress.node.clone());
            ((egress.kind, owner), Vec::new())
        });
        let topic_lists: HashMap<_, _> = Topic::iter().map(|topic| (topic, lists(topic))).collect();
        let cluster = newest(&evidence.cluster, sequence, |fact| {
            let lists = fact.value.topic().and_then(|topic| topic_lists.get(&topic));
            // The Deployments are not in the list of Pods.
            let lists = lists.filter(|_| !matches!(fact.value, ClusterFact::ApproverDeployment(_)));
            (key_of(fact), lists.cloned().unwrap_or_default())
        });
        let logs = evidence.logs.iter().map(|log| oldest_first(&log.value));
        let is_lost = |path: &str| !gathers.is_spare(sequence, path);
        let current = || sequence.snapshots().filter(|(id, _)| !gathers.is_outdated(sequence, *id));

        let nodes = remaining(&node_lives);
        let mut latest = Self {
            csrs: csr_lives.iter().map(|life| Arc::clone(&life.latest)).collect(),
            csr_places: csr_lives.iter().map(|life| life.latest.name.clone()).zip(0..).collect(),
            machines: remaining(&machine_lives),
            node_places: nodes.iter().map(|node| node.name.clone()).zip(0..).collect(),
            nodes,
            egress: egress.sorted().dedup().collect(),
            cluster: cluster.sorted().dedup_by(|a, b| a.value == b.value).collect(),
            logs: logs.sorted_by(|a, b| a.sort_key().cmp(&b.sort_key())).dedup().collect(),
            coverage: Coverage::default(),
            damaged: current()
                .filter(|(_, snapshot)| !snapshot.damaged.is_empty() && is_lost(&snapshot.source))
                .flat_map(|(_, snapshot)| snapshot.damaged.iter().copied())
                .collect(),
            problems: evidence.problems.iter().filter(|problem| is_lost(&problem.source)).cloned().collect(),
            disagreements,
            loose_addresses: (evidence.machines.iter().filter(|machine| machine.name.is_empty()))
                .map(|machine| Arc::clone(&machine.value))
                .sorted()
                .collect(),
            csr_rivals: rivals::of_csrs(&csr_lives, &deleting(Topic::Csrs), evidence, sequence),
            csr_lives,
            machine_lives,
            node_lives,
        };
        for (topic, lists) in topic_lists {
            let is_listed = sequence.snapshots().any(|(_, snapshot)| snapshot.listed.contains(&topic));
            let is_held = latest.holds(topic)
                || (topic == Topic::Clock && current().any(|(_, snapshot)| snapshot.taken.is_some()));
            // One cluster's list is not the whole of another's.
            let extent = if !is_mixed && lists.iter().any(|list| !gathers.is_outdated(sequence, *list)) {
                Extent::Complete
            } else if is_listed || is_held {
                Extent::Partial
            } else {
                Extent::NotCollected
            };
            latest.coverage.set(topic, extent);
        }
        latest
    }

    /// The cluster facts that `pick` accepts.
    pub fn facts<'a, T>(
        &'a self,
        pick: impl Fn(&'a ClusterFact) -> Option<T>,
    ) -> impl Iterator<Item = (T, &'a Origin)> {
        self.cluster.iter().filter_map(move |fact| Some((pick(&fact.value)?, &fact.origin)))
    }

    pub fn has_fact(&self, is_wanted: impl Fn(&ClusterFact) -> bool) -> bool {
        self.cluster.iter().any(|fact| is_wanted(&fact.value))
    }

    pub fn states(&self, fact: &ClusterFact) -> bool {
        self.has_fact(|stated| stated == fact)
    }

    /// The youngest CSR of this name.
    pub fn csr_named(&self, name: &str) -> Option<&Csr> {
        self.csrs.get(*self.csr_places.get(name)?).map(Arc::as_ref)
    }

    pub(in crate::history) fn node_named(&self, name: &str) -> Option<&Node> {
        self.nodes.get(*self.node_places.get(name)?).map(Arc::as_ref)
    }

    fn holds(&self, topic: Topic) -> bool {
        match topic {
            Topic::Csrs => !self.csrs.is_empty(),
            Topic::Machines => !self.machines.is_empty(),
            Topic::Nodes => !self.nodes.is_empty(),
            Topic::HostSubnets => !self.egress.is_empty(),
            Topic::ApproverLog => self.logs.iter().any(|log| log.actor.approver_of().is_some()),
            _ => self.has_fact(|fact| fact.topic() == Some(topic)),
        }
    }
}

fn remaining<T>(lives: &[Life<T>]) -> Vec<Arc<T>> {
    lives.iter().filter(|life| life.gone_in.is_none()).map(|life| Arc::clone(&life.latest)).collect()
}

/// What a cluster fact is a value of, so that a later value replaces it.
#[derive(PartialEq, Eq, Hash)]
enum FactKey {
    Changing(Discriminant<ClusterFact>, Option<MachineApi>),
    /// Nothing replaces it: two of these are a mix of clusters, or clues to weigh.
    Lasting(Origin),
}

fn key_of(fact: &Sourced<ClusterFact>) -> FactKey {
    match &fact.value {
        ClusterFact::ApproverDeployment(deployment) => {
            FactKey::Changing(discriminant(&fact.value), Some(deployment.api))
        }
        ClusterFact::ApproverPod(pod) => FactKey::Changing(discriminant(&fact.value), Some(pod.api)),
        value
            if value.topic().is_some()
                || matches!(value, ClusterFact::VersionHistory(_) | ClusterFact::Overrides(_)) =>
        {
            FactKey::Changing(discriminant(value), None)
        }
        _ => FactKey::Lasting(fact.origin.clone()),
    }
}

/// The values that no later snapshot replaces. `key_of` says what a value is of, and which snapshots list
/// all of its kind.
fn newest<'a, T: Clone, K: Eq + Hash>(
    observations: &'a [Observation<T>],
    sequence: &'a Sequence,
    key_of: impl Fn(&T) -> (K, Vec<SnapshotId>),
) -> impl Iterator<Item = T> {
    let mut slots: HashMap<K, (Vec<SnapshotId>, Vec<&Observation<T>>)> = HashMap::new();
    for observation in observations {
        let (key, lists) = key_of(observation);
        slots.entry(key).or_insert((lists, Vec::new())).1.push(observation);
    }
    slots.into_values().flat_map(move |(lists, values)| {
        let candidates =
            values.iter().map(|value| value.snapshot).chain(lists).sorted_by_key(|id| sequence.position(*id));
        let last = candidates.reduce(|last, next| if sequence.is_before(last, next) { next } else { last });
        let is_replaced =
            move |value: &&Observation<T>| last.is_some_and(|last| sequence.is_before(value.snapshot, last));
        values.into_iter().filter(move |value| !is_replaced(value)).map(|value| T::clone(value))
    })
}
