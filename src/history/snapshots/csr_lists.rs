//! The CSRs of one snapshot, summed up so that two snapshots can be compared even when they have no request in
//! common, as a gather and the answer to a reply seldom have.

use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, HashMap, HashSet};

use itertools::Itertools;

use super::copies::Observable;
use crate::evidence::identity::is_bootstrapper;
use crate::evidence::{Csr, Duration, Evidence, SnapshotId, Span, Time};
use crate::history::tolerance::{CLOCKS_APART, KEPT_AFTER_ISSUE};

/// Each snapshot is held against no more whole lists than this, so that a paste of thousands of tables costs
/// no more than their rows.
pub const LISTS_CHECKED: usize = 16;

/// The approver lets a host join for this long after its Machine was made.
const LONGEST_JOIN: Duration = Duration::from_hours(2);

#[derive(Default)]
pub struct CsrList<'a> {
    taken: Option<Span>,
    /// Each CSR's name, and whether it is issued.
    csrs: HashMap<&'a str, bool>,
    /// Those that its CSRs are for, and its Nodes.
    hosts: HashSet<&'a str>,
    /// The hosts whose newest request of some kind has no certificate. `None` stands for any that a table's
    /// bootstrap requests do not name.
    waiting: HashSet<Option<&'a str>>,
    served: HashSet<&'a str>,
    /// So young that the cleaner has removed none of their CSRs, and the first hosts to have their names.
    new_nodes: HashSet<&'a str>,
    created: Option<Span>,
}

impl<'a> CsrList<'a> {
    /// One for each snapshot. A lone snapshot has nothing to be compared with, and gets none.
    pub fn all(evidence: &'a Evidence) -> BTreeMap<SnapshotId, Self> {
        if evidence.snapshots.len() < 2 {
            return BTreeMap::new();
        }
        let snapshots = (0..).map(SnapshotId).zip(&evidence.snapshots);
        let mut lists: BTreeMap<_, _> =
            snapshots.map(|(id, snapshot)| (id, Self { taken: snapshot.taken, ..Self::default() })).collect();
        let named = evidence.csrs.iter().filter(|csr| !csr.name.is_empty());
        for (id, csrs) in named.map(|csr| (csr.snapshot, &*csr.value)).into_group_map() {
            lists.entry(id).or_default().add_csrs(&csrs);
        }
        let machines_made = machines_with_new_names(evidence);
        for node in &evidence.nodes {
            let (list, name) = (lists.entry(node.snapshot).or_default(), &*node.value.name);
            let is_young =
                list.taken.zip(node.created).is_some_and(|(taken, made)| taken.end - made < KEPT_AFTER_ISSUE);
            // A Node that is much younger than its Machine has been registered before.
            let wait = machines_made
                .get(&(node.snapshot, name))
                .zip(node.created)
                .map(|(machine, node)| node - *machine);
            list.hosts.insert(name);
            if is_young && wait.is_some_and(|wait| wait < LONGEST_JOIN) {
                list.new_nodes.insert(name);
            }
        }
        lists
    }

    fn add_csrs(&mut self, csrs: &[&'a Csr]) {
        self.csrs = csrs.iter().map(|csr| (&*csr.name, csr.is_issued())).collect();
        self.hosts = csrs.iter().copied().filter_map(Csr::host).collect();
        self.served =
            csrs.iter().copied().filter(|csr| csr.is_issued()).filter_map(Csr::requester_node).collect();
        self.created = Span::around(csrs.iter().filter_map(|csr| csr.created));
        let is_of_kubelet =
            |csr: &&Csr| csr.host().is_some() || csr.requester.as_deref().is_some_and(is_bootstrapper);
        let newest = (csrs.iter().copied().filter(is_of_kubelet))
            .into_grouping_map_by(|csr| (Csr::host(csr), csr.signer.as_deref()))
            .max_by_key(|_, csr| (csr.created, Reverse(csr.age), csr.is_issued()));
        self.waiting = newest.into_values().filter(|csr| is_unfinished(csr)).map(Csr::host).collect();
    }

    pub fn is_empty(&self) -> bool {
        self.csrs.is_empty()
    }

    /// Whether both show the same CSRs, equally far on.
    pub fn repeats(&self, other: &Self) -> bool {
        self.csrs == other.csrs
    }

    /// False if both name hosts, and they have neither a host nor a CSR in common.
    pub fn may_be_of_one_cluster(&self, other: &Self) -> bool {
        self.hosts.is_empty() || other.hosts.is_empty() || self.shares_host(other) || self.shares_csr(other)
    }

    fn shares_host(&self, other: &Self) -> bool {
        !self.hosts.is_disjoint(&other.hosts)
    }

    fn shares_csr(&self, other: &Self) -> bool {
        self.csrs.keys().any(|name| other.csrs.contains_key(name))
    }

    /// When it was taken, relative to a whole list of the same cluster that has none of its CSRs. Each of those
    /// was then deleted before that list, or made after it. `whole_saw` is the latest time in that list.
    pub fn compare_with_whole(&self, whole: &Self, whole_saw: Option<Time>) -> Option<Ordering> {
        if !self.shares_host(whole) || self.shares_csr(whole) {
            return None;
        }
        let taken_by = whole.taken.map(|taken| taken.start - CLOCKS_APART);
        match self.created {
            Some(created) if Some(created.end) < taken_by => Some(Ordering::Less),
            Some(created) => {
                let seen = whole_saw.max(taken_by)?;
                (created.start > seen).then_some(Ordering::Greater)
            }
            // A table has no times, but a new Node's certificate would still be in the list.
            None => (!self.served.is_disjoint(&whole.new_nodes)).then_some(Ordering::Greater),
        }
    }

    /// Whether a host waits for this CSR here, while by a whole list it waits for nothing.
    pub fn is_contradicted(&self, csr: &Csr, whole: &Self) -> bool {
        let host = csr.host();
        let may_wait_there = match host {
            Some(_) => whole.waiting.contains(&host) || whole.waiting.contains(&None),
            None => !whole.waiting.is_empty(),
        };
        let waits_here = is_unfinished(csr) && self.waiting.contains(&host);
        waits_here && !may_wait_there && !whole.csrs.contains_key(&*csr.name)
    }
}

/// When each node's Machine was made, where that gave the host a name of its own. A bare metal host, or one that
/// people set up, keeps its name when it is installed again.
fn machines_with_new_names(evidence: &Evidence) -> HashMap<(SnapshotId, &str), Time> {
    let of_sets = evidence.machines.iter().filter(|machine| {
        machine.provisioning.machine_set.is_some() && machine.provisioning.bare_metal_host.is_none()
    });
    of_sets
        .filter_map(|machine| Some(((machine.snapshot, &**machine.linked_node()?), machine.created?)))
        .collect()
}

fn is_unfinished(csr: &Csr) -> bool {
    csr.status.as_ref().is_some_and(|status| status.issued == Some(false) || status.conditions.is_empty())
}
