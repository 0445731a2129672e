//! What to do about one request, safest first: nothing or wait, then mend the cause, and only then approve by hand.

use std::iter::once_with;

use super::commands::Commands;
use super::manual;
use super::remedy::{Approach, Remedy};
use super::step::{RemedyView, Step};
use crate::diagnosis::{Advice, Code, Diagnosed, Status, Upgrade, Veto};
use crate::evidence::Release;
use crate::explain::context::Context;
use crate::explain::wording::prose::prose;
use crate::explain::{causes, danger, plan};

/// The last two take a replay, and are made only if they are reached.
pub fn remedies(csr: Diagnosed<'_>) -> impl Iterator<Item = Remedy> {
    let is_open = csr.status() != Status::Fine;
    let mut remedies = Vec::from_iter(csr.must_not_be_approved().then(|| do_not_approve(csr)));
    // What stops the whole cluster has to be mended first.
    let masks = csr.diagnosis.also.iter();
    let masks = masks.filter(|other| other.code().is_cluster_wide() || other.code() == Code::EgressIp);
    for finding in masks.chain([csr.finding()]).filter(|_| is_open) {
        for remedy in causes::remedies(Context::new(csr.analysis, finding)) {
            if !remedies.iter().any(|known| known.is_like(&remedy)) {
                remedies.push(remedy);
            }
        }
    }
    remedies.extend((!is_open && remedies.is_empty()).then(|| nothing_to_do(csr)));
    let by_hand = move || {
        let view = manual::view(&csr.checklist()?, Commands::new(&csr.history().topology));
        Some(Remedy::new(Approach::ApproveByHand, view))
    };
    let last_resorts = once_with(move || upgrade(csr)).chain(once_with(by_hand));
    remedies.into_iter().chain(last_resorts.flatten())
}

/// A danger has a finding of its own. Where an approver's check tells how it came about, that says more here.
fn mending(csr: Diagnosed<'_>) -> impl Iterator<Item = Remedy> {
    let skips_warning = csr.open_danger().is_some() && csr.diagnosis.other_check().is_some();
    remedies(csr).filter(move |remedy| !(skips_warning && remedy.approach == Approach::DoNotApprove))
}

/// The safest, leaving aside those of the cluster's own findings.
pub fn own_remedy(csr: Diagnosed) -> Option<Remedy> {
    let outages = csr.analysis.cluster.iter().filter(|outage| outage.code() != csr.code());
    let of_outages: Vec<_> =
        outages.flat_map(|it| causes::remedies(Context::new(csr.analysis, it))).collect();
    mending(csr).find(|remedy| !of_outages.iter().any(|other| other.is_like(remedy)))
}

/// The first step of the safest remedy.
pub fn next_step(csr: Diagnosed) -> Option<Step> {
    // The backlog has a finding of its own, and drains only when the causes behind it are mended.
    let backlog = csr.analysis.health.over_limit.as_ref().filter(|_| csr.code() != Code::TooManyPending);
    let of_backlog = backlog.map(|it| causes::remedies(Context::new(csr.analysis, it))).unwrap_or_default();
    let remedy = mending(csr).find(|remedy| !of_backlog.iter().any(|other| other.is_like(remedy)))?;
    let mut step = Some(remedy).filter(|remedy| remedy.approach != Approach::Nothing)?.into_first_step()?;
    // The request's own page decodes it.
    let is_decoded = csr.object().is_some_and(|object| object.decoded().is_some());
    step.command.take_if(|command| is_decoded && command.contains(" describe csr "));
    Some(step)
}

fn nothing_to_do(csr: Diagnosed) -> Remedy {
    let text = if csr.facts.leftover.is_some() && !csr.facts.deleted {
        "Nothing waits for this request. It is deleted 24 to 25 hours after it was made."
    } else {
        "This request holds up no node."
    };
    Remedy::new(Approach::Nothing, RemedyView::new("Nothing to do", [Step::say(text)]))
}

fn do_not_approve(csr: Diagnosed) -> Remedy {
    let check_sender = "Do not approve it. Check the name and the credentials of the host that sent it.";
    if let Some(found) = csr.danger() {
        return Remedy::new(Approach::DoNotApprove, danger::remedy(csr, found, &[csr]))
            .for_owner(check_sender);
    }
    let remedy =
        |text| Remedy::new(Approach::DoNotApprove, RemedyView::new("Do not approve", [Step::say(text)]));
    match csr.advice() {
        Some(advice @ Advice::DoNotApprove(veto)) if *veto != Veto::Malformed => {
            remedy(prose!["Do not approve it. ", plan::reason(csr, advice)])
        }
        _ => remedy(prose!["Do not approve it: ", danger::irregularity(csr), danger::if_renamed(csr)])
            .for_owner(check_sender),
    }
}

fn upgrade(csr: Diagnosed) -> Option<Remedy> {
    let Upgrade::FixedIn(release) = csr.upgrade().filter(|_| csr.status() != Status::Fine)? else {
        return None;
    };
    let source = if release > Release::LAST_VERIFIED { ", according to its pull requests" } else { "" };
    let text = format!("From {release} the approver accepts this request as it is{source}.");
    Some(Remedy::new(Approach::Upgrade, RemedyView::new("Upgrade", [Step::say(text)])))
}
