//! Log lines, as their patterns and values. No original text is kept.

use std::sync::Arc;

use itertools::{Itertools, izip};
use serde::{Deserialize, Serialize};

use super::section::{Observed, Section};
use crate::evidence::{
    Evidence, Fact, Log, LogEvent, Observation, Pattern, Slot, Stamp, Statement, Time, fault,
};
use crate::share::error::LinkError;
use crate::share::excerpts::{LEFT_OUT, excerpts, with_values};
use crate::share::part::Part;
use crate::share::pseudonyms::Pseudonyms;
use crate::share::wire::tables::ACTORS;
use crate::share::wire::texts::{CsrStep, Read, Reader, Text, TextWriter, Variant, advance, choice, pick};

/// No more of a log line's nested reasons are read. The logs have three at most.
const MAX_REASONS: usize = 8;

pub struct Logs;

#[derive(Serialize, Deserialize)]
pub struct Wire {
    path: Text,
    actor: Variant,
    excerpt: bool,
    in_sequence: bool,
    unknown_lines: u32,
    /// Nothing in the sender's input gave its times a year.
    yearless: bool,
    /// The unit of its times, in microseconds.
    tick: u32,
    /// Its first and last time, in ticks after the epoch.
    span: [Option<i64>; 2],
    /// One entry for each line in each of these three. Columns compress better than rows.
    messages: Vec<Message>,
    /// Its number, less that of the line before.
    line_steps: Vec<i64>,
    /// Its time in ticks, less that of the last timed line, or less the epoch.
    time_steps: Vec<Option<i64>>,
    /// One for each line that names a CSR.
    csrs: Vec<CsrStep>,
}

/// Alike in formats 1 and 2.
#[derive(Serialize, Deserialize)]
pub struct Message {
    severity: Option<char>,
    host: Option<Text>,
    folded: u32,
    /// A pattern's code with the values of its slots, then the same for each reason inside it.
    /// The CSR's name is left out.
    patterns: Vec<(u16, Vec<Text>)>,
}

impl Section for Logs {
    const TAG: u8 = 6;
    type Item = Log;
    type Wire = Wire;

    fn observations(evidence: &Evidence) -> &[Observation<Log>] {
        &evidence.logs
    }

    fn fact(log: Log) -> Fact {
        Fact::Log(Arc::new(log))
    }

    fn select(part: &Part) -> Observed<Log> {
        excerpts(part)
    }

    fn redact(log: &Log, names: &mut Pseudonyms) -> Log {
        let event = |event: &LogEvent| LogEvent {
            line: event.line,
            stamp: event.stamp,
            severity: event.severity,
            host: event.host.as_deref().map(|host| names.name(host)),
            statement: Arc::new(with_values(&event.statement, &mut |slot, value| {
                redact_value(slot, value, names)
            })),
            folded: event.folded,
        };
        Log {
            source: log.source.clone(),
            actor: log.actor,
            events: log.events.iter().map(event).collect(),
            first: log.first,
            last: log.last,
            unknown_lines: log.unknown_lines,
            excerpt: log.excerpt,
            in_sequence: log.in_sequence,
        }
    }

    fn encode(log: &Log, writer: &mut TextWriter) -> Wire {
        let micros = |stamp: Stamp| stamp.time().map(|time| writer.instant(time));
        let span = [log.first, log.last].map(micros);
        let times = log.events.iter().map(|event| micros(event.stamp)).collect_vec();
        let tick: u32 =
            if span.iter().chain(&times).flatten().all(|time| time % 1000 == 0) { 1000 } else { 1 };
        let ticks = |micros: i64| micros / i64::from(tick);
        let (mut line, mut time) = (0, 0);
        let step = |last: &mut i64, next: i64| next.saturating_sub(std::mem::replace(last, next));
        Wire {
            path: writer.text(&log.source),
            actor: choice(ACTORS, &log.actor),
            excerpt: log.excerpt,
            in_sequence: log.in_sequence,
            unknown_lines: log.unknown_lines,
            yearless: matches!(log.last, Stamp::Yearless(_)),
            tick,
            span: span.map(|time| time.map(ticks)),
            messages: log.events.iter().map(|event| Message::new(event, writer)).collect(),
            line_steps: log.events.iter().map(|event| step(&mut line, event.line.into())).collect(),
            time_steps: times.iter().map(|next| next.map(|next| step(&mut time, ticks(next)))).collect(),
            csrs: log.events.iter().filter_map(|event| Some(writer.csr(event.statement.csr()?))).collect(),
        }
    }

    fn decode(wire: &Wire, reader: &Reader) -> Read<Log> {
        reader.reserve(wire.messages.len() / 2)?;
        let stamp = |ticks: Option<i64>| {
            let time = ticks.map(|ticks| reader.instant(ticks.saturating_mul(wire.tick.into())));
            time.map_or(Stamp::Missing, if wire.yearless { Stamp::Yearless } else { Stamp::Exact })
        };
        let (mut line, mut time, mut csrs) = (0, 0, wire.csrs.iter().copied());
        let lines = izip!(&wire.messages, &wire.line_steps, &wire.time_steps);
        let events = lines.map(|(message, line_step, time_step)| {
            // A line and its reasons name one CSR, so the steps after the first are 0.
            let mut is_named = false;
            let csr = || {
                let step = if std::mem::replace(&mut is_named, true) { Some(0) } else { csrs.next() };
                reader.csr(step.ok_or(LinkError::Damaged)?)
            };
            let stamp = stamp(time_step.map(|step| advance(&mut time, step)));
            message.decode(advance(&mut line, *line_step), stamp, csr, reader)
        });
        let [first, last] = wire.span.map(stamp);
        Ok(Log {
            source: reader.text(wire.path)?,
            actor: pick(ACTORS, wire.actor)?,
            events: events.collect::<Read<_>>()?,
            first,
            last,
            unknown_lines: wire.unknown_lines,
            excerpt: wire.excerpt,
            in_sequence: wire.in_sequence,
        })
    }
}

fn redact_value(slot: Slot, value: &str, names: &mut Pseudonyms) -> String {
    match slot {
        Slot::Csr => names.csr(value),
        Slot::Node | Slot::Machine | Slot::Linked | Slot::Wanted => names.name(value),
        Slot::User | Slot::Cn => names.identity(value),
        Slot::Flag => names.word("flag", value),
        Slot::Ips | Slot::Names | Slot::Current | Slot::Requested => {
            value.split(' ').map(|word| names.name::<String>(word)).join(" ")
        }
        Slot::HostPort => {
            let (host, port) = value.rsplit_once(':').unwrap_or((value, ""));
            let host: String = names.name(host.trim_matches(['[', ']']));
            format!("{host}:{}", port.parse::<u16>().unwrap_or_default())
        }
        Slot::Count | Slot::Limit => {
            value.parse::<u32>().map(|number| number.to_string()).unwrap_or_default()
        }
        Slot::Created | Slot::From | Slot::Until => {
            Time::from_go(value).map(|time| time.format("%Y-%m-%d %H:%M:%S +0000 UTC")).unwrap_or_default()
        }
        Slot::Err => fault::essence(value),
        Slot::Any | Slot::Reason => LEFT_OUT.to_owned(),
    }
}

impl Message {
    fn new(event: &LogEvent, writer: &mut TextWriter) -> Self {
        let patterns = event.statement.chain().map(|part| {
            let values = part.values.iter().filter(|(slot, _)| *slot != Slot::Csr);
            (part.pattern.code, values.map(|(_, value)| writer.text(value)).collect())
        });
        Self {
            patterns: patterns.collect(),
            severity: event.severity,
            host: writer.maybe(event.host.as_deref()),
            folded: event.folded,
        }
    }

    /// `csr` gives the name for each slot that holds one.
    pub fn decode(
        &self,
        line: i64,
        stamp: Stamp,
        mut csr: impl FnMut() -> Read<String>,
        reader: &Reader,
    ) -> Read<LogEvent> {
        let mut statement = None;
        for (code, values) in self.patterns.iter().take(MAX_REASONS).rev() {
            let pattern = Pattern::by_code(*code).ok_or(LinkError::UnknownEvidence)?;
            let mut values = values.iter().copied();
            let values = pattern.slots().map(|slot| match slot {
                Slot::Csr => csr(),
                _ => reader.text(values.next().ok_or(LinkError::Damaged)?),
            });
            statement = Some(Statement::from_parts(pattern, values.collect::<Read<_>>()?, statement));
        }
        Ok(LogEvent {
            line: u32::try_from(line).map_err(|_| LinkError::Damaged)?,
            stamp,
            severity: self.severity,
            host: reader.maybe(self.host)?,
            statement: Arc::new(statement.ok_or(LinkError::Damaged)?),
            folded: self.folded,
        })
    }
}
