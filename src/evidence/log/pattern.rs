//! What a log pattern is: a template with typed slots, and its meaning.

use super::actor::Actor;
use crate::evidence::{MachineApi, Release, Rule};

/// A value inside a message, written `<name>` in a template.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Slot {
    Csr,
    Node,
    Machine,
    /// The Node that a Machine's nodeRef points to, which need not be the one that asks.
    Linked,
    User,
    Cn,
    /// The DNS name or IP address that the Machine lacks.
    Wanted,
    /// The Machine's IP addresses.
    Ips,
    /// The Machine's DNS names.
    Names,
    /// The names in the kubelet's current certificate.
    Current,
    /// The names in the request.
    Requested,
    HostPort,
    Count,
    Limit,
    /// `true` or `false`.
    Flag,
    Created,
    From,
    Until,
    /// Another pattern, from the table of reasons.
    Reason,
    /// An error in a library's words, classified by [`super::fault`].
    Err,
    /// Text that says nothing to csrlens.
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// A look at a CSR begins.
    Begins,
    Approved,
    AlreadyApproved,
    /// Ends a refusal. The rule is in its reason or in an earlier line.
    NotAuthorized,
    /// A check failed, and the look goes on to its closing line.
    Fails(Rule),
    /// A check failed, and the look is over.
    Stops(Rule),
    /// The Machines could not be listed, and the look is over.
    MachinesUnlisted,
    /// The look that just ended will be repeated, for the reason given.
    Retries,
    /// The approver gave up on the CSR.
    Dropped,
    /// The CSR was deleted before the look.
    Gone,
    /// The signer filter passed over the CSR. Written outside looks.
    Filtered(Rule),
    /// A reason that only wraps another.
    Wraps,

    ServingFlow,
    DialsKubelet,
    NoCertificate,
    CertificateFound,
    /// As [`Meaning::CertificateFound`], in the builds where renewal then decides alone.
    RenewalDecides,
    RenewalFailed,
    ComparesNames,
    TriesMachine,
    MachineFailed,
    TriesEgress,
    EgressFailed,
    /// A finding that decides nothing by itself.
    Notes(Rule),

    /// Once per start, with the configuration in force.
    Configured,
    Started,
    AwaitsLease,
    Working,
    LostLease,
    Stopping,
    Exits,
    /// It cannot list or watch something.
    WatchFailed,
    /// It gave up waiting for its first list of CSRs.
    NeverSynced,
    /// Stands in for the looks at CSRs that a share leaves out.
    JudgedOther,
    FailedOther(ApiCall),
    /// Understood, and says nothing about CSRs.
    Routine,

    /// WMCO's verdict on a CSR.
    Wmco(Rule),
    /// WMCO's reconcile error, classified by [`super::fault`].
    WmcoError,
    /// WMCO approved the request of a Windows node's daemon.
    DaemonApproved,
    DaemonWriteFailed,
    /// WMCO found such a request invalid. The line names no CSR.
    DaemonRefused,
    /// network-node-identity finished with the request of a node's agent, whatever came of it.
    AgentSynced,
    AgentApproved,
    /// nodelink set a Machine's nodeRef.
    Linked,
    /// A kubelet sent a CSR. From Kubernetes 1.36.
    Requested,
    /// A kubelet saw its CSR approved.
    SawApproval,
    /// A kubelet received its certificate.
    SawCertificate,
    /// A kubelet gave up waiting for its certificate. The line names no CSR.
    NotSigned,
    ApprovedByHand,
    DeniedByHand,
}

impl Meaning {
    /// Whether it shows the CSR that it names to be the request of a node's agent.
    pub fn is_about_agent(self) -> bool {
        matches!(
            self,
            Self::AgentSynced | Self::AgentApproved | Self::DaemonApproved | Self::DaemonWriteFailed
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ApiCall {
    Approve,
    ListMachines,
    Read,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Pattern {
    /// Written into share links: never changed, never reused.
    pub code: u16,
    pub template: &'static str,
    pub meaning: Meaning,
    /// The first and last release that writes it.
    pub(super) releases: (Release, Release),
}

impl Pattern {
    /// The releases that write this wording.
    pub fn releases(&self) -> (Release, Release) {
        self.releases
    }

    /// Who writes it. Both approver deployments use the same words.
    pub fn actor(&self) -> Actor {
        match self.meaning {
            Meaning::Wmco(_) | Meaning::WmcoError => Actor::Wmco,
            Meaning::DaemonApproved | Meaning::DaemonWriteFailed | Meaning::DaemonRefused => Actor::Wmco,
            Meaning::AgentSynced | Meaning::AgentApproved => Actor::NodeIdentity,
            Meaning::Linked => Actor::Nodelink,
            Meaning::Requested | Meaning::SawApproval | Meaning::SawCertificate | Meaning::NotSigned => {
                Actor::Kubelet
            }
            Meaning::ApprovedByHand | Meaning::DeniedByHand => Actor::Oc,
            _ => Actor::Approver(MachineApi::OpenShift),
        }
    }
}
