//! Requests to the API server, as its audit log records them.

use std::sync::Arc;

use super::csr::{ConditionKind, Csr};
use super::machine::Machine;
use super::names::SourcePath;
use super::names::identity::{APPROVER_NAMESPACE, NODE_PREFIX, SERVICE_ACCOUNT_PREFIX};
use super::source::Origin;
use super::time::{Span, Time};

/// The events of one file that bear on CSRs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AuditLog {
    pub source: SourcePath,
    /// The time that the file covers.
    pub span: Span,
    pub events: Vec<Arc<AuditEvent>>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct AuditEvent {
    /// When the API server received the request.
    pub time: Time,
    pub action: AuditAction,
    /// The object's name. Empty if the server made it up and logged no body, and for a whole collection.
    pub name: String,
    pub caller: Caller,
    pub outcome: AuditOutcome,
    pub body: Body,
    pub origin: Origin,
    /// The event as the evidence viewer shows it.
    pub text: Option<Box<str>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum AuditAction {
    CreateCsr,
    /// A list or watch of one CSR, which is how its sender waits for the certificate.
    AwaitCsr,
    /// An approval or a denial. They are the same request, with another body.
    DecideCsr,
    /// The signer's answer: a certificate, or the condition Failed.
    SignCsr,
    DeleteCsr,
    CreateNode,
    DeleteNode,
    CreateMachine,
    WriteMachineStatus,
    DeleteMachine,
    ScaleApprover,
    /// Any other write to the approver's Deployment, which may scale it too.
    WriteApprover,
    DeleteApprover,
    CreateApproverPod,
    DeleteApproverPod,
    WriteClusterVersion,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Caller {
    pub user: String,
    /// The user whose rights were borrowed with `--as`.
    pub impersonated: Option<String>,
    /// The TCP peer, which may be a load balancer.
    pub address: Option<String>,
    pub client: UserAgent,
}

/// The program that the user agent names. The client chooses it, so it is a hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum UserAgent {
    Kubelet,
    MachineApprover,
    NodeLink,
    /// oc or kubectl.
    Oc,
    Browser,
    Other,
    NotShown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum AuditOutcome {
    Done,
    /// It was answered as if it had worked, and changed nothing.
    DryRun,
    /// With the HTTP status.
    Failed(u16),
}

/// What the bodies of an event show. The Default profile logs none.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Body {
    NotLogged,
    /// The newest condition that was written or asked for, and the CSR as it was stored.
    Csr(Option<ConditionKind>, Option<Arc<Csr>>),
    /// The Machine as it was stored, and what the request itself wrote of it.
    Machine {
        stored: Arc<Machine>,
        addresses: Written,
        node_ref: Written,
    },
    Replicas(u32, Written),
    /// The ClusterVersion's overrides for the approver.
    Overrides(Vec<Override>, Written),
}

/// Whether a request changed a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Written {
    No,
    /// It sent the whole object.
    Perhaps,
    /// Its patch names the field.
    Yes,
}

/// What the ClusterVersion's `spec.overrides` holds for the approver.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Overrides {
    pub of_approver: Vec<Override>,
    /// When the list was last written, by its `managedFields`.
    pub set: Option<Time>,
}

/// An entry of the ClusterVersion's `spec.overrides` that is meant for the approver's Deployment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Override {
    Exact,
    /// Its group is `apps/v1` in place of `apps`.
    GroupWithVersion,
    OtherGroup,
    OtherKind,
    OtherNamespace,
}

impl AuditEvent {
    pub fn is_done(&self) -> bool {
        self.outcome == AuditOutcome::Done
    }

    /// Whether it was this action, and took effect.
    pub fn did(&self, action: AuditAction) -> bool {
        self.action == action && self.is_done()
    }

    pub fn condition(&self) -> Option<ConditionKind> {
        if let Body::Csr(condition, _) = self.body { condition } else { None }
    }

    pub fn overrides(&self) -> Option<&[Override]> {
        if let Body::Overrides(overrides, _) = &self.body { Some(overrides) } else { None }
    }

    pub fn machine(&self) -> Option<&Arc<Machine>> {
        if let Body::Machine { stored, .. } = &self.body { Some(stored) } else { None }
    }
}

impl AuditAction {
    pub fn concerns_approver(self) -> bool {
        matches!(
            self,
            Self::ScaleApprover
                | Self::WriteApprover
                | Self::DeleteApprover
                | Self::CreateApproverPod
                | Self::DeleteApproverPod
                | Self::WriteClusterVersion
        )
    }

    pub fn concerns_csr(self) -> bool {
        matches!(self, Self::CreateCsr | Self::AwaitCsr | Self::DecideCsr | Self::SignCsr | Self::DeleteCsr)
    }
}

impl Caller {
    /// The user that the API server took the request to be from.
    pub fn acting_user(&self) -> &str {
        self.impersonated.as_deref().unwrap_or(&self.user)
    }

    pub fn node(&self) -> Option<&str> {
        self.acting_user().strip_prefix(NODE_PREFIX)
    }

    /// The namespace and name of its service account.
    pub fn service_account(&self) -> Option<(&str, &str)> {
        self.user.strip_prefix(SERVICE_ACCOUNT_PREFIX)?.split_once(':')
    }

    /// Whether it is this controller of kube-controller-manager, which may or may not use its own account.
    pub fn is_controller(&self, name: &str) -> bool {
        self.service_account() == Some(("kube-system", name)) || self.user == "system:kube-controller-manager"
    }

    /// A hosted approver works as an administrator, so only its user agent tells it.
    pub fn is_machine_approver(&self) -> bool {
        self.service_account() == Some((APPROVER_NAMESPACE, "machine-approver-sa"))
            || self.client == UserAgent::MachineApprover
    }

    pub fn is_windows_operator(&self) -> bool {
        self.service_account().is_some_and(|(_, name)| name == "windows-machine-config-operator")
    }

    pub fn is_version_operator(&self) -> bool {
        self.service_account().is_some_and(|(namespace, _)| namespace == "openshift-cluster-version")
    }
}
