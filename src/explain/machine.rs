//! How a request and its Machine fail to meet, now or at the time.

use std::net::IpAddr;

use itertools::Itertools;

use super::outcome::name;
use super::refused::refused;
use super::words::{link, list, near_miss, times, value};
use super::{Prose, checks, prose};
use crate::diagnosis::{
    Diagnosed, EgressObstacle, Finding, Host, Karpenter, Kind, MachineLacked, Mismatch, NoMachine, StaleLink,
    State,
};
use crate::history::NearMiss;

pub(super) fn lacks(mismatch: &Mismatch, finding: &Finding) -> Prose {
    let verb = if finding.attempt.is_some() { "listed" } else { "lists" };
    let listed = if mismatch.listed.is_empty() {
        prose![verb, " no address of that kind"]
    } else {
        prose![verb, " only ", list(&mismatch.listed)]
    };
    prose!["it asks for ", list(&mismatch.wanted), ", and the Machine ", listed, "."]
}

/// Where an address that the Machine lacks comes from.
pub(super) fn source_of(csr: Diagnosed, mismatch: &Mismatch) -> Option<Prose> {
    let wanted = mismatch.wanted.first()?;
    let gathered = csr
        .machine()
        .into_iter()
        .flat_map(|machine| machine.addresses.iter().flatten())
        .map(|address| &address.value);
    let near = mismatch
        .listed
        .iter()
        .chain(gathered)
        .find_map(|listed| Some((listed, NearMiss::between(listed, wanted)?)));
    Some(match (csr.rival_for(wanted), near) {
        (Some(other), _) => prose![" Another node, ", value(other), ", has it."],
        (_, Some((listed, miss))) => prose![" The Machine's ", value(listed), " ", near_miss(miss), "."],
        _ if mismatch.listed.is_empty() => {
            " The machine controller had not reported the host's addresses.".into()
        }
        _ if csr.has_moved(mismatch) => {
            " They share no IP address, so the host's has probably changed.".into()
        }
        _ if wanted.parse::<IpAddr>().is_ok() && csr.history().lacks_host_subnets() => {
            " It may be a second network interface's, or an egress IP: the input lacks the HostSubnets."
                .into()
        }
        _ if wanted.parse::<IpAddr>().is_ok() => {
            " A second network interface is a common source of an extra address.".into()
        }
        _ => " A host name from DHCP or reverse DNS is a common source of an extra name.".into(),
    })
}

pub(super) fn egress(mismatch: &Mismatch, obstacle: EgressObstacle) -> Prose {
    let why = match obstacle {
        EgressObstacle::NotInRelease => "this release's approver knows nothing of egress IPs".into(),
        EgressObstacle::NotSdn => "before 5.0 the approver accepts those only on OpenShiftSDN".into(),
        EgressObstacle::NotAssigned => {
            "the approver accepts one only while an EgressIP shows it assigned to this node".into()
        }
        EgressObstacle::NoCertificate => {
            "the approver accepts one only in a renewal, and the kubelet had no certificate to renew".into()
        }
        EgressObstacle::Other(Some(rule)) => {
            format!("the egress check failed too: {}", checks::failure(rule))
        }
        EgressObstacle::Other(None) => {
            "the approver accepts one only while the kubelet presents a valid certificate".to_owned()
        }
    };
    prose![list(&mismatch.wanted), " is this node's egress IP, but ", why, "."]
}

pub(super) fn lagged(csr: Diagnosed, finding: &Finding, lack: &MachineLacked) -> Prose {
    if finding.attempt.is_none() {
        let what = if *lack == MachineLacked::Link { "was linked to the node" } else { "was updated" };
        return prose![
            "No log covers ",
            name(csr),
            ". Its Machine passes every check now, and ",
            what,
            " after the request was made, so the approver probably saw it incomplete."
        ];
    }
    let then = match lack {
        MachineLacked::Link => "no Machine was linked to the node yet.".into(),
        MachineLacked::InternalDns => "no Machine had the node's name yet.".into(),
        MachineLacked::Address(mismatch) => lacks(mismatch, finding),
    };
    let looked = finding.attempt.and_then(|at| csr.all_attempts().get(at)?.time());
    let newer = csr
        .history()
        .gather
        .zip(looked)
        .map_or("later".to_owned(), |(gather, looked)| format!("{} newer", gather.end - looked));
    let now = match (csr.machine().is_some(), lack) {
        (false, _) => " A later attempt passed, so the Machine had caught up by then.".to_owned(),
        (true, MachineLacked::Link) => " The link came later.".to_owned(),
        (true, _) => format!(
            " The gathered Machine does list it, but that copy is {newer} and does not show that the approver read stale data."
        ),
    };
    let recorded = super::audit::caught_up(csr, finding).map(|sentence| prose![" ", sentence]);
    prose![refused(csr, finding), then, recorded.unwrap_or(now.into())]
}

pub(super) fn dropped(csr: Diagnosed, finding: &Finding, lack: Option<&MachineLacked>) -> Prose {
    let what = match lack {
        None | Some(MachineLacked::Link) => "no Machine was linked to the node".into(),
        Some(MachineLacked::InternalDns) => "no Machine had the node's name".into(),
        Some(MachineLacked::Address(mismatch)) if mismatch.wanted.is_empty() => {
            "the Machine was incomplete".into()
        }
        Some(MachineLacked::Address(mismatch)) => prose!["the Machine did not list ", list(&mismatch.wanted)],
    };
    let looks = || csr.attempts().map(|(_, attempt)| attempt).filter(|attempt| attempt.refusal().is_some());
    let length =
        looks().next().and_then(|first| first.time()).zip(looks().next_back().and_then(|last| last.time()));
    let mut text = if finding.attempt.is_some() {
        let took =
            length.filter(|(first, last)| first < last).map(|(first, last)| format!(" in {}", last - first));
        prose![
            "The approver tried ",
            name(csr),
            " ",
            times(looks().map(|attempt| attempt.count()).sum()),
            took,
            " while ",
            what,
            ", and then dropped it."
        ]
    } else {
        prose![
            "No log covers ",
            name(csr),
            ". Timestamps suggest that ",
            what,
            " when it was made, and this release soon gives up."
        ]
    };
    if csr.facts.state == State::Pending && lack.is_some() {
        text.say("The Machine has caught up, so a new attempt would pass.");
    }
    if matches!(lack, None | Some(MachineLacked::Link)) {
        text.say(prose![
            "This is a known race (",
            link(
                "cluster-machine-approver issue 40",
                "https://github.com/openshift/cluster-machine-approver/issues/40"
            ),
            ")."
        ]);
    }
    text
}

pub(super) fn no_machine(csr: Diagnosed, why: &NoMachine, node: Prose) -> Prose {
    let wanted = if csr.facts.kind == Some(Kind::Client) { "has the name " } else { "is linked to " };
    match why {
        NoMachine::ClusterHasNone => prose![
            "the cluster has no Machines, so it cannot verify ",
            node,
            ". On user-provisioned hosts, a node's first two requests always need manual approval."
        ],
        NoMachine::NoneMatches => prose![
            "no Machine ",
            wanted,
            node,
            ", and none resembles it. The host was added by hand or through Cluster API, or its Machine was deleted."
        ],
        NoMachine::NotCollected => prose![
            "no Machine ",
            wanted,
            node,
            ". ",
            unseen_machine(csr),
            ", so it may also have one under a slightly different name."
        ],
        NoMachine::LinkedElsewhere(machine, other) => prose![
            "no Machine is linked to ",
            node,
            ". Machine ",
            value(machine),
            " resembles it, but is linked to ",
            value(other),
            "."
        ],
        NoMachine::Invisible(machine) => prose![
            "Machine ",
            value(machine),
            " is meant for ",
            node,
            ", but is in an API group or namespace that this approver does not read."
        ],
    }
}

/// Follows the statement that the approver found no Machine.
pub(super) fn unless_karpenter(csr: Diagnosed) -> Option<&'static str> {
    (csr.facts.karpenter == Karpenter::Perhaps).then_some(
        " The input does not show whether Karpenter made the host. If so, it needs no Machine, and Karpenter's own approver decides.",
    )
}

/// Why the input cannot tell a Machine without a nodeRef from no Machine.
pub(super) fn unseen_link(csr: Diagnosed) -> Prose {
    match csr.machine() {
        Some(machine) => prose![
            "The input does not show whether Machine ",
            value(&machine.name),
            " has been linked since."
        ],
        None => {
            prose![unseen_machine(csr), ", so either its Machine was not linked yet or it has no Machine."]
        }
    }
}

pub(super) fn already_linked(link: &StaleLink) -> Prose {
    let machine =
        link.machine.as_ref().map_or("its Machine".into(), |machine| prose!["Machine ", value(machine)]);
    let node = link.linked_to.as_ref().map_or("a node".into(), |node| value(node));
    let next = link.hides.as_ref().map_or(" Deleting a Node leaves that link in place.".into(), |hidden| {
        prose![
            " Machine ",
            value(hidden),
            " has the same InternalDNS name and is free, but the approver tries only the first match."
        ]
    });
    prose![machine, " is already linked to ", node, ", and a Machine belongs to only one node.", next]
}

/// A list of addresses that was pasted on its own, and holds what the log says was missing.
pub(super) fn pasted_addresses(csr: Diagnosed, mismatch: &Mismatch) -> Option<Prose> {
    let pasted = csr
        .history()
        .loose_addresses(csr.node_name(), &mismatch.wanted)?
        .addresses
        .iter()
        .flatten()
        .map(|address| &address.value);
    Some(prose![
        " A list of addresses pasted for this node does hold it: ",
        list(&pasted.unique().collect::<Vec<_>>()),
        ". The paste does not say whether it is the Machine's or the Node's. Even the Machine's would be a later copy, which does not show that the approver read stale data."
    ])
}

fn unseen_machine(csr: Diagnosed) -> &'static str {
    if matches!(csr.facts.host, Host::Replaced(_) | Host::Removed) {
        "The Machine that it had then is gone"
    } else if csr.facts.node.is_some() {
        "The Machines were not collected"
    } else {
        "The input does not name the node"
    }
}
