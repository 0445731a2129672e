//! Whether some kubelet may lack a serving certificate. `oc logs`, `oc debug` and `oc adm node-logs` then fail
//! for its node.

use super::History;
use crate::evidence::identity::SERVING_SIGNER;
use crate::evidence::{ConditionKind, Csr, Known};

/// Where such a kubelet may be, from the least hindrance to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unserved {
    Nowhere,
    Worker,
    /// The approvers run there.
    ControlPlane,
}

impl History {
    pub fn unserved(&self) -> Unserved {
        *self.unserved.get_or_init(|| {
            let waits = |csr: &&Csr| {
                csr.signer.as_deref().is_none_or(|signer| signer == SERVING_SIGNER)
                    && csr.status.is_some()
                    && (csr.condition(ConditionKind::Approved).is_none()
                        || csr.status.as_ref().is_some_and(|status| status.issued == Some(false)))
            };
            let asking =
                self.latest.csrs.iter().map(AsRef::as_ref).filter(waits).filter_map(Csr::requester_node);
            let failing = self.symptoms().iter().filter(|seen| seen.symptom.kind.is_of_serving());
            let nodes = asking.chain(failing.filter_map(|seen| seen.node.as_deref()));
            let lacking = nodes.filter(|node| !matches!(self.kubelet_certificate(node), Known::Present(_)));
            lacking.map(|node| self.place_of(node)).max().unwrap_or(Unserved::Nowhere)
        })
    }

    /// Without its Node, the installer's name for a host is all that tells.
    fn place_of(&self, node: &str) -> Unserved {
        let is_control_plane =
            self.find_node(node).map_or(node.contains("master"), |node| node.control_plane);
        if is_control_plane { Unserved::ControlPlane } else { Unserved::Worker }
    }
}
