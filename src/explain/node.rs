//! Why a node has its status.

use super::commands::Commands;
use super::outcome::{by, name};
use super::words::{argument, value};
use super::{Claim, Step, danger, explanation, next_step, prose, summary, symptom};
use crate::diagnosis::{Analysis, Code, NodeDiagnosis, Situation, Status};
use crate::evidence::Topic;
use crate::history::{Basis, History, Support};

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
    match (node.situation, csr) {
        (Situation::Stuck { .. }, Some(csr)) => summary(csr),
        (Situation::Recovered(_), Some(csr)) if csr.got_through() => {
            format!("{}, then {}", summary(csr), approved())
        }
        (Situation::Recovered(_), Some(csr)) if csr.code().is_fault() => {
            format!("obsolete: {}", summary(csr))
        }
        (Situation::Recovered(_), _) => "obsolete request".to_owned(),
        (Situation::Approved(_), _) => approved(),
        (Situation::NeverRegistered(_), _) => "has its client certificate, and no Node".to_owned(),
        (Situation::Failing(failing), _) => symptom::summary(analysis, failing).unwrap_or_default(),
        (Situation::NeverAsked, _) => "Machine without a node; no request seen".to_owned(),
        (Situation::MachineFailed, _) => "Machine has failed".to_owned(),
        (Situation::NotReady, _) => "not Ready; no open request seen".to_owned(),
        (Situation::NotReadyThoughApproved(_), _) => "approved, and still not Ready".to_owned(),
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

/// The title of the finding for nodes that are in trouble without a stuck request.
pub fn situation_title(situation: Situation) -> Option<&'static str> {
    match situation {
        Situation::NeverAsked => Some("A Machine has no node, and no request for it was seen"),
        Situation::MachineFailed => Some("A Machine has failed"),
        Situation::NeverRegistered(_) => Some("A host has its client certificate and has not registered"),
        Situation::NotReady => Some("A node is not Ready, and no open request names it"),
        Situation::NotReadyThoughApproved(_) => {
            Some("A node is not Ready, although its requests went through")
        }
        Situation::Stuck { .. }
        | Situation::Recovered(_)
        | Situation::Approved(_)
        | Situation::Quiet
        | Situation::Failing(_) => None,
    }
}

pub fn why(analysis: &Analysis, node: &NodeDiagnosis) -> Option<Claim> {
    if let Some((csr, found)) = analysis.danger_of(node) {
        return Some(danger::named_claim(csr, found));
    }
    let history = &analysis.history;
    let csr = node.csr().and_then(|id| analysis.csr(id));
    let unlisted = (!history.is_complete(Topic::Csrs, &node.name))
        .then_some(" The list of CSRs is not complete, so a request of it may be among the missing.");
    match node.situation {
        Situation::Quiet => None,
        Situation::Failing(failing) => symptom::why(analysis, failing),
        Situation::Stuck { .. } | Situation::Recovered(_) | Situation::Approved(_) => csr.map(explanation),
        Situation::NeverRegistered(_) => {
            let text = prose![
                name(csr?),
                " was approved, yet there is no Node named ",
                value(&node.name),
                ". The kubelet registers right after, so it has only just been approved, is failing for another reason, or its Node was deleted."
            ];
            Some(Claim::supported(text, &csr?.request_support().and(Support::inference())))
        }
        Situation::NeverAsked => {
            let machine = history.machine_of(&node.name)?;
            let age = machine.age.max(history.now.zip(machine.created).map(|(now, created)| now - created));
            let age = age.map(|age| format!(", created {age} before the end of the input,"));
            let phase = machine.phase.as_deref().map(|phase| prose![" Its phase is ", value(phase), "."]);
            let text = prose![
                "Machine ",
                value(&machine.name),
                age,
                " has no node, and no CSR is for it.",
                phase,
                " Its host is still booting, failed to boot, or cannot reach the API server; approving cannot help until it asks.",
                unlisted
            ];
            Some(
                Claim::new(text, Basis::Inferred, Some(machine.origin.clone()))
                    .in_field(Some("status.nodeRef")),
            )
        }
        Situation::MachineFailed => {
            let machine = history.machine_of(&node.name)?;
            let text = prose![
                "Machine ",
                value(&machine.name),
                " is in the phase Failed, and no node or CSR is shown to be its own. Its host could not be created or is gone; approving will not fix that."
            ];
            Some(
                Claim::new(text, Basis::Inferred, Some(machine.origin.clone()))
                    .in_field(Some("status.phase")),
            )
        }
        Situation::NotReady => {
            let text = prose![
                value(&node.name),
                " is not Ready, and no open CSR in the input names it. ",
                match &node.alias {
                    Some(alias) => prose!["A host goes by ", value(alias), ", and may be this one after its name changed."],
                    None if analysis.has_nameless => "One of the pending requests whose node is not shown may be its own, as after an expired certificate.".into(),
                    None => "A kubelet whose certificate has expired asks for a new one, so the cause probably lies elsewhere.".into(),
                },
                unlisted
            ];
            Some(Claim::supported(text, &readiness(history, node)))
        }
        Situation::NotReadyThoughApproved(_) => {
            let doubt = " A pending request whose node is not shown may be its own too.";
            let text = prose![
                "The certificates that ",
                value(&node.name),
                " asked for were issued, the last through ",
                name(csr?),
                ". It is still starting, or is not Ready for another reason.",
                analysis.has_nameless.then_some(doubt),
                unlisted
            ];
            Some(Claim::supported(text, &readiness(history, node).and(csr?.request_support())))
        }
    }
}

fn readiness(history: &History, node: &NodeDiagnosis) -> Support {
    let shown = history.find_node(&node.name).map(|node| Support::field(&node.origin, "status.conditions"));
    shown.into_iter().fold(Support::inference(), Support::and)
}

pub fn step(analysis: &Analysis, node: &NodeDiagnosis) -> Option<Step> {
    if let Some((csr, _)) = analysis.danger_of(node) {
        return next_step(csr);
    }
    match node.situation {
        Situation::Stuck { csr, .. } => next_step(analysis.csr(csr)?),
        Situation::Failing(failing) => symptom::step(analysis, failing),
        Situation::NeverAsked | Situation::MachineFailed => {
            let machine = analysis.history.machine_of(&node.name)?;
            Some(Step::offer(
                if node.situation == Situation::MachineFailed {
                    "Read the Machine's error message."
                } else {
                    "Look at the host's console, and at the Machine's events."
                },
                Commands::new(&analysis.history.topology).machines("describe", Some(machine), ""),
            ))
        }
        Situation::NotReady if node.alias.is_some() => {
            Some(Step::run("On the host, over SSH, check that it still has its Node's name.", "hostname"))
        }
        Situation::NeverRegistered(_) | Situation::NotReady => Some(Step::run(
            "On the host, over SSH, read the kubelet's log.",
            Commands::new(&analysis.history.topology).kubelet_log(),
        )),
        Situation::NotReadyThoughApproved(_) => {
            let describe = format!("describe node {}", argument(&node.name, "NODE"));
            let commands = Commands::new(&analysis.history.topology);
            Some(Step::run("Read the reason in the Node's conditions.", commands.cluster(&describe)))
        }
        Situation::Recovered(_) | Situation::Approved(_) | Situation::Quiet => None,
    }
}

/// The code under which a node without a stuck request is filed.
pub const UNEXPLAINED: Code = Code::InsufficientEvidence;
