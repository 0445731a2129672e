//! Shared repairs of the host that asks, and of its Machine.

use crate::evidence::ClusterFact;
use crate::explain::context::{AboutRequest, Context};
use crate::explain::remedies::detour;
use crate::explain::remedies::remedy::Remedy;
use crate::explain::remedies::step::Step;
use crate::explain::wording::prose::{Prose, prose};
use crate::explain::wording::words::{argument, code, value};

pub fn sending_host(on: AboutRequest) -> Remedy {
    Remedy::repair(
        "Fix the host that sends this request",
        [Step::run(
            "See who sent it and what it asks for, then check that host's name and kubelet configuration.",
            on.describe_csr(),
        )],
    )
}

pub fn name_of_joined(on: AboutRequest) -> Remedy {
    let steps = [
        Step::offer(
            prose![
                "Compare the Machine's names with those of ",
                on.node(),
                ". Have the machine controller report the missing one, or remove its DHCP or DNS record, but keep the node's own name as it is."
            ],
            show_addresses(on),
        ),
        Step::say(
            "If the node's own name is the wrong one, drain the node and join it again under the right name, or replace its Machine.",
        ),
    ];
    let caution = "Do not rename a node that has joined. Its kubelet would ask for the new name with its old certificate, and nobody approves that.";
    Remedy::repair("Make the node's names match its Machine", steps).with_caution(caution).for_owner("Remove that name's DHCP or DNS record, or approve the newest CSR manually. Do not rename the node.").showing_known().or_by_hand()
}

/// A restart of its kubelet alone changes nothing: the host saved its first name, and on AWS and OpenStack
/// OpenShift keeps the kubelet's name in a file that is written once.
pub fn rename(on: &Context, old: &str, new: &str) -> Step {
    let is_on = |platform: &str| on.history.latest.states(&ClusterFact::Platform(platform.to_owned()));
    let has_aws_name =
        [old, new].iter().any(|name| name.ends_with(".compute.internal") || name.ends_with(".ec2.internal"));
    let in_file = prose!["set ", code("KUBELET_NODE_NAME"), " in ", code("/etc/kubernetes/node.env")];
    let restart = "sudo systemctl daemon-reload && sudo systemctl restart kubelet";
    let may_have_file = on.history.topology.has_machine_approver();
    if may_have_file && (is_on("AWS") || is_on("OpenStack") || has_aws_name) {
        let text = prose![
            "To rename it by hand, over SSH, ",
            in_file,
            " to ",
            value(new),
            ", and restart the kubelet. Older releases have that setting in ",
            code("/etc/systemd/system/kubelet.service.d"),
            "."
        ];
        return Step::run(text, restart);
    }
    let shows_platform =
        on.history.fact(|fact| matches!(fact, ClusterFact::Platform(_)).then_some(())).is_some();
    let elsewhere = if may_have_file {
        (!shows_platform).then(|| prose![" On AWS and OpenStack, ", in_file, " instead."])
    } else {
        Some(prose![
            " A kubelet with ",
            code("--hostname-override"),
            " or a cloud provider takes its name from there instead."
        ])
    };
    Step::run(
        prose!["To rename it by hand, over SSH, set its host name and restart the kubelet.", elsewhere],
        format!("sudo hostnamectl set-hostname {} && {restart}", argument(new, "NAME")),
    )
}

/// `None` unless the Machine lists no address at all.
pub fn no_addresses(on: AboutRequest) -> Option<Remedy> {
    on.csr.machine()?.addresses.as_ref().filter(|addresses| addresses.is_empty())?;
    Some(Remedy::repair(
        "Have the Machine report the host's addresses",
        [Step::offer(
            prose![
                "Leave ",
                on.node(),
                " as it is. If its Machine still has no addresses, find out why the platform or the guest tools report none. The next retry or request passes once it has them."
            ],
            on.describe_machine(),
        )],
    ).for_owner("Check that the platform or the guest tools report the host's addresses: its Machine lists none."))
}

pub fn link_machine(on: AboutRequest) -> Remedy {
    let commands = on.commands;
    let uses_cluster_api = commands.uses_cluster_api(on.csr.machine());
    let read_why = if uses_cluster_api {
        Step::offer(
            prose![
                "Find out why Cluster API does not link ",
                on.node(),
                ". It matches a Node to a Machine by provider ID."
            ],
            commands.hosted("logs deploy/cluster-api --tail=200").or_else(|| on.describe_machine()),
        )
    } else {
        Step::offer(
            prose!["Find out why the nodelink controller does not link ", on.node(), ". It matches a Node to a Machine by provider ID, then by InternalIP."],
            commands.openshift("logs -n openshift-machine-api deploy/machine-api-controllers -c nodelink-controller --tail=200"),
        )
    };
    Remedy::repair(
        "Get the Machine linked to its node",
        [
            read_why,
            Step::offer(
                "Compare the Machine with the Node. Once they are linked, the next retry or request passes.",
                commands.machines("get", on.csr.machine(), "-o yaml"),
            ),
        ],
    )
    .then(detour::step(on.history, detour::NODELINK).filter(|_| !uses_cluster_api))
    .for_owner("Check that the Node and its Machine have the same provider ID or InternalIP.")
}

/// `question` is what to find out first.
pub fn replace_machine(on: AboutRequest, question: Prose) -> Remedy {
    let owner = if on.history.is_hosted() { "NodePool" } else { "MachineSet" };
    let keep = Step::say(prose![question, " To keep this host, its newest request needs approval by hand."]);
    let replace = format!(
        "If the host holds nothing that you need and a {owner} owns it, delete the Machine. That destroys the host, and its replacement joins by itself."
    );
    Remedy::repair("Replace the Machine", [keep, Step::offer(replace, on.describe_machine())])
        .for_owner("To keep the host, approve its newest CSR manually. Otherwise replace its Machine, which destroys the host.")
        .or_by_hand()
}

/// The command that shows its Machine's addresses, or every Machine's.
pub fn show_addresses(on: AboutRequest) -> Option<String> {
    let flags = match on.csr.machine() {
        Some(_) => "-o jsonpath='{.status.addresses}'",
        None => "-o custom-columns='NODE:.status.nodeRef.name,ADDRESSES:.status.addresses[*].address'",
    };
    on.commands.machines("get", on.csr.machine(), flags)
}
