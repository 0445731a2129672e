//! Whose a requested name or address is. A Node's own list is no proof, since the node writes it.

use std::cmp::Ordering;
use std::collections::HashSet;

use itertools::{Either, Itertools};

use super::claims::{AddressClaim, Claims, Naming};
use super::cluster::Reserved;
use super::key::Key;
use super::threat::Threat;
use crate::approval::holds_address;
use crate::diagnosis::requests::facts::{Approver, CsrFacts, Host, Kind};
use crate::diagnosis::requests::request::Diagnosis;
use crate::evidence::{ClusterFact, Endpoint, Machine, NodeName};
use crate::history::tolerance::KUBELET_RETRY;
use crate::history::{History, Support};

pub enum Whose {
    Own(Proof),
    /// Nothing but the node itself says that it is the node's.
    Unproven,
    /// Another node has it too, or had it, and the input cannot tell whose it is.
    Contested(NodeName),
    Foreign(Threat, Support),
}

impl Whose {
    pub(super) fn taken(name: &str, rival: NodeName, theirs: AddressClaim) -> Self {
        let shown = theirs.shown_by.map(|(origin, field)| Support::field(origin, field));
        let support = shown.into_iter().fold(Support::inference(), Support::and);
        Self::Foreign(Threat::OtherNode { name: name.to_owned(), node: rival }, support)
    }
}

/// From the firmest to the weakest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Proof {
    Name,
    Machine,
    Egress,
    Certificate,
    /// The Node's main address, which no other node has a claim to.
    MainAddress,
}

/// The indexes behind the answer, made once for a case.
pub struct Ownership<'a> {
    pub history: &'a History,
    pub(super) claims: Claims<'a>,
    pub(super) reserved: Reserved<'a>,
    egress: HashSet<Key>,
    /// False when the requests and the other objects may not be of one cluster, or spelled alike.
    pub is_comparable: bool,
}

/// The names of the certificate, else of the request, else those that a log quotes.
pub fn requested<'a>(csr: &'a CsrFacts, diagnosis: &'a Diagnosis) -> impl Iterator<Item = &'a str> {
    let issued = csr.certificate().map(|issued| &issued.names);
    let names = match issued.or(csr.requested()) {
        Some(names) => Either::Left(names.all()),
        None => Either::Right(diagnosis.finding.cause.unlisted().iter().map(String::as_str)),
    };
    names.filter(|_| csr.kind != Some(Kind::Other)).unique()
}

impl<'a> Ownership<'a> {
    pub fn new(history: &'a History, csrs: &'a [CsrFacts]) -> Self {
        Self {
            history,
            claims: Claims::new(history, csrs),
            reserved: Reserved::new(history),
            egress: history
                .latest
                .egress
                .iter()
                .flat_map(|egress| &egress.ips)
                .map(|ip| Key::of(ip))
                .collect(),
            is_comparable: !history.is_obfuscated() && !history.latest.states(&ClusterFact::MixedClusters),
        }
    }

    /// A Node can point at any Machine, so one that is linked to another node is not its own.
    pub fn machine(csr: &CsrFacts) -> Option<&Machine> {
        let is_free_or_own =
            |machine: &&Machine| machine.linked_node().is_none() || machine.is_linked_to(csr.node_name());
        csr.machine.as_deref().filter(is_free_or_own)
    }

    pub fn knows_cluster_endpoints(&self) -> bool {
        self.reserved.is_known()
    }

    pub fn whose(&self, csr: &CsrFacts, name: &str) -> Whose {
        let (key, node) = (Key::of(name), Key::of(csr.node_name()));
        if key.is_wildcard() {
            return Whose::Foreign(Threat::Wildcard(name.to_owned()), Support::inference());
        } else if key.is_no_ones() {
            return Whose::Unproven;
        }
        let is_its_name = key.is_name_of(&node);
        let listed = Self::machine(csr).and_then(|machine| machine.addresses.as_deref());
        // An exact match needs no parsing. Unlike the approver, a TLS client also accepts other spellings.
        let on_machine = listed.is_some_and(|listed| {
            listed.iter().any(|address| address.value == name)
                || listed.iter().any(|address| Key::of(&address.value) == key)
        });
        let own = self.claims.of(&key, csr.node_name());

        let may_be_a_service = is_its_name && Reserved::is_also_a_hosts(&key);
        let usual = || Reserved::usual(&key, &node).filter(|_| !on_machine && !may_be_a_service);
        let endpoint = self.reserved.stated(&key).or_else(|| Some((usual()?, Support::inference())));
        if let Some((endpoint, support)) = endpoint {
            return match endpoint {
                _ if self.may_hold(csr, endpoint, own, on_machine) => {
                    if on_machine {
                        Whose::Own(Proof::Machine)
                    } else {
                        Whose::Unproven
                    }
                }
                Endpoint::ApiName | Endpoint::ApiAddress => Whose::Foreign(Threat::Api(name.into()), support),
                Endpoint::ServiceNetwork => Whose::Foreign(Threat::Service(name.into()), support),
                _ => Whose::Foreign(Threat::Ingress(name.into()), support),
            };
        } else if is_its_name {
            let undisputed = match (on_machine, may_be_a_service) {
                (true, _) => Whose::Own(Proof::Machine),
                (false, true) => Whose::Unproven,
                (false, false) => Whose::Own(Proof::Name),
            };
            return self.against_namesakes(csr, name, &key, on_machine).unwrap_or(undisputed);
        } else if on_machine {
            // A Machine can go on listing an address that has passed to a host that is running.
            let holder = self.claims.rival(&key, csr.node_name()).filter(|(rival, theirs)| {
                theirs.grounds.on_machine && theirs.is_only && self.history.is_ready(rival)
            });
            return holder.map_or(Whose::Own(Proof::Machine), |(rival, _)| Whose::Contested(rival));
        }
        let has_domain_added = key.short().as_ref() == Some(&node);
        if let Some(whose) = self.against_others(csr, name, &key, own) {
            whose
        } else if self.is_egress_of(csr.node_name(), name) {
            Whose::Own(Proof::Egress)
        } else if own.certified.is_some() && own.certified < csr.created {
            Whose::Own(Proof::Certificate)
        } else if listed.is_none() && (own.grounds.is_main || (has_domain_added && own.grounds.is_listed)) {
            Whose::Own(Proof::MainAddress)
        } else {
            Whose::Unproven
        }
    }

    /// Whether a healthy node can come to ask for one of the cluster's own names or addresses.
    fn may_hold(&self, csr: &CsrFacts, endpoint: Endpoint, own: AddressClaim, on_machine: bool) -> bool {
        let is_control_plane = self.history.find_node(csr.node_name()).map(|node| node.control_plane);
        // The one host of a single-node cluster is its API and its ingress too.
        let is_the_cluster =
            is_control_plane == Some(true) && (own.is_only || own.grounds.naming != Naming::Other);
        // A virtual IP is on the Machine of the host that holds it, and then moves on.
        let may_have_been_on_machine = || {
            let is_unseen = csr.machine.is_none() && self.history.may_have_unseen_machine(csr.node_name());
            let was_matched = csr.approver == Some(Approver::Machine) && (csr.machine.is_some() || is_unseen);
            was_matched || (is_unseen && own.grounds.is_listed)
        };
        match endpoint {
            Endpoint::ApiName | Endpoint::IngressDomain => is_the_cluster,
            Endpoint::ServiceNetwork => on_machine,
            _ if on_machine || is_the_cluster => true,
            Endpoint::ApiAddress => is_control_plane != Some(false) && may_have_been_on_machine(),
            Endpoint::IngressAddress => may_have_been_on_machine(),
        }
    }

    fn is_egress_of(&self, node: &str, name: &str) -> bool {
        self.history.egress_of(node).iter().any(|egress| holds_address(egress, name))
    }

    /// `None` if no other node has as good a claim.
    fn against_others(&self, csr: &CsrFacts, name: &str, key: &Key, own: AddressClaim) -> Option<Whose> {
        let node = csr.node.as_deref().filter(|_| self.is_comparable)?;
        let (rival, theirs) =
            self.claims.rival(key, node).or_else(|| self.claims.rival_by_short_name(key, node))?;
        // An egress IP moves between nodes, and stays on their lists for a while.
        if self.egress.contains(key) && !theirs.grounds.is_main {
            return None;
        }
        let is_theirs = match self.weigh(node, own, &rival, theirs) {
            Ordering::Greater => return None,
            Ordering::Equal => false,
            Ordering::Less => !self.may_have_moved(csr, name, own, &rival, theirs),
        };
        Some(if is_theirs { Whose::taken(name, rival, theirs) } else { Whose::Contested(rival) })
    }

    fn weigh(&self, node: &str, own: AddressClaim, rival: &str, theirs: AddressClaim) -> Ordering {
        if own.grounds != theirs.grounds || !own.grounds.is_main {
            return own.grounds.cmp(&theirs.grounds);
        }
        // Certificates that were asked for within one retry of each other do not show who had it first.
        let was_first = |one: AddressClaim, other: AddressClaim| {
            one.certified.is_some_and(|one| other.certified.is_none_or(|other| other - one > KUBELET_RETRY))
        };
        let is_control_plane = |node| self.history.find_node(node).is_some_and(|node| node.control_plane);
        let ours = (own.is_only, is_control_plane(node), was_first(own, theirs));
        ours.cmp(&(theirs.is_only, is_control_plane(rival), was_first(theirs, own)))
    }

    /// Whether it can have been this node's when it asked, although it is the rival's in the input.
    fn may_have_moved(
        &self,
        csr: &CsrFacts,
        name: &str,
        own: AddressClaim,
        rival: &str,
        theirs: AddressClaim,
    ) -> bool {
        let history = self.history;
        let (own_node, their_node) = (history.find_node(csr.node_name()), history.find_node(rival));
        let born = history
            .machine_of(rival)
            .and_then(|machine| machine.created)
            .or(their_node.and_then(|node| node.created));
        let is_past = csr.got_through || !csr.is_live() || csr.host != Host::Unchanged || own_node.is_none();
        let was_reused = is_past && csr.created.is_some() && born > csr.created;
        if theirs.grounds.naming != Naming::Other {
            return was_reused;
        }
        // The address of a host that is down is free for its successor, or for the next DHCP lease.
        let asks_for_no_other = csr.requested().is_some_and(|names| {
            names.ips.iter().filter(|ip| ip.contains(':') == name.contains(':')).count() == 1
        });
        let is_own_address = own.is_only || (asks_for_no_other && own_node.is_none());
        let is_inherited = is_own_address && !history.is_ready(rival);
        let floats = self.is_egress_of(csr.node_name(), name)
            || self.is_egress_of(rival, name)
            || csr.approver == Some(Approver::Machine);
        was_reused || is_inherited || (floats && !theirs.grounds.is_main)
    }
}
