//! YAML and JSON inside a paste: parsed properly where they allow it, and rebuilt where they do not.

use super::piece::PasteContext;
use super::{block, describe_machine, describe_node, loose, pairs};
use crate::ingest::fault::Fault;
use crate::ingest::findings::Findings;
use crate::ingest::object::{self, Documents, Hint, Shown};
use crate::ingest::text::{count_lines, from, up_to};

/// Parsing unclosed JSON reads to the end of the text, so it is not tried without end.
const JSON_FAULTS: usize = 50;
/// JSON up to this size that holds no object is searched for quoted log messages.
const QUOTING_JSON_BYTES: usize = 16_000;

#[derive(Default)]
pub struct Objects {
    json_faults: usize,
    pub has_parsed: bool,
}

impl Objects {
    /// Returns the offset at which scanning goes on.
    pub fn json(&mut self, context: &PasteContext, at: usize, out: &mut Findings) -> usize {
        let (rest, known) = (from(context.text, at), out.facts.len());
        if is_argument(up_to(context.text, at)) {
            return at + rest.find('\'').filter(|end| !up_to(rest, *end).contains('\n')).unwrap_or(1);
        } else if self.json_faults >= JSON_FAULTS {
            return rebuild(context, at, out);
        }
        self.has_parsed = true;
        let outcome = Documents { hint: context.command.hint, out }.json(rest, context.origin.line);
        match outcome {
            Ok(length)
                if out.facts.len() == known
                    && length < QUOTING_JSON_BYTES
                    && quotes_log(up_to(rest, length)) =>
            {
                at + 1
            }
            Ok(length) => at + length,
            Err(fault) if fault.is_limit => {
                out.problem(fault);
                self.json_faults = JSON_FAULTS;
                at + 1
            }
            Err(fault) => {
                self.json_faults += 1;
                // The items of a list that was cut off are found one by one.
                let is_list = rest.starts_with('[') || up_to(rest, 200).contains("\"items\"");
                let end = if is_list { at + 1 } else { rebuild(context, at, out) };
                if is_list || out.facts.len() > known || up_to(context.text, at).trim().is_empty() {
                    report(&fault, out);
                }
                end
            }
        }
    }

    pub fn yaml(&mut self, context: &PasteContext, at: usize, out: &mut Findings) -> usize {
        let extent = |start| Some((start, block::extent(from(context.text, start))?));
        let Some((start, extent)) = context.line_start(at).and_then(extent) else {
            return rebuild(context, at, out);
        };
        self.has_parsed = true;
        let mut on_fault = |documents: &mut Documents, fault: Fault, part: &str, line| {
            let known = documents.out.facts.len();
            if !fault.is_limit {
                rebuild_all(part, line, documents);
            }
            if fault.is_limit
                || !fault.is_elision && (documents.out.facts.len() > known || part.contains("apiVersion"))
            {
                report(&fault, documents.out);
            }
        };
        Documents { hint: context.command.hint, out }.yaml(
            &block::dedent(extent),
            context.origin.line,
            Shown::Beginning,
            &mut on_fault,
        );
        start + extent.len()
    }
}

pub fn described_machine(context: &PasteContext, at: usize, out: &mut Findings) -> usize {
    let text = up_to(from(context.text, at), describe_machine::DESCRIPTION_BYTES);
    let (machine, length) = describe_machine::parse(context.until_next_piece(at, text));
    let shown = if describe_machine::starts(text) { Shown::Beginning } else { Shown::Parts };
    object::read(&machine, shown, context.origin.line, context.command.hint, out);
    at + length
}

pub fn described_node(context: &PasteContext, at: usize, out: &mut Findings) -> usize {
    let text = up_to(from(context.text, at), describe_node::DESCRIPTION_BYTES);
    let (node, length) = describe_node::parse(context.until_next_piece(at, text));
    object::read(&node, Shown::Parts, context.origin.line, Hint::default(), out);
    at + length
}

/// JSON that was given to `oc patch` or `jq` says what someone wanted, and not what is.
fn is_argument(before: &str) -> bool {
    let flag = before.strip_suffix('\'').map(|before| before.trim_end_matches([' ', '=']));
    flag.is_some_and(|flag| {
        [" -p", " --patch", " jq", "|jq", " -r", " -c"].iter().any(|end| flag.ends_with(end))
    })
}

fn quotes_log(json: &str) -> bool {
    json.contains("csr-") && !json.contains("\"apiVersion\"")
}

fn report(fault: &Fault, out: &mut Findings) {
    let rest = if fault.is_limit { "" } else { " Only what could be recognised in it was read." };
    out.problem(format_args!("{fault}{rest}"));
}

pub fn rebuild(context: &PasteContext, at: usize, out: &mut Findings) -> usize {
    // YAML goes on with the `apiVersion` of a reference, but ends JSON.
    let stops_at_yaml = pairs::is_json(from(context.text, at));
    let next_piece = |start, end| Some(context.next_piece(at + start, at + end, stops_at_yaml)? - at);
    let rebuilt = loose::rebuild(from(context.text, at), next_piece);
    object::read(&rebuilt.value, rebuilt.shown, context.origin.line, context.command.hint, out);
    at + rebuilt.length
}

fn rebuild_all(mut text: &str, mut line: u32, documents: &mut Documents) {
    while !text.is_empty() {
        let rebuilt = loose::rebuild(text, |_, _| None);
        object::read(&rebuilt.value, rebuilt.shown, line, documents.hint, documents.out);
        let next =
            from(text, rebuilt.length).find("apiVersion:").map_or(text.len(), |at| rebuilt.length + at);
        line = line.saturating_add(count_lines(up_to(text, next)));
        text = from(text, next);
    }
}
