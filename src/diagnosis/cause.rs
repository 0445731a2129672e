//! What is wrong with the cluster. To add a cause, add a variant and follow the compiler.

use super::Outage;
use crate::evidence::{ApiFault, MachineName, NodeName, Origin, Rule, Span, Time, Topic};
use crate::history::{Basis, NearMiss};

/// A cause, how it is known, and where to check it.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub cause: Cause,
    pub basis: Basis,
    /// Lines and objects beyond the CSR's own, each with the field that matters.
    pub cites: Vec<(Origin, Option<&'static str>)>,
    /// The attempt that shows it, as an index into the CSR's attempts.
    pub attempt: Option<usize>,
}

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
    /// `None` when Machines were not collected.
    MachineNotLinked(Option<MachineName>),
    MachineStatusLagged(MachineLacked),
    NoMachine(NoMachine),
    NodeAlreadyExists,
    MachineAlreadyLinked(Option<NodeName>),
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
    },
    MachineListFailed(ApiFault),
    ClientRenewalNotApproved,
    NoServingApprover,
    ApprovedNotIssued,
    SignerRejected,
    Denied,
    NotANodeCsr,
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

impl Cause {
    pub fn code(&self) -> Code {
        self.into()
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

    /// Whether it names a fault, as opposed to none or to a want of evidence.
    pub fn is_fault(self) -> bool {
        !matches!(self, Self::None | Self::NotANodeCsr | Self::Superseded | Self::InsufficientEvidence)
    }
}

impl Finding {
    pub fn new(cause: Cause, basis: Basis) -> Self {
        Self { cause, basis, cites: Vec::new(), attempt: None }
    }

    pub fn citing(mut self, origin: impl Into<Option<Origin>>, field: Option<&'static str>) -> Self {
        self.cites.extend(origin.into().map(|origin| (origin, field)));
        self
    }

    pub fn code(&self) -> Code {
        self.cause.code()
    }
}
