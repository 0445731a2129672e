//! A Machine that has failed, or that has had time and has no instance.

use crate::diagnosis::cause::Cause;
use crate::diagnosis::finding::{Finding, HostReason};
use crate::diagnosis::hosts::facts::HostFacts;
use crate::diagnosis::hosts::patience::Patience;
use crate::diagnosis::hosts::reached::Reached;
use crate::evidence::Form;
use crate::history::Support;

pub fn detect(host: &HostFacts, reached: Option<Reached>) -> Vec<Finding> {
    if host.is_ready() || host.machine.is_some_and(|machine| machine.is_leaving()) {
        return Vec::new();
    }
    Vec::from_iter(
        failed(host).or_else(|| not_provisioned(host).filter(|_| reached <= Some(Reached::Machine))),
    )
}

fn failed(host: &HostFacts) -> Option<Finding> {
    let failed_machine = host.machine.filter(|machine| machine.has_failed());
    let failure = host.failure.clone().filter(|failure| failure.value.is_final);
    let phase = failed_machine.map(|machine| Support::field(&machine.origin, "status.phase"));
    let support = failure.iter().map(|failure| failure.support.clone()).chain(phase).reduce(Support::and)?;
    let cause = Cause::MachineFailed(failure.map(|failure| Box::new(failure.value)));
    Some(Finding::broken(cause, Reached::Instance, support).for_reason(reason(host)))
}

fn not_provisioned(host: &HostFacts) -> Option<Finding> {
    let failure = host.failure.as_ref();
    // The installer makes the first control plane hosts itself, and their Machines may never get a phase.
    let is_being_made = host.machine.is_some_and(|machine| {
        machine.has_instance() == Some(false)
            && (machine.phase.is_some() || !machine.provisioning.control_plane)
    });
    // A table shows no labels, so a row without a phase may be one of those under any name.
    let may_be_installers =
        host.machine.is_some_and(|machine| machine.form == Form::Row && machine.phase.is_none());
    let certainty = match host.patience_for_instance() {
        Patience::Overdue if is_being_made && may_be_installers && failure.is_none() => {
            Some(Support::inference())
        }
        Patience::Overdue if is_being_made || failure.is_some() => None,
        Patience::Unknown if failure.is_some() => Some(Support::inference()),
        Patience::Overdue | Patience::Early | Patience::Unknown => return None,
    };
    let phase = host.machine.map(|machine| Support::field(&machine.origin, "status.phase"));
    let support = failure
        .map(|it| it.support.clone())
        .into_iter()
        .chain(phase)
        .chain(certainty)
        .reduce(Support::and)?;
    let cause = Cause::MachineNotProvisioned(failure.map(|failure| Box::new(failure.value.clone())));
    Some(Finding::broken(cause, Reached::Instance, support).for_reason(reason(host)))
}

fn reason(host: &HostFacts) -> Option<HostReason> {
    host.failure.as_ref().map(|failure| HostReason::Provider(failure.value.error.kind))
}
