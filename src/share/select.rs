//! Chooses the evidence that a share needs in order to give the same answers.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::approval::{Load, judged_name};
use crate::diagnosis::{Analysis, Danger, Diagnosed, NodeDiagnosis, Scope};
use crate::evidence::{
    ApiCall, Excerpt, Known, Machine, MachineApi, Meaning, Pattern, Rule, Slot, Statement, Time, Topic, fault,
};
use crate::history::{Attempt, End, LineRef, ProcessEvent};
use strum::IntoEnumIterator;

/// How many of the approver's latest starts are kept.
const STARTS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// The first and last of each run of like attempts, timed to the millisecond.
    Folded,
    Whole,
}

pub struct Selected<'a> {
    pub analysis: &'a Analysis,
    pub detail: Detail,
    pub nodes: Vec<&'a NodeDiagnosis>,
    pub csrs: Vec<Diagnosed<'a>>,
    pub machines: Vec<&'a Machine>,
    /// `None` when everything is shared.
    pub excerpt: Option<Excerpt>,
    /// Lines about the process first, then each attempt's lines together.
    pub lines: Vec<Line>,
}

pub struct Line {
    pub at: LineRef,
    /// Stands in for a line that names a CSR which is not shared.
    pub instead: Option<Statement>,
    pub folded: u32,
}

impl Line {
    fn plain(at: LineRef) -> Self {
        Self { at, instead: None, folded: 0 }
    }
}

impl<'a> Selected<'a> {
    pub fn new(analysis: &'a Analysis, scope: Scope, detail: Detail) -> Self {
        let history = &analysis.history;
        let chosen = analysis.nodes.iter().filter(|node| match scope {
            Scope::Node(id) => node.id == id,
            Scope::NodesWithFindings => node.has_findings(),
            Scope::Everything => true,
        });
        // A request in another node's name is judged on its sender's objects, so those are needed too.
        let senders = chosen
            .clone()
            .flat_map(|node| analysis.csrs_of(node))
            .filter_map(|csr| analysis.node_named(judged_name(history.rules, csr.object()?)));
        // Without its Node, the recipient would not be warned that a requested address is another node's.
        let stuck = chosen.clone().filter_map(|node| analysis.csr(node.csr()?));
        let holders = stuck.filter_map(|csr| match csr.danger()? {
            Danger::AddressOfAnotherNode { node, .. } => analysis.node_named(&node),
            _ => None,
        });
        let nodes: Vec<_> = chosen
            .chain(senders)
            .chain(holders)
            .sorted_by_key(|node| node.id)
            .dedup_by(|a, b| a.id == b.id)
            .collect();
        let names: BTreeSet<_> = nodes.iter().map(|node| &node.name).collect();
        let csrs = analysis.csrs().filter(|csr| match &csr.facts.node {
            Some(node) => names.contains(node),
            None => scope == Scope::Everything || (scope == Scope::NodesWithFindings && csr.is_live()),
        });
        let mut selected = Self {
            analysis,
            detail,
            nodes,
            csrs: csrs.collect(),
            machines: Vec::new(),
            excerpt: None,
            lines: Vec::new(),
        };
        if scope == Scope::Everything {
            selected.machines = history.latest.machines.iter().map(AsRef::as_ref).collect();
            selected.excerpt = history.excerpt().cloned();
        } else {
            selected.machines = selected.related_machines();
            selected.excerpt = Some(selected.summarise_the_rest());
        }
        let attempts = selected.csr_lines();
        selected.lines = selected.process_lines(&attempts);
        selected.lines.extend(attempts);
        selected
    }

    /// The Machines that match or nearly do, and those that own a requested address.
    fn related_machines(&self) -> Vec<&'a Machine> {
        let history = &self.analysis.history;
        let all = || history.latest.machines.iter().map(AsRef::as_ref);
        let alike = history.machines_like(self.nodes.iter().map(|node| &*node.name));
        let own = self.nodes.iter().filter_map(|node| history.machine_of(&node.name));
        let owners = self.csrs.iter().flat_map(|csr| {
            let requested = csr
                .object()
                .and_then(|object| object.decoded())
                .into_iter()
                .flat_map(|request| request.names.all());
            let logged = csr.key_attempt().and_then(|attempt| history.logged(attempt, Slot::Wanted));
            requested.chain(logged).filter_map(|address| history.other_owner(address, csr.node_name()))
        });
        // One Machine that hides a field, or could yet be linked, makes "no Machine matches" unknown.
        let lacks_machine = self.csrs.iter().any(|csr| csr.machine().is_none());
        let opaque = [
            all().find(|machine: &&Machine| machine.addresses.is_none()),
            all().find(|machine: &&Machine| matches!(machine.node, Known::Unknown(_))),
            all().find(|machine: &&Machine| lacks_machine && machine.node == Known::Absent),
        ];
        let wanted: BTreeSet<_> = alike
            .into_iter()
            .chain(own)
            .chain(owners.map(|(_, machine)| machine))
            .chain(opaque.into_iter().flatten())
            .collect();
        all().filter(|machine| wanted.contains(machine)).collect()
    }

    fn summarise_the_rest(&self) -> Excerpt {
        let (pending_count, machine_count, node_count) = match self.analysis.present.load {
            Load::Counted { pending, machines, nodes, .. } => (pending, machines, nodes),
            Load::Over { .. } | Load::Within => (0, 0, 0),
        };
        Excerpt {
            nodes: self.nodes.iter().map(|node| node.name.clone()).collect(),
            complete: Topic::iter().filter(|topic| self.analysis.history.is_complete(*topic, "")).collect(),
            pending_count,
            machine_count,
            node_count,
        }
    }

    fn csr_lines(&self) -> Vec<Line> {
        let history = &self.analysis.history;
        let mut lines: Vec<_> =
            self.nodes.iter().filter_map(|node| history.link_line(&node.name)).map(Line::plain).collect();
        for csr in &self.csrs {
            for api in [MachineApi::OpenShift, MachineApi::ClusterApi] {
                self.add_attempts(
                    &csr.all_attempts().iter().filter(|attempt| attempt.api == api).collect::<Vec<_>>(),
                    &mut lines,
                );
            }
        }
        for csr in self.csrs.iter().unique_by(|csr| &csr.facts.name) {
            // Of each kind of mention, the first and the last.
            let by_pattern = csr
                .mentions()
                .map(|(line, _)| line)
                .into_group_map_by(|line| history.statement(*line).map(|statement| statement.pattern.code));
            let ends = by_pattern.values().flat_map(|alike| [alike.first(), alike.last()]).flatten().copied();
            lines.extend(ends.sorted().dedup().map(Line::plain));
        }
        lines
    }

    fn add_attempts(&self, attempts: &[&Attempt], lines: &mut Vec<Line>) {
        let history = &self.analysis.history;
        let last_dial = attempts.iter().rposition(|attempt| attempt.kubelet.is_some());
        let continues = |earlier: Option<&&Attempt>, later: Option<&&Attempt>| {
            earlier
                .zip(later)
                .is_some_and(|(earlier, later)| history.alike(earlier, later) && !earlier.dropped)
        };
        let mut folded = 0u32;
        for (at, attempt) in attempts.iter().enumerate() {
            let is_last = self.detail == Detail::Whole
                || last_dial == Some(at)
                || !continues(Some(attempt), attempts.get(at + 1));
            let is_first =
                !continues(at.checked_sub(1).and_then(|before| attempts.get(before)), Some(attempt));
            folded = folded.saturating_add(attempt.folded);
            if !is_first && !is_last {
                folded = folded.saturating_add(1);
                continue;
            }
            for (position, line) in attempt.lines.iter().enumerate() {
                let Some(statement) = history.statement(*line) else { continue };
                let only_repeats = matches!(
                    statement.meaning(),
                    Meaning::Retries | Meaning::MachineFailed | Meaning::Notes(_)
                );
                if position == 0 || attempt.deciding == Some(*line) || (is_last && !only_repeats) {
                    let folded = if statement.csr().is_some() { std::mem::take(&mut folded) } else { 0 };
                    lines.push(Line { folded, ..Line::plain(*line) });
                }
            }
        }
    }

    /// The lines that show whether the approver worked, with stand-ins for those about other CSRs.
    fn process_lines(&self, kept: &[Line]) -> Vec<Line> {
        let history = &self.analysis.history;
        let kept: BTreeSet<_> = kept.iter().map(|line| line.at).collect();
        let is_telling = |event: &&ProcessEvent| {
            event.meaning != Meaning::WatchFailed
                || history
                    .statement(event.line)
                    .and_then(|line| line.value(Slot::Err))
                    .is_some_and(fault::concerns_csrs)
        };
        let mut latest: Vec<&ProcessEvent> = Vec::new();
        for event in history.process_events().iter().rev().filter(is_telling) {
            let room = if matches!(event.meaning, Meaning::Started | Meaning::Working) { STARTS } else { 1 };
            if latest.iter().filter(|later| (later.api, later.meaning) == (event.api, event.meaning)).count()
                < room
                || self.detail == Detail::Whole
            {
                latest.push(event);
            }
        }
        let lines = latest.into_iter().rev().filter(|event| !kept.contains(&event.line)).map(|event| {
            let named = history.statement(event.line).filter(|statement| statement.csr().is_some());
            let instead = named.and_then(|line| {
                stand_in(
                    Meaning::Stops(Rule::PendingLimit),
                    &[line.value(Slot::Count)?, line.value(Slot::Limit)?, ""],
                )
            });
            Line { instead, ..Line::plain(event.line) }
        });
        lines.chain(self.excerpt.iter().flat_map(|_| self.unshared_looks(&kept))).collect()
    }

    fn unshared_looks(&self, kept: &BTreeSet<LineRef>) -> Vec<Line> {
        let history = &self.analysis.history;
        let attempts = || history.records().flat_map(|(_, record)| &record.attempts);
        let verdicts = [MachineApi::OpenShift, MachineApi::ClusterApi].into_iter().filter_map(|api| {
            let last: Option<Time> = history.last_verdict(api);
            let attempt = attempts().find(|attempt| {
                attempt.api == api && attempt.passed_gate() && last.is_some() && attempt.time() == last
            })?;
            Some((*attempt.lines.first()?, stand_in(Meaning::JudgedOther, &[])))
        });
        let failures = self.analysis.cluster.iter().filter_map(|reason| {
            let witness = self
                .analysis
                .csrs()
                .find(|csr| csr.finding() == reason || csr.diagnosis.also.contains(reason))?;
            let attempt = witness.all_attempts().get(reason.attempt?)?;
            let call = match attempt.end {
                End::WriteFailed(_) => ApiCall::Approve,
                End::MachinesUnlisted(_) => ApiCall::ListMachines,
                End::ReadFailed(_) => ApiCall::Read,
                _ => return None,
            };
            let error = fault::essence(history.logged(attempt, Slot::Err).unwrap_or_default());
            Some((attempt.deciding?, stand_in(Meaning::FailedOther(call), &[&error])))
        });
        let unshared =
            verdicts.chain(failures).filter(|(at, instead)| !kept.contains(at) && instead.is_some());
        unshared.map(|(at, instead)| Line { instead, ..Line::plain(at) }).collect()
    }
}

fn stand_in(meaning: Meaning, values: &[&str]) -> Option<Statement> {
    Some(Statement::from_parts(
        Pattern::anonymous(meaning)?,
        values.iter().map(|&value| value.to_owned()).collect(),
        None,
    ))
}
