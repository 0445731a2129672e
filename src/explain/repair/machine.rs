//! Repairs of a node's Machine.

use super::target::Target;
use crate::approval::Behaviour;
use crate::diagnosis::Karpenter;
use crate::explain::detour;
use crate::explain::prose::prose;
use crate::explain::step::{RemedyView, Step};
use crate::explain::words::{code, link as reference};

pub(super) fn aws_interface(target: Target) -> RemedyView {
    RemedyView::new(
        "Update to 4.4, which lists every interface",
        [
            Step::offer(
                prose![
                    "Check whether the address is that of a second network interface of ",
                    target.node(),
                    ". If so, update to 4.4 or later: before it the AWS provider lists only the first (",
                    reference("Bugzilla 1779107", "https://bugzilla.redhat.com/show_bug.cgi?id=1779107"),
                    ")."
                ],
                target.show_addresses(),
            ),
            Step::say("Until then, detach the interface or approve the node's newest request by hand."),
        ],
    )
}

pub(super) fn no_addresses(target: Target) -> RemedyView {
    RemedyView::new(
        "Have the Machine report the host's addresses",
        [Step::offer(
            prose![
                "Leave ",
                target.node(),
                " as it is. If its Machine still has no addresses, find out why the platform or the guest tools report none. The next retry or request passes once it has them."
            ],
            target.commands.machines("describe", target.machine(), ""),
        )],
    )
}

pub(super) fn internal_dns(target: Target) -> RemedyView {
    RemedyView::new(
        "Have the Machine report the host's name",
        [
            Step::offer(
                prose![
                    "Find out why the Machine does not list ",
                    target.node(),
                    " as its InternalDNS. The machine controller takes it from the platform, the guest tools or the host's inspection."
                ],
                target.show_addresses(),
            ),
            Step::say(
                "Once it does, the next retry or request passes, if that is within the Machine's time window.",
            ),
        ],
    )
}

pub(super) fn link(target: Target) -> RemedyView {
    let commands = target.commands;
    let uses_cluster_api = commands.uses_cluster_api(target.machine());
    let read_why = if uses_cluster_api {
        Step::offer(
            prose![
                "Find out why Cluster API does not link ",
                target.node(),
                ". It matches a Node to a Machine by provider ID."
            ],
            commands
                .hosted("logs deploy/cluster-api --tail=200")
                .or_else(|| commands.machines("describe", target.machine(), "")),
        )
    } else {
        Step::offer(
            prose!["Find out why the nodelink controller does not link ", target.node(), ". It matches a Node to a Machine by provider ID, then by InternalIP."],
            commands.openshift("logs -n openshift-machine-api deploy/machine-api-controllers -c nodelink-controller --tail=200"),
        )
    };
    RemedyView::new(
        "Get the Machine linked to its node",
        [
            read_why,
            Step::offer(
                "Compare the Machine with the Node. Once they are linked, the next retry or request passes.",
                commands.machines("get", target.machine(), "-o yaml"),
            ),
        ],
    )
    .then(target.over_ssh(detour::NODELINK).filter(|_| !uses_cluster_api))
}

pub(super) fn missing(target: Target) -> RemedyView {
    let check = Step::offer(
        prose![
            "Check whether ",
            target.node(),
            " was meant to have a Machine. If it was added by hand, its requests need approval by hand; if no one added it, leave them pending."
        ],
        target.commands.machines("get", None, "-o wide"),
    );
    let karpenter = target.csr.is_some_and(|csr| csr.facts.karpenter == Karpenter::Perhaps).then(|| {
        Step::run("A Karpenter node has no Machine, and Karpenter's own approver evaluates it. Look for its NodeClaim.", target.commands.cluster("get nodeclaims"))
    });
    RemedyView::new("Find out where the host comes from", [check]).then(karpenter)
}

pub(super) fn none(target: Target) -> RemedyView {
    RemedyView::new(
        "Expect to approve by hand",
        [Step::say(prose![
            "Without Machines, the first client and serving request of ",
            target.node(),
            " need manual approval. Confirm that the host is yours, then approve its newest request: ",
            code("csrlens plan"),
            " says which are safe.",
            target
                .csr
                .is_some_and(|csr| csr.history().rules.has(Behaviour::Renewal))
                .then_some(" Renewals are automatic.")
        ])],
    )
}

pub(super) fn stale_link(target: Target) -> RemedyView {
    RemedyView::new(
        "Replace the Machine",
        [
            Step::say(prose![
                "Find out whether the Node of ",
                target.node(),
                " was deleted on purpose. To keep this host, its newest request needs approval by hand."
            ]),
            replace(target),
        ],
    )
}

pub(super) fn late_host(target: Target) -> RemedyView {
    RemedyView::new(
        "Replace the Machine",
        [
            Step::say(prose![
                "Find out why ",
                target.node(),
                " booted so long after its Machine was created. To keep this host, its newest request needs approval by hand."
            ]),
            replace(target),
        ],
    )
}

fn replace(target: Target) -> Step {
    let owner = if target.topology.is_hosted() { "NodePool" } else { "MachineSet" };
    Step::offer(
        format!(
            "If the host holds nothing that you need and a {owner} owns it, delete the Machine. That destroys the host, and its replacement joins by itself."
        ),
        target.commands.machines("describe", target.machine(), ""),
    )
}
