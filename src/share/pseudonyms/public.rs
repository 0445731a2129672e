//! The only words of the input that redaction keeps. Each is fixed by Kubernetes or OpenShift.

use crate::approvers::public_phrases;
use crate::evidence::identity::{
    BOOTSTRAP_TOKEN_PREFIX, MULTUS_PREFIX, NODE_PREFIX, OVN_PREFIX, WINDOWS_DAEMON_ACCOUNT,
    WINDOWS_DAEMON_PREFIX,
};
use crate::share::wire::vocabulary::VOCABULARY;

/// Its namespace varies, so redaction gives every installation this one.
pub const WINDOWS_OPERATOR: &str =
    "system:serviceaccount:openshift-windows-machine-config-operator:windows-machine-config-operator";

/// Terms and opening sentences, beside those of [`VOCABULARY`]. This list is no part of a format.
const TERMS: &[&str] = &[
    "system:masters",
    "system:cluster-admins",
    "system:admin",
    "kube:admin",
    "system:kube-controller-manager",
    "system:serviceaccount:kube-system:certificate-controller",
    "system:serviceaccount:kube-system:deployment-controller",
    "system:serviceaccount:kube-system:replicaset-controller",
    "system:serviceaccount:openshift-cluster-machine-approver:machine-approver-sa",
    "system:serviceaccount:openshift-cluster-version:cluster-version-operator",
    "system:serviceaccount:openshift-cluster-version:default",
    "system:serviceaccount:openshift-machine-api:machine-api-controllers",
    "system:serviceaccount:openshift-machine-config-operator:machine-config-controller",
    "system:serviceaccount:openshift-machine-config-operator:machine-config-daemon",
    WINDOWS_OPERATOR,
    WINDOWS_DAEMON_ACCOUNT,
    "system:bootstrappers",
    "system:multus",
    "system:ovn-nodes",
    "system:wicd-nodes",
    "openshift-cluster-api",
];

/// What stands before a host's name in the name of a user.
pub const USER_PREFIXES: &[&str] =
    &[NODE_PREFIX, MULTUS_PREFIX, BOOTSTRAP_TOKEN_PREFIX, OVN_PREFIX, WINDOWS_DAEMON_PREFIX];

/// The labels that make a DNS name a wildcard, or that of the API, the ingress, a Service or the loopback.
pub const LABELS: &[&str] = &[
    "*",
    "api",
    "api-int",
    "apps",
    "kubernetes",
    "openshift",
    "default",
    "svc",
    "cluster",
    "local",
    "localhost",
    "localhost4",
    "localhost6",
    "ip6-localhost",
    "ip6-loopback",
    "kube-system",
];

pub fn terms() -> impl Iterator<Item = &'static str> {
    VOCABULARY.iter().chain(TERMS).copied().chain(public_phrases())
}

pub fn is_term(text: &str) -> bool {
    terms().any(|term| term == text)
}
