//! Weighs what the detectors find on a host against the errors of its kubelet.

use super::detectors;
use super::facts::HostFacts;
use super::reached::Reached;
use super::steps::Joining;
use super::symptoms::{self, Failing};
use crate::diagnosis::cause::{Cause, Code};
use crate::diagnosis::finding::{Finding, HostReason};
use crate::diagnosis::requests::facts::CsrFacts;
use crate::diagnosis::status::Status;
use crate::evidence::{SymptomKind, Topic, Whereabouts};
use crate::history::{History, Support};

/// The weightiest of what is known of the host itself. A known cause explains the errors of its kubelet.
pub(super) fn of_host(host: &HostFacts, joining: &Joining, failing: Option<Failing>) -> Option<Finding> {
    let cause = detectors::cause(host, joining.reached());
    let symptom = failing.and_then(|failing| of_symptom(host.history, failing));
    let stopped = detectors::where_it_stopped(host, joining.shown.last());
    // That it has not asked says less than its kubelet's error does.
    let explains = |finding: &Finding| finding.code().is_fault() && finding.code() != Code::NoRequestMade;
    let is_starting = cause.as_ref().is_some_and(|finding| finding.code() == Code::StillJoining);
    let candidates = [symptom, cause, stopped.filter(|_| !is_starting)].into_iter().flatten();
    candidates.min_by_key(|finding| (finding.status, !explains(finding), !finding.code().is_fault()))
}

/// The causes on hosts that the input does not name, and the errors that name no known node. `named` are those
/// on the other hosts.
pub fn of_unnamed_hosts(
    history: &History,
    csrs: &[CsrFacts],
    named: &[&Finding],
    has_stuck_node: bool,
    has_nameless: bool,
) -> Vec<Finding> {
    let has_localhost = named.iter().any(|finding| finding.code() == Code::BadHostName);
    let texts = history.host_texts().iter().filter(|text| text.node.is_none());
    let mut findings: Vec<_> =
        texts.filter_map(|text| detectors::cause(&HostFacts::unnamed(history, text), None)).collect();
    findings.extend(detectors::unknown_hosts(history));
    findings.retain(|finding| !has_localhost || finding.code() != Code::BadHostName);

    let cannot_ask = findings.iter().chain(named.iter().copied()).any(keeps_from_asking);
    let failing = symptoms::unplaced(history, csrs, has_stuck_node, has_nameless).into_iter();
    let of_symptoms = failing.filter_map(|failing| of_symptom(history, failing));
    // A host that cannot ask has all those errors, and is not waiting for an approval.
    findings.extend(of_symptoms.filter(|finding| !cannot_ask || is_of_serving(finding)));
    findings
}

pub(super) fn keeps_from_asking(finding: &Finding) -> bool {
    finding.status.is_stuck()
        && finding.symptom.is_none()
        && finding.step.is_some_and(|step| step <= Reached::Asked)
}

fn is_of_serving(finding: &Finding) -> bool {
    matches!(finding.cause, Cause::CertificateError(kind) if kind.is_of_serving())
}

fn of_symptom(history: &History, failing: Failing) -> Option<Finding> {
    let seen = history.symptoms().get(failing.symptom)?;
    let node = seen.node.as_ref().and_then(|node| history.find_node(node));
    let is_not_asking = node
        .is_some_and(|node| node.ready == Some(false) && history.is_complete(Topic::Csrs, &node.name))
        && !failing.has_nameless;
    let (cause, status) = match seen.symptom.kind {
        SymptomKind::ClientCertificateExpired if is_not_asking => {
            (Cause::ClientCertificateExpired(None), Status::Blocked)
        }
        SymptomKind::ClientCertificateExpired => {
            (Cause::CertificateError(SymptomKind::Anonymous), failing.status())
        }
        SymptomKind::TlsInternalError => {
            (Cause::CertificateError(SymptomKind::NoServingCertificate), failing.status())
        }
        kind => (Cause::CertificateError(kind), failing.status()),
    };
    let tie = node.filter(|_| matches!(seen.symptom.kubelet, Whereabouts::Address(_)));
    let certainty = if status == Status::Blocked { Support::inference() } else { Support::nothing() };
    let reason =
        if let Cause::CertificateError(kind) = cause { Some(HostReason::Symptom(kind)) } else { None };
    let step = cause.code().is_fault().then_some(Reached::Asked);
    let finding = Finding::on_host(cause, step, status, certainty)
        .resting_on([Support::line(seen.symptom.origin.clone())])
        .resting_on(tie.map(|node| Support::field(&node.origin, "status.addresses")));
    Some(Finding { symptom: Some(failing), ..finding.for_reason(reason) })
}
