//! When a kubelet's certificate ends, where no CSR holds that certificate.

use super::names::NodeName;
use super::source::Origin;
use super::stamp::Stamp;
use super::time::Time;

/// From a line of a kubelet's journal, or from a client certificate that was pasted on its own.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Expiry {
    /// It may be short for the node's name.
    pub host: NodeName,
    pub purpose: Purpose,
    /// When the kubelet held the certificate.
    pub stamp: Stamp,
    pub expires: Time,
    /// When the kubelet means to renew it.
    pub rotates: Option<Time>,
    pub origin: Origin,
}

/// Which of a kubelet's two certificates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Purpose {
    Client,
    Serving,
}

impl Expiry {
    /// The time of `stamp`, once it has a year.
    pub fn seen(&self) -> Option<Time> {
        self.stamp.exact()
    }
}
