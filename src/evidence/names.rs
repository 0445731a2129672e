//! Names, kept in their exact spelling because the approver compares strings.

use std::borrow::Borrow;
use std::cmp::Ordering;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// The order of `str`. WebAssembly compares a byte at a time, and a dump's paths share their first 200.
fn order(one: &[u8], other: &[u8]) -> Ordering {
    let words = one.as_chunks::<8>().0.iter().zip(other.as_chunks::<8>().0);
    let shared = 8 * words.take_while(|(one, other)| one == other).count();
    one.get(shared..).cmp(&other.get(shared..))
}

macro_rules! name {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub struct $name(Arc<str>);

        impl Ord for $name {
            fn cmp(&self, other: &Self) -> Ordering {
                order(self.as_bytes(), other.as_bytes())
            }
        }

        impl PartialOrd for $name {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(self.cmp(other))
            }
        }

        impl From<&str> for $name {
            fn from(text: &str) -> Self {
                Self(text.into())
            }
        }

        impl From<String> for $name {
            fn from(text: String) -> Self {
                Self(text.into())
            }
        }

        impl Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl Borrow<str> for $name {
            fn borrow(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&self.0)
            }
        }
    };
}

name!(
    /// The name of a CertificateSigningRequest.
    CsrName
);
name!(
    /// The name of a Node, or of a host that asks to become one.
    NodeName
);
name!(
    /// The name of a Machine.
    MachineName
);
name!(
    /// A file's path inside the input, with the archives around it: `dump.tar.gz/a/b.yaml`.
    SourcePath
);

/// Users, groups, signers and usages that Kubernetes and OpenShift fix.
pub mod identity {
    pub const NODE_PREFIX: &str = "system:node:";
    pub const SERVICE_ACCOUNT_PREFIX: &str = "system:serviceaccount:";
    pub const NODES: &str = "system:nodes";
    pub const AUTHENTICATED: &str = "system:authenticated";
    pub const OVN_PREFIX: &str = "system:ovn-node:";
    pub const WINDOWS_DAEMON_PREFIX: &str = "system:wicd-node:";
    /// Who asks for the daemon's first certificate.
    pub const WINDOWS_DAEMON_ACCOUNT: &str =
        "system:serviceaccount:openshift-windows-machine-config-operator:windows-instance-config-daemon";
    /// A Node has it until the cloud controller has found its instance.
    pub const CLOUD_TAINT: &str = "node.cloudprovider.kubernetes.io/uninitialized";
    pub const MULTUS_PREFIX: &str = "system:multus:";
    /// Bootstrap tokens are how kubeadm and its relatives join nodes; OpenShift 4 has none.
    pub const BOOTSTRAP_TOKEN_PREFIX: &str = "system:bootstrap:";
    /// On EKS every host of a group signs in with one role.
    pub const AWS_ROLE_PREFIX: &str = "arn:aws";
    pub const BOOTSTRAPPER: &str =
        "system:serviceaccount:openshift-machine-config-operator:node-bootstrapper";
    pub const BOOTSTRAPPER_GROUPS: [&str; 3] =
        ["system:serviceaccounts:openshift-machine-config-operator", "system:serviceaccounts", AUTHENTICATED];
    pub const CLIENT_SIGNER: &str = "kubernetes.io/kube-apiserver-client-kubelet";
    pub const SERVING_SIGNER: &str = "kubernetes.io/kubelet-serving";
    pub const API_CLIENT_SIGNER: &str = "kubernetes.io/kube-apiserver-client";
    pub const LEGACY_SIGNER: &str = "kubernetes.io/legacy-unknown";
    pub const DIGITAL_SIGNATURE: &str = "digital signature";
    pub const KEY_ENCIPHERMENT: &str = "key encipherment";
    pub const CLIENT_AUTH: &str = "client auth";
    pub const SERVER_AUTH: &str = "server auth";
    pub const MACHINE_NAMESPACE: &str = "openshift-machine-api";
    pub const APPROVER_NAMESPACE: &str = "openshift-cluster-machine-approver";
    /// The message of the approver's condition from 4.10.
    pub const APPROVER_MESSAGE: &str =
        "This CSR was approved by the Node CSR Approver (cluster-machine-approver)";

    /// A host that got no name goes by this one.
    pub fn is_localhost(name: &str) -> bool {
        matches!(name.split('.').next(), Some("localhost" | "localhost4" | "localhost6"))
    }

    /// A guess at a host's role where its labels are not shown. A cluster's own name may hold these words too.
    pub fn is_named_as_control_plane(name: &str) -> bool {
        let has_word = |wanted| name.split(|c: char| !c.is_ascii_alphabetic()).any(|word| word == wanted);
        (has_word("master") || name.contains("control-plane")) && !has_word("worker")
    }

    /// The kubelet puts its name into the label `kubernetes.io/hostname`, and a label's value has this limit.
    pub const LONGEST_NODE_NAME: usize = 63;

    /// Whether hosts that have no certificate yet send their requests as this user.
    pub fn is_bootstrapper(user: &str) -> bool {
        let elsewhere = ["system:serviceaccount:openshift-infra:node-bootstrapper", "kubelet-bootstrap"];
        user == BOOTSTRAPPER || user.starts_with(BOOTSTRAP_TOKEN_PREFIX) || elsewhere.contains(&user)
    }
}

#[cfg(test)]
mod tests {
    use super::SourcePath;

    #[test]
    fn names_sort_as_their_text_does() {
        let mut random = fastrand::Rng::with_seed(19);
        let mut text =
            || "a".repeat(random.usize(..20)) + ["", "/", "b", "é", "aaaaaaaab"][random.usize(..5)];
        for _ in 0..2000 {
            let (one, other) = (text(), text());
            assert_eq!(SourcePath::from(&*one).cmp(&other.as_str().into()), one.cmp(&other), "{one} {other}");
        }
    }
}
