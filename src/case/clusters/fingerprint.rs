//! What one gather or loose file shows of the cluster that it is from.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::evidence::identity::NODE_PREFIX;
use crate::evidence::{
    Certificate, ClusterFact, Csr, Fact, Known, Reading, Slot, SourcePath, Span, Time, Topic,
};

/// The kubelet signer's name goes on with the second at which it was made.
const SIGNER_PREFIX: &str = "kube-csr-signer_@";

#[derive(Clone, Debug, Default)]
pub struct Fingerprint {
    pub source: SourcePath,
    /// Infrastructure names and cluster IDs.
    pub names: BTreeSet<String>,
    pub ids: BTreeSet<String>,
    /// The infrastructure names in Machines' labels. A copied MachineSet can carry a wrong one.
    pub labels: BTreeSet<String>,
    /// Hashes of the values that no other cluster has, such as UIDs.
    pub marks: HashSet<u64>,
    /// Every host that it names.
    pub nodes: BTreeSet<String>,
    /// Control-plane Nodes, with their UIDs.
    pub control_plane: BTreeMap<String, Option<String>>,
    pub lists_nodes: bool,
    /// Each kubelet signer, from its making until it was last seen in use.
    pub signers: BTreeMap<String, Span>,
}

impl Fingerprint {
    /// One for each gather and each loose file of a settled reading.
    pub fn all_of(reading: &Reading) -> Vec<Self> {
        let mut prints: BTreeMap<&SourcePath, Self> = BTreeMap::new();
        for facts in reading.facts.chunk_by(|_, next| !matches!(next, Fact::Snapshot(_))) {
            let Some(source) = facts.iter().map(Fact::source).find(|path| !path.is_empty()) else { continue };
            let print =
                prints.entry(source).or_insert_with(|| Self { source: source.clone(), ..Self::default() });
            let gathered = facts.iter().find_map(|fact| match fact {
                Fact::Cluster(ClusterFact::Gathered(span), _) => Some(span.start),
                _ => None,
            });
            facts.iter().for_each(|fact| print.note(fact, gathered));
        }
        prints.into_values().collect()
    }

    /// Takes in another of the same cluster.
    pub fn join(&mut self, other: &Self) {
        self.names.extend(other.names.iter().cloned());
        self.ids.extend(other.ids.iter().cloned());
        self.labels.extend(other.labels.iter().cloned());
        self.nodes.extend(other.nodes.iter().cloned());
        self.control_plane.extend(other.control_plane.clone());
        self.lists_nodes |= other.lists_nodes;
        other.signers.iter().for_each(|(signer, span)| self.use_signer(signer, *span));
    }

    fn note(&mut self, fact: &Fact, gathered: Option<Time>) {
        match fact {
            Fact::Csr(csr) => self.note_csr(csr),
            Fact::Machine(machine) => {
                self.marks.extend(machine.uid.iter().chain(&machine.cluster_label).map(mark));
                self.labels.extend(machine.cluster_label.clone());
                if let Known::Present(node) = &machine.node {
                    self.note_host(node);
                }
            }
            Fact::Node(node) => {
                self.marks.extend(node.uid.iter().map(mark));
                self.note_host(&node.name);
                self.control_plane
                    .extend(node.control_plane.then(|| (node.name.to_string(), node.uid.clone())));
            }
            Fact::Log(log) => {
                log.events
                    .iter()
                    .filter_map(|event| event.statement.value(Slot::Node))
                    .for_each(|node| self.note_host(node));
            }
            Fact::Listed(Topic::Nodes, _) => self.lists_nodes = true,
            Fact::Cluster(ClusterFact::KubeletCa(bundle), _) => {
                bundle.iter().for_each(|signer| self.note_signer(&signer.subject.common_name, gathered));
            }
            Fact::Cluster(fact, _) => {
                let (set, value) = match fact {
                    ClusterFact::Name(name) => (&mut self.names, name),
                    ClusterFact::Id(id) => (&mut self.ids, id),
                    _ => return,
                };
                set.insert(value.clone());
                self.marks.insert(mark(value));
            }
            _ => {}
        }
    }

    fn note_csr(&mut self, csr: &Csr) {
        self.marks.extend(csr.uid.iter().map(mark));
        let users = csr.requester.iter().chain(csr.subject().map(|subject| &subject.common_name));
        users.filter_map(|user| user.strip_prefix(NODE_PREFIX)).for_each(|node| self.note_host(node));
        if let Some(Certificate { issuer, validity, .. }) = csr.certificates().first() {
            self.note_signer(&issuer.common_name, Some(validity.start));
        }
    }

    fn note_host(&mut self, name: &str) {
        if !name.is_empty() && !self.nodes.contains(name) {
            self.nodes.insert(name.to_owned());
        }
    }

    fn note_signer(&mut self, name: &str, in_use: Option<Time>) {
        let made = name.strip_prefix(SIGNER_PREFIX).and_then(|second| second.parse::<u32>().ok());
        if let Some(made) = made.map(|second| Time::from_seconds(second.into())) {
            self.use_signer(name, Span::new(made, in_use.unwrap_or(made)));
        }
    }

    fn use_signer(&mut self, name: &str, span: Span) {
        self.signers.entry(name.to_owned()).and_modify(|known| *known = known.union(span)).or_insert(span);
    }
}

pub fn mark(value: impl AsRef<str>) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.as_ref().hash(&mut hasher);
    hasher.finish()
}
