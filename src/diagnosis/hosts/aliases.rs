//! The other names under which the hosts of Nodes may be asking, as after a change of host name.

use std::collections::HashMap;

use crate::diagnosis::requests::facts::CsrFacts;
use crate::diagnosis::requests::request::Diagnosis;
use crate::evidence::identity::is_localhost;
use crate::evidence::{Machine, NodeName};
use crate::history::History;

pub struct Aliases<'a> {
    /// By the Node that sent an open request for another name, or whose Machine that request resembles.
    shown: HashMap<&'a str, &'a NodeName>,
    /// Any host that loses its name takes this one.
    localhost: Option<&'a NodeName>,
}

impl<'a> Aliases<'a> {
    pub fn of(history: &'a History, csrs: &[(&'a CsrFacts, &Diagnosis)]) -> Self {
        let open =
            || csrs.iter().filter_map(|&(csr, _)| Some((csr, csr.node.as_ref().filter(|_| csr.is_live())?)));
        let mut shown = HashMap::new();
        for (csr, name) in open() {
            let linked = csr.machine.as_deref().and_then(Machine::linked_node).map(|node| &**node);
            if let Some(node) = csr.sender().or(linked).filter(|node| **node != **name) {
                shown.insert(node, name);
            }
        }
        let mut names =
            open().map(|(_, name)| name).chain(history.latest.nodes.iter().map(|node| &node.name));
        Self { shown, localhost: names.find(|name| is_localhost(name)) }
    }

    pub fn of_node(&self, node: &str) -> Option<&'a NodeName> {
        self.shown.get(node).copied().or(self.localhost).filter(|alias| ***alias != *node)
    }
}
