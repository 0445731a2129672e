//! An object in the body of an event is one more copy of that object, and one whose moment is known.

use crate::evidence::{AuditEvent, Body, Fact, Snapshot, Span};

/// Each body, in a snapshot of its own.
pub fn observations(facts: &[Fact]) -> Vec<Fact> {
    let logs = facts.iter().filter_map(|fact| if let Fact::Audit(log) = fact { Some(log) } else { None });
    logs.flat_map(|log| &log.events).filter_map(|event| observe(event)).flatten().collect()
}

fn observe(event: &AuditEvent) -> Option<[Fact; 2]> {
    let object = match &event.body {
        Body::Csr(_, Some(csr)) => Fact::Csr(Box::new((**csr).clone())),
        Body::Machine { stored, .. } => Fact::Machine((**stored).clone()),
        _ => return None,
    };
    let snapshot = Snapshot {
        source: event.origin.source.clone(),
        place: Some(event.origin.line),
        taken: Some(Span::at(event.time)),
        ..Snapshot::default()
    };
    Some([Fact::Snapshot(snapshot), object])
}
