//! Facts about the cluster as a whole.

use itertools::Itertools;

use super::cluster_wire::{self, Wire};
use super::restated::{is_kept, restated};
use super::section::{Observed, Section};
use crate::evidence::{
    ApproverDeployment, ApproverPod, Certificate, ClusterFact, ContainerState, Endpoint, Evidence, Excerpt,
    Fact, Observation, Origin, Overrides, Sourced, TopologySign, VersionEntry,
};
use crate::share::part::Part;
use crate::share::pseudonyms::{self, Pseudonyms};
use crate::share::wire::texts::{Read, Reader, TextWriter};

pub struct ClusterFacts;

impl Section for ClusterFacts {
    const TAG: u8 = 5;
    type Item = Sourced<ClusterFact>;
    type Wire = Wire;

    fn observations(evidence: &Evidence) -> &[Observation<Self::Item>] {
        &evidence.cluster
    }

    fn fact(fact: Self::Item) -> Fact {
        Fact::Cluster(fact.value, fact.origin)
    }

    fn select(part: &Part) -> Observed<Self::Item> {
        let facts =
            part.history().evidence.cluster.iter().map(|fact| (fact.snapshot, fact.value.value.clone()));
        let kept = facts.filter(|(_, fact)| is_kept(fact, part)).sorted().dedup();
        let restated = restated(part).into_iter().map(|fact| (part.history().last_snapshot(), fact));
        let ranks = if part.is_whole() { Vec::new() } else { part.history().ranks() };
        let ranks = ranks.into_iter().map(|(snapshot, rank)| (snapshot, ClusterFact::Rank(rank)));
        kept.chain(restated).chain(ranks).map(|(snapshot, fact)| (snapshot, unsourced(fact))).collect()
    }

    fn name_first(fact: &Self::Item, names: &mut Pseudonyms) {
        if let ClusterFact::Endpoint(Endpoint::ServiceNetwork, network) = &fact.value {
            names.service_network(network);
        }
    }

    fn redact(fact: &Self::Item, names: &mut Pseudonyms) -> Self::Item {
        unsourced(redact(&fact.value, names))
    }

    fn encode(fact: &Self::Item, writer: &mut TextWriter) -> Wire {
        cluster_wire::encode(&fact.value, writer)
    }

    fn decode(wire: &Wire, reader: &Reader) -> Read<Self::Item> {
        cluster_wire::decode(wire, reader).map(unsourced)
    }
}

fn unsourced(value: ClusterFact) -> Sourced<ClusterFact> {
    Sourced { value, origin: Origin::default() }
}

fn redact(fact: &ClusterFact, names: &mut Pseudonyms) -> ClusterFact {
    match fact {
        ClusterFact::Id(id) => ClusterFact::Id(names.word("id", id)),
        ClusterFact::Name(name) => ClusterFact::Name(names.word("cluster", name)),
        ClusterFact::Platform(platform) => ClusterFact::Platform(names.word("platform", platform)),
        ClusterFact::Version(source, version) => ClusterFact::Version(*source, pseudonyms::version(version)),
        ClusterFact::VersionHistory(entries) => {
            let entry = |entry: &VersionEntry| VersionEntry {
                version: pseudonyms::version(&entry.version),
                started: entry.started,
                completed: entry.completed,
            };
            ClusterFact::VersionHistory(entries.iter().map(entry).collect())
        }
        ClusterFact::NetworkType(network) => ClusterFact::NetworkType(names.word("network", network)),
        ClusterFact::Endpoint(Endpoint::ServiceNetwork, network) => {
            ClusterFact::Endpoint(Endpoint::ServiceNetwork, names.service_network(network))
        }
        ClusterFact::Endpoint(endpoint, text) => ClusterFact::Endpoint(*endpoint, names.name(text)),
        ClusterFact::KubeletCa(bundle) => {
            ClusterFact::KubeletCa(bundle.iter().map(|ca| Certificate::blank(ca.validity)).collect())
        }
        ClusterFact::ApproverPod(pod) => {
            let state = match &pod.state {
                ContainerState::Running { since } => ContainerState::Running { since: *since },
                ContainerState::Stopped { reason, since } => {
                    ContainerState::Stopped { reason: names.word("reason", reason), since: *since }
                }
            };
            ClusterFact::ApproverPod(ApproverPod { api: pod.api, restarts: pod.restarts, state })
        }
        ClusterFact::WindowsInstances { addresses, malformed } => {
            ClusterFact::WindowsInstances { addresses: names.names(addresses), malformed: *malformed }
        }
        ClusterFact::Topology(TopologySign::ControlPlaneNamespace(namespace)) => {
            ClusterFact::Topology(TopologySign::ControlPlaneNamespace(names.namespace(namespace)))
        }
        ClusterFact::Excerpt(excerpt) => ClusterFact::Excerpt(Excerpt {
            nodes: excerpt.nodes.iter().map(|node| names.name(node)).collect(),
            complete: excerpt.complete.clone(),
            pending_count: excerpt.pending_count,
            has_undated: excerpt.has_undated,
            machine_count: excerpt.machine_count,
            node_count: excerpt.node_count,
        }),
        // These hold no text. Their fields are named so that a new one has to be looked at.
        ClusterFact::HostedControlPlane
        | ClusterFact::Gathered(_)
        | ClusterFact::ApproverConfig { client_flow_disabled: _ }
        | ClusterFact::ApproverDeployment(ApproverDeployment { api: _, replicas: _ })
        | ClusterFact::Overrides(Overrides { of_approver: _, set: _ })
        | ClusterFact::Obfuscated
        | ClusterFact::MixedClusters
        | ClusterFact::Topology(
            TopologySign::Runs(_)
            | TopologySign::Names(_)
            | TopologySign::NamesHosted
            | TopologySign::ResemblesOpenShift
            | TopologySign::UsesKubectl
            | TopologySign::MachineApiOff,
        )
        | ClusterFact::Wording { oldest: _, newest: _, renewal_decides_alone: _, machine_decides_alone: _ }
        | ClusterFact::ClockCorrected(_)
        | ClusterFact::Rank(_)
        | ClusterFact::WasShutDown
        | ClusterFact::ControlPlaneUp(_)
        | ClusterFact::StrayElsewhere
        | ClusterFact::LastSeen(_) => fact.clone(),
    }
}
