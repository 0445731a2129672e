//! The objects of `config.openshift.io`.

use super::field::Field;
use super::parsed::Object;
use super::{endpoints, overrides};
use crate::evidence::{ClusterFact, TopologySign, VersionEntry, VersionSource};
use crate::ingest::findings::Findings;

/// Adds facts of the object with this name. Other groups have kinds of the same names.
fn add(object: &Object, name: &str, facts: impl IntoIterator<Item = ClusterFact>, out: &mut Findings) {
    if object.name == name && object.group().is_none_or(|group| group == "config.openshift.io") {
        for fact in facts {
            out.cluster(fact, object.origin.line);
        }
    }
}

pub fn read_version(object: &Object, out: &mut Findings) {
    let entry = |entry: Field| {
        let is_completed = entry.get("state").text() == Some("Completed");
        Some(VersionEntry {
            version: entry.get("version").string()?,
            started: entry.get("startedTime").time(),
            completed: entry.get("completionTime").time().filter(|_| is_completed),
        })
    };
    let history: Vec<VersionEntry> = object.root.at("status.history").items().filter_map(entry).collect();
    let id = object.root.at("spec.clusterID").string().map(ClusterFact::Id);
    let lists_machine_api = |list: &str| {
        object.root.at("status.capabilities").get(list).strings().iter().any(|name| name == "MachineAPI")
    };
    let is_off = lists_machine_api("knownCapabilities") && !lists_machine_api("enabledCapabilities");
    let shows_overrides = object.shows_spec() || object.root.at("spec.overrides").exists();
    let facts = [
        id,
        shows_overrides.then(|| ClusterFact::Overrides(overrides::read(object.root))),
        (!history.is_empty()).then_some(ClusterFact::VersionHistory(history)),
        is_off.then_some(ClusterFact::Topology(TopologySign::MachineApiOff)),
    ];
    add(object, "version", facts.into_iter().flatten(), out);
}

pub fn read_operator(object: &Object, out: &mut Findings) {
    let version = object.root.at("status.versions").find("name", "operator").get("version").string();
    let fact = version.map(|version| ClusterFact::Version(VersionSource::ClusterOperator, version));
    add(object, "machine-approver", fact, out);
}

pub fn read_infrastructure(object: &Object, out: &mut Findings) {
    let status = object.root.get("status");
    let platform = status.at("platformStatus.type").string().or_else(|| status.get("platform").string());
    let is_hosted = status.get("controlPlaneTopology").text() == Some("External");
    let facts = [
        status.get("infrastructureName").string().map(ClusterFact::Name),
        platform.map(ClusterFact::Platform),
        is_hosted.then_some(ClusterFact::HostedControlPlane),
    ];
    add(object, "cluster", facts.into_iter().flatten().chain(endpoints::of_infrastructure(object.root)), out);
}

pub fn read_ingress(object: &Object, out: &mut Findings) {
    add(object, "cluster", endpoints::of_ingress(object.root), out);
}

pub fn read_network(object: &Object, out: &mut Findings) {
    let kind =
        object.root.at("status.networkType").string().or_else(|| object.shows_spec().then(String::new));
    add(object, "cluster", kind.map(ClusterFact::NetworkType), out);
    add(object, "cluster", endpoints::of_network(object.root), out);
}
