//! Which hosts to approve, which to check first, and how.

use super::subject::names;
use crate::diagnosis::{Advice, ToConfirm};
use crate::explain::Prose;
use crate::explain::plan::{SCRIPT_DOES, SECOND_WAVE};
use crate::explain::remedies::commands::Commands;
use crate::explain::wording::prose::prose;

pub const HOW_TO_APPROVE: &str = "How to approve";

/// What the owner must make sure of before approving a host, the weightiest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum OwnerCheck {
    NodeIsReady,
    SecondSender,
    SeveralMachines,
    ContestedName,
    UnknownHost,
    Addresses,
    Unverified,
}

impl OwnerCheck {
    /// `None` for a request that needs no check.
    pub fn of(advice: &Advice) -> Option<Self> {
        let of_check = |check: &ToConfirm| match check {
            ToConfirm::NodeIsReady => Self::NodeIsReady,
            ToConfirm::SecondSender(_) => Self::SecondSender,
            ToConfirm::SeveralMachines => Self::SeveralMachines,
            ToConfirm::Contested(..) | ToConfirm::ReservedName => Self::ContestedName,
            ToConfirm::UnknownHost | ToConfirm::OtherSpelling => Self::UnknownHost,
            ToConfirm::Unproven(_) => Self::Addresses,
            _ => Self::Unverified,
        };
        advice.checks().iter().map(of_check).min()
    }

    /// Whether the checks that go with any manual approval would miss it.
    pub fn is_warning(self) -> bool {
        self <= Self::ContestedName
    }

    pub fn for_hosts(self, hosts: &[&str]) -> Prose {
        let check = match self {
            Self::NodeIsReady => {
                "The Node is Ready, so someone else may be using its name. Approve only a CSR that the host's own kubelet log names."
            }
            Self::SecondSender => {
                "Either its kubelet restarted, or two hosts use the name. Approve only a CSR that your host's kubelet log names."
            }
            Self::SeveralMachines => "Several Machines have this name. Which host is asking?",
            Self::ContestedName => "A requested name or address may be another host's. Whose is it?",
            Self::UnknownHost => "Is the host yours, and should it join under this name?",
            Self::Addresses => {
                "Does your hypervisor or cloud console give it every name and address that it asks for?"
            }
            Self::Unverified => {
                "The data is not enough to verify it. Is the host yours, and does it own every name and address that it asks for?"
            }
        };
        prose!["Check before you approve: ", names(hosts), ". ", check]
    }
}

/// `has_unchecked`: some of its lines are commented out.
pub fn script_lead(has_unchecked: bool) -> Prose {
    prose![
        "A certificate cannot be revoked, so never approve all CSRs at once: use this script. ",
        SCRIPT_DOES,
        has_unchecked.then_some(
            " Once you have checked a host marked #, remove the mark and add any missing address."
        )
    ]
}

pub fn after_script() -> Prose {
    SECOND_WAVE.into()
}

/// For a few hosts. The commands name no CSR: a kubelet has replaced its request by the time that they are read.
pub fn one_by_one(verified: &[&str], commands: Commands) -> (Prose, Vec<String>) {
    let mut text =
        prose![(!verified.is_empty()).then(|| prose!["We found nothing against ", names(verified), "."])];
    text.say("A certificate cannot be revoked. Approve only the host's newest pending CSR (NAME), and only if its requester, names and addresses are that host's own:");
    (text, vec![commands.list_csrs(), commands.cluster("describe csr NAME"), commands.approve("NAME")])
}

pub fn after_one_by_one() -> Prose {
    "A serving CSR may follow within a minute. If it stays pending, do the same for it.".into()
}
