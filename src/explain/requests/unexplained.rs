//! What to say of a request whose cause the input does not show.

use super::other_approver;
use super::outcome::name;
use super::rules::failure;
use crate::diagnosis::{Approver, Diagnosed, Kind, State};
use crate::evidence::{Slot, Topic};
use crate::explain::Prose;
use crate::explain::overview::coverage::about;
use crate::explain::wording::prose::prose;
use crate::explain::wording::words::{code, join, value};
use crate::history::{End, Topology};

/// What could be behind a request that is not explained, and what would show it.
pub(in crate::explain) fn how_to_tell(csr: Diagnosed, gaps: &[Topic]) -> Prose {
    if let Some(approver) = csr.facts.responsible.profile() {
        return other_approver::unexplained(csr, approver);
    }
    let topology = &csr.history().topology;
    if !topology.has_machine_approver() {
        // What is not known to be pending may well have been approved.
        return who_approves(topology, csr.facts.kind).filter(|_| csr.facts.state == State::Pending).into();
    }
    let mut text = Prose::default();
    if gaps.contains(&Topic::OriginalNames) {
        text.say("Names were rewritten outside the request and not inside it, so a difference between them proves nothing.");
    } else if csr.replayable().is_some_and(|object| object.decoded().is_some())
        && gaps.iter().all(|gap| *gap == Topic::ApproverLog)
    {
        text.say(
            "No check fails on the gathered objects, so the approver saw something else, or never processed it.",
        );
    } else {
        text.say(possible_causes(csr));
    }
    text.say(silence_of_log(csr));
    text.say(
        join(gaps.iter().map(|gap| about(*gap).noun.into()).collect())
            .map(|missing| prose!["To find out, add ", missing, "."]),
    );
    text
}

/// Where the input has the approver's log, why that does not help.
fn silence_of_log(csr: Diagnosed) -> Option<String> {
    let (history, facts) = (csr.history(), csr.facts);
    let start = history.logged_spans().first()?.start;
    let is_silent = history.has_whole_log(facts.api, facts.created) && csr.attempts().next().is_none();
    is_silent.then(|| match facts.created {
        Some(created) if created < start => {
            format!("The approver's log goes back only to {}.", start.date_and_minute())
        }
        _ => "The approver's log has no line about it.".to_owned(),
    })
}

/// The last error that an approver logged for it, where no cause follows from that error.
pub(in crate::explain) fn logged_error(csr: Diagnosed) -> Option<Prose> {
    let history = csr.history();
    let quoted = |error| prose![" Its error was ", code(error), "."];
    let by_wmco = csr.wmco_error().map(|(rule, error)| {
        let node = csr.facts.node.as_ref().map(|node| prose![" for ", value(node)]);
        prose![
            "The Windows operator did not approve ",
            name(csr),
            node,
            format!(": {}.", failure(rule)),
            quoted(error)
        ]
    });
    by_wmco.or_else(|| {
        let (_, attempt) = csr.attempts().rfind(|(_, attempt)| attempt.end != End::Unfinished)?;
        let mut reasons = attempt.lines.iter().filter_map(|line| Some(history.statement(*line)?.innermost()));
        if matches!(attempt.end, End::ReadFailed(_)) {
            let error = history.statement(attempt.deciding?)?.innermost().value(Slot::Err)?;
            return Some(prose![
                "The approver skipped ",
                name(csr),
                ", because a read failed.",
                quoted(error)
            ]);
        }
        let unknown = reasons.rfind(|reason| reason.pattern.is_unknown_error());
        let error = unknown.filter(|_| attempt.end == End::Refused(None))?.value(Slot::Err)?;
        Some(prose![
            "The approver did not approve ",
            name(csr),
            ", for a reason that csrlens does not know.",
            quoted(error)
        ])
    })
}

/// Who should approve a request where no machine approver is known to run.
fn who_approves(topology: &Topology, kind: Option<Kind>) -> Option<&'static str> {
    Some(match (kind?, topology) {
        (Kind::Other, _) => return None,
        (Kind::Client, _) => {
            "kube-controller-manager approves a client request if its requester is bound to the nodeclient role, so most likely that binding is missing or it is not running."
        }
        (Kind::Serving, _) if topology.is_managed() => {
            "The provider's control plane approves serving requests that match what it knows of the instance, and only its logs tell why it has not."
        }
        (Kind::Serving, Topology::Unknown { .. }) => {
            "Kubernetes itself never approves kubelet serving requests, and the input does not show which approver this cluster has."
        }
        (Kind::Serving, _) => {
            "Kubernetes itself never approves kubelet serving requests. Another approver has handled some here, and its log tells why not this one."
        }
    })
}

pub(in crate::explain) fn long_wait(csr: Diagnosed, gaps: &[Topic]) -> Prose {
    let waited = csr.facts.waited.map(|waited| format!(" at least {waited}"));
    let until = if csr.facts.approver.is_some_and(Approver::is_manual) {
        "until someone approved it by hand"
    } else {
        "for its approval"
    };
    let needs_a_person = csr.facts.approver.is_some_and(Approver::is_manual)
        && csr.history().topology.has_machine_approver()
        && csr.machine().is_none()
        && !csr.facts.renews_client;
    let exists = |gap: &&Topic| csr.history().topology.has(**gap);
    let missing = join(gaps.iter().filter(exists).map(|gap| about(*gap).noun.into()).collect());
    prose![
        name(csr),
        " waited",
        waited,
        " ",
        until,
        ", and the input does not show why.",
        needs_a_person.then_some(
            " That is usual for a host without a Machine, whose first two requests no approver accepts."
        ),
        silence_of_log(csr).map(|silence| format!(" {silence}")),
        missing.map(|missing| prose![" To find out, add ", missing, "."])
    ]
}

/// The checks that such a request can fail, in the approver's order, less those that the input rules out.
fn possible_causes(csr: Diagnosed) -> Option<String> {
    let history = csr.history();
    if history.is_machine_api_off() {
        return Some(
            "The Machine API is off, so a node's first two requests always need manual approval.".to_owned(),
        );
    }
    let machine = csr.machine();
    let is_linked = machine.is_some_and(|machine| machine.is_linked_to(csr.node_name()));
    let may_have_node = csr.facts.node.is_none()
        || history.find_node(csr.node_name()).is_some()
        || !history.is_complete(Topic::Nodes, csr.node_name());
    let too_late = format!("it booted over {} after its Machine was created", history.rules.window());
    let causes: &[(bool, &str)] = match csr.facts.kind? {
        Kind::Client => &[
            (
                may_have_node && !history.is_in_first_day(),
                "its certificate expired and its Node still exists",
            ),
            (machine.is_none(), "the host has no Machine, as on user-provisioned hosts"),
            (true, "its name differs from its Machine's InternalDNS"),
            (true, &too_late),
        ],
        Kind::Serving => &[
            (machine.is_none(), "its node has no Machine"),
            (!is_linked, "its Machine is not linked to the node"),
            (is_linked, "its Machine was linked too late for the approver's retries"),
            (true, "it asks for an address or name that its Machine does not list"),
        ],
        Kind::Other => return None,
    };
    let perhaps = csr.facts.responsible.perhaps_profile();
    let perhaps = perhaps.map(|approver| format!("{} made the host, and has not approved it", approver.name));
    let causes = causes.iter().filter(|(is_possible, _)| *is_possible).map(|(_, cause)| *cause);
    let causes: Vec<_> = causes.chain(perhaps.as_deref()).collect();
    Some(format!("The possible causes: {}; or the approver is not working.", causes.join("; ")))
}
