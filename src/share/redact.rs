//! The second stage: builds a copy of the selected evidence with pseudonyms, field by field.

use super::contents::{Contents, View};
use super::pseudonyms::Pseudonyms;
use super::sections::SECTIONS;
use super::{assemble, caveats};
use crate::evidence::Snapshot;
use crate::history::{Assumption, Scenario};

pub fn redact(contents: &Contents, names: &mut Pseudonyms) -> Contents {
    let Contents { evidence, scenario, view, causes } = contents;
    SECTIONS.iter().for_each(|section| section.name_first(evidence, names));
    let facts = SECTIONS.iter().flat_map(|section| section.redact(evidence, names)).collect();
    let snapshots = assemble::in_order(evidence.snapshots.iter().map(snapshot));
    let problems = caveats::numbered(evidence.problems.iter().map(caveats::kind_of));
    Contents {
        evidence: assemble::evidence(snapshots, facts, problems),
        causes: causes.iter().map(|(name, cause)| (names.csr(name), *cause)).collect(),
        view: match view {
            View::Overview => View::Overview,
            View::Node(name) => View::Node(names.name(name)),
            View::Csr(name) => View::Csr(names.csr(name)),
        },
        scenario: Scenario {
            release: scenario.release,
            at: scenario.at,
            assumptions: scenario.assumptions.iter().map(|assumed| assumption(assumed, names)).collect(),
        },
    }
}

fn snapshot(snapshot: &Snapshot) -> Snapshot {
    Snapshot {
        // Selection has made it a number.
        source: snapshot.source.clone(),
        place: snapshot.place,
        taken: snapshot.taken,
        listed: snapshot.listed.clone(),
        damaged: snapshot.damaged.clone(),
        excerpt: snapshot.excerpt,
    }
}

fn assumption(assumption: &Assumption, names: &mut Pseudonyms) -> Assumption {
    let node = names.name(assumption.node());
    match assumption {
        Assumption::MachineLists { address, .. } => {
            Assumption::MachineLists { node, address: names.name(address) }
        }
        Assumption::MachineLinked { .. } => Assumption::MachineLinked { node },
        Assumption::MachineUnlinked { .. } => Assumption::MachineUnlinked { node },
        Assumption::NodeDeleted { .. } => Assumption::NodeDeleted { node },
        Assumption::CertificateHeld { .. } => Assumption::CertificateHeld { node },
        Assumption::AsksAgain { .. } => Assumption::AsksAgain { node },
        Assumption::MachineReplaced { .. } => Assumption::MachineReplaced { node },
        Assumption::HostRenamed { name, .. } => Assumption::HostRenamed { node, name: names.name(name) },
    }
}
