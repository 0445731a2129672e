//! The world as gathered, with any assumptions laid over it.

use std::borrow::Cow;

use super::assumed;
use crate::approval::{Behaviour, Flow, PendingLoad, RuleSet, World, counts_as_pending, judged_name};
use crate::evidence::identity::MACHINE_NAMESPACE;
use crate::evidence::{
    ClusterFact, ConditionKind, Csr, Egress, EgressKind, Form, Known, Machine, MachineApi, Meaning, Slot,
    Time, Topic,
};
use crate::history::snapshots::lives::Life;
use crate::history::{Assumption, History, Scenario, Support};

/// What decides which CSRs count towards the pending limit.
const COUNTING: [Behaviour; 3] =
    [Behaviour::SignerFilter, Behaviour::OnlyNodeCsrsCount, Behaviour::MultusDoesNotCount];

/// What is the same for every CSR of one replay.
#[derive(Clone, Debug)]
pub struct Moment {
    pub rules: RuleSet,
    pub now: Option<Time>,
    pub load: PendingLoad,
    client_flow_off: Known<()>,
    pub assumptions: Vec<Assumption>,
}

impl Moment {
    /// Keeps the pending count, which only the gate reads and which takes a pass over every CSR.
    pub fn with_rules(&self, rules: RuleSet) -> Self {
        Self { rules, ..self.clone() }
    }

    pub fn assuming(&self, more: impl IntoIterator<Item = Assumption>) -> Self {
        let mut moment = self.clone();
        moment.assumptions.extend(more);
        moment
    }

    /// The request that a kubelet would make in place of this one, where an assumption has it ask again.
    pub fn request<'a>(&self, csr: &'a Csr) -> Cow<'a, Csr> {
        assumed::request(&self.assumptions, self.rules, self.now, csr)
    }
}

impl History {
    pub fn moment(&self, scenario: &Scenario) -> Moment {
        let rules = scenario.release.map_or(self.rules, RuleSet::of);
        let now = scenario.at.or(self.now);
        let load = self.load(rules, now);
        let client_flow_off = match self.client_flow_disabled() {
            Some((true, _)) => Known::Present(()),
            Some((false, _)) => Known::Absent,
            None => self.known(Topic::ApproverConfig, "", None),
        };
        Moment { rules, now, load, client_flow_off, assumptions: scenario.assumptions.clone() }
    }

    /// The configuration is read once, at the start, so what the approver logged outranks the ConfigMap.
    pub fn client_flow_disabled(&self) -> Option<(bool, Support)> {
        let logged =
            self.process_events().iter().rfind(|event| event.meaning == Meaning::Configured).and_then(
                |event| {
                    Some((
                        self.statement(event.line)?.value(Slot::Flag)? == "true",
                        self.support_of(Some(event.line)),
                    ))
                },
            );
        logged.or_else(|| {
            let (disabled, origin) = self.fact(|fact| match fact {
                ClusterFact::ApproverConfig { client_flow_disabled } => Some(*client_flow_disabled),
                _ => None,
            })?;
            Some((disabled, Support::field(origin, "data")))
        })
    }

    /// Only recent CSRs count towards the pending limit, so one without a time leaves the count open.
    pub fn has_undated_csr(&self) -> bool {
        self.latest.csrs.iter().any(|csr| csr.created.is_none())
            || self.excerpt().is_some_and(|it| it.has_undated)
    }

    fn load(&self, rules: RuleSet, now: Option<Time>) -> PendingLoad {
        let count = |number: usize| u32::try_from(number).unwrap_or(u32::MAX);
        let counted = |csr: &&Life<Csr>| {
            csr.gone_in.is_none() && now.is_some_and(|now| counts_as_pending(rules, &csr.latest, now))
        };
        let api = if self.is_hosted() { MachineApi::ClusterApi } else { MachineApi::OpenShift };
        let mut pending = count(self.latest.csr_lives.iter().filter(counted).count());
        let mut machines =
            count(self.latest.machines.iter().filter(|machine| is_visible(rules, api, machine)).count());
        let mut nodes = count(self.latest.nodes.len());
        // A share of some nodes has the sender's count, which holds for one moment and one way of counting.
        let counts_alike =
            COUNTING.iter().all(|behaviour| rules.has(*behaviour) == self.rules.has(*behaviour));
        let has_count = self.excerpt().is_none() || (now == self.now && counts_alike);
        if let Some(excerpt) = self.excerpt() {
            pending = pending.max(if has_count { excerpt.pending_count } else { 0 });
            (machines, nodes) = (machines.max(excerpt.machine_count), nodes.max(excerpt.node_count));
        }
        let dated = now.is_some() && !self.has_undated_csr();
        let pending_complete =
            self.settings.assume_complete || (dated && has_count && self.is_complete(Topic::Csrs, ""));
        let sizes_complete = self.is_complete(Topic::Machines, "")
            && (!rules.has(Behaviour::LimitGrowsWithNodes) || self.is_complete(Topic::Nodes, ""));
        PendingLoad::Counted { pending, pending_complete, machines, nodes, sizes_complete }
    }

    /// Whether the approver's checks can be replayed on it. A table row shows too little, and other
    /// distributions run no such approver.
    pub fn can_replay(&self, csr: &Csr) -> bool {
        csr.form > Form::Row && self.topology.has_machine_approver()
    }

    pub fn world<'a>(&'a self, moment: &Moment, csr: &'a Csr) -> World<'a> {
        let name = judged_name(moment.rules, csr);
        let api = self.approver_for(name);
        let visible =
            self.machines_like([name]).into_iter().filter(|machine| is_visible(moment.rules, api, machine));
        let network = self
            .fact(|fact| if let ClusterFact::NetworkType(network) = fact { Some(&**network) } else { None });
        let host_subnet = self.egress_of(name).iter().find(|egress| egress.kind == EgressKind::HostSubnet);
        let is_client = Flow::of(moment.rules, csr) == Flow::Client;
        let shows_enough =
            if is_client { self.index.machines_show_addresses } else { self.index.machines_show_links };
        let mut world = World {
            now: moment.now,
            name,
            approval: csr.condition(ConditionKind::Approved),
            load: moment.load,
            client_flow_off: moment.client_flow_off,
            node: self.known(Topic::Nodes, name, self.find_node(name).map(Cow::Borrowed)),
            machines: visible.map(Cow::Borrowed).collect(),
            machines_complete: self.is_complete(Topic::Machines, name) && shows_enough,
            kubelet_ca: self
                .known(Topic::KubeletCa, "", self.kubelet_ca())
                .and_then(|bundle| if bundle.is_empty() { Known::Absent } else { Known::Present(bundle) }),
            kubelet: self.kubelet_now(csr, name),
            network_type: self.known(Topic::Network, "", network.map(|(network, _)| network)),
            host_subnet: self.known(Topic::HostSubnets, name, host_subnet),
            ovn_egress_ips: self.ovn_egress_ips(name),
            names_comparable: !self.is_obfuscated(),
        };
        self.assume(&mut world, &moment.assumptions, moment.rules, csr);
        world
    }

    /// A gather that holds the Network holds the EgressIPs too, and writes nothing where there are none.
    fn ovn_egress_ips(&self, node: &str) -> Known<Vec<&Egress>> {
        let is_ovn = |egress: &&Egress| egress.kind == EgressKind::OvnEgressIp;
        let own: Vec<_> = self.egress_of(node).iter().filter(is_ovn).collect();
        let is_gathered = self.gather.is_some() && self.is_complete(Topic::Network, "");
        let are_collected = (is_gathered && !self.latest.damaged.contains(&Topic::EgressIps))
            || self.settings.assume_complete;
        match own.is_empty() {
            false => Known::Present(own),
            true if are_collected => Known::Absent,
            true => Known::Unknown(Topic::EgressIps),
        }
    }

    /// Changes the node's Machine, which is made up if the node has none.
    pub(in crate::history) fn change_machine<'a>(
        &'a self,
        world: &mut World<'a>,
        csr: &Csr,
        change: impl FnOnce(&mut Machine),
    ) {
        let then = match self.machine_at(world.name, world.now) {
            Known::Present(machine) => Some(&**machine.value),
            Known::Absent | Known::Unknown(_) => None,
        };
        let own = then.map_or_else(
            || {
                Cow::Owned(Machine {
                    created: csr.created,
                    addresses: Some(Vec::new()),
                    node: Known::Absent,
                    ..Machine::default()
                })
            },
            Cow::Borrowed,
        );
        let is_own =
            |machine: &Cow<Machine>| (&machine.namespace, &machine.name) == (&own.namespace, &own.name);
        let at = world.machines.iter().position(is_own).unwrap_or(world.machines.len());
        if at == world.machines.len() {
            world.machines.push(own);
        }
        if let Some(machine) = world.machines.get_mut(at) {
            change(machine.to_mut());
        }
    }
}

/// Whether the approver deployment for `api` lists this Machine.
pub fn is_visible(rules: RuleSet, api: MachineApi, machine: &Machine) -> bool {
    machine.api == api
        && (rules.has(Behaviour::MachinesOfAllNamespaces) || machine.namespace == MACHINE_NAMESPACE)
}
