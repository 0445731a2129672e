//! Why a request is, or was, held up.

use super::machine::{
    already_linked, dropped, egress, lacks, lagged, no_machine, pasted_addresses, source_of,
    unless_karpenter, unseen_link,
};
use super::outcome::{effect, how_it_ended, name};
use super::refused::refused;
use super::words::{code, link, near_miss, times, value};
use super::{Citation, Claim, Prose, audit, checks, outage, prose, unexplained};
use crate::diagnosis::{Approver, Cause, Diagnosed, Finding, Host, failure_behind};
use crate::evidence::{ConditionKind, RequestBody, Rule};
use crate::history::{Basis, End};

/// The whole explanation of one CSR.
pub fn explanation(csr: Diagnosed) -> Claim {
    let mut claim = finding_claim(csr, csr.finding());
    claim.text.say(how_it_ended(csr));
    if let Some(failure) = failure_behind(csr.history(), csr.facts) {
        claim.text.say(prose![super::symptom::seen(failure), "."]);
        claim.citations.push(failure.symptom.origin.clone().into());
    }
    claim.text.say(audit::who(csr));
    claim.text.say(effect(csr));
    let support = csr.request_support();
    let audited = audit::citations(csr).map(Citation::from);
    for citation in support.places().iter().map(Citation::from).chain(audited) {
        if !claim.citations.contains(&citation) {
            claim.citations.push(citation);
        }
    }
    claim
}

pub fn cluster_claim(finding: &Finding) -> Claim {
    Claim::supported(outage::cause(&finding.cause), &finding.support)
}

pub(super) fn finding_claim(csr: Diagnosed, finding: &Finding) -> Claim {
    Claim::supported(audit::why(csr, finding).unwrap_or_else(|| why(csr, finding)), &finding.support)
}

fn why(csr: Diagnosed, finding: &Finding) -> Prose {
    let refused = || refused(csr, finding);
    let node = || csr.facts.node.as_ref().map_or("the node".into(), |node| value(node));
    match &finding.cause {
        Cause::None => no_fault(csr, finding),
        Cause::AddressNotOnMachine(mismatch) | Cause::NameNotOnMachine(mismatch) => {
            prose![
                refused(),
                lacks(mismatch, finding),
                pasted_addresses(csr, mismatch).or_else(|| source_of(csr, mismatch))
            ]
        }
        Cause::EgressIp(mismatch, obstacle) if finding == csr.finding() => {
            prose![refused(), lacks(mismatch, finding), " ", egress(mismatch, *obstacle)]
        }
        Cause::EgressIp(mismatch, obstacle) => egress(mismatch, *obstacle),
        Cause::InternalDnsMismatch { machine, closest } => {
            let has = closest.as_ref().map_or(
                " appears to be this node's Machine, but has no such address.".into(),
                |(address, miss)| prose![" has ", value(address), ", which ", near_miss(*miss), "."],
            );
            prose![
                refused(),
                "no Machine has ",
                node(),
                " as its InternalDNS address. Machine ",
                value(machine),
                has
            ]
        }
        Cause::RenewalSansChanged => prose![
            refused(),
            "its names differ from those of the kubelet's current certificate. This build then does not check the Machine, so it refuses even if the Machine lists them all."
        ],
        Cause::MachineNotLinked(Some(machine)) => prose![
            refused(),
            "no Machine is linked to ",
            node(),
            ". Machine ",
            value(machine),
            " appears to be this node's Machine, but has no ",
            code("nodeRef"),
            "."
        ],
        Cause::MachineNotLinked(None) => {
            prose![
                refused(),
                "no Machine was linked to ",
                node(),
                ". ",
                unseen_link(csr),
                unless_karpenter(csr)
            ]
        }
        Cause::MachineStatusLagged(lack) => lagged(csr, finding, lack),
        Cause::DroppedFromQueue(lack) => dropped(csr, finding, lack.as_ref()),
        Cause::NoMachine(why) => prose![refused(), no_machine(csr, why, node()), unless_karpenter(csr)],
        Cause::NodeAlreadyExists => {
            let why = if csr.facts.host == Host::JoinedLater {
                "The host had joined by then, through another request."
            } else {
                "A kubelet goes back to bootstrapping when its client certificate has expired or is lost, as after a long shutdown or a reinstall."
            };
            prose![
                refused(),
                "it is a bootstrap request, and a Node named ",
                node(),
                " already exists. ",
                why
            ]
        }
        Cause::MachineAlreadyLinked(link) => prose![refused(), already_linked(link)],
        Cause::OutsideTimeWindow(Some((created, window))) => {
            let (gap, side) = if *created >= window.end {
                (*created - window.end, "after")
            } else {
                (window.start - *created, "before")
            };
            let edge = if side == "after" { "closed" } else { "opened" };
            let is_early = finding.cause.came_too_early(csr.history().now);
            let outlook =
                if is_early { "the kubelet's next request should pass" } else { "waiting does not help" };
            prose![
                refused(),
                format!(
                    "it was made {gap} {side} its Machine's window {edge}. The window runs from {} to {}, so {outlook}.",
                    window.start.date_and_minute(),
                    window.end.date_and_minute()
                )
            ]
        }
        Cause::OutsideTimeWindow(None) => {
            prose![
                refused(),
                "it was made too long before or after its Machine. If it came too early, the kubelet's next request passes; if too late, waiting does not help."
            ]
        }
        Cause::ClientFlowDisabled => prose![
            refused(),
            "the approver's configuration sets ",
            code("nodeClientCert.disabled"),
            ", so it approves no new node's client request."
        ],
        Cause::InvalidRequest(rule) => prose![refused(), checks::invalid(csr, *rule), "."],
        Cause::WrongRequestor => {
            let requester = csr
                .object()
                .and_then(|object| object.requester.as_deref())
                .map_or("another user".into(), value);
            prose![refused(), "it asks for the certificate of ", node(), ", but was sent by ", requester, "."]
        }
        Cause::MalformedRequest => {
            let detail = csr.object().and_then(|object| {
                if let RequestBody::Malformed(why) = &object.request {
                    Some(format!(" ({why})"))
                } else {
                    None
                }
            });
            prose![
                refused(),
                "its request cannot be decoded",
                detail,
                ". The API server rejects such requests, so this copy may have been damaged or edited."
            ]
        }
        Cause::TooManyPending { .. }
        | Cause::ApproverNotRunning(_)
        | Cause::ApproverForbidden { .. }
        | Cause::MachineListFailed(_)
        | Cause::NoServingApprover => outage::effect_on(csr, finding),
        Cause::ApprovalWriteFailed(Some(fault)) => prose![
            name(csr),
            " passed every check, but the approval could not be written: ",
            outage::api_fault(*fault),
            "."
        ],
        Cause::ApprovalWriteFailed(None) => {
            let looks = csr
                .attempts()
                .filter(|(_, attempt)| attempt.end == End::Unfinished)
                .map(|(_, attempt)| attempt.count())
                .sum();
            prose![
                "The approver started to process ",
                name(csr),
                " ",
                times(looks),
                " without logging a refusal or an approval. In 4.8 to 4.13 that is the only trace of an approval that could not be written."
            ]
        }
        Cause::PhantomApproval => prose![
            "The log calls ",
            name(csr),
            " already approved, yet the CSR has no approval.",
            csr.attempts()
                .any(|(_, attempt)| matches!(attempt.end, End::WriteFailed(_)))
                .then_some(" The write just before had failed."),
            " This matches a defect in early 4.1 builds (",
            link("Bugzilla 1702098", "https://bugzilla.redhat.com/show_bug.cgi?id=1702098"),
            "), after which the approver never tries again.",
        ],
        Cause::ApproverRace { .. } if finding != csr.finding() => prose![
            "In the end two approvers wrote at once, and one write failed. That did not hold the request up."
        ],
        Cause::ApproverRace { wmco_lost: true } => prose![
            "The Windows operator could not approve ",
            name(csr),
            " because something changed the CSR first, most likely another approver's approval."
        ],
        Cause::ApproverRace { wmco_lost: false } => prose![
            "The machine approver was about to approve ",
            name(csr),
            " when another approver wrote first, so its own write failed."
        ],
        Cause::ClientRenewalNotApproved if !csr.facts.renews_client => prose![
            "This early build of the approver ignores client requests such as ",
            name(csr),
            ". kube-controller-manager normally approves them within seconds, and has not."
        ],
        Cause::ClientRenewalNotApproved if csr.got_through() => prose![
            name(csr),
            " renews the client certificate of ",
            node(),
            ". kube-controller-manager normally approves these within seconds, and did not."
        ],
        Cause::ClientRenewalNotApproved => prose![
            name(csr),
            " renews the client certificate of ",
            node(),
            ". kube-controller-manager normally approves these within seconds, and has not. The machine approver never does, so its log says nothing useful here."
        ],
        Cause::ApprovedNotIssued => prose![
            name(csr),
            " is approved but has no certificate: the signer in kube-controller-manager has not acted. Approving it again changes nothing."
        ],
        Cause::SignerRejected => prose![
            name(csr),
            " was approved, and the signer then marked it Failed",
            quoted(csr, ConditionKind::Failed),
            ". The signer's checks are stricter than the approver's."
        ],
        Cause::Denied => prose![
            name(csr),
            " was denied",
            quoted(csr, ConditionKind::Denied),
            ". The machine approver never denies, so a person or another controller did, and a denial is final."
        ],
        Cause::NodeAgentWaiting(agent, approver) => super::agent::waiting(csr, *agent, approver),
        Cause::NotANodeCsr
            if csr.facts.agent.is_some() || csr.mentions().any(|(_, meaning)| meaning.is_about_agent()) =>
        {
            prose![name(csr), " is the request of a node's agent, and not a kubelet's."]
        }
        Cause::NotANodeCsr => {
            let signer = csr
                .object()
                .and_then(|object| object.signer.as_deref())
                .map(|signer| prose![" (signer ", value(signer), ")"]);
            let hedge = if finding.basis() == Basis::Recorded { " is not" } else { " does not seem to be" };
            prose![
                name(csr),
                hedge,
                " a kubelet's request",
                signer,
                ", so the machine approver does not handle it, and it holds up no node."
            ]
        }
        Cause::Superseded => prose!["The input does not show why ", name(csr), " was left pending."],
        Cause::InsufficientEvidence(gaps) if csr.got_through() => unexplained::long_wait(csr, gaps),
        Cause::InsufficientEvidence(gaps) => unexplained::cannot_tell(csr, gaps),
        Cause::NoCsrSeen | Cause::ObfuscatedInput => outage::cause(&finding.cause),
    }
}

fn no_fault(csr: Diagnosed, finding: &Finding) -> Prose {
    let linked_late = csr.attempts().any(|(_, attempt)| attempt.refusal() == Some(Rule::ServingNoMachine));
    match csr.facts.approver {
        Some(Approver::Wmco) if csr.attempts().any(|(_, attempt)| attempt.refusal().is_some()) => {
            prose![
                "The machine approver found no Machine for ",
                name(csr),
                ", as expected for a Windows host that was added by hand (BYOH)."
            ]
        }
        Some(Approver::Machine)
            if csr.machine().is_none() && csr.key_attempt().is_some_and(|last| last.refusal().is_some()) =>
        {
            prose![
                "The approver whose log is here found no Machine for ",
                name(csr),
                ". A second one, as for Cluster API Machines, may have."
            ]
        }
        _ if csr.got_through() && linked_late => {
            prose![name(csr), " arrived a moment before its Machine was linked to the node, which is usual."]
        }
        _ if csr.got_through() => Prose::default(),
        _ if csr.facts.renews_client => prose![
            name(csr),
            " renews a client certificate. The machine approver ignores those, and kube-controller-manager approves them."
        ],
        _ if finding.attempt.is_some() => {
            prose!["The log shows ", name(csr), " approved after this copy of it was read."]
        }
        _ => prose![
            name(csr),
            " was made while the input was being gathered, and no check fails on the gathered objects."
        ],
    }
}

fn quoted(csr: Diagnosed, kind: ConditionKind) -> Option<Prose> {
    let condition = csr.object()?.condition(kind)?;
    let words = [&condition.message, &condition.reason].into_iter().find(|words| !words.is_empty());
    Some(prose![
        condition.time().map(|time| prose![" at ", time]),
        words.map(|words| prose![" (", value(words.trim_end_matches('.')), ")"])
    ])
}
