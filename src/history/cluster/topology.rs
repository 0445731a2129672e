//! What kind of cluster the input comes from. Every replay and every suggested command follows from it.

use std::sync::Arc;

use crate::approvers::read_condition;
use crate::evidence::identity::{
    AWS_ROLE_PREFIX, BOOTSTRAP_TOKEN_PREFIX, BOOTSTRAPPER, MULTUS_PREFIX, NODES, OVN_PREFIX,
    SERVICE_ACCOUNT_PREFIX, WINDOWS_DAEMON_PREFIX,
};
use crate::evidence::{
    Actor, ClusterFact, Csr, Distribution, Duration, Evidence, MachineApi, Meaning, Slot, Topic,
    TopologySign, VersionSource,
};
use crate::history::snapshots::latest::Latest;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Topology {
    /// OpenShift 4 or later, which runs its own approver.
    Standalone,
    /// HyperShift: the approver, the Machines and the controller manager are in a namespace of the management
    /// cluster, which the input may not name.
    Hosted { namespace: Option<String> },
    /// It has no machine approver.
    Other(Distribution),
    /// Nothing tells. OpenShift's approver is assumed if there are CSRs, unless the outputs come from `kubectl`.
    Unknown { assumes_approver: bool },
}

const BOOTSTRAPPERS: &str = "system:bootstrappers";
/// OpenShift 4.1 shipped Kubernetes 1.13.
const FIRST_KUBELET_MINOR: u8 = 13;

impl Topology {
    /// `is_stated` is the user's word that it is OpenShift. OpenShift's own objects outrank signs of another
    /// distribution, those outrank a mere resemblance, and that outranks a name in the text.
    pub(in crate::history) fn of(evidence: &Evidence, latest: &Latest, is_stated: bool) -> Self {
        if let Some(hosted) = hosted(latest) {
            hosted
        } else if is_stated || is_certainly_openshift(latest) {
            Self::Standalone
        } else if let Some(distribution) = other_distribution(latest) {
            Self::Other(distribution)
        } else if resembles_openshift(latest) {
            let relative = named(latest).filter(|named| named.has_oc()).min();
            relative.filter(|_| !shows_release(latest)).map_or(Self::Standalone, Self::Other)
        } else if let Some(distribution) = named(latest).chain(by_node_names(latest)).min() {
            Self::Other(distribution)
        } else {
            // A share of some nodes may have left the CSRs out.
            let is_part = latest.has_fact(|fact| matches!(fact, ClusterFact::Excerpt(_)));
            let has_requests = !latest.csrs.is_empty() || !evidence.audit.is_empty();
            let uses_kubectl = signs(latest).any(|sign| *sign == TopologySign::UsesKubectl);
            Self::Unknown { assumes_approver: !uses_kubectl && (is_part || has_requests) }
        }
    }

    /// Whether the input shows it to be OpenShift 4 or later, and does not just leave that possible.
    pub fn is_openshift(&self) -> bool {
        matches!(self, Self::Standalone | Self::Hosted { .. })
    }

    pub fn is_hosted(&self) -> bool {
        matches!(self, Self::Hosted { .. })
    }

    /// A hosted cluster's one approver reads Cluster API Machines, which a pasted row or log does not show.
    pub(in crate::history) fn attribute_approver(&self, latest: &mut Latest) {
        if !self.is_hosted() {
            return;
        }
        for log in latest.logs.iter_mut().filter(|log| log.actor == Actor::Approver(MachineApi::OpenShift)) {
            Arc::make_mut(log).actor = Actor::Approver(MachineApi::ClusterApi);
        }
        for fact in &mut latest.cluster {
            match &mut fact.value {
                ClusterFact::ApproverDeployment(deployment) => deployment.api = MachineApi::ClusterApi,
                ClusterFact::ApproverPod(pod) => pod.api = MachineApi::ClusterApi,
                _ => {}
            }
        }
    }

    /// Whether the machine approver is taken to run, so that its checks are replayed.
    pub fn has_machine_approver(&self) -> bool {
        !matches!(self, Self::Other(_) | Self::Unknown { assumes_approver: false })
    }

    /// Whether its users are known to have `oc`. `kubectl` works on any cluster.
    pub fn has_oc(&self) -> bool {
        self.is_openshift() || matches!(self, Self::Other(distribution) if distribution.has_oc())
    }

    /// The program that suggested commands begin with.
    pub fn program(&self) -> &'static str {
        if self.has_oc() { "oc" } else { "kubectl" }
    }

    /// Whether it is known to come with nothing that approves serving requests. Managed services have an
    /// approver of their own.
    pub fn lacks_serving_approver(&self) -> bool {
        matches!(self, Self::Other(_)) && !self.is_managed()
    }

    /// Whether a provider runs the control plane out of sight.
    pub fn is_managed(&self) -> bool {
        matches!(self, Self::Other(Distribution::Eks | Distribution::Gke | Distribution::Aks))
    }

    /// Whether a cluster of this kind has such a thing to collect.
    pub fn has(&self, topic: Topic) -> bool {
        self.has_machine_approver()
            || matches!(
                topic,
                Topic::Csrs
                    | Topic::CsrObject
                    | Topic::Nodes
                    | Topic::Kubelet
                    | Topic::Clock
                    | Topic::OriginalNames
            )
    }

    /// The longest that a kubelet's certificate lasts. On a standalone cluster it ends with its signer, which
    /// lives 30 days, and only 24 hours after installation.
    pub fn certificate_lifetime(&self) -> Option<Duration> {
        match self {
            Self::Standalone => Some(Duration::from_hours(30 * 24)),
            Self::Hosted { .. } => Some(Duration::from_hours(17_520)),
            Self::Other(_) | Self::Unknown { .. } => None,
        }
    }
}

fn signs(latest: &Latest) -> impl Iterator<Item = &TopologySign> {
    latest
        .facts(|fact| if let ClusterFact::Topology(sign) = fact { Some(sign) } else { None })
        .map(|(sign, _)| sign)
}

fn named(latest: &Latest) -> impl Iterator<Item = Distribution> {
    signs(latest).filter_map(|sign| if let TopologySign::Names(named) = sign { Some(*named) } else { None })
}

/// The namespace of a hosted approver whose service account the API server names in an error.
fn refused_account(latest: &Latest) -> Option<&str> {
    let logs = latest.logs.iter().filter(|log| log.actor.approver_of().is_some());
    logs.flat_map(|log| &log.events).find_map(|event| {
        let (_, account) =
            event.statement.innermost().value(Slot::Err)?.split_once(SERVICE_ACCOUNT_PREFIX)?;
        let (namespace, name) = account.split(['"', '\\', ' ']).next()?.split_once(':')?;
        (name == "machine-approver" && !namespace.starts_with("openshift")).then_some(namespace)
    })
}

fn hosted(latest: &Latest) -> Option<Topology> {
    let of_approver = signs(latest).filter_map(|sign| match sign {
        TopologySign::ControlPlaneNamespace(namespace) => Some(&**namespace),
        _ => None,
    });
    let of_approver = of_approver.chain(refused_account(latest));
    let of_machines = (latest.machines.iter())
        .filter(|machine| {
            machine.api == MachineApi::ClusterApi && !machine.namespace.starts_with("openshift-")
        })
        .map(|machine| &*machine.namespace);
    let (of_approver, of_machines): (Vec<_>, Vec<_>) = (of_approver.collect(), of_machines.collect());
    // A management cluster's own gather can hold the control planes that it hosts.
    let runs_own_approver = latest.machines.iter().any(|machine| machine.api == MachineApi::OpenShift)
        || latest
            .facts(|fact| match fact {
                ClusterFact::ApproverDeployment(deployment) => Some(deployment.api),
                ClusterFact::ApproverPod(pod) => Some(pod.api),
                _ => None,
            })
            .any(|(api, origin)| api == MachineApi::OpenShift && origin.source.contains("/openshift-"));
    // An Infrastructure that names a platform would have said that the control plane is external.
    let is_named = signs(latest).any(|sign| *sign == TopologySign::NamesHosted)
        && !latest.has_fact(|fact| matches!(fact, ClusterFact::Platform(_)));
    let is_hosted = latest.states(&ClusterFact::HostedControlPlane)
        || ((is_named || !of_approver.is_empty()) && !runs_own_approver);
    // With several control planes in the input, a command must not pick one of them.
    let mut namespaces = of_approver.into_iter().chain(of_machines);
    let namespace = namespaces.next().filter(|first| namespaces.all(|other| other == *first));
    is_hosted.then(|| Topology::Hosted { namespace: namespace.map(str::to_owned) })
}

fn is_certainly_openshift(latest: &Latest) -> bool {
    let is_own_fact = |fact: &ClusterFact| match fact {
        ClusterFact::Version(source, _) => !matches!(source, VersionSource::Kubelet | VersionSource::Stated),
        _ => matches!(
            fact,
            ClusterFact::Id(_)
                | ClusterFact::Name(_)
                | ClusterFact::Platform(_)
                | ClusterFact::VersionHistory(_)
                | ClusterFact::KubeletCa(_)
                | ClusterFact::ApproverDeployment(_)
                | ClusterFact::ApproverPod(_)
        ),
    };
    let own_logs = (latest.logs.iter())
        .filter(|log| matches!(log.actor, Actor::Approver(_) | Actor::Wmco | Actor::Nodelink));
    let mut conditions = latest.csrs.iter().flat_map(|csr| csr.conditions());
    latest.has_fact(is_own_fact)
        || latest.machines.iter().any(|machine| machine.api == MachineApi::OpenShift)
        || own_logs.flat_map(|log| &log.events).any(|event| event.statement.meaning() != Meaning::Routine)
        || latest.csrs.iter().any(|csr| csr.requester.as_deref() == Some(BOOTSTRAPPER))
        || conditions
            .any(|condition| condition.reason == "NodeCSRApprove" || condition.reason.starts_with("WMCO"))
}

fn other_distribution(latest: &Latest) -> Option<Distribution> {
    let stated = signs(latest).filter_map(|sign| match sign {
        TopologySign::Runs(distribution) => Some(*distribution),
        _ => None,
    });
    stated
        .chain(latest.csrs.iter().filter_map(|csr| by_request(csr)))
        .chain(latest.csrs.iter().filter_map(|csr| by_condition(csr)))
        .chain(kubelets(latest).filter_map(by_kubelet))
        .min()
}

/// The kind of cluster in which the approver runs that decided on a request.
fn by_condition(csr: &Csr) -> Option<Distribution> {
    let (profile, _) = csr.conditions().iter().find_map(read_condition)?;
    profile.distribution.filter(|_| !profile.needs_second_sign())
}

fn by_request(csr: &Csr) -> Option<Distribution> {
    let user = csr.requester.as_deref().unwrap_or_default();
    let is_in = |wanted: &str| csr.groups.iter().flatten().any(|group| group == wanted);
    let is_signed_by_eks = csr.signer.as_deref().is_some_and(|signer| signer.contains("eks.amazonaws.com/"));
    if user == "system:serviceaccount:openshift-infra:node-bootstrapper" {
        Some(Distribution::OpenShift3)
    } else if user.starts_with(AWS_ROLE_PREFIX) || is_signed_by_eks || (is_in(BOOTSTRAPPERS) && is_in(NODES))
    {
        // Only EKS puts a node that has joined in both groups.
        Some(Distribution::Eks)
    } else {
        let is_foreign = user.starts_with(BOOTSTRAP_TOKEN_PREFIX) || user == "kubelet-bootstrap";
        (is_foreign || is_in(BOOTSTRAPPERS)).then_some(Distribution::Kubernetes)
    }
}

/// How a provider or tool names its nodes. Anyone may name a host so, which makes this the weakest sign.
fn by_node_names(latest: &Latest) -> Option<Distribution> {
    let asking = latest.csrs.iter().filter_map(|csr| csr.requester_node());
    latest.nodes.iter().map(|node| &*node.name).chain(asking).find_map(|name| match name.split_once('-')? {
        ("gke" | "gk3", _) => Some(Distribution::Gke),
        ("aks", pool) if pool.contains("-vmss") => Some(Distribution::Aks),
        ("kind", "control-plane" | "worker") => Some(Distribution::Kubernetes),
        _ => None,
    })
}

fn kubelets(latest: &Latest) -> impl Iterator<Item = &str> {
    latest.nodes.iter().filter_map(|node| node.kubelet_version.as_deref())
}

fn by_kubelet(version: &str) -> Option<Distribution> {
    Distribution::of_build(version).or_else(|| {
        let minor: u8 = version.strip_prefix("v1.")?.split('.').next()?.parse().ok()?;
        let early =
            if is_openshift_build(version) { Distribution::OpenShift3 } else { Distribution::Kubernetes };
        (minor < FIRST_KUBELET_MINOR).then_some(early)
    })
}

/// Most OpenShift releases append a commit to the kubelet's version, as in `v1.25.8+37a9a08`.
fn is_openshift_build(version: &str) -> bool {
    version
        .split_once('+')
        .is_some_and(|(_, build)| build.chars().take_while(char::is_ascii_hexdigit).count() >= 7)
}

fn resembles_openshift(latest: &Latest) -> bool {
    signs(latest).any(|sign| *sign == TopologySign::ResemblesOpenShift)
        || shows_release(latest)
        || !latest.egress.is_empty()
        || latest.machines.iter().any(|machine| machine.namespace.starts_with("openshift-"))
        || latest.csrs.iter().any(|csr| {
            let subject = csr.subject().map(|subject| &*subject.common_name);
            let identity = subject.or(csr.requester.as_deref()).unwrap_or_default();
            [OVN_PREFIX, MULTUS_PREFIX, WINDOWS_DAEMON_PREFIX].iter().any(|agent| identity.starts_with(agent))
        })
}

fn shows_release(latest: &Latest) -> bool {
    latest.has_fact(|fact| matches!(fact, ClusterFact::Version(..)))
        || kubelets(latest).any(is_openshift_build)
}
