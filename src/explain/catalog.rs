//! One entry for each cause. It gives the findings their titles, and `docs/causes.md` is made from it.

use crate::diagnosis::{Cause, Code};
use crate::evidence::ApiFault;

#[cfg_attr(not(test), allow(dead_code, reason = "only the page of causes shows the last two"))]
pub struct Description {
    pub title: &'static str,
    pub meaning: &'static str,
    pub evidence: &'static str,
    pub remedy: &'static str,
}

const fn entry(
    title: &'static str,
    meaning: &'static str,
    evidence: &'static str,
    remedy: &'static str,
) -> Description {
    Description { title, meaning, evidence, remedy }
}

/// The title of its code, unless that would mislead.
pub fn title(cause: &Cause) -> &'static str {
    match cause {
        Cause::ApproverForbidden { fault: ApiFault::Unauthorized, .. } => "The approver's token is rejected",
        _ => of(cause.code()).title,
    }
}

pub const fn of(code: Code) -> Description {
    match code {
        Code::None => entry(
            "Went through normally",
            "Nothing held the request up. A wait of a few seconds for the nodeRef counts as normal.",
            "The CSR's condition, and no lasting refusal in the log.",
            "None.",
        ),
        Code::AddressNotOnMachine => entry(
            "The Machine does not list a requested IP address",
            "The kubelet asks for every address of its Node, and the approver accepts only the Machine's. A second network interface is the usual source.",
            "`IP address '…' not in machine addresses` in the log, or the request against the Machine's `status.addresses`.",
            "Have the Machine report the address, or stop the kubelet from reporting it. One approval by hand lasts until the addresses change, and from 5.0 for one certificate. On AWS, a second interface is listed from 4.4.",
        ),
        Code::NameNotOnMachine => entry(
            "The Machine does not list a requested DNS name",
            "The host's name, often with a domain from DHCP, is not among the Machine's names.",
            "`DNS name '…' not in machine names` in the log, or the request against the Machine.",
            "Have the Machine report the name, or remove the record behind it. Never rename a node that has joined.",
        ),
        Code::InternalDnsMismatch => entry(
            "The Machine's InternalDNS is not the node's name",
            "The node appears to have a Machine, but its InternalDNS is missing, or differs in case, a final dot or the domain.",
            "`failed to find machine` in the log, and a Machine with a similar name or address.",
            "Make the host name equal to the Machine's InternalDNS, or have the Machine report it.",
        ),
        Code::EgressIp => entry(
            "The node asks for its egress IP",
            "The extra address is the node's egress IP. From 4.8 the approver accepts one on OpenShiftSDN, while the kubelet still has a certificate. From 5.0 it accepts an OVN EgressIP instead.",
            "An address mismatch, and the address in the node's HostSubnet or an EgressIP. A pasted `oc get hostsubnet` row makes it a contributing cause only.",
            "Move the egress IP off the node until it has its certificate, or approve by hand.",
        ),
        Code::RenewalSansChanged => entry(
            "The names differ from the current certificate",
            "Early 4.2 checks a renewal against the current certificate alone, and never checks the Machine.",
            "`CSR Subject Alternate Name values do not match current certificate` as the reason for the refusal.",
            "Update to a later z-stream, or approve by hand.",
        ),
        Code::MachineNotLinked => entry(
            "The Machine is not linked to its node",
            "The node's Machine has no `status.nodeRef`, so the approver cannot find it. Without Machines in the input, the node may also have none.",
            "`No target machine` in the log, and a Machine without a nodeRef.",
            "Find out from the nodelink controller's log why it does not link them.",
        ),
        Code::MachineStatusLagged => entry(
            "The Machine caught up after the request was checked",
            "The Machine lacked an address or the nodeRef at the time, and has it now. This is not a stale cache.",
            "A refusal in the log that the gathered Machine would not cause. Without a log, only hints from timestamps.",
            "Wait for the next retry, or the kubelet's next request.",
        ),
        Code::NoMachine => entry(
            "No Machine belongs to the node",
            "The approver verifies a host only through its Machine. Clusters on user-provisioned hosts have none.",
            "`failed to find machine` or `No target machine` in the log, or a complete list of Machines without a match.",
            "Check that the host is yours, then approve its client and its serving request by hand.",
        ),
        Code::NodeAlreadyExists => entry(
            "A bootstrap request for a Node that exists",
            "The kubelet lost its client certificate, typically because it expired during a shutdown, and the approver accepts only new nodes.",
            "`node … already exists` in the log, or a Node older than the request.",
            "Check that the request comes from that host, then approve it by hand.",
        ),
        Code::MachineAlreadyLinked => entry(
            "The Machine is already linked to a node",
            "The Node was deleted or renamed, and its Machine kept the nodeRef.",
            "`already has node ref` in the log, or the Machine's `status.nodeRef`.",
            "Replace the Machine, or approve by hand.",
        ),
        Code::OutsideTimeWindow => entry(
            "The request came too long before or after its Machine",
            "A client request must be made from 10 s before to 2 h after the Machine's creation (10 min in 4.1). The kubelet's next request cures one that came too early, and waiting never cures one that came too late.",
            "`creation time … not in range` in the log, or the two creation times.",
            "Too early: wait. Too late: replace the Machine, or approve by hand.",
        ),
        Code::ClientFlowDisabled => entry(
            "Client approvals are switched off",
            "The ConfigMap `machine-approver-config` sets `nodeClientCert.disabled`.",
            "`rejected as the flow is disabled` in the log, the start-up line, or the ConfigMap.",
            "Remove the setting and restart the approver, or approve by hand as the cluster's owner intended.",
        ),
        Code::InvalidRequest => entry(
            "The request is not a valid kubelet request",
            "It fails a check of groups, usages or subject.",
            "The reason in the log, or the decoded request.",
            "Do not approve. Fix the name or the kubelet configuration of the host that sends it.",
        ),
        Code::WrongRequestor => entry(
            "Someone else asks for a node's certificate",
            "The subject is a node, and the requester is neither that node nor the bootstrapper.",
            "`spec.username` against the request's subject.",
            "Do not approve. Find out who holds those credentials.",
        ),
        Code::MalformedRequest => entry(
            "The request cannot be decoded",
            "`spec.request` is not a PEM certificate request. The API server rejects those, so the file was probably damaged or edited.",
            "The CSR object, or a parse error in the log.",
            "Do not approve. Collect the CSR again.",
        ),
        Code::DroppedFromQueue => entry(
            "The approver gave up before the Machine caught up",
            "Up to 4.7 the approver drops a CSR after 5 or 30 retries, and tries again only when it restarts.",
            "`Dropping CSR` in the log, for a reason that no longer holds.",
            "Wait for the kubelet's next request, or restart the approver.",
        ),
        Code::TooManyPending => entry(
            "Too many pending CSRs: the approver ignores them all",
            "More than 100 recent CSRs beyond the size of the cluster are pending, so the approver evaluates none.",
            "`too many recent pending CSRs` in the log, or a count of the gathered CSRs.",
            "Fix the nodes that make the most requests, and delete their old ones.",
        ),
        Code::ApprovalWriteFailed => entry(
            "The approval could not be written",
            "The request passed every check, and the API server did not store the approval.",
            "The error in the log. In 4.8 to 4.13, only attempts that repeat and have no outcome.",
            "Fix what makes the write fail: an admission webhook, the approver's role, or the API server.",
        ),
        Code::PhantomApproval => entry(
            "The log says approved, and the CSR is not",
            "After a failed write, early 4.1 builds took their own copy of the CSR for the stored one (Bugzilla 1702098).",
            "`is already approved` in the log for a CSR without an Approved condition.",
            "Restart the approver.",
        ),
        Code::ApproverRace => entry(
            "Two approvers wrote at once",
            "The machine approver and another, usually the Windows operator, both approved, and the slower write failed.",
            "A conflict error in the loser's log, and the winner's condition.",
            "None: the request is approved.",
        ),
        Code::ApproverNotRunning => entry(
            "The approver is not working",
            "It is scaled to 0, crashes, waits for its lease or cannot reach the API server. Its ClusterOperator can still say Available.",
            "Its Deployment, its Pod, or the end of its log. A missing log alone is no evidence.",
            "Get the approver running. It then evaluates every pending CSR.",
        ),
        Code::ApproverForbidden => entry(
            "The approver lacks permission",
            "Its role does not let it read CSRs, Machines or Nodes, or approve for the kubelet signers. Or the API server rejects its token, and the title then says so.",
            "`is forbidden` in its log, or `Unauthorized` for the token.",
            "Restore its ClusterRole. For a new token, delete its Pod.",
        ),
        Code::MachineListFailed => entry(
            "The approver cannot list Machines",
            "The Machine API is missing or failing, so the approver evaluates no CSRs.",
            "`Failed to list machines` in the log.",
            "Restore the Machine API, or the connection to the API server.",
        ),
        Code::ClientRenewalNotApproved => entry(
            "A client renewal is waiting for kube-controller-manager",
            "kube-controller-manager approves these within seconds. The machine approver never does, so its refusals of them mean nothing.",
            "A pending client CSR whose requester is the node itself.",
            "Check kube-controller-manager and the binding `system-bootstrap-node-renewal`.",
        ),
        Code::NoServingApprover => entry(
            "Nothing approves serving requests",
            "This is not OpenShift 4, and Kubernetes has no approver for kubelet serving certificates.",
            "A bootstrap token, or the kubelets or operating system of another distribution that has no such approver.",
            "Install an approver, or approve by hand.",
        ),
        Code::ApprovedNotIssued => entry(
            "Approved, and never signed",
            "The signer in kube-controller-manager has not acted.",
            "An Approved condition without a certificate.",
            "Check kube-controller-manager. Approving again changes nothing.",
        ),
        Code::SignerRejected => entry(
            "The signer rejected an approved request",
            "The signer's checks are stricter than the approver's.",
            "A Failed condition, whose message names the check.",
            "Fix the name or the kubelet configuration of the host that sends it.",
        ),
        Code::Denied => entry(
            "Someone denied the request",
            "The machine approver never denies, so a person or another controller did. A denial is final.",
            "A Denied condition.",
            "Find out why. The kubelet or agent makes a new request by itself.",
        ),
        Code::NotANodeCsr => entry(
            "Not a kubelet's request",
            "It belongs to another component or a user. Before 4.16 the approver logs refusals for these too, which mean nothing.",
            "Its signer, subject or requester.",
            "None here.",
        ),
        Code::NodeAgentWaiting => entry(
            "A node's agent waits for its certificate",
            "The node's OVN, multus or Windows agent has a pending request, and the node needs that agent. network-node-identity approves the first two, and the Windows operator the third.",
            "A pending CSR for `system:ovn-node:`, `system:multus:` or `system:wicd-node:`, or a node's own to the signer `kubernetes.io/kube-apiserver-client`. The log of its approver.",
            "Bring its approver back.",
        ),
        Code::Superseded => entry(
            "Obsolete requests, replaced by a later certificate",
            "The node got its certificate through another request, and why this one stayed pending is not known.",
            "A later issued CSR of the same node and kind, or a Node that joined or stopped asking since.",
            "None: it is deleted after a day.",
        ),
        Code::InsufficientEvidence => entry(
            "The input does not show why",
            "Something that would settle it was not collected.",
            "None.",
            "Collect what the explanation names.",
        ),
        Code::NoCsrSeen => entry(
            "There are no CSRs",
            "Nothing is pending. Issued CSRs are deleted within two hours, so this is usual.",
            "An empty list.",
            "None. A host that should be joining has not reached the API server.",
        ),
        Code::ObfuscatedInput => entry(
            "Names in the input were rewritten",
            "must-gather-clean rewrites plain text and not the encoded requests, so comparing the two proves nothing.",
            "Its watermark, or its tokens.",
            "Run csrlens on the original, and share a redacted link.",
        ),
    }
}
