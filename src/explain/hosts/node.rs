//! Why a node has its status.

use crate::diagnosis::{Analysis, NodeDiagnosis, Situation, Status};
use crate::explain::finding::{explanation, finding_claim, story, summary};
use crate::explain::remedies::for_request::next_step;
use crate::explain::remedies::remedy::Remedy;
use crate::explain::remedies::step::Step;
use crate::explain::requests::outcome::by;
use crate::explain::wording::claim::Claim;
use crate::explain::{danger, group};

/// A few words for the node's row.
pub fn row_summary(analysis: &Analysis, node: &NodeDiagnosis) -> String {
    if let Some((_, found)) = analysis.danger_of(node) {
        return danger::summary(found);
    }
    let csr = node.csr().and_then(|id| analysis.csr(id));
    let approved = || {
        csr.and_then(|csr| csr.facts.approver)
            .map_or("approved".to_owned(), |approver| format!("approved {}", by(approver)))
    };
    match (&node.situation, csr) {
        (Situation::Stuck { .. }, Some(csr)) => summary(csr),
        (Situation::Recovered(_), Some(csr)) if csr.got_through() => {
            format!("{}, then {}", summary(csr), approved())
        }
        (Situation::Recovered(_), Some(csr)) if csr.code().is_fault() => {
            format!("obsolete: {}", summary(csr))
        }
        (Situation::Recovered(_), _) => "obsolete request".to_owned(),
        (Situation::Approved(_), _) => approved(),
        (Situation::OnHost(finding, _), _) => story(analysis, finding).summary,
        (Situation::Quiet | Situation::Stuck { .. }, _) => "no request seen".to_owned(),
    }
}

/// "Fine, after a manual approval"
pub fn headline(analysis: &Analysis, node: &NodeDiagnosis) -> String {
    if let Some((_, found)) = analysis.danger_of(node) {
        return danger::sender_headline(found).to_owned();
    }
    let by_hand = node
        .csr()
        .and_then(|id| analysis.csr(id)?.facts.approver)
        .is_some_and(|approver| approver.is_manual());
    match node.situation {
        Situation::Stuck { expires: Some(expires), .. } if node.status == Status::AtRisk => {
            format!("At risk, until {}", expires.date_and_minute())
        }
        Situation::Recovered(_) if by_hand => "Fine, after a manual approval".to_owned(),
        Situation::Recovered(_) => "Fine, after a delay".to_owned(),
        _ => node.status.word().to_owned(),
    }
}

pub fn why(analysis: &Analysis, node: &NodeDiagnosis) -> Option<Claim> {
    match (analysis.danger_of(node), node.own_finding()) {
        (Some((csr, found)), _) => Some(danger::named_claim(csr, found)),
        (None, Some(finding)) => Some(finding_claim(analysis, finding)),
        (None, None) => analysis.csr(node.csr()?).map(explanation),
    }
}

/// What to do next. A request's remedies have their own place, so only a cause on the host gives several steps.
pub fn next_steps(analysis: &Analysis, node: &NodeDiagnosis) -> Vec<Step> {
    match (analysis.danger_of(node), &node.situation) {
        (Some((csr, _)), _) => Vec::from_iter(next_step(csr)),
        (None, Situation::Stuck { csr, .. }) => Vec::from_iter(analysis.csr(*csr).and_then(next_step)),
        (None, Situation::OnHost(finding, _)) => {
            group::remedy(analysis, &[finding]).map(Remedy::into_steps).unwrap_or_default()
        }
        (None, Situation::Recovered(_) | Situation::Approved(_) | Situation::Quiet) => Vec::new(),
    }
}
