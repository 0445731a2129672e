//! The approver's checks in plain words.

pub use super::rules::failure;
use crate::approval::{Check, Flow, Group, NotClient, Outcome, RuleSet, Seen, Test, Trace};
use crate::diagnosis::Diagnosed;
use crate::evidence::identity::BOOTSTRAPPER;
use crate::evidence::{Csr, Known, Rule, Topic};
use crate::explain::Prose;
use crate::explain::overview::coverage;
use crate::explain::wording::prose::prose;
use crate::explain::wording::words::{list, value};

pub const NO_CERTIFICATE_YET: &str = "the kubelet had no certificate yet";

pub fn title(rules: RuleSet) -> String {
    let source =
        if rules.are_verified() { "" } else { ", as upstream's pull requests 309 and 322 change them" };
    format!("Checks, rules of {}{source}", rules.release)
}

pub fn group(group: Group) -> &'static str {
    match group {
        Group::Gate => "Pre-checks",
        Group::Client => "It is a new node's client request",
        Group::Request => "The request is well formed",
        Group::Renewal => "Either: it renews the current certificate",
        Group::Machine => "Or: it matches the Machine",
        Group::Egress => "Or: it only adds egress IPs",
        Group::Wmco => "The Windows operator accepts it",
    }
}

pub fn label(test: Test) -> &'static str {
    match test {
        Test::NotApproved => "It is not approved yet",
        Test::KubeletSigner => "Its signer is a kubelet signer",
        Test::ServingFromNodes => "Its requester is in system:nodes",
        Test::ClientFromBootstrapper => "Its requester is the bootstrapper",
        Test::WithinLimit => "Pending CSRs are within the limit",
        Test::NotFreshlyApproved => "No one else has just approved it",
        Test::Parses | Test::WmcoParses => "The request decodes",
        Test::AnyMachine => "The cluster has Machines",
        Test::FlowEnabled => "Client approvals are switched on",
        Test::FromBootstrapper => "It comes from the bootstrapper",
        Test::ClientNamed | Test::ServingNamed | Test::WmcoNamed => "It names a node",
        Test::NodeIsNew | Test::WmcoNodeIsNew => "No Node has that name yet",
        Test::MachineHasName => "A Machine has that name as InternalDNS",
        Test::MachineIsFree => "That Machine has no nodeRef",
        Test::InWindow => "It was made within the Machine's window",
        Test::FromNode => "Its requester is a node",
        Test::TwoGroups => "It has at least two groups",
        Test::NodeGroups | Test::WmcoGroups => "Its groups are a node's",
        Test::UsageCount => "It has the right number of usages",
        Test::ServingUsages | Test::WmcoUsages => "Its usages are a kubelet's",
        Test::SubjectIsRequester => "Its subject is its requester",
        Test::NodeOrganization | Test::WmcoOrganization => "Its organization is system:nodes",
        Test::NoMachineLinked => "No Machine is linked to the node",
        Test::CaUsable => "The kubelet CA is usable",
        Test::NodeExists | Test::WmcoNodeExists => "The Node exists",
        Test::NodeHasIp => "The Node has an InternalIP",
        Test::Reachable => "The kubelet can be reached",
        Test::HasCertificate => "The kubelet has a certificate",
        Test::CertificateValid => "That certificate is in date",
        Test::CertificateForHost => "It covers the dialled address",
        Test::Chains => "It is signed by the kubelet CA",
        Test::CaValid => "That CA is in date",
        Test::MayServe => "It may be used for serving",
        Test::ChainsDirectly => "It needs no outside intermediate",
        Test::CertificateForNode => "It was issued to this node",
        Test::SameNames => "It has exactly the requested names",
        Test::MachineLinked => "A Machine is linked to this node",
        Test::NamesOnMachine => "Every DNS name is on the Machine",
        Test::IpsOnMachine => "Every IP address is on the Machine",
        Test::NetworkIsSdn => "The network is OpenShiftSDN",
        Test::CertificateRenewable => "The kubelet has a trusted certificate",
        Test::SameDnsNames => "The DNS names are unchanged",
        Test::HostSubnetExists => "The node has a HostSubnet",
        Test::CidrsParse => "Its egress ranges are valid",
        Test::IpsAreEgress => "Every added IP is an egress IP",
        Test::WmcoUndecided => "It is neither approved nor denied",
        Test::WmcoInstancesReadable => "windows-instances is valid",
        Test::WmcoIsInstance => "The host is a listed instance",
    }
}

/// The values that a check compared, or what is missing to tell.
pub fn detail(check: &Check) -> Prose {
    match (check.outcome, &check.seen) {
        (Outcome::Unknown(Topic::Kubelet), _) => "not visible offline".into(),
        (Outcome::Unknown(gap), _) => format!("needs {}", coverage::about(gap).noun).into(),
        (Outcome::Moot, _) | (_, Seen::Nothing) => Prose::default(),
        (_, Seen::Text(text)) => value(text),
        (_, Seen::List(groups)) if check.test == Test::FromBootstrapper => {
            prose!["its groups are ", list(groups)]
        }
        (_, Seen::List(values)) => list(values),
        (Outcome::Passed, Seen::Pair(one, _)) => value(one),
        (_, Seen::Pair(one, other)) => prose![value(one), " is not ", value(other)],
        (_, Seen::Count { pending, limit }) => format!("{pending} pending, limit {limit}").into(),
        (_, Seen::Validity(span)) => {
            format!("valid from {} to {}", span.start.date_and_minute(), span.end.date_and_minute()).into()
        }
        (_, Seen::Window { created, window }) => {
            format!("made {created}, window {} to {}", window.start, window.end).into()
        }
        (Outcome::Failed, Seen::Machine(machine)) => match &machine.node {
            Known::Present(node) => prose!["linked to ", value(node)],
            _ => Prose::default(),
        },
        (_, Seen::Machine(machine)) => prose![
            (check.test != Test::MachineIsFree && !machine.name.is_empty()).then(|| value(&machine.name))
        ],
        (_, Seen::Missing(missing, _)) => {
            prose![(!missing.is_empty()).then(|| prose!["lacks ", list(missing)])]
        }
        (Outcome::Passed, Seen::Names { .. }) => Prose::default(),
        (_, Seen::Names { current, .. }) => {
            prose!["certificate has ", list(&current.all().collect::<Vec<_>>())]
        }
    }
}

/// Why a check failed. Its rule can name another value than the one at fault.
pub fn reason(csr: &Csr, trace: &Trace, check: &Check) -> Prose {
    match (check.test, &check.seen) {
        (Test::FromBootstrapper, Seen::List(_)) => "its groups are not exactly the bootstrapper's".into(),
        (Test::NetworkIsSdn, _) => "only on OpenShiftSDN".into(),
        _ => misread_client(csr, trace, check).unwrap_or_else(|| failure(check.test.rule()).into()),
    }
}

/// What made the bootstrapper's request fail a check that is meant for serving requests.
pub fn misread_client(csr: &Csr, trace: &Trace, check: &Check) -> Option<Prose> {
    let Flow::Serving(miss) = trace.flow else { return None };
    (check.test == Test::FromNode && check.seen == Seen::Text(BOOTSTRAPPER)).then(|| not_client(csr, miss))
}

/// What is wrong with an invalid request, with its values.
pub(in crate::explain) fn invalid(csr: Diagnosed, rule: Rule) -> Prose {
    let Some(object) = csr.object() else { return failure(rule).into() };
    let organizations = object.subject().map(|subject| &*subject.organizations);
    match (rule, Flow::of(csr.history().rules, object)) {
        (Rule::ServingCnMismatch, _) => match object.subject().zip(object.requester.as_deref()) {
            Some((name, requester)) => prose![
                "it asks for the name ",
                value(&name.common_name),
                ", but was sent by ",
                value(requester)
            ],
            None => failure(rule).into(),
        },
        // A slightly wrong client request is refused by a serving rule, whose message misleads.
        (Rule::ServingNotNodeUser, Flow::Serving(miss)) => not_client(object, miss),
        (Rule::ServingUsageCount | Rule::ServingMissingUsages, _) => {
            prose![failure(rule), shown(object.usages.as_deref())]
        }
        (Rule::ServingTooFewGroups | Rule::ServingMissingGroups | Rule::FilterServingGroup, _) => {
            prose![failure(rule), shown(object.groups.as_deref())]
        }
        (Rule::ClientNotBootstrapper, _) => {
            prose!["its groups", shown(object.groups.as_deref()), " are not exactly the bootstrapper's"]
        }
        (Rule::ServingMissingOrg, _) => prose![failure(rule), shown(organizations)],
        _ => failure(rule).into(),
    }
}

fn not_client(object: &Csr, miss: NotClient) -> Prose {
    let organizations = object.subject().map(|subject| &*subject.organizations);
    prose![
        "it is not recognised as a client request, because ",
        match miss {
            NotClient::Organization =>
                prose!["its organization", shown(organizations), " is not exactly system:nodes"],
            NotClient::AltNames => "it has subject alternative names".into(),
            NotClient::Usages => prose![
                "its usages",
                shown(object.usages.as_deref()),
                " are not those that this release expects"
            ],
            NotClient::CommonName => "its common name does not start with system:node:".into(),
        },
    ]
}

fn shown(values: Option<&[String]>) -> Option<Prose> {
    values.map(|values| prose![" (", list(values), ")"])
}
