//! Signs of what kind of cluster the input comes from. `history` weighs them.

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TopologySign {
    /// Something that OpenShift 4 never shows, such as a Linux node that runs containerd.
    Runs(Distribution),
    /// The text around the evidence names it, which may be in passing.
    Names(Distribution),
    /// The same, of hosted control planes.
    NamesHosted,
    /// A node of OpenShift's own operating system, or an `oc` command above a pasted output.
    ResemblesOpenShift,
    /// A `kubectl` command above a pasted output. People use it on OpenShift too.
    UsesKubectl,
    /// The namespace of an approver that is deployed as HyperShift deploys it, or of a NodePool's Machine.
    ControlPlaneNamespace(String),
    /// The ClusterVersion knows the `MachineAPI` capability, and has it off.
    MachineApiOff,
}

/// A Kubernetes other than OpenShift 4 and later. Sorted, the more specific come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Distribution {
    Eks,
    Gke,
    Aks,
    Talos,
    MicroShift,
    OpenShift3,
    /// kubeadm, or any other that the input does not name.
    Kubernetes,
}

/// What an operating system's name, as a Node reports it, says of the cluster.
const SYSTEMS: [(&str, Distribution); 6] = [
    ("Talos", Distribution::Talos),
    ("Container-Optimized OS", Distribution::Gke),
    ("aws-k8s", Distribution::Eks),
    ("Azure Linux", Distribution::Aks),
    ("Ubuntu", Distribution::Kubernetes),
    ("Debian", Distribution::Kubernetes),
];

/// What a vendor appends to its Kubernetes version.
const BUILDS: [(&str, Distribution); 7] = [
    ("-eks-", Distribution::Eks),
    ("-gke.", Distribution::Gke),
    ("+k3s", Distribution::Kubernetes),
    ("+rke2", Distribution::Kubernetes),
    ("+k0s", Distribution::Kubernetes),
    ("+vmware", Distribution::Kubernetes),
    ("+IKS", Distribution::Kubernetes),
];

impl Distribution {
    /// Whether it is used with `oc`, as OpenShift 4 is.
    pub fn has_oc(self) -> bool {
        matches!(self, Self::MicroShift | Self::OpenShift3)
    }

    /// From a version such as `v1.29.3-eks-ae9a62a`.
    pub fn of_build(version: &str) -> Option<Self> {
        BUILDS.iter().find(|(mark, _)| version.contains(mark)).map(|(_, distribution)| *distribution)
    }
}

impl TopologySign {
    /// From the namespace in which a machine approver runs.
    pub fn of_approver_namespace(namespace: &str) -> Option<Self> {
        (!namespace.starts_with("openshift")).then(|| Self::ControlPlaneNamespace(namespace.to_owned()))
    }

    /// From text that holds a Node's operating system and container runtime.
    pub fn of_node_system(text: &str) -> Option<Self> {
        // OpenShift's Windows nodes run containerd or Docker. Its Linux nodes always run CRI-O.
        let is_other_runtime = !text.contains("Windows")
            && ["containerd://", "docker://"].iter().any(|name| text.contains(name));
        let named = SYSTEMS.iter().find(|(name, _)| text.contains(name)).map(|(_, system)| *system);
        match named.or(is_other_runtime.then_some(Distribution::Kubernetes)) {
            Some(distribution) => Some(Self::Runs(distribution)),
            None => text.contains("CoreOS").then_some(Self::ResemblesOpenShift),
        }
    }
}
