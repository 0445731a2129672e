//! Machines, Nodes and their addresses. A field is `None` when the input does not show it.

use super::{
    ApproverId, Duration, Form, Known, MachineName, NodeName, Origin, Provisioning, Readiness, Time, Topic,
};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Address {
    pub kind: AddressKind,
    /// As written: the approver never parses a Machine's addresses.
    pub value: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, strum::EnumString)]
pub enum AddressKind {
    #[strum(serialize = "InternalIP")]
    InternalIp,
    #[strum(serialize = "ExternalIP")]
    ExternalIp,
    #[strum(serialize = "InternalDNS")]
    InternalDns,
    #[strum(serialize = "ExternalDNS")]
    ExternalDns,
    Hostname,
    Other,
}

impl Address {
    /// Of one Machine or Node. Each requested name is compared with them all.
    pub const LIMIT: usize = 1000;
}

impl AddressKind {
    pub fn is_ip(self) -> bool {
        matches!(self, Self::InternalIp | Self::ExternalIp)
    }

    pub fn is_name(self) -> bool {
        matches!(self, Self::InternalDns | Self::ExternalDns | Self::Hostname)
    }
}

/// The API group of a Machine, and so the approver deployment that sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum MachineApi {
    /// `machine.openshift.io`
    #[default]
    OpenShift,
    /// `cluster.x-k8s.io`
    ClusterApi,
}

impl MachineApi {
    /// From any text that holds the name of an approver's Deployment, Pod or lease.
    pub fn of_approver(text: &str) -> Self {
        let names = [Self::ClusterApi.approver_name(), "capi-cluster-machine-approver"];
        if names.iter().any(|name| text.contains(name)) { Self::ClusterApi } else { Self::OpenShift }
    }

    /// That of its approver's Deployment in a standalone cluster.
    pub fn approver_name(self) -> &'static str {
        match self {
            Self::OpenShift => "machine-approver",
            Self::ClusterApi => "machine-approver-capi",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Machine {
    pub api: MachineApi,
    pub namespace: String,
    /// Empty for a list of addresses that was pasted with no object around it.
    pub name: MachineName,
    pub uid: Option<String>,
    pub form: Form,
    pub origin: Origin,
    pub created: Option<Time>,
    /// A table's AGE column.
    pub age: Option<Duration>,
    pub addresses: Option<Vec<Address>>,
    /// `status.nodeRef`. One without a name is present and empty.
    pub node: Known<NodeName>,
    pub phase: Option<String>,
    /// The infrastructure name in its labels. It only tells clusters apart, and no link carries it.
    pub cluster_label: Option<String>,
    pub deleting: bool,
    /// `status.lastUpdated`: a hint only, as it does not say what changed.
    pub updated_hint: Option<Time>,
    /// The time of the `managedFields` entry that owns `status.nodeRef`: a hint only.
    pub linked_hint: Option<Time>,
    pub provisioning: Provisioning,
}

impl Machine {
    /// Whether an instance was made for it, even one that has gone since. `None` if that is not shown.
    pub fn has_instance(&self) -> Option<bool> {
        let has_address = self.addresses.as_ref().is_some_and(|addresses| !addresses.is_empty());
        match self.phase.as_deref() {
            _ if has_address || self.linked_node().is_some() => Some(true),
            Some("Provisioned" | "Running") => Some(true),
            Some("Pending" | "Provisioning") => self.provisioning.instance.or(Some(false)),
            _ => self.provisioning.instance,
        }
    }

    /// Whether it is known to lack a nodeRef. A table without a NODE column shows that only by the phase.
    pub fn has_no_node(&self) -> bool {
        let is_before_link = matches!(self.phase.as_deref(), Some("Provisioning" | "Provisioned"));
        self.node == Known::Absent || (matches!(self.node, Known::Unknown(_)) && is_before_link)
    }

    pub fn has_failed(&self) -> bool {
        self.phase.as_deref() == Some("Failed")
    }

    /// Whether it has failed, and no nodeRef is shown. A Machine can fail before or after it gets one.
    pub fn has_failed_unlinked(&self) -> bool {
        self.has_failed() && self.linked_node().is_none()
    }

    pub fn is_leaving(&self) -> bool {
        self.deleting || self.phase.as_deref() == Some("Deleting")
    }

    /// The phase that a Machine enters once it is linked to a Node.
    pub fn is_running(&self) -> bool {
        self.phase.as_deref() == Some("Running")
    }

    /// The node that its nodeRef is shown to name. `None` does not mean that it has none.
    pub fn linked_node(&self) -> Option<&NodeName> {
        if let Known::Present(node) = &self.node { Some(node) } else { None }
    }

    pub fn is_linked_to(&self, node: &str) -> bool {
        self.linked_node().is_some_and(|linked| **linked == *node)
    }

    /// The names under which its host may ask to join.
    pub fn internal_dns(&self) -> impl Iterator<Item = &str> {
        let names =
            self.addresses.iter().flatten().filter(|address| address.kind == AddressKind::InternalDns);
        names.map(|address| &*address.value)
    }
}

impl Default for Machine {
    fn default() -> Self {
        Self {
            api: MachineApi::default(),
            namespace: super::identity::MACHINE_NAMESPACE.to_owned(),
            name: MachineName::default(),
            uid: None,
            form: Form::default(),
            origin: Origin::default(),
            created: None,
            age: None,
            addresses: None,
            node: Known::Unknown(Topic::Machines),
            phase: None,
            cluster_label: None,
            deleting: false,
            updated_hint: None,
            linked_hint: None,
            provisioning: Provisioning::default(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Node {
    pub name: NodeName,
    pub uid: Option<String>,
    pub form: Form,
    pub origin: Origin,
    pub created: Option<Time>,
    /// A table's AGE column.
    pub age: Option<Duration>,
    /// A table row shows at most one address of each kind.
    pub addresses: Option<Vec<Address>>,
    pub kubelet_version: Option<String>,
    pub control_plane: bool,
    pub windows: bool,
    pub ready: Option<bool>,
    /// The Machine that its annotation names, without the namespace.
    pub machine: Option<MachineName>,
    /// The approver in whose care a label puts it.
    pub approver: Option<ApproverId>,
    /// Whether it has the taint that the cloud controller takes off.
    pub cloud_taint: Option<bool>,
    /// A table row has only `ready`, and does not tell `False` from `Unknown`.
    pub readiness: Option<Readiness>,
}

impl Node {
    /// Its first InternalIP, at which its kubelet is dialled.
    pub fn internal_ip(&self) -> Option<&str> {
        let first = self.addresses.iter().flatten().find(|address| address.kind == AddressKind::InternalIp);
        first.map(|address| &*address.value)
    }
}

/// The egress addresses given to one node.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Egress {
    pub node: NodeName,
    pub kind: EgressKind,
    pub form: Form,
    pub origin: Origin,
    pub ips: Vec<String>,
    pub cidrs: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum EgressKind {
    /// OpenShiftSDN's HostSubnet, which the approver reads from 4.8 until 5.0.
    HostSubnet,
    /// An item of the status of an OVN-Kubernetes EgressIP, which it reads from 5.0.
    OvnEgressIp,
}
