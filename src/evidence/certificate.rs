//! Decoded requests and certificates.

use std::net::IpAddr;

use super::{PublicKey, Signature, Span};

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Subject {
    /// The last common name, or the empty string, as Go reads it.
    pub common_name: String,
    /// Every organization, repeats kept.
    pub organizations: Vec<String>,
}

/// Subject alternative names, each list in encoded order.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct AltNames {
    pub dns: Vec<String>,
    /// In Go's canonical text (see [`AltNames::ip_text`]). A paste may hold masked ones such as `10.XX.X.X`.
    pub ips: Vec<String>,
    pub emails: Vec<String>,
    pub uris: Vec<String>,
}

/// A PKCS#10 request, decoded or read back from a tool's printout.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Request {
    /// `None` when a paste leaves the subject out.
    pub subject: Option<Subject>,
    pub names: AltNames,
    /// Its extensions ask for a CA's certificate, or for a usage that no kubelet has.
    pub asks_for_powers: bool,
    /// Only to be shown, and not kept in links.
    pub details: Option<Box<RequestDetails>>,
    /// Such as `ECDSA P-256` or `RSA 2048`.
    pub key_type: Option<String>,
    pub key: Option<PublicKey>,
    pub signature: Option<Signature>,
}

/// What a request holds that no kubelet's does. No approver checks it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RequestDetails {
    /// Every attribute in encoded order, as in `C=US, O=system:nodes, CN=system:node:worker-1`.
    pub full_subject: String,
    /// Those in its extensions.
    pub usages: Vec<String>,
    pub asks_for_ca: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Certificate {
    pub subject: Subject,
    pub issuer: Subject,
    pub validity: Span,
    pub names: AltNames,
    /// False only if it lists extended key usages and neither server authentication nor any usage.
    pub may_serve: bool,
    pub is_ca: bool,
    /// The encoded names, by which chains are built. Empty in shared evidence.
    pub raw_subject: Vec<u8>,
    pub raw_issuer: Vec<u8>,
    pub key: Option<PublicKey>,
    pub signature: Option<Signature>,
    /// Shared evidence holds no signatures, so it carries the chains that the sender verified.
    pub attested_anchors: Option<Vec<Anchor>>,
}

/// One chain from a certificate to the kubelet CA bundle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Anchor {
    /// When every CA certificate of the chain is valid.
    pub validity: Span,
    /// Whether the chain needs an intermediate that the bundle lacks.
    pub needs_intermediate: bool,
}

impl Certificate {
    /// One of which only the dates are known. A printout or a link fills in what more it has.
    pub fn blank(validity: Span) -> Self {
        Self {
            subject: Subject::default(),
            issuer: Subject::default(),
            validity,
            names: AltNames::default(),
            may_serve: true,
            is_ca: false,
            raw_subject: Vec::new(),
            raw_issuer: Vec::new(),
            key: None,
            signature: None,
            attested_anchors: None,
        }
    }

    /// False for a printout, which has no signature to check.
    pub fn is_verifiable(&self) -> bool {
        self.signature.is_some() || self.attested_anchors.is_some()
    }
}

impl AltNames {
    /// The text that Go prints for an address: RFC 5952, with IPv4-mapped addresses as IPv4.
    pub fn ip_text(address: IpAddr) -> String {
        address.to_canonical().to_string()
    }

    pub fn is_empty(&self) -> bool {
        self.all().next().is_none()
    }

    /// Every name, in the order in which the approver logs them.
    pub fn all(&self) -> impl Iterator<Item = &str> {
        [&self.dns, &self.emails, &self.ips, &self.uris].into_iter().flatten().map(String::as_str)
    }

    /// Sorts the words of a logged list back into their kinds.
    pub fn from_words<'a>(words: impl IntoIterator<Item = &'a str>) -> Self {
        let mut names = Self::default();
        for word in words {
            let list = if word.parse::<IpAddr>().is_ok() {
                &mut names.ips
            } else if word.contains("://") {
                &mut names.uris
            } else if word.contains('@') {
                &mut names.emails
            } else {
                &mut names.dns
            };
            list.push(word.to_owned());
        }
        names
    }
}
