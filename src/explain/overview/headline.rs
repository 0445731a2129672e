//! The first sentences of a report: the answer, or why there is none.

use itertools::Itertools;

use super::coverage::about;
use crate::diagnosis::{Analysis, CaseVerdict, Doubt, Standing, Status};
use crate::evidence::Topic;
use crate::explain::danger;
use crate::explain::hosts::change;
use crate::explain::requests::decoded;
use crate::explain::wording::words::{REST_NOT_SHARED, count, join};
use crate::history::Basis;

/// "3 of 36 nodes are blocked.", and the status to show beside it. Only a clear verdict is green.
pub fn headline(analysis: &Analysis) -> (String, Status) {
    let unplaced = || analysis.csrs().filter(|csr| csr.facts.node.is_none() && csr.status() != Status::Fine);
    let mut sentences: Vec<_> =
        nodes_in_trouble(analysis).chain(open_requests(analysis, unplaced().count())).collect();
    let is_named = analysis.nodes.iter().any(|node| node.status == Status::Blocked);
    sentences.splice(..0, unnamed_host(analysis).filter(|_| !is_named).map(str::to_owned));
    let dangers: Vec<_> = danger::headline(analysis).collect();
    let has_danger = !dangers.is_empty();
    sentences.splice(..0, dangers);
    if sentences.is_empty() {
        sentences.push(nothing_stuck(analysis));
    } else if analysis.history.excerpt().is_some() {
        sentences.push(REST_NOT_SHARED.to_owned());
    }
    let worst = analysis.nodes.iter().map(|node| node.status).chain(unplaced().map(|csr| csr.status()));
    let worst = worst.chain(analysis.unnamed_hosts.iter().map(|finding| finding.status)).min();
    let status = match (analysis.verdict, worst) {
        _ if has_danger => Status::Blocked,
        (CaseVerdict::Clear, _) => Status::Fine,
        (CaseVerdict::Problem, Some(Status::Blocked)) => Status::Blocked,
        (CaseVerdict::Problem, _) => Status::AtRisk,
        (CaseVerdict::Incomplete, Some(Status::Waiting)) => Status::Waiting,
        (CaseVerdict::Incomplete, _) => Status::Unclear,
    };
    (change::headline(analysis).into_iter().chain(sentences).join(" "), status)
}

fn is(number: usize) -> &'static str {
    if number == 1 { "is" } else { "are" }
}

fn nodes_in_trouble(analysis: &Analysis) -> impl Iterator<Item = String> {
    let total = analysis.nodes.len();
    let troubles = [Status::Blocked, Status::AtRisk, Status::Unclear, Status::Waiting]
        .map(|status| (analysis.count_of(status), status));
    troubles.into_iter().filter(|(number, _)| *number > 0).enumerate().map(
        move |(place, (number, status))| {
            let word = status.word().to_lowercase();
            match (place, total) {
                (0, _) if analysis.history.excerpt().is_some() => {
                    format!("{} {} {word}.", count(number, "shared node"), is(number))
                }
                (0, 1) => format!("1 node is {word}."),
                (0, _) => format!("{number} of {total} nodes {} {word}.", is(number)),
                _ => format!("{number} {} {word}.", is(number)),
            }
        },
    )
}

fn unnamed_host(analysis: &Analysis) -> Option<&'static str> {
    let worst = analysis
        .unnamed_hosts
        .iter()
        .min_by_key(|it| (it.status, it.symptom.map(|failing| failing.standing)))?;
    Some(match worst.symptom.map(|failing| failing.standing) {
        None if worst.status == Status::Waiting => "A host that the input does not name is still joining.",
        None => "A host that the input does not name is blocked.",
        Some(Standing::Holds) => "A kubelet has no valid certificate, and the input does not name its node.",
        Some(Standing::Indirect) => "An error shows a certificate out of date, and not whose it is.",
        Some(_) => "An error shows a kubelet without a valid certificate, and no request for one is pending.",
    })
}

fn open_requests(analysis: &Analysis, number: usize) -> Option<String> {
    let requests = format!("{} {} open", count(number, "request"), is(number));
    (number > 0).then(|| match analysis.hosts_behind_nameless() {
        Some(hosts) => format!(
            "{requests}. A kubelet asks every 15 minutes, so that is most likely {}, which the input does not name.",
            count(hosts, "host")
        ),
        None if number == 1 => format!("{requests} for a host that the input does not name."),
        None => format!("{requests} for hosts that the input does not name."),
    })
}

fn nothing_stuck(analysis: &Analysis) -> String {
    let evidence = &analysis.history.evidence;
    if !evidence.decoded.is_empty() && !evidence.shows_cluster() {
        let decoded = decoded::tally(evidence.decoded.iter().map(|item| &item.value.value));
        return format!("Decoded {decoded}. To see whether a node is stuck, add the CSRs.");
    }
    let outage = analysis.cluster.iter().find(|finding| finding.code().is_cluster_wide());
    match (outage.map(|outage| outage.basis()), analysis.doubts.first()) {
        (Some(Basis::Recorded), None) => "No node is stuck yet, but nothing is being approved.".to_owned(),
        (Some(Basis::Recorded), _) => "No stuck node was seen, but nothing is being approved.".to_owned(),
        (Some(_), _) => "No stuck node was seen, but the approver may not be working.".to_owned(),
        (None, Some(doubt)) => doubted(analysis, doubt),
        (None, None) if analysis.facts.is_empty() => "No CSR is pending.".to_owned(),
        (None, None) if analysis.nodes.len() > 2 => {
            format!("None of the {} nodes is stuck.", analysis.nodes.len())
        }
        (None, None) => "No node is stuck.".to_owned(),
    }
}

fn doubted(analysis: &Analysis, doubt: &Doubt) -> String {
    let why = match doubt {
        Doubt::Excerpt if analysis.nodes.len() == 1 => {
            return format!("The shared node is not stuck. {REST_NOT_SHARED}");
        }
        Doubt::Excerpt => {
            return format!("No shared node is stuck. {REST_NOT_SHARED}");
        }
        Doubt::UnexplainedWait => {
            return "No request is pending now. The input does not show why some had to wait.".to_owned();
        }
        Doubt::Missing(topics) if !topics.contains(&Topic::Csrs) => {
            return format!(
                "No request is pending. To rule out a host that never asked, add {}.",
                nouns(topics)
            );
        }
        Doubt::Missing(topics) => format!("Add {}.", nouns(topics)),
        Doubt::MixedClusters => "It mixes clusters, so open each on its own.".to_owned(),
        Doubt::Damaged => {
            "Part of it is cut off, unreadable or not collected, so download or collect it again.".to_owned()
        }
        Doubt::Obfuscated => "Its names and addresses were rewritten, so add the original.".to_owned(),
        Doubt::CopiesDisagree => "Two inputs disagree, so say which is later.".to_owned(),
    };
    format!("The input cannot show whether any node is stuck. {why}")
}

fn nouns(topics: &[Topic]) -> String {
    let nouns = topics.iter().map(|topic| about(*topic).noun.into()).collect();
    join(nouns).unwrap_or_default().to_string()
}
