//! What is missing from the input, which answers that weakens, and how to collect it.

use super::outcome::name;
use super::rules::failure;
use super::words::{argument, code, join, value};
use super::{Prose, prose};
use crate::diagnosis::{Diagnosed, Kind, State};
use crate::evidence::{Meaning, Rule, Slot, Topic, fault};
use crate::history::End;

const CSRS: &str = "oc get csr -o yaml > csrs.yaml";
const MACHINES: &str =
    "oc get machines.machine.openshift.io -n openshift-machine-api -o yaml > machines.yaml";
const NODES: &str = "oc get nodes -o yaml > nodes.yaml";
const APPROVER: &str =
    "oc get deployments,pods -n openshift-cluster-machine-approver -o yaml > approver.yaml";
const LOG: &str = "oc logs -n openshift-cluster-machine-approver deploy/machine-approver -c machine-approver-controller --timestamps > approver.log";

/// The commands that collect just enough.
pub const COLLECT: &[&str] = &[CSRS, MACHINES, NODES, APPROVER, LOG];

pub struct About {
    /// Its label in a table, and its name in a sentence.
    pub label: &'static str,
    pub noun: &'static str,
    pub weakens: &'static str,
    pub command: Option<&'static str>,
}

pub const fn about(topic: Topic) -> About {
    let (label, noun, weakens, command) = match topic {
        Topic::Csrs => (
            "CSRs",
            "the full list of CSRs",
            "Other requests may be pending, and the pending limit cannot be checked.",
            Some(CSRS),
        ),
        Topic::CsrObject => (
            "CSR objects",
            "the CSR object",
            "A table does not show what a request asks for, or for which host.",
            Some(CSRS),
        ),
        Topic::Machines => (
            "Machines",
            "the Machines",
            "Names and addresses cannot be compared, and a missing Machine cannot be told from an unlinked one.",
            Some(MACHINES),
        ),
        Topic::Nodes => (
            "Nodes",
            "the Nodes",
            "A new host cannot be told from one that lost its certificate.",
            Some(NODES),
        ),
        Topic::ApproverLog => (
            "Approver log",
            "the approver's log",
            "Reasons are inferred from objects that may have changed since.",
            Some(LOG),
        ),
        Topic::ApproverPods => (
            "Approver Pod",
            "the approver's Pod",
            "An approver that is down may go unnoticed.",
            Some(APPROVER),
        ),
        Topic::ApproverConfig => (
            "Approver configuration",
            "the approver's configuration",
            "Client approvals may be switched off.",
            Some("oc get configmaps -n openshift-cluster-machine-approver -o yaml > approver-config.yaml"),
        ),
        Topic::KubeletCa => (
            "Kubelet CA",
            "the kubelet CA",
            "A renewal's certificate cannot be verified.",
            Some("oc get configmap csr-controller-ca -n openshift-config-managed -o yaml > kubelet-ca.yaml"),
        ),
        Topic::Network => (
            "Network type",
            "the network type",
            "The egress IP check cannot be replayed.",
            Some("oc get networks.config.openshift.io cluster -o yaml > network.yaml"),
        ),
        Topic::HostSubnets => (
            "HostSubnets",
            "the HostSubnets",
            "An egress IP cannot be told from any other extra address.",
            Some("oc get hostsubnets -o yaml > hostsubnets.yaml"),
        ),
        Topic::WindowsInstances => (
            "Windows instances",
            "the list of Windows instances",
            "The Windows operator's checks cannot be replayed.",
            Some("oc adm inspect ns/openshift-windows-machine-config-operator"),
        ),
        Topic::Kubelet => {
            ("Kubelet", "a view of the host", "No dump shows a kubelet's current certificate.", None)
        }
        Topic::Clock => (
            "Time of the gather",
            "the time of the gather",
            "Ages count back from the latest time in the input.",
            None,
        ),
        Topic::OriginalNames => (
            "Original names",
            "the original names",
            "Masked names cannot be compared with those inside a request.",
            None,
        ),
    };
    About { label, noun, weakens, command }
}

/// The one command that would tell most about a request.
pub fn settling_command(csr: Diagnosed, gaps: &[Topic]) -> Option<String> {
    if gaps.contains(&Topic::ApproverLog) && !csr.facts.name.is_empty() {
        let csr_name = argument(&csr.facts.name, "NAME");
        return Some(format!(
            "oc logs -n openshift-cluster-machine-approver deploy/machine-approver -c machine-approver-controller | grep -F {csr_name}"
        ));
    }
    gaps.iter().find_map(|gap| about(*gap).command).map(str::to_owned)
}

pub(super) fn cannot_tell(csr: Diagnosed, gaps: &[Topic]) -> Prose {
    if let Some(text) = logged_error(csr) {
        return text;
    }
    let question =
        if csr.facts.state == State::Pending { " is pending" } else { " was made, or how it ended" };
    let mut text = prose!["The input does not show why ", name(csr), question, "."];
    if gaps.contains(&Topic::OriginalNames) {
        text.say("Names were rewritten outside the request and not inside it, so a difference between them proves nothing.");
    } else if csr.replayable().is_some_and(|object| object.decoded().is_some())
        && gaps == [Topic::ApproverLog]
    {
        text.say(
            "No check fails on the gathered objects, so the approver saw something else, or never looked.",
        );
    } else {
        text.say(likely_causes(csr));
    }
    text.say(
        join(gaps.iter().map(|gap| about(*gap).noun.into()).collect())
            .map(|missing| prose!["To settle it, add ", missing, "."]),
    );
    text.say(settling_command(csr, gaps).map(|command| prose!["Start with ", code(&command), "."]));
    text
}

/// The last error that an approver logged for it, where no cause follows from that error.
fn logged_error(csr: Diagnosed) -> Option<Prose> {
    let history = csr.history();
    let quoted = |error| prose![" Its error was ", code(error), "."];
    let by_wmco =
        csr.mentions().rfind(|(_, meaning)| *meaning == Meaning::WmcoError).and_then(|(line, _)| {
            let error = history.statement(line)?.value(Slot::Err)?;
            let rule = Some(fault::of_wmco(error)).filter(|rule| *rule != Rule::WmcoNotByoh)?;
            Some(prose![
                "The Windows operator did not approve ",
                name(csr),
                csr.facts.node.as_ref().map(|node| prose![" for ", value(node)]),
                format!(": {}.", failure(rule)),
                quoted(error)
            ])
        });
    by_wmco.or_else(|| {
        let (_, attempt) = csr.attempts().rfind(|(_, attempt)| attempt.end != End::Unfinished)?;
        let mut reasons = attempt.lines.iter().filter_map(|line| Some(history.statement(*line)?.innermost()));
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

/// The usual causes for this kind of request, reordered by what little the input shows.
fn likely_causes(csr: Diagnosed) -> Option<String> {
    let latest = &csr.history().latest;
    let mut causes = match csr.facts.kind? {
        Kind::Client => vec![
            "the host has no Machine, as on user-provisioned hosts",
            "its certificate expired and its Node still exists",
            "its name differs from its Machine's InternalDNS",
            "it booted over two hours after its Machine was made",
        ],
        Kind::Serving => vec![
            "it asks for an address or name that its Machine does not list",
            "its node has no Machine",
            "its Machine is not linked to the node",
        ],
        Kind::Other => return None,
    };
    if csr.facts.kind == Some(Kind::Client)
        && latest.nodes.iter().take(64).any(|node| node.ready == Some(false))
    {
        causes.swap(0, 1);
    } else if csr.machine().is_some_and(|machine| machine.is_linked_to(csr.node_name())) {
        causes.truncate(1);
        causes.push("its Machine was linked too late for the approver's retries");
    }
    Some(format!("The likely causes, in order: {}; or the approver is not working.", causes.join("; ")))
}
