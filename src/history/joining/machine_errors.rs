//! The error that keeps a Machine from its instance, or keeps the cloud controller from initializing a Node.

use std::collections::BTreeMap;

use super::bare_metal::failure_of_host;
use super::provider_failure::{FailureShownBy, ProviderFailure};
use crate::evidence::{ControllerTask, Known, Machine, MachineName, NodeName, StatusField, Time, Topic};
use crate::history::tolerance::CLOCK_SKEW;
use crate::history::{History, Support, Supported};

impl History {
    /// `None` for a Machine that is being deleted, and for one that got its instance after all.
    pub fn machine_failure(&self, machine: &Machine) -> Option<Supported<ProviderFailure>> {
        if machine.is_leaving() {
            return None;
        }
        let has_joined = machine.linked_node().is_some() || machine.is_running();
        let of_host = self.bare_metal_host_of(machine).filter(|_| !has_joined).and_then(failure_of_host);
        if of_host.is_some() || !machine.has_failed() && machine.has_instance() == Some(true) {
            return of_host;
        }
        let logged =
            self.controller_failure(&ControllerTask::CreateInstance(machine.name.clone()), machine.created);
        let mut failure = stated_failure(machine).or(logged)?;
        failure.value.is_final = machine.has_failed();
        Some(failure)
    }

    /// The failures of Machines that only an event, a log or a BareMetalHost names, by name.
    pub fn failures_of_unseen_machines(&self) -> Vec<(&MachineName, Supported<ProviderFailure>)> {
        let claimed = self.reports().host_of_machine.iter().filter_map(|(machine, host)| {
            Some((machine, failure_of_host(self.reports().bare_metal.get(host)?)?))
        });
        let logged = self.reports().errors.keys().filter_map(|task| match task {
            ControllerTask::CreateInstance(machine) => Some((machine, self.controller_failure(task, None)?)),
            ControllerTask::InitializeNode(_) => None,
        });
        let by_name: BTreeMap<_, _> = logged.chain(claimed).collect();
        by_name.into_iter().filter(|(machine, _)| self.may_exist_unseen(machine)).collect()
    }

    /// Why the cloud controller has not initialized this Node, unless the Node shows that it has.
    pub fn cloud_failure(&self, name: &NodeName) -> Option<Supported<ProviderFailure>> {
        let created = match self.known(Topic::Nodes, name, self.find_node(name)) {
            Known::Present(node) if node.cloud_taint != Some(false) => node.created,
            Known::Unknown(_) => None,
            Known::Present(_) | Known::Absent => return None,
        };
        self.controller_failure(&ControllerTask::InitializeNode(name.clone()), created)
    }

    /// The Nodes that have a [`History::cloud_failure`], whether or not the input holds them.
    pub fn nodes_failing_in_cloud(&self) -> impl Iterator<Item = &NodeName> {
        self.reports().errors.keys().filter_map(|task| match task {
            ControllerTask::InitializeNode(node) => self.cloud_failure(node).map(|_| node),
            ControllerTask::CreateInstance(_) => None,
        })
    }

    fn may_exist_unseen(&self, name: &MachineName) -> bool {
        let is_seen = self.machines_like([&**name]).iter().any(|machine| machine.name == *name);
        !is_seen && !self.is_complete(Topic::Machines, name)
    }

    /// An error from before the object was `created` is about an earlier one of that name.
    fn controller_failure(
        &self,
        task: &ControllerTask,
        created: Option<Time>,
    ) -> Option<Supported<ProviderFailure>> {
        let seen = self.reports().errors.get(task)?;
        if self.dated(seen.last).zip(created).is_some_and(|(last, created)| last + CLOCK_SKEW < created) {
            return None;
        }
        let failure = ProviderFailure {
            error: seen.error.clone(),
            shown_by: FailureShownBy::Controller,
            is_final: false,
        };
        Some(Supported { value: failure, support: Support::line(seen.origin.clone()) })
    }
}

fn stated_failure(machine: &Machine) -> Option<Supported<ProviderFailure>> {
    let stated = machine.provisioning.errors.as_ref()?.first()?;
    let field = match stated.field {
        StatusField::ErrorMessage => "status.errorMessage",
        StatusField::ProviderCondition => "status.providerStatus",
        StatusField::Condition => "status.conditions",
    };
    let failure =
        ProviderFailure { error: stated.error.clone(), shown_by: FailureShownBy::Machine, is_final: false };
    Some(Supported { value: failure, support: Support::field(&machine.origin, field) })
}
