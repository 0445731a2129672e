//! Repairs on the host that asks.

use super::target::Target;
use crate::diagnosis::Diagnosed;
use crate::evidence::{Rule, Topic};
use crate::explain::detour;
use crate::explain::prose::prose;
use crate::explain::step::{RemedyView, Step};
use crate::explain::words::{argument, code, list};

pub(super) fn extra_address(target: Target) -> RemedyView {
    let egress = target.csr.is_some_and(|csr| csr.history().lacks_host_subnets()).then(|| {
        Step::offer(
            "If it is an egress IP, move that to another node instead. A must-gather has the HostSubnets only from 4.13.",
            target.commands.collect(Topic::HostSubnets),
        )
    });
    addresses(target, "remove it from the host").then(egress)
}

pub(super) fn changed_address(target: Target) -> RemedyView {
    addresses(target, "give the host its Machine's address again")
}

fn addresses(target: Target, cure: &'static str) -> RemedyView {
    let extra = match target.csr.map(Diagnosed::unproven) {
        Some(wanted @ [_, ..]) => list(wanted),
        _ => "the extra address".into(),
    };
    RemedyView::new(
        "Make the host's addresses match its Machine",
        [
            Step::offer(
                prose![
                    "Find out whether ",
                    target.node(),
                    " should have ",
                    extra,
                    ". If not, ",
                    cure,
                    ": the kubelet's next request then passes."
                ],
                target.show_addresses(),
            ),
            Step::say(
                "If it should, have the machine controller report it. Editing the Machine's status does not last.",
            ),
            Step::say(prose![
                "Do not set the kubelet's ",
                code("--node-ip"),
                ", which the machine-config operator owns. Where ",
                code("nodeip-configuration.service"),
                " runs, its ",
                code("NODEIP_HINT"),
                " chooses the node's address."
            ]),
        ],
    )
}

pub(super) fn renewal_only(target: Target) -> RemedyView {
    RemedyView::new(
        "Approve the changed addresses once",
        [
            Step::say(prose![
                "Find out whether ",
                target.node(),
                " should have its new addresses. If so, its newest request needs approval by hand, once; if not, remove them from the host."
            ]),
            Step::say(
                "To keep it from recurring, update to a z-stream from after 2019-12-19, which then checks the Machine.",
            ),
        ],
    )
}

pub(super) fn name(target: Target) -> RemedyView {
    let compare = if target.is_on("AWS") || target.is_on("OpenStack") {
        prose![
            "Compare the Machine's names with ",
            target.node(),
            ". On this platform the kubelet takes its name from the cloud and not from the host, so correct it there."
        ]
    } else {
        prose![
            "Compare the Machine's names with the host name of ",
            target.node(),
            ", and correct the host name, or the DHCP or DNS record behind it."
        ]
    };
    RemedyView::new(
        "Give the host the name that its Machine has",
        [
            Step::offer(compare, target.show_addresses()),
            Step::run(
                "The host has not joined yet, so its name can still change. Restart its kubelet over SSH, so that it asks again under that name.",
                "sudo systemctl restart kubelet",
            ),
        ],
    )
}

pub(super) fn name_of_joined(target: Target) -> RemedyView {
    let steps = [
        Step::offer(
            prose![
                "Compare the Machine's names with those of ",
                target.node(),
                ". Have the machine controller report the missing one, or remove its DHCP or DNS record, but keep the node's own name as it is."
            ],
            target.show_addresses(),
        ),
        Step::say(
            "If the node's own name is the wrong one, drain the node and join it again under the right name, or replace its Machine.",
        ),
    ];
    let caution = "Do not rename a node that has joined. Its kubelet would ask for the new name with its old certificate, and nobody approves that.";
    RemedyView {
        caution: Some(caution.into()),
        ..RemedyView::new("Make the node's names match its Machine", steps)
    }
}

pub(super) fn egress_ip(target: Target) -> RemedyView {
    RemedyView::new(
        "Take the egress IP out of the request",
        [Step::say(prose![
            "Move the egress IP off ",
            target.node(),
            " until the node has its certificate. Traffic that uses the address is interrupted while it moves."
        ])],
    )
}

pub(super) fn windows_instance(target: Target) -> RemedyView {
    let text = match target.csr.and_then(Diagnosed::wmco_error).map(|(rule, _)| rule) {
        Some(Rule::WmcoReverseDnsFailed) => prose![
            "Give every instance that ",
            code("windows-instances"),
            " lists by IP address a reverse DNS record. The Windows operator then retries."
        ],
        Some(Rule::WmcoSshFailed) => {
            "Check the operator's private key, and that it reaches every listed instance over SSH.".into()
        }
        Some(Rule::WmcoInstancesError) => {
            prose!["Correct ", code("windows-instances"), ": one bad entry blocks every instance."]
        }
        Some(_) => "Fix what the Windows operator's error names. It retries by itself.".into(),
        None => prose![
            target.node(),
            " looks like a Windows instance that was added by hand (BYOH), which the Windows operator approves. Find out why it has not."
        ],
    };
    RemedyView::new("Check the Windows operator", [Step::offer(text, target.windows_operator_log())])
        .then(target.over_ssh(detour::WINDOWS_OPERATOR))
}

pub(super) fn existing_node(target: Target) -> RemedyView {
    RemedyView::new(
        "Check that the node lost its certificate",
        [
            Step::run(
                prose![
                    "On ",
                    target.node(),
                    ", over SSH, check that the kubelet's client certificate is missing or expired. If so, its newest request needs approval by hand: the approver never approves these."
                ],
                "sudo openssl x509 -noout -enddate -in /var/lib/kubelet/pki/kubelet-client-current.pem",
            ),
            Step::run(
                "Deleting the Node does not help: the approver accepts a host only for a Machine that has never had a node.",
                target.commands.cluster(&format!("get node {}", argument(target.node_name(), "NODE"))),
            ),
        ],
    )
}

pub(super) fn request(target: Target) -> RemedyView {
    RemedyView::new(
        "Fix the host that sends this request",
        [Step::run(
            "See who sent it and what it asks for, then check that host's name and kubelet configuration.",
            target.commands.cluster(&format!("describe csr {}", target.csr_argument())),
        )],
    )
}
