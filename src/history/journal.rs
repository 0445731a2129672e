//! Every log of a case, sorted by what it is about: a CSR, the approver's process, or a node link.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use super::grouping::Grouper;
use super::latest::Latest;
use super::years::LogTimes;
use super::{Attempt, History, KubeletSeen, LineRef};
use crate::approval::{Behaviour, RuleSet};
use crate::evidence::{
    Actor, CsrName, Duration, Log, LogEvent, MachineApi, Meaning, NodeName, Origin, Rule, Slot, Span,
    Statement, Time,
};

/// Two copies of one line differ by less than this: the runtime stamps it a little after klog does.
const COPY_SKEW: Duration = Duration::from_micros(100_000);

/// What the logs say about one CSR name.
#[derive(Debug, Default)]
pub struct Record {
    /// Oldest first.
    pub attempts: Vec<Attempt>,
    /// Lines of WMCO, kubelets and `oc`, and the approver's lines outside looks.
    pub mentions: Vec<LineRef>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProcessEvent {
    pub time: Option<Time>,
    pub api: MachineApi,
    pub meaning: Meaning,
    pub line: LineRef,
}

#[derive(Debug, Default)]
pub(super) struct Journal {
    records: BTreeMap<CsrName, Record>,
    process: Vec<ProcessEvent>,
    links: HashMap<NodeName, LineRef>,
    /// The latest look that dialled each node's kubelet.
    dials: HashMap<NodeName, Attempt>,
    /// Hosts whose last client attempt found no Machine.
    machineless: HashSet<NodeName>,
}

impl Journal {
    pub fn new(latest: &Latest, times: &LogTimes, rules: RuleSet) -> Self {
        let mut journal = Self::default();
        let mut logs: Vec<_> = latest.logs.iter().enumerate().collect();
        // The fullest copy of a log goes first, and the others only add what it lacks.
        logs.sort_by_key(|(_, log)| (log.excerpt, Reverse(log.events.len())));
        for (index, log) in logs {
            let Actor::Approver(api) = log.actor else {
                journal.add_other(index, log, times);
                continue;
            };
            let grouper = Grouper::new(latest, api, log.in_sequence || !rules.has(Behaviour::TenWorkers));
            let grouped = grouper.group(index, log, |event| times.of(index, event));
            for (csr, attempts) in grouped.attempts {
                journal.record(csr).add(attempts, api);
            }
            for (csr, line) in grouped.mentions {
                journal.record(csr).mentions.push(line);
            }
            journal.process.extend(grouped.process.into_iter().filter_map(|line| {
                let meaning = log.events.get(line.event)?.statement.meaning();
                Some(ProcessEvent { time: times.of(index, line.event), api, meaning, line })
            }));
        }
        journal.settle(times);
        journal
    }

    fn record(&mut self, csr: &str) -> &mut Record {
        self.records.entry(csr.into()).or_default()
    }

    fn add_other(&mut self, index: usize, log: &Log, times: &LogTimes) {
        for (position, event) in log.events.iter().enumerate() {
            let line = LineRef { log: index, event: position };
            if let Some(csr) = event.statement.csr() {
                self.record(csr).mentions.push(line);
            } else if let (Meaning::Linked, Some(node)) =
                (event.statement.meaning(), event.statement.value(Slot::Node))
            {
                // nodelink repeats the line at every restart; the first dates the link.
                let first = self.links.entry(node.into()).or_insert(line);
                if times.of(index, position) < times.of(first.log, first.event) {
                    *first = line;
                }
            }
        }
    }

    fn settle(&mut self, times: &LogTimes) {
        self.process.sort_by_key(|event| event.time);
        self.process.dedup_by(|copy, first| {
            let close = copy.time.zip(first.time).is_some_and(|(copy, first)| copy - first <= COPY_SKEW);
            close && (copy.api, copy.meaning) == (first.api, first.meaning) && copy.line.log != first.line.log
        });
        for record in self.records.values_mut() {
            record.attempts.sort_by_key(Attempt::time);
            record.mentions.sort_by_key(|line| times.of(line.log, line.event));
            let last = record.attempts.iter().rfind(|attempt| attempt.passed_gate());
            self.machineless.extend(
                last.filter(|last| last.refusal() == Some(Rule::ClientNoMachine))
                    .and_then(|last| last.node.clone()),
            );
            let Some(dial) = record.attempts.iter().rfind(|attempt| attempt.kubelet.is_some()) else {
                continue;
            };
            let Some(node) = record.attempts.iter().find_map(|attempt| attempt.node.clone()) else {
                continue;
            };
            if self.dials.get(&node).is_none_or(|known| known.time() < dial.time()) {
                self.dials.insert(node, dial.clone());
            }
        }
    }
}

impl Record {
    /// Adds one log's attempts, but for those that another copy of the same log already gave.
    fn add(&mut self, mut attempts: Vec<Attempt>, api: MachineApi) {
        let mut covered: HashMap<usize, Span> = HashMap::new();
        for known in self.attempts.iter().filter(|known| known.api == api) {
            if let Some((span, line)) = known.span.zip(known.lines.first()) {
                let span = Span::new(span.start - COPY_SKEW, span.end + COPY_SKEW);
                covered.entry(line.log).and_modify(|all| *all = all.union(span)).or_insert(span);
            }
        }
        attempts.retain(|attempt| {
            attempt.time().is_none_or(|time| !covered.values().any(|span| span.contains(time)))
        });
        self.attempts.append(&mut attempts);
        // A message quoted in prose, with no time, repeats a real line if there is one.
        let mut timed: Vec<_> = self
            .attempts
            .iter()
            .filter(|attempt| attempt.span.is_some())
            .map(|attempt| attempt.end)
            .collect();
        timed.dedup();
        self.attempts.retain(|attempt| attempt.span.is_some() || !timed.contains(&attempt.end));
    }
}

impl History {
    /// Every CSR that a log names.
    pub fn records(&self) -> impl Iterator<Item = (&CsrName, &Record)> {
        self.journal.records.iter()
    }

    pub fn record(&self, csr: &str) -> Option<&Record> {
        self.journal.records.get(csr)
    }

    /// Oldest first. Limit lines are here too, whichever CSR they name.
    pub fn process_events(&self) -> &[ProcessEvent] {
        &self.journal.process
    }

    /// When this approver last judged a CSR.
    pub fn last_verdict(&self, api: MachineApi) -> Option<Time> {
        let judged = |attempt: &&Attempt| attempt.api == api && attempt.passed_gate();
        self.records().filter_map(|(_, record)| record.attempts.iter().rfind(judged)?.time()).max()
    }

    /// nodelink's line for this node's nodeRef.
    pub fn link_line(&self, node: &str) -> Option<LineRef> {
        self.journal.links.get(node).copied()
    }

    pub fn was_refused_for_no_machine(&self, node: &str) -> bool {
        self.journal.machineless.contains(node)
    }

    pub fn last_dial(&self, node: &str) -> Option<(&Attempt, KubeletSeen)> {
        let attempt = self.journal.dials.get(node)?;
        Some((attempt, attempt.kubelet?))
    }

    pub fn event(&self, line: LineRef) -> Option<&LogEvent> {
        self.latest.logs.get(line.log)?.events.get(line.event)
    }

    pub fn statement(&self, line: LineRef) -> Option<&Statement> {
        self.event(line).map(|event| &*event.statement)
    }

    pub fn meaning(&self, line: LineRef) -> Option<Meaning> {
        self.statement(line).map(Statement::meaning)
    }

    pub fn time_of(&self, line: LineRef) -> Option<Time> {
        self.times.of(line.log, line.event)
    }

    pub fn origin_of(&self, line: LineRef) -> Option<Origin> {
        Some(Origin { source: self.latest.logs.get(line.log)?.source.clone(), line: self.event(line)?.line })
    }

    /// The value of a slot in the line that decided an attempt.
    pub fn logged(&self, attempt: &Attempt, slot: Slot) -> Option<&str> {
        self.statement(attempt.deciding?)?.value(slot)
    }

    /// Whether two attempts ended the same way, with the same values.
    pub fn alike(&self, one: &Attempt, other: &Attempt) -> bool {
        let same = |slot| self.logged(one, slot) == self.logged(other, slot);
        (one.api, one.end) == (other.api, other.end)
            && [Slot::Wanted, Slot::Ips, Slot::Names].into_iter().all(same)
    }

    pub fn log_span(&self, log: usize) -> Option<Span> {
        self.times.span(log)
    }

    /// The stretches in which the approver's silence means something, oldest first.
    pub fn logged_spans(&self) -> Vec<Span> {
        let whole = self
            .latest
            .logs
            .iter()
            .enumerate()
            .filter(|(_, log)| log.actor.approver_of().is_some() && !log.excerpt);
        let mut spans: Vec<_> = whole.filter_map(|(index, _)| self.times.span(index)).collect();
        spans.sort();
        // An approver with nothing to do writes nothing, so its newest log runs until the gather.
        if let Some((last, gather)) = spans.iter_mut().max_by_key(|span| span.end).zip(self.gather) {
            last.end = last.end.max(gather.end);
        }
        spans.dedup_by(|next, kept| {
            let overlaps = next.start <= kept.end;
            if overlaps {
                *kept = kept.union(*next);
            }
            overlaps
        });
        spans
    }
}
