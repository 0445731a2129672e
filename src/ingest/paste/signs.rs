//! What a paste says, in passing, of the kind of cluster that it comes from.

use itertools::Itertools;

use super::words::{Words, is_name};
use crate::evidence::{ClusterFact, ContainerState, Distribution, Fact, TopologySign};
use crate::ingest::text::{line_before, up_to};

/// Enough for a name and its version.
const PHRASE_BYTES: usize = 48;
/// A namespace has at most 63 characters, and its column is padded.
const NAMESPACE_COLUMN_BYTES: usize = 128;
const DISTRIBUTIONS: [(&str, Distribution); 8] = [
    ("eks", Distribution::Eks),
    ("gke", Distribution::Gke),
    ("aks", Distribution::Aks),
    ("talos", Distribution::Talos),
    ("talosctl", Distribution::Talos),
    ("kubeadm", Distribution::Kubernetes),
    ("kubespray", Distribution::Kubernetes),
    ("rke2", Distribution::Kubernetes),
];

/// The kind of cluster that the words at the start of `text` name.
pub fn in_prose(text: &str) -> Option<TopologySign> {
    let phrase = up_to(text, PHRASE_BYTES);
    // A name that goes on, as in `talos-1` or `eks.example.com`, is a host's.
    let mut words = Words::new(phrase).map(|word| word.trim_end_matches(|c: char| !c.is_alphanumeric()));
    let (word, next) = (words.next()?, words.next().unwrap_or_default());
    let is = |name: &str| word.eq_ignore_ascii_case(name);
    if is("hypershift") || is("rosa") && next == "HCP" || is("hosted") && next == "cluster" {
        Some(TopologySign::NamesHosted)
    } else if is("microshift") {
        // Its own version, unlike a mention, holds against the OpenShift release that it is built from.
        let is_own = next.eq_ignore_ascii_case("version") || next.trim_start_matches('v').starts_with("4.");
        let sign = if is_own { TopologySign::Runs } else { TopologySign::Names };
        Some(sign(Distribution::MicroShift))
    } else if is("microshift-version") || is("microshift.service") {
        Some(TopologySign::Runs(Distribution::MicroShift))
    } else if ["openshift", "ocp", "okd"].into_iter().any(is) {
        let is_third = next.trim_start_matches('v').starts_with("3.");
        is_third.then_some(TopologySign::Names(Distribution::OpenShift3))
    } else if word.starts_with("v1.") {
        Distribution::of_build(word).map(TopologySign::Names)
    } else {
        DISTRIBUTIONS.iter().find(|(name, _)| is(name)).map(|(_, named)| TopologySign::Names(*named))
    }
}

/// The control plane whose approver a table's row shows. `before` is the text up to the row, and `asked` the
/// namespace of the command above it.
pub fn of_row(fact: &Fact, before: &str, asked: Option<&str>) -> Option<TopologySign> {
    let is_down = match fact {
        Fact::Cluster(ClusterFact::ApproverDeployment(deployment), _) => deployment.replicas == 0,
        Fact::Cluster(ClusterFact::ApproverPod(pod), _) => {
            matches!(pod.state, ContainerState::Stopped { .. })
        }
        _ => return None,
    };
    let start = line_before(before, before.len(), NAMESPACE_COLUMN_BYTES);
    // A list of all namespaces shows every hosted approver, so only one that is down is the subject.
    let column = Words::new(start).exactly_one().ok().filter(|_| is_down);
    let namespace = asked.or(column).filter(|namespace| is_name(namespace))?;
    TopologySign::of_approver_namespace(namespace)
}
