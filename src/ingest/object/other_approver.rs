//! Approvers other than OpenShift's: their Deployments and Pods, the objects in which they look nodes up, and
//! the fields that only they read.

use itertools::Itertools;

use super::approver_flags;
use super::field::Field;
use super::parsed::{Object, Shown};
use crate::approvers::{PROFILES, Profile};
use crate::evidence::identity::SERVING_SIGNER;
use crate::evidence::{Address, ApproverFact, ApproverId, HostRecord, Installation, RequestExtras, Topic};
use crate::ingest::findings::Findings;

/// Reads a Deployment or a Pod, if it is an approver's.
pub fn read_workload(object: &Object, out: &mut Findings) {
    let (root, status) = (object.root, object.root.get("status"));
    let is_deployment = root.at("spec.template").exists();
    let pod = root.at(if is_deployment { "spec.template.spec" } else { "spec" });
    let found = PROFILES.iter().find_map(|profile| {
        let container = pod.get("containers").items().find(|container| runs(profile, object, *container))?;
        Some((profile, container))
    });
    let Some((profile, container)) = found else { return };
    let is_ready = match status.get("availableReplicas").count() {
        Some(available) => Some(available > 0),
        None if is_deployment => status.get("unavailableReplicas").exists().then_some(false),
        None => status.get("conditions").find("type", "Ready").get("status").text().map(|is| is == "True"),
    };
    // Where a paste may have been shortened, a setting that is missing need not be the default.
    let flags =
        if object.shown == Shown::Parts { Vec::new() } else { approver_flags::read(profile, container) };
    let installation = Installation {
        approver: profile.id,
        namespace: object.namespace().map(str::to_owned),
        name: is_deployment.then(|| object.name.to_owned()),
        replicas: is_deployment.then(|| root.at("spec.replicas").count().unwrap_or(1)),
        is_ready,
        version: container.get("image").text().and_then(version_of),
        flags,
        ..Installation::default()
    };
    out.approver(Some(profile), ApproverFact::Installed(installation), object.origin.line);
}

/// Two of three names must fit. OpenShift has a container called machine-controller, and Kubermatic's webhook has
/// the image of that name.
fn runs(profile: &Profile, object: &Object, container: Field) -> bool {
    let Some(workload) = &profile.workload else { return false };
    let image =
        container.get("image").text().and_then(|image| image.rsplit('/').next()?.split([':', '@']).next());
    let fits = [
        workload.is_named(object.name),
        container.get("name").text() == Some(workload.container),
        image == Some(workload.program),
    ];
    fits.iter().filter(|fits| **fits).count() >= 2 && !object.name.contains("webhook")
}

fn version_of(image: &str) -> Option<[u16; 3]> {
    let (_, tag) = image.split('@').next()?.rsplit_once(':')?;
    tag.trim_start_matches('v').split('.').map_while(|number| number.parse().ok()).collect_array()
}

/// Reads an object in which an approver looks nodes up. Gives the topic of such objects, if it is one.
pub fn read_host_record(root: Field, shown: Shown, line: u32, out: &mut Findings) -> Option<Topic> {
    let (group, _) = root.get("apiVersion").text()?.split_once('/')?;
    let (profile, kind) = PROFILES.iter().find_map(|profile| {
        let kind = profile.records.as_ref()?;
        (group == kind.group && root.get("kind").text() == Some(kind.kind)).then_some((profile, kind))
    })?;
    let listed = root.at("status.addresses");
    let node = root.at(kind.node_field).text().filter(|node| !node.is_empty());
    let addresses = (listed.exists() || shown == Shown::Whole).then(|| {
        listed.items().take(Address::LIMIT).filter_map(|entry| entry.get("address").string()).collect()
    });
    let record = HostRecord { approver: profile.id, node: node.map(Into::into), addresses };
    out.approver(Some(profile), ApproverFact::Host(record), line);
    Some(Topic::HostRecords)
}

/// Reads the rest of a CSR. The role matters only where it does not map to the subject.
pub fn read_extras(object: &Object, asks_as_subject: bool, out: &mut Findings) {
    let spec = object.root.get("spec");
    let role =
        spec.at("extra.canonicalArn").items().next().and_then(Field::string).filter(|_| !asks_as_subject);
    let is_serving = spec.get("signerName").text() == Some(SERVING_SIGNER);
    let expiration_seconds = spec.get("expirationSeconds").count().filter(|_| is_serving);
    if role.is_some() || expiration_seconds.is_some() {
        let extras = RequestExtras { csr: object.name.into(), expiration_seconds, role };
        out.approver(None, ApproverFact::Extras(extras), object.origin.line);
    }
}

/// The approver in whose care a Node's labels put it.
pub fn label_owner(has_label: impl Fn(&str) -> bool) -> Option<ApproverId> {
    PROFILES.iter().find(|profile| profile.node_label.is_some_and(&has_label)).map(|profile| profile.id)
}
