//! What holds for several nodes together, so that a finding speaks of them all.

use itertools::Itertools;

use super::cause::finding_claim;
use super::words::{code, count, join, list, near_miss, value};
use super::{Claim, Prose, Step, explanation, node, outage, outcome, prose, unexplained};
use crate::diagnosis::{
    Analysis, Cause, Code, Diagnosed, Karpenter, Kind, MachineLacked, NoMachine, NodeDiagnosis, Situation,
    Status,
};
use crate::evidence::{ApiFault, Topic};
use crate::history::Basis;

/// The nodes whose own values and citations are given. The others are counted.
const MOST_DETAILED: usize = 3;
/// With more different things to say than this, one example says more.
const MOST_SENTENCES: usize = 12;

/// From one request of each node. Where no sentence covers them all, the example is marked as one.
pub fn explain(example: Diagnosed, csrs: &[Diagnosed]) -> Claim {
    if csrs.len() < 2 {
        return explanation(example);
    }
    requests(csrs).unwrap_or_else(|| as_example(explanation(example)))
}

/// The same for nodes that are in trouble although no request of theirs is stuck.
pub fn explain_nodes(
    analysis: &Analysis,
    example: &NodeDiagnosis,
    nodes: &[&NodeDiagnosis],
) -> Option<Claim> {
    let why = node::why(analysis, example);
    if nodes.len() < 2 { why } else { without_requests(analysis, nodes).or(why.map(as_example)) }
}

fn as_example(claim: Claim) -> Claim {
    Claim { text: prose!["One example: ", claim.text], ..claim }
}

/// Nodes of which the same can be said share a sentence.
fn requests(csrs: &[Diagnosed]) -> Option<Claim> {
    let mut groups: Vec<(Sentence, Vec<Diagnosed>)> = Vec::new();
    for csr in csrs {
        let sentence = sentence_for(*csr)?;
        match groups.iter_mut().find(|(other, _)| *other == sentence) {
            Some((_, alike)) => alike.push(*csr),
            None => groups.push((sentence, vec![*csr])),
        }
        if groups.len() > MOST_SENTENCES {
            return None;
        }
    }
    let mut text = Prose::default();
    for (sentence, alike) in groups {
        if let [csr] = alike[..] {
            text.say(prose![value(csr.node_name()), ": ", finding_claim(csr, csr.finding()).text]);
            continue;
        }
        let nodes = match alike.len() {
            number if number < csrs.len() => list(&alike.iter().map(|csr| csr.node_name()).collect_vec()),
            2 => "both nodes".into(),
            number => format!("all {number} nodes").into(),
        };
        text.say(sentence.about(nodes, &alike));
        text.say(particulars(&alike));
    }
    text.say(csrs.iter().map(|csr| effect(*csr)).all_equal_value().ok().flatten());
    text.say(csrs.iter().find_map(|csr| outcome::time_left(*csr)));
    let claims = csrs.iter().take(MOST_DETAILED).map(|csr| explanation(*csr));
    let citations = claims.filter_map(|claim| claim.citations.into_iter().next()).dedup();
    let basis = csrs.iter().map(|csr| csr.finding().basis()).max()?;
    Some(Claim { text, basis, citations: citations.collect() })
}

fn without_requests(analysis: &Analysis, nodes: &[&NodeDiagnosis]) -> Option<Claim> {
    let number = nodes.len();
    let text = match nodes.first()?.situation {
        Situation::NeverAsked => format!(
            "{number} Machines have no node, and no CSR is for them. Their hosts are still booting, failed to boot, or cannot reach the API server; approving cannot help until they ask."
        ),
        Situation::NeverRegistered(_) => format!(
            "{number} hosts had their client requests approved, yet have no Node. A kubelet registers right after, so they have only just been approved, are failing for another reason, or their Nodes were deleted."
        ),
        Situation::NotReady => format!(
            "{number} nodes are not Ready, and no open CSR in the input names them. {}",
            if nodes.iter().any(|node| node.alias.is_some()) {
                "A host goes by another name, and may be one of them after its name changed."
            } else if analysis.has_nameless {
                "The pending requests whose node is not shown may be theirs, as after expired certificates."
            } else {
                "A kubelet whose certificate has expired asks for a new one, so the cause probably lies elsewhere."
            }
        ),
        Situation::NotReadyThoughApproved(_) => format!(
            "The certificates that {number} nodes asked for were issued. The nodes are still starting, or are not Ready for another reason.{}",
            if analysis.has_nameless {
                " Pending requests whose node is not shown may be theirs too."
            } else {
                ""
            }
        ),
        _ => return None,
    };
    let mut text = Prose::from(text);
    text.say(
        (!analysis.history.is_complete(Topic::Csrs, ""))
            .then_some("The list of CSRs is not complete, so their requests may be among the missing."),
    );
    let claims = nodes.iter().take(MOST_DETAILED).filter_map(|node| node::why(analysis, node));
    Some(Claim {
        text,
        basis: Basis::Inferred,
        citations: claims.flat_map(|claim| claim.citations).collect(),
    })
}

/// A step that names one of the nodes has to be taken for the others too.
pub fn step(mut step: Step, node: &str, among: usize) -> Step {
    let names_it = step.text.to_string().contains(node)
        || step.command.as_ref().is_some_and(|command| command.contains(node));
    if names_it && among > 1 {
        step.text.say(format!("Do the same for the {}.", other_nodes(among - 1)));
    }
    step
}

fn other_nodes(number: usize) -> String {
    if number == 1 { "other node".to_owned() } else { count(number, "other node") }
}

#[derive(PartialEq)]
enum Sentence {
    /// Completes "The approver refused the requests of all 3 nodes: ".
    Refused(Prose),
    /// Completes "The requests of all 3 nodes ".
    Requests(Prose),
    Unexplained(Karpenter),
}

impl Sentence {
    fn about(self, nodes: Prose, csrs: &[Diagnosed]) -> Prose {
        let is_logged = csrs.iter().all(|csr| csr.finding().attempt.is_some());
        match (self, csrs.first().map(|csr| (csr, &csr.finding().cause))) {
            (Self::Refused(why), _) => {
                let hedge = if is_logged { "" } else { "most likely " };
                prose!["The approver ", hedge, "refused the requests of ", nodes, ": ", why]
            }
            (Self::Requests(what), _) => prose!["The requests of ", nodes, " ", what],
            (Self::Unexplained(_), Some((csr, Cause::InsufficientEvidence(gaps)))) => {
                let mut text = prose!["The input does not show why the requests of ", nodes, " are pending."];
                text.say(unexplained::how_to_tell(*csr, gaps));
                text
            }
            (Self::Unexplained(_), _) => Prose::default(),
        }
    }
}

fn sentence_for(csr: Diagnosed) -> Option<Sentence> {
    if csr.facts.leftover.is_some() {
        let what = "are obsolete: each node has since got a certificate through a later one.";
        return csr.facts.superseded_by.map(|_| Sentence::Requests(what.into()));
    }
    refusal(csr).map(Sentence::Refused).or_else(|| hindrance(csr).map(Sentence::Requests)).or_else(|| {
        let is_open = matches!(csr.finding().cause, Cause::InsufficientEvidence(_)) && csr.is_live();
        (is_open && unexplained::logged_error(csr).is_none())
            .then_some(Sentence::Unexplained(csr.facts.karpenter))
    })
}

fn refusal(csr: Diagnosed) -> Option<Prose> {
    let why = match &csr.finding().cause {
        Cause::NoMachine(_) | Cause::MachineNotLinked(None) if csr.facts.karpenter == Karpenter::Perhaps => {
            "it found no Machine for the node. The input does not show whether Karpenter made these hosts. If so, they need none, and Karpenter's own approver decides."
        }
        Cause::AddressNotOnMachine(_) => "each asked for an IP address that its Machine did not list.",
        Cause::NameNotOnMachine(_) => "each asked for a DNS name that its Machine did not list.",
        Cause::EgressIp(..) => "each asked for the node's egress IP, which its Machine does not list.",
        Cause::InternalDnsMismatch { .. } => "no Machine has the node's name as its InternalDNS address.",
        Cause::RenewalSansChanged => {
            "their names differ from those of the current certificates, and this build then does not check the Machine."
        }
        Cause::MachineNotLinked(Some(_)) => {
            return Some(prose!["each node's Machine has no ", code("nodeRef"), "."]);
        }
        Cause::MachineNotLinked(None) => "no Machine was linked to the node.",
        Cause::MachineStatusLagged(MachineLacked::Address(_)) => {
            "their Machines did not list a requested address yet, and list it now."
        }
        Cause::MachineStatusLagged(MachineLacked::Link) => "each Machine was linked to its node only later.",
        Cause::MachineStatusLagged(MachineLacked::InternalDns) => {
            "each Machine got its node's name only later."
        }
        Cause::DroppedFromQueue(_) if csr.got_through() => {
            "it gave up retrying before their Machines were complete."
        }
        Cause::DroppedFromQueue(_) => {
            "it gave up retrying before their Machines were complete. A new attempt would pass."
        }
        Cause::NoMachine(NoMachine::ClusterHasNone) => {
            "the cluster has no Machines, so a node's first two requests always need manual approval."
        }
        Cause::NoMachine(NoMachine::NoneMatches) => {
            "no Machine belongs to the node, so it needs manual approval."
        }
        Cause::NoMachine(_) => "it found no Machine for the node.",
        Cause::NodeAlreadyExists => {
            "each is a bootstrap request for a Node that already exists. A kubelet sends one when its client certificate has expired or is lost, as after a long shutdown."
        }
        Cause::MachineAlreadyLinked(_) => "the Machine with the node's name is already linked to a node.",
        Cause::OutsideTimeWindow(_) if csr.finding().cause.came_too_early(csr.history().now) => {
            "the request came before its Machine's time window opened, so the next one should pass."
        }
        Cause::OutsideTimeWindow(Some(_)) => {
            "the request came outside its Machine's time window, and waiting does not help."
        }
        Cause::OutsideTimeWindow(None) => {
            "the request came too long before or after its Machine was created."
        }
        Cause::ClientFlowDisabled => {
            return Some(prose!["its configuration sets ", code("nodeClientCert.disabled"), "."]);
        }
        Cause::InvalidRequest(rule) => return Some(prose![super::checks::invalid(csr, *rule), "."]),
        Cause::WrongRequestor => "each was sent by someone other than the node that it names.",
        Cause::MalformedRequest => "they cannot be decoded, so these copies may have been damaged or edited.",
        _ => return None,
    };
    Some(why.into())
}

fn hindrance(csr: Diagnosed) -> Option<Prose> {
    let what = match &csr.finding().cause {
        Cause::None if !csr.got_through() => "are new, and no check fails on the gathered objects.",
        Cause::TooManyPending { .. } => "were not processed, because too many CSRs were pending.",
        Cause::ApproverNotRunning(_) => "had to wait, because the approver was not working.",
        Cause::ApproverForbidden { fault: ApiFault::Unauthorized, .. } => {
            "had to wait, because the approver's token was rejected."
        }
        Cause::ApproverForbidden { .. } => "had to wait, because the approver lacked permission.",
        Cause::MachineListFailed(_) => "had to wait, because the approver could not list Machines.",
        Cause::ApprovalWriteFailed(Some(fault)) => {
            let fault = outage::api_fault(*fault);
            return Some(prose!["passed every check, but the approvals could not be written: ", fault, "."]);
        }
        Cause::ApprovalWriteFailed(None) => {
            "were processed without a refusal or an approval. In 4.8 to 4.13 that is the only trace of an approval that could not be written."
        }
        Cause::PhantomApproval => {
            "are logged as already approved, yet have no approval. This matches a defect in early 4.1 builds (Bugzilla 1702098), after which the approver never tries again."
        }
        Cause::ApproverRace { .. } => {
            "were each approved by two approvers at once, and the slower write failed."
        }
        Cause::ClientRenewalNotApproved => {
            "had to wait for kube-controller-manager, which normally approves them within seconds."
        }
        Cause::ApprovedNotIssued => {
            "are approved but have no certificate: the signer in kube-controller-manager has not acted. Approving them again changes nothing."
        }
        Cause::SignerRejected => "were approved, and the signer then marked them Failed.",
        Cause::Denied => "were denied by a person or another controller. The machine approver never denies.",
        Cause::InsufficientEvidence(_) if csr.got_through() => {
            if csr.facts.approver.is_some_and(|approver| approver.is_manual()) {
                "waited until someone approved them by hand, and the input does not show why."
            } else {
                "waited long for their approval, and the input does not show why."
            }
        }
        _ => return None,
    };
    Some(what.into())
}

/// "This concerns worker-1 (10.0.0.5) and worker-2 (10.0.0.6)."
fn particulars(csrs: &[Diagnosed]) -> Option<Prose> {
    let of_one = |csr: &Diagnosed| {
        let values = match &csr.finding().cause {
            Cause::AddressNotOnMachine(mismatch)
            | Cause::NameNotOnMachine(mismatch)
            | Cause::EgressIp(mismatch, _)
            | Cause::MachineStatusLagged(MachineLacked::Address(mismatch)) => value(mismatch.wanted.first()?),
            Cause::InternalDnsMismatch { closest: Some((address, miss)), .. } => {
                prose!["its Machine has ", value(address), ", which ", near_miss(*miss)]
            }
            Cause::MachineNotLinked(Some(machine)) if **machine != *csr.node_name() => {
                prose!["Machine ", value(machine)]
            }
            Cause::MachineAlreadyLinked(link) => prose!["Machine ", value(link.machine.as_ref()?)],
            _ => return None,
        };
        Some(prose![value(csr.node_name()), " (", values, ")"])
    };
    let mut parts = csrs
        .iter()
        .filter(|csr| csr.facts.leftover.is_none())
        .filter_map(of_one)
        .take(MOST_DETAILED)
        .collect_vec();
    let more = csrs.len() - parts.len();
    parts.extend((more > 0 && !parts.is_empty()).then(|| format!("{more} more").into()));
    Some(prose!["This concerns ", join(parts)?, "."])
}

fn effect(csr: Diagnosed) -> Option<&'static str> {
    let has_node = csr.history().find_node(csr.node_name()).is_some();
    Some(match (csr.status(), csr.facts.kind?) {
        _ if csr.code() == Code::ApproverRace => return None,
        (Status::Fine, _) if csr.got_through() && csr.code().is_fault() => {
            let by_hand = csr.facts.approver.is_some_and(|approver| approver.is_manual());
            if by_hand { "They were then approved by hand." } else { "They were approved in the end." }
        }
        (Status::AtRisk, _) => "The nodes keep working until their current certificates expire.",
        (Status::Blocked, Kind::Client) if has_node => {
            "Without client certificates, the kubelets cannot reach the API server."
        }
        (Status::Blocked, Kind::Client) => {
            "The hosts cannot join the cluster until they have these certificates."
        }
        (Status::Blocked, Kind::Serving) => {
            "Logs, exec and metrics fail for a node that has no valid serving certificate."
        }
        _ => return None,
    })
}
