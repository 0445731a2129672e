//! Reads format 1 back into evidence. A link is untrusted: every reference in it is checked.

mod cluster;
mod csrs;
mod logs;

use std::cell::Cell;
use std::sync::Arc;

use itertools::Itertools;

use super::tables::{TOPICS, VOCABULARY};
use super::{self as wire, Ago, Choice, Payload, Text, files};
use crate::evidence::{Fact, Origin, Problem, Reading, Release, Span, Time};
use crate::history::{Assumption, Scenario};
use crate::share::{LinkError, Opened, Receipt, View};

/// One short reference can stand for a long text, so what a link expands to has its own limit.
const MAX_EXPANDED: usize = 512 << 20;
/// What a text, and an object or line, cost beyond their bytes.
const TEXT_COST: usize = 48;
const ITEM_COST: usize = 400;

type Read<T> = Result<T, LinkError>;

struct Unpacker<'a> {
    payload: &'a Payload,
    texts: Vec<&'a str>,
    budget: Cell<usize>,
}

pub fn unpack(bytes: &[u8]) -> Read<Opened> {
    let payload: Payload = postcard::from_bytes(bytes).map_err(|_| LinkError::Damaged)?;
    let mut unpacker = Unpacker { payload: &payload, texts: Vec::new(), budget: Cell::new(MAX_EXPANDED) };
    let lines: usize = payload.logs.iter().map(|log| log.messages.len() / 2 + 1).sum();
    let items = lines
        + payload.csrs.len() * 2
        + payload.machines.len()
        + payload.nodes.len()
        + payload.egress.len()
        + payload.cluster.len();
    unpacker.spend(
        items.saturating_mul(ITEM_COST).saturating_add(payload.text_lengths.len().saturating_mul(TEXT_COST)),
    )?;
    unpacker.texts = VOCABULARY.iter().copied().chain(payload.texts()).collect();
    unpacker.open()
}

fn pick<T: Copy>(table: &[T], choice: Choice) -> Read<T> {
    table.get(usize::from(choice)).copied().ok_or(LinkError::Damaged)
}

fn each<T, U>(items: &[T], read: impl FnMut(&T) -> Read<U>) -> Read<Vec<U>> {
    items.iter().map(read).collect()
}

impl Unpacker<'_> {
    fn spend(&self, bytes: usize) -> Read<()> {
        self.budget.set(self.budget.get().checked_sub(bytes).ok_or(LinkError::Oversized)?);
        Ok(())
    }

    fn text<T: for<'t> From<&'t str>>(&self, text: Text) -> Read<T> {
        let text = self.texts.get(text as usize).ok_or(LinkError::Damaged)?;
        self.spend(text.len() + TEXT_COST)?;
        Ok((*text).into())
    }

    fn maybe<T: for<'t> From<&'t str>>(&self, text: Option<Text>) -> Read<Option<T>> {
        text.map(|text| self.text(text)).transpose()
    }

    fn list<T: for<'t> From<&'t str>>(&self, texts: &[Text]) -> Read<Vec<T>> {
        each(texts, |text| self.text(*text))
    }

    fn time(&self, ago: Ago) -> Time {
        Time::from_seconds(self.payload.epoch.saturating_sub(ago))
    }

    fn when(&self, ago: Option<Ago>) -> Option<Time> {
        ago.map(|ago| self.time(ago))
    }

    fn span(&self, start: Ago, end: Ago) -> Span {
        Span { start: self.time(start), end: self.time(end) }
    }

    fn open(&self) -> Read<Opened> {
        let payload = self.payload;
        let mut facts = each(&payload.listed, |topic| {
            pick(TOPICS, *topic).map(|topic| Fact::Listed(topic, Origin::default()))
        })?;
        facts.extend(each(&payload.cluster, |fact| {
            Ok(Fact::Cluster(self.cluster_fact(fact)?, Origin::default()))
        })?);
        facts.extend(each(&payload.machines, |machine| self.machine(machine).map(Fact::Machine))?);
        facts.extend(each(&payload.nodes, |node| self.node(node).map(Fact::Node))?);
        facts.extend(each(&payload.egress, |egress| self.egress(egress).map(Fact::Egress))?);
        let namesakes = payload.csrs.iter().map(|csr| csr.name).counts();
        for (at, csr) in payload.csrs.iter().enumerate() {
            let mut read = self.csr(csr)?;
            // Without its UID and key, only this keeps it apart from another of the same name, or of none.
            read.uid = (read.name.is_empty() || namesakes.get(&csr.name) > Some(&1)).then(|| at.to_string());
            facts.push(Fact::Csr(Box::new(read)));
        }
        facts.extend(each(&payload.logs, |log| Ok(Fact::Log(Arc::new(self.log(log)?))))?);
        let sources = files::describe(&mut facts);
        let problems = each(&payload.problems, |(source, message)| {
            Ok(Problem { source: self.text(*source)?, message: self.text(*message)? })
        })?;

        let causes =
            payload.csrs.iter().map(|csr| (csr.name, csr.cause)).chain(payload.logged_causes.iter().copied());
        let causes =
            causes.map(|(name, cause)| Ok((self.text(name)?, self.text::<String>(cause)?.parse().ok())));
        Ok(Opened {
            reading: Reading { facts, sources, problems },
            scenario: self.scenario()?,
            view: match payload.view {
                wire::View::Overview => View::Overview,
                wire::View::Node(node) => View::Node(self.text(node)?),
                wire::View::Csr(csr) => View::Csr(self.text(csr)?),
            },
            receipt: Receipt {
                version: self.text(payload.sender_version)?,
                redacted: payload.redacted,
                causes: causes.collect::<Read<_>>()?,
            },
        })
    }

    fn scenario(&self) -> Read<Scenario> {
        let scenario = &self.payload.scenario;
        let assumptions = each(&scenario.assumptions, |(node, assumption)| {
            let node = self.text(*node)?;
            Ok(match assumption {
                wire::Assumption::MachineLists(address) => {
                    Assumption::MachineLists { node, address: self.text(*address)? }
                }
                wire::Assumption::MachineLinked => Assumption::MachineLinked { node },
                wire::Assumption::MachineUnlinked => Assumption::MachineUnlinked { node },
                wire::Assumption::NodeDeleted => Assumption::NodeDeleted { node },
                wire::Assumption::CertificateHeld => Assumption::CertificateHeld { node },
            })
        })?;
        Ok(Scenario {
            release: scenario.release.map(|(major, minor)| Release { major, minor }),
            at: self.when(scenario.at),
            assumptions,
        })
    }
}
