//! Audit events. A CSR in a body is shared as a copy of that CSR, so only its condition stays here.

use std::collections::HashSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::machines::{Machines, PlainMachine};
use super::section::{Observed, Section};
use crate::evidence::identity::SERVICE_ACCOUNT_PREFIX;
use crate::evidence::{
    AuditAction, AuditEvent, AuditLog, AuditOutcome, Body, Caller, Evidence, Fact, Machine, MachineApi,
    Observation, Origin, SourcePath, UserAgent, Written,
};
use crate::share::part::Part;
use crate::share::pseudonyms::{Pseudonyms, WINDOWS_OPERATOR};
use crate::share::wire::tables::{CONDITIONS, OVERRIDES};
use crate::share::wire::texts::{Ago, Micros, Read, Reader, Text, TextWriter, Variant, choice, each, pick};

// Links hold places in these tables, so only ever add to their ends.
const ACTIONS: &[AuditAction] = &[
    AuditAction::CreateCsr,
    AuditAction::AwaitCsr,
    AuditAction::DecideCsr,
    AuditAction::SignCsr,
    AuditAction::DeleteCsr,
    AuditAction::CreateNode,
    AuditAction::DeleteNode,
    AuditAction::CreateMachine,
    AuditAction::WriteMachineStatus,
    AuditAction::DeleteMachine,
    AuditAction::ScaleApprover,
    AuditAction::WriteApprover,
    AuditAction::DeleteApprover,
    AuditAction::CreateApproverPod,
    AuditAction::DeleteApproverPod,
    AuditAction::WriteClusterVersion,
];
const CLIENTS: &[UserAgent] = &[
    UserAgent::Kubelet,
    UserAgent::MachineApprover,
    UserAgent::NodeLink,
    UserAgent::Oc,
    UserAgent::Browser,
    UserAgent::Other,
    UserAgent::NotShown,
];
const WRITTEN: &[Written] = &[Written::No, Written::Perhaps, Written::Yes];

pub struct AuditLogs;

#[derive(Serialize, Deserialize)]
pub struct Wire {
    span: (Ago, Ago),
    events: Vec<WireEvent>,
}

#[derive(Serialize, Deserialize)]
struct WireEvent {
    /// After the event before it, or else after the epoch.
    time: Micros,
    name: Text,
    action: Variant,
    user: Text,
    impersonated: Option<Text>,
    address: Option<Text>,
    client: Variant,
    outcome: WireOutcome,
    body: WireBody,
}

#[derive(Serialize, Deserialize)]
enum WireOutcome {
    Done,
    DryRun,
    Failed(u16),
}

#[derive(Serialize, Deserialize)]
enum WireBody {
    NotLogged,
    Csr(Option<Variant>),
    /// With whether its addresses and its nodeRef were written.
    Machine(PlainMachine, Variant, Variant),
    Replicas(u32, Variant),
    Overrides(Vec<Variant>, Variant),
}

impl Section for AuditLogs {
    const TAG: u8 = 7;
    type Item = AuditLog;
    type Wire = Wire;

    fn observations(evidence: &Evidence) -> &[Observation<AuditLog>] {
        &evidence.audit
    }

    fn fact(log: AuditLog) -> Fact {
        Fact::Audit(log)
    }

    fn select(part: &Part) -> Observed<AuditLog> {
        let (history, trail) = (part.history(), &part.history().trail);
        let of_csrs: HashSet<_> =
            part.csrs.iter().flat_map(|csr| csr.facts.audit.events()).map(|event| &event.origin).collect();
        let effects = part.nodes.iter().flat_map(|node| trail.of_node(&node.name));
        let machines = part.csrs.iter().filter_map(|csr| Some(&*csr.machine()?.name));
        let hosts: HashSet<_> = effects.map(|effect| &*effect.event.name).chain(machines).collect();
        let is_needed = |event: &&Arc<AuditEvent>| match event.action {
            _ if part.is_whole() => true,
            action if action.concerns_csr() => of_csrs.contains(&event.origin),
            action => action.concerns_approver() || hosts.contains(&*event.name),
        };
        let needed: HashSet<_> = trail.events.iter().filter(is_needed).map(Arc::as_ptr).collect();
        let select = |log: &AuditLog| {
            let events = log.events.iter().filter(|event| needed.contains(&Arc::as_ptr(event)));
            AuditLog { source: SourcePath::default(), span: log.span, events: events.cloned().collect() }
        };
        history.evidence.audit.iter().map(|log| (log.snapshot, select(log))).collect()
    }

    fn redact(log: &AuditLog, names: &mut Pseudonyms) -> AuditLog {
        let events = log.events.iter().map(|event| Arc::new(redact(event, names)));
        AuditLog { source: SourcePath::default(), span: log.span, events: events.collect() }
    }

    fn encode(log: &AuditLog, writer: &mut TextWriter) -> Wire {
        let mut before = 0;
        let events = log.events.iter().map(|event| {
            let time = writer.instant(event.time);
            encode(event, time.saturating_sub(std::mem::replace(&mut before, time)), writer)
        });
        Wire { events: events.collect(), span: writer.span(log.span) }
    }

    fn decode(wire: &Wire, reader: &Reader) -> Read<AuditLog> {
        reader.reserve(wire.events.len())?;
        let mut time: Micros = 0;
        let events = each(&wire.events, |event| {
            time = time.saturating_add(event.time);
            decode(event, time, reader).map(Arc::new)
        })?;
        Ok(AuditLog { source: SourcePath::default(), span: reader.span(wire.span), events })
    }
}

fn redact(event: &AuditEvent, names: &mut Pseudonyms) -> AuditEvent {
    let Caller { user: _, impersonated, address, client } = &event.caller;
    AuditEvent {
        time: event.time,
        action: event.action,
        name: match event.action {
            _ if event.name.is_empty() => String::new(),
            AuditAction::WriteClusterVersion => "version".to_owned(),
            action if action.concerns_approver() => {
                MachineApi::of_approver(&event.name).approver_name().to_owned()
            }
            action if action.concerns_csr() => names.csr(&event.name),
            _ => names.name(&event.name),
        },
        caller: Caller {
            user: user(&event.caller, names),
            impersonated: impersonated.as_deref().map(|mask| names.identity(mask)),
            address: address.as_deref().map(|address| names.name(address)),
            client: *client,
        },
        outcome: event.outcome,
        body: match &event.body {
            Body::Csr(condition, _) => Body::Csr(*condition, None),
            Body::Machine { stored, addresses, node_ref } => Body::Machine {
                stored: Arc::new(Machines::redact(stored, names)),
                addresses: *addresses,
                node_ref: *node_ref,
            },
            Body::NotLogged | Body::Replicas(..) | Body::Overrides(..) => event.body.clone(),
        },
        origin: Origin::default(),
        text: None,
    }
}

/// A service account stays one, since that tells a script from a person.
fn user(caller: &Caller, names: &mut Pseudonyms) -> String {
    match names.identity(&caller.user) {
        _ if caller.is_windows_operator() => WINDOWS_OPERATOR.to_owned(),
        pseudonym if caller.service_account().is_some() && pseudonym != caller.user => {
            format!("{SERVICE_ACCOUNT_PREFIX}(namespace):{pseudonym}")
        }
        pseudonym => pseudonym,
    }
}

fn encode(event: &AuditEvent, time: Micros, writer: &mut TextWriter) -> WireEvent {
    WireEvent {
        time,
        name: writer.text(&event.name),
        action: choice(ACTIONS, &event.action),
        user: writer.text(&event.caller.user),
        impersonated: writer.maybe(event.caller.impersonated.as_deref()),
        address: writer.maybe(event.caller.address.as_deref()),
        client: choice(CLIENTS, &event.caller.client),
        outcome: match event.outcome {
            AuditOutcome::Done => WireOutcome::Done,
            AuditOutcome::DryRun => WireOutcome::DryRun,
            AuditOutcome::Failed(code) => WireOutcome::Failed(code),
        },
        body: match &event.body {
            Body::NotLogged => WireBody::NotLogged,
            Body::Csr(condition, _) => {
                WireBody::Csr(condition.map(|condition| choice(CONDITIONS, &condition)))
            }
            Body::Machine { stored, addresses, node_ref } => {
                let machine = PlainMachine::new(&Machine { uid: None, ..Machine::clone(stored) }, writer);
                WireBody::Machine(machine, choice(WRITTEN, addresses), choice(WRITTEN, node_ref))
            }
            Body::Replicas(count, written) => WireBody::Replicas(*count, choice(WRITTEN, written)),
            Body::Overrides(entries, written) => WireBody::Overrides(
                entries.iter().map(|entry| choice(OVERRIDES, entry)).collect(),
                choice(WRITTEN, written),
            ),
        },
    }
}

fn decode(wire: &WireEvent, time: Micros, reader: &Reader) -> Read<AuditEvent> {
    Ok(AuditEvent {
        time: reader.instant(time),
        action: pick(ACTIONS, wire.action)?,
        name: reader.text(wire.name)?,
        caller: Caller {
            user: reader.text(wire.user)?,
            impersonated: reader.maybe(wire.impersonated)?,
            address: reader.maybe(wire.address)?,
            client: pick(CLIENTS, wire.client)?,
        },
        outcome: match wire.outcome {
            WireOutcome::Done => AuditOutcome::Done,
            WireOutcome::DryRun => AuditOutcome::DryRun,
            WireOutcome::Failed(code) => AuditOutcome::Failed(code),
        },
        body: match &wire.body {
            WireBody::NotLogged => Body::NotLogged,
            WireBody::Csr(condition) => {
                Body::Csr(condition.map(|condition| pick(CONDITIONS, condition)).transpose()?, None)
            }
            WireBody::Machine(machine, addresses, node_ref) => Body::Machine {
                stored: Arc::new(machine.decode(reader)?),
                addresses: pick(WRITTEN, *addresses)?,
                node_ref: pick(WRITTEN, *node_ref)?,
            },
            WireBody::Replicas(count, written) => Body::Replicas(*count, pick(WRITTEN, *written)?),
            WireBody::Overrides(entries, written) => {
                Body::Overrides(each(entries, |entry| pick(OVERRIDES, *entry))?, pick(WRITTEN, *written)?)
            }
        },
        origin: Origin::default(),
        text: None,
    })
}
