//! Which node a host name or an address stands for. A journal or an error seldom spells it as the Node does.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use itertools::Itertools;

use crate::evidence::{Evidence, Meaning, NodeName, Slot, Whereabouts};
use crate::history::near_miss::{NearMiss, key, loose_ip};
use crate::history::snapshots::latest::Latest;

/// What says that a name or address is a node's, the firmest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Tie {
    NodeName,
    NodeAddress,
    Dialled,
    Machine,
    Request,
    /// The node is named after the address.
    Spelling,
}

/// Each name and address with its node, by the [`key`] that its near spellings share.
#[derive(Debug)]
pub struct Ties(HashMap<String, Vec<(Tie, String, NodeName)>>);

impl Ties {
    pub fn new(latest: &Latest, evidence: &Evidence) -> Self {
        let stated = stated(latest, evidence);
        let nodes = stated.iter().filter(|(_, value, node)| value == node).map(|(.., node)| *node);
        let spelled = nodes.filter_map(|node| Some((Tie::Spelling, address_in(node)?, node.into())));
        let stated = stated.iter().map(|&(tie, value, node)| (tie, value.to_owned(), node.into()));
        Self(stated.chain(spelled).into_group_map_by(|(_, value, _)| key(value)))
    }

    /// A name that nothing else in the input has is taken for the node's. An address that two nodes have is neither's.
    pub fn node_of(&self, wanted: &str) -> Option<NodeName> {
        let alike = self.0.get(&key(wanted)).into_iter().flatten();
        let alike = alike.filter(|(_, value, _)| NearMiss::between(value, wanted).is_some());
        let firmest = alike.min_set_by_key(|(tie, value, _)| (*tie, value != wanted));
        match firmest.into_iter().map(|(.., node)| node).unique().at_most_one() {
            Ok(Some(node)) => Some(node.clone()),
            Ok(None) => loose_ip(wanted).is_none().then(|| wanted.into()),
            Err(_) => None,
        }
    }
}

/// Each name or address that the input gives a node, and that node.
fn stated<'a>(latest: &'a Latest, evidence: &'a Evidence) -> HashSet<(Tie, &'a str, &'a str)> {
    let mut ties: HashSet<(Tie, &str, &str)> = HashSet::new();
    for node in &latest.nodes {
        ties.insert((Tie::NodeName, &node.name, &node.name));
        let addresses = node.addresses.iter().flatten();
        ties.extend(addresses.map(|address| (Tie::NodeAddress, &*address.value, &*node.name)));
    }
    for machine in &latest.machines {
        let Some(node) = machine.linked_node().map(|node| &**node) else { continue };
        let addresses = machine.addresses.iter().flatten().map(|address| &*address.value);
        ties.extend(addresses.chain([node]).map(|value| (Tie::Machine, value, node)));
    }
    for csr in &latest.csrs {
        let Some(node) = csr.requester_node().or(csr.subject_node()) else { continue };
        let asked = csr.decoded().into_iter().flat_map(|request| request.names.all());
        ties.extend(asked.chain([node]).map(|value| (Tie::Request, value, node)));
    }
    // A journal's prefix has the short name of a host whose kubelet gives the long one.
    for log in &evidence.host_logs {
        if let Whereabouts::Node(node) = &log.host {
            ties.insert((Tie::Request, node, node));
        }
    }
    let statements = latest.logs.iter().flat_map(|log| &log.events).map(|event| &event.statement);
    for statement in statements.unique_by(|statement| Arc::as_ptr(statement)) {
        let Some(node) = statement.value(Slot::Node) else { continue };
        ties.insert((Tie::Request, node, node));
        let dialled =
            statement.value(Slot::HostPort).filter(|_| statement.meaning() == Meaning::DialsKubelet);
        if let Some((address, _port)) = dialled.and_then(|endpoint| endpoint.rsplit_once(':')) {
            ties.insert((Tie::Dialled, address.trim_matches(['[', ']']), node));
        }
    }
    ties
}

/// AWS names a node after its address, as in `ip-10-0-1-2.ec2.internal`.
pub fn address_in(node: &str) -> Option<String> {
    let address = node.strip_prefix("ip-")?.split('.').next()?.replace('-', ".");
    loose_ip(&address).map(|_| address)
}
