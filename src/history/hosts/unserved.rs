//! Whether some kubelet may lack a serving certificate. `oc logs`, `oc debug` and `oc adm node-logs` then fail
//! for its node.

use crate::evidence::identity::{SERVING_SIGNER, is_named_as_control_plane};
use crate::evidence::{ConditionKind, Csr, Known};
use crate::history::History;

/// Where such a kubelet may be, from the least hindrance to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unserved {
    Nowhere,
    Worker,
    /// Its Node is not in the input, and its name is that of a control-plane host.
    ControlPlaneByName,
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

    fn place_of(&self, node: &str) -> Unserved {
        match self.find_node(node) {
            Some(node) if node.control_plane => Unserved::ControlPlane,
            None if is_named_as_control_plane(node) => Unserved::ControlPlaneByName,
            _ => Unserved::Worker,
        }
    }
}
