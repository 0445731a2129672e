//! Approvals in bulk.

use itertools::Itertools;

use super::event::actor;
use crate::diagnosis::Burst;
use crate::explain::claim::Claim;
use crate::explain::prose::prose;
use crate::explain::step::Step;
use crate::explain::words::{count, list};
use crate::history::Support;

const MOST_CITATIONS: usize = 4;

pub fn burst_title(burst: &Burst) -> &'static str {
    match (is_script(burst), burst.dangerous().next()) {
        (_, Some(_)) => "Approvals in bulk let a dangerous request through",
        (true, None) => "A script approves CSRs in bulk",
        (false, None) => "CSRs were approved in bulk",
    }
}

fn is_script(burst: &Burst) -> bool {
    burst.approvals.iter().all(|(_, approval)| approval.caller.service_account().is_some())
}

pub fn burst_claim(burst: &Burst) -> Option<Claim> {
    let ((_, first), (_, last)) = burst.approvals.first().zip(burst.approvals.last())?;
    let when = if first.time.seconds() == last.time.seconds() {
        prose![" at ", first.time]
    } else {
        prose![" from ", first.time, " to ", last.time]
    };
    let manner = if is_script(burst) {
        "That is a service account, such as a cron job uses, and its approvals skip the approver's checks."
    } else {
        "They came too fast for each to have been checked."
    };
    let mut text =
        prose![actor(&first.caller), " approved ", count(burst.approvals.len(), "CSR"), when, ". ", manner];
    let dangerous = burst.dangerous().collect_vec();
    let names = dangerous.iter().map(|csr| &*csr.facts.name).collect_vec();
    text.say((!names.is_empty()).then(|| {
        prose!["It let through ", list(&names), ", with a name or address that is not the node's own."]
    }));
    let unseen = burst.unseen();
    text.say((unseen > 0).then(|| format!("The input does not show what {unseen} of them asked for.")));
    let cited = dangerous.iter().filter_map(|csr| csr.facts.audit.decision()).chain([*first, *last]);
    let support =
        cited.take(MOST_CITATIONS).map(|event| Support::line(event.origin.clone())).reduce(Support::and)?;
    Some(Claim::supported(text, &support))
}

pub fn burst_step(burst: &Burst) -> Step {
    Step::say(if is_script(burst) {
        "Stop the job, and fix what made it necessary. Unless it checks each request, anyone who can create a node's CSR gets it approved. The original audit event names the role binding that allows it."
    } else {
        "Check that each of these requests came from one of your hosts, and asks only for that host's names and addresses."
    })
}
