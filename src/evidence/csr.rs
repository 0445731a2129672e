//! CertificateSigningRequests. A field is `None` when the input does not show it, as in a table row.

use super::identity::NODE_PREFIX;
use super::{Certificate, CsrName, Duration, Form, Origin, Request, Subject, Time};

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Csr {
    /// Empty for a request that came with no CSR around it.
    pub name: CsrName,
    pub uid: Option<String>,
    pub form: Form,
    pub origin: Origin,
    pub created: Option<Time>,
    /// A table's AGE column.
    pub age: Option<Duration>,
    pub signer: Option<String>,
    pub requester: Option<String>,
    /// In an API object an absent list is an empty one.
    pub groups: Option<Vec<String>>,
    pub usages: Option<Vec<String>>,
    pub request: RequestBody,
    pub status: Option<CsrStatus>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[allow(clippy::large_enum_variant, reason = "nearly every request is decoded, so a box would save nothing")]
pub enum RequestBody {
    /// Left out, masked, or replaced by a placeholder.
    #[default]
    NotShown,
    /// The approver's parser would reject it, for this reason.
    Malformed(String),
    Decoded(Request),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct CsrStatus {
    pub conditions: Vec<Condition>,
    /// `None` when a fragment shows the conditions alone.
    pub issued: Option<bool>,
    /// The issued certificate first, then any intermediates. Empty if not shown or not readable.
    pub certificates: Vec<Certificate>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Condition {
    pub kind: ConditionKind,
    /// Empty when not shown.
    pub reason: String,
    pub message: String,
    pub updated: Option<Time>,
    pub transitioned: Option<Time>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, strum::EnumString)]
pub enum ConditionKind {
    Approved,
    Denied,
    Failed,
}

impl Csr {
    pub fn decoded(&self) -> Option<&Request> {
        match &self.request {
            RequestBody::Decoded(request) => Some(request),
            RequestBody::NotShown | RequestBody::Malformed(_) => None,
        }
    }

    pub fn subject(&self) -> Option<&Subject> {
        self.decoded()?.subject.as_ref()
    }

    /// The node that its subject names.
    pub fn subject_node(&self) -> Option<&str> {
        self.subject()?.common_name.strip_prefix(NODE_PREFIX)
    }

    /// The node that sent it.
    pub fn requester_node(&self) -> Option<&str> {
        self.requester.as_deref()?.strip_prefix(NODE_PREFIX)
    }

    /// Empty also where its status is not shown.
    pub fn conditions(&self) -> &[Condition] {
        self.status.as_ref().map_or(&[], |status| &status.conditions)
    }

    pub fn condition(&self, kind: ConditionKind) -> Option<&Condition> {
        self.conditions().iter().find(|condition| condition.kind == kind)
    }

    pub fn certificates(&self) -> &[Certificate] {
        self.status.as_ref().map_or(&[], |status| &status.certificates)
    }

    pub fn is_issued(&self) -> bool {
        self.status.as_ref().is_some_and(|status| status.issued == Some(true))
    }
}

impl Condition {
    /// A condition of which only the type is shown.
    pub fn bare(kind: ConditionKind) -> Self {
        Self { kind, reason: String::new(), message: String::new(), updated: None, transitioned: None }
    }

    pub fn time(&self) -> Option<Time> {
        self.updated.or(self.transitioned)
    }
}
