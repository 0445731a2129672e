//! Finds the Machines that have a name or address, at a cost that does not grow with how many share it.

use std::collections::{BTreeMap, HashMap};
use std::mem::{Discriminant, discriminant};
use std::sync::Arc;

use crate::evidence::identity::MACHINE_NAMESPACE;
use crate::evidence::{AddressKind, Known, Machine, MachineApi, NodeName, Time};
use crate::history::near_miss::loose_ip;

/// Thousands of Machines can be called `localhost`. The approver tries only the first that matches, so a
/// search gives no more than this of those that it could not tell apart.
const MOST_ALIKE: usize = 16;

/// Places in the list of Machines, by the [`key`] of their name, their nodeRef and each address.
#[derive(Debug, Default)]
pub struct MachineNames(BTreeMap<String, Vec<usize>>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum NameField {
    Name,
    NodeRef,
    Address(Discriminant<AddressKind>),
}

/// All that decides whether a Machine matches a name, and whether it is then free.
#[derive(PartialEq, Eq, Hash)]
struct Likeness<'a> {
    name: &'a str,
    field: NameField,
    api: MachineApi,
    is_in_usual_namespace: bool,
    link: Discriminant<Known<NodeName>>,
}

/// The Machines of one [`Likeness`] that are in the table so far.
struct Alike {
    count: usize,
    oldest: Option<Time>,
}

impl MachineNames {
    pub fn new(machines: &[Arc<Machine>]) -> Self {
        let mut table: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        let mut seen: HashMap<Likeness, Alike> = HashMap::new();
        for (at, machine) in machines.iter().enumerate() {
            for likeness in likenesses(machine) {
                let name = likeness.name;
                let alike = seen.entry(likeness).or_insert(Alike { count: 0, oldest: machine.created });
                // One that is older than all before it was the first match until those were made.
                if alike.count < MOST_ALIKE || machine.created < alike.oldest {
                    alike.count += 1;
                    alike.oldest = alike.oldest.min(machine.created);
                    table.entry(key(name)).or_default().push(at);
                }
            }
        }
        Self(table)
    }

    /// The Machines that have this name in any spelling, or have it with more or less of a domain.
    pub fn like(&self, name: &str) -> Vec<usize> {
        let key = key(name);
        let shorter = key.match_indices('.').filter_map(|(dot, _)| self.0.get(key.get(..dot)?));
        // In ASCII the slash follows the dot.
        let longer = self.0.range(format!("{key}.")..format!("{key}/")).map(|(_, places)| places);
        self.0
            .get(&key)
            .into_iter()
            .chain(shorter)
            .chain(longer.take(MOST_ALIKE))
            .flatten()
            .copied()
            .collect()
    }
}

fn likenesses(machine: &Machine) -> impl Iterator<Item = Likeness<'_>> {
    let linked = machine.linked_node().map_or("", |node| &**node);
    let addresses = machine.addresses.iter().flatten();
    let names = addresses
        .map(|address| (&*address.value, NameField::Address(discriminant(&address.kind))))
        .chain([(&*machine.name, NameField::Name), (linked, NameField::NodeRef)]);
    names.filter(|(name, _)| !name.is_empty()).map(|(name, field)| Likeness {
        name,
        field,
        api: machine.api,
        is_in_usual_namespace: machine.namespace == MACHINE_NAMESPACE,
        link: discriminant(&machine.node),
    })
}

/// What all spellings of a name or address have in common.
fn key(name: &str) -> String {
    loose_ip(name).map_or_else(|| name.trim_end_matches('.').to_ascii_lowercase(), |ip| ip.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evidence::Address;

    fn called(name: &str) -> Machine {
        let address = Address { kind: AddressKind::InternalDns, value: name.to_owned() };
        let (created, node) = (Some(Time::from_seconds(100)), Known::Present("other".into()));
        Machine { addresses: Some(vec![address]), created, node, ..Machine::default() }
    }

    fn table(machines: impl IntoIterator<Item = Machine>) -> MachineNames {
        MachineNames::new(&machines.into_iter().map(Arc::new).collect::<Vec<_>>())
    }

    #[test]
    fn of_many_with_one_name_only_those_are_found_that_could_decide() {
        let mut machines = vec![called("localhost"); 1000];
        machines[500].node = Known::Absent;
        machines[600].created = Some(Time::from_seconds(50));
        machines[700] = called("LOCALHOST.");
        let expected: Vec<_> = (0..MOST_ALIKE).chain([500, 600, 700]).collect();
        assert_eq!(table(machines).like("localhost"), expected);
    }

    #[test]
    fn a_short_name_in_another_domain_is_another_name() {
        let names = table(["worker", "worker.a.example", "worker.b.example", "worker-1"].map(called));
        assert_eq!(names.like("Worker.a.example"), [1, 0]);
        assert_eq!(names.like("worker"), [0, 1, 2]);
    }
}
