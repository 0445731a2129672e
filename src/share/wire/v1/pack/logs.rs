//! Writes log lines as their patterns and values. No original text is kept.

use itertools::Itertools;

use super::{Packer, choice};
use crate::evidence::{Actor, Log, MachineApi, Slot, Statement, Time};
use crate::share::select::{Detail, Line};
use crate::share::wire::v1::tables::ACTORS;
use crate::share::wire::v1::{self as wire, Text};

impl Packer<'_> {
    pub(super) fn add_logs(&mut self) {
        let (selected, history) = (self.selected, &self.selected.analysis.history);
        self.payload.tick = if selected.detail == Detail::Folded { 1000 } else { 1 };
        let mut lines = selected.lines.iter().into_group_map_by(|line| line.at.log);
        let mut paths = Vec::new();
        for (index, log) in history.latest.logs.iter().enumerate() {
            let lines = lines.remove(&index).unwrap_or_default();
            // An approver's log says something even by its silence.
            if lines.is_empty() && log.actor.approver_of().is_none() {
                continue;
            }
            let role = role_of(log);
            let copies = paths.iter().filter(|known| **known == role).count();
            let path = if copies == 0 { role.clone() } else { format!("{}-{role}", copies + 1) };
            paths.push(role);
            let log = self.log(index, log, &path, &lines);
            self.payload.logs.push(log);
        }
    }

    fn ticks(&self, time: Time) -> i64 {
        (time - Time::from_seconds(self.payload.epoch)).micros().div_euclid(self.payload.tick.into())
    }

    fn log(&mut self, index: usize, log: &Log, path: &str, lines: &[&Line]) -> wire::Log {
        let history = &self.selected.analysis.history;
        let mut packed = wire::Log {
            path: self.text(path),
            actor: choice(ACTORS, &log.actor),
            excerpt: log.excerpt,
            unknown_lines: log.unknown_lines,
            span: history.log_span(index).map(|span| (self.ticks(span.start), self.ticks(span.end))),
            messages: Vec::new(),
            csr_steps: Vec::new(),
            line_steps: Vec::new(),
            time_steps: Vec::new(),
        };
        let (mut last_csr, mut last_line, mut last_time) = (0, 0, 0);
        let step = |last: &mut i64, next: i64| next.saturating_sub(std::mem::replace(last, next));
        for (line, event) in lines.iter().filter_map(|line| Some((line, history.event(line.at)?))) {
            let statement = line.instead.as_ref().unwrap_or(&event.statement);
            packed
                .csr_steps
                .push(statement.csr().map_or(0, |csr| step(&mut last_csr, self.csr_name(csr).into())));
            packed.line_steps.push(step(&mut last_line, event.line.into()));
            packed
                .time_steps
                .push(history.time_of(line.at).map(|time| step(&mut last_time, self.ticks(time))));
            packed.messages.push(wire::Message {
                severity: event.severity.filter(|_| line.instead.is_none()),
                host: event.host.as_deref().map(|host| self.name(host)),
                folded: line.folded,
                patterns: statement.chain().map(|part| (part.pattern.code, self.values(part))).collect(),
            });
        }
        packed
    }

    fn values(&mut self, statement: &Statement) -> Vec<Text> {
        statement
            .values
            .iter()
            .filter(|(slot, _)| *slot != Slot::Csr)
            .map(|(slot, value)| self.value(*slot, value))
            .collect()
    }

    fn value(&mut self, slot: Slot, value: &str) -> Text {
        let text = match slot {
            Slot::Node | Slot::Machine | Slot::Linked | Slot::Wanted => return self.name(value),
            Slot::User | Slot::Cn => {
                return self.identity(value.split_whitespace().next().unwrap_or_default());
            }
            Slot::Flag => return self.word("flag", value),
            Slot::Ips | Slot::Names | Slot::Current | Slot::Requested => {
                value.split(' ').map(|word| self.names.name(word)).join(" ")
            }
            Slot::HostPort => {
                let (host, port) = value.rsplit_once(':').unwrap_or((value, ""));
                format!(
                    "{}:{}",
                    self.names.name(host.trim_matches(['[', ']'])),
                    port.parse::<u16>().unwrap_or_default()
                )
            }
            Slot::Count | Slot::Limit => {
                value.parse::<u32>().map(|number| number.to_string()).unwrap_or_default()
            }
            Slot::Created | Slot::From | Slot::Until => Time::from_go(value)
                .map(|time| time.format("%Y-%m-%d %H:%M:%S +0000 UTC"))
                .unwrap_or_default(),
            Slot::Err => self.names.error(value),
            Slot::Any | Slot::Csr | Slot::Reason => "…".to_owned(),
        };
        self.text(&text)
    }
}

/// A path names pods and clusters, so a log is known by its role.
fn role_of(log: &Log) -> String {
    let actor = match log.actor {
        Actor::Approver(MachineApi::OpenShift) => "approver",
        Actor::Approver(MachineApi::ClusterApi) => "capi-approver",
        Actor::Wmco => "wmco",
        Actor::Nodelink => "nodelink",
        Actor::Kubelet => "kubelet",
        Actor::Oc => "oc",
    };
    let file = ["current.log", "previous.log"].into_iter().find(|file| log.source.ends_with(file));
    format!("{actor}/{}", file.unwrap_or("lines.log"))
}
