//! Diagnoses one request: every detector reports, the ranking chooses, and the status follows.

use super::detectors::DETECTORS;
use super::facts::Kind;
use super::inquiry::Inquiry;
use super::{agents, rank};
use crate::approval::Decision;
use crate::diagnosis::approvers::refusal;
use crate::diagnosis::cause::Cause;
use crate::diagnosis::cause_values::{OtherCheck, Outage};
use crate::diagnosis::finding::{About, Finding, Witness};
use crate::diagnosis::hosts::symptoms::failure_behind;
use crate::diagnosis::ids::CsrId;
use crate::diagnosis::status::Status;
use crate::evidence::Known;
use crate::history::tolerance::CLOCK_SKEW;
use crate::history::{Basis, Support};

#[derive(Clone, Debug)]
pub struct Diagnosis {
    pub finding: Finding,
    /// Other failing checks, and what else held it up.
    pub also: Vec<Finding>,
    /// One look on the objects as gathered.
    pub replay: Option<Decision>,
}

impl Diagnosis {
    pub fn of(id: CsrId, inquiry: &Inquiry) -> Self {
        let mut findings: Vec<_> = DETECTORS.iter().flat_map(|detect| detect(inquiry)).collect();
        if inquiry.csr.responsible.profile().is_some() {
            findings.retain(|finding| !concerns_machine_approver(finding));
        }
        refusal::add_findings(inquiry.history, inquiry.csr, &mut findings);
        let unknown = || {
            (
                Finding::new(Cause::InsufficientEvidence(Vec::new()), Witness::Nothing, Support::nothing()),
                Vec::new(),
            )
        };
        let (mut finding, mut also) = rank::choose(findings).unwrap_or_else(unknown);
        if inquiry.history.settings.assume_complete && finding.basis() == Basis::Inferred {
            finding = finding.resting_on([Support::assumption()]);
        }
        if !inquiry.csr.is_live() && !inquiry.csr.got_through {
            also.clear();
        }
        let status = status(inquiry, &finding.cause);
        let own = |finding: Finding| finding.concerning(About::Request(id), status);
        Self { finding: own(finding), also: also.into_iter().map(own).collect(), replay: inquiry.decision }
    }

    /// Whether no healthy kubelet sends a request like it.
    pub fn is_malformed(&self) -> bool {
        self.findings().any(|finding| finding.code().is_malformed())
    }

    /// Another approver's check that it fails, whether or not that is its cause.
    pub fn other_check(&self) -> Option<&OtherCheck> {
        self.findings().find_map(|finding| finding.cause.other_check())
    }

    /// The cause, then what contributes.
    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        [&self.finding].into_iter().chain(&self.also)
    }
}

/// Whether it is a fault only for a request that the machine approver has to approve.
fn concerns_machine_approver(finding: &Finding) -> bool {
    finding.code().is_fault() && !finding.code().is_malformed() && finding.witness != Witness::Request
}

fn status(inquiry: &Inquiry, cause: &Cause) -> Status {
    let Inquiry { csr, history, health, .. } = *inquiry;
    let asks_again_soon = csr.is_fresh();
    let holds_certificate = || match csr.kind {
        Some(Kind::Serving) => matches!(history.kubelet_certificate(csr.node_name()), Known::Present(_)),
        _ => csr.renews_client,
    };
    let is_seconds_old = csr.object().and_then(|row| row.age).is_some_and(|age| age <= CLOCK_SKEW);
    match cause {
        _ if !csr.is_live() => agents::status(history, csr).unwrap_or(Status::Fine),
        Cause::NotANodeCsr | Cause::Superseded => Status::Fine,
        Cause::None if csr.object.is_none() => Status::Fine,
        _ if csr.lapse.is_some() => Status::Unclear,
        Cause::None | Cause::ApproverNotRunning(Outage::TakingOver(_)) => Status::Waiting,
        Cause::InsufficientEvidence(_) if failure_behind(history, csr).is_some() => Status::Blocked,
        Cause::InsufficientEvidence(_) | Cause::ApproverRace(..) => Status::Unclear,
        Cause::MachineStatusLagged(_) if health.works(csr.api) => Status::Waiting,
        Cause::DroppedFromQueue(Some(_)) if health.works(csr.api) && asks_again_soon => Status::Waiting,
        _ if cause.came_too_early(history.now) && health.works(csr.api) && asks_again_soon => Status::Waiting,
        Cause::ClientRenewalNotApproved if history.is_during_gather(csr.created) => Status::Waiting,
        Cause::ApprovedNotIssued if history.is_during_gather(csr.approved) => Status::Waiting,
        Cause::ClientRenewalNotApproved | Cause::ApprovedNotIssued if is_seconds_old => Status::Waiting,
        _ if holds_certificate() => Status::AtRisk,
        _ => Status::Blocked,
    }
}
