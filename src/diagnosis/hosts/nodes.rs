//! One row for each host that the input names: by a Node, a request, a Machine, or its own errors.

use std::collections::BTreeMap;

use super::aliases::Aliases;
use super::change::Change;
use super::facts::HostFacts;
use super::findings::{self, keeps_from_asking};
use super::reached::Reached;
use super::roster;
use super::situation::Situation;
use super::steps::{Joining, ShownStep, StepState};
use super::strays::Strays;
use super::stuck::{OwnCsr, settled, stuck};
use super::symptoms::{self, Failing};
use crate::diagnosis::cause::Code;
use crate::diagnosis::finding::{About, Finding};
use crate::diagnosis::ids::{CsrId, NodeId};
use crate::diagnosis::requests::facts::{CsrFacts, Kind};
use crate::diagnosis::requests::request::Diagnosis;
use crate::diagnosis::status::Status;
use crate::evidence::NodeName;
use crate::history::History;

#[derive(Clone, Debug)]
pub struct NodeDiagnosis {
    pub id: NodeId,
    pub name: NodeName,
    pub status: Status,
    pub situation: Situation,
    pub joining: Joining,
    /// A cause on the host, where one of its requests decides its status.
    beside_request: Option<Finding>,
    /// It waits for its client certificate.
    awaits_approval: bool,
    /// From the first gather to the last. `None` with one gather.
    pub change: Option<Change>,
    /// The newest dangerous request that it sent, if that can still do harm.
    pub danger: Option<CsrId>,
    /// Another name that its host may have now.
    pub alias: Option<NodeName>,
    /// Oldest first.
    pub csrs: Vec<CsrId>,
}

/// `csrs` holds every CSR of the case, in the order of their ids.
pub fn all(history: &History, csrs: &[(&CsrFacts, &Diagnosis)], has_nameless: bool) -> Vec<NodeDiagnosis> {
    let mut hosts: BTreeMap<NodeName, Vec<OwnCsr>> =
        history.latest.nodes.iter().map(|node| (node.name.clone(), Vec::new())).collect();
    for (at, &(facts, diagnosis)) in csrs.iter().enumerate() {
        if let Some(node) = &facts.node {
            hosts.entry(node.clone()).or_default().push(OwnCsr { id: CsrId(at), facts, diagnosis });
        }
    }
    let mut others = roster::other_hosts(history, hosts.keys(), has_nameless);
    // A host that only a caller's error names gets a row while that error holds.
    let failing = history.symptoms().iter().filter_map(|seen| seen.node.as_ref());
    let failing = failing.filter(|node| symptoms::of_node(history, node, &[], has_nameless).is_some());
    for name in others.keys().chain(failing) {
        hosts.entry(name.clone()).or_default();
    }
    let strays = Strays::of(history, csrs.iter().map(|(csr, _)| *csr));
    let aliases = Aliases::of(history, csrs);
    let diagnose = |(at, (name, mut requests)): (usize, (NodeName, Vec<OwnCsr>))| {
        let csrs = requests.iter().map(|request| request.id).collect();
        // What another node asks for in its name says nothing of how this one is doing.
        requests.retain(|request| !request.facts.is_forged() || history.find_node(&name).is_none());
        let own: Vec<_> = requests.iter().map(|request| (request.id, request.facts)).collect();
        let mut host = HostFacts { strays, ..HostFacts::named(history, &name, &own) };
        host.failure = host.failure.or_else(|| others.remove(&name)?);
        let failing = symptoms::of_node(history, &name, &own, has_nameless);
        let node = NodeDiagnosis::of(NodeId(at), &host, &requests, failing);
        NodeDiagnosis { alias: aliases.of_node(&name).cloned(), csrs, ..node }
    };
    hosts.into_iter().enumerate().map(diagnose).collect()
}

impl NodeDiagnosis {
    fn of(id: NodeId, host: &HostFacts, requests: &[OwnCsr], failing: Option<Failing>) -> Self {
        let joining = Joining::of(host);
        let found = findings::of_host(host, &joining, failing)
            .map(|finding| Finding { about: About::Host(id), ..finding });
        let waits_for_agent = host.requests.iter().any(|(_, csr)| csr.waiting_agent().is_some());
        let found = found.filter(|finding| !waits_for_agent || finding.code() != Code::NetworkNotReady);
        let on_host = |finding: Finding| {
            // Where nothing else explains a host, the request that got it this far is part of the story.
            let through = host.requests.iter().rfind(|(_, csr)| csr.got_through).map(|(id, _)| *id);
            let csr = through.filter(|_| matches!(finding.code(), Code::NotReady | Code::NeverRegistered));
            (finding.status, Situation::OnHost(Box::new(finding), csr), None)
        };
        let (status, situation, beside_request) = match (stuck(host.history, requests), found) {
            (Some((status, _)), Some(finding)) if outweighs_request(&finding, status) => on_host(finding),
            (Some((status, situation)), found) => {
                (status, situation, found.filter(|it| it.code().is_fault()))
            }
            (None, Some(finding)) => on_host(finding),
            (None, None) => (Status::Fine, settled(requests), None),
        };
        Self {
            id,
            name: host.name.into(),
            status,
            situation,
            joining,
            beside_request,
            awaits_approval: host.requests_of(Kind::Client).any(|csr| csr.is_live() && csr.is_bootstrap()),
            change: None,
            danger: None,
            alias: None,
            csrs: Vec::new(),
        }
    }

    /// The request that decides its status.
    pub fn csr(&self) -> Option<CsrId> {
        match self.situation {
            Situation::Stuck { csr, .. } | Situation::Recovered(csr) | Situation::Approved(csr) => Some(csr),
            Situation::OnHost(_, csr) => csr,
            Situation::Quiet => None,
        }
    }

    /// The status to show beside it. A node that caused a danger need not be stuck, and nothing is unclear about it.
    pub fn shown_status(&self) -> Status {
        if self.is_only_dangerous() { Status::Blocked } else { self.status }
    }

    pub fn is_only_dangerous(&self) -> bool {
        self.danger.is_some() && !self.status.is_stuck()
    }

    /// What is wrong on the host itself.
    pub fn own_finding(&self) -> Option<&Finding> {
        if let Situation::OnHost(finding, _) = &self.situation { Some(finding) } else { None }
    }

    /// The same, or a cause on the host beside the request that decides its status.
    pub fn host_finding(&self) -> Option<&Finding> {
        self.own_finding().or(self.beside_request.as_ref())
    }

    /// Its steps from Machine to Ready, each with what shows it.
    pub fn steps(&self) -> Vec<(Reached, StepState, Option<&ShownStep>)> {
        let of_host = self.host_finding().and_then(|finding| Some((finding.step?, finding.status)));
        let of_request = self.awaits_approval.then_some((Reached::Registered, self.status));
        self.joining.states(of_host.into_iter().chain(of_request).min())
    }

    /// Whether there is anything to tell about it.
    pub fn has_findings(&self) -> bool {
        self.danger.is_some() || !matches!(self.situation, Situation::Quiet | Situation::Approved(_))
    }
}

/// A host that can no longer ask is not waiting for the request that it left behind.
fn outweighs_request(finding: &Finding, of_request: Status) -> bool {
    let is_shown = finding.code().is_fault() || finding.symptom.is_some();
    is_shown && finding.status < of_request || keeps_from_asking(finding)
}
