//! The errors of kubelets.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::section::{Observed, Section};
use crate::evidence::{Evidence, Fact, Observation, Origin, Symptom, SymptomKind, Whereabouts};
use crate::share::part::Part;
use crate::share::pseudonyms::Pseudonyms;
use crate::share::wire::texts::{Ago, Read, Reader, Text, TextWriter, Variant, WireStamp, choice, pick};

/// Links store a place in this list, so a new kind goes at its end.
const KINDS: &[SymptomKind] = &[
    SymptomKind::TlsInternalError,
    SymptomKind::NoServingCertificate,
    SymptomKind::ServingCertificateExpired,
    SymptomKind::Anonymous,
    SymptomKind::ClientCertificateExpired,
    SymptomKind::OtherCertificateExpired,
    SymptomKind::NotYetValid,
];

pub struct Symptoms;

#[derive(Serialize, Deserialize)]
pub struct Wire {
    kind: Variant,
    kubelet: WireKubelet,
    time: WireStamp,
    boundary: Option<Ago>,
    precedes_approval: bool,
}

#[derive(Serialize, Deserialize)]
pub enum WireKubelet {
    Unknown,
    Address(Text),
    Host(Text),
    Node(Text),
}

impl Section for Symptoms {
    const TAG: u8 = 10;
    type Item = Symptom;
    type Wire = Wire;

    fn observations(evidence: &Evidence) -> &[Observation<Symptom>] {
        &evidence.symptoms
    }

    fn fact(symptom: Symptom) -> Fact {
        Fact::Symptom(symptom)
    }

    fn select(part: &Part) -> Observed<Symptom> {
        let placed = part.history().symptoms().iter();
        let wanted =
            placed.filter(|seen| seen.node.as_ref().map_or(part.is_whole(), |node| part.has_node(node)));
        let wanted: BTreeMap<_, _> = wanted.map(|seen| (&seen.symptom, seen.lasting_whereabouts())).collect();
        let shared = |seen: &Observation<Symptom>| {
            Some((seen.snapshot, Symptom { kubelet: wanted.get(&**seen)?.clone(), ..Symptom::clone(seen) }))
        };
        part.history().evidence.symptoms.iter().filter_map(shared).collect()
    }

    fn redact(symptom: &Symptom, names: &mut Pseudonyms) -> Symptom {
        Symptom {
            kind: symptom.kind,
            kubelet: redact_whereabouts(&symptom.kubelet, names),
            stamp: symptom.stamp,
            boundary: symptom.boundary,
            precedes_approval: symptom.precedes_approval,
            origin: Origin::default(),
        }
    }

    fn encode(symptom: &Symptom, writer: &mut TextWriter) -> Wire {
        Wire {
            kind: choice(KINDS, &symptom.kind),
            kubelet: WireKubelet::new(&symptom.kubelet, writer),
            time: writer.stamp(symptom.stamp),
            boundary: writer.when(symptom.boundary),
            precedes_approval: symptom.precedes_approval,
        }
    }

    fn decode(wire: &Wire, reader: &Reader) -> Read<Symptom> {
        Ok(Symptom {
            kind: pick(KINDS, wire.kind)?,
            kubelet: wire.kubelet.decode(reader)?,
            stamp: reader.stamp(wire.time),
            boundary: reader.when(wire.boundary),
            precedes_approval: wire.precedes_approval,
            origin: Origin::default(),
        })
    }
}

pub fn redact_whereabouts(whereabouts: &Whereabouts, names: &mut Pseudonyms) -> Whereabouts {
    match whereabouts {
        Whereabouts::Unknown => Whereabouts::Unknown,
        Whereabouts::Address(address) => Whereabouts::Address(names.name(address)),
        Whereabouts::Host(host) => Whereabouts::Host(names.name(host)),
        Whereabouts::Node(node) => Whereabouts::Node(names.name(node)),
    }
}

impl WireKubelet {
    pub fn new(whereabouts: &Whereabouts, writer: &mut TextWriter) -> Self {
        match whereabouts {
            Whereabouts::Unknown => Self::Unknown,
            Whereabouts::Address(address) => Self::Address(writer.text(address)),
            Whereabouts::Host(host) => Self::Host(writer.text(host)),
            Whereabouts::Node(node) => Self::Node(writer.text(node)),
        }
    }

    pub fn decode(&self, reader: &Reader) -> Read<Whereabouts> {
        Ok(match *self {
            Self::Unknown => Whereabouts::Unknown,
            Self::Address(address) => Whereabouts::Address(reader.text(address)?),
            Self::Host(host) => Whereabouts::Host(reader.text(host)?),
            Self::Node(node) => Whereabouts::Node(reader.text(node)?),
        })
    }
}
