//! The lines of a file as they are shown: its own text, or what its evidence says where that is gone.

use std::collections::{BTreeSet, HashMap};
use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::diagnosis::Diagnosed;
use crate::evidence::Source;
use crate::history::{History, LineRef};

const MAX_LINE_CHARS: usize = 4000;

/// Visits at least the lines in `range`, in order. What was not kept of a large file is left out.
pub(super) fn visit(
    history: &History,
    source: &Source,
    range: RangeInclusive<u32>,
    visit: &mut dyn FnMut(u32, &str),
) {
    let logs = history.evidence.audit.iter().filter(|log| log.source == source.path);
    let audit = logs.flat_map(|log| &log.value.events);
    let audit = audit.filter_map(|event| Some((event.origin.line, event.text.as_deref()?)));
    let Some(text) = &source.text else {
        let logs = history.latest.logs.iter().enumerate().filter(|(_, log)| log.source == source.path);
        let lines =
            logs.flat_map(|(log, all)| (0..all.events.len()).map(move |event| LineRef { log, event }));
        let audit = audit.map(|(number, text)| (number, text.to_owned()));
        let lines = lines.filter_map(|line| reprint(history, line)).chain(audit).sorted();
        return lines.for_each(|(number, text)| visit(number, &text));
    };
    // The audit events of a paste are kept apart from its text.
    let audit: HashMap<_, _> = audit.collect();
    text.visit(&|block| block.start() <= range.end() && range.start() <= block.end(), &mut |number, line| {
        let line = audit.get(&number).unwrap_or(&line);
        if !line.is_empty() {
            visit(number, line);
        }
    });
}

pub(super) fn clipped(text: &str) -> String {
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
    let number_of = |line: &LineRef| history.event(*line).map(|event| event.line);
    let mut texts = HashMap::new();
    for (at, lines) in lines.iter().into_group_map_by(|line| line.log) {
        let log = history.latest.logs.get(at).filter(|log| !log.excerpt);
        let Some(text) = log.and_then(|log| history.evidence.source(&log.source)?.text.as_ref()) else {
            continue;
        };
        let wanted: BTreeSet<u32> = lines.into_iter().filter_map(number_of).collect();
        text.visit(&|block| wanted.range(block.clone()).next().is_some(), &mut |number, line| {
            texts.extend(wanted.contains(&number).then(|| ((at, number), clipped(line))));
        });
    }
    let text_of = |line: &LineRef| {
        let original = number_of(line).and_then(|number| texts.get(&(line.log, number)).cloned());
        original.or_else(|| reprint(history, *line).map(|(_, text)| text)).unwrap_or_default()
    };
    lines.iter().map(text_of).collect()
}
