//! What holds for the requests of several nodes together.

use itertools::Itertools;

use super::outcome;
use crate::diagnosis::{Code, Diagnosed, Kind, Status};
use crate::evidence::Duration;
use crate::explain::finding::{explanation, story};
use crate::explain::story::{Many, Sentence, SharedSentence};
use crate::explain::wording::claim::Claim;
use crate::explain::wording::prose::{Prose, prose};
use crate::explain::wording::words::{join, list, value};

/// The nodes whose own values and citations are given. The others are counted.
pub const MOST_DETAILED: usize = 3;
/// With more different things to say than this, one example says more.
const MOST_SENTENCES: usize = 12;

/// From one request of each node. `None` where no sentences cover them all.
pub fn requests(csrs: &[Diagnosed]) -> Option<Claim> {
    let mut groups: Vec<Vec<(Diagnosed, SharedSentence)>> = Vec::new();
    for csr in csrs {
        let shared = shared_sentence(*csr)?;
        let is_alike = |(_, other): &(_, SharedSentence)| other.sentence == shared.sentence;
        match groups.iter_mut().find(|group| group.first().is_some_and(is_alike)) {
            Some(alike) => alike.push((*csr, shared)),
            None => groups.push(vec![(*csr, shared)]),
        }
        if groups.len() > MOST_SENTENCES {
            return None;
        }
    }
    let mut text = Prose::default();
    groups.iter().for_each(|alike| text.say(tell(alike, csrs.len())));
    text.say(csrs.iter().map(|csr| effect(*csr)).all_equal_value().ok().flatten());
    text.say(longest_wait(csrs));
    text.say(csrs.iter().find_map(|csr| outcome::time_left(*csr)));
    let claims = csrs.iter().take(MOST_DETAILED).map(|csr| explanation(*csr));
    let citations = claims.filter_map(|claim| claim.citations.into_iter().next()).dedup();
    let basis = csrs.iter().map(|csr| csr.finding().basis()).max()?;
    Some(Claim { text, basis, citations: citations.collect() })
}

/// What its cause says of several requests like it. Leftovers are alike, whatever left them behind.
pub fn shared_sentence(csr: Diagnosed) -> Option<SharedSentence> {
    let many = match (csr.facts.leftover, csr.facts.superseded_by) {
        (None, _) => story(csr.analysis, csr.finding()).many,
        (Some(_), None) => return None,
        (Some(_), Some(_)) => {
            Many::requests("are obsolete: each node has since got a certificate through a later one.")
        }
    };
    if let Many::Requests(shared) = many { Some(shared) } else { None }
}

/// Requests that share a sentence, out of `total`.
fn tell(alike: &[(Diagnosed, SharedSentence)], total: usize) -> Option<Prose> {
    let (first, shared) = alike.first()?;
    let nodes = match alike.len() {
        1 => return Some(prose![value(first.node_name()), ": ", story(first.analysis, first.finding()).one]),
        number if number < total => list(&alike.iter().map(|(csr, _)| csr.node_name()).collect_vec()),
        2 => "both nodes".into(),
        number => format!("all {number} nodes").into(),
    };
    let mut text = match &shared.sentence {
        Sentence::Refused(why) => {
            let is_logged = alike.iter().all(|(csr, _)| csr.finding().attempt.is_some());
            let hedge = if is_logged { "" } else { "most likely " };
            let is_dropped = |csr: Diagnosed| {
                csr.code() != Code::DroppedFromQueue && csr.key_attempt().is_some_and(|last| last.dropped)
            };
            let then = alike.iter().all(|(csr, _)| is_dropped(*csr)).then_some(", and then dropped them");
            prose!["The approver ", hedge, "refused the requests of ", nodes, then, ": ", why.clone()]
        }
        Sentence::Requests(what) => prose!["The requests of ", nodes, " ", what.clone()],
        Sentence::Unexplained(_) => {
            prose!["The input does not show why the requests of ", nodes, " are pending."]
        }
    };
    text.say(shared.sequel.clone());
    let detailed = alike
        .iter()
        .filter_map(|(csr, shared)| Some(prose![value(csr.node_name()), " (", shared.detail.clone()?, ")"]));
    let mut details = detailed.take(MOST_DETAILED).collect_vec();
    let more = alike.len() - details.len();
    details.extend((more > 0 && !details.is_empty()).then(|| format!("{more} more").into()));
    text.say(join(details).map(|details| prose!["This concerns ", details, "."]));
    Some(text)
}

/// For requests that all got through. A wait of seconds is not worth a sentence.
fn longest_wait(csrs: &[Diagnosed]) -> Option<String> {
    let longest = csrs.iter().max_by_key(|csr| csr.facts.waited)?;
    let is_told =
        csrs.iter().all(|csr| csr.got_through()) && longest.facts.waited > Some(Duration::from_minutes(2));
    outcome::wait(*longest).filter(|_| is_told).map(|wait| format!("The longest wait was {wait}."))
}

fn effect(csr: Diagnosed) -> Option<&'static str> {
    Some(match (csr.status(), csr.facts.kind?) {
        _ if csr.code() == Code::ApproverRace => return None,
        (Status::Fine, _) if csr.got_through() && csr.code().is_fault() => {
            let by_hand = csr.facts.approver.is_some_and(|approver| approver.is_manual());
            if by_hand { "They were then approved by hand." } else { "They were approved in the end." }
        }
        (Status::AtRisk, _) => "The nodes keep working until their current certificates expire.",
        (Status::Blocked, Kind::Client) if outcome::has_node(csr) => {
            "Without client certificates, the kubelets cannot reach the API server."
        }
        (Status::Blocked, Kind::Client) => {
            "The hosts cannot join the cluster until they have these certificates."
        }
        (Status::Blocked, Kind::Serving) => {
            "Logs, exec and metrics fail for a node that has no valid serving certificate."
        }
        _ => return None,
    })
}
