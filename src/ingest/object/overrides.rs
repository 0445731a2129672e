//! The ClusterVersion's overrides, by which people stop its operator from restoring the approver.

use itertools::Itertools;

use super::field::Field;
use crate::evidence::identity::APPROVER_NAMESPACE;
use crate::evidence::{Override, Overrides};

pub fn read(cluster_version: Field) -> Overrides {
    let judge = |entry: Field| {
        let text = |key| entry.get(key).text().unwrap_or_default();
        let is_deployment = text("kind").to_ascii_lowercase().starts_with("deploy");
        let is_meant =
            text("name") == "machine-approver" && is_deployment && entry.get("unmanaged").is_true();
        is_meant.then(|| match text("group") {
            _ if text("kind") != "Deployment" => Override::OtherKind,
            _ if text("namespace") != APPROVER_NAMESPACE => Override::OtherNamespace,
            "apps" => Override::Exact,
            "apps/v1" => Override::GroupWithVersion,
            _ => Override::OtherGroup,
        })
    };
    let owners = cluster_version.at("metadata.managedFields").items();
    let owners = owners.filter(|owner| owner.at("fieldsV1.f:spec.f:overrides").exists());
    Overrides {
        of_approver: cluster_version
            .at("spec.overrides")
            .items()
            .filter_map(judge)
            .sorted()
            .dedup()
            .collect(),
        set: owners.filter_map(|owner| owner.get("time").time()).max(),
    }
}
