//! Finds the objects that concern a node in the gathered state.

use std::sync::Arc;

use itertools::Itertools;

use crate::approval::machine_lists;
use crate::evidence::{
    Actor, Certificate, ClusterFact, Egress, Excerpt, Extent, Known, Machine, MachineApi, Node, Origin,
    Topic, TopologySign,
};
use crate::history::support::Support;
use crate::history::{History, NearMiss};

impl History {
    /// Whether any extra address may be an egress IP of OpenShiftSDN that the input does not show.
    pub fn lacks_host_subnets(&self) -> bool {
        self.latest.egress.is_empty()
            && self.latest.states(&ClusterFact::NetworkType("OpenShiftSDN".to_owned()))
            && !self.is_complete(Topic::HostSubnets, "")
    }

    /// Whether what the input lacks of a topic, about this node, does not exist.
    pub fn is_complete(&self, topic: Topic, node: &str) -> bool {
        // A hosted cluster has the Machine API's namespace, empty, and its Machines somewhere else.
        if topic == Topic::Machines
            && self.is_hosted()
            && !self.latest.machines.iter().any(|machine| machine.api == MachineApi::ClusterApi)
        {
            return false;
        }
        if topic == Topic::Machines && self.is_machine_api_off() {
            return true;
        }
        if topic == Topic::Machines && self.index.machines_withheld {
            return self.settings.assume_complete;
        }
        if (topic == Topic::Machines && self.has_no_machines_to_collect())
            || (topic == Topic::KubeletCa && self.lacks_kubelet_ca())
        {
            return true;
        }
        let in_excerpt = |excerpt: &Excerpt| {
            excerpt.complete.contains(&topic)
                && (node.is_empty() || excerpt.nodes.binary_search_by(|name| (**name).cmp(node)).is_ok())
        };
        self.settings.assume_complete
            || self.latest.coverage.of(topic) == Extent::Complete
            || self.excerpt().is_some_and(in_excerpt)
    }

    /// Turns a search into a lookup: finding nothing means absent only under complete coverage.
    pub fn known<T>(&self, topic: Topic, node: &str, found: Option<T>) -> Known<T> {
        match found {
            Some(value) => Known::Present(value),
            None if self.is_complete(topic, node) => Known::Absent,
            None => Known::Unknown(topic),
        }
    }

    /// The first cluster fact that `pick` accepts.
    pub fn fact<'a, T>(&'a self, pick: impl Fn(&'a ClusterFact) -> Option<T>) -> Option<(T, &'a Origin)> {
        self.latest.facts(pick).next()
    }

    pub fn excerpt(&self) -> Option<&Excerpt> {
        self.fact(|fact| if let ClusterFact::Excerpt(excerpt) = fact { Some(excerpt) } else { None })
            .map(|(excerpt, _)| excerpt)
    }

    /// The CAs with which the approver verifies a kubelet's certificate.
    pub fn kubelet_ca(&self) -> Option<&[Certificate]> {
        self.fact(|fact| if let ClusterFact::KubeletCa(bundle) = fact { Some(&**bundle) } else { None })
            .map(|(bundle, _)| bundle)
    }

    pub fn is_hosted(&self) -> bool {
        self.topology.is_hosted()
    }

    /// Whether the cluster has no Machine kind at all.
    pub fn is_machine_api_off(&self) -> bool {
        !self.is_hosted() && self.latest.states(&ClusterFact::Topology(TopologySign::MachineApiOff))
    }

    pub fn is_obfuscated(&self) -> bool {
        self.latest.states(&ClusterFact::Obfuscated)
    }

    /// Whether this kind of cluster has Machines to collect.
    pub fn may_have_machines(&self) -> bool {
        self.topology.has(Topic::Machines) && !self.is_machine_api_off() && self.lacks_platform().is_none()
    }

    /// HyperShift does not make the ConfigMap with which the approver verifies a renewal, so there only the Machine
    /// decides. An approver that dials a kubelet has it after all.
    pub fn lacks_kubelet_ca(&self) -> bool {
        self.is_hosted() && self.journal.dials.is_empty() && self.kubelet_ca().is_none()
    }

    /// Whether the input shows no Machine, and a platform on which nothing makes any.
    pub fn has_no_machines_to_collect(&self) -> bool {
        self.latest.machines.is_empty()
            && !self.latest.damaged.contains(&Topic::Machines)
            && self.lacks_platform().is_some()
    }

    /// The Infrastructure that says that no provider manages the hosts.
    pub fn lacks_platform(&self) -> Option<Support> {
        let (_, origin) =
            self.fact(|fact| matches!(fact, ClusterFact::Platform(name) if name == "None").then_some(()))?;
        (!self.is_hosted()).then(|| Support::field(origin, "status.platform"))
    }

    /// Whether a node for which the input holds no Machine may have one all the same.
    pub fn may_have_unseen_machine(&self, node: &str) -> bool {
        let is_unseen =
            !self.is_complete(Topic::Machines, node) || (node.is_empty() && !self.latest.machines.is_empty());
        is_unseen && self.lacks_platform().is_none() && !self.was_refused_for_no_machine(node)
    }

    pub fn lacks_machine_addresses(&self) -> bool {
        let has_none = self.latest.machines.is_empty() && self.is_complete(Topic::Machines, "");
        !has_none && !self.index.some_machine_shows_addresses
    }

    /// A list of addresses that was pasted on its own, has this node's name as its InternalDNS, and holds these.
    pub fn loose_addresses(&self, node: &str, wanted: &[String]) -> Option<&Machine> {
        let fits = |list: &&Machine| {
            let addresses = list.addresses.as_deref().unwrap_or_default();
            list.internal_dns().contains(&node)
                && wanted.iter().all(|wanted| machine_lists(self.rules, addresses, wanted))
        };
        self.latest.loose_addresses.iter().map(AsRef::as_ref).rfind(fits)
    }

    /// Whether no Machine could still turn out to be another node's.
    pub fn are_all_machines_linked(&self) -> bool {
        self.index.machines_all_linked
    }

    pub fn find_node(&self, name: &str) -> Option<&Node> {
        self.latest.node_named(name)
    }

    /// Whether the input shows its Node, and shows it Ready.
    pub fn is_ready(&self, node: &str) -> bool {
        self.find_node(node).is_some_and(|node| node.ready == Some(true))
    }

    pub fn egress_of<'a>(&'a self, node: &str) -> &'a [Egress] {
        let all = &self.latest.egress;
        let from = all.partition_point(|egress| *egress.node < *node);
        all.get(from..all.partition_point(|egress| *egress.node <= *node)).unwrap_or_default()
    }

    /// The Machines, in list order, that have a name or address like one of these.
    pub fn machines_like<'a, 'b>(&'a self, names: impl IntoIterator<Item = &'b str>) -> Vec<&'a Machine> {
        self.shared_machines_like(names).into_iter().map(AsRef::as_ref).collect()
    }

    fn shared_machines_like<'a, 'b>(
        &'a self,
        names: impl IntoIterator<Item = &'b str>,
    ) -> Vec<&'a Arc<Machine>> {
        let found = names.into_iter().flat_map(|name| self.index.machines.like(name));
        found.sorted().dedup().filter_map(|at| self.latest.machines.get(at)).collect()
    }

    /// The Machine that a person would say is this node's, whether or not the approver can match it.
    pub fn machine_of(&self, name: &str) -> Option<&Machine> {
        self.current_machine(name).map(AsRef::as_ref)
    }

    /// [`History::machine_of`], for keeping.
    pub fn current_machine(&self, name: &str) -> Option<&Arc<Machine>> {
        self.index.linked.get(name).or_else(|| self.closest_machine(name))
    }

    fn closest_machine(&self, name: &str) -> Option<&Arc<Machine>> {
        let node = self.find_node(name);
        let annotated = node.and_then(|node| node.machine.as_deref());
        let node_ips = || {
            node.iter()
                .flat_map(|node| node.addresses.iter().flatten())
                .filter(|address| address.kind.is_ip())
        };
        let closeness = |machine: &Machine| {
            let mut addresses = machine.addresses.iter().flatten();
            let signs = [
                machine.internal_dns().contains(&name),
                annotated == Some(&machine.name),
                addresses.clone().any(|address| NearMiss::between(&address.value, name).is_some()),
                NearMiss::between(&machine.name, name).is_some(),
                machine.node == Known::Absent
                    && addresses.any(|address| node_ips().any(|own| own.value == address.value)),
            ];
            signs.into_iter().position(|sign| sign)
        };
        let machines = self
            .shared_machines_like(node_ips().map(|address| &*address.value).chain([name]).chain(annotated));
        let ranked = machines.into_iter().filter_map(|machine| Some((closeness(machine)?, machine)));
        ranked.min_by_key(|(rank, _)| *rank).map(|(_, machine)| machine)
    }

    /// The approver deployment that can approve this node.
    pub fn approver_for(&self, node: &str) -> MachineApi {
        let deploys_second = |fact: &ClusterFact| matches!(fact, ClusterFact::ApproverDeployment(it) if it.api == MachineApi::ClusterApi);
        let runs_second =
            || self.has_log(Actor::Approver(MachineApi::ClusterApi)) || self.latest.has_fact(deploys_second);
        // A Machine being migrated exists in both groups, and then the standard approver sees it too.
        let is_cluster_api =
            || self.machine_of(node).is_some_and(|machine| machine.api == MachineApi::ClusterApi);
        if self.is_hosted() || (runs_second() && is_cluster_api()) {
            MachineApi::ClusterApi
        } else {
            MachineApi::OpenShift
        }
    }

    /// The keys of WMCO's `windows-instances`, and whether a value is malformed.
    pub fn windows_instances(&self) -> Known<(&[String], bool)> {
        let found = self.fact(|fact| match fact {
            ClusterFact::WindowsInstances { addresses, malformed } => Some((&**addresses, *malformed)),
            _ => None,
        });
        self.known(Topic::WindowsInstances, "", found.map(|(instances, _)| instances))
    }
}

/// Whether a host's Node or its Machine says so.
pub fn runs_windows(node: Option<&Node>, machine: Option<&Machine>) -> bool {
    node.is_some_and(|node| node.windows) || machine.is_some_and(|machine| machine.provisioning.windows)
}
