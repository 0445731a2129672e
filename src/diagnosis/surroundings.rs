//! What the rest of the cluster means for one node. A share of some nodes states it, having left the rest out.

use super::analysis::Analysis;
use super::hosts::nodes::NodeDiagnosis;
use super::hosts::strays::Strays;
use super::status::Status;
use crate::evidence::ClusterFact;
use crate::history::Unserved;

impl Analysis {
    /// Whether the control plane's kubelets work, as far as the input shows.
    pub fn is_control_plane_up(&self) -> bool {
        *self.is_control_plane_up.get_or_init(|| self.examine_control_plane())
    }

    fn examine_control_plane(&self) -> bool {
        let history = &self.history;
        let mut control_plane = history.latest.nodes.iter().filter(|node| node.control_plane).peekable();
        let is_known =
            control_plane.peek().is_some() || history.latest.states(&ClusterFact::ControlPlaneUp(true));
        let is_stuck = |name: &str| self.node_named(name).is_some_and(|node| node.status == Status::Blocked);
        let is_down = control_plane.any(|node| node.ready == Some(false) || is_stuck(&node.name))
            || history.latest.states(&ClusterFact::ControlPlaneUp(false));
        // Without the Nodes, any kubelet that lacks a certificate may be the control plane's.
        let may_be_down = !is_known && (self.has_nameless || history.unserved() != Unserved::Nowhere);
        !is_down && !may_be_down && history.unserved() <= Unserved::Worker
    }

    /// Whether some of these nodes are only Machines, and each of those may have asked under another name.
    pub fn strays_may_be_of(&self, nodes: &[&NodeDiagnosis]) -> bool {
        let history = &self.history;
        let strays = Strays::of(history, self.facts.iter());
        let silent =
            nodes.iter().filter(|node| node.csrs.is_empty() && history.find_node(&node.name).is_none());
        let mut machines = silent.filter_map(|node| history.machine_of(&node.name)).peekable();
        machines.peek().is_some() && machines.all(|machine| strays.may_be_of(history, machine))
    }
}
