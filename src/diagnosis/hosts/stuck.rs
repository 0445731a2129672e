//! What a node's requests say of it.

use std::cmp::Reverse;

use super::situation::Situation;
use crate::diagnosis::cause::Code;
use crate::diagnosis::ids::CsrId;
use crate::diagnosis::requests::facts::{Agent, CsrFacts, Kind};
use crate::diagnosis::requests::request::Diagnosis;
use crate::diagnosis::status::Status;
use crate::evidence::{Known, Purpose};
use crate::history::History;

#[derive(Clone, Copy)]
pub struct OwnCsr<'a> {
    pub id: CsrId,
    pub facts: &'a CsrFacts,
    pub diagnosis: &'a Diagnosis,
}

/// Of each kind the newest request counts, or the newest with a known cause; the worse kind decides.
pub fn stuck(history: &History, requests: &[OwnCsr]) -> Option<(Status, Situation)> {
    let of_kind = |(kind, agent): (Option<Kind>, Option<Agent>)| {
        let open = requests.iter().filter(move |request| {
            (request.facts.kind, request.facts.agent) == (kind, agent)
                && request.diagnosis.finding.status != Status::Fine
        });
        let deciding = open
            .clone()
            .rfind(|request| request.diagnosis.finding.status != Status::Unclear)
            .or(open.clone().next_back())?;
        Some((deciding, open.clone().next()?.id))
    };
    let kubelets = [Some(Kind::Client), Some(Kind::Serving), None].map(|kind| (kind, None));
    let agents = [Agent::Ovn, Agent::Network, Agent::Multus, Agent::Windows]
        .map(|agent| (Some(Kind::Other), Some(agent)));
    let kinds = kubelets.into_iter().chain(agents).filter_map(of_kind);
    let (deciding, since) = kinds.min_by_key(|(request, _)| request.diagnosis.finding.status)?;
    let expires = match (deciding.facts.kind, history.kubelet_certificate(deciding.facts.node_name())) {
        (Some(Kind::Serving), Known::Present(held)) => held.value.expires,
        _ if deciding.facts.renews_client => {
            let client = requests.iter().filter(|request| request.facts.kind == Some(Kind::Client));
            client
                .filter_map(|request| Some(request.facts.certificate()?.validity.end))
                .chain(
                    history.stated_expiry(deciding.facts.node_name(), Purpose::Client).map(|it| it.expires),
                )
                .max()
        }
        _ => None,
    };
    Some((deciding.diagnosis.finding.status, Situation::Stuck { csr: deciding.id, since, expires }))
}

/// For a node that waits for none of its requests.
pub fn settled(requests: &[OwnCsr]) -> Situation {
    let was_held_up = |request: &&OwnCsr| {
        let code = request.diagnosis.finding.code();
        code.is_fault() || code == Code::InsufficientEvidence || request.facts.leftover.is_some()
    };
    let held_up = requests.iter().filter(was_held_up);
    match (held_up.min_by_key(|request| (!request.facts.got_through, Reverse(request.id))), requests.last()) {
        (Some(request), _) => Situation::Recovered(request.id),
        (None, Some(last)) => Situation::Approved(last.id),
        (None, None) => Situation::Quiet,
    }
}
