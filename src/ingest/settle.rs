//! Conclusions that need every file of a load. None depends on the order of the files.

use std::collections::BTreeSet;

use itertools::Itertools;
use memchr::memmem;

use super::audit;
use super::findings::LISTABLE;
use super::layout::{self, Role};
use super::limits::{self, Exceeded};
use super::snapshots::{divide, folders_above, tree_top};
use crate::evidence::{ClusterFact, Fact, Origin, Problem, Reading, SourcePath, SourceUse, Topic};

const GUEST_FOLDER: &str = "hostedcluster-";
/// Only `hypershift dump` puts logs here.
const HOSTED_LOGS: &str = "/core/pods/logs/";

/// Finishes a load, once all of its readings are appended.
pub fn settle(reading: &mut Reading) {
    let management = management_files(reading);
    leave_out_management_cluster(reading, &management);
    let paths = reading.sources.iter().map(|source| &source.path).filter(|path| !management.contains(*path));
    let lists = paths.filter_map(|path| Some((layout::listed_by(path)?, path)));
    let mut listed = lists.unique_by(|(topic, path)| (*topic, tree_top(path).unwrap_or(path))).collect_vec();
    // The Machines of a hosted cluster live elsewhere, so its own empty namespace proves nothing.
    let is_hosted =
        reading.facts.iter().any(|fact| matches!(fact, Fact::Cluster(ClusterFact::HostedControlPlane, _)));
    if is_hosted && !reading.facts.iter().any(|fact| matches!(fact, Fact::Machine(_))) {
        listed.retain(|(topic, _)| *topic != Topic::Machines);
    }
    let listed =
        listed.into_iter().map(|(topic, path)| Fact::Listed(topic, Origin { source: path.clone(), line: 0 }));
    reading.facts.extend(listed);
    reading.facts.sort_by_cached_key(|fact| fact.source().clone());
    limit_objects(reading);
    reading.facts = divide(std::mem::take(&mut reading.facts));
    reading.facts.extend(audit::observations(&reading.facts));
}

/// Whether [`settle`] learns anything from this path, even if its file is skipped.
pub(super) fn is_telling(path: &str) -> bool {
    layout::listed_by(path).is_some() || hypershift_root(path).is_some()
}

/// The folder at the top of a HyperShift dump, if this path shows one.
fn hypershift_root(path: &str) -> Option<&str> {
    let has = |part: &&str| memmem::find(path.as_bytes(), part.as_bytes()).is_some();
    [GUEST_FOLDER, HOSTED_LOGS].into_iter().find(has)?;
    let (root, rest) =
        path.split_once("namespaces/").or_else(|| path.split_once("cluster-scoped-resources/"))?;
    let above = root.trim_end_matches('/').trim_end_matches(|c| c != '/');
    if root.strip_prefix(above)?.starts_with(GUEST_FOLDER) {
        Some(above)
    } else {
        rest.contains(HOSTED_LOGS).then_some(root)
    }
}

/// The files of a HyperShift dump that describe the cluster that hosts the control plane.
fn management_files(reading: &Reading) -> BTreeSet<SourcePath> {
    let paths = || reading.sources.iter().map(|source| &source.path);
    let roots: BTreeSet<&str> = paths().filter_map(|path| hypershift_root(path)).collect();
    let is_management = |rest: &str| {
        ["cluster-scoped-resources/", "namespaces/openshift-"].iter().any(|folder| rest.starts_with(folder))
    };
    let in_a_root = |path: &&SourcePath| {
        folders_above(path)
            .any(|root| roots.contains(root) && path.strip_prefix(root).is_some_and(is_management))
    };
    paths().filter(in_a_root).cloned().collect()
}

fn leave_out_management_cluster(reading: &mut Reading, management: &BTreeSet<SourcePath>) {
    reading.facts.retain(|fact| !management.contains(fact.source()));
    for source in reading.sources.iter_mut().filter(|source| management.contains(&source.path)) {
        (source.used, source.text) = (SourceUse::Skipped, None);
    }
    let paths = reading.sources.iter().map(|source| &source.path);
    let hosted = paths.filter(|path| path.contains(HOSTED_LOGS) && matches!(Role::of(path), Role::Log(_)));
    if let Some(source) = hosted.chain(management).min().cloned() {
        reading.facts.push(Fact::Cluster(ClusterFact::HostedControlPlane, Origin { source, line: 0 }));
    }
}

fn limit_objects(reading: &mut Reading) {
    let is_object =
        |fact: &Fact| matches!(fact, Fact::Csr(_) | Fact::Machine(_) | Fact::Node(_) | Fact::Egress(_));
    let Some(first_over) = reading.facts.iter().filter(|fact| is_object(fact)).nth(limits::OBJECTS) else {
        return;
    };
    let message = format!("Objects from here on were left out: {}.", Exceeded::Objects);
    reading.problems.push(Problem { source: first_over.source().clone(), message });
    let mut objects = 0;
    reading.facts.retain(|fact| {
        objects += usize::from(is_object(fact));
        objects <= limits::OBJECTS || !is_object(fact)
    });
    // The empty path lies above every file.
    reading.facts.splice(..0, LISTABLE.map(|topic| Fact::Damaged(topic, SourcePath::default())));
}
