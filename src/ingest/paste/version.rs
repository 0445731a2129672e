//! The release that a report states in its prose.

use super::words::Words;
use crate::evidence::{Release, VersionSource};

const LABELS: [&str; 8] =
    ["version", "ocp", "okd", "openshift", "release", "platform", "applicable", "payload"];
const PRODUCTS: [&str; 3] = ["ocp", "okd", "openshift"];
/// Words before a label that make it the version of something else.
const OTHERS: [&str; 8] = ["client", "kernel", "target", "in", "operator", "wmco", "kustomize", "podman"];
const NOUNS: [&str; 5] = ["cluster", "install", "installation", "nightly", "build"];

/// The version at the start of `text`, if the words around it show it to be the cluster's.
pub fn stated<'a>(before: &str, text: &'a str) -> Option<(VersionSource, &'a str)> {
    let mut words = Words::new(text.strip_prefix('v').unwrap_or(text));
    let is_fourth = words.rest().starts_with("4.");
    if !is_fourth && !words.rest().starts_with("5.") {
        return None;
    }
    let version = words.next()?.trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
    // The kernel of RHEL 8 is 4.18.
    version.parse::<Release>().ok().filter(|_| !version.contains(".el"))?;
    let mut earlier = before.rsplit(|c: char| !c.is_alphanumeric()).take(40).filter(|word| !word.is_empty());
    let (label, qualifier) = (earlier.next().unwrap_or_default(), earlier.next().unwrap_or_default());
    let is_among = |word: &str, list: &[&str]| list.iter().any(|known| known.eq_ignore_ascii_case(word));
    let is_labelled = is_among(label, &LABELS);
    if is_labelled && qualifier == "Server" {
        return Some((VersionSource::ClusterVersion, version));
    }
    let is_ours = if !is_fourth {
        // Kernels, Podman and Kustomize are at 5 too, so only OpenShift's own name vouches for one.
        is_among(label, &PRODUCTS)
            || is_labelled && is_among(qualifier, &PRODUCTS)
            || version.contains("nightly")
    } else if is_labelled {
        label.starts_with(['O', 'o']) || !is_among(qualifier, &OTHERS)
    } else {
        ["nightly", "okd", ".ci-"].iter().any(|mark| version.contains(mark))
            || is_among(label, &["on", "running"]) && version.matches('.').count() == 2
            || words.next().is_some_and(|noun| is_among(noun.trim_end_matches(['.', ',']), &NOUNS))
    };
    is_ours.then_some((VersionSource::Stated, version))
}
