//! One row for each Node, each host that asked to become one, and each Machine that never asked.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::{Analysis, CsrId, Diagnosed, Kind, NodeId, Status};
use crate::evidence::{AddressKind, Duration, Form, Known, Machine, NodeName, Time, Topic};

/// A new Machine normally boots and asks within this time.
const BOOT_TIME: Duration = Duration::from_minutes(30);

#[derive(Clone, Debug)]
pub struct NodeDiagnosis {
    pub id: NodeId,
    pub name: NodeName,
    pub status: Status,
    pub situation: Situation,
    /// Oldest first.
    pub csrs: Vec<CsrId>,
}

/// What decides a node's status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Situation {
    /// A request is not through. `since` is the oldest of its kind; `expires` is the certificate in use.
    Stuck { csr: CsrId, since: CsrId, expires: Option<Time> },
    /// All is well now, and this request was held up or left behind.
    Recovered(CsrId),
    /// Its requests went through normally, the newest being this one.
    Approved(CsrId),
    /// A Node with no CSR, which is usual: issued ones are deleted after an hour.
    Quiet,
    /// Not Ready, and asking for nothing.
    NotReady,
    /// It has its client certificate, and there is no Node.
    NeverRegistered(CsrId),
    /// A Machine without a node, for which no request was seen.
    NeverAsked,
}

pub(super) fn entries(analysis: &Analysis) -> Vec<NodeDiagnosis> {
    let history = &analysis.history;
    let mut csrs: BTreeMap<NodeName, Vec<CsrId>> =
        history.latest.nodes.iter().map(|node| (node.name.clone(), Vec::new())).collect();
    for subject in analysis.csrs() {
        if let Some(node) = &subject.facts.node {
            csrs.entry(node.clone()).or_default().push(subject.id);
        }
    }
    let unlinked: Vec<_> = history
        .latest
        .machines
        .iter()
        .filter(|machine| machine.node == Known::Absent && !machine.deleting)
        .collect();
    // A pending request whose node is not shown could be any such Machine's.
    let all_placed = analysis.csrs().all(|subject| subject.facts.node.is_some() || !subject.is_live());
    if !unlinked.is_empty()
        && all_placed
        && history.excerpt().is_none_or(|excerpt| excerpt.nodes.iter().any(|name| !csrs.contains_key(name)))
    {
        let claimed: HashSet<_> =
            csrs.keys().filter_map(|name| history.machine_of(name)).map(|machine| &machine.origin).collect();
        let unclaimed = unlinked
            .into_iter()
            .filter(|machine| !claimed.contains(&machine.origin))
            .map(|machine| expected_name(machine));
        for name in
            unclaimed.filter(|name| history.excerpt().is_none_or(|excerpt| excerpt.nodes.contains(name)))
        {
            csrs.entry(name).or_default();
        }
    }
    let entry = |(at, (name, csrs)): (usize, (NodeName, Vec<CsrId>))| {
        let subjects: Vec<_> = csrs.iter().filter_map(|id| analysis.csr(*id)).collect();
        let (status, situation) = stuck(&subjects).unwrap_or_else(|| unstuck(analysis, &name, &subjects));
        NodeDiagnosis { id: NodeId(at), name, status, situation, csrs }
    };
    csrs.into_iter().enumerate().map(entry).collect()
}

fn expected_name(machine: &Machine) -> NodeName {
    let internal = machine
        .addresses
        .iter()
        .flatten()
        .find(|address| address.kind == AddressKind::InternalDns && !address.value.is_empty());
    internal.map_or(&*machine.name, |address| &address.value).into()
}

/// Of each kind the newest request counts, or the newest with a known cause; the worse kind decides.
fn stuck(subjects: &[Diagnosed]) -> Option<(Status, Situation)> {
    let of_kind = |kind: Option<Kind>| {
        let live = subjects
            .iter()
            .filter(move |subject| subject.facts.kind == kind && subject.status() != Status::Fine);
        let deciding =
            live.clone().rfind(|subject| subject.status() != Status::Unclear).or(live.clone().next_back())?;
        Some((*deciding, live.clone().next()?.id))
    };
    let kinds = [Some(Kind::Client), Some(Kind::Serving), None].into_iter().filter_map(of_kind);
    let (deciding, since) = kinds.min_by_key(|(subject, _)| subject.status())?;
    let issued = subjects
        .iter()
        .filter(|subject| subject.facts.kind == deciding.facts.kind)
        .filter_map(|subject| subject.object()?.certificates().first());
    let expires =
        issued.map(|certificate| certificate.validity.end).max().filter(|_| deciding.holds_certificate());
    Some((deciding.status(), Situation::Stuck { csr: deciding.id, since, expires }))
}

fn unstuck(analysis: &Analysis, name: &str, subjects: &[Diagnosed]) -> (Status, Situation) {
    let history = &analysis.history;
    let node = history.find_node(name);
    let booting =
        |since: Option<Time>| history.now.zip(since).is_some_and(|(now, since)| now - since < BOOT_TIME);
    let patience = |since| if booting(since) { Status::Waiting } else { Status::Unclear };
    let lists_nodes = history.is_complete(Topic::Nodes, name)
        && history.latest.nodes.iter().all(|node| node.form == Form::Object);
    let telling =
        subjects.iter().filter(|subject| subject.code().is_fault() || subject.facts.leftover.is_some());
    match (node, subjects.last()) {
        (None, None) => {
            (patience(history.machine_of(name).and_then(|machine| machine.created)), Situation::NeverAsked)
        }
        (None, Some(last))
            if lists_nodes
                && last.facts.kind == Some(Kind::Client)
                && last.got_through()
                && last.object().is_some()
                && !history.is_obfuscated() =>
        {
            (patience(last.facts.approved), Situation::NeverRegistered(last.id))
        }
        (Some(node), None) if node.ready == Some(false) => (Status::Unclear, Situation::NotReady),
        (_, None) => (Status::Fine, Situation::Quiet),
        (_, Some(last)) => {
            let held_up = telling.min_by_key(|subject| (!subject.got_through(), Reverse(subject.id)));
            (
                Status::Fine,
                held_up.map_or(Situation::Approved(last.id), |subject| Situation::Recovered(subject.id)),
            )
        }
    }
}

impl NodeDiagnosis {
    /// The request that decides its status.
    pub fn csr(&self) -> Option<CsrId> {
        match self.situation {
            Situation::Stuck { csr, .. }
            | Situation::Recovered(csr)
            | Situation::Approved(csr)
            | Situation::NeverRegistered(csr) => Some(csr),
            Situation::Quiet | Situation::NotReady | Situation::NeverAsked => None,
        }
    }

    /// Whether there is anything to tell about it.
    pub fn has_findings(&self) -> bool {
        !matches!(self.situation, Situation::Quiet | Situation::Approved(_))
    }
}
