//! Writes selected evidence as format 1, field by field, so that a new field stays private until
//! someone handles it here.

mod cluster;
mod logs;

use std::collections::HashMap;

use ipnet::IpNet;
use itertools::Itertools;

use super::tables::{ADDRESS_KINDS, APIS, CONDITIONS, FORMS, TOPICS, VOCABULARY};
use super::{self as wire, Ago, Choice, Payload, Text};
use crate::approval::{anchors, holds_address};
use crate::diagnosis::{Kind, Selection, Subject};
use crate::evidence::{
    Address, AltNames, Certificate, ClusterFact, Condition, Csr, Egress, EgressKind, Extent, Known, Machine,
    Node, RequestBody, Slot, Subject as Name, Time,
};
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
            .filter(|(topic, _)| history.evidence.coverage.of(**topic) == Extent::Complete);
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
        selected.subjects.iter().for_each(|subject| _ = self.csr_name(&subject.entry.name));
        for subject in &selected.subjects {
            let (name, cause) = (self.csr_name(&subject.entry.name), self.text(&subject.code().to_string()));
            match subject.csr() {
                Some(csr) => {
                    let csr = self.csr(*subject, csr, name, cause);
                    self.payload.csrs.push(csr);
                }
                None => self.payload.logged_causes.push((name, cause)),
            }
        }
    }

    fn addresses(&mut self, addresses: Option<&[Address]>) -> wire::Addresses {
        Some(
            addresses?
                .iter()
                .map(|address| (choice(ADDRESS_KINDS, &address.kind), self.name(&address.value)))
                .collect(),
        )
    }

    fn machine(&mut self, machine: &Machine) -> wire::Machine {
        let namespace = self.names.namespace(&machine.namespace);
        wire::Machine {
            api: choice(APIS, &machine.api),
            form: choice(FORMS, &machine.form),
            namespace: self.text(&namespace),
            name: self.name(&machine.name),
            created: self.maybe_ago(machine.created),
            addresses: self.addresses(machine.addresses.as_deref()),
            node: match &machine.node {
                Known::Present(node) => Some(Some(self.name(node))),
                Known::Absent => Some(None),
                Known::Unknown(_) => None,
            },
            phase: machine.phase.as_deref().map(|phase| self.word("phase", phase)),
            deleting: machine.deleting,
            updated: self.maybe_ago(machine.updated_hint),
            linked: self.maybe_ago(machine.linked_hint),
        }
    }

    fn node(&mut self, node: &Node) -> wire::Node {
        wire::Node {
            form: choice(FORMS, &node.form),
            name: self.name(&node.name),
            created: self.maybe_ago(node.created),
            addresses: self.addresses(node.addresses.as_deref()),
            control_plane: node.control_plane,
            windows: node.windows,
            ready: node.ready,
            machine: node.machine.as_deref().map(|machine| self.name(machine)),
        }
    }

    /// Pseudonyms have no ranges, so a range becomes the node's requested addresses that lie inside it.
    fn egress(&mut self, egress: &Egress) -> wire::Egress {
        let analysis = self.selected.analysis;
        let (mut ips, mut cidrs) = (egress.ips.clone(), egress.cidrs.clone());
        if self.names.redacts() {
            let subjects =
                analysis.node_named(&egress.node).into_iter().flat_map(|node| analysis.subjects_of(node));
            let asked = subjects.flat_map(|subject| {
                let requested = subject
                    .csr()
                    .and_then(Csr::decoded)
                    .into_iter()
                    .flat_map(|request| &request.names.ips)
                    .map(String::as_str);
                requested.chain(
                    subject
                        .all_attempts()
                        .iter()
                        .filter_map(|attempt| analysis.history.logged(attempt, Slot::Wanted)),
                )
            });
            ips.extend(
                asked
                    .unique()
                    .filter(|ip| holds_address(egress, ip) && egress.ips.iter().all(|listed| listed != ip))
                    .map(str::to_owned),
            );
            cidrs.retain(|cidr| cidr.parse::<IpNet>().is_err());
        }
        wire::Egress {
            form: choice(FORMS, &egress.form),
            node: self.name(&egress.node),
            is_host_subnet: egress.kind == EgressKind::HostSubnet,
            ips: self.names(&ips),
            cidrs: self.words("range", &cidrs),
        }
    }

    fn subject(&mut self, subject: &Name) -> wire::Subject {
        (self.identity(&subject.common_name), self.words("group", &subject.organizations))
    }

    fn alt_names(&mut self, names: &AltNames) -> wire::Names {
        [&names.dns, &names.ips, &names.emails, &names.uris].map(|list| self.names(list))
    }

    fn csr(&mut self, subject: Subject, csr: &Csr, name: Text, cause: Text) -> wire::Csr {
        let shape = wire::Shape {
            form: choice(FORMS, &csr.form),
            signer: csr.signer.as_deref().map(|signer| self.word("signer", signer)),
            requester: csr.requester.as_deref().map(|user| self.identity(user)),
            groups: csr.groups.as_deref().map(|groups| self.words("group", groups)),
            usages: csr.usages.as_deref().map(|usages| self.words("usage", usages)),
            request: match &csr.request {
                RequestBody::NotShown => wire::Request::NotShown,
                RequestBody::Malformed(why) => wire::Request::Malformed(self.sentence(why)),
                RequestBody::Decoded(request) => wire::Request::Decoded {
                    subject: request.subject.as_ref().map(|subject| self.subject(subject)),
                    names: self.alt_names(&request.names),
                    key_type: request.key_type.as_deref().map(|key| self.word("key", key)),
                },
            },
        };
        let (shapes, next) = (&mut self.payload.shapes, u32::try_from(self.shapes.len()).unwrap_or(u32::MAX));
        let shape = *self.shapes.entry(shape).or_insert_with_key(|shape| {
            shapes.push(shape.clone());
            next
        });
        let status = csr.status.as_ref().map(|status| wire::Status {
            conditions: status.conditions.iter().map(|condition| self.condition(condition)).collect(),
            issued: status.issued,
            certificate: status
                .certificates
                .split_first()
                .map(|(leaf, rest)| self.certificate(subject, csr, leaf, rest)),
        });
        wire::Csr {
            name,
            shape,
            created: self.maybe_ago(csr.created),
            age_seconds: csr.age.map(|age| age.seconds()),
            status,
            cause,
        }
    }

    fn condition(&mut self, condition: &Condition) -> wire::Condition {
        wire::Condition {
            kind: choice(CONDITIONS, &condition.kind),
            reason: self.word("reason", &condition.reason),
            message: self.sentence(&condition.message),
            updated: self.maybe_ago(condition.updated),
            transitioned: self.maybe_ago(condition.transitioned),
        }
    }

    fn certificate(
        &mut self,
        subject: Subject,
        csr: &Csr,
        leaf: &Certificate,
        intermediates: &[Certificate],
    ) -> wire::Certificate {
        let as_requested = csr.subject() == Some(&leaf.subject)
            && csr.decoded().is_some_and(|request| request.names == leaf.names);
        let bundle = subject
            .history()
            .fact(|fact| if let ClusterFact::KubeletCa(bundle) = fact { Some(bundle) } else { None });
        let chains = bundle
            .filter(|_| subject.entry.kind != Some(Kind::Client))
            .map(|(bundle, _)| anchors(leaf, intermediates, bundle));
        wire::Certificate {
            identity: (!as_requested).then(|| (self.subject(&leaf.subject), self.alt_names(&leaf.names))),
            issuer: self.sentence(&leaf.issuer.common_name),
            validity: (self.ago(leaf.validity.start), self.ago(leaf.validity.end)),
            may_serve: leaf.may_serve,
            anchors: chains.map(|chains| {
                chains
                    .iter()
                    .map(|chain| {
                        (
                            self.ago(chain.validity.start),
                            self.ago(chain.validity.end),
                            chain.needs_intermediate,
                        )
                    })
                    .collect()
            }),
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
                .subjects
                .iter()
                .find(|subject| subject.id == id)
                .map(|subject| wire::View::Csr(self.csr_name(&subject.entry.name))),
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
