//! What-if: typed assumptions laid over the gathered state. They never change recorded history.

use serde::{Deserialize, Serialize};

use crate::evidence::{NodeName, Release, Time};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scenario {
    /// `None` keeps the detected release.
    pub release: Option<Release>,
    /// `None` keeps the moment of the gather.
    pub at: Option<Time>,
    pub assumptions: Vec<Assumption>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Assumption {
    /// The node's Machine lists this address: as InternalIP if it is one, else as InternalDNS.
    MachineLists {
        node: NodeName,
        address: String,
    },
    /// The node's Machine has a nodeRef to it.
    MachineLinked {
        node: NodeName,
    },
    /// The node's Machine has no nodeRef.
    MachineUnlinked {
        node: NodeName,
    },
    NodeDeleted {
        node: NodeName,
    },
    /// The kubelet presents a valid certificate with the names that it requests, as after an approval by hand.
    CertificateHeld {
        node: NodeName,
    },
}

impl Scenario {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl Assumption {
    pub fn node(&self) -> &NodeName {
        match self {
            Self::MachineLists { node, .. }
            | Self::MachineLinked { node }
            | Self::MachineUnlinked { node }
            | Self::NodeDeleted { node }
            | Self::CertificateHeld { node } => node,
        }
    }
}
