//! The evidence viewer: the file index, and a window onto one file.

use std::collections::HashSet;

use itertools::Itertools;

use super::lines::{self, clipped, log_lines};
use crate::diagnosis::Analysis;
use crate::evidence::Source;
use crate::explain::count;
use crate::history::History;
use crate::report::view::{FileIndex, FileRow, SourceLine, SourceQuery, SourceUse, SourceWindow};

const MAX_FILES: usize = 300;
const WINDOW: usize = 200;

pub fn file_index(history: &History, find: &str) -> FileIndex {
    let evidence = &history.evidence;
    let with =
        |used| evidence.sources.iter().filter(|source| source.used == used).map(|source| source.files).sum();
    let find = find.to_lowercase();
    let matching = evidence.sources.iter().filter(|source| source.path.to_lowercase().contains(&find));
    let matching = matching.sorted_by_key(|source| (source.used != SourceUse::Unreadable, source.used));
    let row = |source: &Source| {
        let problem = evidence
            .problems
            .iter()
            .find(|problem| problem.source == source.path)
            .map(|problem| problem.message.clone());
        let unknown: usize = evidence
            .logs
            .iter()
            .filter(|log| log.source == source.path)
            .map(|log| log.unknown_lines as usize)
            .sum();
        let note =
            problem.or((unknown > 0).then(|| format!("{} not understood", count(unknown, "log line"))));
        FileRow { path: source.path.clone(), bytes: source.bytes, used: source.used, note }
    };
    FileIndex {
        used: with(SourceUse::Used),
        skipped: with(SourceUse::Skipped),
        unreadable: with(SourceUse::Unreadable),
        matching: matching.len(),
        files: matching.take(MAX_FILES).map(row).collect(),
    }
}

pub fn source_window(analysis: &Analysis, query: &SourceQuery) -> Option<SourceWindow> {
    let history = &analysis.history;
    let origin = &query.citation.origin;
    let source = history.evidence.source(&origin.source)?;
    let citation = query.citation.clone().located(history);
    let cited = citation.lines.0..=citation.lines.1;

    let own = query.only_csr.and_then(|id| analysis.csr(id)).map(|csr| {
        let origins = log_lines(csr).into_iter().filter_map(|line| history.origin_of(line));
        origins.filter(|line| line.source == source.path).map(|line| line.line).collect::<HashSet<_>>()
    });
    let find = query.find.to_lowercase();
    let mut numbers = Vec::new();
    lines::visit(history, source, 0..=u32::MAX, &mut |number, text| {
        let is_own = own.as_ref().is_none_or(|own| own.contains(&number));
        numbers
            .extend((is_own && (find.is_empty() || text.to_lowercase().contains(&find))).then_some(number));
    });
    let centre = numbers.partition_point(|number| *number < query.around.unwrap_or(*cited.start()));
    let start = centre.saturating_sub(WINDOW / 2).min(numbers.len().saturating_sub(WINDOW));
    let number_at = |at: usize| numbers.get(at).copied();
    let mut wanted = numbers.iter().skip(start).take(WINDOW).peekable();
    let range = number_at(start).unwrap_or(0)..=number_at(start + WINDOW).unwrap_or(u32::MAX);
    let mut shown = Vec::new();
    lines::visit(history, source, range, &mut |number, text| {
        let line = |_| SourceLine { number, text: clipped(text), cited: cited.contains(&number) };
        shown.extend(wanted.next_if_eq(&&number).map(line));
    });
    let mut audit_logs = history.evidence.audit.iter().filter(|log| log.source == source.path);
    // The events of a shared case have no text of their own, and are described instead.
    let is_sifted = audit_logs.any(|log| log.events.iter().any(|event| event.text.is_some()));
    Some(SourceWindow {
        path: source.path.clone(),
        lines: shown,
        earlier: start.checked_sub(1).and_then(number_at),
        later: number_at(start + WINDOW),
        is_log: history.latest.logs.iter().any(|log| log.source == source.path),
        note: (source.text.is_none() && source.used != SourceUse::Used)
            .then(|| format!("This file was {}, so its text was not kept.", source.used))
            .or(citation.absent_field().map(|field| format!("This copy of the object has no {field}.")))
            .or(is_sifted.then(|| {
                "Of an audit log, only the events and fields that bear on CSRs are kept.".to_owned()
            })),
    })
}

/// Every file of a shared case, one after another.
pub fn all_text(analysis: &Analysis) -> String {
    let history = &analysis.history;
    let file = |source: &Source| {
        let mut text = source.text.as_ref().map(ToString::to_string).unwrap_or_default();
        if source.text.is_none() {
            lines::visit(history, source, 0..=u32::MAX, &mut |number, line| {
                text += &format!("{number}: {line}\n")
            });
        }
        format!("== {}\n{text}\n", source.path)
    };
    history.evidence.sources.iter().map(file).join("\n")
}
