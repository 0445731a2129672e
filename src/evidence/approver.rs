//! What the input shows of approvers other than OpenShift's own. The `approvers` module describes each of them.

use std::collections::BTreeMap;

use super::{CsrName, NodeName, Stamp, Time};

/// Which of them is meant. Links store the number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ApproverId(pub u8);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ApproverFact {
    Ruling(Ruling),
    Installed(Installation),
    Host(HostRecord),
    Extras(RequestExtras),
}

/// What an approver said of one request, in its log, an Event or the request's condition.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ruling {
    pub approver: ApproverId,
    /// Empty where the line names none, as when a kubelet quotes a denial.
    pub csr: CsrName,
    pub node: Option<NodeName>,
    pub kind: RulingKind,
    /// The failed check, as its place in the approver's list.
    pub criterion: Option<u8>,
    /// The name or address that failed it.
    pub value: Option<String>,
    /// The approver's own words, where they say more than the check does.
    pub words: Option<String>,
    pub stamp: Stamp,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum RulingKind {
    /// The request stays pending.
    #[default]
    Refused,
    Denied,
    /// The denial that it has just logged is not written.
    DenialSkipped,
    Approved,
    /// Someone else had approved or denied the request.
    AlreadyDecided,
}

/// An approver's Deployment or Pod. With nothing filled in, it is a mere sign that the approver runs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Installation {
    pub approver: ApproverId,
    pub namespace: Option<String>,
    /// The name of the Deployment.
    pub name: Option<String>,
    /// `spec.replicas`. A Pod has none.
    pub replicas: Option<u32>,
    /// Whether any of its Pods is ready.
    pub is_ready: Option<bool>,
    /// From the tag of its image.
    pub version: Option<[u16; 3]>,
    /// The value in force for each flag of the approver's list. `None`, or missing, where it is not shown.
    pub flags: Vec<Option<String>>,
    /// A redacted link withholds flags that hold names, and carries what the sender's replay made of them:
    /// by check, requester and requested name, whether that passes.
    pub attested: BTreeMap<(u8, String, String), bool>,
}

/// The object in which an approver looks a node up: a Kubermatic Machine, or a NodeClaim.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HostRecord {
    pub approver: ApproverId,
    pub node: Option<NodeName>,
    /// `None` when a paste leaves them out.
    pub addresses: Option<Vec<String>>,
}

/// The fields of a CSR that OpenShift's approvers never read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RequestExtras {
    pub csr: CsrName,
    pub expiration_seconds: Option<u32>,
    /// The IAM role that the requester was mapped from.
    pub role: Option<String>,
}

impl ApproverFact {
    pub fn time(&self) -> Option<Time> {
        if let Self::Ruling(ruling) = self { ruling.time() } else { None }
    }
}

impl Installation {
    pub fn is_down(&self) -> bool {
        self.replicas == Some(0) || self.is_ready == Some(false)
    }
}

impl Ruling {
    pub fn is_refusal(&self) -> bool {
        matches!(self.kind, RulingKind::Refused | RulingKind::Denied)
    }

    pub fn time(&self) -> Option<Time> {
        self.stamp.exact()
    }
}
