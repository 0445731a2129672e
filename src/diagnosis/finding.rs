//! The one kind of finding: a cause, what it is about, and what shows it.

use super::cause::{Cause, Code};
use super::hosts::reached::Reached;
use super::hosts::symptoms::Failing;
use super::ids::{CsrId, NodeId};
use super::status::Status;
use crate::evidence::{ErrorKind, ProviderErrorKind, SymptomKind, Trouble};
use crate::history::{Basis, Support};

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub about: About,
    pub cause: Cause,
    /// How badly off its subject is.
    pub status: Status,
    pub witness: Witness,
    pub support: Support,
    /// The approver's attempt that shows it, as an index into the CSR's attempts.
    pub attempt: Option<usize>,
    /// The kubelet's error that shows it.
    pub symptom: Option<Failing>,
    /// The step of joining at which a host is held.
    pub step: Option<Reached>,
    pub reason: Option<HostReason>,
}

/// Tells apart hosts with one code that need different things, as for a name that does not resolve and a port
/// that is closed. It is never shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HostReason {
    Provider(ProviderErrorKind),
    /// What the machine config servers logged of it.
    GotNothing,
    NeverFetched,
    DistrustsServer,
    Logged(Trouble, Option<ErrorKind>),
    Symptom(SymptomKind),
    Localhost,
    LastStep(Option<Reached>),
    NotReady {
        has_certificates: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum About {
    Request(CsrId),
    Host(NodeId),
    /// A host that the input does not name, as a serial console seldom does.
    UnnamedHost,
    Cluster,
}

/// Findings with one cause, which are told as one.
#[derive(Clone, Debug)]
pub struct FindingGroup {
    /// That of its findings, except that leftovers are filed as such, whatever left them behind.
    pub code: Code,
    pub status: Status,
    /// The most telling first. Never empty.
    pub findings: Vec<Finding>,
    /// By name.
    pub nodes: Vec<NodeId>,
}

/// The account of events that a finding comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Witness {
    /// The CSR itself: what it is, or how it ended.
    Request,
    /// The log ends in a way that the CSR does not bear out.
    LogEnding,
    /// The latest attempt that held it up.
    LastAttempt,
    EarlierAttempt,
    /// The log of an approver other than the machine approver.
    OtherApprover,
    /// The state of the approver.
    Approver,
    /// A replayed check, with its place among those that fail.
    Replay(usize),
    /// Timestamps, or objects that cannot be replayed.
    Circumstances,
    /// Something that happened only because the request was still pending, or was settled by then.
    Aftermath,
    Nothing,
}

impl Finding {
    /// A detector says only what it found. Whoever asked it then adds [`Finding::concerning`].
    pub fn new(cause: Cause, witness: Witness, support: Support) -> Self {
        let (about, status) = (About::Cluster, Status::Unclear);
        Self {
            about,
            cause,
            status,
            witness,
            support,
            attempt: None,
            symptom: None,
            step: None,
            reason: None,
        }
    }

    pub fn on_host(cause: Cause, step: Option<Reached>, status: Status, support: Support) -> Self {
        Self {
            step,
            ..Self::new(cause, Witness::Circumstances, support).concerning(About::UnnamedHost, status)
        }
    }

    /// A host cannot get past this step.
    pub fn broken(cause: Cause, step: Reached, support: Support) -> Self {
        Self::on_host(cause, Some(step), Status::Blocked, support)
    }

    pub fn for_reason(self, reason: impl Into<Option<HostReason>>) -> Self {
        Self { reason: reason.into(), ..self }
    }

    pub fn concerning(self, about: About, status: Status) -> Self {
        Self { about, status, ..self }
    }

    pub fn in_attempt(self, attempt: usize) -> Self {
        Self { attempt: Some(attempt), ..self }
    }

    /// Adds something that it rests on, which can only weaken it.
    pub fn resting_on(self, support: impl IntoIterator<Item = Support>) -> Self {
        Self { support: support.into_iter().fold(self.support, Support::and), ..self }
    }

    /// The same, as a reading of the evidence and not a statement in it.
    pub fn inferred(self) -> Self {
        self.resting_on([Support::inference()])
    }

    /// Whether it is a cause on a host, which no request or approval would mend.
    pub fn is_on_host(&self) -> bool {
        matches!(self.about, About::Host(_) | About::UnnamedHost) && self.symptom.is_none()
    }

    pub fn code(&self) -> Code {
        self.cause.code()
    }

    pub fn basis(&self) -> Basis {
        self.support.basis()
    }
}

impl FindingGroup {
    pub fn is_about_cluster(&self) -> bool {
        self.findings.first().is_some_and(|finding| finding.about == About::Cluster)
    }
}
