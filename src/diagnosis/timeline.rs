//! One node's events in order, with retries and repeated requests folded.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Analysis, Cause, Code, CsrId, Diagnosed, MachineLacked, NodeDiagnosis, Situation, State};
use crate::evidence::{ConditionKind, Duration, Meaning, Origin, Span, Time};
use crate::history::{Attempt, Basis, End};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum When {
    At(Time),
    /// It went on from the start to the end.
    During(Span),
    /// It happened once, at an unknown point of the span.
    Within(Span),
}

impl When {
    pub fn span(self) -> Span {
        match self {
            Self::At(time) => Span::at(time),
            Self::During(span) | Self::Within(span) => span,
        }
    }
}

#[derive(Clone, Debug)]
pub struct TimelineEvent<'a> {
    pub when: Option<When>,
    pub what: EventKind<'a>,
    pub basis: Basis,
    pub origin: Option<Origin>,
    pub csr: Option<CsrId>,
}

#[derive(Clone, Debug)]
pub enum EventKind<'a> {
    MachineCreated,
    NodeCreated,
    Linked,
    AddressGained(&'a [String]),
    ApproverStarted,
    Requested,
    /// A run of attempts that ended alike, with the last of them.
    Looks {
        last: &'a Attempt,
        count: usize,
    },
    WmcoLostWrite,
    Approved,
    Denied,
    SignerRejected,
    /// It was not through when the input was gathered.
    StillWaiting,
    /// The kubelet asked again and again, with the same result.
    Repeats {
        count: usize,
        folded: Vec<TimelineEvent<'a>>,
    },
    CertificateExpires,
}

/// A request approved faster than this needs no line of its own for being made.
const AT_ONCE: Duration = Duration::from_seconds(3);

impl<'a> TimelineEvent<'a> {
    fn recorded(time: Option<Time>, what: EventKind<'a>, origin: Option<Origin>) -> Self {
        Self { when: time.map(When::At), what, basis: Basis::Recorded, origin, csr: None }
    }
}

impl Analysis {
    pub fn timeline<'a>(&'a self, node: &'a NodeDiagnosis) -> Vec<TimelineEvent<'a>> {
        let subjects: Vec<_> = self.csrs_of(node).collect();
        let mut events = self.object_events(node, &subjects);
        let alike = |subject: &&Diagnosed| {
            (subject.facts.kind, subject.facts.state, subject.code(), subject.facts.leftover.is_some())
        };
        for (_, run) in &subjects.iter().sorted_by_key(|subject| subject.facts.kind).chunk_by(alike) {
            let run: Vec<_> = run.copied().collect();
            match &run[..] {
                [first, middle @ .., last] if middle.len() > 1 && !first.got_through() => {
                    events.extend(first.events().into_iter().chain([repeats(middle)]).chain(last.events()));
                }
                all => events.extend(all.iter().flat_map(|subject| subject.events())),
            }
        }
        if let Situation::Stuck { csr, expires, .. } = node.situation {
            events.push(TimelineEvent {
                csr: Some(csr),
                ..TimelineEvent::recorded(self.history.now, EventKind::StillWaiting, None)
            });
            events.extend(
                expires.map(|time| TimelineEvent::recorded(Some(time), EventKind::CertificateExpires, None)),
            );
        }
        events.extend(self.restarts_during(&subjects));
        events
            .sort_by_key(|event| (event.when.is_none(), event.when.map(|when| sort_time(when, &event.what))));
        events
    }

    fn object_events<'a>(
        &'a self,
        node: &NodeDiagnosis,
        subjects: &[Diagnosed<'a>],
    ) -> Vec<TimelineEvent<'a>> {
        let history = &self.history;
        let (machine, object) = (history.machine_of(&node.name), history.find_node(&node.name));
        let born = |created: Option<Time>, what, origin: &Origin| {
            created.map(|time| TimelineEvent::recorded(Some(time), what, Some(origin.clone())))
        };
        let mut events: Vec<_> = machine
            .and_then(|machine| born(machine.created, EventKind::MachineCreated, &machine.origin))
            .into_iter()
            .collect();
        events.extend(object.and_then(|node| born(node.created, EventKind::NodeCreated, &node.origin)));

        let logged_link = history.link_line(&node.name);
        events.extend(logged_link.map(|line| {
            TimelineEvent::recorded(history.time_of(line), EventKind::Linked, history.origin_of(line))
        }));
        // A refusal shows that the Machine lacked something then; a later look, or the gather, that it has it.
        let changes = subjects.iter().rev().filter_map(|subject| {
            let what = match &subject.finding().cause {
                Cause::MachineStatusLagged(lack) | Cause::DroppedFromQueue(Some(lack)) => match lack {
                    MachineLacked::Link if logged_link.is_none() => EventKind::Linked,
                    MachineLacked::Address(mismatch) if !mismatch.wanted.is_empty() => {
                        EventKind::AddressGained(&mismatch.wanted)
                    }
                    _ => return None,
                },
                _ => return None,
            };
            let lacked = subject.all_attempts().get(subject.finding().attempt?)?.time()?;
            let by_machine = subject
                .attempts()
                .find(|(_, attempt)| attempt.end == End::Approved)
                .and_then(|(_, attempt)| attempt.time());
            let when = When::Within(Span::new(lacked, by_machine.or(history.now)?));
            Some(TimelineEvent {
                when: Some(when),
                what,
                basis: Basis::Inferred,
                origin: machine.map(|machine| machine.origin.clone()),
                csr: None,
            })
        });
        events.extend(changes.unique_by(|event| matches!(event.what, EventKind::Linked)));
        events
    }

    /// The approver's starts while one of these requests was pending. Each makes it look at them again.
    fn restarts_during(&self, subjects: &[Diagnosed]) -> Vec<TimelineEvent<'_>> {
        let history = &self.history;
        let starts = history.process_events().iter().filter(|event| event.meaning == Meaning::Started);
        let matter = starts.filter(|event| {
            subjects.iter().any(|subject| {
                let until = subject.facts.approved.map(|approved| approved + AT_ONCE).or(history.now);
                subject.facts.api == event.api && subject.facts.created < event.time && event.time <= until
            })
        });
        matter
            .map(|event| {
                TimelineEvent::recorded(event.time, EventKind::ApproverStarted, history.origin_of(event.line))
            })
            .collect()
    }
}

/// An object's time is cut to the second, so an approval sorts after the log lines of that second.
fn sort_time(when: When, what: &EventKind) -> (i64, bool, Time) {
    let start = when.span().start;
    let is_outcome = matches!(
        what,
        EventKind::Approved
            | EventKind::Denied
            | EventKind::SignerRejected
            | EventKind::NodeCreated
            | EventKind::WmcoLostWrite
            | EventKind::StillWaiting
    );
    (start.seconds(), is_outcome, start)
}

fn repeats<'a>(subjects: &[Diagnosed<'a>]) -> TimelineEvent<'a> {
    let folded: Vec<_> = subjects.iter().flat_map(|subject| subject.events()).collect();
    let span = Span::around(subjects.iter().filter_map(|subject| subject.facts.created));
    let what = EventKind::Repeats { count: subjects.len(), folded };
    TimelineEvent {
        when: span.map(When::During),
        what,
        basis: Basis::Recorded,
        origin: None,
        csr: subjects.first().map(|subject| subject.id),
    }
}

impl<'a> Diagnosed<'a> {
    fn events(self) -> Vec<TimelineEvent<'a>> {
        let (history, entry, csr) = (self.history(), self.facts, self.object());
        let origin = || csr.map(|csr| csr.origin.clone());
        let runs = self.runs();
        let mut events = Vec::new();
        if !(self.got_through() && runs.is_empty() && self.waited().is_none_or(|waited| waited <= AT_ONCE)) {
            events.push(TimelineEvent::recorded(entry.created, EventKind::Requested, origin()));
        }
        events.extend(runs);
        let lost = self
            .mentions()
            .find(|(_, meaning)| *meaning == Meaning::WmcoError && self.code() == Code::ApproverRace);
        events.extend(lost.map(|(line, _)| {
            TimelineEvent::recorded(history.time_of(line), EventKind::WmcoLostWrite, history.origin_of(line))
        }));
        if matches!(entry.state, State::Approved | State::Issued | State::Failed) {
            let logged = self
                .attempts()
                .find(|(_, attempt)| attempt.end == End::Approved)
                .and_then(|(_, attempt)| history.origin_of(attempt.deciding?));
            events.push(TimelineEvent::recorded(
                entry.approved.or(entry.created),
                EventKind::Approved,
                logged.or_else(origin),
            ));
        }
        for (kind, what) in
            [(ConditionKind::Denied, EventKind::Denied), (ConditionKind::Failed, EventKind::SignerRejected)]
        {
            events.extend(
                csr.and_then(|csr| csr.condition(kind))
                    .map(|condition| TimelineEvent::recorded(condition.time(), what, origin())),
            );
        }
        events.into_iter().map(|event| TimelineEvent { csr: Some(self.id), ..event }).collect()
    }

    /// The attempts that did not approve, with each run of like ones as one event.
    fn runs(self) -> Vec<TimelineEvent<'a>> {
        let history = self.history();
        let mut runs: Vec<(&Attempt, &Attempt, usize)> = Vec::new();
        for (_, attempt) in self.attempts() {
            let is_routine = attempt.refusal().is_some_and(|rule| self.is_noise(rule));
            match runs.last_mut() {
                _ if is_routine || matches!(attempt.end, End::Approved | End::Gone) => {}
                _ if attempt.end == End::AlreadyApproved && self.code() != Code::PhantomApproval => {}
                Some((_, last, count)) if history.alike(last, attempt) && !last.dropped => {
                    (*last, *count) = (attempt, count.saturating_add(attempt.count()))
                }
                _ => runs.push((attempt, attempt, attempt.count())),
            }
        }
        let event = |(first, last, count): (&'a Attempt, &'a Attempt, usize)| {
            let when = first.time().zip(last.time()).map(|(start, end)| {
                if count > 1 { When::During(Span::new(start, end)) } else { When::At(start) }
            });
            let line = last.deciding.or(last.lines.first().copied());
            TimelineEvent {
                when,
                ..TimelineEvent::recorded(
                    None,
                    EventKind::Looks { last, count },
                    line.and_then(|line| history.origin_of(line)),
                )
            }
        };
        runs.into_iter().map(event).collect()
    }
}
