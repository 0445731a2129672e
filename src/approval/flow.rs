//! Which flow judges a request. It depends on the content, never on the signer.

use super::rules::{Behaviour, RuleSet};
use crate::evidence::Csr;
use crate::evidence::identity::{CLIENT_AUTH, DIGITAL_SIGNATURE, KEY_ENCIPHERMENT, NODE_PREFIX, NODES};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Client,
    /// With the first condition of the client flow that the request misses.
    Serving(NotClient),
    /// The request or its subject is not shown.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NotClient {
    Organization,
    AltNames,
    Usages,
    CommonName,
}

impl Flow {
    pub fn of(rules: RuleSet, csr: &Csr) -> Self {
        let (Some(request), Some(subject)) = (csr.decoded(), csr.subject()) else { return Self::Unknown };
        let names = &request.names;
        if subject.organizations != [NODES] {
            Self::Serving(NotClient::Organization)
        } else if !(names.dns.is_empty() && names.ips.is_empty() && names.emails.is_empty()) {
            Self::Serving(NotClient::AltNames)
        } else if csr.usages.as_deref().is_some_and(|usages| !are_client_usages(rules, usages)) {
            Self::Serving(NotClient::Usages)
        } else if !subject.common_name.starts_with(NODE_PREFIX) {
            Self::Serving(NotClient::CommonName)
        } else {
            Self::Client
        }
    }
}

/// Upstream counts the entries and tests each one, so it does not notice repeats.
fn are_client_usages(rules: RuleSet, usages: &[String]) -> bool {
    let exactly = |allowed: &[&str]| {
        usages.len() == allowed.len() && usages.iter().all(|usage| allowed.contains(&&**usage))
    };
    exactly(&[DIGITAL_SIGNATURE, KEY_ENCIPHERMENT, CLIENT_AUTH])
        || (rules.has(Behaviour::EnciphermentOptional) && exactly(&[DIGITAL_SIGNATURE, CLIENT_AUTH]))
}

/// The node whose objects the approver looks up: the subject's in the client flow, else the requester's.
pub fn judged_name(rules: RuleSet, csr: &Csr) -> &str {
    let (subject, requester) = (csr.subject_node(), csr.requester_node());
    let name = if Flow::of(rules, csr) == Flow::Client { subject } else { requester.or(subject) };
    name.unwrap_or_default()
}
