//! The programs whose logs are read.

use crate::evidence::MachineApi;

/// The program that wrote a log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Actor {
    /// cluster-machine-approver, and the Machines that this deployment of it sees.
    Approver(MachineApi),
    Wmco,
    Nodelink,
    Kubelet,
    /// `oc adm certificate`, run by a person or by the bootstrap host.
    Oc,
    /// network-node-identity's approver, for the requests of OVN and multus.
    NodeIdentity,
}

impl Actor {
    pub fn approver_of(self) -> Option<MachineApi> {
        match self {
            Self::Approver(api) => Some(api),
            Self::Wmco | Self::Nodelink | Self::Kubelet | Self::Oc | Self::NodeIdentity => None,
        }
    }
}
