//! Reads format 1 back into evidence. A link is untrusted: every reference in it is checked.

use std::cell::Cell;
use std::sync::Arc;

use itertools::{Itertools, izip};

use super::tables::{ACTORS, ADDRESS_KINDS, APIS, CONDITIONS, FORMS, TOPICS, VERSION_SOURCES, VOCABULARY};
use super::{self as wire, Ago, Choice, Payload, Text, files};
use crate::evidence::{
    Address, AltNames, Anchor, ApproverDeployment, ApproverPod, Certificate, ClusterFact, Condition,
    ContainerState, Csr, CsrStatus, Duration, Egress, EgressKind, Excerpt, Fact, Known, Log, LogEvent,
    Machine, Node, Origin, Pattern, Problem, Reading, Release, Request, RequestBody, Slot, Span, Stamp,
    Statement, Subject, Time, Topic, VersionEntry,
};
use crate::history::{Assumption, Scenario};
use crate::share::{LinkError, Opened, Receipt, View};

/// One short reference can stand for a long text, so what a link expands to has its own limit.
const MAX_EXPANDED: usize = 512 << 20;
/// What a text, and an object or line, cost beyond their bytes.
const TEXT_COST: usize = 48;
const ITEM_COST: usize = 400;
const MAX_REASONS: usize = 8;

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
        let mut facts = each(&payload.listed, |topic| pick(TOPICS, *topic).map(Fact::Listed))?;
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

    fn cluster_fact(&self, fact: &wire::ClusterFact) -> Read<ClusterFact> {
        use wire::ClusterFact as Wire;
        Ok(match fact {
            Wire::Name(name) => ClusterFact::Name(self.text(*name)?),
            Wire::Platform(platform) => ClusterFact::Platform(self.text(*platform)?),
            Wire::Hosted => ClusterFact::HostedControlPlane,
            Wire::Version { source, version } => {
                ClusterFact::Version(pick(VERSION_SOURCES, *source)?, self.text(*version)?)
            }
            Wire::History(entries) => {
                ClusterFact::VersionHistory(each(entries, |(version, started, completed)| {
                    Ok(VersionEntry {
                        version: self.text(*version)?,
                        started: self.when(*started),
                        completed: self.when(*completed),
                    })
                })?)
            }
            Wire::Gathered(start, end) => {
                ClusterFact::Gathered(Span::new(self.time(*start), self.time(*end)))
            }
            Wire::NetworkType(network) => ClusterFact::NetworkType(self.text(*network)?),
            Wire::KubeletCa { usable } => ClusterFact::KubeletCa(
                usable.then(|| blank_certificate(self.span(0, 0))).into_iter().collect(),
            ),
            Wire::Config { client_flow_disabled } => {
                ClusterFact::ApproverConfig { client_flow_disabled: *client_flow_disabled }
            }
            Wire::Deployment { api, replicas } => ClusterFact::ApproverDeployment(ApproverDeployment {
                api: pick(APIS, *api)?,
                replicas: *replicas,
            }),
            Wire::Pod { api, restarts, stopped, since } => {
                let since = self.when(*since);
                let state = self.maybe(*stopped)?.map_or(ContainerState::Running { since }, |reason| {
                    ContainerState::Stopped { reason, since }
                });
                ClusterFact::ApproverPod(ApproverPod { api: pick(APIS, *api)?, restarts: *restarts, state })
            }
            Wire::WindowsInstances { addresses, malformed } => {
                ClusterFact::WindowsInstances { addresses: self.list(addresses)?, malformed: *malformed }
            }
            Wire::Obfuscated => ClusterFact::Obfuscated,
            Wire::MixedClusters => ClusterFact::MixedClusters,
            Wire::NotOpenShift => ClusterFact::NotOpenShift,
            Wire::Wording { oldest, newest, renewal_decides_alone } => ClusterFact::Wording {
                oldest: Release::v4(*oldest),
                newest: Release::v4(*newest),
                renewal_decides_alone: *renewal_decides_alone,
            },
            Wire::LastSeen(time) => ClusterFact::LastSeen(self.time(*time)),
            Wire::Excerpt { nodes, complete, pending, machines, all_nodes } => {
                ClusterFact::Excerpt(Excerpt {
                    nodes: self.list(nodes)?.into_iter().sorted().collect(),
                    complete: each(complete, |topic| pick(TOPICS, *topic))?,
                    pending_count: *pending,
                    machine_count: *machines,
                    node_count: *all_nodes,
                })
            }
        })
    }

    fn addresses(&self, addresses: &wire::Addresses) -> Read<Option<Vec<Address>>> {
        let address = |(kind, value): &(Choice, Text)| {
            Ok(Address { kind: pick(ADDRESS_KINDS, *kind)?, value: self.text(*value)? })
        };
        addresses.as_deref().map(|all| each(all, address)).transpose()
    }

    fn machine(&self, machine: &wire::Machine) -> Read<Machine> {
        Ok(Machine {
            api: pick(APIS, machine.api)?,
            form: pick(FORMS, machine.form)?,
            namespace: self.text(machine.namespace)?,
            name: self.text(machine.name)?,
            created: self.when(machine.created),
            addresses: self.addresses(&machine.addresses)?,
            node: match machine.node {
                Some(node) => self.maybe(node)?.map_or(Known::Absent, Known::Present),
                None => Known::Unknown(Topic::Machines),
            },
            phase: self.maybe(machine.phase)?,
            deleting: machine.deleting,
            updated_hint: self.when(machine.updated),
            linked_hint: self.when(machine.linked),
            ..Machine::default()
        })
    }

    fn node(&self, node: &wire::Node) -> Read<Node> {
        Ok(Node {
            form: pick(FORMS, node.form)?,
            name: self.text(node.name)?,
            created: self.when(node.created),
            addresses: self.addresses(&node.addresses)?,
            control_plane: node.control_plane,
            windows: node.windows,
            ready: node.ready,
            machine: self.maybe(node.machine)?,
            ..Node::default()
        })
    }

    fn egress(&self, egress: &wire::Egress) -> Read<Egress> {
        Ok(Egress {
            node: self.text(egress.node)?,
            kind: if egress.is_host_subnet { EgressKind::HostSubnet } else { EgressKind::OvnEgressIp },
            form: pick(FORMS, egress.form)?,
            origin: Origin::default(),
            ips: self.list(&egress.ips)?,
            cidrs: self.list(&egress.cidrs)?,
        })
    }

    fn subject(&self, (common_name, organizations): &wire::Subject) -> Read<Subject> {
        Ok(Subject { common_name: self.text(*common_name)?, organizations: self.list(organizations)? })
    }

    fn names(&self, [dns, ips, emails, uris]: &wire::Names) -> Read<AltNames> {
        Ok(AltNames {
            dns: self.list(dns)?,
            ips: self.list(ips)?,
            emails: self.list(emails)?,
            uris: self.list(uris)?,
        })
    }

    fn csr(&self, csr: &wire::Csr) -> Read<Csr> {
        let shape = self.payload.shapes.get(csr.shape as usize).ok_or(LinkError::Damaged)?;
        let mut read = Csr {
            name: self.text(csr.name)?,
            form: pick(FORMS, shape.form)?,
            created: self.when(csr.created),
            age: csr.age_seconds.map(Duration::from_seconds),
            signer: self.maybe(shape.signer)?,
            requester: self.maybe(shape.requester)?,
            groups: shape.groups.as_deref().map(|groups| self.list(groups)).transpose()?,
            usages: shape.usages.as_deref().map(|usages| self.list(usages)).transpose()?,
            request: match &shape.request {
                wire::Request::NotShown => RequestBody::NotShown,
                wire::Request::Malformed(why) => RequestBody::Malformed(self.text(*why)?),
                wire::Request::Decoded { subject, names, key_type } => RequestBody::Decoded(Request {
                    subject: subject.as_ref().map(|subject| self.subject(subject)).transpose()?,
                    names: self.names(names)?,
                    key_type: self.maybe(*key_type)?,
                    ..Request::default()
                }),
            },
            ..Csr::default()
        };
        if let Some(status) = &csr.status {
            let certificates =
                each(status.certificate.as_slice(), |certificate| self.certificate(certificate, &read))?;
            read.status = Some(CsrStatus {
                conditions: each(&status.conditions, |condition| self.condition(condition))?,
                issued: status.issued,
                certificates,
            });
        }
        Ok(read)
    }

    fn condition(&self, condition: &wire::Condition) -> Read<Condition> {
        Ok(Condition {
            kind: pick(CONDITIONS, condition.kind)?,
            reason: self.text(condition.reason)?,
            message: self.text(condition.message)?,
            updated: self.when(condition.updated),
            transitioned: self.when(condition.transitioned),
        })
    }

    fn certificate(&self, certificate: &wire::Certificate, csr: &Csr) -> Read<Certificate> {
        let (subject, names) = match &certificate.identity {
            Some((subject, names)) => (self.subject(subject)?, self.names(names)?),
            None => csr
                .subject()
                .cloned()
                .zip(csr.decoded().map(|request| request.names.clone()))
                .ok_or(LinkError::Damaged)?,
        };
        let anchor = |&(start, end, needs_intermediate): &(Ago, Ago, bool)| Anchor {
            validity: self.span(start, end),
            needs_intermediate,
        };
        Ok(Certificate {
            subject,
            names,
            issuer: Subject { common_name: self.text(certificate.issuer)?, organizations: Vec::new() },
            may_serve: certificate.may_serve,
            attested_anchors: certificate
                .anchors
                .as_ref()
                .map(|anchors| anchors.iter().map(anchor).collect()),
            ..blank_certificate(self.span(certificate.validity.0, certificate.validity.1))
        })
    }

    fn stamp(&self, ticks: Option<i64>) -> Stamp {
        let time = ticks.map(|ticks| {
            self.time(0) + Duration::from_micros(ticks.saturating_mul(self.payload.tick.into()))
        });
        time.map_or(Stamp::Missing, if self.payload.year_guessed { Stamp::Yearless } else { Stamp::Exact })
    }

    fn log(&self, log: &wire::Log) -> Read<Log> {
        let (mut csr, mut line, mut time) = (0, 0, 0);
        let advance = |last: &mut i64, step: i64| {
            *last = last.saturating_add(step);
            *last
        };
        let events = izip!(&log.messages, &log.csr_steps, &log.line_steps, &log.time_steps).map(
            |(message, csr_step, line_step, time_step)| {
                let csr = Text::try_from(advance(&mut csr, *csr_step)).map_err(|_| LinkError::Damaged)?;
                Ok(LogEvent {
                    line: u32::try_from(advance(&mut line, *line_step)).map_err(|_| LinkError::Damaged)?,
                    stamp: self.stamp(time_step.map(|step| advance(&mut time, step))),
                    severity: message.severity,
                    host: self.maybe(message.host)?,
                    statement: Arc::new(self.statement(&message.patterns, csr)?),
                    folded: message.folded,
                })
            },
        );
        Ok(Log {
            source: self.text(log.path)?,
            actor: pick(ACTORS, log.actor)?,
            events: events.collect::<Read<_>>()?,
            first: self.stamp(log.span.map(|(first, _)| first)),
            last: self.stamp(log.span.map(|(_, last)| last)),
            unknown_lines: log.unknown_lines,
            excerpt: log.excerpt,
            in_sequence: true,
        })
    }

    fn statement(&self, patterns: &[(u16, Vec<Text>)], csr: Text) -> Read<Statement> {
        let mut statement = None;
        for (code, values) in patterns.iter().take(MAX_REASONS).rev() {
            // A later csrlens may know messages that this one does not.
            let pattern = Pattern::by_code(*code).ok_or(LinkError::Newer(wire::VERSION))?;
            let mut values = values.iter().copied();
            let values = pattern.slots().map(|slot| {
                self.text(if slot == Slot::Csr { csr } else { values.next().ok_or(LinkError::Damaged)? })
            });
            statement = Some(Statement::from_parts(pattern, values.collect::<Read<_>>()?, statement));
        }
        statement.ok_or(LinkError::Damaged)
    }
}

fn blank_certificate(validity: Span) -> Certificate {
    Certificate {
        subject: Subject::default(),
        issuer: Subject::default(),
        validity,
        names: AltNames::default(),
        may_serve: true,
        is_ca: false,
        raw_subject: Vec::new(),
        raw_issuer: Vec::new(),
        key: None,
        signature: None,
        attested_anchors: None,
    }
}
