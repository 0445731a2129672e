//! Revises advice by the user's own list of hosts and addresses.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::advice::{Advice, ToConfirm, Veto};
use crate::diagnosis::danger::{Key, Ownership};
use crate::diagnosis::requests::facts::CsrFacts;
use crate::evidence::{Inventory, Topic};
use crate::history::History;

/// An inventory, indexed. A host may stand on several lines, one for each address.
#[derive(Default)]
pub struct Expectations<'a> {
    /// By each of its names: all the names and addresses that stand beside that.
    hosts: HashMap<Key, HashSet<Key>>,
    /// The full names that begin with each short one.
    full_names: HashMap<Key, HashSet<Key>>,
    /// The first host that has each name or address.
    owners: HashMap<Key, &'a str>,
    /// What stands beside several hosts, as a gateway or a DNS server does. It is proof for none of them.
    shared: HashSet<Key>,
    /// Addresses that stand on a line without a host.
    loose: HashSet<Key>,
    /// The names of the Nodes, by their first labels.
    nodes: HashMap<Key, Vec<&'a str>>,
}

impl<'a> Expectations<'a> {
    pub fn new(inventory: &'a Inventory, history: &'a History) -> Self {
        let nodes = history.latest.nodes.iter().map(|node| &*node.name);
        let mut expected =
            Self { nodes: nodes.into_group_map_by(|name| first_label(name)), ..Self::default() };
        for host in &inventory.hosts {
            let keys = host.names.iter().chain(&host.addresses).map(|text| Key::of(text)).collect_vec();
            let Some(first) = host.names.first() else {
                expected.loose.extend(keys);
                continue;
            };
            for name in host.names.iter().map(|name| Key::of(name)) {
                if let Some(short) = name.short() {
                    expected.full_names.entry(short).or_default().insert(name.clone());
                }
                expected.hosts.entry(name).or_default().extend(keys.iter().cloned());
            }
            for key in keys {
                let owner = *expected.owners.entry(key.clone()).or_insert(first);
                expected.shared.extend((first_label(owner) != first_label(first)).then_some(key));
            }
        }
        expected
    }

    /// Either side may leave out the domain, unless the line could then mean another Node.
    fn host(&self, node: &str) -> Option<&HashSet<Key>> {
        let key = Key::of(node);
        let by_short =
            || self.hosts.get(&key.short()?).filter(|keys| keys.iter().all(|key| key.short().is_none()));
        let by_full = || self.hosts.get(self.full_names.get(&key)?.iter().exactly_one().ok()?);
        let is_unique = self.nodes.get(&first_label(node)).is_none_or(|nodes| *nodes == [node]);
        self.hosts.get(&key).or_else(|| by_short().or_else(by_full).filter(|_| is_unique))
    }

    /// Whether it gives this name or address to the node. `None` where it says nothing.
    pub fn gives(&self, node: &str, name: &str) -> Option<bool> {
        let (host, key) = (self.host(node), Key::of(name));
        if host.is_some_and(|keys| keys.contains(&key)) {
            return (!self.shared.contains(&key)).then_some(true);
        }
        let is_address = |key: &Key| matches!(key, Key::Ip(_));
        let lists_others = is_address(&key) && host.into_iter().flatten().any(is_address);
        (self.owners.contains_key(&key) || lists_others).then_some(false)
    }

    /// No inventory makes a dangerous or stale request fit to approve.
    pub fn revise(&self, csr: &CsrFacts, advice: &Advice) -> Advice {
        let is_open = matches!(advice, Advice::Expected(_) | Advice::Confirm(_));
        let is_blind =
            advice.checks().iter().any(|check| matches!(check, ToConfirm::Unseen | ToConfirm::Incomparable));
        if !is_open || is_blind {
            return advice.clone();
        }
        let (host, node) = (self.host(csr.node_name()), Key::of(csr.node_name()));
        let requested = || csr.requested().into_iter().flat_map(|names| names.all());
        let others = || requested().filter(|name| !Key::of(name).is_name_of(&node));
        let is_beside = |name: &str| host.is_some_and(|keys| keys.contains(&Key::of(name)));
        let taken = others().filter(|name| !is_beside(name)).find_map(|name| {
            let owner = self.owners.get(&Key::of(name))?;
            // Where its line is in doubt, the line may still be this host's.
            (host.is_some() || first_label(owner) != first_label(csr.node_name())).then_some((name, owner))
        });
        if let Some((name, owner)) = taken {
            return Advice::DoNotApprove(Veto::Inventory {
                name: name.to_owned(),
                host: (*owner).to_owned(),
            });
        }
        let has = |name: &str| is_beside(name) && !self.shared.contains(&Key::of(name));
        let is_expected = |name: &str| has(name) || self.loose.contains(&Key::of(name));
        let lists_it_all = host.is_some() && others().all(has);
        let is_settled = |check: &&ToConfirm| match check {
            ToConfirm::UnknownHost => host.is_some(),
            ToConfirm::Unproven(name) => is_expected(name),
            ToConfirm::Contested(name, _) => has(name) && !Key::of(name).is_name_of(&node),
            // These would only tell whose the addresses are.
            ToConfirm::List(Topic::Machines) | ToConfirm::AddressesOf(_) | ToConfirm::Configuration => {
                lists_it_all
            }
            _ => false,
        };
        let mut checks = advice.checks().iter().filter(|check| !is_settled(check)).cloned().collect_vec();
        // Without a Machine, the inventory outweighs what the Node says of itself.
        if Ownership::machine(csr).is_none() {
            let is_unlisted =
                host.is_none() && !self.hosts.is_empty() && !checks.contains(&ToConfirm::UnknownHost);
            checks.extend(is_unlisted.then_some(ToConfirm::NotInInventory));
            let shows_addresses = host.into_iter().flatten().any(|key| matches!(key, Key::Ip(_)));
            let asked: HashSet<_> = advice.checks().iter().filter_map(ToConfirm::name).collect();
            let addresses = csr.requested().into_iter().flat_map(|names| &names.ips);
            let unlisted =
                addresses.filter(|ip| shows_addresses && !is_expected(ip) && !asked.contains(ip.as_str()));
            checks.extend(unlisted.cloned().map(ToConfirm::Unproven));
        }
        match advice {
            _ if !checks.is_empty() => Advice::Confirm(checks),
            Advice::Expected(_) => advice.clone(),
            _ => Advice::Expected(None),
        }
    }
}

fn first_label(name: &str) -> Key {
    let key = Key::of(name);
    key.short().unwrap_or(key)
}
