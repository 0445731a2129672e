//! The evidence viewer: the file index, and a window onto one file.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use crate::diagnosis::{Analysis, Diagnosed};
use crate::evidence::{AuditEvent, Source};
use crate::explain::count;
use crate::history::{History, LineRef};
use crate::report::view::{FileIndex, FileRow, SourceLine, SourceQuery, SourceUse, SourceWindow};

const MAX_FILES: usize = 300;
const WINDOW: usize = 200;
const MAX_LINE_CHARS: usize = 4000;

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
    let reprinted = if source.text.is_none() { reprint_all(history, source) } else { Vec::new() };
    let mut lines: Vec<(u32, &str)> = match &source.text {
        Some(text) => (1..).zip(text.lines()).collect(),
        None => reprinted.iter().map(|(number, text)| (*number, &**text)).collect(),
    };
    // The audit events of a paste are kept apart from its text.
    for event in audit_events(history, source).filter(|_| source.text.is_some()) {
        let place = lines.get_mut((event.origin.line as usize).wrapping_sub(1));
        place.into_iter().zip(&event.text).for_each(|((_, line), text)| *line = text);
    }
    let citation = query.citation.clone().located(history);
    let cited = citation.lines.0..=citation.lines.1;

    let own = query.only_csr.and_then(|id| analysis.csr(id)).map(|csr| {
        let origins = log_lines(csr).into_iter().filter_map(|line| history.origin_of(line));
        origins.filter(|line| line.source == source.path).map(|line| line.line).collect::<HashSet<_>>()
    });
    let find = query.find.to_lowercase();
    // What was not kept of a large file is blank, and would only be in the way.
    lines.retain(|(number, text)| {
        !text.is_empty()
            && own.as_ref().is_none_or(|own| own.contains(number))
            && (find.is_empty() || text.to_lowercase().contains(&find))
    });
    let centre = lines.partition_point(|(number, _)| *number < query.around.unwrap_or(*cited.start()));
    let start = centre.saturating_sub(WINDOW / 2).min(lines.len().saturating_sub(WINDOW));
    let number_at = |at: usize| lines.get(at).map(|(number, _)| *number);
    let shown = lines.iter().skip(start).take(WINDOW);
    Some(SourceWindow {
        path: source.path.clone(),
        lines: shown
            .map(|(number, text)| SourceLine {
                number: *number,
                text: clipped(text),
                cited: cited.contains(number),
            })
            .collect(),
        earlier: start.checked_sub(1).and_then(number_at),
        later: number_at(start + WINDOW),
        is_log: history.latest.logs.iter().any(|log| log.source == source.path),
        note: (source.text.is_none() && source.used != SourceUse::Used)
            .then(|| format!("This file was {}, so its text was not kept.", source.used))
            .or(citation.absent_field().map(|field| format!("This copy of the object has no {field}."))),
    })
}

/// Every file of a shared case, one after another.
pub fn all_text(analysis: &Analysis) -> String {
    let history = &analysis.history;
    let file = |source: &Source| {
        let lines = || {
            reprint_all(history, source)
                .into_iter()
                .map(|(number, text)| format!("{number}: {text}"))
                .join("\n")
        };
        format!("== {}\n{}\n", source.path, source.text.as_deref().map_or_else(lines, str::to_owned))
    };
    history.evidence.sources.iter().map(file).join("\n")
}

fn reprint_all(history: &History, source: &Source) -> Vec<(u32, String)> {
    let logs = history.latest.logs.iter().enumerate().filter(|(_, log)| log.source == source.path);
    let lines = logs.flat_map(|(log, all)| (0..all.events.len()).map(move |event| LineRef { log, event }));
    let audit = audit_events(history, source)
        .filter_map(|event| Some((event.origin.line, event.text.as_deref()?.to_owned())));
    lines.filter_map(|line| reprint(history, line)).chain(audit).sorted().collect()
}

fn audit_events<'a>(history: &'a History, source: &'a Source) -> impl Iterator<Item = &'a AuditEvent> {
    let logs = history.evidence.audit.iter().filter(|log| log.source == source.path);
    logs.flat_map(|log| &log.value.events).map(|event| &**event)
}

fn clipped(text: &str) -> String {
    let mut letters = text.chars();
    let kept: String = letters.by_ref().take(MAX_LINE_CHARS).collect();
    if letters.next().is_some() { kept + " …" } else { kept }
}

pub(super) fn log_lines(csr: Diagnosed) -> Vec<LineRef> {
    let attempts = csr.all_attempts().iter().flat_map(|attempt| attempt.lines.iter().copied());
    attempts
        .chain(csr.mentions().map(|(line, _)| line))
        .sorted_by_key(|line| csr.history().time_of(*line))
        .collect()
}

/// A log line from its pattern, for evidence that holds no original text.
fn reprint(history: &History, line: LineRef) -> Option<(u32, String)> {
    let event = history.event(line)?;
    let time = history.time_of(line).map(|time| time.format("%m%d %H:%M:%S%.3f ")).unwrap_or_default();
    Some((
        event.line,
        format!("{}{time}{}", event.severity.map(String::from).unwrap_or_default(), event.statement),
    ))
}

/// The text of each line, with one pass over each file.
pub(super) fn line_text(history: &History, lines: &[LineRef]) -> Vec<String> {
    let mut texts = HashMap::new();
    for (log, lines) in lines.iter().into_group_map_by(|line| line.log) {
        let text = history
            .latest
            .logs
            .get(log)
            .filter(|log| !log.excerpt)
            .and_then(|log| history.evidence.source(&log.source)?.text.as_deref());
        let Some(text) = text else { continue };
        let mut rest = memchr::memchr_iter(b'\n', text.as_bytes()).map(|end| end + 1);
        let (mut number, mut offset) = (1, Some(0));
        for (wanted, line) in
            lines.into_iter().filter_map(|line| Some((history.event(*line)?.line as usize, *line))).sorted()
        {
            if wanted > number {
                (offset, number) = (rest.nth(wanted - number - 1), wanted);
            }
            texts.extend(
                offset
                    .and_then(|offset| text.get(offset..)?.lines().next())
                    .map(|text| (line, clipped(text))),
            );
        }
    }
    lines
        .iter()
        .map(|line| {
            texts.remove(line).or_else(|| reprint(history, *line).map(|(_, text)| text)).unwrap_or_default()
        })
        .collect()
}
