//! Writes the facts about the cluster as a whole.

use super::{Packer, choice};
use crate::approval::Behaviour;
use crate::evidence::{ClusterFact, ContainerState, Release, VersionEntry};
use crate::history::ReleaseSource;
use crate::share::wire::v1::tables::{APIS, TOPICS, VERSION_SOURCES};
use crate::share::wire::v1::{self as wire, Text};

impl Packer<'_> {
    pub(super) fn add_cluster(&mut self) {
        let (selected, history) = (self.selected, &self.selected.analysis.history);
        let mut facts: Vec<_> =
            history.latest.cluster.iter().filter_map(|fact| self.fact(&fact.value)).collect();

        // What follows was worked out from the whole input, of which a share holds only part.
        let found = &history.release;
        if let (ReleaseSource::Version(source), Some(version)) = (found.source, &found.version) {
            facts.push(wire::ClusterFact::Version {
                source: choice(VERSION_SOURCES, &source),
                version: self.version(version),
            });
        }
        let [oldest, newest] =
            [found.range.0, found.range.1].map(|release| release.min(Release::LAST_VERIFIED).minor);
        let renewal_decides_alone =
            history.rules.has(Behaviour::Renewal) && !history.rules.has(Behaviour::RenewalFallsThrough);
        facts.push(wire::ClusterFact::Wording { oldest, newest, renewal_decides_alone });
        facts.extend(
            history
                .gather
                .map(|gather| wire::ClusterFact::Gathered(self.ago(gather.start), self.ago(gather.end))),
        );
        let last_seen = history.now.filter(|_| history.gather.is_none() && !history.year_guessed);
        facts.extend(last_seen.map(|time| wire::ClusterFact::LastSeen(self.ago(time))));
        facts.extend(history.is_hosted().then_some(wire::ClusterFact::Hosted));
        facts.extend((!history.topology.has_machine_approver()).then_some(wire::ClusterFact::NotOpenShift));
        facts.extend(selected.excerpt.as_ref().map(|excerpt| {
            wire::ClusterFact::Excerpt {
                nodes: excerpt.nodes.iter().map(|node| self.name(node)).collect(),
                complete: TOPICS
                    .iter()
                    .zip(0..)
                    .filter(|(topic, _)| excerpt.complete.contains(topic))
                    .map(|(_, choice)| choice)
                    .collect(),
                pending: excerpt.pending_count,
                machines: excerpt.machine_count,
                all_nodes: excerpt.node_count,
            }
        }));
        self.payload.cluster = facts;

        let problems = &history.latest.problems;
        self.payload.problems = if self.names.redacts() && !problems.is_empty() {
            vec![(
                self.text("sender"),
                self.text(&format!("problems in the input, left out by redaction: {}", problems.len())),
            )]
        } else {
            problems.iter().map(|problem| (self.text(&problem.source), self.text(&problem.message))).collect()
        };
    }

    fn version(&mut self, version: &str) -> Text {
        self.text(&self.names.version(version))
    }

    fn fact(&mut self, fact: &ClusterFact) -> Option<wire::ClusterFact> {
        Some(match fact {
            ClusterFact::Name(name) => wire::ClusterFact::Name(self.word("cluster", name)),
            ClusterFact::Platform(platform) => wire::ClusterFact::Platform(self.word("platform", platform)),
            ClusterFact::VersionHistory(entries) => {
                let entry = |entry: &VersionEntry| {
                    (
                        self.version(&entry.version),
                        self.maybe_ago(entry.started),
                        self.maybe_ago(entry.completed),
                    )
                };
                wire::ClusterFact::History(entries.iter().map(entry).collect())
            }
            ClusterFact::NetworkType(network) => {
                wire::ClusterFact::NetworkType(self.word("network", network))
            }
            ClusterFact::KubeletCa(bundle) => wire::ClusterFact::KubeletCa { usable: !bundle.is_empty() },
            ClusterFact::ApproverConfig { client_flow_disabled } => {
                wire::ClusterFact::Config { client_flow_disabled: *client_flow_disabled }
            }
            ClusterFact::ApproverDeployment(deployment) => wire::ClusterFact::Deployment {
                api: choice(APIS, &deployment.api),
                replicas: deployment.replicas,
            },
            ClusterFact::ApproverPod(pod) => {
                let (stopped, since) = match &pod.state {
                    ContainerState::Running { since } => (None, *since),
                    ContainerState::Stopped { reason, since } => (Some(self.word("reason", reason)), *since),
                };
                wire::ClusterFact::Pod {
                    api: choice(APIS, &pod.api),
                    restarts: pod.restarts,
                    stopped,
                    since: self.maybe_ago(since),
                }
            }
            ClusterFact::WindowsInstances { addresses, malformed } => wire::ClusterFact::WindowsInstances {
                addresses: self.names(addresses),
                malformed: *malformed,
            },
            ClusterFact::Obfuscated => wire::ClusterFact::Obfuscated,
            ClusterFact::MixedClusters => wire::ClusterFact::MixedClusters,
            ClusterFact::Id(_)
            | ClusterFact::Version(..)
            | ClusterFact::Gathered(_)
            | ClusterFact::HostedControlPlane
            | ClusterFact::Topology(_)
            | ClusterFact::Wording { .. }
            | ClusterFact::LastSeen(_)
            | ClusterFact::Excerpt(_) => return None,
        })
    }
}
