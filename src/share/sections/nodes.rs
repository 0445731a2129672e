//! Nodes, those that were deleted included.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::section::{Observed, Section};
use super::uids::Uids;
use super::{addresses, provider_errors};
use crate::evidence::{
    ApproverId, Duration, Evidence, Fact, MachineName, Node, Observation, Origin, Readiness, ReadyStatus,
};
use crate::share::part::Part;
use crate::share::pseudonyms::Pseudonyms;
use crate::share::wire::tables::FORMS;
use crate::share::wire::texts::{Ago, Read, Reader, Text, TextWriter, Variant, choice, pick};

const KARPENTER: ApproverId = ApproverId(5);
/// Links hold places in it, so only ever add at the end.
const STATUSES: &[ReadyStatus] = &[ReadyStatus::True, ReadyStatus::False, ReadyStatus::Unknown];

pub struct Nodes;

#[derive(Serialize, Deserialize)]
pub struct Wire {
    node: PlainNode,
    cloud_taint: Option<bool>,
    readiness: Option<WireReadiness>,
    approver: Option<u8>,
}

#[derive(Serialize, Deserialize)]
struct WireReadiness {
    status: Variant,
    reason: Option<Text>,
    message: Option<Text>,
    since: Option<Ago>,
    heartbeat: Option<Ago>,
    lacks_network: bool,
}

/// All that the former section holds of a Node.
/// It has no kubelet version: what that says of the release and the distribution is restated once.
#[derive(Serialize, Deserialize)]
pub struct PlainNode {
    form: Variant,
    uid: Option<Text>,
    age_seconds: Option<i64>,
    control_plane: bool,
    windows: bool,
    ready: Option<bool>,
    name: Text,
    created: Option<Ago>,
    addresses: addresses::Wire,
    /// In the former section, an empty name stands for Karpenter's label.
    machine: Option<Text>,
}

impl Section for Nodes {
    const TAG: u8 = 21;
    type Item = Node;
    type Wire = Wire;

    fn observations(evidence: &Evidence) -> &[Observation<Node>] {
        &evidence.nodes
    }

    fn fact(node: Node) -> Fact {
        Fact::Node(node)
    }

    fn select(part: &Part) -> Observed<Node> {
        let copies = part.history().evidence.nodes.iter().filter(|copy| part.has_node(&copy.name));
        let copies = copies.sorted_by(|a, b| a.name.cmp(&b.name)).collect_vec();
        let uids = Uids::new(copies.iter().map(|copy| (&*copy.name, copy.uid.as_deref())));
        let select = |copy: &Node| Node { uid: uids.of(&copy.name, copy.uid.as_deref()), ..copy.clone() };
        copies.iter().map(|copy| (copy.snapshot, select(copy))).collect()
    }

    fn redact(node: &Node, names: &mut Pseudonyms) -> Node {
        let readiness = node.readiness.as_ref().map(|own| Readiness {
            status: own.status,
            reason: provider_errors::public_reason(own.reason.as_deref()),
            message: None,
            since: own.since,
            heartbeat: own.heartbeat,
            lacks_network: own.lacks_network,
        });
        Node {
            name: names.name(&node.name),
            uid: node.uid.clone(),
            form: node.form,
            origin: Origin::default(),
            created: node.created,
            age: node.age,
            addresses: addresses::redact(node.addresses.as_deref(), names),
            kubelet_version: None,
            control_plane: node.control_plane,
            windows: node.windows,
            ready: node.ready,
            machine: node.machine.as_deref().map(|machine| names.name(machine)),
            approver: node.approver,
            cloud_taint: node.cloud_taint,
            readiness,
        }
    }

    fn encode(node: &Node, writer: &mut TextWriter) -> Wire {
        Wire {
            node: PlainNode::new(node, writer),
            approver: node.approver.map(|approver| approver.0),
            cloud_taint: node.cloud_taint,
            readiness: node.readiness.as_ref().map(|own| WireReadiness {
                status: choice(STATUSES, &own.status),
                reason: writer.maybe(own.reason.as_deref()),
                message: writer.maybe(own.message.as_deref()),
                since: writer.when(own.since),
                heartbeat: writer.when(own.heartbeat),
                lacks_network: own.lacks_network,
            }),
        }
    }

    fn decode(wire: &Wire, reader: &Reader) -> Read<Node> {
        let readiness = |wire: &WireReadiness| -> Read<Readiness> {
            Ok(Readiness {
                status: pick(STATUSES, wire.status)?,
                reason: reader.maybe(wire.reason)?,
                message: reader.maybe(wire.message)?,
                since: reader.when(wire.since),
                heartbeat: reader.when(wire.heartbeat),
                lacks_network: wire.lacks_network,
            })
        };
        let readiness = wire.readiness.as_ref().map(readiness).transpose()?;
        Ok(Node {
            cloud_taint: wire.cloud_taint,
            readiness,
            approver: wire.approver.map(ApproverId),
            ..wire.node.decode(reader)?
        })
    }
}

impl PlainNode {
    fn new(node: &Node, writer: &mut TextWriter) -> Self {
        Self {
            form: choice(FORMS, &node.form),
            uid: writer.maybe(node.uid.as_deref()),
            age_seconds: node.age.map(Duration::seconds),
            control_plane: node.control_plane,
            windows: node.windows,
            ready: node.ready,
            name: writer.text(&node.name),
            created: writer.when(node.created),
            addresses: addresses::encode(node.addresses.as_deref(), writer),
            machine: writer.maybe(node.machine.as_deref()),
        }
    }

    pub fn decode(&self, reader: &Reader) -> Read<Node> {
        let machine: Option<MachineName> = reader.maybe(self.machine)?;
        Ok(Node {
            name: reader.text(self.name)?,
            uid: reader.maybe(self.uid)?,
            form: pick(FORMS, self.form)?,
            origin: Origin::default(),
            created: reader.when(self.created),
            age: self.age_seconds.map(Duration::from_seconds),
            addresses: addresses::decode(&self.addresses, reader)?,
            kubelet_version: None,
            control_plane: self.control_plane,
            windows: self.windows,
            ready: self.ready,
            approver: (machine.as_deref() == Some("")).then_some(KARPENTER),
            machine: machine.filter(|name| !name.is_empty()),
            cloud_taint: None,
            readiness: None,
        })
    }
}
