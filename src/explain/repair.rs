//! How to mend each cause. The first step of each stands alone, because the overview shows only that.

use std::cmp::Reverse;

use itertools::Itertools;

use super::words::{argument, code, join, list, value};
use super::{Prose, RemedyView, Step, prose};
use crate::approval::Behaviour;
use crate::diagnosis::{Diagnosed, Repair};
use crate::evidence::identity::MACHINE_NAMESPACE;
use crate::evidence::{Machine, MachineApi};

const APPROVER: &str = "-n openshift-cluster-machine-approver";

/// The arguments by which `oc` finds this Machine, or else the usual ones.
pub(super) fn machines(machine: Option<&Machine>) -> String {
    let namespace = argument(machine.map_or(MACHINE_NAMESPACE, |machine| &machine.namespace), "NAMESPACE");
    let is_cluster_api = machine.is_some_and(|machine| machine.api == MachineApi::ClusterApi);
    format!(
        "machines.{} -n {namespace}",
        if is_cluster_api { "cluster.x-k8s.io" } else { "machine.openshift.io" }
    )
}

/// Up to three nodes with the most open requests, if they have several.
fn busiest(csr: Diagnosed) -> Option<Prose> {
    let analysis = csr.analysis;
    let open = analysis
        .nodes
        .iter()
        .map(|node| (Reverse(analysis.csrs_of(node).filter(|object| object.is_live()).count()), &node.name));
    join(open.filter(|(Reverse(count), _)| *count > 2).k_smallest(3).map(|(_, name)| value(name)).collect())
}

/// `subject` is `None` for a cause that holds for the whole cluster and has no request stuck.
pub(super) fn view(repair: Repair, csr: Option<Diagnosed>) -> RemedyView {
    let name = csr.map_or("", Diagnosed::node_name);
    let node = || if name.is_empty() { Prose::from("the node") } else { value(name) };
    let node_argument = argument(name, "NODE");
    let machine = argument(csr.and_then(Diagnosed::machine).map_or("", |machine| &machine.name), "MACHINE");
    let csr_name = argument(csr.map_or("", |csr| &csr.facts.name), "NAME");
    let machines = machines(csr.and_then(Diagnosed::machine));
    let is_second = csr.is_some_and(|csr| csr.facts.api == MachineApi::ClusterApi);
    let approver = if is_second { "machine-approver-capi" } else { "machine-approver" };
    let addresses = match csr.and_then(Diagnosed::machine) {
        Some(_) => format!("oc get {machines} {machine} -o jsonpath='{{.status.addresses}}'"),
        None => format!(
            "oc get {machines} -o custom-columns='NODE:.status.nodeRef.name,ADDRESSES:.status.addresses[*].address'"
        ),
    };
    let extra = match csr.map(Diagnosed::unproven) {
        Some(wanted @ [_, ..]) => list(wanted),
        _ => "the extra address".into(),
    };
    let restart = || {
        Step::run(
            "Restart the approver. That is harmless, and makes it judge every pending CSR again.",
            format!("oc delete pod {APPROVER} -l app={approver}"),
        )
    };
    let replace = || {
        Step::run(
            "If the host holds nothing that you need and a MachineSet owns it, delete the Machine. That destroys the host, and its replacement joins by itself.",
            format!("oc describe {machines} {machine}"),
        )
    };
    match repair {
        Repair::ExtraAddress => RemedyView::new(
            "Make the Machine and the host agree",
            [
                Step::run(
                    prose![
                        "Find out whether ",
                        node(),
                        " should have ",
                        extra,
                        ". If not, remove it from the host: the kubelet's next request then passes."
                    ],
                    addresses,
                ),
                Step::say(prose![
                    "If it should, have the machine controller report it, or pin the kubelet to one address with ",
                    code("--node-ip"),
                    ". Editing the Machine's status does not last."
                ]),
            ],
        ),
        Repair::RenewalOnly => RemedyView::new(
            "Get past the renewal check",
            [
                Step::say(prose![
                    "Find out whether ",
                    node(),
                    " should have its new addresses. If so, its newest request needs approval by hand, once; if not, remove them from the host."
                ]),
                Step::say(
                    "To keep it from recurring, update to a z-stream from after 2019-12-19, which then asks the Machine.",
                ),
            ],
        ),
        Repair::InternalDns => RemedyView::new(
            "Have the Machine report the host's name",
            [
                Step::run(
                    prose![
                        "Find out why the Machine does not list ",
                        node(),
                        " as its InternalDNS. The machine controller takes it from the platform, the guest tools or the host's inspection."
                    ],
                    addresses,
                ),
                Step::say(
                    "Once it does, the next retry or request passes, if that is within the Machine's time window.",
                ),
            ],
        ),
        Repair::HostName => RemedyView::new(
            "Give the host the name that its Machine has",
            [
                Step::run(
                    prose![
                        "Compare the Machine's names with the host name of ",
                        node(),
                        ", and correct the host name, or the DHCP or DNS record behind it."
                    ],
                    addresses,
                ),
                Step::run(
                    "Then restart the kubelet on the host, so that it asks again under that name.",
                    "sudo systemctl restart kubelet",
                ),
            ],
        ),
        Repair::EgressIp => RemedyView::new(
            "Take the egress IP out of the request",
            [
                Step::say(prose![
                    "Move the egress IP off ",
                    node(),
                    " until the node has its certificate. Traffic that uses the address is interrupted while it moves."
                ]),
                Step::say(prose![
                    "To keep it from coming back, pin the kubelet to the node's own address with ",
                    code("--node-ip"),
                    "."
                ]),
            ],
        ),
        Repair::Link => RemedyView::new(
            "Get the Machine linked to its node",
            [
                Step::run(
                    prose![
                        "Read why the nodelink controller does not link ",
                        node(),
                        ". It matches a Node to a Machine by provider ID, then by InternalIP."
                    ],
                    "oc logs -n openshift-machine-api deploy/machine-api-controllers -c nodelink-controller --tail=200",
                ),
                Step::run(
                    "Compare both values on the Machine and the Node. Once they are linked, the next retry or request passes.",
                    format!("oc get {machines} {machine} -o yaml"),
                ),
            ],
        ),
        Repair::MissingMachine => RemedyView::new(
            "Find out where the host comes from",
            [Step::run(
                prose![
                    "Check whether ",
                    node(),
                    " was meant to have a Machine. If it was added by hand, its requests need approval by hand; if no one added it, leave them pending."
                ],
                format!("oc get {machines} -o wide"),
            )],
        ),
        Repair::NoMachineApi => RemedyView::new(
            "Expect to approve by hand",
            [Step::say(prose![
                "Nothing is broken: without Machines, the first client and serving request of ",
                node(),
                " need a person. Confirm that the host is yours, then approve its newest request.",
                csr.is_some_and(|csr| csr.history().rules.has(Behaviour::Renewal))
                    .then_some(" Renewals are automatic.")
            ])],
        ),
        Repair::WindowsInstance => RemedyView::new(
            "Ask the Windows operator",
            [Step::run(
                prose![
                    node(),
                    " looks like a Windows instance brought in by hand, which the Windows operator approves. Read why it has not."
                ],
                "oc logs -n openshift-windows-machine-config-operator deploy/windows-machine-config-operator --tail=200",
            )],
        ),
        Repair::ExistingNode => RemedyView::new(
            "Check that the node lost its certificate",
            [
                Step::run(
                    prose![
                        "On ",
                        node(),
                        ", check that the kubelet's client certificate is missing or expired. If so, its newest request needs approval by hand: the approver never approves these."
                    ],
                    "sudo openssl x509 -noout -enddate -in /var/lib/kubelet/pki/kubelet-client-current.pem",
                ),
                Step::run(
                    "Deleting the Node does not help, because its Machine keeps the link.",
                    format!("oc get node {node_argument}"),
                ),
            ],
        ),
        Repair::StaleLink => RemedyView::new(
            "Replace the Machine",
            [
                Step::say(prose![
                    "Find out whether the Node of ",
                    node(),
                    " was deleted on purpose. To keep this host, its newest request needs approval by hand."
                ]),
                replace(),
            ],
        ),
        Repair::LateHost => RemedyView::new(
            "Replace the Machine",
            [
                Step::say(prose![
                    "Find out why ",
                    node(),
                    " booted so far from its Machine's creation. To keep this host, its newest request needs approval by hand."
                ]),
                replace(),
            ],
        ),
        Repair::ClientFlow => RemedyView::new(
            "Switch client approvals back on",
            [
                Step::run(
                    prose![
                        "Ask whether client approvals were switched off on purpose. If not, remove ",
                        code("nodeClientCert.disabled"),
                        " from the ConfigMap."
                    ],
                    format!("oc get configmap machine-approver-config {APPROVER} -o yaml"),
                ),
                Step {
                    text: "Then restart the approver, which reads it only at start-up.".into(),
                    ..restart()
                },
            ],
        ),
        Repair::Request => RemedyView::new(
            "Mend whatever sends this request",
            [Step::run(
                "See who sent it and what it asks for, then check that host's name and kubelet configuration.",
                format!("oc describe csr {csr_name}"),
            )],
        ),
        Repair::RestartApprover => RemedyView::new("Restart the approver", [restart()]),
        Repair::ScaleUpApprover => RemedyView::new(
            "Bring the approver back",
            [
                Step::run(
                    "Ask why the approver was scaled down, then scale it up. It judges every pending CSR when it starts.",
                    format!("oc scale deploy/{approver} {APPROVER} --replicas=1"),
                ),
                Step::run(
                    "Remove any override that keeps the cluster from managing it.",
                    "oc get clusterversion version -o jsonpath='{.spec.overrides}'",
                ),
            ],
        ),
        Repair::ReviveApprover => RemedyView::new(
            "Bring the approver back",
            [
                Step::run(
                    "Find out what stops the approver's Pod, and mend that. It judges every pending CSR when it starts.",
                    format!("oc describe pod {APPROVER} -l app={approver}"),
                ),
                Step::run(
                    "Read how its last run ended.",
                    format!(
                        "oc logs {APPROVER} deploy/{approver} -c machine-approver-controller --previous --tail=30"
                    ),
                ),
            ],
        ),
        Repair::ApproverRole => RemedyView::new(
            "Restore the approver's role",
            [
                Step::run(
                    "Compare the approver's ClusterRole with the error in its log, and restore the missing rule.",
                    "oc get clusterrole system:openshift:controller:machine-approver -o yaml",
                ),
                Step::run(
                    "The cluster version operator restores it by itself, unless it is stopped or overridden.",
                    "oc get clusterversion version -o jsonpath='{.spec.overrides}'",
                ),
            ],
        ),
        Repair::FailingWrite => RemedyView::new(
            "Let the approval be written",
            [
                Step::run(
                    "Look for an admission webhook that covers CSRs and is failing. The approver keeps retrying, so requests pass once the write works.",
                    "oc get validatingwebhookconfigurations,mutatingwebhookconfigurations",
                ),
                Step::run(
                    "If there is none, check the API server and the approver's role.",
                    "oc get clusteroperator kube-apiserver",
                ),
            ],
        ),
        Repair::MachineApi => RemedyView::new(
            "Restore the Machine API",
            [Step::run(
                "Check that the Machine API is served, in the version that the approver's error names.",
                "oc api-resources --api-group=machine.openshift.io",
            )],
        ),
        Repair::Backlog => RemedyView::new(
            "Get below the limit",
            [
                Step::run(
                    prose![
                        "Mend the nodes that make the most requests, or power them off",
                        csr.and_then(busiest).map(|nodes| prose![", starting with ", nodes]),
                        ". Only requests of the last hour count, so the backlog then drains by itself. Never approve it in bulk."
                    ],
                    "oc get csr --sort-by=.metadata.creationTimestamp",
                ),
                Step::run(
                    "To speed that up, delete their old requests. That grants nothing, and a waiting kubelet asks again.",
                    "oc delete csr NAME",
                ),
                Step {
                    text: "Then restart the approver, which does not come back to what it ignored.".into(),
                    ..restart()
                },
            ],
        ),
        Repair::ControllerManager => RemedyView::new(
            "Check kube-controller-manager",
            [
                Step::run(
                    "Check that kube-controller-manager is running. It signs every certificate and approves client renewals.",
                    "oc get pods -n openshift-kube-controller-manager",
                ),
                Step::run(
                    "If it runs and only renewals wait, check that nodes may renew.",
                    "oc get clusterrolebinding system-bootstrap-node-renewal",
                ),
            ],
        ),
        Repair::ServingApprover => RemedyView::new(
            "Install an approver",
            [Step::say(
                "Install a controller that approves kubelet serving requests, or approve each node's newest one by hand after checking it.",
            )],
        ),
        Repair::Denial => RemedyView::new(
            "Find out why it was denied",
            [Step::run(
                "Ask who denied it, and why. The kubelet makes a new request by itself, and that one is judged afresh.",
                format!("oc get csr {csr_name} -o jsonpath='{{.status.conditions}}'"),
            )],
        ),
    }
}
