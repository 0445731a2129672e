//! The approver's Deployment and Pods, and the ConfigMaps that it and WMCO read.

use serde_json::Value;

use super::field::Field;
use super::parsed::{Object, Shown};
use crate::evidence::identity::APPROVER_NAMESPACE;
use crate::evidence::{
    ApproverDeployment, ApproverPod, ClusterFact, ContainerState, Distribution, MachineApi, Release,
    TopologySign, VersionSource,
};
use crate::ingest::findings::Findings;
use crate::ingest::layout::CONFIG_NAMESPACE;
use crate::ingest::{pem, yaml};

/// The name of the approver's container under HyperShift.
const HOSTED_CONTAINER: &str = "machine-approver";
const CONTAINERS: [&str; 2] = ["machine-approver-controller", HOSTED_CONTAINER];

pub fn read_config_map(object: &Object, out: &mut Findings) {
    let data = object.root.get("data");
    if object.shown == Shown::Parts && !data.exists() {
        return;
    }
    let text = |key: &str| data.get(key).text().unwrap_or_default();
    let fact = match (object.namespace(), object.name) {
        (Some(CONFIG_NAMESPACE), "csr-controller-ca") => {
            ClusterFact::KubeletCa(pem::certificates(text("ca-bundle.crt")))
        }
        (Some(APPROVER_NAMESPACE), "machine-approver-config") => {
            ClusterFact::ApproverConfig { client_flow_disabled: disables_client_flow(text("config.yaml")) }
        }
        (_, "microshift-version") => ClusterFact::Topology(TopologySign::Runs(Distribution::MicroShift)),
        (_, "windows-instances") => ClusterFact::WindowsInstances {
            addresses: data.entries().map(|(address, _)| address.to_owned()).collect(),
            malformed: data
                .entries()
                .any(|(_, value)| !value.text().is_some_and(|v| v.starts_with("username="))),
        },
        _ => return,
    };
    out.cluster(fact, object.origin.line);
}

/// Go matches keys without regard to case, and the approver ignores a file that it cannot read.
fn disables_client_flow(config: &str) -> bool {
    fn get<'a>(value: &'a Value, wanted: &str) -> Option<&'a Value> {
        value.as_object()?.iter().rfind(|(key, _)| key.eq_ignore_ascii_case(wanted)).map(|(_, value)| value)
    }
    yaml::parse_like_go(config).is_ok_and(|config| {
        get(&config, "nodeClientCert").and_then(|c| get(c, "disabled")) == Some(&Value::Bool(true))
    })
}

pub fn read_deployment(object: &Object, out: &mut Findings) {
    if let Some((api, _)) = read_container(object, object.root.at("spec.template.spec"), out) {
        let replicas = object.root.at("spec.replicas").count().unwrap_or(1);
        out.cluster(
            ClusterFact::ApproverDeployment(ApproverDeployment { api, replicas }),
            object.origin.line,
        );
    }
}

pub fn read_pod(object: &Object, out: &mut Findings) {
    let Some((api, name)) = read_container(object, object.root.get("spec"), out) else { return };
    let status = object.root.get("status");
    let container = status.get("containerStatuses").find("name", name);
    let (running, waiting, ended) =
        (container.at("state.running"), container.at("state.waiting"), container.at("state.terminated"));
    let phase = status.get("phase");
    let state = if running.exists() || !container.exists() && phase.text() == Some("Running") {
        ContainerState::Running { since: running.get("startedAt").time() }
    } else {
        let unscheduled = status.get("conditions").find("type", "PodScheduled");
        let reasons = [waiting, ended, unscheduled, status].map(|part| part.get("reason"));
        let Some(reason) = reasons.into_iter().chain([phase]).find_map(Field::string) else { return };
        let times = [
            ended.get("finishedAt"),
            container.at("lastState.terminated.finishedAt"),
            object.root.at("metadata.creationTimestamp"),
        ];
        ContainerState::Stopped { reason, since: times.into_iter().find_map(Field::time) }
    };
    let restarts = container.get("restartCount").count().unwrap_or_default();
    out.cluster(ClusterFact::ApproverPod(ApproverPod { api, restarts, state }), object.origin.line);
}

/// Finds the approver in a Pod's spec and notes its release. Returns its API and its container's name.
fn read_container(object: &Object, pod: Field, out: &mut Findings) -> Option<(MachineApi, &'static str)> {
    let (container, name) = CONTAINERS
        .into_iter()
        .map(|name| (pod.get("containers").find("name", name), name))
        .find(|(container, _)| container.exists())?;
    let version = container.get("env").find("name", "RELEASE_VERSION").get("value").string();
    if let Some(version) = version.filter(|version| version.parse::<Release>().is_ok()) {
        out.cluster(ClusterFact::Version(VersionSource::ApproverEnvironment, version), object.origin.line);
    }
    let is_hosted = |namespace: &&str| name == HOSTED_CONTAINER && *namespace != APPROVER_NAMESPACE;
    if let Some(namespace) = object.namespace().filter(is_hosted) {
        let sign = TopologySign::ControlPlaneNamespace(namespace.to_owned());
        out.cluster(ClusterFact::Topology(sign), object.origin.line);
    }
    let flags = [container.get("command").strings(), container.get("args").strings()].concat().join(" ");
    let sees_only_cluster_api = flags.contains("cluster.x-k8s.io") && !flags.contains("machine.openshift.io");
    Some((
        if sees_only_cluster_api { MachineApi::ClusterApi } else { MachineApi::of_approver(object.name) },
        name,
    ))
}
