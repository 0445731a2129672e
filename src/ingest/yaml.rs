//! The only file that knows the YAML parser. It builds values from the parser's events, which takes half
//! the time that a serde layer does.

use std::collections::HashMap;

use granit_parser::{ErrorKind, Event, Parser, ScalarStyle, ScanError, StrInput};
use serde_json::{Map, Value};

use super::fault::Fault;
use super::limits::{self, Exceeded};

/// Aliases may copy this many values, beyond what the document's own size allows.
const COPIES: usize = 50_000;
/// So much text counts as one more value.
const BYTES_PER_COPY: usize = 16;
/// The parser's number for a value that has no anchor.
const NO_ANCHOR: usize = 0;
const TOO_DEEP: Exceeded = Exceeded::Nesting(limits::YAML_NESTING);

/// Parses one document of API objects.
pub fn parse(text: &str) -> Result<Value, Fault> {
    parse_with(text, &["true", "True", "TRUE"])
}

/// Parses YAML 1.1 as Go programs do, where `yes` and `on` are true.
pub fn parse_like_go(text: &str) -> Result<Value, Fault> {
    parse_with(text, &["true", "True", "TRUE", "y", "Y", "yes", "Yes", "YES", "on", "On", "ON"])
}

fn parse_with(text: &str, words_for_true: &[&str]) -> Result<Value, Fault> {
    if text.len() > limits::OBJECT_BYTES {
        return Err(Fault::limit(Exceeded::Object));
    }
    let mut builder = ValueBuilder {
        events: Parser::new_from_str(text),
        line: 1,
        words_for_true,
        anchored: HashMap::new(),
        // A small document gets little, or a file of many would take minutes.
        copies_left: text.len() / 4 + COPIES.min(4 * text.len()),
    };
    let value = builder.next_value(0)?.unwrap_or_default();
    while let Some(further) = builder.next_value(0)? {
        if !further.is_null() {
            return Err(builder.syntax_fault("a second document follows"));
        }
    }
    Ok(value)
}

struct ValueBuilder<'a> {
    events: Parser<'a, StrInput<'a>>,
    /// That of the latest event.
    line: usize,
    words_for_true: &'a [&'a str],
    anchored: HashMap<usize, Value>,
    copies_left: usize,
}

impl ValueBuilder<'_> {
    /// `None` at the end of the list, mapping or text that is being read.
    fn next_value(&mut self, depth: usize) -> Result<Option<Value>, Fault> {
        if depth > limits::YAML_NESTING {
            return Err(Fault::limit(TOO_DEEP));
        }
        let (value, anchor) = loop {
            let Some(next) = self.events.next() else { return Ok(None) };
            let (event, span) = next.map_err(|error| fault(&error))?;
            self.line = span.start.line();
            match event {
                Event::Scalar { value, style: ScalarStyle::Plain { .. }, tag: None, anchor_id, .. } => {
                    break (self.unquoted(&value).unwrap_or_else(|| value.into()), anchor_id);
                }
                Event::Scalar { value, anchor_id, .. } => break (value.into(), anchor_id),
                Event::SequenceStart { anchor_id, .. } => break (self.list(depth + 1)?, anchor_id),
                Event::MappingStart { anchor_id, .. } => break (self.mapping(depth + 1)?, anchor_id),
                Event::Alias { anchor_id, .. } => {
                    // An alias inside its own anchor has no end.
                    let original = self.anchored.get(&anchor_id).ok_or(Fault::limit(Exceeded::Aliases))?;
                    pay_for_copy(original, depth, &mut self.copies_left)?;
                    return Ok(Some(original.clone()));
                }
                Event::SequenceEnd { .. } | Event::MappingEnd { .. } => return Ok(None),
                _ => {}
            }
        };
        if anchor != NO_ANCHOR {
            pay_for_copy(&value, depth, &mut self.copies_left)?;
            self.anchored.insert(anchor, value.clone());
        }
        Ok(Some(value))
    }

    fn list(&mut self, depth: usize) -> Result<Value, Fault> {
        std::iter::from_fn(|| self.next_value(depth).transpose()).collect()
    }

    /// Of two values with one key the last wins, and one that `<<` merges in never does.
    fn mapping(&mut self, depth: usize) -> Result<Value, Fault> {
        let mut entries = Map::new();
        while let Some(key) = self.next_value(depth)? {
            let key = match key {
                Value::String(key) => key,
                Value::Array(_) | Value::Object(_) => return Err(self.syntax_fault("a key is not text")),
                number_or_word => number_or_word.to_string(),
            };
            match self.next_value(depth)?.unwrap_or_default() {
                Value::Array(sources) if key == "<<" => {
                    sources.into_iter().for_each(|it| merge(it, &mut entries))
                }
                source if key == "<<" => merge(source, &mut entries),
                value => _ = entries.insert(key, value),
            }
        }
        Ok(entries.into())
    }

    /// What text without quotes stands for, unless it is itself. No field that is read holds a fraction, so
    /// a version such as 4.10 and a hash such as 12e4567 stay text.
    fn unquoted(&self, text: &str) -> Option<Value> {
        match text {
            "" | "~" | "null" | "Null" | "NULL" => Some(Value::Null),
            "false" | "False" | "FALSE" => Some(false.into()),
            _ if self.words_for_true.contains(&text) => Some(true.into()),
            _ => text.parse::<i64>().ok().map(Value::from),
        }
    }

    fn syntax_fault(&self, message: &str) -> Fault {
        Fault::syntax("YAML", self.line.try_into().unwrap_or(u32::MAX), message)
    }
}

fn merge(source: Value, entries: &mut Map<String, Value>) {
    let Value::Object(source) = source else { return };
    for (key, value) in source {
        entries.entry(key).or_insert(value);
    }
}

/// Fails before a copy is made that is too large, or would lie too deep.
fn pay_for_copy(value: &Value, depth: usize, copies_left: &mut usize) -> Result<(), Fault> {
    if depth > limits::YAML_NESTING {
        return Err(Fault::limit(TOO_DEEP));
    }
    let (text_bytes, inner): (usize, Vec<&Value>) = match value {
        Value::String(text) => (text.len(), Vec::new()),
        Value::Array(items) => (0, items.iter().collect()),
        Value::Object(entries) => (entries.keys().map(String::len).sum(), entries.values().collect()),
        _ => (0, Vec::new()),
    };
    let cost = 1 + text_bytes / BYTES_PER_COPY;
    *copies_left = copies_left.checked_sub(cost).ok_or(Fault::limit(Exceeded::Aliases))?;
    inner.into_iter().try_for_each(|value| pay_for_copy(value, depth + 1, copies_left))
}

fn fault(error: &ScanError) -> Fault {
    match error.kind() {
        ErrorKind::RecursionLimitExceeded => Fault::limit(TOO_DEEP),
        _ => Fault::syntax("YAML", error.marker().line().try_into().unwrap_or(u32::MAX), &error.info()),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_unquoted_words_and_whole_numbers_are_not_text() {
        let text = "[~, true, False, 12, -3, 4.10, 12e4567, yes, 'true', \"12\", !!str 12, '']";
        let expected = json!([null, true, false, 12, -3, "4.10", "12e4567", "yes", "true", "12", "12", ""]);
        assert_eq!(parse(text), Ok(expected));
        assert_eq!(parse_like_go("[yes, On, 'yes']"), Ok(json!([true, true, "yes"])));
    }

    #[test]
    fn a_merged_value_gives_way_to_an_own_one_and_to_an_earlier_merged_one() {
        let text = "- &a {x: 1, y: 1}\n- &b {y: 2, z: 2}\n- {x: 0, <<: [*a, *b]}\n- {<<: *a, y: 3, 4: ~}";
        let merged = parse(text).unwrap();
        assert_eq!(merged[2], json!({"x": 0, "y": 1, "z": 2}));
        assert_eq!(merged[3], json!({"x": 1, "y": 3, "4": null}));
    }

    #[test]
    fn aliases_cannot_nest_a_value_past_the_limit_or_inside_itself() {
        let chain: String = (1..70).map(|at| format!("- &a{at} [*a{}]\n", at - 1)).collect();
        let padding = "- some text that pays for the copies\n".repeat(100);
        assert_eq!(parse(&format!("- &a0 x\n{chain}{padding}")), Err(Fault::limit(TOO_DEEP)));
        assert_eq!(parse("&a [*a]"), Err(Fault::limit(Exceeded::Aliases)));
    }

    #[test]
    fn a_fault_after_the_first_document_is_not_passed_over() {
        assert_eq!(parse("# nothing"), Ok(Value::Null));
        assert_eq!(parse("---\na: 1\n...\n---\n"), Ok(json!({"a": 1})));
        assert_eq!(parse("a: 1\n...\nb: 2").unwrap_err().line, 3);
    }
}
