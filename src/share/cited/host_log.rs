//! Writes a shared host log out as text, so that its citations can be opened.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::evidence::{HostLog, LineKind, LogPoint, Stamp};

/// One line for each line that the log cites. Points the log at them.
pub fn describe(log: &mut HostLog) -> String {
    let mut lines: BTreeMap<u32, (LogPoint, Vec<String>)> = BTreeMap::new();
    let mut note =
        |point: LogPoint, words| lines.entry(point.order).or_insert((point, Vec::new())).1.push(words);
    note(log.first, "(first line)".to_owned());
    for run in &log.runs {
        let name = match run.kind {
            LineKind::Progress(progress) => progress.to_string(),
            LineKind::Trouble(trouble) => trouble.to_string(),
        };
        if run.first.order != run.last.order {
            note(run.first, format!("{name}, the first of {}", run.count));
        }
        let error = run.error.quote.clone().or(run.error.kind.map(|kind| kind.to_string()));
        note(run.last, [name].into_iter().chain(error).join(": ").replace('\n', " "));
    }
    note(log.last, "(last line)".to_owned());
    let numbers: BTreeMap<u32, u32> = lines.keys().copied().zip(1..).collect();
    let of_runs = log.runs.iter_mut().flat_map(|run| [&mut run.first, &mut run.last]);
    for point in of_runs.chain([&mut log.first, &mut log.last]) {
        point.line = numbers.get(&point.order).copied().unwrap_or_default();
    }
    lines.into_values().map(|(point, words)| format!("{}{}", time(point), words.join("; "))).join("\n")
}

fn time(point: LogPoint) -> String {
    match (point.stamp, point.uptime) {
        (Stamp::Exact(time), _) => format!("{time} "),
        (Stamp::Yearless(time), _) => time.format("%b %d %H:%M:%S "),
        (Stamp::Missing, Some(uptime)) => format!("[{}] ", uptime.seconds()),
        (Stamp::Missing, None) => String::new(),
    }
}
