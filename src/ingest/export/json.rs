//! Finds records in JSON: one a line, in an array, or in the envelope of a query's result.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use memchr::memchr2;
use serde_json::Value;
use serde_json::value::RawValue;

use super::record::{ExportRecord, NAME_BYTES, Name, RecordAuthor, RecordFields, RecordTime, has_header};
use crate::ingest::limits::{EXPORT_DEPTH, LINE_BYTES};
use crate::ingest::text::{first_line, from, holds, up_to};

/// Parsing unclosed JSON reads to the end of the text, so it is not tried without end.
const LONG_FAULTS: usize = 50;
const LONG_FAULT_BYTES: usize = 200;
/// A longer array is not a row.
const COLUMNS: usize = 100;
/// An object with one of these is the API's, whatever messages and times it holds.
const API_KEYS: [&str; 4] = ["apiVersion", "involvedObject", "ObjectMeta", "spec"];

/// Each run of values that hold records, with its place in the text.
pub fn find(text: &str) -> Vec<(Range<usize>, Vec<ExportRecord>)> {
    let mut exports: Vec<(Range<usize>, Vec<ExportRecord>)> = Vec::new();
    let is_filler = |c: char| c.is_ascii_whitespace() || ",>#`".contains(c);
    let (mut at, mut long_faults) = (0, 0);
    // Up to here is a line of JSON that was cut off or altered. The records inside it are still whole.
    let (mut broken_end, mut tries) = (0, 0);
    while at < text.len() && long_faults < LONG_FAULTS {
        let rest = from(text, at).trim_start_matches(is_filler);
        let start = text.len() - rest.len();
        let rest = if start < broken_end { rest } else { after_columns(rest) };
        let begin = text.len() - rest.len();
        let parse = || serde_json::Deserializer::from_str(rest).into_iter::<&RawValue>().next();
        let value = match rest.starts_with(['{', '[']).then(parse).flatten() {
            Some(Ok(value)) => value,
            outcome => {
                let (lines, column) =
                    outcome.and_then(Result::err).map_or((0, 0), |fault| (fault.line(), fault.column()));
                long_faults += usize::from(lines > 2);
                if lines > 1 || column > LONG_FAULT_BYTES {
                    // Each try may read to the end of the line, so there are no more than an envelope has layers.
                    tries = if begin < broken_end { tries + 1 } else { 0 };
                    broken_end = if tries < EXPORT_DEPTH { begin + first_line(rest).len() } else { 0 };
                }
                at = match text.as_bytes().get(begin + 1..broken_end) {
                    Some(broken) => memchr2(b'{', b'[', broken).map_or(broken_end, |next| begin + 1 + next),
                    None => begin + first_line(rest).len() + 1,
                };
                continue;
            }
        };
        let mut records = Vec::new();
        collect(value, &RecordAuthor::default(), 0, &mut records);
        let end = begin + value.get().len();
        match exports.last_mut() {
            _ if records.is_empty() => {}
            Some((range, earlier)) if range.end == at => {
                range.end = end;
                earlier.append(&mut records);
            }
            _ => exports.push((start..end, records)),
        }
        at = end;
    }
    exports
}

/// Kibana's console shows a string that holds quotes as `"""TEXT"""`, which is not JSON.
pub fn without_triple_quotes(text: &str) -> Cow<'_, str> {
    const OPENING: &str = r#": """"#;
    if !holds(text, OPENING) || !holds(text, "\"_source\"") {
        return text.into();
    }
    let requote = |line: &str| {
        let (key, rest) = line.split_once(OPENING)?;
        let (value, end) = rest.rsplit_once(r#"""""#)?;
        Some(format!("{key}: {}{end}", Value::from(value)))
    };
    text.split_inclusive('\n')
        .map(|line| requote(line).map_or(line.into(), Cow::Owned))
        .collect::<String>()
        .into()
}

/// Grafana and `logcli` print a time, and perhaps labels, before a record.
fn after_columns(text: &str) -> &str {
    let line = text.starts_with(|c: char| c.is_ascii_digit()).then(|| first_line(up_to(text, LINE_BYTES)));
    let record = line.and_then(|line| line.find("{\"")).filter(|_| !has_header(text));
    from(text, record.unwrap_or_default())
}

/// Collectors put a record, as JSON, in the place of the message. This takes it out.
pub fn innermost(record: ExportRecord) -> ExportRecord {
    let inner = record.message.starts_with('{').then(|| {
        let (mut found, value) = (Vec::new(), serde_json::from_str(&record.message).ok()?);
        collect(value, &record.writer, 0, &mut found);
        found.pop().filter(|_| found.is_empty())
    });
    match inner.flatten() {
        Some(inner) => ExportRecord { time: inner.time.or(record.time), ..inner },
        None => record,
    }
}

fn collect(value: &RawValue, around: &RecordAuthor, depth: usize, out: &mut Vec<ExportRecord>) {
    if depth > EXPORT_DEPTH {
        return;
    }
    if let Some(items) = items(value) {
        match row(&items, around) {
            Some(record) => out.push(innermost(record)),
            None => items.into_iter().for_each(|item| collect(item, around, depth + 1, out)),
        }
        return;
    }
    let mut leaves = Leaves::default();
    leaves.add("", value, depth);
    let fields = RecordFields(leaves.texts.iter().map(|(name, text)| (name, text.as_str())).collect());
    match fields.record(around) {
        Some(record) => out.push(innermost(record)),
        None => {
            let writer = fields.writer(around);
            leaves.arrays.into_iter().for_each(|(array, depth)| collect(array, &writer, depth, out));
        }
    }
}

/// Loki's `["NANOSECONDS", "LINE"]`, or a row of Splunk's or of an SQL query, whose columns are named elsewhere.
fn row(items: &[&RawValue], around: &RecordAuthor) -> Option<ExportRecord> {
    let cells: Vec<String> = items.iter().take(COLUMNS).filter_map(|item| text(item)).collect();
    let time = cells.iter().find_map(|cell| RecordTime::parse(cell))?;
    let logged = cells.iter().find(|cell| has_header(cell) || cell.starts_with("{\""));
    let message = logged.or(cells.get(1).filter(|_| cells.len() == 2))?;
    Some(ExportRecord { message: message.trim_end().to_owned(), time: Some(time), writer: around.clone() })
}

/// What an object and the objects inside it hold.
#[derive(Default)]
struct Leaves<'a> {
    texts: Vec<(Name, String)>,
    /// Each with its depth.
    arrays: Vec<(&'a RawValue, usize)>,
}

impl<'a> Leaves<'a> {
    fn add(&mut self, path: &str, object: &'a RawValue, depth: usize) {
        let members: BTreeMap<String, &RawValue> = serde_json::from_str(object.get()).unwrap_or_default();
        if depth > EXPORT_DEPTH || API_KEYS.iter().any(|key| members.contains_key(*key)) {
            return;
        }
        // Elasticsearch repeats the message under `highlight`, with marks in it.
        for (key, value) in
            members.into_iter().filter(|(key, _)| key != "highlight" && key.len() <= NAME_BYTES)
        {
            let path = format!("{path}.{key}");
            match text(value) {
                Some(text) => self.texts.push((Name::new(&path), text)),
                None if value.get().starts_with('[') => self.arrays.push((value, depth + 1)),
                None => self.add(&path, value, depth + 1),
            }
        }
    }
}

fn items(value: &RawValue) -> Option<Vec<&RawValue>> {
    value.get().starts_with('[').then(|| serde_json::from_str(value.get()).ok())?
}

/// A string or a number. Elasticsearch's `fields` put each in an array of its own.
fn text(value: &RawValue) -> Option<String> {
    let raw = value.get();
    match raw.bytes().next()? {
        b'"' => serde_json::from_str(raw).ok(),
        b'0'..=b'9' => Some(raw.to_owned()),
        b'[' => serde_json::from_str::<[String; 1]>(raw).ok().map(|[only]| only),
        _ => None,
    }
}
