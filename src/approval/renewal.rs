//! The renewal method: the kubelet's current certificate vouches for a request with the same names.

use std::net::IpAddr;

use itertools::Itertools;

use super::chain::anchors;
use super::check::{Outcome, Seen, Test};
use super::rules::{Behaviour, RuleSet};
use super::serving::linked_machine;
use super::trace::Trace;
use super::world::{Chain, Kubelet, World};
use crate::evidence::identity::NODE_PREFIX;
use crate::evidence::{AltNames, Anchor, Known, Request, Rule, Topic};

/// Every check before the comparison of names, in upstream's order.
const OBTAINING: [Test; 12] = [
    Test::CaUsable,
    Test::NodeExists,
    Test::NodeHasIp,
    Test::Reachable,
    Test::HasCertificate,
    Test::CertificateValid,
    Test::CertificateForHost,
    Test::Chains,
    Test::CaValid,
    Test::MayServe,
    Test::ChainsDirectly,
    Test::CertificateForNode,
];

pub(super) fn check<'a>(trace: &mut Trace<'a>, request: &'a Request, world: &'a World<'a>) {
    if !trace.rules.has(Behaviour::Renewal) {
        return;
    }
    let is_last_resort = trace.rules.has(Behaviour::MachineDecidesAlone);
    if is_last_resort {
        let unlinked = Outcome::absent(&linked_machine(world));
        trace.push(Test::NoMachineLinked, unlinked, Seen::Nothing);
        if unlinked == Outcome::Failed {
            return;
        }
    }
    match &world.kubelet {
        Kubelet::Fails(Rule::RenewalSanMismatch) => {
            OBTAINING.into_iter().for_each(|test| trace.push(test, true, Seen::Nothing));
            return trace.push(Test::SameNames, false, Seen::Nothing);
        }
        Kubelet::Fails(rule) => {
            let failed = OBTAINING.into_iter().find(|test| test.rule() == *rule).unwrap_or(Test::Reachable);
            for test in OBTAINING.into_iter().take_while_inclusive(|test| *test != failed) {
                trace.push(test, test != failed, Seen::Nothing);
            }
        }
        Kubelet::Obtained(_) => OBTAINING.into_iter().for_each(|test| trace.push(test, true, Seen::Nothing)),
        Kubelet::Unknown => {
            check_dial(trace, world, false);
            trace.push(Test::HasCertificate, Outcome::Unknown(Topic::Kubelet), Seen::Nothing);
        }
        Kubelet::Holds { chain, reachable } => {
            let dialled = check_dial(trace, world, *reachable);
            trace.push(Test::HasCertificate, chain.is_some(), Seen::Nothing);
            if let Some(chain) = chain {
                check_certificate(trace, *chain, dialled, world);
            }
        }
    }
    match current_names(world) {
        Some(current) => {
            let same = same_names(trace.rules, current, &request.names)
                && same_list(trace.rules, &current.ips, &request.names.ips);
            // Whether 5.0 lets such a renewal add an egress IP was not established, so only its log can tell.
            let adds_egress = || {
                let mut added = request.names.ips.iter().filter(|ip| !current.ips.contains(ip)).peekable();
                added.peek().is_some() && added.all(|ip| world.has_ovn_egress_ip(ip))
            };
            let outcome =
                if is_last_resort && same_names(trace.rules, current, &request.names) && adds_egress() {
                    Outcome::Unknown(Topic::ApproverLog)
                } else {
                    Outcome::from(same).if_comparable(world.names_comparable)
                };
            trace.push(Test::SameNames, outcome, Seen::Names { current, requested: &request.names });
        }
        None => trace.push(Test::SameNames, without_names(trace), Seen::Nothing),
    }
}

/// The outcome of a check that needs the current certificate's names when they are not known.
pub(super) fn without_names(trace: &Trace) -> Outcome {
    match trace.certificate_renewable() {
        Outcome::Failed => Outcome::Moot,
        _ => Outcome::Unknown(Topic::Kubelet),
    }
}

pub(super) fn current_names<'a>(world: &'a World<'a>) -> Option<&'a AltNames> {
    match &world.kubelet {
        Kubelet::Obtained(names) => names.as_deref(),
        Kubelet::Holds { chain, .. } => chain.map(|chain| &chain.leaf.names),
        Kubelet::Unknown | Kubelet::Fails(_) => None,
    }
}

/// Returns the address that is dialled: the Node's first InternalIP.
fn check_dial<'a>(trace: &mut Trace<'a>, world: &'a World<'a>, reachable: bool) -> Known<&'a str> {
    trace.push(Test::CaUsable, Outcome::present(&world.kubelet_ca), Seen::Nothing);
    trace.push(Test::NodeExists, Outcome::present(&world.node), Seen::Nothing);
    let dialled = world.node.as_ref().and_then(|node| match node.internal_ip() {
        Some(address) => Known::Present(address),
        None if node.addresses.is_some() => Known::Absent,
        None => Known::Unknown(Topic::Nodes),
    });
    let (seen, is_ipv6) = match dialled {
        Known::Present(address) => (Seen::Text(address), address.contains(':')),
        Known::Absent | Known::Unknown(_) => (Seen::Nothing, false),
    };
    trace.push(Test::NodeHasIp, Outcome::present(&dialled), seen);
    let connects = if is_ipv6 && !trace.rules.has(Behaviour::RenewalOverIpv6) {
        Some(false)
    } else {
        reachable.then_some(true)
    };
    trace.push(Test::Reachable, Outcome::of(connects, Topic::Kubelet), Seen::Nothing);
    dialled
}

fn check_certificate<'a>(trace: &mut Trace<'a>, chain: Chain<'a>, dialled: Known<&str>, world: &World) {
    let leaf = chain.leaf;
    let valid = Outcome::of(world.now.map(|now| leaf.validity.contains(now)), Topic::Clock);
    trace.push(Test::CertificateValid, valid, Seen::Validity(leaf.validity));
    let for_host = match dialled {
        Known::Present(address) => {
            let listed =
                address.parse::<IpAddr>().is_ok_and(|ip| leaf.names.ips.contains(&AltNames::ip_text(ip)));
            Outcome::from(listed).if_comparable(world.names_comparable)
        }
        other => Outcome::present(&other).dependent(),
    };
    trace.push(Test::CertificateForHost, for_host, Seen::List(&leaf.names.ips));

    let found = world
        .kubelet_ca
        .map(|bundle| chain.verified.get_or_init(|| anchors(leaf, chain.intermediates, bundle)));
    let any = |wanted: &dyn Fn(&Anchor) -> bool| match found {
        Known::Present(found) => Outcome::from(found.iter().any(wanted)),
        other => Outcome::present(&other).dependent(),
    };
    let in_date = |anchor: &Anchor| world.now.is_none_or(|now| anchor.validity.contains(now));
    let chains = any(&|_| true);
    let ca_valid = if chains == Outcome::Passed { any(&in_date) } else { chains.dependent() };
    let direct = if ca_valid == Outcome::Passed {
        any(&|anchor| in_date(anchor) && !anchor.needs_intermediate)
    } else {
        ca_valid.dependent()
    };
    trace.push(Test::Chains, chains, Seen::Text(&leaf.issuer.common_name));
    trace.push(Test::CaValid, ca_valid, Seen::Nothing);
    trace.push(Test::MayServe, leaf.may_serve, Seen::Nothing);
    trace.push(Test::ChainsDirectly, direct, Seen::Nothing);
    let for_node = Outcome::from(leaf.subject.common_name.strip_prefix(NODE_PREFIX) == Some(world.name));
    trace.push(
        Test::CertificateForNode,
        for_node.if_comparable(world.names_comparable),
        Seen::Text(&leaf.subject.common_name),
    );
}

/// Compares everything but the IP addresses.
pub(super) fn same_names(rules: RuleSet, one: &AltNames, other: &AltNames) -> bool {
    same_list(rules, &one.dns, &other.dns)
        && same_list(rules, &one.emails, &other.emails)
        && same_list(rules, &one.uris, &other.uris)
}

/// Repeats, case and trailing dots matter in every release.
fn same_list(rules: RuleSet, one: &[String], other: &[String]) -> bool {
    one == other
        || (rules.has(Behaviour::RenewalFallsThrough)
            && one.len() == other.len()
            && one.iter().sorted().eq(other.iter().sorted()))
}
