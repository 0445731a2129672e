//! The first screen.

use itertools::Itertools;

use super::timeline::{approver_lane, mark_of, pending_mark};
use super::{coverage, findings};
use crate::diagnosis::{Analysis, Kind, NodeEntry, Situation, Subject};
use crate::evidence::{ClusterFact, VersionSource};
use crate::explain;
use crate::history::Told;
use crate::report::view::{ClusterHeader, CsrRow, MarkKind, NodeRow, Overview, Span};

pub fn overview(analysis: &Analysis) -> Overview {
    let history = &analysis.history;
    let (headline, status) = explain::cluster::headline(analysis);
    let times = analysis.csrs.iter().filter_map(|entry| entry.created);
    let clock = Span::around(times).map(|span| history.now.map_or(span, |now| span.union(Span::at(now))));
    let nodes =
        analysis.nodes.iter().sorted_by_key(|node| (node.status, !node.has_findings(), node.csrs.is_empty()));
    let loose = |other: bool| {
        let subjects = analysis.subjects().filter(|subject| {
            subject.entry.node.is_none() && (subject.entry.kind == Some(Kind::Other)) == other
        });
        subjects.map(csr_row).sorted_by_key(|row| row.status).collect()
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
        problems: history.evidence.problems.clone(),
    }
}

fn header(analysis: &Analysis) -> ClusterHeader {
    let (history, found) = (&analysis.history, &analysis.history.release);
    let full_version = found.version.clone().filter(|_| found.told != Told::Version(VersionSource::Kubelet));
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

fn node_row(analysis: &Analysis, node: &NodeEntry, clock: Option<Span>) -> NodeRow {
    let history = &analysis.history;
    let subjects = || analysis.subjects_of(node);
    let deciding = node.csr().and_then(|id| analysis.subject(id));
    let since =
        if let Situation::Stuck { since, .. } = node.situation { analysis.subject(since) } else { None };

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
    let requested =
        subjects().filter_map(|subject| subject.csr()?.decoded()).flat_map(|request| request.names.all());
    let summary = explain::node::row_summary(analysis, node);
    let names = listed
        .flatten()
        .map(|address| &*address.value)
        .chain(requested)
        .chain(machine.map(|machine| &*machine.name))
        .chain([&*node.name]);
    let search = names.unique().chain(subjects().map(|subject| &*subject.entry.name)).join(" ");
    let search = format!("{search} {summary}").to_lowercase();
    let causes = subjects()
        .filter(|subject| subject.code().is_fault() || subject.is_live() || subject.entry.leftover.is_some());
    let masks = subjects()
        .flat_map(|subject| &subject.entry.diagnosis.also)
        .map(|reason| reason.code())
        .filter(|code| code.is_cluster_wide());
    let unexplained = explain::node::situation_title(node.situation).map(|_| explain::node::UNEXPLAINED);
    NodeRow {
        id: node.id,
        name: node.name.to_string(),
        status: node.status,
        kind: deciding.and_then(|subject| subject.entry.kind).map(|kind| kind.to_string()),
        summary,
        stuck_for: since.and_then(Subject::age).filter(|age| age.seconds() > 0).map(|age| age.to_string()),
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

pub fn csr_row(subject: Subject) -> CsrRow {
    CsrRow {
        id: subject.id,
        name: explain::outcome::name(subject).to_string(),
        kind: subject.entry.kind.map(|kind| kind.to_string()),
        state: explain::outcome::state(subject),
        status: subject.status(),
        created: subject.entry.created,
        summary: explain::summary(subject),
    }
}
