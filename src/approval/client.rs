//! The client flow: a new host asks, as the bootstrapper, for the certificate that lets it join.

use super::check::{Outcome, Seen, Test};
use super::rules::{Behaviour, RuleSet};
use super::serving::{first_machine, names_match};
use super::trace::Trace;
use super::world::World;
use crate::evidence::identity::{BOOTSTRAPPER, BOOTSTRAPPER_GROUPS};
use crate::evidence::{Address, AddressKind, Csr, Duration, Known, Span, Topic};

/// How long before its Machine a request may be made.
const EARLY: Duration = Duration::from_seconds(10);

pub(super) fn check<'a>(trace: &mut Trace<'a>, csr: &'a Csr, world: &'a World<'a>) {
    let rules = trace.rules;
    trace.push(Test::FlowEnabled, Outcome::absent(&world.client_flow_off), Seen::Nothing);
    let is_bootstrapper = is_from_bootstrapper(csr);
    let requester = match (csr.requester.as_deref(), csr.groups.as_deref()) {
        (Some(BOOTSTRAPPER), Some(groups)) if is_bootstrapper == Some(false) => Seen::List(groups),
        (user, _) => user.map_or(Seen::Nothing, Seen::Text),
    };
    trace.push(Test::FromBootstrapper, Outcome::of(is_bootstrapper, Topic::CsrObject), requester);
    trace.push(Test::ClientNamed, !world.name.is_empty(), Seen::Text(world.name));
    let node = match &world.node {
        Known::Absent if !world.names_comparable => Outcome::Unknown(Topic::OriginalNames),
        node => Outcome::absent(node),
    };
    trace.push(Test::NodeIsNew, node, Seen::Text(world.name));

    let machine = first_machine(world, |machine| {
        Some(
            machine
                .addresses
                .as_ref()?
                .iter()
                .any(|address| matches_internal_dns(rules, address, world.name)),
        )
    });
    let found = Outcome::present(&machine).if_comparable(world.names_comparable);
    let Known::Present(machine) = machine else {
        trace.push(Test::MachineHasName, found, Seen::Text(world.name));
        trace.push(Test::MachineIsFree, found.dependent(), Seen::Nothing);
        trace.push(Test::InWindow, found.dependent(), Seen::Nothing);
        return;
    };
    trace.push(Test::MachineHasName, found, Seen::Machine(machine));
    trace.push(Test::MachineIsFree, Outcome::absent(&machine.node), Seen::Machine(machine));
    match csr.created.zip(machine.created) {
        Some((created, born)) => {
            let window = Span::new(born - EARLY, born + rules.window());
            trace.push(
                Test::InWindow,
                window.start < created && created < window.end,
                Seen::Window { created, window },
            );
        }
        None if csr.created.is_none() => {
            trace.push(Test::InWindow, Outcome::Unknown(Topic::CsrObject), Seen::Nothing)
        }
        None => trace.push(Test::InWindow, Outcome::Unknown(Topic::Machines), Seen::Nothing),
    }
}

pub fn matches_internal_dns(rules: RuleSet, address: &Address, node: &str) -> bool {
    let (any_case, drop_dot) =
        (rules.has(Behaviour::ClientNameIgnoresCase), rules.has(Behaviour::ClientNameDropsDot));
    address.kind == AddressKind::InternalDns && names_match(&address.value, node, any_case, drop_dot)
}

pub(super) fn is_from_bootstrapper(csr: &Csr) -> Option<bool> {
    if csr.requester.as_deref()? != BOOTSTRAPPER {
        return Some(false);
    }
    let groups = csr.groups.as_deref()?;
    let has_all = BOOTSTRAPPER_GROUPS.iter().all(|wanted| groups.iter().any(|group| group == wanted));
    Some(has_all && groups.iter().all(|group| BOOTSTRAPPER_GROUPS.contains(&&**group)))
}
