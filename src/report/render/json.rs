//! The JSON report. Scripts rely on its names.

use serde::Serialize;

use super::escape::json_document;
use super::options::Options;
use super::{json_audit, json_findings, json_forecast, json_symptoms};
use crate::approval::{Decision, Verdict, decide};
use crate::diagnosis::{
    Analysis, Approver, CaseVerdict, Code, Diagnosed, Kind, NodeDiagnosis, NodeForecast, Reached, Situation,
    State,
};
use crate::evidence::{AltNames, Certificate, Csr};
use crate::explain;
use crate::history::Moment;
use crate::report::build;
use crate::report::view::{AdviceCode, Basis, Citation, EventView, Problem, Scope, Status, Time, When};

const SCHEMA: u32 = 1;

#[derive(Serialize)]
struct Report<'a> {
    schema: u32,
    verdict: CaseVerdict,
    summary: String,
    notices: Vec<String>,
    cluster: ClusterJson<'a>,
    findings: Vec<json_findings::FindingJson<'a>>,
    nodes: Vec<NodeJson<'a>>,
    csrs: Vec<RequestJson<'a>>,
    symptoms: Vec<json_symptoms::SymptomJson<'a>>,
    #[serde(flatten)]
    audit: json_audit::OfCase<'a>,
    forecast: json_forecast::ClusterForecastJson<'a>,
    problems: &'a [Problem],
    #[serde(skip_serializing_if = "Option::is_none")]
    what_if: Option<WhatIfJson>,
}

#[derive(Serialize)]
struct ClusterJson<'a> {
    name: Option<&'a str>,
    id: Option<&'a str>,
    platform: Option<&'a str>,
    release: Option<String>,
    serving_approver: Option<&'static str>,
    causes: Vec<String>,
    rules: String,
    release_note: String,
    gathered: Option<String>,
    unknown_log_lines: u64,
}

#[derive(Serialize)]
struct NodeJson<'a> {
    name: &'a str,
    status: Status,
    cause: Option<String>,
    dangerous_csr: Option<&'a str>,
    reached: Option<Reached>,
    change: Option<&'static str>,
    summary: String,
    at_risk_until: Option<String>,
    forecast: json_forecast::NodeForecastJson,
    timeline: Vec<Happened>,
}

#[derive(Serialize)]
struct Happened {
    time: Option<String>,
    until: Option<String>,
    text: String,
    basis: Basis,
}

#[derive(Serialize)]
struct RequestJson<'a> {
    name: &'a str,
    node: Option<&'a str>,
    kind: Option<Kind>,
    state: State,
    deleted: bool,
    approved_by: Option<&'static str>,
    #[serde(flatten)]
    audit: json_audit::OfCsr<'a>,
    cause: String,
    basis: Basis,
    superseded_by: Option<&'a str>,
    explanation: String,
    danger: Option<String>,
    advice: Option<AdviceCode>,
    advice_reason: Option<String>,
    replay: Option<Replay>,
    contributing: Vec<String>,
    evidence: Vec<Cited>,
    created: Option<String>,
    request: Option<DecodedJson<'a>>,
    certificate: Option<IssuedJson<'a>>,
}

#[derive(Serialize)]
struct Replay {
    verdict: Verdict,
    rule: Option<&'static str>,
    retried: bool,
}

#[derive(Serialize)]
struct Cited {
    source: String,
    line: u32,
    field: Option<String>,
    lines: (u32, u32),
    absent: bool,
}

#[derive(Serialize)]
struct NamesJson<'a> {
    common_name: Option<&'a str>,
    dns_names: &'a [String],
    ip_addresses: &'a [String],
}

#[derive(Serialize)]
struct DecodedJson<'a> {
    requester: Option<&'a str>,
    signer: Option<&'a str>,
    usages: Option<&'a [String]>,
    key: Option<&'a str>,
    #[serde(flatten)]
    names: NamesJson<'a>,
}

#[derive(Serialize)]
struct IssuedJson<'a> {
    issuer: &'a str,
    not_before: String,
    not_after: String,
    #[serde(flatten)]
    names: NamesJson<'a>,
}

#[derive(Serialize)]
struct WhatIfJson {
    assumptions: Vec<String>,
    summary: String,
    freed: Vec<String>,
    answers: Vec<AnswerJson>,
}

#[derive(Serialize)]
struct AnswerJson {
    node: String,
    answer: String,
}

pub fn json(analysis: &Analysis, options: &Options) -> String {
    let history = &analysis.history;
    let (scope, nodes) = (options.scope, analysis.nodes_in(options.scope));
    let has_node = |name: &str| {
        scope == Scope::Everything || nodes.binary_search_by(|node| (*node.name).cmp(name)).is_ok()
    };
    let csrs = || analysis.csrs().filter(|csr| scope.covers(*csr, &has_node));
    let assumed = (!options.scenario.is_empty()).then(|| history.moment(options.scenario));
    let mut forecast = analysis.forecast();
    forecast.retain(|node| scope.node().is_none_or(|id| node.id == Some(id)));
    let identity = build::Identity::of(history);
    let report = Report {
        schema: SCHEMA,
        verdict: analysis.verdict,
        summary: explain::headline(analysis).0,
        notices: options
            .notices
            .iter()
            .chain(&explain::overview::cluster::notices(analysis))
            .map(ToString::to_string)
            .collect(),
        cluster: ClusterJson {
            name: identity.name,
            id: identity.id,
            platform: identity.platform,
            release: identity.release,
            serving_approver: serving_approver(analysis),
            causes: analysis.cluster.iter().map(|finding| finding.code().to_string()).collect(),
            rules: history.rules.release.to_string(),
            release_note: explain::overview::cluster::release(history).text.to_string(),
            gathered: history.gather.map(|gather| gather.end.to_string()),
            unknown_log_lines: history.latest.logs.iter().map(|log| u64::from(log.unknown_lines)).sum(),
        },
        findings: json_findings::all(analysis, scope),
        nodes: nodes.iter().map(|each| node(analysis, each, &forecast)).collect(),
        csrs: csrs().map(|csr| request(csr, assumed.as_ref())).collect(),
        symptoms: json_symptoms::all(analysis, scope),
        audit: json_audit::of_case(analysis, csrs(), has_node),
        forecast: json_forecast::cluster(history, &forecast),
        problems: &history.latest.problems,
        what_if: assumed.is_some().then(|| {
            let view = build::what_if(analysis, options.scenario);
            let freed = view
                .freed
                .iter()
                .filter_map(|id| analysis.node(*id))
                .map(|node| node.name.to_string())
                .collect();
            let answers = view.trials.into_iter().filter_map(|(node, trial)| {
                Some(AnswerJson { node, answer: trial.answer?.text.to_string() })
            });
            WhatIfJson {
                assumptions: view.assumptions,
                summary: view.summary,
                freed,
                answers: answers.collect(),
            }
        }),
    };
    json_document(&report)
}

fn node<'a>(analysis: &'a Analysis, node: &'a NodeDiagnosis, forecast: &[NodeForecast]) -> NodeJson<'a> {
    // A time with a placeholder for its year is given only where the report says so.
    let is_dated = |time: &Time| time.has_real_year() || analysis.history.year_guessed;
    let happened = |event: EventView| Happened {
        time: event.when.map(|when| when.span().start).filter(is_dated).map(|time| time.to_string()),
        until: event.when.filter(|when| !matches!(when, When::At(_))).map(|when| when.span().end.to_string()),
        text: event.claim.text.to_string(),
        basis: event.claim.basis,
    };
    let expires = if let Situation::Stuck { expires, .. } = node.situation { expires } else { None };
    NodeJson {
        name: &node.name,
        status: node.status,
        cause: analysis.cause_of(node).map(|code| code.to_string()),
        dangerous_csr: analysis.danger_of(node).map(|(csr, _)| &*csr.facts.name),
        reached: node.joining.reached(),
        change: node.change.map(Into::into),
        summary: explain::hosts::node::row_summary(analysis, node),
        at_risk_until: expires.filter(|_| node.status == Status::AtRisk).map(|time| time.to_string()),
        forecast: json_forecast::node(analysis, forecast, &node.name),
        timeline: build::events(analysis, node).into_iter().map(happened).collect(),
    }
}

fn request<'a>(csr: Diagnosed<'a>, assumed: Option<&Moment>) -> RequestJson<'a> {
    let (facts, explanation) = (csr.facts, explain::explanation(csr).located(csr.history()));
    let decision = match assumed {
        Some(moment) => csr
            .as_assumed(moment)
            .map(|object| decide(moment.rules, &object, &csr.history().world(moment, &object))),
        None => csr.diagnosis.replay,
    };
    let cited = |citation: Citation| Cited {
        source: citation.origin.source.to_string(),
        line: citation.origin.line,
        field: citation.field,
        lines: citation.lines,
        absent: citation.is_absent,
    };
    RequestJson {
        name: &facts.name,
        node: facts.node.as_deref(),
        kind: facts.kind,
        state: facts.state,
        deleted: facts.deleted,
        approved_by: facts.approver.map(approved_by),
        audit: json_audit::of_csr(csr),
        cause: csr.code().to_string(),
        basis: explanation.basis,
        superseded_by: facts
            .superseded_by
            .and_then(|id| csr.analysis.csr(id))
            .map(|later| &*later.facts.name),
        explanation: explanation.text.to_string(),
        danger: csr.danger().map(|danger| explain::danger::reason(csr, danger).to_string()),
        advice: csr.advice().map(|advice| advice.code()),
        advice_reason: csr.advice().map(|advice| explain::plan::reason(csr, advice).to_string()),
        replay: decision.map(|Decision { verdict, rule, retried }| Replay {
            verdict,
            rule: rule.map(Into::into),
            retried,
        }),
        contributing: csr.diagnosis.also.iter().map(|finding| finding.code().to_string()).collect(),
        evidence: explanation.citations.into_iter().map(cited).collect(),
        created: csr.object().and_then(|object| object.created).map(|time| time.to_string()),
        request: csr.object().and_then(decoded),
        certificate: csr.facts.certificate().map(issued),
    }
}

fn serving_approver(analysis: &Analysis) -> Option<&'static str> {
    let has_none = analysis.cluster.iter().any(|finding| finding.code() == Code::NoServingApprover);
    analysis.serving_approver().map(approved_by).or(has_none.then_some("none"))
}

fn approved_by(approver: Approver) -> &'static str {
    match approver {
        Approver::Machine => "machine-approver",
        Approver::ControllerManager => "kube-controller-manager",
        Approver::Wmco => "wmco",
        Approver::Oc | Approver::BootstrapHost | Approver::Console => "manual",
        Approver::Profiled(profile) => profile.code,
        Approver::Other => "other",
    }
}

fn names<'a>(common_name: Option<&'a str>, names: &'a AltNames) -> NamesJson<'a> {
    NamesJson { common_name, dns_names: &names.dns, ip_addresses: &names.ips }
}

fn decoded(csr: &Csr) -> Option<DecodedJson<'_>> {
    let request = csr.decoded()?;
    Some(DecodedJson {
        requester: csr.requester.as_deref(),
        signer: csr.signer.as_deref(),
        usages: csr.usages.as_deref(),
        key: request.key_type.as_deref(),
        names: names(request.subject.as_ref().map(|subject| &*subject.common_name), &request.names),
    })
}

fn issued(certificate: &Certificate) -> IssuedJson<'_> {
    IssuedJson {
        issuer: &certificate.issuer.common_name,
        not_before: certificate.validity.start.to_string(),
        not_after: certificate.validity.end.to_string(),
        names: names(Some(&certificate.subject.common_name), &certificate.names),
    }
}
