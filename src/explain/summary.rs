//! A cause in a few words.

use crate::diagnosis::{Cause, Diagnosed, Karpenter, MachineLacked, Mismatch};
use crate::evidence::ApiFault;

/// A few words for a row of a list.
pub fn summary(csr: Diagnosed) -> String {
    if let Some(danger) = csr.open_danger() {
        return super::danger::summary(danger);
    }
    let first =
        |mismatch: &Mismatch| mismatch.wanted.first().cloned().unwrap_or_else(|| "an address".to_owned());
    let text = match &csr.finding().cause {
        Cause::AddressNotOnMachine(mismatch) | Cause::NameNotOnMachine(mismatch) => {
            return format!("{} not on Machine", first(mismatch));
        }
        Cause::EgressIp(mismatch, _) => return format!("egress IP {} not accepted", first(mismatch)),
        Cause::MachineStatusLagged(MachineLacked::Address(mismatch)) => {
            return format!("Machine gained {} late", first(mismatch));
        }
        Cause::MachineStatusLagged(MachineLacked::Link) => "Machine was linked late",
        Cause::MachineStatusLagged(MachineLacked::InternalDns) => "Machine got its name late",
        Cause::NodeAgentWaiting(agent, _) => {
            return format!("its {} has no approval", super::agent::noun(*agent));
        }
        Cause::None if csr.got_through() => "went through normally",
        Cause::None => "not evaluated yet",
        Cause::InternalDnsMismatch { .. } => "name is not the Machine's InternalDNS",
        Cause::RenewalSansChanged => "names differ from its certificate",
        Cause::MachineNotLinked(Some(_)) => "Machine has no nodeRef",
        Cause::MachineNotLinked(None) => "no Machine was linked to it",
        Cause::NoMachine(_) => "no Machine for this node",
        Cause::NodeAlreadyExists => "Node already exists",
        Cause::MachineAlreadyLinked(_) => "Machine already has a nodeRef",
        Cause::OutsideTimeWindow(_) => "outside the Machine's time window",
        Cause::ClientFlowDisabled => "client approvals are off",
        Cause::InvalidRequest(_) => "invalid request",
        Cause::WrongRequestor => "requested by someone else",
        Cause::MalformedRequest => "request cannot be decoded",
        Cause::DroppedFromQueue(_) => "approver gave up retrying",
        Cause::TooManyPending { .. } => "ignored: too many pending",
        Cause::ApprovalWriteFailed(_) => "approval could not be written",
        Cause::PhantomApproval => "approved in the log only",
        Cause::ApproverRace { .. } => "two approvers wrote at once",
        Cause::ApproverNotRunning(_) => "approver not working",
        Cause::ApproverForbidden { fault: ApiFault::Unauthorized, .. } => "approver's token rejected",
        Cause::ApproverForbidden { .. } => "approver lacks permission",
        Cause::MachineListFailed(_) => "approver cannot list Machines",
        Cause::ClientRenewalNotApproved => "renewal waits for kube-controller-manager",
        Cause::NoServingApprover => "nothing approves it",
        Cause::ApprovedNotIssued => "approved, never signed",
        Cause::SignerRejected => "rejected by the signer",
        Cause::Denied => "denied",
        Cause::NotANodeCsr => "not a kubelet's request",
        Cause::Superseded => "obsolete",
        Cause::InsufficientEvidence(_) if csr.got_through() => "waited for an unknown reason",
        Cause::InsufficientEvidence(_) if csr.facts.karpenter == Karpenter::Yes => {
            "Karpenter has not approved it"
        }
        Cause::InsufficientEvidence(_) | Cause::NoCsrSeen | Cause::ObfuscatedInput => {
            "the input does not show why"
        }
    };
    text.to_owned()
}
