//! Facts about the cluster, its Machines and its Nodes.

use itertools::Itertools;

use super::payload::{ClusterFactV1, EgressV1, MachineV1, NodeV1};
use crate::evidence::{
    ApproverDeployment, ApproverPod, Certificate, ClusterFact, ContainerState, Distribution, Egress,
    EgressKind, Excerpt, Known, Machine, Node, Origin, Release, Span, Topic, TopologySign, VersionEntry,
};
use crate::share::sections::addresses;
use crate::share::wire::tables::{APIS, FORMS, TOPICS, VERSION_SOURCES};
use crate::share::wire::texts::{Read, Reader, each, pick};

pub fn cluster_fact(fact: &ClusterFactV1, reader: &Reader) -> Read<ClusterFact> {
    use ClusterFactV1 as Wire;
    Ok(match fact {
        Wire::Name(name) => ClusterFact::Name(reader.text(*name)?),
        Wire::Platform(platform) => ClusterFact::Platform(reader.text(*platform)?),
        Wire::Hosted => ClusterFact::HostedControlPlane,
        Wire::Version { source, version } => {
            ClusterFact::Version(pick(VERSION_SOURCES, *source)?, reader.text(*version)?)
        }
        Wire::History(entries) => {
            ClusterFact::VersionHistory(each(entries, |(version, started, completed)| {
                Ok(VersionEntry {
                    version: reader.text(*version)?,
                    started: reader.when(*started),
                    completed: reader.when(*completed),
                })
            })?)
        }
        Wire::Gathered(start, end) => {
            ClusterFact::Gathered(Span::new(reader.time(*start), reader.time(*end)))
        }
        Wire::NetworkType(network) => ClusterFact::NetworkType(reader.text(*network)?),
        Wire::KubeletCa { usable } => ClusterFact::KubeletCa(
            usable.then(|| Certificate::blank(reader.span((0, 0)))).into_iter().collect(),
        ),
        Wire::Config { client_flow_disabled } => {
            ClusterFact::ApproverConfig { client_flow_disabled: *client_flow_disabled }
        }
        Wire::Deployment { api, replicas } => ClusterFact::ApproverDeployment(ApproverDeployment {
            api: pick(APIS, *api)?,
            replicas: *replicas,
        }),
        Wire::Pod { api, restarts, stopped, since } => {
            let since = reader.when(*since);
            let state = reader.maybe(*stopped)?.map_or(ContainerState::Running { since }, |reason| {
                ContainerState::Stopped { reason, since }
            });
            ClusterFact::ApproverPod(ApproverPod { api: pick(APIS, *api)?, restarts: *restarts, state })
        }
        Wire::WindowsInstances { addresses, malformed } => {
            ClusterFact::WindowsInstances { addresses: reader.list(addresses)?, malformed: *malformed }
        }
        Wire::Obfuscated => ClusterFact::Obfuscated,
        Wire::MixedClusters => ClusterFact::MixedClusters,
        Wire::NotOpenShift => ClusterFact::Topology(TopologySign::Runs(Distribution::Kubernetes)),
        Wire::Wording { oldest, newest, renewal_decides_alone } => ClusterFact::Wording {
            oldest: Release::v4(*oldest),
            // 4.22 was the latest release that this format could name, and stood for those after it too.
            newest: if *newest < 22 { Release::v4(*newest) } else { Release::LATEST },
            machine_decides_alone: None,
            renewal_decides_alone: *renewal_decides_alone,
        },
        Wire::LastSeen(time) => ClusterFact::LastSeen(reader.time(*time)),
        Wire::Excerpt { nodes, complete, pending, machines, all_nodes } => ClusterFact::Excerpt(Excerpt {
            has_undated: false,
            nodes: reader.list(nodes)?.into_iter().sorted().collect(),
            complete: each(complete, |topic| pick(TOPICS, *topic))?,
            pending_count: *pending,
            machine_count: *machines,
            node_count: *all_nodes,
        }),
    })
}

pub fn machine(machine: &MachineV1, reader: &Reader) -> Read<Machine> {
    Ok(Machine {
        api: pick(APIS, machine.api)?,
        form: pick(FORMS, machine.form)?,
        namespace: reader.text(machine.namespace)?,
        name: reader.text(machine.name)?,
        created: reader.when(machine.created),
        addresses: addresses::decode(&machine.addresses, reader)?,
        node: match machine.node {
            Some(node) => reader.maybe(node)?.map_or(Known::Absent, Known::Present),
            None => Known::Unknown(Topic::Machines),
        },
        phase: reader.maybe(machine.phase)?,
        deleting: machine.deleting,
        updated_hint: reader.when(machine.updated),
        linked_hint: reader.when(machine.linked),
        ..Machine::default()
    })
}

pub fn node(node: &NodeV1, reader: &Reader) -> Read<Node> {
    Ok(Node {
        form: pick(FORMS, node.form)?,
        name: reader.text(node.name)?,
        created: reader.when(node.created),
        addresses: addresses::decode(&node.addresses, reader)?,
        control_plane: node.control_plane,
        windows: node.windows,
        ready: node.ready,
        machine: reader.maybe(node.machine)?,
        ..Node::default()
    })
}

pub fn egress(egress: &EgressV1, reader: &Reader) -> Read<Egress> {
    Ok(Egress {
        node: reader.text(egress.node)?,
        kind: if egress.is_host_subnet { EgressKind::HostSubnet } else { EgressKind::OvnEgressIp },
        form: pick(FORMS, egress.form)?,
        origin: Origin::default(),
        ips: reader.list(&egress.ips)?,
        cidrs: reader.list(&egress.cidrs)?,
    })
}
