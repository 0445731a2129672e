//! What to do, in words and commands.

use super::commands::Commands;
use super::step::{RemedyView, Step};
use super::{coverage, danger, detour, manual, prose, repair};
use crate::diagnosis::{Code, Diagnosed, Finding, Remedy, Repair, Wait};
use crate::evidence::{Release, Topic};
use crate::history::Topology;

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

pub fn cluster_step(topology: &Topology, finding: &Finding, example: Option<Diagnosed>) -> Option<Step> {
    let Remedy::Repair(repair) = finding.cause.remedy()? else { return None };
    repair::view(repair, topology, example).steps.into_iter().next()
}

pub fn view(csr: Diagnosed, remedy: &Remedy) -> RemedyView {
    let commands = Commands::new(&csr.history().topology).for_approver(csr.facts.api);
    match remedy {
        Remedy::Nothing if csr.facts.leftover.is_some() && !csr.facts.deleted => RemedyView::new(
            "Nothing to do",
            [Step::say("Nothing waits for this request. It is deleted 24 to 25 hours after it was made.")],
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
                Wait::AMoment => "Check again: this is normally approved within seconds.",
            };
            RemedyView::new("Wait", [Step::run(text, commands.list_csrs())])
        }
        Remedy::Collect(topics) => {
            let add = |topic: &Topic| {
                Step::offer(
                    format!("Add {} to this case.", coverage::about(*topic).noun),
                    commands.collect(*topic),
                )
            };
            let detour = detour::step(csr.history(), detour::APPROVER)
                .filter(|_| topics.contains(&Topic::ApproverLog));
            RemedyView::new("Collect what is missing", topics.iter().map(add).collect::<Vec<_>>())
                .then(detour)
        }
        Remedy::Repair(repair) => repair::view(*repair, &csr.history().topology, Some(csr)),
        Remedy::Upgrade(release) => {
            let source =
                if *release > Release::LAST_VERIFIED { ", according to its pull requests" } else { "" };
            let text = format!("From {release} the approver accepts this request as it is{source}.");
            RemedyView::new("Upgrade", [Step::say(text)])
        }
        Remedy::ApproveByHand(checklist) => manual::view(checklist, commands),
        Remedy::DoNotApprove => match csr.danger() {
            Some(found) => danger::remedy(csr, found),
            None => RemedyView::new(
                "Do not approve",
                [Step::say(prose![
                    "Do not approve it: ",
                    danger::irregularity(csr),
                    danger::if_renamed(csr)
                ])],
            ),
        },
    }
}
