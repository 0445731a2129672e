//! Whether a node's own name is its alone. A host chooses its name, and can choose another's.

use super::claims::{AddressClaim, Naming};
use super::key::Key;
use super::names::{Ownership, Whose};
use crate::diagnosis::requests::facts::CsrFacts;
use crate::evidence::{Node, NodeName};

impl Ownership<'_> {
    /// `key` is the node's name, with or without its domain. `None` if no other node has as good a claim.
    pub(super) fn against_namesakes(
        &self,
        csr: &CsrFacts,
        name: &str,
        key: &Key,
        on_machine: bool,
    ) -> Option<Whose> {
        let (rival, theirs, naming) = self.namesake(csr.node_name(), key)?;
        let (own_node, their_node) =
            (self.history.find_node(csr.node_name()), self.history.find_node(&rival));
        let is_control_plane = |node: Option<&Node>| node.is_some_and(|node| node.control_plane);
        let is_up = self.history.is_ready(&rival);
        if (on_machine && !(is_up && theirs.grounds.on_machine))
            || (is_control_plane(own_node) && their_node.is_some_and(|node| !node.control_plane))
        {
            return None;
        }
        let Some(their_node) = their_node.filter(|_| !on_machine) else {
            return Some(Whose::Contested(rival));
        };
        // A host that was renamed leaves its former Node behind, with the same address.
        let may_be_renamed = !is_up && own_node.is_none_or(|node| share_an_address(node, their_node));
        let came_later = |time| their_node.created.zip(time).is_some_and(|(theirs, ours)| theirs > ours);
        let is_theirs = match naming {
            None => false,
            _ if may_be_renamed || came_later(csr.created) => false,
            _ if their_node.control_plane && !is_control_plane(own_node) => true,
            _ if came_later(own_node.and_then(|node| node.created)) => false,
            Some(naming) => theirs.grounds.on_machine || naming > Naming::of(key, csr.node_name()),
        };
        Some(if is_theirs { Whose::taken(name, rival, theirs) } else { Whose::Contested(rival) })
    }

    /// The other node that answers to this name, and how. `None` for how, if it only might.
    fn namesake(&self, node: &str, key: &Key) -> Option<(NodeName, AddressClaim<'_>, Option<Naming>)> {
        if !self.is_comparable {
            return None;
        }
        // Any node can put a name on its own list, so that alone disputes nothing.
        let direct = self
            .claims
            .rival(key, node)
            .filter(|(_, theirs)| theirs.grounds.naming != Naming::Other || theirs.grounds.on_machine);
        if let Some((rival, theirs)) = direct {
            return Some((rival, theirs, Some(theirs.grounds.naming)));
        }
        let (rival, theirs) = self.claims.rival_by_short_name(key, node)?;
        let is_its_domain =
            self.reserved.is_in_cluster_domain(key) || self.claims.of(key, &rival).grounds.is_listed;
        let by_name_alone = AddressClaim { shown_by: theirs.shown_by, ..AddressClaim::default() };
        Some((rival, by_name_alone, is_its_domain.then_some(Naming::Short)))
    }
}

fn share_an_address(one: &Node, other: &Node) -> bool {
    let address = |node: &Node| node.internal_ip().map(Key::of);
    // A Node that shows no address may have any.
    address(one).zip(address(other)).is_none_or(|(one, other)| one == other)
}
