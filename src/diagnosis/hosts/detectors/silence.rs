//! A Machine with an instance whose host has not asked for a certificate.

use crate::diagnosis::cause::Cause;
use crate::diagnosis::cause_values::IgnitionSign;
use crate::diagnosis::finding::{Finding, HostReason};
use crate::diagnosis::hosts::facts::HostFacts;
use crate::diagnosis::hosts::patience::Patience;
use crate::diagnosis::hosts::reached::Reached;
use crate::evidence::{ConfigAnswer, Machine, Topic};
use crate::history::{ConfigFetch, History, Support, Supported};

pub fn detect(host: &HostFacts, reached: Option<Reached>) -> Vec<Finding> {
    let (Some(machine), Some(fetch)) = (host.machine, &host.fetch) else { return Vec::new() };
    if !reached.is_some_and(|step| (Reached::Instance..Reached::Asked).contains(&step))
        || machine.is_leaving()
    {
        return Vec::new();
    }
    let not_fetched =
        (reached < Some(Reached::Ignition)).then(|| not_fetched(host, machine, fetch)).flatten();
    Vec::from_iter(not_fetched.or_else(|| not_asked(host, machine, fetch, reached)))
}

/// Hosts that only a machine config server's log shows.
pub fn unknown_hosts(history: &History) -> impl Iterator<Item = Finding> {
    history.failing_fetches_of_unknown_hosts().into_iter().map(|Supported { value, support }| {
        let is_untrusted = matches!(value, ConfigFetch::GotNothing { answer: ConfigAnswer::NotTrusted, .. });
        Finding::broken(Cause::IgnitionNotFetched(IgnitionSign::Servers(value)), Reached::Ignition, support)
            .for_reason(if is_untrusted { HostReason::DistrustsServer } else { HostReason::GotNothing })
    })
}

fn not_fetched(host: &HostFacts, machine: &Machine, fetch: &Supported<ConfigFetch>) -> Option<Finding> {
    let is_overdue = host.patience_to_fetch() == Patience::Overdue;
    let reason = match &fetch.value {
        ConfigFetch::GotNothing { answer: ConfigAnswer::NotTrusted, .. } => HostReason::DistrustsServer,
        ConfigFetch::GotNothing { .. } if is_overdue => HostReason::GotNothing,
        ConfigFetch::NeverAsked { .. } if is_overdue => HostReason::NeverFetched,
        _ => return None,
    };
    let cause = Cause::IgnitionNotFetched(IgnitionSign::Servers(fetch.value.clone()));
    let support = Support::field(&machine.origin, "status.addresses").and(fetch.support.clone());
    Some(Finding::broken(cause, Reached::Ignition, support).for_reason(reason))
}

/// A kubelet repeats its request every 15 minutes, so a whole list of CSRs holds one of every host that asks.
fn not_asked(
    host: &HostFacts,
    machine: &Machine,
    fetch: &Supported<ConfigFetch>,
    reached: Option<Reached>,
) -> Option<Finding> {
    let history = host.history;
    let is_shown = history.is_complete(Topic::Csrs, host.name)
        && !host.strays.may_be_of(history, machine)
        && !history.is_obfuscated();
    if !is_shown || host.patience_to_ask() != Patience::Overdue {
        return None;
    }
    let has_fetched = matches!(fetch.value, ConfigFetch::Fetched(_));
    let support = Support::inference().and(Support::field(&machine.origin, "status.nodeRef"));
    let finding = Finding::broken(Cause::NoRequestMade(fetch.value.clone()), Reached::Asked, support);
    Some(
        finding
            .resting_on(has_fetched.then(|| fetch.support.clone()))
            .for_reason(HostReason::LastStep(reached)),
    )
}
