//! Joins what was read from each file into one body of evidence, whatever order the files came in.

use std::collections::BTreeSet;
use std::sync::Arc;

use strum::IntoEnumIterator;

use super::merge::{merge_csrs, merge_machines, merge_nodes};
use super::{
    ClusterFact, Coverage, Csr, Egress, Extent, Log, Machine, Node, Origin, Problem, Source, Sourced, Topic,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact {
    Csr(Box<Csr>),
    Machine(Machine),
    Node(Node),
    Egress(Egress),
    Cluster(ClusterFact, Origin),
    Log(Arc<Log>),
    /// Everything of this topic was collected, so what is not in the input did not exist.
    Listed(Topic),
    /// Something of this topic was lost, which outweighs [`Fact::Listed`].
    Damaged(Topic),
}

/// What some files yielded.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    pub facts: Vec<Fact>,
    pub sources: Vec<Source>,
    pub problems: Vec<Problem>,
}

impl Reading {
    /// Frees the files' text, which only the source viewer shows.
    pub fn without_text(mut self) -> Self {
        self.sources.iter_mut().for_each(|source| source.text = None);
        self
    }

    pub fn append(&mut self, mut other: Self) {
        self.facts.append(&mut other.facts);
        self.sources.append(&mut other.sources);
        self.problems.append(&mut other.problems);
    }
}

/// Every fact of a case, sorted, with the copies of one object joined.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Evidence {
    pub csrs: Vec<Csr>,
    /// In the API's list order, which is the order in which the approver searches them.
    pub machines: Vec<Machine>,
    pub nodes: Vec<Node>,
    pub egress: Vec<Egress>,
    pub cluster: Vec<Sourced<ClusterFact>>,
    pub logs: Vec<Arc<Log>>,
    pub sources: Vec<Source>,
    pub problems: Vec<Problem>,
    pub coverage: Coverage,
    listed: BTreeSet<Topic>,
    damaged: BTreeSet<Topic>,
}

impl Evidence {
    /// Adds a reading. This sorts everything, so collect many files into one reading first.
    pub fn add(&mut self, reading: Reading) {
        for fact in reading.facts {
            match fact {
                Fact::Csr(csr) => self.csrs.push(*csr),
                Fact::Machine(machine) => self.machines.push(machine),
                Fact::Node(node) => self.nodes.push(node),
                Fact::Egress(egress) => self.egress.push(egress),
                Fact::Cluster(value, origin) => self.cluster.push(Sourced { value, origin }),
                Fact::Log(log) => self.logs.push(log),
                Fact::Listed(topic) => self.listed.extend([topic]),
                Fact::Damaged(topic) => self.damaged.extend([topic]),
            }
        }
        self.sources.extend(reading.sources);
        self.problems.extend(reading.problems);

        merge_csrs(&mut self.csrs);
        merge_machines(&mut self.machines);
        merge_nodes(&mut self.nodes);
        sort_unique(&mut self.egress);
        sort_unique(&mut self.problems);
        self.cluster.sort();
        self.cluster.dedup_by(|later, earlier| later.value == earlier.value);
        self.logs.sort_by(|a, b| a.sort_key().cmp(&b.sort_key()));
        self.logs.dedup();
        self.sources.sort_by(|a, b| (&a.path, a.used).cmp(&(&b.path, b.used)));
        self.sources.dedup_by(|later, earlier| later.path == earlier.path);
        for topic in Topic::iter() {
            self.coverage.set(topic, self.extent(topic));
        }
    }

    /// Whether there is anything to say. An empty list of CSRs is an answer too.
    pub fn is_usable(&self) -> bool {
        [Topic::Csrs, Topic::Machines, Topic::Nodes].into_iter().any(|topic| self.holds(topic))
            || self.listed.contains(&Topic::Csrs)
            || self.logs.iter().any(|log| !log.events.is_empty())
    }

    /// The cluster facts that `pick` accepts.
    pub fn facts<'a, T>(
        &'a self,
        pick: impl Fn(&'a ClusterFact) -> Option<T>,
    ) -> impl Iterator<Item = (T, &'a Origin)> {
        self.cluster.iter().filter_map(move |fact| Some((pick(&fact.value)?, &fact.origin)))
    }

    pub fn states(&self, fact: &ClusterFact) -> bool {
        self.cluster.iter().any(|stated| stated.value == *fact)
    }

    pub fn source(&self, path: &str) -> Option<&Source> {
        self.sources.get(self.sources.binary_search_by(|source| (*source.path).cmp(path)).ok()?)
    }

    fn extent(&self, topic: Topic) -> Extent {
        match (self.listed.contains(&topic), self.damaged.contains(&topic)) {
            (true, false) => Extent::Complete,
            (true, true) => Extent::Partial,
            (false, _) if self.holds(topic) => Extent::Partial,
            (false, _) => Extent::NotCollected,
        }
    }

    fn holds(&self, topic: Topic) -> bool {
        match topic {
            Topic::Csrs => !self.csrs.is_empty(),
            Topic::Machines => !self.machines.is_empty(),
            Topic::Nodes => !self.nodes.is_empty(),
            Topic::HostSubnets => !self.egress.is_empty(),
            Topic::ApproverLog => self.logs.iter().any(|log| log.actor.approver_of().is_some()),
            _ => self.cluster.iter().any(|fact| fact.value.topic() == Some(topic)),
        }
    }
}

impl ClusterFact {
    fn topic(&self) -> Option<Topic> {
        match self {
            Self::ApproverDeployment(_) | Self::ApproverPod(_) => Some(Topic::ApproverPods),
            Self::ApproverConfig { .. } => Some(Topic::ApproverConfig),
            Self::KubeletCa(_) => Some(Topic::KubeletCa),
            Self::NetworkType(_) => Some(Topic::Network),
            Self::WindowsInstances { .. } => Some(Topic::WindowsInstances),
            Self::Gathered(_) => Some(Topic::Clock),
            _ => None,
        }
    }
}

fn sort_unique<T: Ord>(items: &mut Vec<T>) {
    items.sort();
    items.dedup();
}
