//! What to do with each pending request, and the event that they are all part of.

mod advice;
mod checks;
mod gaps;
mod host_names;
mod inventory;
mod shape;
mod shared_names;
mod wave;

pub use advice::{Advice, AdviceCode, Staleness, ToConfirm, Veto};
pub use host_names::HostNames;
pub use inventory::Expectations;
pub use wave::Wave;

use std::collections::{HashMap, HashSet};

use itertools::izip;

use super::cause::Code;
use super::danger::{Danger, Ownership};
use super::ids::CsrId;
use super::requests::facts::{CsrFacts, Kind, Leftover, State};
use super::requests::request::Diagnosis;
use super::status::Status;
use crate::approval::RuleSet;
use checks::Checks;
use gaps::Gaps;
use shared_names::ContestedNames;

/// For each CSR, oldest first. Only a pending request of a node gets advice.
pub fn advise(
    ownership: &Ownership,
    csrs: &[CsrFacts],
    diagnoses: &[Diagnosis],
    dangers: &[Option<Box<Danger>>],
) -> Vec<Option<Advice>> {
    let vetoes: Vec<_> = izip!(csrs, diagnoses, dangers)
        .map(|(csr, diagnosis, danger)| veto(csr, diagnosis, danger.is_some()))
        .collect();
    let sound = csrs.iter().zip(&vetoes).enumerate().filter(|(_, (_, veto))| veto.is_none());
    let shared_names = ContestedNames::new(ownership.history, sound.map(|(at, (csr, _))| (CsrId(at), csr)));
    let checks = Checks { ownership, gaps: Gaps::new(ownership), shared_names };

    let mut newest = HashMap::new();
    let mut wrongly_served = HashSet::new();
    let all = izip!(csrs, diagnoses, vetoes).enumerate().rev();
    let advise = |(at, (csr, diagnosis, veto)): (usize, (&CsrFacts, &Diagnosis, Option<Veto>))| {
        let is_pending = csr.is_pending();
        let line = (csr.node.clone(), csr.kind);
        // Anyone may have sent a bad request, so it does not show that the kubelet has moved on.
        if veto == Some(Veto::Danger) {
            wrongly_served.extend(csr.got_through.then_some(line));
            return (is_pending || csr.state == State::Pending).then_some(Advice::DoNotApprove(Veto::Danger));
        } else if let Some(veto) = veto {
            return is_pending.then_some(Advice::DoNotApprove(veto));
        }
        let leftover =
            csr.leftover.filter(|why| *why != Leftover::Replaced || !wrongly_served.contains(&line));
        let (own_line, joining_line) = ((line.clone(), csr.renews_client), (line, false));
        // A younger bootstrap request is only a claim, so it makes a renewal stale only if the node is down.
        let is_down = || !ownership.history.is_ready(csr.node_name());
        let younger =
            newest.get(&own_line).or_else(|| newest.get(&joining_line).filter(|_| is_down())).copied();
        // A table gives many requests the same age, and then does not show which is the newest.
        let is_later = |id: &CsrId| {
            csrs.get(id.0).is_some_and(|other| (other.created, other.age) != (csr.created, csr.age))
        };
        let younger = younger.filter(is_later);
        // The kubelet of a second host would still be waiting for its own.
        let younger = younger.filter(|younger| checks.shared_names.rival_of(CsrId(at)) != Some(*younger));
        if csr.node.is_some() && csr.state != State::Denied && (csr.got_through || !csr.deleted) {
            newest.entry(own_line).or_insert(CsrId(at));
        }
        is_pending.then(|| match (younger, leftover, shape::loopback(csr)) {
            _ if csr.deleted => Advice::Stale(Staleness::Leftover(Leftover::Deleted)),
            (Some(younger), ..) => Advice::Stale(Staleness::AskedAgain(younger)),
            (_, Some(leftover), _) => Advice::Stale(Staleness::Leftover(leftover)),
            (.., Some(name)) => Advice::DoNotApprove(Veto::Loopback(name.to_owned())),
            _ if will_be_approved(ownership.history.rules, csr, diagnosis) => Advice::Leave,
            _ => checks.advice(CsrId(at), csr, diagnosis.finding.code() == Code::OtherApproverRefused),
        })
    };
    let mut advice: Vec<_> = all.map(advise).collect();
    advice.reverse();
    advice
}

/// Why it cannot be an honest kubelet's.
fn veto(csr: &CsrFacts, diagnosis: &Diagnosis, is_dangerous: bool) -> Option<Veto> {
    if is_dangerous {
        Some(Veto::Danger)
    } else if csr.is_forged() {
        Some(Veto::Malformed)
    } else {
        shape::irregularity(csr).or(diagnosis.is_malformed().then_some(Veto::Malformed))
    }
}

/// After it has given up on a request, the approver takes only the kubelet's next one.
fn will_be_approved(rules: RuleSet, csr: &CsrFacts, diagnosis: &Diagnosis) -> bool {
    let is_unseen = csr.kind.is_none_or(|kind| kind == Kind::Other);
    let finding = &diagnosis.finding;
    let is_given_up =
        finding.code() == Code::DroppedFromQueue || finding.cause.is_left_to_next_request(rules);
    diagnosis.finding.status == Status::Waiting && !is_given_up && !is_unseen
}
