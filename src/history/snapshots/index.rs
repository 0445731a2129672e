//! Tables that keep each lookup from scanning the cluster.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use super::latest::Latest;
use super::machine_names::MachineNames;
use crate::evidence::identity::{CLIENT_SIGNER, SERVER_AUTH, SERVING_SIGNER};
use crate::evidence::{Actor, Anchor, Certificate, Csr, Evidence, Known, Machine, NodeName, Sourced, Stamp};

#[derive(Debug, Default)]
pub(in crate::history) struct Index {
    pub machines: MachineNames,
    /// The first Machine whose nodeRef names each node.
    pub linked: HashMap<NodeName, Arc<Machine>>,
    /// Whether every Machine shows its addresses and nodeRef. A table row could match a node unseen.
    pub machines_show_addresses: bool,
    pub machines_show_links: bool,
    pub some_machine_shows_addresses: bool,
    pub machines_all_linked: bool,
    /// Nodes name their Machines and the input holds none, so those were left out.
    pub machines_withheld: bool,
    /// The programs that have a log, each once with whether that has times. A gather has a log for each node.
    pub actors: Vec<(Actor, bool)>,
    /// The Machines that are gone, by the nodes that they were for.
    pub former_machines: HashMap<String, Vec<Arc<Machine>>>,
    /// Issued serving CSRs by the node that asked, oldest first.
    pub serving: HashMap<String, Vec<usize>>,
    /// For each CSR, its certificate's chains, verified when first needed.
    pub verified: Vec<OnceLock<Vec<Anchor>>>,
    /// Serving certificates that were pasted on their own, by node, oldest first.
    pub pasted: HashMap<NodeName, Vec<Pasted>>,
}

#[derive(Debug)]
pub(in crate::history) struct Pasted {
    pub certificate: Arc<Sourced<Certificate>>,
    pub verified: OnceLock<Vec<Anchor>>,
}

impl Index {
    pub fn new(latest: &Latest, evidence: &Evidence) -> Self {
        let mut index = Self { verified: vec![OnceLock::new(); latest.csrs.len()], ..Self::default() };
        for actor in latest.logs.iter().map(|log| (log.actor, log.first != Stamp::Missing)) {
            if !index.actors.contains(&actor) {
                index.actors.push(actor);
            }
        }
        index.machines_show_addresses = latest.machines.iter().all(|machine| machine.addresses.is_some());
        index.some_machine_shows_addresses =
            latest.machines.iter().any(|machine| machine.addresses.is_some());
        index.machines_all_linked = latest.machines.iter().all(|machine| machine.linked_node().is_some());
        index.machines_withheld = latest.machines.is_empty()
            && latest.nodes.iter().filter(|node| node.machine.is_some()).count() > 1;
        index.machines_show_links =
            latest.machines.iter().all(|machine| !matches!(machine.node, Known::Unknown(_)));
        index.machines = MachineNames::new(&latest.machines);
        for machine in &latest.machines {
            if let Some(node) = machine.linked_node() {
                index.linked.entry(node.clone()).or_insert_with(|| Arc::clone(machine));
            }
        }
        for machine in
            latest.machine_lives.iter().filter(|life| life.gone_in.is_some()).map(|life| &life.latest)
        {
            for node in machine.internal_dns().chain(machine.linked_node().map(|node| &**node)).unique() {
                index.former_machines.entry(node.to_owned()).or_default().push(Arc::clone(machine));
            }
        }
        for (at, csr) in latest.csrs.iter().enumerate().filter(|(_, csr)| holds_serving_certificate(csr)) {
            index.serving.entry(csr.requester_node().unwrap_or_default().to_owned()).or_default().push(at);
        }
        for issued in index.serving.values_mut() {
            issued.sort_by_key(|at| latest.csrs.get(*at).map(|csr| csr.created));
        }
        for held in
            evidence.held.iter().map(|held| &held.value).sorted_by_key(|held| (held.value.validity, *held))
        {
            let pasted = Pasted { certificate: Arc::clone(held), verified: OnceLock::new() };
            index.pasted.entry(held.value.subject.node().unwrap_or_default()).or_default().push(pasted);
        }
        index
    }
}

fn holds_serving_certificate(csr: &Csr) -> bool {
    let serves = match csr.signer.as_deref() {
        Some(SERVING_SIGNER) => true,
        Some(CLIENT_SIGNER) => false,
        signer => signer.is_none() && csr.usages.iter().flatten().any(|usage| usage == SERVER_AUTH),
    };
    serves && !csr.certificates().is_empty()
}
