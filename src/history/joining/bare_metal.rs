//! BareMetalHosts, which have the errors that their Machines do not show.

use std::collections::BTreeSet;

use super::provider_failure::{FailureShownBy, ProviderFailure};
use crate::evidence::{BareMetalHost, Machine, Observation};
use crate::history::{History, Support, Supported};

impl History {
    /// The latest copy of each, by name.
    pub fn bare_metal_hosts(&self) -> impl Iterator<Item = &Observation<BareMetalHost>> {
        self.reports().bare_metal.values()
    }

    pub fn bare_metal_host_of(&self, machine: &Machine) -> Option<&BareMetalHost> {
        let reports = self.reports();
        let claimed = reports.host_of_machine.get(&machine.name).map(|host| &**host);
        let host = reports.bare_metal.get(claimed.or(machine.provisioning.bare_metal_host.as_deref())?)?;
        host.machine.as_ref().is_none_or(|claimant| *claimant == machine.name).then_some(host)
    }

    /// The hosts in error that no Machine has claimed, such as those that fail their inspection.
    pub fn unclaimed_hosts_in_error(&self) -> Vec<(&BareMetalHost, Supported<ProviderFailure>)> {
        let of_machines = self.latest.machines.iter().filter_map(|machine| self.bare_metal_host_of(machine));
        let claimed: BTreeSet<_> = of_machines.map(|host| &host.name).collect();
        let is_unclaimed = |host: &&BareMetalHost| {
            host.machine.is_none() && !claimed.contains(&host.name) && !self.is_ready(&host.name)
        };
        let hosts = self.bare_metal_hosts().map(|host| &**host).filter(is_unclaimed);
        hosts.filter_map(|host| Some((host, failure_of_host(host)?))).collect()
    }
}

/// A host that has its system can join without its BMC, so such a host's error is no failure of joining.
pub(super) fn failure_of_host(host: &BareMetalHost) -> Option<Supported<ProviderFailure>> {
    let is_past_provisioning = matches!(
        host.state.as_deref(),
        Some("provisioned" | "externally provisioned" | "unmanaged" | "deprovisioning" | "deleting")
    );
    let failure = ProviderFailure {
        error: host.error.clone().filter(|_| !is_past_provisioning)?,
        shown_by: FailureShownBy::BareMetalHost(host.name.clone()),
        is_final: true,
    };
    Some(Supported { value: failure, support: Support::field(&host.origin, "status.errorMessage") })
}
