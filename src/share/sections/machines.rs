//! Machines, those that were replaced included.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::section::{Observed, Section};
use super::uids::Uids;
use super::{addresses, provider_errors};
use crate::evidence::{
    Duration, Evidence, Fact, Known, Machine, Observation, Origin, Provisioning, StatusError, StatusField,
    Topic,
};
use crate::share::part::Part;
use crate::share::pseudonyms::Pseudonyms;
use crate::share::related::related_machines;
use crate::share::wire::tables::{APIS, FORMS};
use crate::share::wire::texts::{Ago, Read, Reader, Text, TextWriter, Variant, choice, each, pick};

/// Links hold places in it, so only ever add at the end.
const FIELDS: &[StatusField] =
    &[StatusField::ErrorMessage, StatusField::ProviderCondition, StatusField::Condition];

pub struct Machines;

#[derive(Serialize, Deserialize)]
pub struct Wire {
    machine: PlainMachine,
    instance: Option<bool>,
    instance_since: Option<Ago>,
    errors: Option<Vec<(Variant, provider_errors::Wire, Option<Ago>)>>,
    control_plane: bool,
    windows: bool,
    machine_set: Option<Text>,
    bare_metal_host: Option<Text>,
}

/// A Machine without its provisioning, as audit events and the former section hold it.
#[derive(Serialize, Deserialize)]
pub struct PlainMachine {
    api: Variant,
    form: Variant,
    uid: Option<Text>,
    age_seconds: Option<i64>,
    namespace: Text,
    name: Text,
    created: Option<Ago>,
    addresses: addresses::Wire,
    /// The outer `None` is "not shown".
    node: Option<Option<Text>>,
    phase: Option<Text>,
    deleting: bool,
    updated: Option<Ago>,
    linked: Option<Ago>,
}

impl Section for Machines {
    const TAG: u8 = 20;
    type Item = Machine;
    type Wire = Wire;

    fn observations(evidence: &Evidence) -> &[Observation<Machine>] {
        &evidence.machines
    }

    fn fact(machine: Machine) -> Fact {
        Fact::Machine(machine)
    }

    fn select(part: &Part) -> Observed<Machine> {
        let copies = related_machines(part).into_iter().sorted_by(|a, b| a.name.cmp(&b.name)).collect_vec();
        let uids = Uids::new(copies.iter().map(|copy| (&*copy.name, copy.uid.as_deref())));
        let select =
            |copy: &Machine| Machine { uid: uids.of(&copy.name, copy.uid.as_deref()), ..copy.clone() };
        copies.iter().map(|copy| (copy.snapshot, select(copy))).collect()
    }

    /// Pseudonyms are counted up, so this keeps the Machines in their list order.
    fn name_first(machine: &Machine, names: &mut Pseudonyms) {
        names.name::<String>(&machine.name);
    }

    fn redact(machine: &Machine, names: &mut Pseudonyms) -> Machine {
        Machine {
            api: machine.api,
            namespace: names.namespace(&machine.namespace),
            name: names.name(&machine.name),
            uid: machine.uid.clone(),
            form: machine.form,
            origin: Origin::default(),
            created: machine.created,
            age: machine.age,
            addresses: addresses::redact(machine.addresses.as_deref(), names),
            node: machine.node.as_ref().map(|node| names.name(node)),
            phase: machine.phase.as_deref().map(|phase| names.word("phase", phase)),
            cluster_label: None,
            deleting: machine.deleting,
            updated_hint: machine.updated_hint,
            linked_hint: machine.linked_hint,
            provisioning: redact_provisioning(&machine.provisioning, names),
        }
    }

    fn encode(machine: &Machine, writer: &mut TextWriter) -> Wire {
        let (wire, own) = (PlainMachine::new(machine, writer), &machine.provisioning);
        let mut error = |stated: &StatusError| {
            let error = provider_errors::encode(&stated.error, writer);
            (choice(FIELDS, &stated.field), error, writer.when(stated.since))
        };
        Wire {
            machine: wire,
            errors: own.errors.as_ref().map(|errors| errors.iter().map(&mut error).collect()),
            instance: own.instance,
            instance_since: writer.when(own.instance_since),
            control_plane: own.control_plane,
            windows: own.windows,
            machine_set: writer.maybe(own.machine_set.as_deref()),
            bare_metal_host: writer.maybe(own.bare_metal_host.as_deref()),
        }
    }

    fn decode(wire: &Wire, reader: &Reader) -> Read<Machine> {
        let error = |(field, error, since): &(Variant, provider_errors::Wire, Option<Ago>)| {
            let error = provider_errors::decode(error, reader)?;
            Ok(StatusError { field: pick(FIELDS, *field)?, error, since: reader.when(*since) })
        };
        reader.reserve(wire.errors.as_ref().map_or(0, Vec::len))?;
        let provisioning = Provisioning {
            instance: wire.instance,
            instance_since: reader.when(wire.instance_since),
            errors: wire.errors.as_deref().map(|errors| each(errors, error)).transpose()?,
            control_plane: wire.control_plane,
            windows: wire.windows,
            machine_set: reader.maybe(wire.machine_set)?,
            bare_metal_host: reader.maybe(wire.bare_metal_host)?,
        };
        Ok(Machine { provisioning, ..wire.machine.decode(reader)? })
    }
}

fn redact_provisioning(own: &Provisioning, names: &mut Pseudonyms) -> Provisioning {
    let error = |stated: &StatusError| StatusError {
        field: stated.field,
        error: provider_errors::redact(&stated.error),
        since: stated.since,
    };
    Provisioning {
        instance: own.instance,
        instance_since: own.instance_since,
        errors: own.errors.as_ref().map(|errors| errors.iter().map(error).collect()),
        control_plane: own.control_plane,
        windows: own.windows,
        machine_set: own.machine_set.as_deref().map(|set| names.word("machineset", set)),
        bare_metal_host: own.bare_metal_host.as_deref().map(|host| names.name(host)),
    }
}

impl PlainMachine {
    pub fn new(machine: &Machine, writer: &mut TextWriter) -> Self {
        Self {
            api: choice(APIS, &machine.api),
            form: choice(FORMS, &machine.form),
            uid: writer.maybe(machine.uid.as_deref()),
            age_seconds: machine.age.map(Duration::seconds),
            namespace: writer.text(&machine.namespace),
            name: writer.text(&machine.name),
            created: writer.when(machine.created),
            addresses: addresses::encode(machine.addresses.as_deref(), writer),
            node: match &machine.node {
                Known::Present(node) => Some(Some(writer.text(node))),
                Known::Absent => Some(None),
                Known::Unknown(_) => None,
            },
            phase: writer.maybe(machine.phase.as_deref()),
            deleting: machine.deleting,
            updated: writer.when(machine.updated_hint),
            linked: writer.when(machine.linked_hint),
        }
    }

    pub fn decode(&self, reader: &Reader) -> Read<Machine> {
        Ok(Machine {
            api: pick(APIS, self.api)?,
            namespace: reader.text(self.namespace)?,
            name: reader.text(self.name)?,
            uid: reader.maybe(self.uid)?,
            form: pick(FORMS, self.form)?,
            origin: Origin::default(),
            created: reader.when(self.created),
            age: self.age_seconds.map(Duration::from_seconds),
            addresses: addresses::decode(&self.addresses, reader)?,
            node: match self.node {
                Some(node) => reader.maybe(node)?.map_or(Known::Absent, Known::Present),
                None => Known::Unknown(Topic::Machines),
            },
            phase: reader.maybe(self.phase)?,
            cluster_label: None,
            deleting: self.deleting,
            updated_hint: reader.when(self.updated),
            linked_hint: reader.when(self.linked),
            provisioning: Provisioning::default(),
        })
    }
}
