//! Machines, Nodes and their egress addresses.

use ipnet::IpNet;
use itertools::Itertools;

use super::{Packer, choice};
use crate::approval::holds_address;
use crate::evidence::{Address, Csr, Egress, EgressKind, Known, Machine, Node, Slot};
use crate::share::wire::v1 as wire;
use crate::share::wire::v1::tables::{ADDRESS_KINDS, APIS, FORMS};

impl Packer<'_> {
    fn addresses(&mut self, addresses: Option<&[Address]>) -> wire::Addresses {
        Some(
            addresses?
                .iter()
                .map(|address| (choice(ADDRESS_KINDS, &address.kind), self.name(&address.value)))
                .collect(),
        )
    }

    pub(super) fn machine(&mut self, machine: &Machine) -> wire::Machine {
        let namespace = self.names.namespace(&machine.namespace);
        wire::Machine {
            api: choice(APIS, &machine.api),
            form: choice(FORMS, &machine.form),
            namespace: self.text(&namespace),
            name: self.name(&machine.name),
            created: self.maybe_ago(machine.created),
            addresses: self.addresses(machine.addresses.as_deref()),
            node: match &machine.node {
                Known::Present(node) => Some(Some(self.name(node))),
                Known::Absent => Some(None),
                Known::Unknown(_) => None,
            },
            phase: machine.phase.as_deref().map(|phase| self.word("phase", phase)),
            deleting: machine.deleting,
            updated: self.maybe_ago(machine.updated_hint),
            linked: self.maybe_ago(machine.linked_hint),
        }
    }

    pub(super) fn node(&mut self, node: &Node) -> wire::Node {
        wire::Node {
            form: choice(FORMS, &node.form),
            name: self.name(&node.name),
            created: self.maybe_ago(node.created),
            addresses: self.addresses(node.addresses.as_deref()),
            control_plane: node.control_plane,
            windows: node.windows,
            ready: node.ready,
            machine: node.machine.as_deref().map(|machine| self.name(machine)),
        }
    }

    /// Pseudonyms have no ranges, so a range becomes the node's requested addresses that lie inside it.
    pub(super) fn egress(&mut self, egress: &Egress) -> wire::Egress {
        let analysis = self.selected.analysis;
        let (mut ips, mut cidrs) = (egress.ips.clone(), egress.cidrs.clone());
        if self.names.redacts() {
            let csrs = analysis.node_named(&egress.node).into_iter().flat_map(|node| analysis.csrs_of(node));
            let asked = csrs.flat_map(|csr| {
                let requested = csr
                    .object()
                    .and_then(Csr::decoded)
                    .into_iter()
                    .flat_map(|request| &request.names.ips)
                    .map(String::as_str);
                requested.chain(
                    csr.all_attempts()
                        .iter()
                        .filter_map(|attempt| analysis.history.logged(attempt, Slot::Wanted)),
                )
            });
            ips.extend(
                asked
                    .unique()
                    .filter(|ip| holds_address(egress, ip) && egress.ips.iter().all(|listed| listed != ip))
                    .map(str::to_owned),
            );
            cidrs.retain(|cidr| cidr.parse::<IpNet>().is_err());
        }
        wire::Egress {
            form: choice(FORMS, &egress.form),
            node: self.name(&egress.node),
            is_host_subnet: egress.kind == EgressKind::HostSubnet,
            ips: self.names(&ips),
            cidrs: self.words("range", &cidrs),
        }
    }
}
