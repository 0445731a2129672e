//! The egress method: on OpenShiftSDN, a renewal may add the node's egress IPs. From 5.0 the Machine's
//! check accepts them itself.

use ipnet::IpNet;

use super::check::{Outcome, Seen, Test};
use super::renewal::{current_names, same_names, without_names};
use super::rules::Behaviour;
use super::trace::Trace;
use super::world::{World, holds_address};
use crate::evidence::{Group, Known, Request};

const SDN: &str = "OpenShiftSDN";

pub(super) fn check<'a>(trace: &mut Trace<'a>, request: &'a Request, world: &'a World<'a>) {
    if trace.rules.has(Behaviour::MachineDecidesAlone) {
        return check_uncollected(trace, world);
    } else if !trace.rules.has(Behaviour::EgressIps) {
        return;
    }
    match world.network_type {
        Known::Present(network) => trace.push(Test::NetworkIsSdn, network == SDN, Seen::Text(network)),
        other => trace.push(Test::NetworkIsSdn, Outcome::present(&other), Seen::Nothing),
    }
    if trace.check(Test::NetworkIsSdn).is_some_and(|check| check.outcome == Outcome::Failed) {
        return;
    }
    trace.push(Test::CertificateRenewable, trace.certificate_renewable(), Seen::Nothing);
    let current = current_names(world);
    let same = current
        .map_or(without_names(trace), |current| same_names(trace.rules, current, &request.names).into());
    trace.push(Test::SameDnsNames, same.if_comparable(world.names_comparable), Seen::Nothing);
    trace.push(Test::HostSubnetExists, Outcome::present(&world.host_subnet), Seen::Nothing);
    let Known::Present(subnet) = world.host_subnet else { return };

    trace.push(
        Test::CidrsParse,
        subnet.cidrs.iter().all(|cidr| cidr.parse::<IpNet>().is_ok()),
        Seen::List(&subnet.cidrs),
    );
    let Some(current) = current else {
        return trace.push(Test::IpsAreEgress, without_names(trace), Seen::Nothing);
    };
    let added = request.names.ips.iter().filter(|ip| !current.ips.contains(ip));
    let unknown: Vec<_> = added.map(String::as_str).filter(|ip| !holds_address(subnet, ip)).collect();
    let outcome = Outcome::from(unknown.is_empty()).if_comparable(world.names_comparable);
    trace.push(Test::IpsAreEgress, outcome, Seen::Missing(unknown, None));
}

/// An address that the Machine lacks may still be an EgressIP that the input does not show.
fn check_uncollected(trace: &mut Trace, world: &World) {
    let only_ips_fail = trace
        .first_failure(Group::Machine)
        .is_some_and(|check| check.test == Test::IpsOnMachine && !check.seen.is_machine_without_addresses());
    if let Known::Unknown(gap) = world.ovn_egress_ips
        && only_ips_fail
    {
        trace.push(Test::IpsAreEgress, Outcome::Unknown(gap), Seen::Nothing);
    }
}
