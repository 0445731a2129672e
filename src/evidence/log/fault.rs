//! Classifies the errors that libraries word, by the phrases in them.

use itertools::Itertools;

use crate::evidence::Rule;

/// Why a call to the API server failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ApiFault {
    /// Someone else changed the object first.
    Conflict,
    /// An Approved condition cannot be added to a denied CSR.
    AlreadyDenied,
    Webhook,
    /// Built-in roles are reported missing, as by an API server that has only just started.
    RolesNotLoaded,
    Forbidden,
    /// The token was rejected, so no role was consulted.
    Unauthorized,
    MachineApiAbsent,
    Unreachable,
    Other,
}

impl ApiFault {
    /// Whether the caller was turned away, for its token or for its role.
    pub fn is_refusal(self) -> bool {
        matches!(self, Self::Forbidden | Self::Unauthorized)
    }
}

const API: &[(&str, ApiFault)] = &[
    ("the object has been modified", ApiFault::Conflict),
    ("Operation cannot be fulfilled", ApiFault::Conflict),
    ("conditions are mutually exclusive", ApiFault::AlreadyDenied),
    ("failed calling webhook", ApiFault::Webhook),
    ("admission webhook", ApiFault::Webhook),
    ("\"system:basic-user\" not found", ApiFault::RolesNotLoaded),
    ("\"system:discovery\" not found", ApiFault::RolesNotLoaded),
    ("is forbidden", ApiFault::Forbidden),
    ("not permitted to approve", ApiFault::Forbidden),
    ("Unauthorized", ApiFault::Unauthorized),
    ("no matches for kind", ApiFault::MachineApiAbsent),
    ("could not find the requested resource", ApiFault::MachineApiAbsent),
    ("failed to find API group", ApiFault::MachineApiAbsent),
    ("connection refused", ApiFault::Unreachable),
    ("i/o timeout", ApiFault::Unreachable),
    ("TLS handshake timeout", ApiFault::Unreachable),
    ("context deadline exceeded", ApiFault::Unreachable),
    ("no route to host", ApiFault::Unreachable),
    ("Client.Timeout exceeded", ApiFault::Unreachable),
    ("connection reset by peer", ApiFault::Unreachable),
    ("client connection lost", ApiFault::Unreachable),
    ("EOF", ApiFault::Unreachable),
];

const RENEWAL: &[(&str, Rule)] = &[
    ("could not fetch hostsubnet", Rule::EgressNoHostsubnet),
    ("\" not found", Rule::RenewalNoNode),
    ("has no internal addresses", Rule::RenewalNoInternalIp),
    ("remote error: tls: internal error", Rule::RenewalNoCurrentCert),
    ("x509: certificate signed by unknown authority", Rule::RenewalCertUntrusted),
    ("x509: certificate specifies an incompatible key usage", Rule::RenewalCertUntrusted),
    ("x509: certificate has expired or is not yet valid", Rule::RenewalCertExpired),
    ("x509: certificate is valid for", Rule::RenewalCertWrongHost),
    ("doesn't contain any IP SANs", Rule::RenewalCertWrongHost),
    ("current serving cert has bad common name", Rule::RenewalCnMismatch),
    ("current serving cert and CSR common name mismatch", Rule::RenewalCnMismatch),
    ("CSR Subject Alternate Name values do not match current certificate", Rule::RenewalSanMismatch),
    ("could not parse Egress CIDR", Rule::EgressBadCidr),
    ("CSR Subject Alternate Names includes unknown IP addresses", Rule::EgressUnknownIp),
    ("Get https://", Rule::ApiError),
    ("Get \"https://", Rule::ApiError),
    ("is forbidden", Rule::ApiError),
];

const WMCO: &[(&str, Rule)] = &[
    ("%!w(<nil>)", Rule::WmcoNotByoh),
    ("error parsing CSR", Rule::WmcoUnparsable),
    ("subject name does not contain the required", Rule::WmcoNoNodeName),
    ("invalid common name format", Rule::WmcoNoNodeName),
    ("unable to retrieve Windows instances", Rule::WmcoInstancesError),
    ("unable to map node name to the addresses", Rule::WmcoReverseDnsFailed),
    ("failed to lookup DNS for IP", Rule::WmcoReverseDnsFailed),
    ("unable to create signer from private key secret", Rule::WmcoSshFailed),
    ("unable to find host name for instance", Rule::WmcoSshFailed),
    ("should comply with naming rules defined in RFC1123", Rule::WmcoInvalidNodeName),
    ("exists, cannot validate CSR", Rule::WmcoNodeExists),
    ("contains invalid number of groups", Rule::WmcoGroups),
    ("does not contain required groups", Rule::WmcoGroups),
    ("does not contain required usages", Rule::WmcoUsages),
    ("does not contain valid usages", Rule::WmcoUsages),
    ("does not contain required subject organization", Rule::WmcoOrg),
    ("invalid number of organizations", Rule::WmcoOrg),
    ("invalid subject organization", Rule::WmcoOrg),
    ("does not exist", Rule::WmcoNodeMissing),
    ("unable to get node", Rule::ApiError),
    ("failed to get node", Rule::ApiError),
    ("could not update conditions for approval", Rule::WmcoWriteFailed),
];

const CSR_KIND: &str = "CertificateSigningRequest";

/// Phrases that classify nothing but tell a reader what went wrong.
const TELLING: &[&str] = &[CSR_KIND, "address already in use", "leader election lost"];

fn classify<T: Copy>(table: &[(&str, T)], error: &str) -> Option<T> {
    table.iter().find(|(phrase, _)| error.contains(phrase)).map(|(_, class)| *class)
}

pub fn of_api(error: &str) -> ApiFault {
    classify(API, error).unwrap_or(ApiFault::Other)
}

/// The renewal or egress rule behind an error.
pub fn of_renewal(error: &str) -> Rule {
    classify(RENEWAL, error).unwrap_or(Rule::RenewalUnreachable)
}

pub fn of_wmco(error: &str) -> Rule {
    // Early versions pass on the API server's answer to their write with no words of their own.
    let unworded =
        if of_api(error) == ApiFault::Other { Rule::WmcoUnknownError } else { Rule::WmcoWriteFailed };
    classify(WMCO, error).unwrap_or(unworded)
}

/// Whether a failed list or watch was of CSRs, without which the approver sees no new ones.
pub fn concerns_csrs(error: &str) -> bool {
    error.contains(CSR_KIND)
}

/// The known phrases of an error and nothing else: classified the same, and free of names.
pub fn essence(error: &str) -> String {
    let api = API.iter().map(|(phrase, _)| *phrase);
    let rules = RENEWAL.iter().chain(WMCO).map(|(phrase, _)| *phrase);
    let found = api
        .chain(rules)
        .chain(TELLING.iter().copied())
        .filter_map(|phrase| Some((error.find(phrase)?, phrase)));
    let phrases = found.sorted().dedup().map(|(_, phrase)| phrase).join(" … ");
    if phrases.is_empty() { "…".to_owned() } else { phrases }
}
