//! Groups the lines of one approver log into attempts.
//!
//! From 4.14 ten looks run at once. A line that names no CSR then goes to a look only by its content,
//! or because no other look could have written it; otherwise it stays unattached.

use std::collections::{HashMap, HashSet, VecDeque};

use itertools::Itertools;

use crate::approval::{RuleSet, judged_name};
use crate::evidence::{
    Csr, Duration, Log, LogEvent, MachineApi, Meaning, Release, Rule, Slot, Statement, Time,
};
use crate::history::snapshots::latest::Latest;
use crate::history::{Attempt, End, LineRef};

/// Dialling a kubelet times out after 30 s, so a look that is silent for longer than this has ended.
const LONGEST_SILENCE: Duration = Duration::from_seconds(90);
/// What follows a look's last line this closely is its echo: the retry notice, or the pending recount.
const ECHO: Duration = Duration::from_seconds(5);
/// More open looks than any approver has workers: the oldest ended without saying so.
const MAX_OPEN: usize = 64;
/// So many lines are remembered, to tell a repeated one.
const RECENT_LINES: usize = 8;

#[derive(Default)]
pub struct Grouped<'a> {
    pub attempts: HashMap<&'a str, Vec<Attempt>>,
    /// Lines about the process, and refusals that could not be tied to a CSR.
    pub process: Vec<LineRef>,
    /// Lines that name a CSR outside any look.
    pub mentions: Vec<(&'a str, LineRef)>,
}

pub struct Grouper<'a> {
    cluster: &'a Latest,
    rules: RuleSet,
    api: MachineApi,
    one_worker: bool,
    /// The CSRs whose latest attempt is in progress.
    open: Vec<&'a str>,
    /// Lines whose look began before an excerpt does.
    orphans: Vec<GroupedLine<'a>>,
    /// Before this event, a look that began before the log does may be running unseen.
    all_seen_from: usize,
    grouped: Grouped<'a>,
}

#[derive(Clone, Copy)]
struct GroupedLine<'a> {
    at: LineRef,
    time: Option<Time>,
    event: &'a LogEvent,
}

impl<'a> GroupedLine<'a> {
    /// What two copies of a line share. `None` if it shows too little to tell a copy from another line.
    fn identity(&self) -> Option<(Time, u16, &'a str)> {
        let statement = &self.event.statement;
        Some((self.time?, statement.pattern.code, statement.csr().or(statement.value(Slot::Node))?))
    }

    fn repeats(&self, earlier: &Self) -> bool {
        self.time == earlier.time && self.identity().is_some_and(|own| earlier.identity() == Some(own))
    }
}

impl<'a> Grouper<'a> {
    pub fn new(cluster: &'a Latest, rules: RuleSet, api: MachineApi, one_worker: bool) -> Self {
        Self {
            cluster,
            rules,
            api,
            one_worker,
            open: Vec::new(),
            orphans: Vec::new(),
            all_seen_from: 0,
            grouped: Grouped::default(),
        }
    }

    pub fn group(
        mut self,
        index: usize,
        log: &'a Log,
        time_of: impl Fn(usize) -> Option<Time>,
    ) -> Grouped<'a> {
        self.all_seen_from = last_unseen_look(log, &time_of).unwrap_or_default();
        let line_at = |(position, event)| GroupedLine {
            at: LineRef { log: index, event: position },
            time: time_of(position),
            event,
        };
        let lines = log.events.iter().enumerate().map(line_at);
        // Merged streams repeat a line at once. A bug report can quote it anywhere, which breaks the order of times.
        let may_quote = log.excerpt && !lines.clone().filter_map(|line| line.time).is_sorted();
        let (mut seen, mut recent) = (HashSet::new(), VecDeque::new());
        for line in lines {
            let is_repeated = if may_quote {
                line.identity().is_some_and(|identity| !seen.insert(identity))
            } else {
                recent.iter().any(|earlier| line.repeats(earlier))
            };
            if log.in_sequence || !is_repeated {
                recent.truncate(RECENT_LINES);
                recent.push_front(line);
                self.take(line);
            }
        }
        self.grouped
    }

    fn take(&mut self, line: GroupedLine<'a>) {
        let statement = &*line.event.statement;
        self.close_silent(line.time);
        match (statement.csr(), statement.meaning()) {
            (_, Meaning::Routine) => {}
            (Some(csr), Meaning::Filtered(_)) => self.grouped.mentions.push((csr, line.at)),
            (Some(csr), Meaning::Begins) => self.begin(csr, line),
            (Some(csr), _) => self.take_named(csr, line),
            (None, meaning) if concerns_process(meaning) => {
                if matches!(meaning, Meaning::Configured | Meaning::Started | Meaning::Exits) {
                    self.open.clear();
                }
                self.grouped.process.push(line.at);
            }
            (None, _) => self.take_unnamed(line),
        }
    }

    fn begin(&mut self, csr: &'a str, line: GroupedLine<'a>) {
        self.orphans.clear();
        self.start(csr, line);
        self.attach(csr, line);
    }

    fn start(&mut self, csr: &'a str, line: GroupedLine<'a>) {
        let one_worker = self.has_one_worker(line);
        self.open.retain(|open| !one_worker && *open != csr);
        if self.open.len() == MAX_OPEN {
            self.open.remove(0);
        }
        self.open.push(csr);
        let attempt = Attempt { api: self.api, folded: line.event.folded, ..Attempt::default() };
        self.grouped.attempts.entry(csr).or_default().push(attempt);
    }

    fn take_named(&mut self, csr: &'a str, line: GroupedLine<'a>) {
        let meaning = line.event.statement.meaning();
        if meaning == Meaning::Stops(Rule::PendingLimit) {
            self.grouped.process.push(line.at);
        }
        if !self.open.contains(&csr) {
            let last = self.latest(csr);
            let just_ended = last.is_some_and(|last| {
                last.span.zip(line.time).is_none_or(|(span, time)| (time - span.end).abs() <= ECHO)
            });
            let is_recount =
                meaning == Meaning::Stops(Rule::PendingLimit) && last.is_some_and(Attempt::passed_gate);
            if just_ended && is_recount {
                return;
            }
            if !(just_ended && matches!(meaning, Meaning::Retries | Meaning::Dropped)) {
                self.start(csr, line);
                self.adopt_orphans(csr, line);
            }
        }
        self.orphans.clear();
        self.attach(csr, line);
    }

    fn adopt_orphans(&mut self, csr: &'a str, line: GroupedLine<'a>) {
        let node = self.node_of(csr).or(line.event.statement.value(Slot::Node)).map(str::to_owned);
        let by_position = self.has_one_worker(line);
        for orphan in std::mem::take(&mut self.orphans) {
            let recent =
                orphan.time.zip(line.time).is_none_or(|(then, now)| (now - then).abs() <= LONGEST_SILENCE);
            let fits = match (orphan.event.statement.value(Slot::Node), &node) {
                (Some(named), Some(node)) => named == node,
                _ => by_position,
            };
            if recent && fits {
                self.attach(csr, orphan);
            }
        }
    }

    fn take_unnamed(&mut self, line: GroupedLine<'a>) {
        let statement = &*line.event.statement;
        let is_limit = statement.meaning() == Meaning::Stops(Rule::PendingLimit);
        let may_be_unseen = line.at.event < self.all_seen_from
            && statement.value(Slot::Node).is_some()
            && !self.has_one_worker(line);
        let owner = self.owner(statement).filter(|csr| !may_be_unseen || self.node_of(csr).is_some());
        if is_limit
            || (owner.is_none()
                && matches!(statement.meaning(), Meaning::Fails(_) | Meaning::MachinesUnlisted))
        {
            self.grouped.process.push(line.at);
        }
        match owner {
            Some(csr) => self.attach(csr, line),
            None if self.open.is_empty()
                && !is_limit
                && !matches!(statement.meaning(), Meaning::Fails(_)) =>
            {
                if statement.meaning() == Meaning::DialsKubelet || self.orphans.len() == MAX_OPEN {
                    self.orphans.clear();
                }
                self.orphans.push(line);
            }
            None => {}
        }
    }

    /// The open look that wrote a line which names no CSR, if only one can have.
    fn owner(&self, statement: &Statement) -> Option<&'a str> {
        let named = statement.value(Slot::Node);
        let mut candidates = self.open.clone();
        candidates.retain(|csr| named.is_none_or(|named| self.node_of(csr).is_none_or(|node| node == named)));
        if let [only] = candidates[..] {
            return Some(only);
        }
        let is_claimed = named.is_some() && candidates.iter().any(|csr| self.node_of(csr).is_some());
        let look_is = |csr: &str, test: &dyn Fn(&Attempt) -> bool| self.latest(csr).is_some_and(test);
        candidates.retain(|csr| look_is(csr, &|look| look.expects(statement.meaning())));
        // A look names its CSR on entering the serving flow, before it writes any of that flow's lines.
        let is_serving = |csr: &&str| look_is(csr, &|look| look.serving);
        if candidates.iter().any(is_serving) {
            candidates.retain(is_serving);
        }
        let by_content = |csr: &&str| {
            let linked = statement.value(Slot::Linked).is_some_and(|node| self.node_of(csr) == Some(node));
            let names = self.object(csr).and_then(Csr::decoded).map(|request| &request.names);
            linked
                || names
                    .zip(statement.words(Slot::Requested))
                    .is_some_and(|(names, logged)| names.all().eq(logged))
        };
        if candidates.iter().any(by_content) {
            candidates.retain(by_content);
        }
        // Two looks at one node's requests meet the same kubelet and Machine, so either may take the line.
        let latest = *candidates.iter().max_by_key(|csr| self.latest(csr).map(|look| look.lines.last()))?;
        match self.node_of(latest) {
            Some(node) => candidates.iter().all(|other| self.node_of(other) == Some(node)).then_some(latest),
            None => (candidates.len() == 1 && !is_claimed).then_some(latest),
        }
    }

    fn attach(&mut self, csr: &'a str, line: GroupedLine<'a>) {
        let Some(attempt) = self.grouped.attempts.get_mut(csr).and_then(|attempts| attempts.last_mut())
        else {
            return;
        };
        let statement = &*line.event.statement;
        attempt.learn(line.at, line.time, statement, line.event.severity);
        let goes_on = match statement.meaning() {
            Meaning::NotAuthorized
            | Meaning::Retries
            | Meaning::Dropped
            | Meaning::Stops(_)
            | Meaning::MachinesUnlisted => false,
            _ => matches!(attempt.end, End::Unfinished | End::Refused(_) | End::ReadFailed(_)),
        };
        if !goes_on {
            self.open.retain(|open| *open != csr);
        }
    }

    fn close_silent(&mut self, now: Option<Time>) {
        let Some(now) = now else { return };
        let attempts = &self.grouped.attempts;
        self.open.retain(|csr| {
            let span = attempts.get(csr).and_then(|attempts| attempts.last()?.span);
            span.is_none_or(|span| (now - span.end).abs() <= LONGEST_SILENCE)
        });
    }

    fn has_one_worker(&self, line: GroupedLine) -> bool {
        self.one_worker || line.event.statement.pattern.releases().1 < Release::v4(14)
    }

    fn latest(&self, csr: &str) -> Option<&Attempt> {
        self.grouped.attempts.get(csr)?.last()
    }

    fn object(&self, csr: &str) -> Option<&'a Csr> {
        self.cluster.csr_named(csr)
    }

    /// The node that a CSR's look is about: by its requester, its subject, or an earlier line.
    fn node_of(&self, csr: &str) -> Option<&str> {
        let by_object =
            self.object(csr).map(|object| judged_name(self.rules, object)).filter(|name| !name.is_empty());
        by_object.or_else(|| {
            self.grouped.attempts.get(csr)?.iter().rev().take(2).find_map(|attempt| attempt.node.as_deref())
        })
    }
}

/// Where the last look shows itself whose beginning was cut off, as by the rotation of a log.
fn last_unseen_look(log: &Log, time_of: impl Fn(usize) -> Option<Time>) -> Option<usize> {
    let is_early = |at: &usize| {
        time_of(*at).zip(time_of(0)).is_some_and(|(time, start)| time - start <= LONGEST_SILENCE)
    };
    let early = log.events.iter().enumerate().take_while(|(at, _)| is_early(at));
    let named = early.filter_map(|(at, event)| Some((at, event.statement.csr()?, event.statement.meaning())));
    let in_looks = named.filter(|(.., meaning)| !matches!(meaning, Meaning::Filtered(_)));
    // A log that went through grep shows no beginnings at all.
    in_looks.clone().find(|(.., meaning)| *meaning == Meaning::Begins)?;
    let firsts = in_looks.unique_by(|(_, csr, _)| *csr);
    firsts.filter(|(.., meaning)| *meaning != Meaning::Begins).map(|(at, ..)| at).last()
}

fn concerns_process(meaning: Meaning) -> bool {
    matches!(
        meaning,
        Meaning::Configured
            | Meaning::Started
            | Meaning::AwaitsLease
            | Meaning::Working
            | Meaning::LostLease
            | Meaning::Stopping
            | Meaning::Exits
            | Meaning::WatchFailed
            | Meaning::NeverSynced
            | Meaning::JudgedOther
            | Meaning::FailedOther(_)
    )
}
