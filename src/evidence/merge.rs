//! Joins the observations of one object. Names are reused, so differing UIDs keep CSRs apart.

use std::cmp::Reverse;
use std::mem::take;

use super::{Csr, CsrStatus, Known, Machine, Node, RequestBody};

pub fn merge_csrs(csrs: &mut Vec<Csr>) {
    csrs.sort_by(|a, b| (&a.name, Reverse(a.form), a).cmp(&(&b.name, Reverse(b.form), b)));
    csrs.dedup_by(|other, best| {
        let same = if best.name.is_empty() {
            other.name.is_empty() && other.request == best.request && other.uid == best.uid
        } else {
            other.name == best.name && (other.uid.is_none() || best.uid.is_none() || other.uid == best.uid)
        };
        if same {
            fill_csr(best, take(other));
        }
        same
    });
    drop_repeated_requests(csrs);
}

/// A bare request that a fuller copy also holds, as when `openssl req` follows the YAML or PEM, adds nothing.
fn drop_repeated_requests(csrs: &mut Vec<Csr>) {
    let named = csrs.split_off(csrs.partition_point(|csr| csr.name.is_empty()));
    let (mut encoded, mut printed): (Vec<_>, Vec<_>) = take(csrs)
        .into_iter()
        .partition(|csr| csr.decoded().is_some_and(|request| request.signature.is_some()));
    encoded.retain(|bare| !repeats(bare, &named));
    printed.retain(|bare| !repeats(bare, &named) && !repeats(bare, &encoded));
    *csrs = encoded.into_iter().chain(printed).chain(named).collect();
}

fn repeats(bare: &Csr, fuller: &[Csr]) -> bool {
    let Some(bare) = bare.decoded().filter(|_| bare.uid.is_none()) else { return false };
    fuller.iter().filter_map(Csr::decoded).any(|request| match (&bare.key, &request.key) {
        (Some(one), Some(other)) => one == other,
        _ => bare.names == request.names && (bare.subject.is_none() || bare.subject == request.subject),
    })
}

fn fill_csr(best: &mut Csr, other: Csr) {
    fill(&mut best.uid, other.uid);
    fill(&mut best.created, other.created);
    fill(&mut best.signer, other.signer);
    fill(&mut best.requester, other.requester);
    fill(&mut best.groups, other.groups);
    fill(&mut best.usages, other.usages);
    best.age = best.age.max(other.age);
    if best.request == RequestBody::NotShown {
        best.request = other.request;
    }
    // A CSR only ever gains conditions and a certificate, so the one that has more is the later one.
    let progress = |status: &CsrStatus| (status.issued == Some(true), status.conditions.len());
    match (&mut best.status, other.status) {
        (Some(kept), Some(mut later)) if progress(&later) > progress(kept) => {
            for condition in &mut later.conditions {
                if let Some(fuller) = kept.conditions.iter().find(|kept| kept.kind == condition.kind) {
                    condition.clone_from(fuller);
                }
            }
            *kept = later;
        }
        (kept, other) => fill(kept, other),
    }
}

/// Keeps the latest copy of each Machine: the youngest, then the one updated last, then the fullest.
pub fn merge_machines(machines: &mut Vec<Machine>) {
    machines.sort_by_cached_key(|machine| {
        let linked = matches!(machine.node, Known::Present(_));
        let addresses = machine.addresses.as_ref().map(Vec::len);
        let freshness = (machine.form, machine.created, machine.updated_hint, linked, addresses);
        (
            machine.api,
            format!("{}/{}", machine.namespace, machine.name),
            Reverse(freshness),
            machine.origin.clone(),
        )
    });
    machines.dedup_by(|other, best| {
        let same = (other.api, &other.namespace, &other.name) == (best.api, &best.namespace, &best.name);
        if same {
            fill(&mut best.addresses, other.addresses.take());
            if matches!(best.node, Known::Unknown(_)) {
                best.node = other.node.clone();
            }
        }
        same
    });
}

pub fn merge_nodes(nodes: &mut Vec<Node>) {
    nodes.sort_by(|a, b| {
        (&a.name, Reverse((a.form, a.created)), a).cmp(&(&b.name, Reverse((b.form, b.created)), b))
    });
    nodes.dedup_by(|other, best| {
        let same = other.name == best.name;
        if same {
            fill(&mut best.addresses, other.addresses.take());
            fill(&mut best.kubelet_version, other.kubelet_version.take());
            fill(&mut best.ready, other.ready);
        }
        same
    });
}

fn fill<T>(kept: &mut Option<T>, other: Option<T>) {
    if kept.is_none() {
        *kept = other;
    }
}
