//! Gives each error of a kubelet its node and its time.

use itertools::Itertools;

use super::ties::address_in;
use crate::evidence::{NodeName, Stamp, Symptom, SymptomKind, Time, Topic, Whereabouts};
use crate::history::logs::years::with_year;
use crate::history::{History, tolerance};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlacedSymptom {
    pub node: Option<NodeName>,
    pub time: Option<Time>,
    pub symptom: Symptom,
    /// It is in a file of a gather, and not something that a person picked.
    pub is_gathered: bool,
}

impl PlacedSymptom {
    /// Where it is, in a form that still leads to its node in a part of the case, or under other names.
    pub fn lasting_whereabouts(&self) -> Whereabouts {
        match (&self.node, &self.symptom.kubelet) {
            (Some(node), Whereabouts::Address(address)) if address_in(node).as_ref() == Some(address) => {
                Whereabouts::Node(node.clone())
            }
            (Some(node), Whereabouts::Unknown) => Whereabouts::Node(node.clone()),
            (_, kubelet) => kubelet.clone(),
        }
    }
}

impl History {
    /// By node, those without one first, and then oldest first.
    pub fn symptoms(&self) -> &[PlacedSymptom] {
        self.symptoms.get_or_init(|| {
            let place = |symptom: Symptom, is_gathered| PlacedSymptom {
                node: self.node_at(&symptom.kubelet).or_else(|| self.only_callee(&symptom)),
                time: with_year(symptom.stamp, self.now).or(symptom.stamp.time()),
                symptom,
                is_gathered,
            };
            let is_gather = |id| self.sequence.taken(id).is_some();
            let read = self
                .evidence
                .symptoms
                .iter()
                .map(|seen| place(Symptom::clone(seen), is_gather(seen.snapshot)));
            // A kubelet without its certificate repeats the error, so in its own journal an old one is over.
            let read = read.filter(|seen| !(seen.is_gathered && self.is_old(seen)));
            read.chain(self.expired_certificates()).sorted().collect()
        })
    }

    /// With their places in [`History::symptoms`].
    pub fn symptoms_of(&self, node: &str) -> impl DoubleEndedIterator<Item = (usize, &PlacedSymptom)> {
        let all = self.symptoms();
        let start = all.partition_point(|seen| seen.node.as_deref() < Some(node));
        let end = all.partition_point(|seen| seen.node.as_deref() <= Some(node));
        (start..end).zip(all.get(start..end).unwrap_or_default())
    }

    /// Whether the kubelet has had the time to ask for a certificate since the error.
    pub fn is_old(&self, seen: &PlacedSymptom) -> bool {
        seen.time.zip(self.now).is_some_and(|(time, now)| now - time > tolerance::KUBELET_RETRY)
    }

    /// The API server calls only the kubelets of Nodes, so in a cluster of one there is no other.
    fn only_callee(&self, symptom: &Symptom) -> Option<NodeName> {
        let node = self.latest.nodes.iter().exactly_one().ok()?;
        let is_unnamed =
            symptom.kind == SymptomKind::TlsInternalError && symptom.kubelet == Whereabouts::Unknown;
        (is_unnamed && self.is_complete(Topic::Nodes, &node.name)).then(|| node.name.clone())
    }

    /// A pasted certificate that has run out shows what its error would.
    fn expired_certificates(&self) -> impl Iterator<Item = PlacedSymptom> {
        self.index.pasted.iter().filter_map(|(node, pasted)| {
            let newest = &pasted.last()?.certificate;
            let end = Some(newest.value.validity.end).filter(|end| self.has_passed(*end))?;
            let symptom = Symptom {
                kind: SymptomKind::ServingCertificateExpired,
                kubelet: Whereabouts::Node(node.clone()),
                stamp: Stamp::Missing,
                boundary: Some(end),
                precedes_approval: false,
                origin: newest.origin.clone(),
            };
            Some(PlacedSymptom { node: Some(node.clone()), time: Some(end), symptom, is_gathered: false })
        })
    }
}
