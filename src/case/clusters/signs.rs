//! Signs that two fingerprints that share no UID or cluster name are of two clusters. Each gives its reason.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::fingerprint::Fingerprint;
use crate::evidence::Duration;

/// A new signer takes over within minutes, or when the controller manager next runs.
const SIGNER_HANDOVER: Duration = Duration::from_hours(6);
/// A paste about so many hosts may well be about new ones, named in a new way.
const FEW_NODES: usize = 4;

pub fn labels(one: &Fingerprint, other: &Fingerprint) -> Option<String> {
    let [one, other] = [one, other].map(|print| print.names.iter().chain(&print.labels).next());
    Some(named(one?, other?))
}

pub fn named(one: &str, other: &str) -> String {
    format!("one is from cluster {one}, the other from {other}")
}

/// A control-plane node may be replaced, but not all of them between two looks at one incident.
pub fn control_planes(one: &Fingerprint, other: &Fingerprint) -> Option<String> {
    let shows_most = |print: &Fingerprint| print.lists_nodes || print.control_plane.len() > 1;
    let is_shared = |(name, uid): (&String, &Option<String>)| {
        other.control_plane.get(name).is_some_and(|theirs| theirs.is_none() || uid.is_none() || theirs == uid)
    };
    if !shows_most(one) || !shows_most(other) || one.control_plane.iter().any(is_shared) {
        return None;
    }
    let (ours, theirs) = (one.control_plane.keys().next()?, other.control_plane.keys().next()?);
    Some(if ours == theirs {
        format!("their control-plane nodes, such as {ours}, have different UIDs")
    } else {
        format!("their control-plane nodes differ, as with {ours} and {theirs}")
    })
}

/// One cluster changes its signer every few weeks, but never has two at work.
pub fn signers(one: &Fingerprint, other: &Fingerprint) -> Option<String> {
    if one.signers.keys().any(|signer| other.signers.contains_key(signer)) {
        return None;
    }
    let mut pairs = one.signers.iter().cartesian_product(&other.signers);
    let ((ours, _), (theirs, _)) =
        pairs.find(|((_, a), (_, b))| a.end.min(b.end) - a.start.max(b.start) > SIGNER_HANDOVER)?;
    Some(format!("their certificates have different signers, {ours} and {theirs}"))
}

pub fn hosts(one: &Fingerprint, other: &Fingerprint) -> Option<String> {
    if one.nodes.len().min(other.nodes.len()) <= FEW_NODES || are_named_alike(one, other) {
        return None;
    }
    let (ours, theirs) = (one.nodes.first()?, other.nodes.first()?);
    Some(format!("they have no node in common, and name them differently, as with {ours} and {theirs}"))
}

/// By their domains, or else by how the names begin.
fn are_named_alike(one: &Fingerprint, other: &Fingerprint) -> bool {
    fn domains(print: &Fingerprint) -> BTreeSet<&str> {
        print.nodes.iter().filter_map(|name| Some(name.split_once('.')?.1)).collect()
    }
    fn stems(print: &Fingerprint) -> BTreeSet<&str> {
        let names = print.nodes.iter().chain(&print.names).chain(&print.labels);
        names.filter_map(|name| name.split(|letter: char| !letter.is_alphabetic()).next()).collect()
    }
    match [one, other].map(domains) {
        [ours, theirs] if !ours.is_empty() && !theirs.is_empty() => !ours.is_disjoint(&theirs),
        _ => !stems(one).is_disjoint(&stems(other)),
    }
}
