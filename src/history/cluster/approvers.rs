//! Which other approvers a cluster has, how they are set up, and what they said of each request.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;

use super::topology::Topology;
use crate::approvers::{PROFILES, Profile, Remit, Review, ReviewInput, profile, read_condition};
use crate::evidence::{
    ApproverFact, ApproverId, Condition, Csr, CsrName, HostRecord, Installation, Known, NodeName,
    RequestExtras, Ruling, Sourced, Stamp, Time, Topic, Whereabouts,
};
use crate::history::History;
use crate::history::logs::years::with_year;

#[derive(Debug, Default)]
pub struct OtherApprovers {
    /// Those of each request, oldest first. The ones that name no request are under the empty name.
    pub rulings: BTreeMap<CsrName, Vec<Sourced<Ruling>>>,
    /// All that is known of each approver's Deployment and Pods, as one.
    pub installations: BTreeMap<ApproverId, Sourced<Installation>>,
    pub records: BTreeMap<NodeName, Sourced<HostRecord>>,
    pub extras: HashMap<CsrName, RequestExtras>,
    /// The one that judges serving requests where the machine approver does not run.
    pub serving: Option<&'static Profile>,
    /// The nodes that have an approver of their own beside the machine approver.
    own_nodes: HashMap<NodeName, &'static Profile>,
    /// When each that shows in the input last decided on a request, if that is known.
    seen: BTreeMap<&'static Profile, Option<Time>>,
}

impl History {
    pub fn other_approvers(&self) -> &OtherApprovers {
        self.other_approvers.get_or_init(|| {
            let mut all = OtherApprovers::default();
            self.gather_approver_facts(&mut all);
            self.note_conditions_and_labels(&mut all);
            all.serving = all.choose_serving(&self.topology);
            all
        })
    }

    /// The approver that wrote a condition, and what it says there.
    pub fn writer_of(&self, condition: &Condition) -> Option<(&'static Profile, Ruling)> {
        read_condition(condition).filter(|(profile, _)| {
            !profile.needs_second_sign()
                || profile.distribution.is_some_and(|own| self.topology == Topology::Other(own))
        })
    }

    /// The approver of a node's serving requests, where that is not the machine approver.
    pub fn other_approver_for(&self, node: &str) -> Option<&'static Profile> {
        let all = self.other_approvers();
        if self.topology.has_machine_approver() {
            all.own_nodes.get(node).copied().filter(|_| self.machine_of(node).is_none())
        } else {
            all.serving
        }
    }

    /// An approver of its own nodes that runs here, or comes with every cluster of this kind.
    pub fn possible_node_approver(&self) -> Option<&'static Profile> {
        let may_run =
            |profile: &&Profile| self.is_hosted() || self.other_approvers().seen.contains_key(profile);
        PROFILES.iter().copied().filter(|profile| profile.has_own_nodes()).find(may_run)
    }

    pub fn installation_of(&self, profile: &Profile) -> Option<&Sourced<Installation>> {
        self.other_approvers().installations.get(&profile.id)
    }

    /// The approver's checks on a request for this node, with the objects as gathered.
    pub fn review<'a>(&'a self, profile: &Profile, csr: &'a Csr, node: &str) -> Review<'a> {
        let all = self.other_approvers();
        let record = match all.records.get(node).filter(|record| record.value.approver == profile.id) {
            Some(record) => Known::Present(&record.value),
            None if !node.is_empty()
                && !self.is_obfuscated()
                && self.is_complete(Topic::HostRecords, node) =>
            {
                Known::Absent
            }
            None => Known::Unknown(Topic::HostRecords),
        };
        // Names were rewritten in the settings and not in the request, so comparing them would prove nothing.
        let installation =
            self.installation_of(profile).map(|own| &own.value).filter(|_| !self.is_obfuscated());
        profile.review(ReviewInput { csr, extras: all.extras.get(&csr.name), installation, record })
    }

    fn gather_approver_facts(&self, all: &mut OtherApprovers) {
        let newest_first = self.evidence.approvers.iter().sorted_by_key(|seen| {
            // Within one snapshot a Deployment says more than a Pod, and a Pod that works more than one that fails.
            let weight = match &seen.value.value {
                ApproverFact::Installed(own) => (own.replicas.is_some(), own.is_ready),
                _ => (false, None),
            };
            Reverse((self.sequence.position(seen.snapshot), weight))
        });
        for Sourced { value, origin } in newest_first.map(|seen| &*seen.value) {
            let origin = origin.clone();
            match value {
                ApproverFact::Ruling(ruling) => {
                    // A kubelet's journal names its host, which need not be spelled as its Node is.
                    let node = ruling.node.as_ref().and_then(|node| match ruling.csr.is_empty() {
                        true => self.node_at(&Whereabouts::Host(node.clone())),
                        false => Some(node.clone()),
                    });
                    let time = with_year(ruling.stamp, self.now.filter(|_| !self.year_guessed));
                    let value =
                        Ruling { node, stamp: time.map_or(Stamp::Missing, Stamp::Exact), ..ruling.clone() };
                    all.note(value.approver, value.time());
                    all.rulings.entry(value.csr.clone()).or_default().push(Sourced { value, origin });
                }
                ApproverFact::Installed(older) => {
                    all.note(older.approver, None);
                    let older = Sourced { value: older.clone(), origin };
                    let known =
                        all.installations.entry(older.value.approver).or_insert_with(|| older.clone());
                    fill_in(known, older);
                }
                ApproverFact::Host(record) => {
                    all.note(record.approver, None);
                    if let Some(node) = &record.node {
                        all.records.entry(node.clone()).or_insert(Sourced { value: record.clone(), origin });
                        all.note_own_node(node, record.approver);
                    }
                }
                ApproverFact::Extras(extras) => drop(all.extras.insert(extras.csr.clone(), extras.clone())),
            }
        }
        for rulings in all.rulings.values_mut() {
            rulings.sort_by(|a, b| (a.value.time(), &a.origin).cmp(&(b.value.time(), &b.origin)));
        }
    }

    fn note_conditions_and_labels(&self, all: &mut OtherApprovers) {
        for csr in &self.latest.csrs {
            for (profile, ruling) in csr.conditions().iter().filter_map(|condition| self.writer_of(condition))
            {
                all.note(profile.id, ruling.time());
                if let Some(node) = csr.subject_node().or(csr.requester_node()) {
                    all.note_own_node(node, profile.id);
                }
            }
        }
        for (node, approver) in self.latest.nodes.iter().filter_map(|node| Some((&node.name, node.approver?)))
        {
            all.note(approver, None);
            all.note_own_node(node, approver);
        }
    }
}

impl OtherApprovers {
    pub fn rulings_on(&self, csr: &str) -> &[Sourced<Ruling>] {
        self.rulings.get(csr).map_or(&[], Vec::as_slice)
    }

    fn note(&mut self, approver: ApproverId, decided: Option<Time>) {
        if let Some(profile) = profile(approver) {
            let last = self.seen.entry(profile).or_default();
            *last = decided.max(*last);
        }
    }

    fn note_own_node(&mut self, node: &str, approver: ApproverId) {
        if let Some(profile) = profile(approver).filter(|profile| profile.has_own_nodes()) {
            self.own_nodes.insert(node.into(), profile);
        }
    }

    /// Of several, one that is deployed now, and then the one that decided last.
    fn choose_serving(&self, topology: &Topology) -> Option<&'static Profile> {
        let installation = |profile: &Profile| self.installations.get(&profile.id).map(|own| &own.value);
        let is_built_in = |profile: &&Profile| {
            profile.remit == Remit::BuiltIn
                && profile.distribution.is_some_and(|own| *topology == Topology::Other(own))
        };
        let seen = self.seen.iter().map(|(profile, decided)| (*profile, *decided));
        let at_work = seen.filter(|(profile, _)| {
            profile.serves_cluster() && !profile.flag_values(installation(profile)).is_switched_off()
        });
        let chosen = at_work.max_by_key(|(profile, decided)| {
            let is_deployed = installation(profile).is_some_and(|own| own.replicas > Some(0));
            (is_deployed, *decided, installation(profile).is_some())
        });
        let chosen =
            chosen.map(|(profile, _)| profile).or_else(|| PROFILES.iter().copied().find(is_built_in));
        chosen.filter(|_| !topology.has_machine_approver())
    }
}

/// Adds what only an older or lesser sighting shows. The one with the settings is cited.
fn fill_in(known: &mut Sourced<Installation>, older: Sourced<Installation>) {
    let (own, Sourced { value: older, origin }) = (&mut known.value, older);
    if own.replicas.is_none() && own.is_ready.is_none() {
        (own.replicas, own.is_ready, known.origin) = (older.replicas, older.is_ready, origin.clone());
    }
    if own.flags.is_empty() && !older.flags.is_empty() {
        (own.flags, own.attested, own.version, known.origin) =
            (older.flags, older.attested, older.version, origin);
    }
    own.namespace = own.namespace.take().or(older.namespace);
    own.name = own.name.take().or(older.name);
}
