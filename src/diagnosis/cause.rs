//! What is wrong with the cluster. To add a cause, add a variant and follow the compiler.

use super::facts::Agent;
use crate::approval::{Behaviour, RuleSet};
use crate::evidence::{ApiFault, MachineName, NodeName, Rule, Span, Time, Topic};
use crate::history::NearMiss;

/// The variant names are the stable codes of the JSON report: never renamed, never reused.
#[derive(Clone, Debug, PartialEq, strum::EnumDiscriminants)]
#[strum_discriminants(name(Code), vis(pub), strum(serialize_all = "kebab-case"))]
#[strum_discriminants(derive(PartialOrd, Ord, Hash, strum::Display, strum::EnumIter, strum::EnumString))]
pub enum Cause {
    None,
    AddressNotOnMachine(Mismatch),
    NameNotOnMachine(Mismatch),
    /// With the Machine's closest address, if it has one.
    InternalDnsMismatch {
        machine: MachineName,
        closest: Option<(String, NearMiss)>,
    },
    EgressIp(Mismatch, EgressObstacle),
    RenewalSansChanged,
    /// `None` when the input does not show the nodeRef.
    MachineNotLinked(Option<MachineName>),
    MachineStatusLagged(MachineLacked),
    NoMachine(NoMachine),
    NodeAlreadyExists,
    MachineAlreadyLinked(StaleLink),
    OutsideTimeWindow(Option<(Time, Span)>),
    ClientFlowDisabled,
    InvalidRequest(Rule),
    WrongRequestor,
    MalformedRequest,
    DroppedFromQueue(Option<MachineLacked>),
    TooManyPending {
        pending: Option<u32>,
        limit: Option<u32>,
    },
    /// `None` when the release logs no error.
    ApprovalWriteFailed(Option<ApiFault>),
    PhantomApproval,
    ApproverRace {
        wmco_lost: bool,
    },
    ApproverNotRunning(Outage),
    ApproverForbidden {
        writing: bool,
        /// `Forbidden` or `Unauthorized`.
        fault: ApiFault,
    },
    MachineListFailed(ApiFault),
    ClientRenewalNotApproved,
    NoServingApprover,
    ApprovedNotIssued,
    SignerRejected,
    Denied,
    NotANodeCsr,
    NodeAgentWaiting(Agent, AgentApprover),
    Superseded,
    /// With what to collect.
    InsufficientEvidence(Vec<Topic>),
    NoCsrSeen,
    ObfuscatedInput,
}

/// Requested names or addresses that a Machine lacks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mismatch {
    pub wanted: Vec<String>,
    /// The Machine's addresses of that kind at the time.
    pub listed: Vec<String>,
}

/// What a Machine did not have yet.
#[derive(Clone, Debug, PartialEq)]
pub enum MachineLacked {
    Link,
    InternalDns,
    Address(Mismatch),
}

#[derive(Clone, Debug, PartialEq)]
pub enum NoMachine {
    ClusterHasNone,
    NoneMatches,
    /// The approver found none, and the input does not show why.
    NotCollected,
    LinkedElsewhere(MachineName, NodeName),
    /// It is in an API group or namespace that this approver does not read.
    Invisible(MachineName),
}

/// What the log of its approver shows of an agent's request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AgentApprover {
    NotLogged,
    TookItUp(Option<Time>),
    Silent,
    AwaitsLease,
    Stopped(Option<Time>),
    WriteFailed(ApiFault),
    /// It refused a request with this error, and does not say which.
    RefusedOne(String),
}

/// Why the egress method did not approve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EgressObstacle {
    NotInRelease,
    NotSdn,
    /// From 5.0 it accepts an OVN EgressIP that is assigned to the node, and this one was not at the time.
    NotAssigned,
    NoCertificate,
    Other(Option<Rule>),
}

/// A Machine that has a node's name, and already a nodeRef.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StaleLink {
    pub machine: Option<MachineName>,
    pub linked_to: Option<NodeName>,
    /// A free Machine of the same name, which the approver never gets to.
    pub hides: Option<MachineName>,
}

/// How the approver is, or was, out of action.
#[derive(Clone, Debug, PartialEq)]
pub enum Outage {
    ScaledToZero,
    NoPod,
    /// With the API's reason, such as `CrashLoopBackOff`, and the last error in the log.
    Stopped {
        reason: Option<String>,
        restarts: u32,
        error: Option<String>,
    },
    NotLeader,
    ApiUnreachable,
    /// Its log covers the request's life and never mentions it.
    Silent,
    /// It started only after the request was made.
    StartedLater(Time),
}

impl Cause {
    pub fn code(&self) -> Code {
        self.into()
    }

    /// Whether the request was made before its Machine's window, and the kubelet's next can fall inside it.
    pub fn came_too_early(&self, now: Option<Time>) -> bool {
        let Self::OutsideTimeWindow(Some((created, window))) = self else { return false };
        *created <= window.start && now.is_none_or(|now| now < window.end)
    }

    /// Whether the Machine has caught up too late for this request. From 5.0 a mismatch is final, unless the
    /// Machine had no addresses yet, which timestamps alone do not show.
    pub fn is_left_to_next_request(&self, rules: RuleSet) -> bool {
        let Self::MachineStatusLagged(MachineLacked::Address(mismatch)) = self else { return false };
        let had_none = mismatch.listed.is_empty() && !mismatch.wanted.is_empty();
        !had_none && rules.has(Behaviour::MachineDecidesAlone)
    }

    /// The requested names and addresses that the Machine lacks.
    pub fn unlisted(&self) -> &[String] {
        match self {
            Self::AddressNotOnMachine(mismatch)
            | Self::NameNotOnMachine(mismatch)
            | Self::EgressIp(mismatch, _) => &mismatch.wanted,
            _ => &[],
        }
    }
}

impl Code {
    /// Whether it stops approvals for every node.
    pub fn is_cluster_wide(self) -> bool {
        matches!(
            self,
            Self::TooManyPending
                | Self::ApproverNotRunning
                | Self::ApproverForbidden
                | Self::MachineListFailed
                | Self::NoServingApprover
        )
    }

    /// Whether it stops even a request that passes every check. The pending limit is one of the checks.
    pub fn halts_approver(self) -> bool {
        self.is_cluster_wide() && self != Self::TooManyPending
    }

    /// Whether the fault is in the request itself, whoever has to approve it.
    pub fn is_malformed(self) -> bool {
        matches!(self, Self::MalformedRequest | Self::InvalidRequest | Self::WrongRequestor)
    }

    /// Whether it names a fault, as opposed to none or to a want of evidence.
    pub fn is_fault(self) -> bool {
        !matches!(self, Self::None | Self::NotANodeCsr | Self::Superseded | Self::InsufficientEvidence)
    }
}
