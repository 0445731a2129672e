//! Writes selected evidence as format 1, field by field, so that a new field stays private until
//! someone handles it here.

mod cluster;
mod csrs;
mod hosts;
mod logs;

use std::collections::HashMap;

use super::tables::{TOPICS, VOCABULARY};
use super::{self as wire, Ago, Choice, Payload, Text};
use crate::diagnosis::Selection;
use crate::evidence::{Extent, Time};
use crate::history::{Assumption, Scenario};
use crate::share::pseudonyms::Pseudonyms;
use crate::share::select::Selected;

const WITHHELD: &str = "(withheld)";

struct Packer<'a> {
    selected: &'a Selected<'a>,
    names: &'a mut Pseudonyms,
    payload: Payload,
    texts: HashMap<String, Text>,
    shapes: HashMap<wire::Shape, u32>,
}

pub fn pack(selected: &Selected, names: &mut Pseudonyms, view: Selection, scenario: &Scenario) -> Payload {
    let history = &selected.analysis.history;
    let payload = Payload {
        epoch: history.now.map_or(0, Time::seconds),
        redacted: names.redacts(),
        year_guessed: history.year_guessed,
        ..Payload::default()
    };
    let texts = VOCABULARY.iter().map(|&word| word.to_owned()).zip(0..).collect();
    let mut packer = Packer { selected, names, payload, texts, shapes: HashMap::new() };
    packer.add_objects();
    packer.add_cluster();
    packer.add_logs();
    packer.payload.view = packer.view(view);
    packer.payload.scenario = packer.scenario(scenario);
    packer.payload.sender_version = packer.text(env!("CARGO_PKG_VERSION"));
    if selected.excerpt.is_none() {
        let complete = TOPICS
            .iter()
            .zip(0..)
            .filter(|(topic, _)| history.latest.coverage.of(**topic) == Extent::Complete);
        packer.payload.listed = complete.map(|(_, choice)| choice).collect();
    }
    packer.payload
}

fn choice<T: PartialEq>(table: &[T], value: &T) -> Choice {
    table.iter().zip(0..).find(|(entry, _)| *entry == value).map_or(Choice::MAX, |(_, choice)| choice)
}

impl Packer<'_> {
    /// Stores a text as it is. Whatever comes from the input goes through one of the methods below.
    fn text(&mut self, text: &str) -> Text {
        let (payload, next) = (&mut self.payload, Text::try_from(self.texts.len()).unwrap_or(Text::MAX));
        *self.texts.entry(text.to_owned()).or_insert_with(|| {
            payload.text.push_str(text);
            payload.text_lengths.push(u32::try_from(text.len()).unwrap_or(u32::MAX));
            next
        })
    }

    fn name(&mut self, name: &str) -> Text {
        let name = self.names.name(name);
        self.text(&name)
    }

    fn names(&mut self, names: &[String]) -> Vec<Text> {
        names.iter().map(|name| self.name(name)).collect()
    }

    fn csr_name(&mut self, name: &str) -> Text {
        let name = self.names.csr(name);
        self.text(&name)
    }

    fn identity(&mut self, user: &str) -> Text {
        let user = self.names.identity(user, VOCABULARY.contains(&user));
        self.text(&user)
    }

    fn word(&mut self, kind: &str, word: &str) -> Text {
        let word = self.names.word(kind, word, VOCABULARY.contains(&word));
        self.text(&word)
    }

    fn words(&mut self, kind: &str, words: &[String]) -> Vec<Text> {
        words.iter().map(|word| self.word(kind, word)).collect()
    }

    /// Free text keeps only the public sentence that it begins with, if any.
    fn sentence(&mut self, text: &str) -> Text {
        let opening = VOCABULARY
            .iter()
            .filter(|known| known.contains(' ') && text.starts_with(**known))
            .max_by_key(|known| known.len());
        self.text(if self.names.redacts() && !text.is_empty() { opening.unwrap_or(&WITHHELD) } else { text })
    }

    fn ago(&self, time: Time) -> Ago {
        self.payload.epoch.saturating_sub(time.seconds())
    }

    fn maybe_ago(&self, time: Option<Time>) -> Option<Ago> {
        time.map(|time| self.ago(time))
    }

    fn add_objects(&mut self) {
        let (selected, history) = (self.selected, &self.selected.analysis.history);
        // Numbering the Machines first keeps them in list order.
        selected.machines.iter().for_each(|machine| _ = self.name(&machine.name));
        self.payload.machines = selected.machines.iter().map(|machine| self.machine(machine)).collect();
        self.payload.nodes = selected
            .nodes
            .iter()
            .filter_map(|node| history.find_node(&node.name))
            .map(|node| self.node(node))
            .collect();
        self.payload.egress = selected
            .nodes
            .iter()
            .flat_map(|node| history.egress_of(&node.name))
            .map(|egress| self.egress(egress))
            .collect();
        // Consecutive places for the CSRs' names keep the log's steps between them small.
        selected.csrs.iter().for_each(|csr| _ = self.csr_name(&csr.facts.name));
        for csr in &selected.csrs {
            let (name, cause) = (self.csr_name(&csr.facts.name), self.text(&csr.code().to_string()));
            match csr.object() {
                Some(object) => {
                    let packed = self.csr(*csr, object, name, cause);
                    self.payload.csrs.push(packed);
                }
                None => self.payload.logged_causes.push((name, cause)),
            }
        }
    }

    fn view(&mut self, view: Selection) -> wire::View {
        let selected = self.selected;
        let shown = match view {
            Selection::Overview => None,
            Selection::Node(id) => selected
                .nodes
                .iter()
                .find(|node| node.id == id)
                .map(|node| wire::View::Node(self.name(&node.name))),
            Selection::Csr(id) => selected
                .csrs
                .iter()
                .find(|csr| csr.id == id)
                .map(|csr| wire::View::Csr(self.csr_name(&csr.facts.name))),
        };
        shown.unwrap_or_default()
    }

    fn scenario(&mut self, scenario: &Scenario) -> wire::Scenario {
        let nodes = &self.selected.nodes;
        let in_scope = scenario
            .assumptions
            .iter()
            .filter(|assumption| nodes.iter().any(|node| node.name == *assumption.node()));
        let assumptions = in_scope.map(|assumption| {
            let kind = match assumption {
                Assumption::MachineLists { address, .. } => {
                    wire::Assumption::MachineLists(self.name(address))
                }
                Assumption::MachineLinked { .. } => wire::Assumption::MachineLinked,
                Assumption::MachineUnlinked { .. } => wire::Assumption::MachineUnlinked,
                Assumption::NodeDeleted { .. } => wire::Assumption::NodeDeleted,
                Assumption::CertificateHeld { .. } => wire::Assumption::CertificateHeld,
            };
            (self.name(assumption.node()), kind)
        });
        wire::Scenario {
            assumptions: assumptions.collect(),
            release: scenario.release.map(|release| (release.major, release.minor)),
            at: self.maybe_ago(scenario.at),
        }
    }
}
