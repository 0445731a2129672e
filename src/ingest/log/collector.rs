//! Gathers the records of one file into a log for each program that wrote in it.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use super::header::Header;
use super::lookalike::{is_generic, is_of_other_controller};
use super::message::{knows_reason, read_statement};
use super::structured::{Normalised, normalise};
use crate::evidence::{
    Actor, ClusterFact, Distribution, Fact, Fit, Log, LogEvent, MachineApi, Meaning, Stamp, Statement,
    TopologySign,
};
use crate::ingest::findings::Findings;
use crate::ingest::layout::node_of_journal;
use crate::ingest::limits::{self, Exceeded};

const APPROVER: Actor = Actor::Approver(MachineApi::OpenShift);

#[derive(Clone, Copy)]
pub struct LogRecord<'a> {
    pub line: u32,
    pub header: Header<'a>,
    pub message: &'a str,
    pub fit: Fit,
}

/// Whose lines come next, as a command above them or a lease among them says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Speaker {
    #[default]
    Unknown,
    Approver(MachineApi),
    Other,
}

#[derive(Default)]
pub struct Collector {
    /// The program whose log this is, if its path says so.
    owner: Option<Actor>,
    pub speaker: Speaker,
    events: BTreeMap<Actor, Vec<LogEvent>>,
    /// The programs that are known to have written here. Many others write of leases and watches.
    identified: BTreeSet<Actor>,
    statements: HashMap<Box<str>, Arc<Statement>>,
    hosts: BTreeSet<Arc<str>>,
    /// The node that the file's path names.
    journal_node: OnceCell<Option<Arc<str>>>,
    first: Stamp,
    last: Stamp,
    unknown_lines: u32,
    has_microshift: bool,
}

impl Collector {
    pub fn new(owner: Option<Actor>) -> Self {
        Self { owner, ..Self::default() }
    }

    pub fn has_owner(&self) -> bool {
        self.owner.is_some()
    }

    pub fn add(&mut self, record: LogRecord, out: &mut Findings) {
        let LogRecord { line, header, message, fit } = record;
        self.note_time(header.stamp);
        if header.is_microshift && !std::mem::replace(&mut self.has_microshift, true) {
            out.cluster(ClusterFact::Topology(TopologySign::Runs(Distribution::MicroShift)), line);
        }
        if message.len() > limits::LINE_BYTES {
            self.unknown_lines += 1;
            return out.problem(format_args!("Line {line} was not read: {}.", Exceeded::Line));
        }
        let Normalised::Message { text, time } = normalise(message.trim_ascii()) else { return };
        let stamp = time.filter(|_| header.stamp == Stamp::Missing).map_or(header.stamp, Stamp::Exact);
        self.note_time(stamp);
        let Some(statement) = self.statement(&text, fit) else {
            // Without a header of its own, a line continues the record before it.
            self.unknown_lines += u32::from(header.severity.is_some() || time.is_some());
            return;
        };
        if let Some(actor) = self.author(&statement, &header, message)
            && statement.meaning() != Meaning::Routine
        {
            let node = self.journal_node.get_or_init(|| node_of_journal(&out.path).map(Arc::from)).clone();
            let host = node.or_else(|| header.host.map(|host| self.host(host)));
            let event = LogEvent { line, stamp, severity: header.severity, host, statement, folded: 0 };
            self.events.entry(actor).or_default().push(event);
        }
    }

    /// Adds a message that was quoted without its header.
    pub fn add_quote(&mut self, line: u32, statement: Statement) {
        if let Some(actor) = self.author(&statement, &Header::default(), "")
            && statement.meaning() != Meaning::Routine
        {
            let (stamp, statement) = (Stamp::Missing, Arc::new(statement));
            let event = LogEvent { line, stamp, severity: None, host: None, statement, folded: 0 };
            self.events.entry(actor).or_default().push(event);
        }
    }

    /// Counts a line that has no header, unless it is part of a stack trace or of a long value.
    pub fn add_stray_line(&mut self, text: &str) {
        let continues =
            text.starts_with([' ', '\t']) || text.split(' ').next().is_some_and(|word| word.contains('/'));
        self.unknown_lines += u32::from(!continues);
    }

    /// Adds the logs to the findings. In a paste, lines may be missing or quoted again.
    pub fn finish(mut self, is_paste: bool, out: &mut Findings) {
        if let Some(owner) = self.owner.filter(|_| self.first != Stamp::Missing) {
            self.events.entry(owner).or_default();
            self.identified.insert(owner);
        }
        let Self { owner, events, identified, first, last, mut unknown_lines, .. } = self;
        for (actor, mut events) in events.into_iter().filter(|(actor, _)| identified.contains(actor)) {
            // Merging stderr with klog's own files repeats records.
            events.dedup_by(|a, b| {
                a.stamp != Stamp::Missing && (a.stamp, &a.statement) == (b.stamp, &b.statement)
            });
            if is_paste {
                unknown_lines += drop_cut_and_repeated(&mut events);
            }
            events.shrink_to_fit();
            let is_read_in_full = matches!(actor, Actor::Approver(_) | Actor::Wmco);
            let has_start = events.iter().any(|event| event.statement.meaning() == Meaning::Configured);
            out.add(Fact::Log(Arc::new(Log {
                source: out.path.clone(),
                actor,
                events,
                first,
                last,
                unknown_lines: if is_read_in_full { std::mem::take(&mut unknown_lines) } else { 0 },
                in_sequence: false,
                // Outside a bundle, only the start-up lines show that a log was not put through grep.
                excerpt: is_paste || is_read_in_full && owner.is_none() && !has_start,
            })));
        }
    }

    fn note_time(&mut self, stamp: Stamp) {
        if stamp != Stamp::Missing {
            self.first = if self.first == Stamp::Missing { stamp } else { self.first };
            self.last = stamp;
        }
    }

    fn statement(&mut self, text: &str, fit: Fit) -> Option<Arc<Statement>> {
        if fit == Fit::Leading {
            return read_statement(text, fit).map(Arc::new);
        }
        if let Some(known) = self.statements.get(text) {
            return Some(Arc::clone(known));
        }
        let statement = Arc::new(Statement::parse(text, fit)?);
        self.statements.insert(text.into(), Arc::clone(&statement));
        Some(statement)
    }

    fn host(&mut self, name: &str) -> Arc<str> {
        self.hosts.get(name).cloned().unwrap_or_else(|| {
            let name = Arc::from(name);
            self.hosts.insert(Arc::clone(&name));
            name
        })
    }

    /// Who wrote a line, or `None` if it only resembles a line of the program that the table names.
    fn author(&mut self, statement: &Statement, header: &Header, message: &str) -> Option<Actor> {
        let usual = statement.pattern.actor();
        let actor = match self.owner {
            Some(Actor::NodeIdentity) | None if is_of_node_identity_lease(statement, message) => {
                Actor::NodeIdentity
            }
            Some(owner @ Actor::Approver(_)) if usual == APPROVER => owner,
            Some(owner) => Some(owner).filter(|owner| *owner == usual)?,
            None if usual != APPROVER => usual,
            // The approver runs in a Pod, so it never writes to a host's journal.
            None if header.host.is_some() => return None,
            None if header.pod.is_some_and(|pod| !pod.contains("/machine-approver")) => return None,
            None if is_of_other_controller(statement) => return None,
            None if is_generic(statement) => return self.author_of_generic(statement, header, message),
            None => self.current_approver(header),
        };
        self.identified.insert(actor);
        Some(actor)
    }

    fn author_of_generic(&mut self, statement: &Statement, header: &Header, message: &str) -> Option<Actor> {
        let is_named = message.contains("machine-approver");
        let is_about_lease = message.contains(" lease") && message.contains('/');
        if is_named && is_about_lease {
            self.name_approver(MachineApi::of_approver(message));
        }
        let actor = self.current_approver(header);
        if is_named || matches!(self.speaker, Speaker::Approver(_)) && !is_about_lease || header.pod.is_some()
        {
            self.identified.insert(actor);
            return Some(actor);
        }
        let is_other_watch =
            statement.meaning() == Meaning::WatchFailed && !message.contains("CertificateSigningRequest");
        (self.speaker == Speaker::Unknown && !is_about_lease && !is_other_watch).then_some(actor)
    }

    fn current_approver(&self, header: &Header) -> Actor {
        Actor::Approver(match (header.pod, self.speaker) {
            (Some(pod), _) => MachineApi::of_approver(pod),
            (None, Speaker::Approver(api)) => api,
            (None, _) => MachineApi::OpenShift,
        })
    }

    /// The lease comes a few lines into a log, and tells whose the start-up lines before it were.
    fn name_approver(&mut self, api: MachineApi) {
        let earlier = self.current_approver(&Header::default());
        self.speaker = Speaker::Approver(api);
        if let Some(events) = self.events.get_mut(&earlier).filter(|_| earlier != Actor::Approver(api)) {
            let is_start = |event: &&LogEvent| {
                matches!(event.statement.meaning(), Meaning::Configured | Meaning::Started)
            };
            let start = events.split_off(events.len() - events.iter().rev().take_while(is_start).count());
            self.events.entry(Actor::Approver(api)).or_default().extend(start);
            self.events.retain(|_, events| !events.is_empty());
        }
    }
}

/// Replies quote lines again, whole or in part. Returns the number that were too cut to be understood.
fn drop_cut_and_repeated(events: &mut Vec<LogEvent>) -> u32 {
    let key = |event: &LogEvent| (event.statement.pattern.code, event.statement.csr().map(str::to_owned));
    let stamped: BTreeSet<_> = events.iter().filter(|event| event.stamp != Stamp::Missing).map(key).collect();
    let mut seen = BTreeSet::new();
    let mut cut = 0;
    events.retain_mut(|event| {
        let is_new = match event.stamp {
            Stamp::Missing => !stamped.contains(&key(event)),
            stamp => seen.insert((stamp, key(event))),
        };
        let is_cut = is_new && !knows_reason(&event.statement);
        cut += u32::from(is_cut);
        if is_cut && let Some(refusal) = without_reason(&event.statement) {
            event.statement = Arc::new(refusal);
            return true;
        }
        is_new && !is_cut
    });
    cut
}

/// A refusal is one even if its reason is lost.
fn without_reason(statement: &Statement) -> Option<Statement> {
    let printed = (statement.meaning() == Meaning::NotAuthorized).then(|| statement.to_string())?;
    Statement::parse(printed.split_once(": ")?.0, Fit::Whole)
}

fn is_of_node_identity_lease(statement: &Statement, message: &str) -> bool {
    matches!(statement.meaning(), Meaning::AwaitsLease | Meaning::Working | Meaning::LostLease)
        && message.contains("/ovnkube-identity")
}
