//! The serving flow: the checks of the request itself, and the comparison with the Machine.

use std::net::IpAddr;

use super::check::{Outcome, Seen, Test};
use super::rules::{Behaviour, RuleSet};
use super::trace::Trace;
use super::world::World;
use crate::evidence::identity::{
    AUTHENTICATED, DIGITAL_SIGNATURE, KEY_ENCIPHERMENT, NODE_PREFIX, NODES, SERVER_AUTH,
};
use crate::evidence::{Address, Csr, Known, Machine, Request, Topic};

pub(super) fn check_request<'a>(trace: &mut Trace<'a>, csr: &'a Csr, world: &World) {
    let optional_encipherment = trace.rules.has(Behaviour::EnciphermentOptional);
    let user = csr.requester.as_deref();
    let seen_user = || user.map_or(Seen::Nothing, Seen::Text);
    trace.push(Test::FromNode, shown(user.map(|user| user.starts_with(NODE_PREFIX))), seen_user());
    trace.push(Test::ServingNamed, shown(user.map(|user| user != NODE_PREFIX)), Seen::Nothing);

    let groups = csr.groups.as_deref();
    check_list(trace, Test::TwoGroups, groups, |groups| groups.len() >= 2);
    check_list(trace, Test::NodeGroups, groups, |groups| has_all(groups, &[NODES, AUTHENTICATED]));

    let usages = csr.usages.as_deref();
    check_list(trace, Test::UsageCount, usages, |usages| {
        usages.len() == 3 || (optional_encipherment && usages.len() == 2)
    });
    check_list(trace, Test::ServingUsages, usages, |usages| {
        has_all(usages, &[DIGITAL_SIGNATURE, SERVER_AUTH])
            && (optional_encipherment || has_all(usages, &[KEY_ENCIPHERMENT]))
    });

    let pair = csr.subject().map(|subject| &*subject.common_name).zip(user);
    let same = shown(pair.map(|(subject, user)| subject == user)).if_comparable(world.names_comparable);
    trace.push(
        Test::SubjectIsRequester,
        same,
        pair.map_or(Seen::Nothing, |(subject, user)| Seen::Pair(subject, user)),
    );
    let organizations = csr.subject().map(|subject| &*subject.organizations);
    check_list(trace, Test::NodeOrganization, organizations, |organizations| {
        has_all(organizations, &[NODES])
    });
}

pub(super) fn check_list<'a>(
    trace: &mut Trace<'a>,
    test: Test,
    list: Option<&'a [String]>,
    passes: impl FnOnce(&[String]) -> bool,
) {
    trace.push(test, shown(list.map(passes)), list.map_or(Seen::Nothing, Seen::List));
}

pub(super) fn has_all(list: &[String], wanted: &[&str]) -> bool {
    wanted.iter().all(|wanted| list.iter().any(|entry| entry == wanted))
}

fn shown(answer: Option<bool>) -> Outcome {
    Outcome::of(answer, Topic::CsrObject)
}

pub(super) fn check_machine<'a>(trace: &mut Trace<'a>, request: &'a Request, world: &'a World<'a>) {
    let rules = trace.rules;
    let machine = linked_machine(world);
    let linked = Outcome::present(&machine);
    let (machine, addresses) = match machine {
        Known::Present(machine) => (Some(machine), machine.addresses.as_deref()),
        Known::Absent | Known::Unknown(_) => (None, None),
    };
    trace.push(Test::MachineLinked, linked, machine.map_or(Seen::Nothing, Seen::Machine));
    let Some(addresses) = addresses else {
        let open = if machine.is_some() { Outcome::Unknown(Topic::Machines) } else { linked.dependent() };
        trace.push(Test::NamesOnMachine, open, Seen::Nothing);
        trace.push(Test::IpsOnMachine, open, Seen::Nothing);
        return;
    };

    let names = request.names.dns.iter().map(String::as_str);
    let missing: Vec<_> =
        names.filter(|name| !name.is_empty() && !lists_name(rules, addresses, name)).collect();
    let outcome = Outcome::from(missing.is_empty()).if_comparable(world.names_comparable);
    trace.push(Test::NamesOnMachine, outcome, Seen::Missing(missing, machine));

    let accepts_egress = rules.has(Behaviour::MachineDecidesAlone) && !addresses.is_empty();
    let is_vouched_for =
        |ip: &str| lists_ip(addresses, ip) || (accepts_egress && world.has_ovn_egress_ip(ip));
    let missing: Vec<_> =
        request.names.ips.iter().map(String::as_str).filter(|ip| !is_vouched_for(ip)).collect();
    let unmasked = missing.iter().any(|ip| ip.parse::<IpAddr>().is_ok());
    let outcome = Outcome::from(missing.is_empty()).if_comparable(world.names_comparable && unmasked);
    trace.push(Test::IpsOnMachine, outcome, Seen::Missing(missing, machine));
}

pub(super) fn linked_machine<'a>(world: &'a World<'a>) -> Known<&'a Machine> {
    first_machine(world, |machine| match &machine.node {
        Known::Present(node) => Some(**node == *world.name),
        Known::Absent => Some(false),
        Known::Unknown(_) => None,
    })
}

/// The first match is the only one that upstream tries, so a stale twin can hide a good Machine.
pub(super) fn first_machine<'a>(
    world: &'a World<'a>,
    matches: impl Fn(&Machine) -> Option<bool>,
) -> Known<&'a Machine> {
    let mut all_known = world.machines_complete;
    for machine in &world.machines {
        match matches(machine) {
            Some(true) => return Known::Present(machine),
            Some(false) => {}
            None => all_known = false,
        }
    }
    if all_known { Known::Absent } else { Known::Unknown(Topic::Machines) }
}

/// Whether a Machine's addresses hold a requested name or IP address, as the approver compares them.
pub fn machine_lists(rules: RuleSet, addresses: &[Address], requested: &str) -> bool {
    lists_ip(addresses, requested) || lists_name(rules, addresses, requested)
}

fn lists_name(rules: RuleSet, addresses: &[Address], name: &str) -> bool {
    let (any_case, drop_dot) =
        (rules.has(Behaviour::ServingNamesIgnoreCase), rules.has(Behaviour::ServingNamesDropDot));
    addresses
        .iter()
        .any(|address| address.kind.is_name() && names_match(&address.value, name, any_case, drop_dot))
}

/// The Machine's side is compared as written: upstream never parses it.
fn lists_ip(addresses: &[Address], ip: &str) -> bool {
    addresses.iter().any(|address| address.kind.is_ip() && address.value == ip)
}

/// Only the Machine's side loses a dot, and only one.
pub(super) fn names_match(listed: &str, asked: &str, any_case: bool, drop_dot: bool) -> bool {
    let listed = listed.strip_suffix('.').filter(|_| drop_dot).unwrap_or(listed);
    if any_case { listed.eq_ignore_ascii_case(asked) } else { listed == asked }
}
