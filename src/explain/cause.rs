//! Why a request is, or was, held up.

use std::net::IpAddr;

use super::outcome::{effect, how_it_ended, name};
use super::words::{code, link, list, near_miss, times, value};
use super::{Citation, Claim, Prose, checks, cluster, coverage, prose};
use crate::diagnosis::{
    Approver, Cause, Code, EgressObstacle, Kind, Lack, Mismatch, NoMachine, Reason, State, Subject,
};
use crate::evidence::{ConditionKind, RequestBody, Rule};
use crate::history::{Basis, End, NearMiss};

/// The whole explanation of one CSR.
pub fn explanation(subject: Subject) -> Claim {
    let mut claim = reason_claim(subject, subject.reason());
    claim.text.say(how_it_ended(subject));
    claim.text.say(effect(subject));
    let own = subject
        .csr()
        .map(|csr| Citation::field(&csr.origin, if subject.is_live() { "spec" } else { "status" }));
    let logged = || {
        subject
            .all_attempts()
            .last()
            .and_then(|attempt| attempt.lines.last().copied())
            .or(subject.mentions().next().map(|(line, _)| line))
    };
    let own = own.or_else(|| subject.history().origin_of(logged()?).map(Citation::from));
    claim.citations.extend(own.filter(|own| !claim.citations.contains(own)));
    claim
}

pub fn cluster_claim(reason: &Reason) -> Claim {
    claim(cluster::cause(&reason.cause), reason)
}

pub(super) fn reason_claim(subject: Subject, reason: &Reason) -> Claim {
    claim(why(subject, reason), reason)
}

fn claim(text: Prose, reason: &Reason) -> Claim {
    let cite = |(origin, field): &(_, Option<&str>)| Citation {
        origin: Clone::clone(origin),
        field: field.map(str::to_owned),
    };
    Claim { text, basis: reason.basis, citations: reason.cites.iter().map(cite).collect() }
}

/// A few words for a row of a list.
pub fn summary(subject: Subject) -> String {
    let first =
        |mismatch: &Mismatch| mismatch.wanted.first().cloned().unwrap_or_else(|| "an address".to_owned());
    let text = match &subject.reason().cause {
        Cause::AddressNotOnMachine(mismatch) | Cause::NameNotOnMachine(mismatch) => {
            return format!("{} not on Machine", first(mismatch));
        }
        Cause::EgressIp(mismatch, _) => return format!("egress IP {} not accepted", first(mismatch)),
        Cause::MachineStatusLagged(Lack::Address(mismatch)) => {
            return format!("Machine gained {} late", first(mismatch));
        }
        Cause::MachineStatusLagged(Lack::Link) => "Machine was linked late",
        Cause::MachineStatusLagged(Lack::InternalDns) => "Machine got its name late",
        Cause::None if subject.got_through() => "went through normally",
        Cause::None => "not judged yet",
        Cause::InternalDnsMismatch { .. } => "name is not the Machine's InternalDNS",
        Cause::RenewalSansChanged => "names differ from its certificate",
        Cause::MachineNotLinked(_) => "Machine has no nodeRef",
        Cause::NoMachine(_) => "no Machine for this node",
        Cause::NodeAlreadyExists => "Node already exists",
        Cause::MachineAlreadyLinked(_) => "Machine already has a nodeRef",
        Cause::OutsideTimeWindow(_) => "outside the Machine's time window",
        Cause::ClientFlowDisabled => "client approvals are off",
        Cause::InvalidRequest(_) => "invalid request",
        Cause::WrongRequestor => "asked for by someone else",
        Cause::MalformedRequest => "request cannot be decoded",
        Cause::DroppedFromQueue(_) => "approver gave up retrying",
        Cause::TooManyPending { .. } => "ignored: too many pending",
        Cause::ApprovalWriteFailed(_) => "approval could not be written",
        Cause::PhantomApproval => "approved in the log only",
        Cause::ApproverRace { .. } => "two approvers wrote at once",
        Cause::ApproverNotRunning(_) => "approver not working",
        Cause::ApproverForbidden { .. } => "approver lacks permission",
        Cause::MachineListFailed(_) => "approver cannot list Machines",
        Cause::ClientRenewalNotApproved => "renewal waits for kube-controller-manager",
        Cause::NoServingApprover => "nothing approves it",
        Cause::ApprovedNotIssued => "approved, never signed",
        Cause::SignerRejected => "rejected by the signer",
        Cause::Denied => "denied",
        Cause::NotANodeCsr => "not a kubelet's request",
        Cause::Superseded => "leftover",
        Cause::InsufficientEvidence(_) | Cause::NoCsrSeen | Cause::ObfuscatedInput => {
            "the input does not show why"
        }
    };
    text.to_owned()
}

/// "At 15:00:42 the approver refused csr-7wvgl: ", or the same as a prediction.
fn refused(subject: Subject, reason: &Reason) -> Prose {
    let Some(shown) = reason.attempt.and_then(|at| subject.all_attempts().get(at)) else {
        let is_main = reason == subject.reason();
        return match (is_main, subject.got_through(), subject.entry.name.is_empty()) {
            (false, ..) => prose!["Another check fails on the gathered objects: "],
            (_, true, _) => {
                prose!["No log shows it, but the approver most likely refused ", name(subject), ": "]
            }
            (.., true) => prose!["On the gathered objects the approver would refuse this request: "],
            _ => prose![
                "No log line gives the reason, but on the gathered objects the approver refuses ",
                name(subject),
                ": "
            ],
        };
    };
    let alike = subject
        .attempts()
        .map(|(_, attempt)| attempt)
        .filter(|attempt| subject.history().alike(attempt, shown));
    let looks: usize = alike.clone().map(|attempt| attempt.count()).fold(0, usize::saturating_add);
    match (alike.clone().next().and_then(|first| first.time()), shown.time()) {
        (Some(first), Some(last)) if looks > 1 => prose![
            "The approver refused ",
            name(subject),
            " ",
            times(looks),
            " from ",
            first,
            " to ",
            last,
            ": "
        ],
        (_, Some(last)) => prose!["At ", last, " the approver refused ", name(subject), ": "],
        _ => prose!["The approver refused ", name(subject), ": "],
    }
}

fn why(subject: Subject, reason: &Reason) -> Prose {
    let refused = || refused(subject, reason);
    let node = || subject.entry.node.as_ref().map_or("the node".into(), |node| value(node));
    match &reason.cause {
        Cause::None => no_fault(subject, reason),
        Cause::AddressNotOnMachine(mismatch) | Cause::NameNotOnMachine(mismatch) => {
            prose![refused(), lacks(mismatch, reason), source_of(subject, mismatch)]
        }
        Cause::EgressIp(mismatch, obstacle) if reason == subject.reason() => {
            prose![refused(), lacks(mismatch, reason), " ", egress(mismatch, *obstacle)]
        }
        Cause::EgressIp(mismatch, obstacle) => egress(mismatch, *obstacle),
        Cause::InternalDnsMismatch { machine, closest } => {
            let has = closest
                .as_ref()
                .map_or(" is evidently meant, but has no such address.".into(), |(address, miss)| {
                    prose![" has ", value(address), ", which ", near_miss(*miss), "."]
                });
            prose![
                refused(),
                "no Machine has ",
                node(),
                " as its InternalDNS address. Machine ",
                value(machine),
                has
            ]
        }
        Cause::RenewalSansChanged => prose![
            refused(),
            "its names differ from those of the kubelet's current certificate. This build then does not ask the Machine, so it refuses even if the Machine lists them all."
        ],
        Cause::MachineNotLinked(Some(machine)) => prose![
            refused(),
            "no Machine is linked to ",
            node(),
            ". Machine ",
            value(machine),
            " is evidently its own, but has no ",
            code("nodeRef"),
            "."
        ],
        Cause::MachineNotLinked(None) => prose![
            refused(),
            "no Machine was linked to ",
            node(),
            ". The Machines were not collected, so either its Machine has no ",
            code("nodeRef"),
            " or it has no Machine."
        ],
        Cause::MachineStatusLagged(lack) => lagged(subject, reason, lack),
        Cause::DroppedFromQueue(lack) => dropped(subject, reason, lack.as_ref()),
        Cause::NoMachine(why) => prose![refused(), no_machine(subject, why, node())],
        Cause::NodeAlreadyExists => prose![
            refused(),
            "it is a bootstrap request, and a Node named ",
            node(),
            " already exists. A kubelet goes back to bootstrapping when its client certificate has expired or is lost, as after a long shutdown or a reinstall."
        ],
        Cause::MachineAlreadyLinked(linked) => prose![
            refused(),
            "its Machine is already linked to ",
            linked.as_ref().map_or("a node".into(), |linked| value(linked)),
            ", and a Machine vouches for only one join. Deleting a Node leaves that link in place."
        ],
        Cause::OutsideTimeWindow(Some((created, window))) => {
            let (gap, side) = if *created >= window.end {
                (*created - window.end, "after")
            } else {
                (window.start - *created, "before")
            };
            let edge = if side == "after" { "closed" } else { "opened" };
            prose![
                refused(),
                format!(
                    "it was made {gap} {side} its Machine's window {edge}. The window runs from {} to {}, so waiting does not help.",
                    window.start.date_and_minute(),
                    window.end.date_and_minute()
                )
            ]
        }
        Cause::OutsideTimeWindow(None) => {
            prose![refused(), "it was made too long before or after its Machine, so waiting does not help."]
        }
        Cause::ClientFlowDisabled => prose![
            refused(),
            "the approver's configuration sets ",
            code("nodeClientCert.disabled"),
            ", so it approves no new node's client request."
        ],
        Cause::InvalidRequest(rule) => prose![refused(), checks::invalid(subject, *rule), "."],
        Cause::WrongRequestor => {
            let requester =
                subject.csr().and_then(|csr| csr.requester.as_deref()).map_or("another user".into(), value);
            prose![refused(), "it asks for the certificate of ", node(), ", but was sent by ", requester, "."]
        }
        Cause::MalformedRequest => {
            let detail = subject.csr().and_then(|csr| {
                if let RequestBody::Malformed(why) = &csr.request { Some(format!(" ({why})")) } else { None }
            });
            prose![
                refused(),
                "its request cannot be decoded",
                detail,
                ". The API server rejects such requests, so this copy may have been damaged or edited."
            ]
        }
        Cause::TooManyPending { .. }
        | Cause::ApproverNotRunning(_)
        | Cause::ApproverForbidden { .. }
        | Cause::MachineListFailed(_)
        | Cause::NoServingApprover => cluster::effect_on(subject, reason),
        Cause::ApprovalWriteFailed(Some(fault)) => prose![
            name(subject),
            " passed every check, but the approval could not be written: ",
            cluster::api_fault(*fault),
            "."
        ],
        Cause::ApprovalWriteFailed(None) => {
            let looks = subject
                .attempts()
                .filter(|(_, attempt)| attempt.end == End::Unfinished)
                .map(|(_, attempt)| attempt.count())
                .sum();
            prose![
                "The approver took up ",
                name(subject),
                " ",
                times(looks),
                " without logging a refusal or an approval. In 4.8 to 4.13 that is the only trace of an approval that could not be written."
            ]
        }
        Cause::PhantomApproval => prose![
            "The log calls ",
            name(subject),
            " already approved, yet the CSR has no approval.",
            subject
                .attempts()
                .any(|(_, attempt)| matches!(attempt.end, End::WriteFailed(_)))
                .then_some(" The write just before had failed."),
            " This matches a defect in early 4.1 builds (",
            link("Bugzilla 1702098", "https://bugzilla.redhat.com/show_bug.cgi?id=1702098"),
            "), after which the approver never tries again.",
        ],
        Cause::ApproverRace { wmco_lost: true } => prose![
            "The Windows operator could not approve ",
            name(subject),
            " because something changed the CSR first, most likely another approver's approval."
        ],
        Cause::ApproverRace { wmco_lost: false } => prose![
            "The machine approver was about to approve ",
            name(subject),
            " when another approver wrote first, so its own write failed."
        ],
        Cause::ClientRenewalNotApproved => prose![
            name(subject),
            " renews the client certificate of ",
            node(),
            ". kube-controller-manager normally approves these within seconds, and has not. The machine approver never does, so its log says nothing useful here."
        ],
        Cause::ApprovedNotIssued => prose![
            name(subject),
            " is approved but has no certificate: the signer in kube-controller-manager has not acted. Approving it again changes nothing."
        ],
        Cause::SignerRejected => prose![
            name(subject),
            " was approved, and the signer then marked it Failed",
            quoted(subject, ConditionKind::Failed),
            ". The signer's checks are stricter than the approver's."
        ],
        Cause::Denied => prose![
            name(subject),
            " was denied",
            quoted(subject, ConditionKind::Denied),
            ". The machine approver never denies, so a person or another controller did, and a denial is final."
        ],
        Cause::NotANodeCsr => {
            let signer = subject
                .csr()
                .and_then(|csr| csr.signer.as_deref())
                .map(|signer| prose![" (signer ", value(signer), ")"]);
            let hedge = if reason.basis == Basis::Recorded { " is not" } else { " does not seem to be" };
            prose![
                name(subject),
                hedge,
                " a kubelet's request",
                signer,
                ", so it is not the machine approver's to approve and holds up no node."
            ]
        }
        Cause::Superseded => prose!["The input does not show why ", name(subject), " was left pending."],
        Cause::InsufficientEvidence(gaps) => coverage::cannot_tell(subject, gaps),
        Cause::NoCsrSeen | Cause::ObfuscatedInput => cluster::cause(&reason.cause),
    }
}

fn no_fault(subject: Subject, reason: &Reason) -> Prose {
    let linked_late =
        subject.attempts().any(|(_, attempt)| attempt.refusal() == Some(Rule::ServingNoMachine));
    match subject.entry.approver {
        Some(Approver::Wmco) if subject.attempts().any(|(_, attempt)| attempt.refusal().is_some()) => {
            prose![
                "The machine approver found no Machine for ",
                name(subject),
                ", as expected for a Windows host that was brought in by hand."
            ]
        }
        _ if subject.got_through() && linked_late => prose![
            name(subject),
            " arrived a moment before its Machine was linked to the node, which is usual."
        ],
        _ if subject.got_through() => Prose::default(),
        _ if subject.entry.renews_client => prose![
            name(subject),
            " renews a client certificate. The machine approver passes over those, and kube-controller-manager approves them."
        ],
        _ if reason.attempt.is_some() => {
            prose!["The log shows ", name(subject), " approved after this copy of it was read."]
        }
        _ => prose![
            name(subject),
            " was made while the input was being gathered, and no check fails on the gathered objects."
        ],
    }
}

fn lacks(mismatch: &Mismatch, reason: &Reason) -> Prose {
    let verb = if reason.attempt.is_some() { "listed" } else { "lists" };
    let listed = if mismatch.listed.is_empty() {
        prose![verb, " none of that kind"]
    } else {
        prose![verb, " only ", list(&mismatch.listed)]
    };
    prose!["it asks for ", list(&mismatch.wanted), ", and the Machine ", listed, "."]
}

/// Where an address that the Machine lacks comes from.
fn source_of(subject: Subject, mismatch: &Mismatch) -> Option<Prose> {
    let wanted = mismatch.wanted.first()?;
    let gathered = subject
        .machine()
        .into_iter()
        .flat_map(|machine| machine.addresses.iter().flatten())
        .map(|address| &address.value);
    let near = mismatch
        .listed
        .iter()
        .chain(gathered)
        .find_map(|listed| Some((listed, NearMiss::between(listed, wanted)?)));
    let is_egress = subject.entry.diagnosis.also.iter().any(|other| other.code() == Code::EgressIp);
    Some(match (subject.history().other_owner(wanted, subject.node_name()), near) {
        (Some((other, _)), _) => prose![" That address belongs to the Machine of ", value(other), "."],
        (_, Some((listed, miss))) => prose![" The Machine's ", value(listed), " ", near_miss(miss), "."],
        _ if is_egress => " The pasted HostSubnet lists it as this node's egress IP.".into(),
        _ if mismatch.listed.is_empty() => {
            " The machine controller had not reported the host's addresses.".into()
        }
        _ if wanted.parse::<IpAddr>().is_ok() => {
            " A second network interface is a common source of an extra address.".into()
        }
        _ => " A host name from DHCP or reverse DNS is a common source of an extra name.".into(),
    })
}

fn egress(mismatch: &Mismatch, obstacle: EgressObstacle) -> Prose {
    let why = match obstacle {
        EgressObstacle::NotInRelease => "this release's approver knows nothing of egress IPs".into(),
        EgressObstacle::NotSdn => "the approver accepts those only on OpenShiftSDN".into(),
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

fn lagged(subject: Subject, reason: &Reason, lack: &Lack) -> Prose {
    if reason.attempt.is_none() {
        let what = if *lack == Lack::Link { "was linked to the node" } else { "was updated" };
        return prose![
            "No log covers ",
            name(subject),
            ". Its Machine passes every check now, and ",
            what,
            " after the request was made, so the approver probably saw it incomplete."
        ];
    }
    let then = match lack {
        Lack::Link => "no Machine was linked to the node yet.".into(),
        Lack::InternalDns => "no Machine had the node's name yet.".into(),
        Lack::Address(mismatch) => lacks(mismatch, reason),
    };
    let looked = reason.attempt.and_then(|at| subject.all_attempts().get(at)?.time());
    let newer = subject
        .history()
        .gather
        .zip(looked)
        .map_or("later".to_owned(), |(gather, looked)| format!("{} newer", gather.end - looked));
    let now = match (subject.machine().is_some(), lack) {
        (false, _) => " A later look passed, so the Machine had caught up by then.".to_owned(),
        (true, Lack::Link) => " The link came later.".to_owned(),
        (true, _) => format!(
            " The gathered Machine does list it, but that copy is {newer} and does not show that the approver read stale data."
        ),
    };
    prose![refused(subject, reason), then, now]
}

fn dropped(subject: Subject, reason: &Reason, lack: Option<&Lack>) -> Prose {
    let what = match lack {
        None | Some(Lack::Link) => "no Machine was linked to the node".into(),
        Some(Lack::InternalDns) => "no Machine had the node's name".into(),
        Some(Lack::Address(mismatch)) if mismatch.wanted.is_empty() => "the Machine was incomplete".into(),
        Some(Lack::Address(mismatch)) => prose!["the Machine did not list ", list(&mismatch.wanted)],
    };
    let looks =
        || subject.attempts().map(|(_, attempt)| attempt).filter(|attempt| attempt.refusal().is_some());
    let length =
        looks().next().and_then(|first| first.time()).zip(looks().next_back().and_then(|last| last.time()));
    let mut text = if reason.attempt.is_some() {
        let took =
            length.filter(|(first, last)| first < last).map(|(first, last)| format!(" in {}", last - first));
        prose![
            "The approver tried ",
            name(subject),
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
            name(subject),
            ". Timestamps suggest that ",
            what,
            " when it was made, and this release soon gives up."
        ]
    };
    if subject.entry.state == State::Pending && lack.is_some() {
        text.say("The Machine has caught up, so a new attempt would pass.");
    }
    if matches!(lack, None | Some(Lack::Link)) {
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

fn no_machine(subject: Subject, why: &NoMachine, node: Prose) -> Prose {
    let wanted = if subject.entry.kind == Some(Kind::Client) { "has the name " } else { "is linked to " };
    match why {
        NoMachine::ClusterHasNone => prose![
            "the cluster has no Machines, so nothing vouches for ",
            node,
            ". On user-provisioned hosts, a node's first two requests always need a person."
        ],
        NoMachine::NoneMatches => prose![
            "no Machine ",
            wanted,
            node,
            ", and none resembles it. The host was added outside the Machine API, or its Machine was deleted."
        ],
        NoMachine::NotCollected => prose![
            "no Machine ",
            wanted,
            node,
            ". The Machines were not collected, so it may also have one under a slightly different name."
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

fn quoted(subject: Subject, kind: ConditionKind) -> Option<Prose> {
    let condition = subject.csr()?.condition(kind)?;
    let words = [&condition.message, &condition.reason].into_iter().find(|words| !words.is_empty());
    Some(prose![
        condition.time().map(|time| prose![" at ", time]),
        words.map(|words| prose![" (", value(words.trim_end_matches('.')), ")"])
    ])
}
