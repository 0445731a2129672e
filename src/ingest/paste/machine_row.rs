//! Rows of `oc get machines`, whose columns vary by release and whose cells are often empty.

use super::row::{TableRow, name_cell};
use super::table::Table;
use super::words::{FENCE, Words, age, is_name};
use crate::evidence::{
    Duration, Fact, Form, Known, Machine, MachineApi, Origin, Provisioning, Topic, identity,
};

const PHASES: [&str; 7] =
    ["Pending", "Provisioning", "Provisioned", "Running", "Deleting", "Deleted", "Failed"];
const CLUSTER_API_NAMESPACE: &str = "openshift-cluster-api";
/// 4.1 has the most: INSTANCE, STATE, TYPE, REGION and ZONE. A state can be two words.
const CELLS_BEFORE_AGE: usize = 6;

/// A row as far as its age.
struct Start<'a> {
    namespace: Option<&'a str>,
    name: &'a str,
    cells: Vec<&'a str>,
    age: Option<Duration>,
}

impl<'a> Start<'a> {
    fn parse(words: &mut Words<'a>) -> Option<Self> {
        let namespace = words.take_if(is_namespace);
        let name = name_cell(words).filter(|name| is_name(name))?;
        let mut cells = Vec::new();
        loop {
            if let Some(cell) = words.cell_if(|cell| age(cell).is_some()) {
                return Some(Self { namespace, name, cells, age: age(cell).flatten() });
            }
            let has_room = cells.len() < CELLS_BEFORE_AGE;
            cells.push(words.cell_if(|cell| has_room && cell != FENCE && !is_namespace(cell))?);
        }
    }

    fn phase_position(&self) -> Option<usize> {
        self.cells.iter().position(|cell| PHASES.contains(cell))
    }

    /// Without newlines, the word after an age is either that Machine's Node or the next Machine.
    fn is_followed_by_row(&self, mut words: Words) -> bool {
        Start::parse(&mut words).is_some_and(|next| match next.phase_position() {
            _ if next.namespace.is_some() => true,
            Some(position) => position == 0,
            None => {
                next.cells.len() <= self.cells.len() && !next.cells.iter().any(|cell| is_provider_id(cell))
            }
        })
    }
}

fn is_namespace(word: &str) -> bool {
    word == identity::MACHINE_NAMESPACE || word == CLUSTER_API_NAMESPACE
}

fn is_provider_id(word: &str) -> bool {
    word.contains("://")
}

/// `[NAMESPACE] NAME [PHASE] [TYPE REGION ZONE] AGE [NODE] [PROVIDERID] [STATE]`, or for Cluster API
/// `NAME CLUSTER [NODENAME] [PROVIDERID] PHASE AGE`. `table` is the header that it comes straight under.
pub fn machine(
    words: &mut Words,
    table: Option<&Table>,
    was_asked_for: bool,
    origin: &Origin,
) -> Option<TableRow> {
    let start = Start::parse(words)?;
    let is_cluster_api =
        table.is_some_and(|table| table.is_cluster_api) || start.namespace == Some(CLUSTER_API_NAMESPACE);
    let may_have_node = table.is_none_or(|table| table.has_node_column);
    let node = if is_cluster_api {
        start.cells.get(1).copied().filter(|cell| is_name(cell))
    } else if may_have_node && !start.is_followed_by_row(*words) {
        let precedes_provider = words.peek_second().is_some_and(is_provider_id);
        words.cell_if(|cell| !is_provider_id(cell) && (is_name(cell) || precedes_provider))
    } else {
        None
    };
    let has_provider = words.cell_if(is_provider_id).is_some();
    let phase = start.phase_position().and_then(|position| start.cells.get(position)).copied();
    // Pods and other kinds have phases too, so a row on its own has to show more.
    let speaks_for_itself = start.phase_position() == Some(0)
        && (was_asked_for
            || has_provider
            || start.namespace.is_some()
            || phase.is_some_and(|p| p.starts_with("Provision")));
    if table.is_none() && !speaks_for_itself {
        return None;
    }
    let has_provider = has_provider || start.cells.iter().any(|cell| is_provider_id(cell));
    // A Machine that its controller has not got to has neither a phase nor a type.
    let instance = (has_provider || start.cells.is_empty()).then_some(has_provider);
    // A table shows no labels, and installers name these Machines by their role.
    let control_plane = identity::is_named_as_control_plane(start.name);
    let default_namespace = if is_cluster_api { CLUSTER_API_NAMESPACE } else { identity::MACHINE_NAMESPACE };
    let machine = Machine {
        api: if is_cluster_api { MachineApi::ClusterApi } else { MachineApi::OpenShift },
        namespace: start.namespace.unwrap_or(default_namespace).to_owned(),
        name: start.name.into(),
        form: Form::Row,
        origin: origin.clone(),
        age: start.age,
        node: match node {
            Some(node) if table.is_some() || has_provider => Known::Present(node.into()),
            // A Machine is Running only once it is linked, so the cell was cut off.
            None if may_have_node && (table.is_some() || has_provider) && phase != Some("Running") => {
                Known::Absent
            }
            _ => Known::Unknown(Topic::Machines),
        },
        phase: phase.map(str::to_owned),
        deleting: phase == Some("Deleting"),
        provisioning: Provisioning { instance, control_plane, ..Provisioning::default() },
        ..Machine::default()
    };
    Some(TableRow::whole(Fact::Machine(machine), Topic::Machines))
}
