//! Errors that show a kubelet without a working certificate. A ticket opens with one more often than with a CSR.

use super::names::NodeName;
use super::source::Origin;
use super::stamp::Stamp;
use super::time::Time;

/// The last time that one text shows an error of one kind for one kubelet.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Symptom {
    pub kind: SymptomKind,
    pub kubelet: Whereabouts,
    pub stamp: Stamp,
    /// When the certificate ended, or will begin, if the error says so.
    pub boundary: Option<Time>,
    /// Further down in its text, someone approves a CSR.
    pub precedes_approval: bool,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum SymptomKind {
    /// A caller of the kubelet got `tls: internal error`.
    TlsInternalError,
    /// The kubelet logged `no serving certificate available`.
    NoServingCertificate,
    /// A caller of the kubelet found its certificate expired.
    ServingCertificateExpired,
    /// The API server took the kubelet for `system:anonymous`.
    Anonymous,
    /// The kubelet found its own client certificate expired.
    ClientCertificateExpired,
    /// A certificate has expired, and the error does not show it to be a kubelet's.
    OtherCertificateExpired,
    /// A certificate is not valid yet, so a clock is wrong.
    NotYetValid,
}

/// What an error says of the kubelet that it is about.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Whereabouts {
    #[default]
    Unknown,
    /// The IP address or DNS name that was dialled.
    Address(String),
    /// The host of a journal line. It may be short for the node's name.
    Host(NodeName),
    Node(NodeName),
}

impl SymptomKind {
    /// Whether it shows that the kubelet has no valid serving certificate.
    pub fn is_of_serving(self) -> bool {
        matches!(self, Self::TlsInternalError | Self::NoServingCertificate | Self::ServingCertificateExpired)
    }

    /// Whether it shows that the kubelet has no valid client certificate.
    pub fn is_of_client(self) -> bool {
        matches!(self, Self::Anonymous | Self::ClientCertificateExpired)
    }
}
