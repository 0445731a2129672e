//! How facts about the cluster are written. Only ever add a variant, at the end.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::evidence::{
    ApproverDeployment, ApproverPod, Certificate, ClusterFact, ContainerState, Duration, Endpoint, Excerpt,
    Overrides, Release, TopologySign, VersionEntry,
};
use crate::share::wire::tables::{APIS, DISTRIBUTIONS, OVERRIDES, TOPICS, VERSION_SOURCES};
use crate::share::wire::texts::{Ago, Read, Reader, Text, TextWriter, Variant, choice, each, pick};

/// Links store a place in this list, so a new kind goes at its end.
const ENDPOINTS: &[Endpoint] = &[
    Endpoint::ApiName,
    Endpoint::ApiAddress,
    Endpoint::IngressDomain,
    Endpoint::IngressAddress,
    Endpoint::ServiceNetwork,
];

#[derive(Serialize, Deserialize)]
pub enum Wire {
    Id(Text),
    Name(Text),
    Platform(Text),
    Hosted,
    Version(Variant, Text),
    /// Each version, with its start and its completion.
    History(Vec<(Text, Option<Ago>, Option<Ago>)>),
    Gathered((Ago, Ago)),
    NetworkType(Text),
    /// When each of its certificates is valid.
    KubeletCa(Vec<(Ago, Ago)>),
    Config {
        client_flow_disabled: bool,
    },
    Deployment {
        api: Variant,
        replicas: u32,
    },
    Pod {
        api: Variant,
        restarts: u32,
        stopped: Option<Text>,
        since: Option<Ago>,
    },
    WindowsInstances {
        addresses: Vec<Text>,
        malformed: bool,
    },
    Obfuscated,
    MixedClusters,
    Runs(Variant),
    ResemblesOpenShift,
    UsesKubectl,
    ControlPlaneNamespace(Text),
    MachineApiOff,
    Wording {
        releases: [(u8, u8); 2],
        renewal_alone: bool,
        machine_alone: Option<bool>,
    },
    LastSeen(Ago),
    Excerpt(WireExcerpt),
    Overrides(Vec<Variant>, Option<Ago>),
    Endpoint(Variant, Text),
    /// In seconds.
    ClockCorrected(i32),
    ExcerptWithUndated(WireExcerpt),
    Rank(i32),
    WasShutDown,
    ControlPlaneUp(bool),
    StrayElsewhere,
}

#[derive(Serialize, Deserialize)]
pub struct WireExcerpt {
    nodes: Vec<Text>,
    complete: Vec<Variant>,
    /// Of pending CSRs, Machines and Nodes.
    counts: [u32; 3],
}

pub fn encode(fact: &ClusterFact, writer: &mut TextWriter) -> Wire {
    match fact {
        ClusterFact::Id(id) => Wire::Id(writer.text(id)),
        ClusterFact::Name(name) => Wire::Name(writer.text(name)),
        ClusterFact::Platform(platform) => Wire::Platform(writer.text(platform)),
        ClusterFact::HostedControlPlane => Wire::Hosted,
        ClusterFact::Version(source, version) => {
            Wire::Version(choice(VERSION_SOURCES, source), writer.text(version))
        }
        ClusterFact::VersionHistory(entries) => {
            let entry = |entry: &VersionEntry| {
                (writer.text(&entry.version), writer.when(entry.started), writer.when(entry.completed))
            };
            Wire::History(entries.iter().map(entry).collect())
        }
        ClusterFact::Gathered(span) => Wire::Gathered(writer.span(*span)),
        ClusterFact::NetworkType(network) => Wire::NetworkType(writer.text(network)),
        ClusterFact::Endpoint(endpoint, text) => {
            Wire::Endpoint(choice(ENDPOINTS, endpoint), writer.text(text))
        }
        ClusterFact::KubeletCa(bundle) => {
            Wire::KubeletCa(bundle.iter().map(|ca| writer.span(ca.validity)).collect())
        }
        ClusterFact::ApproverConfig { client_flow_disabled } => {
            Wire::Config { client_flow_disabled: *client_flow_disabled }
        }
        ClusterFact::ApproverDeployment(deployment) => {
            Wire::Deployment { api: choice(APIS, &deployment.api), replicas: deployment.replicas }
        }
        ClusterFact::ApproverPod(pod) => {
            let (stopped, since) = match &pod.state {
                ContainerState::Running { since } => (None, *since),
                ContainerState::Stopped { reason, since } => (Some(writer.text(reason)), *since),
            };
            Wire::Pod {
                api: choice(APIS, &pod.api),
                restarts: pod.restarts,
                stopped,
                since: writer.when(since),
            }
        }
        ClusterFact::WindowsInstances { addresses, malformed } => {
            Wire::WindowsInstances { addresses: writer.list(addresses), malformed: *malformed }
        }
        ClusterFact::Overrides(Overrides { of_approver, set }) => Wire::Overrides(
            of_approver.iter().map(|entry| choice(OVERRIDES, entry)).collect(),
            writer.when(*set),
        ),
        ClusterFact::Obfuscated => Wire::Obfuscated,
        ClusterFact::MixedClusters => Wire::MixedClusters,
        ClusterFact::Topology(sign) => match sign {
            TopologySign::Runs(distribution) | TopologySign::Names(distribution) => {
                Wire::Runs(choice(DISTRIBUTIONS, distribution))
            }
            TopologySign::NamesHosted => Wire::Hosted,
            TopologySign::ResemblesOpenShift => Wire::ResemblesOpenShift,
            TopologySign::UsesKubectl => Wire::UsesKubectl,
            TopologySign::ControlPlaneNamespace(namespace) => {
                Wire::ControlPlaneNamespace(writer.text(namespace))
            }
            TopologySign::MachineApiOff => Wire::MachineApiOff,
        },
        ClusterFact::Wording { oldest, newest, renewal_decides_alone, machine_decides_alone } => {
            Wire::Wording {
                releases: [oldest, newest].map(|release| (release.major, release.minor)),
                renewal_alone: *renewal_decides_alone,
                machine_alone: *machine_decides_alone,
            }
        }
        ClusterFact::ClockCorrected(offset) => {
            Wire::ClockCorrected(offset.seconds().try_into().unwrap_or_default())
        }
        ClusterFact::Rank(rank) => Wire::Rank(*rank),
        ClusterFact::WasShutDown => Wire::WasShutDown,
        ClusterFact::ControlPlaneUp(is_up) => Wire::ControlPlaneUp(*is_up),
        ClusterFact::StrayElsewhere => Wire::StrayElsewhere,
        ClusterFact::LastSeen(time) => Wire::LastSeen(writer.time(*time)),
        ClusterFact::Excerpt(excerpt) => {
            let wire = WireExcerpt {
                nodes: excerpt.nodes.iter().map(|node| writer.text(node)).collect(),
                complete: excerpt.complete.iter().map(|topic| choice(TOPICS, topic)).collect(),
                counts: [excerpt.pending_count, excerpt.machine_count, excerpt.node_count],
            };
            if excerpt.has_undated { Wire::ExcerptWithUndated(wire) } else { Wire::Excerpt(wire) }
        }
    }
}

pub fn decode(wire: &Wire, reader: &Reader) -> Read<ClusterFact> {
    Ok(match *wire {
        Wire::Id(id) => ClusterFact::Id(reader.text(id)?),
        Wire::Name(name) => ClusterFact::Name(reader.text(name)?),
        Wire::Platform(platform) => ClusterFact::Platform(reader.text(platform)?),
        Wire::Hosted => ClusterFact::HostedControlPlane,
        Wire::Version(source, version) => {
            ClusterFact::Version(pick(VERSION_SOURCES, source)?, reader.text(version)?)
        }
        Wire::History(ref entries) => {
            ClusterFact::VersionHistory(each(entries, |&(version, started, completed)| {
                let (started, completed) = (reader.when(started), reader.when(completed));
                Ok(VersionEntry { version: reader.text(version)?, started, completed })
            })?)
        }
        Wire::Gathered(span) => ClusterFact::Gathered(reader.span(span)),
        Wire::NetworkType(network) => ClusterFact::NetworkType(reader.text(network)?),
        Wire::Endpoint(endpoint, text) => {
            ClusterFact::Endpoint(pick(ENDPOINTS, endpoint)?, reader.text(text)?)
        }
        Wire::KubeletCa(ref bundle) => {
            reader.reserve(bundle.len())?;
            ClusterFact::KubeletCa(
                bundle.iter().map(|validity| Certificate::blank(reader.span(*validity))).collect(),
            )
        }
        Wire::Config { client_flow_disabled } => ClusterFact::ApproverConfig { client_flow_disabled },
        Wire::Deployment { api, replicas } => {
            ClusterFact::ApproverDeployment(ApproverDeployment { api: pick(APIS, api)?, replicas })
        }
        Wire::Pod { api, restarts, stopped, since } => {
            let state = match (reader.maybe(stopped)?, reader.when(since)) {
                (Some(reason), since) => ContainerState::Stopped { reason, since },
                (None, since) => ContainerState::Running { since },
            };
            ClusterFact::ApproverPod(ApproverPod { api: pick(APIS, api)?, restarts, state })
        }
        Wire::WindowsInstances { ref addresses, malformed } => {
            ClusterFact::WindowsInstances { addresses: reader.list(addresses)?, malformed }
        }
        Wire::Overrides(ref entries, set) => ClusterFact::Overrides(Overrides {
            of_approver: each(entries, |entry| pick(OVERRIDES, *entry))?,
            set: reader.when(set),
        }),
        Wire::Obfuscated => ClusterFact::Obfuscated,
        Wire::MixedClusters => ClusterFact::MixedClusters,
        Wire::Runs(distribution) => {
            ClusterFact::Topology(TopologySign::Runs(pick(DISTRIBUTIONS, distribution)?))
        }
        Wire::ResemblesOpenShift => ClusterFact::Topology(TopologySign::ResemblesOpenShift),
        Wire::UsesKubectl => ClusterFact::Topology(TopologySign::UsesKubectl),
        Wire::ControlPlaneNamespace(namespace) => {
            ClusterFact::Topology(TopologySign::ControlPlaneNamespace(reader.text(namespace)?))
        }
        Wire::MachineApiOff => ClusterFact::Topology(TopologySign::MachineApiOff),
        Wire::Wording {
            releases,
            renewal_alone: renewal_decides_alone,
            machine_alone: machine_decides_alone,
        } => {
            let [oldest, newest] = releases.map(|(major, minor)| Release { major, minor });
            ClusterFact::Wording { oldest, newest, renewal_decides_alone, machine_decides_alone }
        }
        Wire::ClockCorrected(seconds) => ClusterFact::ClockCorrected(Duration::from_seconds(seconds.into())),
        Wire::Rank(rank) => ClusterFact::Rank(rank),
        Wire::WasShutDown => ClusterFact::WasShutDown,
        Wire::ControlPlaneUp(is_up) => ClusterFact::ControlPlaneUp(is_up),
        Wire::StrayElsewhere => ClusterFact::StrayElsewhere,
        Wire::LastSeen(time) => ClusterFact::LastSeen(reader.time(time)),
        Wire::Excerpt(ref excerpt) | Wire::ExcerptWithUndated(ref excerpt) => {
            let WireExcerpt { nodes, complete, counts } = excerpt;
            let has_undated = matches!(wire, Wire::ExcerptWithUndated(_));
            let [pending_count, machine_count, node_count] = *counts;
            let nodes = reader.list(nodes)?.into_iter().sorted().collect();
            let complete = each(complete, |topic| pick(TOPICS, *topic))?;
            ClusterFact::Excerpt(Excerpt {
                nodes,
                complete,
                pending_count,
                has_undated,
                machine_count,
                node_count,
            })
        }
    })
}
