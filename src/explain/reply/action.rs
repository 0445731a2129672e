//! What the owner should do. The report walks an engineer through one node; this is whole, and fits any number.

use super::for_owner;
use crate::diagnosis::{Diagnosed, Remedy, Repair};
use crate::explain::commands::Commands;
use crate::explain::words::code;
use crate::explain::{Prose, Step, prose, remedy};

#[derive(Clone, PartialEq)]
pub struct Action {
    pub text: Prose,
    pub command: Option<String>,
    /// It may end in a manual approval, which the reply must then explain.
    pub approves: bool,
    pub is_wait: bool,
}

impl Action {
    /// `step` is the report's first step of that remedy. Collecting is no action: the reply ends by asking for it.
    pub fn of(remedy: Option<&Remedy>, step: Step) -> Option<Self> {
        if step.collects() {
            return None;
        }
        let Step { text, command } = step;
        let (text, command, approves) = match remedy {
            Some(Remedy::Collect(_) | Remedy::Nothing) => return None,
            Some(Remedy::DoNotApprove) => (
                "Do not approve. Find out who sent it, and check that host's name and credentials.".into(),
                None,
                false,
            ),
            Some(Remedy::Wait(_)) => (text, None, false),
            Some(Remedy::Repair(repair)) => (
                instruction(*repair).unwrap_or(text),
                command.filter(|_| needs_command(*repair)),
                approves(*repair),
            ),
            _ => (text, command, false),
        };
        let is_wait = matches!(remedy, Some(Remedy::Wait(_)));
        Some(Self { command, approves, is_wait, ..Self::say(for_owner(text)) })
    }

    pub(super) fn say(text: impl Into<Prose>) -> Self {
        Self { text: prose!["What to do: ", text.into()], command: None, approves: false, is_wait: false }
    }

    pub fn for_request(csr: Diagnosed, remedy: &Remedy) -> Option<Self> {
        Self::of(Some(remedy), remedy::view(csr, remedy).steps.into_iter().next()?)
    }
}

/// `None` where the report's step will do.
fn instruction(repair: Repair) -> Option<Prose> {
    let text = match repair {
        Repair::ExtraAddress => {
            "If the host does not need that address, remove it. If it does, approve its newest CSR manually."
        }
        Repair::ChangedAddress => {
            "If the host's new address is intended, approve its newest CSR manually. Otherwise restore the old one."
        }
        Repair::NoAddresses => {
            "Check that the platform or the guest tools report the host's addresses: its Machine lists none."
        }
        Repair::AwsInterface => {
            "If that address is on a second network interface, update to 4.4 or later. Until then, approve the node's newest CSR manually."
        }
        Repair::RenewalOnly => {
            "If the host's new addresses are intended, approve its newest CSR manually. Otherwise remove them."
        }
        Repair::HostName => {
            "Change the host name, or its DHCP or DNS record, to the Machine's name for it. Then restart the kubelet."
        }
        Repair::JoinedHostName => {
            "Remove that name's DHCP or DNS record, or approve the newest CSR manually. Do not rename the node."
        }
        Repair::InternalDns => {
            "Check that the platform, guest tools or host inspection report the host's name: the Machine must list it as InternalDNS."
        }
        Repair::EgressIp => {
            "Move the egress IP off the node until it has its certificate. Its traffic is interrupted while it moves."
        }
        Repair::Link => "Check that the Node and its Machine have the same provider ID or InternalIP.",
        Repair::MissingMachine => {
            "If you added the host yourself, approve its newest CSR manually. If you do not know it, leave it pending."
        }
        Repair::NoMachineApi => {
            "Without Machines, CSRs need manual approval. Approve the newest of each host that you know, and leave any other pending."
        }
        Repair::ExistingNode => {
            "If the kubelet's client certificate on the host is expired or missing, approve its newest CSR manually."
        }
        Repair::StaleLink | Repair::LateHost => {
            "To keep the host, approve its newest CSR manually. Otherwise replace its Machine, which destroys the host."
        }
        Repair::ClientFlow => {
            return Some(prose![
                "Unless that is intended, remove ",
                code("nodeClientCert.disabled"),
                " from the approver's ConfigMap and restart the approver."
            ]);
        }
        Repair::Backlog => {
            "Fix or power off the nodes that keep asking, and the backlog drains within an hour. Do not approve it in bulk."
        }
        Repair::ScaleUpApprover => "Unless the approver was scaled down on purpose, scale it up.",
        Repair::Denial => "Find out who denied it, and why. The node asks again by itself.",
        _ => return None,
    };
    Some(text.into())
}

/// The others only show again what the owner has sent.
fn needs_command(repair: Repair) -> bool {
    !matches!(
        repair,
        Repair::ExtraAddress
            | Repair::ChangedAddress
            | Repair::AwsInterface
            | Repair::HostName
            | Repair::JoinedHostName
            | Repair::InternalDns
            | Repair::MissingMachine
            | Repair::Backlog
            | Repair::Denial
    )
}

fn approves(repair: Repair) -> bool {
    matches!(
        repair,
        Repair::ExtraAddress
            | Repair::ChangedAddress
            | Repair::JoinedHostName
            | Repair::AwsInterface
            | Repair::RenewalOnly
            | Repair::MissingMachine
            | Repair::NoMachineApi
            | Repair::ExistingNode
            | Repair::StaleLink
            | Repair::LateHost
            | Repair::ServingApprover
    )
}

/// The commands name no CSR: a kubelet has replaced its request by the time that the reply is read.
pub fn manual_approval(commands: Commands) -> (Prose, Vec<String>) {
    let text = "A certificate cannot be revoked. Approve a CSR only if you expect that host, and the requester and every name and address are its own:";
    (text.into(), vec![commands.cluster("describe csr NAME"), commands.approve("NAME")])
}

pub const AS_ABOVE: &str = "What to do: the same as above.";
