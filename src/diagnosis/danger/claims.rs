//! Which nodes lay claim to each name and address, and on what grounds.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::key::Key;
use crate::diagnosis::requests::facts::{CsrFacts, Kind};
use crate::evidence::{Address, AddressKind, Csr, NodeName, Origin, Time, Topic};
use crate::history::History;

/// How a name relates to a node's own, from the weakest claim to the strongest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Naming {
    #[default]
    Other,
    /// The node's name without its domain.
    Short,
    /// The node's name, which has capitals or a final dot. No Node can be called that.
    Respelled,
    Exact,
}

impl Naming {
    pub fn of(key: &Key, node: &str) -> Self {
        let own = Key::of(node);
        match key {
            _ if !key.is_name_of(&own) => Self::Other,
            Key::Name(name) if name == node => Self::Exact,
            _ if *key == own => Self::Respelled,
            _ => Self::Short,
        }
    }
}

/// The fields are in the order of their weight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Grounds {
    pub naming: Naming,
    pub on_machine: bool,
    /// Its first address of that family, which is the one that the cluster knows it by.
    pub is_main: bool,
    pub is_listed: bool,
}

#[derive(Clone, Copy, Default)]
pub struct AddressClaim<'a> {
    pub grounds: Grounds,
    /// It has no other address of that family.
    pub is_only: bool,
    /// When it first asked for a certificate that has it, and got it.
    pub certified: Option<Time>,
    /// The object that shows it, and the field.
    pub shown_by: Option<(&'a Origin, &'static str)>,
}

#[derive(Default)]
struct Claimants<'a> {
    all: HashMap<&'a str, AddressClaim<'a>>,
    /// The strongest two, so that each node's strongest rival is among them.
    strongest: Vec<&'a str>,
}

#[derive(Default)]
pub struct Claims<'a>(HashMap<Key, Claimants<'a>>);

impl<'a> Claims<'a> {
    pub fn new(history: &'a History, csrs: &'a [CsrFacts]) -> Self {
        let mut claims = Self::default();
        let mut described = HashSet::new();
        for node in &history.latest.nodes {
            claims.add_name(&node.name, &node.origin);
            if let Some(addresses) = node.addresses.as_deref().filter(|addresses| !addresses.is_empty()) {
                described.insert(&*node.name);
                claims.add_listed(&node.name, &listed(addresses), (&node.origin, "status.addresses"));
            }
        }
        for machine in history.latest.machines.iter().filter(|machine| !machine.is_leaving()) {
            let addresses = machine.addresses.as_deref().unwrap_or_default();
            let Some(node) = machine.linked_node().filter(|node| !node.is_empty()) else { continue };
            let shown_by = (&machine.origin, "status.addresses");
            for address in addresses {
                let claim = claims.entry(Key::of(&address.value), node);
                (claim.grounds.on_machine, claim.shown_by) = (true, Some(shown_by));
            }
            if !addresses.is_empty() && described.insert(node) {
                claims.add_listed(node, &listed(addresses), shown_by);
            }
        }
        let serving = || csrs.iter().rev().filter(|csr| csr.kind == Some(Kind::Serving));
        let is_asking = |csr: &&CsrFacts| csr.is_live() && csr.is_fresh();
        for csr in serving().filter(|csr| csr.got_through).chain(serving().filter(is_asking)) {
            claims.add_request(history, csr, &mut described);
        }
        for claimants in claims.0.values_mut() {
            let ranked = claimants.all.iter().map(|(node, claim)| (claim.grounds, claim.is_only, *node));
            claimants.strongest = ranked.k_largest(2).map(|(.., node)| node).collect();
        }
        claims
    }

    fn entry(&mut self, key: Key, node: &'a str) -> &mut AddressClaim<'a> {
        self.0.entry(key).or_default().all.entry(node).or_default()
    }

    fn add_name(&mut self, node: &'a str, origin: &'a Origin) {
        let key = Key::of(node);
        for key in key.short().into_iter().chain([key]) {
            let naming = Naming::of(&key, node);
            if naming != Naming::Other {
                let claim = self.entry(key, node);
                (claim.grounds.naming, claim.shown_by) = (naming, Some((origin, "metadata.name")));
            }
        }
    }

    /// Each value comes with whether it can be the main address.
    fn add_listed(&mut self, node: &'a str, values: &[(Key, bool)], shown_by: (&'a Origin, &'static str)) {
        let family = |key: &Key| if let Key::Ip(ip) = key { Some(ip.is_ipv4()) } else { None };
        let candidates = values.iter().filter(|(_, is_internal)| *is_internal).map(|(key, _)| key).unique();
        let families = candidates.filter_map(|key| Some((family(key)?, key))).into_group_map();
        for (key, _) in values {
            let same_family = family(key).and_then(|family| families.get(&family));
            let claim = self.entry(key.clone(), node);
            claim.grounds.is_listed = true;
            claim.grounds.is_main = same_family.is_some_and(|keys| keys.first() == Some(&key));
            claim.is_only = claim.grounds.is_main && same_family.is_some_and(|keys| keys.len() == 1);
            claim.shown_by.get_or_insert(shown_by);
        }
    }

    /// Newest first. Where no Node or Machine describes a node, its newest certificate does, or else the
    /// request that it is waiting for.
    fn add_request(&mut self, history: &History, csr: &'a CsrFacts, described: &mut HashSet<&'a str>) {
        let Some((object, request)) = csr.object().and_then(|object| Some((object, object.decoded()?)))
        else {
            return;
        };
        let Some(node) = Csr::requester_node(object).filter(|node| object.subject_node() == Some(node))
        else {
            return;
        };
        // A kubelet sorts the addresses, so the first is its main one only if there is no other.
        let ipv6 = request.names.ips.iter().filter(|ip| ip.contains(':')).count();
        let is_alone =
            |name: &str| if name.contains(':') { ipv6 == 1 } else { request.names.ips.len() == ipv6 + 1 };
        let keys = request.names.all().map(|name| (Key::of(name), is_alone(name))).collect_vec();
        let may_exist = history.find_node(node).is_some() || !history.is_complete(Topic::Nodes, node);
        if may_exist && described.insert(node) {
            self.add_name(node, &object.origin);
            self.add_listed(node, &keys, (&object.origin, "spec.request"));
        }
        for (key, _) in keys.into_iter().filter(|_| csr.got_through) {
            let claim = self.entry(key, node);
            claim.certified = csr.created.or(claim.certified);
        }
    }

    pub fn of(&self, key: &Key, node: &str) -> AddressClaim<'a> {
        self.0.get(key).and_then(|claimants| claimants.all.get(node)).copied().unwrap_or_default()
    }

    /// The other node with the strongest claim. One that only had it in the past has none.
    pub fn rival(&self, key: &Key, node: &str) -> Option<(NodeName, AddressClaim<'a>)> {
        let claimants = self.0.get(key)?;
        let rival = claimants.strongest.iter().find(|rival| **rival != node)?;
        let claim = claimants.all.get(rival).filter(|claim| claim.grounds != Grounds::default())?;
        Some(((*rival).into(), *claim))
    }

    /// A node that goes by a short name answers to that name in its domain too.
    pub fn rival_by_short_name(&self, key: &Key, node: &str) -> Option<(NodeName, AddressClaim<'a>)> {
        self.rival(&key.short()?, node).filter(|(_, claim)| claim.grounds.naming > Naming::Short)
    }
}

fn listed(addresses: &[Address]) -> Vec<(Key, bool)> {
    addresses
        .iter()
        .map(|address| (Key::of(&address.value), address.kind == AddressKind::InternalIp))
        .collect()
}
