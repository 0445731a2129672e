//! What to do, in words and commands.

use serde::{Deserialize, Serialize};

use super::words::value;
use super::{Prose, coverage, manual, prose, repair};
use crate::diagnosis::{Code, Danger, Diagnosed, Finding, Remedy, Repair, Wait};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RemedyView {
    pub title: String,
    /// A warning to read before the steps.
    pub caution: Option<Prose>,
    pub steps: Vec<Step>,
}

/// One thing to do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub text: Prose,
    /// Safe to paste into a shell: only validated names enter it.
    pub command: Option<String>,
}

impl Step {
    pub fn say(text: impl Into<Prose>) -> Self {
        Self { text: text.into(), command: None }
    }

    pub fn run(text: impl Into<Prose>, command: impl Into<String>) -> Self {
        Self { text: text.into(), command: Some(command.into()) }
    }
}

impl RemedyView {
    pub(super) fn new(title: &str, steps: impl Into<Vec<Step>>) -> Self {
        Self { title: title.to_owned(), caution: None, steps: steps.into() }
    }
}

/// Safest first.
pub fn remedies(csr: Diagnosed) -> Vec<RemedyView> {
    csr.remedies().iter().map(|remedy| view(csr, remedy)).collect()
}

/// The first step of the safest remedy.
pub fn next_step(csr: Diagnosed) -> Option<Step> {
    // The backlog has a finding of its own, and drains only when the causes behind it are mended.
    let is_own =
        |remedy: &Remedy| *remedy != Remedy::Repair(Repair::Backlog) || csr.code() == Code::TooManyPending;
    let remedy = csr.remedies().into_iter().find(is_own).filter(|remedy| *remedy != Remedy::Nothing)?;
    view(csr, &remedy).steps.into_iter().next()
}

pub fn cluster_step(finding: &Finding, example: Option<Diagnosed>) -> Option<Step> {
    let Remedy::Repair(repair) = finding.cause.remedy()? else { return None };
    repair::view(repair, example).steps.into_iter().next()
}

fn view(csr: Diagnosed, remedy: &Remedy) -> RemedyView {
    match remedy {
        Remedy::Nothing if csr.facts.leftover.is_some() => RemedyView::new(
            "Nothing to do",
            [Step::say("No kubelet is waiting for this request. It is deleted within a day.")],
        ),
        Remedy::Nothing => RemedyView::new("Nothing to do", [Step::say("This request holds up no node.")]),
        Remedy::Wait(wait) => {
            let text = match wait {
                Wait::Retry => {
                    "Wait up to 17 minutes: the approver's next retry, or the kubelet's next request, should pass."
                }
                Wait::NextRequest => {
                    "Wait up to 15 minutes: the kubelet then makes a new request, which should pass."
                }
                Wait::AMoment => "Look again: this normally settles within seconds.",
            };
            RemedyView::new("Wait", [Step::run(text, "oc get csr --sort-by=.metadata.creationTimestamp")])
        }
        Remedy::Collect(topics) => {
            let steps = topics.iter().map(|topic| coverage::about(*topic)).map(|about| Step {
                text: format!("Add {} to this case.", about.noun).into(),
                command: about.command.map(str::to_owned),
            });
            RemedyView::new("Collect what is missing", steps.collect::<Vec<_>>())
        }
        Remedy::Repair(repair) => repair::view(*repair, Some(csr)),
        Remedy::Upgrade(release) => RemedyView::new(
            "Upgrade",
            [Step::say(format!("From {release} the approver accepts this request as it is."))],
        ),
        Remedy::ApproveByHand(checklist) => manual::view(checklist),
        Remedy::DoNotApprove(danger) => {
            let why = match danger {
                Danger::SomeoneElseAsks => "the requester is not the node that the certificate would name, so its holder could pose as that node.".into(),
                Danger::AddressOfAnotherNode { address, node } => prose![value(address), " belongs to ", value(node), ", and the certificate's holder could pose as that node."],
                Danger::Malformed => "no healthy kubelet sends a request like this one.".into(),
            };
            RemedyView::new("Do not approve", [Step::say(prose!["Do not approve it: ", why])])
        }
    }
}
