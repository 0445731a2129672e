//! The facts of a case, as they were read. Nothing here is merged, changed or taken away.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;

use super::{
    ApproverFact, AuditLog, BareMetalHost, Certificate, ClusterFact, ConfigServerLog, ControllerError, Csr,
    Decoded, Egress, Expiry, HostLog, Log, Machine, Node, Observation, Origin, Problem, Snapshot, SnapshotId,
    Source, SourcePath, Sourced, Symptom, Topic,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact {
    Csr(Box<Csr>),
    Machine(Machine),
    Node(Node),
    Egress(Egress),
    BareMetalHost(Box<BareMetalHost>),
    ControllerError(Box<ControllerError>),
    ConfigServerLog(Box<ConfigServerLog>),
    Cluster(ClusterFact, Origin),
    Log(Arc<Log>),
    Symptom(Symptom),
    HostLog(Box<HostLog>),
    Expiry(Expiry),
    /// A kubelet's serving certificate that came with no CSR around it.
    Held(Box<Sourced<Certificate>>),
    /// A request or certificate in a file that holds nothing else.
    Decoded(Box<Sourced<Decoded>>),
    Audit(AuditLog),
    Approver(Box<Sourced<ApproverFact>>),
    /// The list that starts here holds everything of this topic.
    Listed(Topic, Origin),
    /// Something of this topic was lost from this file or archive.
    Damaged(Topic, SourcePath),
    /// The facts that follow belong to this snapshot.
    Snapshot(Snapshot),
}

/// What some files yielded.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    pub facts: Vec<Fact>,
    pub sources: Vec<Source>,
    pub problems: Vec<Problem>,
}

/// Every observation of a case, in the order of adding. `history` works out what they come to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Evidence {
    pub snapshots: Vec<Snapshot>,
    pub csrs: Vec<Observation<Csr>>,
    pub machines: Vec<Observation<Machine>>,
    pub nodes: Vec<Observation<Node>>,
    pub egress: Vec<Observation<Egress>>,
    pub bare_metal_hosts: Vec<Observation<BareMetalHost>>,
    pub controller_errors: Vec<Observation<ControllerError>>,
    pub config_server_logs: Vec<Observation<ConfigServerLog>>,
    pub cluster: Vec<Observation<Sourced<ClusterFact>>>,
    pub logs: Vec<Observation<Log>>,
    pub symptoms: Vec<Observation<Symptom>>,
    pub host_logs: Vec<Observation<HostLog>>,
    pub expiries: Vec<Observation<Expiry>>,
    pub held: Vec<Observation<Sourced<Certificate>>>,
    pub decoded: Vec<Observation<Sourced<Decoded>>>,
    pub audit: Vec<Observation<AuditLog>>,
    pub approvers: Vec<Observation<Sourced<ApproverFact>>>,
    /// By path.
    pub sources: Vec<Source>,
    pub problems: Vec<Problem>,
}

impl Fact {
    /// The file that it was read from.
    pub fn source(&self) -> &SourcePath {
        match self {
            Self::Csr(csr) => &csr.origin.source,
            Self::Machine(Machine { origin, .. })
            | Self::Node(Node { origin, .. })
            | Self::Egress(Egress { origin, .. })
            | Self::Symptom(Symptom { origin, .. })
            | Self::Expiry(Expiry { origin, .. })
            | Self::Cluster(_, origin)
            | Self::Listed(_, origin) => &origin.source,
            Self::Log(log) => &log.source,
            Self::HostLog(log) => &log.source,
            Self::Held(held) => &held.origin.source,
            Self::Decoded(decoded) => &decoded.origin.source,
            Self::Approver(fact) => &fact.origin.source,
            Self::Audit(log) => &log.source,
            Self::BareMetalHost(host) => &host.origin.source,
            Self::ControllerError(error) => &error.origin.source,
            Self::ConfigServerLog(log) => &log.source,
            Self::Damaged(_, source) | Self::Snapshot(Snapshot { source, .. }) => source,
        }
    }
}

impl Reading {
    /// Frees the files' text, which only the source viewer shows.
    pub fn without_text(mut self) -> Self {
        self.sources.iter_mut().for_each(|source| source.text = None);
        for fact in &mut self.facts {
            if let Fact::Audit(log) = fact {
                log.events.iter_mut().for_each(|event| Arc::make_mut(event).text = None);
            }
        }
        self
    }

    pub fn append(&mut self, mut other: Self) {
        self.facts.append(&mut other.facts);
        self.sources.append(&mut other.sources);
        self.problems.append(&mut other.problems);
    }
}

impl Evidence {
    /// Adds a reading. Facts that come before any snapshot are taken for one gather.
    pub fn add(&mut self, reading: Reading) {
        if reading.facts.first().is_some_and(|fact| !matches!(fact, Fact::Snapshot(_))) {
            self.snapshots.push(Snapshot::default());
        }
        reading.facts.into_iter().for_each(|fact| self.observe(fact));
        self.problems.extend(reading.problems);
        self.problems.sort();
        self.problems.dedup();
        self.sources.extend(reading.sources);
        self.sources.sort_by(|a, b| (&a.path, a.used).cmp(&(&b.path, b.used)));
        self.sources.dedup_by(|later, earlier| later.path == earlier.path);
    }

    /// Adds a fact to the newest snapshot.
    fn observe(&mut self, fact: Fact) {
        fn push<T>(list: &mut Vec<Observation<T>>, value: impl Into<Arc<T>>, snapshot: SnapshotId) {
            list.push(Observation { value: value.into(), snapshot });
        }
        let id = SnapshotId(self.snapshots.len().saturating_sub(1));
        match (fact, self.snapshots.last_mut()) {
            (Fact::Snapshot(snapshot), _) => self.snapshots.push(snapshot),
            (_, None) => {}
            (Fact::Listed(topic, _), Some(snapshot)) => snapshot.listed.extend([topic]),
            (Fact::Damaged(topic, _), Some(snapshot)) => snapshot.damaged.extend([topic]),
            (Fact::Cluster(ClusterFact::Gathered(span), _), Some(snapshot)) => {
                snapshot.taken = Some(snapshot.taken.map_or(span, |taken| taken.union(span)));
            }
            (Fact::Cluster(value, origin), _) => push(&mut self.cluster, Sourced { value, origin }, id),
            (Fact::Csr(csr), _) => push(&mut self.csrs, csr, id),
            (Fact::Machine(machine), _) => push(&mut self.machines, machine, id),
            (Fact::Node(node), _) => push(&mut self.nodes, node, id),
            (Fact::Egress(egress), _) => push(&mut self.egress, egress, id),
            (Fact::Log(log), _) => push(&mut self.logs, log, id),
            (Fact::Symptom(symptom), _) => push(&mut self.symptoms, symptom, id),
            (Fact::HostLog(log), _) => push(&mut self.host_logs, log, id),
            (Fact::Expiry(expiry), _) => push(&mut self.expiries, expiry, id),
            (Fact::Held(held), _) => push(&mut self.held, held, id),
            (Fact::Decoded(decoded), _) => push(&mut self.decoded, decoded, id),
            (Fact::Approver(fact), _) => push(&mut self.approvers, fact, id),
            (Fact::Audit(log), _) => push(&mut self.audit, log, id),
            (Fact::BareMetalHost(host), _) => push(&mut self.bare_metal_hosts, host, id),
            (Fact::ControllerError(error), _) => push(&mut self.controller_errors, error, id),
            (Fact::ConfigServerLog(log), _) => push(&mut self.config_server_logs, log, id),
        }
    }

    /// Records the user's word that some snapshots are later than others. Those that are added afterwards get no
    /// place in that order.
    pub fn put_in_order(&mut self, earlier: &[SnapshotId], later: &[SnapshotId]) {
        let ranks = self.ranks();
        let lowest = ranks.values().min().map_or(0, |rank| rank.saturating_sub(1));
        let highest = ranks.values().max().map_or(1, |rank| rank.saturating_add(1));
        let must_rise = earlier.iter().any(|id| ranks.contains_key(id));
        let lowered = earlier.iter().filter(|id| !ranks.contains_key(id)).map(|id| (*id, lowest));
        let raised = later.iter().filter(|id| must_rise || !ranks.contains_key(id)).map(|id| (*id, highest));
        for (snapshot, rank) in lowered.chain(raised) {
            let value = Arc::new(Sourced { value: ClusterFact::Rank(rank), origin: Origin::default() });
            self.cluster.push(Observation { value, snapshot });
        }
    }

    /// Of the snapshots that have been put in order.
    pub fn ranks(&self) -> HashMap<SnapshotId, i32> {
        let rank = |fact: &Observation<Sourced<ClusterFact>>| match fact.value.value {
            ClusterFact::Rank(rank) => Some((fact.snapshot, rank)),
            _ => None,
        };
        self.cluster.iter().filter_map(rank).into_grouping_map().max()
    }

    /// The evidence of some snapshots alone, without its files. The others are left in place, empty.
    pub fn of_snapshots(&self, is_wanted: impl Fn(SnapshotId) -> bool) -> Self {
        fn only<T: Clone>(
            all: &[Observation<T>],
            wanted: &dyn Fn(SnapshotId) -> bool,
        ) -> Vec<Observation<T>> {
            all.iter().filter(|observation| wanted(observation.snapshot)).cloned().collect()
        }
        let snapshot = |(at, snapshot): (usize, &Snapshot)| {
            if is_wanted(SnapshotId(at)) { snapshot.clone() } else { Snapshot::default() }
        };
        Self {
            snapshots: self.snapshots.iter().enumerate().map(snapshot).collect(),
            csrs: only(&self.csrs, &is_wanted),
            machines: only(&self.machines, &is_wanted),
            nodes: only(&self.nodes, &is_wanted),
            egress: only(&self.egress, &is_wanted),
            cluster: only(&self.cluster, &is_wanted),
            logs: only(&self.logs, &is_wanted),
            symptoms: only(&self.symptoms, &is_wanted),
            host_logs: only(&self.host_logs, &is_wanted),
            expiries: only(&self.expiries, &is_wanted),
            held: only(&self.held, &is_wanted),
            decoded: only(&self.decoded, &is_wanted),
            audit: only(&self.audit, &is_wanted),
            bare_metal_hosts: only(&self.bare_metal_hosts, &is_wanted),
            controller_errors: only(&self.controller_errors, &is_wanted),
            config_server_logs: only(&self.config_server_logs, &is_wanted),
            approvers: only(&self.approvers, &is_wanted),
            sources: Vec::new(),
            problems: Vec::new(),
        }
    }

    /// Whether there is anything to say. An empty list of CSRs is an answer too.
    pub fn is_usable(&self) -> bool {
        !(self.csrs.is_empty() && self.decoded.is_empty() && self.held.is_empty() && self.expiries.is_empty())
            || self.shows_cluster()
    }

    /// Whether it holds more than requests and certificates on their own.
    pub fn shows_cluster(&self) -> bool {
        self.csrs.iter().any(|csr| !csr.name.is_empty())
            || !(self.machines.is_empty() && self.nodes.is_empty() && self.symptoms.is_empty())
            || !self.host_logs.is_empty()
            || self.snapshots.iter().any(|snapshot| snapshot.listed.contains(&Topic::Csrs))
            || self.logs.iter().any(|log| !log.events.is_empty())
            || self.audit.iter().any(|log| !log.events.is_empty())
            || !(self.bare_metal_hosts.is_empty() && self.controller_errors.is_empty())
            || self.config_server_logs.iter().any(|log| !log.requests.is_empty())
            || self.approvers.iter().any(|fact| matches!(fact.value.value, ApproverFact::Ruling(_)))
    }

    pub fn source(&self, path: &str) -> Option<&Source> {
        self.sources.get(self.sources.binary_search_by(|source| (*source.path).cmp(path)).ok()?)
    }
}
