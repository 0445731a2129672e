//! The Windows Machine Config Operator's own approval of bring-your-own-host nodes.
//!
//! Name resolution and SSH cannot be replayed offline, so an instance listed by IP stays unknown.

use std::net::IpAddr;

use super::check::{Outcome, Seen, Test};
use super::flow::Flow;
use super::rules::RuleSet;
use super::serving::{check_list, has_all};
use super::trace::Trace;
use super::world::World;
use crate::evidence::identity::{
    AUTHENTICATED, CLIENT_AUTH, DIGITAL_SIGNATURE, KEY_ENCIPHERMENT, NODE_PREFIX, NODES, SERVER_AUTH,
};
use crate::evidence::{ConditionKind, Csr, Known, Release, RequestBody, Topic};

const TWO_USAGES_SUFFICE: Release = Release::v4(14);
/// From here the subject alone picks the flow, and a serving request needs its Node.
const STRICTER: Release = Release::v4(21);

/// `instances` holds the keys of the ConfigMap `windows-instances`, and whether a value is malformed.
pub fn replay_wmco<'a>(
    rules: RuleSet,
    csr: &'a Csr,
    world: &World,
    instances: Known<(&'a [String], bool)>,
) -> Trace<'a> {
    let mut trace = Trace::new(rules, Flow::Unknown);
    let denied = csr.condition(ConditionKind::Denied).is_some();
    trace.push(Test::WmcoUndecided, world.approval.is_none() && !denied, Seen::Nothing);
    let (Some(request), Some(subject)) = (csr.decoded(), csr.subject()) else {
        let malformed = matches!(csr.request, RequestBody::Malformed(_));
        trace.push(
            Test::WmcoParses,
            Outcome::of(malformed.then_some(false), Topic::CsrObject),
            Seen::Nothing,
        );
        return trace;
    };
    let strict = rules.release >= STRICTER;
    let name = subject.common_name.strip_prefix(NODE_PREFIX).unwrap_or(if strict {
        ""
    } else {
        &subject.common_name
    });
    trace.push(Test::WmcoParses, true, Seen::Nothing);
    trace.push(Test::WmcoNamed, !name.is_empty(), Seen::Text(name));
    check_instances(&mut trace, name, instances);

    let usages_for = |purpose: &'static str| {
        move |usages: &[String]| {
            let enough =
                if rules.release >= TWO_USAGES_SUFFICE { usages.len() >= 2 } else { usages.len() == 3 };
            enough
                && usages
                    .iter()
                    .all(|usage| [DIGITAL_SIGNATURE, KEY_ENCIPHERMENT, purpose].contains(&&**usage))
        }
    };
    let usages = csr.usages.as_deref();
    let names = &request.names;
    let is_client = subject.organizations == [NODES]
        && names.dns.is_empty()
        && names.ips.is_empty()
        && names.emails.is_empty()
        && (strict || usages.is_none_or(usages_for(CLIENT_AUTH)));
    if is_client {
        trace.push(Test::WmcoNodeIsNew, Outcome::absent(&world.node), Seen::Nothing);
        check_list(&mut trace, Test::WmcoUsages, usages, usages_for(CLIENT_AUTH));
    } else {
        check_list(&mut trace, Test::WmcoGroups, csr.groups.as_deref(), |groups| {
            has_all(groups, &[NODES, AUTHENTICATED])
        });
        check_list(&mut trace, Test::WmcoUsages, usages, usages_for(SERVER_AUTH));
        check_list(&mut trace, Test::WmcoOrganization, Some(&subject.organizations), |organizations| {
            has_all(organizations, &[NODES]) && (!strict || organizations.len() == 1)
        });
        if strict {
            trace.push(Test::WmcoNodeExists, Outcome::present(&world.node), Seen::Nothing);
        }
    }
    trace
}

fn check_instances<'a>(trace: &mut Trace<'a>, name: &str, instances: Known<(&'a [String], bool)>) {
    let (keys, malformed) = match instances {
        Known::Present(instances) => instances,
        Known::Absent => (&[][..], false),
        Known::Unknown(gap) => return trace.push(Test::WmcoIsInstance, Outcome::Unknown(gap), Seen::Nothing),
    };
    trace.push(Test::WmcoInstancesReadable, !malformed, Seen::Nothing);
    let by_dns = keys.iter().any(|key| key.parse::<IpAddr>().is_err() && key.contains(name));
    // Any other instance may still answer with this name over reverse DNS or SSH.
    let answer = if by_dns { Some(true) } else { keys.is_empty().then_some(false) };
    trace.push(Test::WmcoIsInstance, Outcome::of(answer, Topic::Kubelet), Seen::List(keys));
}
