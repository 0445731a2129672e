//! The first screen.

use itertools::Itertools;

use super::timeline::{approver_lane, mark_of, pending_mark};
use super::{coverage, findings};
use crate::diagnosis::{Analysis, Diagnosed, Kind, NodeDiagnosis, Situation};
use crate::evidence::{ClusterFact, VersionSource};
use crate::explain;
use crate::history::ReleaseSource;
use crate::report::view::{ClusterHeader, CsrRow, MarkKind, NodeRow, Overview, Span};

pub fn overview(analysis: &Analysis) -> Overview {
    let history = &analysis.history;
    let (headline, status) = explain::cluster::headline(analysis);
    let times = analysis.facts.iter().filter_map(|facts| facts.created);
    let clock = Span::around(times).map(|span| history.now.map_or(span, |now| span.union(Span::at(now))));
    let nodes =
        analysis.nodes.iter().sorted_by_key(|node| (node.status, !node.has_findings(), node.csrs.is_empty()));
    let loose = |other: bool| {
        let csrs = analysis
            .csrs()
            .filter(|csr| csr.facts.node.is_none() && (csr.facts.kind == Some(Kind::Other)) == other);
        csrs.map(csr_row).sorted_by_key(|row| row.status).collect()
    };
    Overview {
        cluster: header(analysis),
        headline,
        status,
        notices: explain::cluster::notices(history),
        findings: findings::findings(analysis),
        clock,
        approver: approver_lane(analysis, clock),
        nodes: nodes.map(|node| node_row(analysis, node, clock)).collect(),
        unplaced_csrs: loose(false),
        other_csrs: loose(true),
        coverage: coverage::rows(history),
        problems: history.latest.problems.clone(),
    }
}

fn header(analysis: &Analysis) -> ClusterHeader {
    let (history, found) = (&analysis.history, &analysis.history.release);
    let full_version =
        found.version.clone().filter(|_| found.source != ReleaseSource::Version(VersionSource::Kubelet));
    ClusterHeader {
        name: history
            .fact(|fact| if let ClusterFact::Name(name) = fact { Some(name.clone()) } else { None })
            .map(|(name, _)| name),
        platform: history
            .fact(|fact| if let ClusterFact::Platform(name) = fact { Some(name) } else { None })
            .map(|(name, _)| match &**name {
                "None" => "no platform".to_owned(),
                "VSphere" => "vSphere".to_owned(),
                _ => name.clone(),
            }),
        version: full_version.or(found.exact().map(|release| release.to_string())),
        rules: history.rules.release,
        release_note: explain::cluster::release(history),
        gathered: history.gather.map(|gather| gather.end),
        year_guessed: history.year_guessed,
    }
}

fn node_row(analysis: &Analysis, node: &NodeDiagnosis, clock: Option<Span>) -> NodeRow {
    let history = &analysis.history;
    let csrs = || analysis.csrs_of(node);
    let deciding = node.csr().and_then(|id| analysis.csr(id));
    let since = if let Situation::Stuck { since, .. } = node.situation { analysis.csr(since) } else { None };

    let events =
        if node.csrs.is_empty() && !node.has_findings() { Vec::new() } else { analysis.timeline(node) };
    let marks = events.iter().filter_map(|event| mark_of(analysis, event, None));
    let marks = marks
        .filter(|mark| !matches!(mark.kind, MarkKind::Requested | MarkKind::Pending | MarkKind::Restarted));
    let marks = pending_mark(analysis, node)
        .into_iter()
        .chain(marks)
        .filter(|mark| clock.is_some_and(|clock| clock.contains(mark.when.span().start)));

    let machine = history.machine_of(&node.name);
    let listed = machine
        .and_then(|machine| machine.addresses.as_ref())
        .into_iter()
        .chain(history.find_node(&node.name).and_then(|node| node.addresses.as_ref()));
    let requested = csrs().filter_map(|csr| csr.object()?.decoded()).flat_map(|request| request.names.all());
    let summary = explain::node::row_summary(analysis, node);
    let names = listed
        .flatten()
        .map(|address| &*address.value)
        .chain(requested)
        .chain(machine.map(|machine| &*machine.name))
        .chain([&*node.name]);
    let search = names.unique().chain(csrs().map(|csr| &*csr.facts.name)).join(" ");
    let search = format!("{search} {summary}").to_lowercase();
    let causes = csrs().filter(|csr| csr.code().is_fault() || csr.is_live() || csr.facts.leftover.is_some());
    let masks = csrs()
        .flat_map(|csr| &csr.diagnosis.also)
        .map(|finding| finding.code())
        .filter(|code| code.is_cluster_wide());
    let unexplained = explain::node::situation_title(node.situation).map(|_| explain::node::UNEXPLAINED);
    NodeRow {
        id: node.id,
        name: node.name.to_string(),
        status: node.status,
        kind: deciding.and_then(|csr| csr.facts.kind).map(|kind| kind.to_string()),
        summary,
        stuck_for: since.and_then(Diagnosed::age).filter(|age| age.seconds() > 0).map(|age| age.to_string()),
        csr: node.csr(),
        causes: causes
            .map(findings::filed_under)
            .chain(masks)
            .chain(unexplained)
            .unique()
            .map(|code| code.to_string())
            .collect(),
        marks: marks.collect(),
        search,
    }
}

pub fn csr_row(csr: Diagnosed) -> CsrRow {
    CsrRow {
        id: csr.id,
        name: explain::outcome::name(csr).to_string(),
        kind: csr.facts.kind.map(|kind| kind.to_string()),
        state: explain::outcome::state(csr),
        status: csr.status(),
        created: csr.facts.created,
        summary: explain::summary(csr),
    }
}
