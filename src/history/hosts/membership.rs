//! Questions about a host over time: whose request it is, when it joined, and which Machine it had.

use std::sync::Arc;

use super::ties::Ties;
use crate::evidence::identity::{NODE_PREFIX, is_localhost};
use crate::evidence::{Actor, Duration, Known, Machine, Node, NodeName, Time, Topic, Whereabouts};
use crate::history::audit::Changed;
use crate::history::support::{Support, Supported};
use crate::history::tolerance::{CLOCK_SKEW, KEPT_AFTER_ISSUE, OBJECT_PRECISION};
use crate::history::{History, LineRef};

/// The installer gives the control plane up to an hour to come up.
const INSTALLATION: Duration = Duration::from_hours(1);
/// No kubelet's certificate is shorter-lived than those of an installation.
const FIRST_CERTIFICATES_LAST: Duration = Duration::from_hours(24);

impl History {
    /// The node that a request is for. The subject names it, but in a cleaned dump only the requester is
    /// spelled like the other objects.
    pub fn owner<'a>(&self, common_name: Option<&'a str>, requester: Option<&'a str>) -> Option<&'a str> {
        let [subject, requester] = [common_name, requester].map(|name| name?.strip_prefix(NODE_PREFIX));
        let name = if self.is_obfuscated() { requester.or(subject) } else { subject.or(requester) };
        name.filter(|name| !name.is_empty())
    }

    /// The node that a journal or an error means.
    pub(in crate::history) fn node_at(&self, whereabouts: &Whereabouts) -> Option<NodeName> {
        let wanted = match whereabouts {
            Whereabouts::Unknown => return None,
            Whereabouts::Node(node) => return Some(node.clone()),
            Whereabouts::Address(address) => address,
            Whereabouts::Host(host) => &**host,
        };
        self.ties.get_or_init(|| Ties::new(&self.latest, &self.evidence)).node_of(wanted)
    }

    /// The node whose kubelet wrote a line of a journal, which gives only the host's name.
    pub fn kubelet_of(&self, line: LineRef) -> Option<NodeName> {
        let event = self.event(line).filter(|event| event.statement.pattern.actor() == Actor::Kubelet)?;
        let host = event.host.as_deref().filter(|host| !is_localhost(host))?;
        self.node_at(&Whereabouts::Host(host.into()))
    }

    /// Whether the Node that has this name now was registered only after this time.
    pub fn joined_after(&self, node: &str, time: Time) -> bool {
        self.joined(node).is_some_and(|joined| joined + OBJECT_PRECISION > time && joined != time)
    }

    /// Whether the Node was too young for any CSR of its own to have been cleaned up.
    pub fn was_node_new(&self, node: &str, time: Time) -> bool {
        self.joined(node).is_some_and(|joined| time - joined < KEPT_AFTER_ISSUE)
    }

    fn joined(&self, node: &str) -> Option<Time> {
        self.find_node(node)
            .and_then(|node| node.created)
            .or_else(|| self.trail.last_of_node(node, &Changed::NodeCreated))
    }

    /// Whether an earlier snapshot holds a Node of this name that a later list lacks, or an audit log
    /// shows its deletion.
    pub fn was_node_deleted(&self, node: &str) -> bool {
        let lives = &self.latest.node_lives;
        let first = lives.get(lives.partition_point(|life| *life.latest.name < *node));
        first.is_some_and(|life| *life.latest.name == *node && life.gone_in.is_some())
            || self.trail.last_of_node(node, &Changed::NodeDeleted).is_some()
    }

    pub fn installation_start(&self) -> Option<Time> {
        let control_plane = self.latest.nodes.iter().filter(|node| node.control_plane);
        let first_node = || control_plane.filter_map(|node| node.created).min();
        self.version_history().last().and_then(|install| install.started).or_else(first_node)
    }

    /// Whether the cluster is too young for any kubelet's certificate to have expired.
    pub fn is_in_first_day(&self) -> bool {
        *self.is_in_first_day.get_or_init(|| {
            let age = |node: &Node| node.age.or_else(|| Some(self.gather?.end - node.created?));
            let nodes = &self.latest.nodes;
            let shows_oldest =
                self.is_complete(Topic::Nodes, "") || nodes.iter().any(|node| node.control_plane);
            let is_young = |node: &Arc<Node>| age(node).is_some_and(|age| age < FIRST_CERTIFICATES_LAST);
            shows_oldest && !nodes.is_empty() && nodes.iter().all(is_young)
        })
    }

    pub fn was_installing(&self, time: Time) -> bool {
        let installed = self.installed.get_or_init(|| {
            let completed = self.version_history().last().and_then(|install| install.completed);
            completed.or_else(|| Some(self.installation_start()? + INSTALLATION))
        });
        installed.is_some_and(|installed| time <= installed)
    }

    /// The node's Machine at a time, as it was last seen. Without a time, the present one. One that has been
    /// deleted is known only if an earlier snapshot holds it.
    pub fn machine_at(&self, node: &str, time: Option<Time>) -> Known<Supported<&Arc<Machine>>> {
        let existed = |machine: &&Arc<Machine>| {
            machine.created.zip(time).is_none_or(|(created, time)| created <= time + CLOCK_SKEW)
        };
        let former = self
            .index
            .former_machines
            .get(node)
            .into_iter()
            .flatten()
            .filter(|_| time.is_some())
            .filter(existed);
        // A Machine that was made after the request is its host's only if that host had no other.
        let former = former.max_by_key(|machine| machine.created);
        let current = self
            .current_machine(node)
            .filter(existed)
            .filter(|current| former.is_none() || current.created <= time);
        match current.or(former) {
            Some(machine) => Known::Present(Supported {
                value: machine,
                support: Support::field(&machine.origin, "metadata.creationTimestamp"),
            }),
            None if self.current_machine(node).is_some() => Known::Unknown(Topic::Machines),
            None => self.known(Topic::Machines, node, None),
        }
    }
}
