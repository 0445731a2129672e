use crate::diagnosis::{Analysis, Failing, Finding, NodeDiagnosis, Standing, cured_by};
use crate::evidence::{SymptomKind, Whereabouts};
use crate::explain::causes::prelude::*;
use crate::explain::hosts::symptom::seen;
use crate::explain::remedies::commands::Commands;
use crate::explain::requests::outcome::name;
use crate::explain::wording::claim::Claim;
use crate::history::PlacedSymptom;
use itertools::Itertools;

pub const DOC: Doc = Doc {
    title: "A kubelet has no valid certificate",
    meaning: "An error shows that, and no request in the input accounts for it.",
    evidence: "`tls: internal error`, `no serving certificate available`, `system:anonymous`, or an expired certificate.",
    remedy: "Read what the next step names.",
};

pub fn story(on: AboutHost, kind: &SymptomKind) -> Story {
    let failing = on.finding.symptom;
    Story {
        title: title(*kind),
        summary: failing.and_then(|failing| summary(on.analysis, failing)).unwrap_or_default(),
        one: failing.and_then(|failing| why(on.analysis, failing)).into(),
        many: Many::OwnClaims(claims),
        field: "status",
    }
}

fn claims(analysis: &Analysis, findings: &[&Finding]) -> Vec<Claim> {
    let claim =
        |finding: &&Finding| Some(Claim::supported(why(analysis, finding.symptom?)?, &finding.support));
    findings.iter().filter_map(claim).collect()
}

fn title(kind: SymptomKind) -> &'static str {
    match kind {
        SymptomKind::TlsInternalError | SymptomKind::NoServingCertificate => {
            "A kubelet has no serving certificate"
        }
        SymptomKind::ServingCertificateExpired => "A kubelet's serving certificate has expired",
        SymptomKind::Anonymous | SymptomKind::ClientCertificateExpired => {
            "A kubelet has no valid client certificate"
        }
        SymptomKind::OtherCertificateExpired => "A certificate has expired",
        SymptomKind::NotYetValid => "A certificate is not valid yet",
    }
}

/// A few words for a node's row.
fn summary(analysis: &Analysis, Failing { symptom, standing, .. }: Failing) -> Option<String> {
    let what = match analysis.history.symptoms().get(symptom)?.symptom.kind {
        SymptomKind::TlsInternalError | SymptomKind::NoServingCertificate => "no serving certificate",
        SymptomKind::ServingCertificateExpired => "serving certificate expired",
        SymptomKind::Anonymous | SymptomKind::ClientCertificateExpired => "no valid client certificate",
        SymptomKind::OtherCertificateExpired => "met an expired certificate",
        SymptomKind::NotYetValid => "a certificate is not valid yet",
    };
    let may_be_over = !matches!(standing, Standing::Holds | Standing::Indirect);
    Some(format!("{what}{}", if may_be_over { "; may be over" } else { "" }))
}

fn meaning(kind: SymptomKind) -> &'static str {
    match kind {
        SymptomKind::TlsInternalError | SymptomKind::NoServingCertificate => {
            "It has no serving certificate until its kubelet-serving CSR is approved, so logs, exec and metrics fail for its node."
        }
        SymptomKind::ServingCertificateExpired => {
            "Logs, exec and metrics fail for its node until a new kubelet-serving CSR is approved."
        }
        SymptomKind::Anonymous | SymptomKind::ClientCertificateExpired => {
            "Without a valid client certificate it cannot register or report its node. It gets one once it has asked and its request is approved."
        }
        SymptomKind::OtherCertificateExpired => {
            "The error does not show whose it is. After a long shutdown it is often the API server's or a kubelet's, and the kubelets then ask again with CSRs that need approval."
        }
        SymptomKind::NotYetValid => {
            "A clock is wrong, on the host that checked it or on the one that signed it."
        }
    }
}

fn why(analysis: &Analysis, failing: Failing) -> Option<Prose> {
    let placed = analysis.history.symptoms().get(failing.symptom)?;
    let mut text = prose![seen(placed), ". ", meaning(placed.symptom.kind)];
    text.say(match failing.standing {
        Standing::Holds => requests(analysis, failing, placed),
        Standing::Approved(id) => prose![
            "The error may be older than ",
            analysis.csr(id).map(name),
            ", after which it should be gone."
        ],
        Standing::NotAsking => {
            "No such request is pending, so the error may be over, or the kubelet is not asking.".into()
        }
        Standing::Ready => {
            "The Node is Ready, so the error may be from before it got its certificate.".into()
        }
        Standing::Indirect => Prose::default(),
    });
    Some(text)
}

/// Which requests of the input may be this kubelet's.
fn requests(analysis: &Analysis, failing: Failing, placed: &PlacedSymptom) -> Prose {
    let kind = cured_by(placed.symptom.kind);
    let is_asking = |node: &&NodeDiagnosis| {
        node.csr().and_then(|id| analysis.csr(id)).is_some_and(|csr| csr.is_live() && csr.facts.kind == kind)
    };
    let candidates = if placed.node.is_none() { &analysis.nodes[..] } else { &[] };
    let nodes: Vec<&str> = candidates.iter().filter(is_asking).map(|node| &*node.name).collect();
    match &placed.node {
        None if nodes.len() == 1 => prose!["It is probably ", list(&nodes), ", whose request is pending."],
        None if !nodes.is_empty() => prose!["Such requests are pending for ", list(&nodes), "."],
        _ if failing.has_nameless && kind == Some(Kind::Client) => {
            "A pending request whose node is not shown may be its own.".into()
        }
        Some(node) if analysis.history.is_complete(Topic::Csrs, node) => {
            "No such request of it is pending.".into()
        }
        _ => Prose::default(),
    }
}

pub fn remedies(on: AboutHost, _: &SymptomKind) -> Vec<Remedy> {
    let step = on.finding.symptom.and_then(|failing| step(on.analysis, failing));
    Vec::from_iter(step.map(|step| Remedy::repair("Find the request", [step])))
}

fn step(analysis: &Analysis, failing: Failing) -> Option<Step> {
    let history = &analysis.history;
    let (placed, commands) = (history.symptoms().get(failing.symptom)?, Commands::new(&history.topology));
    let kind = cured_by(placed.symptom.kind);
    let node = placed.node.as_deref();
    let add_csrs = |text: &str| Step::offer(text, commands.collect(Topic::Csrs));
    Some(match (failing.standing, node) {
        _ if placed.symptom.kind == SymptomKind::NotYetValid => {
            Step::run("Compare the clocks of the host and of the control plane.", "chronyc tracking")
        }
        (_, None) if matches!(placed.symptom.kubelet, Whereabouts::Address(_)) => Step::run(
            "Add the Nodes to name the node, and the CSRs to see what it is waiting for.",
            [Topic::Nodes, Topic::Csrs].into_iter().filter_map(|topic| commands.collect(topic)).join("; "),
        ),
        (Standing::Approved(_) | Standing::NotAsking, Some(node)) if kind == Some(Kind::Serving) => {
            Step::run(
                "Call the kubelet again. If it answers, the error is over.",
                commands
                    .cluster(&format!("get --raw /api/v1/nodes/{}/proxy/healthz", argument(node, "NODE"))),
            )
        }
        (Standing::Holds, _) if kind == Some(Kind::Client) && failing.has_nameless => {
            add_csrs("Add the CSR objects, which show the node that each request is for.")
        }
        _ if !history.is_complete(Topic::Csrs, node.unwrap_or_default()) => {
            add_csrs("Add the CSRs, to see which are pending and why.")
        }
        (_, None) if kind == Some(Kind::Serving) => Step::run(
            "Find the node of the Pod that the command was for.",
            commands.cluster("get pod POD -n NAMESPACE -o wide"),
        ),
        _ => Step::run(
            "On the host, over SSH, read what the kubelet says of its certificates.",
            commands.kubelet_log() + " | grep -i certificate",
        ),
    })
}
