//! The bug report: what runs, what went wrong, and the lines that show it.

use itertools::Itertools;

use super::findings::is_in_scope;
use super::lines::{self, clipped};
use super::overview::header;
use crate::diagnosis::{Analysis, Code, FindingGroup, Scope, Status};
use crate::evidence::ClusterFact;
use crate::explain::{self, Citation, defect, group};
use crate::history::{Basis, History};
use crate::report::view::{BugFault, BugView, Quote};

/// A bug is about one thing, so the first few are plenty.
const MOST_FAULTS: usize = 5;
const MOST_QUOTES: usize = 6;
const MOST_LINES: usize = 16;

pub fn bug(analysis: &Analysis, scope: Scope) -> BugView {
    let in_scope = |group: &FindingGroup| {
        let findings =
            group.findings.iter().filter(|it| is_in_scope(analysis, scope, it)).cloned().collect_vec();
        (!findings.is_empty()).then(|| FindingGroup { findings, ..group.clone() })
    };
    let groups =
        analysis.groups().iter().filter(|group| !matches!(group.code, Code::Superseded | Code::NoCsrSeen));
    let mut groups = groups.filter_map(in_scope).collect_vec();
    // What has passed is reported only if it is all there is, or if it is known to be a defect.
    if groups.iter().any(|group| group.status != Status::Fine) {
        groups.retain(|group| {
            group.status != Status::Fine || !defect::matched(analysis, &group.findings).is_empty()
        });
    }
    let faults = groups.iter().take(MOST_FAULTS).filter_map(|group| fault(analysis, group)).collect_vec();
    BugView {
        title: faults.first().map_or_else(|| explain::headline(analysis).0, |fault| fault.title.clone()),
        versions: versions(analysis),
        more: groups.len() - faults.len(),
        faults,
    }
}

fn versions(analysis: &Analysis) -> Vec<(&'static str, String)> {
    let (history, header) = (&analysis.history, header(analysis));
    let network =
        history.fact(|fact| if let ClusterFact::NetworkType(name) = fact { Some(name) } else { None });
    let has_approver = history.topology.has_machine_approver();
    let versions = [
        ("OpenShift", has_approver.then(|| header.version.unwrap_or_else(|| "not shown".to_owned()))),
        ("Platform", header.platform),
        ("Control plane", history.is_hosted().then(|| "hosted".to_owned())),
        ("Network", network.map(|(name, _)| name.clone())),
        ("Approver's rules", has_approver.then(|| header.rules.to_string())),
        ("Gathered", header.gathered.map(|time| time.date_and_minute())),
        ("csrlens", Some(env!("CARGO_PKG_VERSION").to_owned())),
    ];
    versions
        .into_iter()
        .filter_map(|(what, version)| Some((what, version.filter(|it| !it.is_empty())?)))
        .collect()
}

fn fault(analysis: &Analysis, group: &FindingGroup) -> Option<BugFault> {
    let history = &analysis.history;
    let claims = group::claims(analysis, &group.findings.iter().collect_vec());
    let citations =
        claims.iter().flat_map(|claim| &claim.citations).map(|cited| cited.clone().located(history));
    let citations = citations.unique_by(|cited| (cited.origin.source.clone(), cited.lines));
    Some(BugFault {
        title: group::title(analysis, group),
        expected: explain::expected(analysis, group.findings.first()?),
        basis: claims.iter().map(|claim| claim.basis).max().unwrap_or(Basis::Unknown),
        quotes: citations.filter_map(|cited| quote(history, &cited)).take(MOST_QUOTES).collect(),
        actual: claims.into_iter().take(MOST_QUOTES).map(|claim| claim.text).collect(),
    })
}

fn quote(history: &History, cited: &Citation) -> Option<Quote> {
    let source = history.evidence.source(&cited.origin.source)?;
    let range = cited.lines.0..=cited.lines.1;
    let mut shown = Vec::new();
    if !cited.is_absent {
        // The lines of a field in JSON stop short of the bracket that closes it.
        let closing = cited.lines.1.saturating_add(1);
        lines::visit(history, source, cited.lines.0..=closing, &mut |number, line| {
            let closes = number == closing && shown.len() > 1 && line.trim_start().starts_with([']', '}']);
            shown.extend((range.contains(&number) || closes).then(|| clipped(line)));
        });
    }
    let margin = shown.iter().map(|line| line.len() - line.trim_start_matches(' ').len()).min().unwrap_or(0);
    let is_cut = shown.len() > MOST_LINES;
    let kept = shown.iter().take(MOST_LINES).map(|line| line.get(margin..).unwrap_or_default().to_owned());
    let lines = kept.chain(is_cut.then(|| "…".to_owned())).collect_vec();
    (cited.is_absent || !lines.is_empty()).then(|| Quote { place: cited.link_label(), lines })
}
