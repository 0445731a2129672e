//! Everything concluded about a case, and a handle on one CSR of it.

use std::cmp::Reverse;
use std::sync::{Mutex, OnceLock};

use itertools::Itertools;

use super::approvers::responsible;
use super::cause::{Cause, Code};
use super::cluster::causes as cluster;
use super::cluster::health::Health;
use super::danger::{Danger, Stage, Threat};
use super::finding::{Finding, FindingGroup};
use super::hosts::change::{self, Change, NodeState};
use super::hosts::findings::of_unnamed_hosts;
use super::hosts::nodes::{self, NodeDiagnosis};
use super::hosts::situation::Situation;
use super::ids::{CsrId, NodeId};
use super::plan::{Advice, ToConfirm, Wave};
use super::requests::facts::{Approver, CsrFacts};
use super::requests::identify;
use super::requests::inquiry::Inquiry;
use super::requests::request::Diagnosis;
use super::safety::Safety;
use super::status::Status;
use super::verdict::{self, CaseVerdict, Doubt};
use crate::evidence::{Csr, Evidence, Machine, Meaning, NodeName, Topic};
use crate::history::{Attempt, History, LineRef, Moment, Scenario, Settings};

/// Traces and sentences are made on request.
#[derive(Debug)]
pub struct Analysis {
    pub history: History,
    /// The state as gathered.
    pub present: Moment,
    /// The last one for other rules or another time, with those. A report asks for it once for each node.
    pub(super) other_moment: Mutex<Option<(Scenario, Moment)>>,
    /// Oldest first.
    pub facts: Vec<CsrFacts>,
    diagnoses: Vec<Diagnosis>,
    safety: Safety,
    busiest: OnceLock<Vec<NodeId>>,
    pub(super) is_control_plane_up: OnceLock<bool>,
    /// By name.
    pub nodes: Vec<NodeDiagnosis>,
    /// A kubelet may be waiting for a request whose node is not shown.
    pub has_nameless: bool,
    /// Causes that hold for the whole cluster.
    pub cluster: Vec<Finding>,
    /// Causes on hosts that the input does not name.
    pub unnamed_hosts: Vec<Finding>,
    pub(super) groups: OnceLock<Vec<FindingGroup>>,
    pub health: Health,
    pub verdict: CaseVerdict,
    /// What the input leaves open, the weightiest first.
    pub doubts: Vec<Doubt>,
}

impl Analysis {
    pub fn new(evidence: Evidence, settings: Settings) -> Self {
        let mut analysis = Self::of_latest(History::new(evidence, settings));
        let changes = analysis.node_changes();
        analysis.nodes.iter_mut().zip(changes).for_each(|(node, change)| node.change = change);
        analysis
    }

    /// For each node, if the input holds several looks.
    fn node_changes(&self) -> Vec<Option<Change>> {
        let settings = Settings { at: None, ..self.history.settings };
        let mut earlier =
            self.history.earlier_evidence().map(|known| Self::of_latest(History::new(known, settings)));
        let since = |then: &Self, name: &str| {
            // Until a host has a name of its own, it goes by its Machine's.
            let machine = self.history.machine_of(name).filter(|_| then.node_named(name).is_none());
            let former =
                machine.map(|machine| &*machine.name).filter(|former| then.node_named(former).is_some());
            change::between(&then.state_of(former.unwrap_or(name)), &self.state_of(name))
        };
        let Some(first) = earlier.next() else { return Vec::new() };
        let mut changes = self.nodes.iter().map(|node| since(&first, &node.name)).collect_vec();
        // A node that got stuck after the first look, as in a shutdown, can have been fixed by the last.
        for meanwhile in earlier {
            let open = changes.iter_mut().zip(&self.nodes);
            for (change, node) in
                open.filter(|(change, _)| matches!(change, Change::Unchanged | Change::Unknown))
            {
                if let recovery @ (Change::Fixed(_) | Change::Unconfirmed) = since(&meanwhile, &node.name) {
                    *change = recovery;
                }
            }
        }
        // That a paste says nothing of a node is no news.
        let is_news = |change: &Change| *change != Change::Unknown || self.history.looks.are_all_gathers();
        changes.into_iter().map(|change| Some(change).filter(is_news)).collect()
    }

    fn of_latest(history: History) -> Self {
        let present = history.moment(&Scenario::default());
        let facts = identify::all(&history);
        let health = Health::of(&history, &present, &facts);
        let diagnose = |(at, csr)| Diagnosis::of(CsrId(at), &Inquiry::new(csr, &history, &present, &health));
        let diagnoses: Vec<_> = facts.iter().enumerate().map(diagnose).collect();
        let csrs = || facts.iter().zip(&diagnoses);
        let safety = Safety::of(&history, &facts, &diagnoses);
        let has_nameless = facts.iter().any(|csr| csr.node.is_none() && csr.is_live());
        let mut nodes = nodes::all(&history, &csrs().collect::<Vec<_>>(), has_nameless);
        safety.mark_senders(&facts, &mut nodes);
        let cluster = cluster::causes(&history, &health, csrs());
        let doubts = verdict::doubts(&history, csrs());
        let on_hosts = nodes.iter().filter_map(NodeDiagnosis::host_finding).collect_vec();
        let has_stuck_node = nodes.iter().any(|node| node.status.is_stuck());
        let unnamed_hosts = of_unnamed_hosts(&history, &facts, &on_hosts, has_stuck_node, has_nameless);
        let statuses =
            nodes.iter().map(|node| node.status).chain(unnamed_hosts.iter().map(|finding| finding.status));
        let unplaced =
            csrs().filter(|(csr, _)| csr.node.is_none()).map(|(_, diagnosis)| diagnosis.finding.status);
        let has_danger = safety.open_dangers().next().is_some();
        let verdict = CaseVerdict::of(statuses.chain(unplaced), &cluster, has_danger, &doubts);
        Self {
            history,
            present,
            other_moment: Mutex::default(),
            facts,
            diagnoses,
            safety,
            busiest: OnceLock::new(),
            is_control_plane_up: OnceLock::new(),
            nodes,
            has_nameless,
            cluster,
            unnamed_hosts,
            groups: OnceLock::new(),
            health,
            verdict,
            doubts,
        }
    }

    fn state_of(&self, name: &str) -> NodeState<'_> {
        let node = self.node_named(name);
        let csrs = node.into_iter().flat_map(|node| self.csrs_of(node));
        // A change is one of requests, so it counts even while the Node is not Ready yet.
        let status = |node: &NodeDiagnosis| match node.own_finding().map(|finding| &finding.cause) {
            Some(Cause::NotReady(true)) if node.danger.is_none() => Status::Fine,
            _ => node.status,
        };
        let is_partial = self.history.looks.follow_up_is_partial();
        NodeState {
            status: node.map(status),
            deciding: node.and_then(|node| self.csr(node.csr()?)).map(|csr| (csr.facts, csr.diagnosis)),
            csrs: csrs.map(|csr| (csr.id, csr.facts, csr.diagnosis)).collect(),
            is_stopped_on_host: node.is_some_and(|node| node.own_finding().is_some()),
            is_ready: self.history.is_ready(name),
            lists_csrs: self.history.is_complete(Topic::Csrs, name) && !is_partial && !self.has_nameless,
            may_be_carried_over: is_partial,
        }
    }

    pub fn csr(&self, id: CsrId) -> Option<Diagnosed<'_>> {
        Some(Diagnosed {
            analysis: self,
            id,
            facts: self.facts.get(id.0)?,
            diagnosis: self.diagnoses.get(id.0)?,
        })
    }

    pub fn csrs(&self) -> impl DoubleEndedIterator<Item = Diagnosed<'_>> {
        (0..self.facts.len()).filter_map(|at| self.csr(CsrId(at)))
    }

    pub fn csrs_of<'a>(&'a self, node: &'a NodeDiagnosis) -> impl DoubleEndedIterator<Item = Diagnosed<'a>> {
        node.csrs.iter().filter_map(|id| self.csr(*id))
    }

    /// The dangerous requests or certificates at this stage, oldest first.
    pub fn dangerous(&self, stage: Stage) -> impl DoubleEndedIterator<Item = (Diagnosed<'_>, &Danger)> {
        let at_stage = self.safety.open_dangers().filter(move |(_, danger)| danger.stage == stage);
        at_stage.filter_map(|(id, danger)| Some((self.csr(id)?, danger)))
    }

    /// The newest dangerous request that a node sent, if that can still do harm.
    pub fn danger_of(&self, node: &NodeDiagnosis) -> Option<(Diagnosed<'_>, &Danger)> {
        let csr = self.csr(node.danger?)?;
        Some((csr, csr.danger()?))
    }

    /// Up to three nodes with the most open requests, if they have several.
    pub fn busiest(&self) -> &[NodeId] {
        self.busiest.get_or_init(|| {
            let open = |node| self.csrs_of(node).filter(|csr| csr.is_live()).count();
            let nodes = self.nodes.iter().map(|node| (Reverse(open(node)), node.id));
            nodes.filter(|(Reverse(open), _)| *open > 2).k_smallest(3).map(|(_, id)| id).collect()
        })
    }

    /// How many nodes have this status for a reason other than a danger, which is told apart.
    pub fn count_of(&self, status: Status) -> usize {
        self.nodes
            .iter()
            .filter(|node| node.status == status && (node.danger.is_none() || status.is_stuck()))
            .count()
    }

    /// Who should approve serving requests here. `None` if nothing does, or the input does not show it.
    pub fn serving_approver(&self) -> Option<Approver> {
        responsible::serving_approver(&self.history, &self.facts)
    }

    pub fn wave(&self) -> Wave {
        Wave::of(&self.history, &self.nodes, &self.facts, &self.safety.advice, self.has_nameless)
    }

    /// The cause behind a node's status. One that is fine has none.
    pub fn cause_of(&self, node: &NodeDiagnosis) -> Option<Code> {
        match node.situation {
            Situation::Stuck { csr, .. } => Some(self.csr(csr)?.code()),
            _ => {
                let code = node.own_finding().filter(|_| node.danger.is_none()).map(Finding::code);
                code.filter(|code| *code != Code::StillJoining)
            }
        }
    }

    pub fn node(&self, id: NodeId) -> Option<&NodeDiagnosis> {
        self.nodes.get(id.0)
    }

    pub fn node_named(&self, name: &str) -> Option<&NodeDiagnosis> {
        self.nodes.get(self.nodes.binary_search_by(|node| (*node.name).cmp(name)).ok()?)
    }
}

/// One CSR with its diagnosis and the analysis around it.
#[derive(Clone, Copy)]
pub struct Diagnosed<'a> {
    pub analysis: &'a Analysis,
    pub id: CsrId,
    pub facts: &'a CsrFacts,
    pub diagnosis: &'a Diagnosis,
}

impl<'a> Diagnosed<'a> {
    pub fn history(self) -> &'a History {
        &self.analysis.history
    }

    pub fn object(self) -> Option<&'a Csr> {
        self.facts.object()
    }

    /// The object, if the approver's checks bear on it and can be replayed.
    pub fn replayable(self) -> Option<&'a Csr> {
        self.object()
            .filter(|object| self.facts.responsible.profile().is_none() && self.history().can_replay(object))
    }

    pub fn node_name(self) -> &'a str {
        self.facts.node_name()
    }

    pub fn machine(self) -> Option<&'a Machine> {
        self.facts.machine.as_deref()
    }

    pub fn finding(self) -> &'a Finding {
        &self.diagnosis.finding
    }

    pub fn code(self) -> Code {
        self.finding().code()
    }

    pub fn status(self) -> Status {
        self.diagnosis.finding.status
    }

    /// Why it names what is not its node's, whether or not that can still do harm.
    pub fn danger(self) -> Option<&'a Danger> {
        self.analysis.safety.dangers.get(self.id.0)?.as_deref()
    }

    pub fn open_danger(self) -> Option<&'a Danger> {
        self.danger().filter(|danger| danger.is_open())
    }

    /// Only a pending request has any.
    pub fn advice(self) -> Option<&'a Advice> {
        self.analysis.safety.advice.get(self.id.0)?.as_ref()
    }

    /// The other node that has, or may have, a name or address that it asks for.
    pub fn rival_for(self, wanted: &str) -> Option<&'a NodeName> {
        let taken =
            self.danger().into_iter().flat_map(|danger| &danger.threats).find_map(|threat| match threat {
                Threat::OtherNode { name, node } if name == wanted => Some(node),
                _ => None,
            });
        taken.or_else(|| {
            self.advice()?.checks().iter().find_map(|check| match check {
                ToConfirm::Contested(name, node) if name == wanted => Some(node),
                _ => None,
            })
        })
    }

    /// The status to show beside it. A dangerous certificate holds up no node, and is not fine.
    pub fn shown_status(self) -> Status {
        if self.open_danger().is_some() { Status::Blocked } else { self.status() }
    }

    pub fn got_through(self) -> bool {
        self.facts.got_through
    }

    pub fn is_live(self) -> bool {
        self.facts.is_live()
    }

    pub fn all_attempts(self) -> &'a [Attempt] {
        self.facts.all_attempts()
    }

    pub fn attempts(self) -> impl DoubleEndedIterator<Item = (usize, &'a Attempt)> + Clone {
        self.facts.attempts()
    }

    pub fn mentions(self) -> impl DoubleEndedIterator<Item = (LineRef, Meaning)> + 'a {
        self.facts.mentions()
    }

    /// The attempt that shows the cause, or else the last.
    pub fn key_attempt(self) -> Option<&'a Attempt> {
        let shown = self.finding().attempt.and_then(|at| self.all_attempts().get(at));
        shown.or_else(|| self.attempts().map(|(_, attempt)| attempt).rfind(|attempt| attempt.passed_gate()))
    }
}
