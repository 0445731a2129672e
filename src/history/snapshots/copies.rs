//! What makes two observations copies of one object, and how copies add up.

use std::cmp::Ordering;

use crate::evidence::{
    Condition, Csr, CsrStatus, Duration, Form, Known, Machine, MachineApi, Node, Origin, Provisioning,
    ReadyStatus, RequestBody, Time, Topic,
};

/// A kind of API object of which the input may hold several copies.
pub trait Observable: Clone + Ord {
    const TOPIC: Topic;

    fn name(&self) -> &str;
    fn uid(&self) -> Option<&str>;
    fn created(&self) -> Option<Time>;
    /// A table's AGE column.
    fn age(&self) -> Option<Duration>;
    fn form(&self) -> Form;
    fn origin(&self) -> &Origin;

    /// The API group and namespace within which its name is unique.
    fn scope(&self) -> (MachineApi, &str) {
        (MachineApi::default(), "")
    }

    /// The host that it is about, which tells one cluster's lists from another's.
    fn host(&self) -> Option<&str> {
        Some(self.name())
    }

    /// The latest time that it states.
    fn latest_time(&self) -> Option<Time> {
        self.created()
    }

    /// Which of two copies is the later, by what they hold. `Equal` if that does not tell.
    fn compare_progress(&self, other: &Self) -> Ordering {
        compare_shown(self.age(), other.age())
    }

    /// Whether two copies show different values of a field that changes.
    fn contradicts(&self, other: &Self) -> bool;

    /// Takes from another copy what this one lacks. `other_is` says when that copy was made.
    fn complete_from(&mut self, other: &Self, other_is: Option<Ordering>);

    /// Names are reused, so identity is the UID, or else the creation time, where both copies show one.
    fn may_be(&self, other: &Self) -> bool {
        let by_uid = self.uid().zip(other.uid()).map(|(one, other)| one == other);
        self.scope() == other.scope()
            && by_uid.unwrap_or_else(|| compare_shown(self.created(), other.created()).is_eq())
    }
}

/// Every kind has these fields, under the same names.
macro_rules! common_fields {
    () => {
        fn name(&self) -> &str {
            &self.name
        }

        fn uid(&self) -> Option<&str> {
            self.uid.as_deref()
        }

        fn created(&self) -> Option<Time> {
            self.created
        }

        fn age(&self) -> Option<Duration> {
            self.age
        }

        fn form(&self) -> Form {
            self.form
        }

        fn origin(&self) -> &Origin {
            &self.origin
        }
    };
}

impl Observable for Csr {
    const TOPIC: Topic = Topic::Csrs;

    common_fields!();

    fn host(&self) -> Option<&str> {
        self.subject_node().or(self.requester_node())
    }

    fn latest_time(&self) -> Option<Time> {
        self.conditions().iter().map(Condition::time).fold(self.created, Ord::max)
    }

    fn compare_progress(&self, other: &Self) -> Ordering {
        let shown = |csr: &Self| csr.status.as_ref().filter(|status| status.issued.is_some()).map(progress);
        compare_shown(shown(self), shown(other)).then(compare_shown(self.age, other.age))
    }

    /// A CSR only moves forward, so its copies order themselves.
    fn contradicts(&self, _: &Self) -> bool {
        false
    }

    fn complete_from(&mut self, other: &Self, _: Option<Ordering>) {
        fill(&mut self.uid, &other.uid);
        fill(&mut self.created, &other.created);
        fill(&mut self.signer, &other.signer);
        fill(&mut self.requester, &other.requester);
        fill(&mut self.groups, &other.groups);
        fill(&mut self.usages, &other.usages);
        self.age = self.age.max(other.age);
        if self.request == RequestBody::NotShown {
            self.request = other.request.clone();
        }
        match (&mut self.status, &other.status) {
            (Some(kept), Some(later)) if progress(later) > progress(kept) => {
                let fuller = |condition: &Condition| {
                    kept.conditions
                        .iter()
                        .find(|kept| kept.kind == condition.kind)
                        .unwrap_or(condition)
                        .clone()
                };
                *kept =
                    CsrStatus { conditions: later.conditions.iter().map(fuller).collect(), ..later.clone() };
            }
            (kept, other) => fill(kept, other),
        }
    }
}

/// A CSR only ever gains conditions and a certificate.
fn progress(status: &CsrStatus) -> (bool, usize) {
    (status.issued == Some(true), status.conditions.len())
}

impl Observable for Machine {
    const TOPIC: Topic = Topic::Machines;

    common_fields!();

    fn scope(&self) -> (MachineApi, &str) {
        (self.api, &self.namespace)
    }

    fn latest_time(&self) -> Option<Time> {
        self.created.max(self.updated_hint)
    }

    /// A Machine keeps its nodeRef once it has one, even when the Node is deleted.
    fn compare_progress(&self, other: &Self) -> Ordering {
        compare_shown(self.updated_hint, other.updated_hint)
            .then(compare_shown(self.age, other.age))
            .then(compare_shown(is_linked(self), is_linked(other)))
    }

    fn contradicts(&self, other: &Self) -> bool {
        let nodes =
            matches!((&self.node, &other.node), (Known::Present(one), Known::Present(other)) if one != other);
        nodes || compare_shown(self.addresses.as_ref(), other.addresses.as_ref()).is_ne()
    }

    fn complete_from(&mut self, other: &Self, other_is: Option<Ordering>) {
        fill(&mut self.uid, &other.uid);
        fill(&mut self.created, &other.created);
        self.age = self.age.max(other.age);
        update(&mut self.addresses, &other.addresses, other_is);
        update(&mut self.phase, &other.phase, other_is);
        complete_provisioning(&mut self.provisioning, &other.provisioning, other_is);
        let takes_link = match (&self.node, &other.node) {
            (_, Known::Unknown(_)) => false,
            // It may have been linked since.
            (Known::Unknown(_), Known::Absent) => other_is != Some(Ordering::Less),
            (Known::Unknown(_), _) => true,
            _ => other_is == Some(Ordering::Greater),
        };
        if takes_link {
            self.node = other.node.clone();
        } else if self.node == Known::Absent && other_is == Some(Ordering::Greater) && other.is_running() {
            self.node = Known::Unknown(Topic::Machines);
        }
    }
}

fn complete_provisioning(kept: &mut Provisioning, other: &Provisioning, other_is: Option<Ordering>) {
    update(&mut kept.instance, &other.instance, other_is);
    update(&mut kept.errors, &other.errors, other_is);
    fill(&mut kept.instance_since, &other.instance_since);
    fill(&mut kept.machine_set, &other.machine_set);
    update(&mut kept.bare_metal_host, &other.bare_metal_host, other_is);
    kept.control_plane |= other.control_plane;
    kept.windows |= other.windows;
}

fn is_linked(machine: &Machine) -> Option<bool> {
    match machine.node {
        Known::Present(_) => Some(true),
        Known::Absent => Some(false),
        Known::Unknown(_) => None,
    }
}

impl Observable for Node {
    const TOPIC: Topic = Topic::Nodes;

    common_fields!();

    fn contradicts(&self, other: &Self) -> bool {
        compare_shown(self.ready, other.ready).is_ne()
    }

    fn complete_from(&mut self, other: &Self, other_is: Option<Ordering>) {
        fill(&mut self.uid, &other.uid);
        fill(&mut self.created, &other.created);
        self.age = self.age.max(other.age);
        // A row shows at most one address of each kind, so it replaces no list of them.
        update(&mut self.addresses, &other.addresses, other_is.filter(|_| other.form > Form::Row));
        update(&mut self.kubelet_version, &other.kubelet_version, other_is);
        update(&mut self.ready, &other.ready, other_is);
        update(&mut self.cloud_taint, &other.cloud_taint, other_is);
        update(&mut self.readiness, &other.readiness, other_is);
        // A later row shows that the condition has changed, and not to what.
        self.readiness.take_if(|condition| self.ready != Some(condition.status == ReadyStatus::True));
        self.approver = self.approver.or(other.approver);
    }
}

/// `Equal` unless both values are shown.
fn compare_shown<T: Ord>(one: Option<T>, other: Option<T>) -> Ordering {
    one.zip(other).map_or(Ordering::Equal, |(one, other)| one.cmp(&other))
}

fn fill<T: Clone>(kept: &mut Option<T>, other: &Option<T>) {
    if kept.is_none() {
        kept.clone_from(other);
    }
}

fn update<T: Clone>(kept: &mut Option<T>, other: &Option<T>, other_is: Option<Ordering>) {
    if other.is_some() && (kept.is_none() || other_is == Some(Ordering::Greater)) {
        kept.clone_from(other);
    }
}
