//! Finds the keys of YAML or JSON whose structure is gone.

use super::words::Words;
use crate::ingest::text::{from, is_elision, up_to};

/// No value that is read here is longer; a certificate chain comes closest.
const VALUE_BYTES: usize = 16_000;

/// A key, and the text between it and the next.
#[derive(Clone, Copy)]
pub struct Pair<'a> {
    pub key: &'a str,
    pub value: &'a str,
    /// The offset of the value.
    pub at: usize,
}

impl<'a> Pair<'a> {
    pub fn word(&self) -> &'a str {
        let value = self.value.trim_start_matches([' ', '\t', '\n', '"', '\'']);
        value.split([' ', '\t', '\n', '"', '\'', ',', '`']).next().unwrap_or_default()
    }

    pub fn opens_section(&self) -> bool {
        matches!(self.word(), "" | "{" | "{}") || is_elision(self.word())
    }

    pub fn is_elided(&self) -> bool {
        Words::new(self.value).any(is_elision)
    }
}

pub fn pairs(text: &str) -> impl Iterator<Item = Pair<'_>> {
    // YAML can hold JSON in an annotation, whose keys are not the object's.
    let is_json = is_json(text);
    let next_key = move |start: usize| {
        let window = up_to(from(text, start), VALUE_BYTES);
        window.match_indices(':').find_map(|(colon, _)| {
            let before = up_to(window, colon);
            let before = if is_json { before.strip_suffix('"')? } else { before };
            let lead = before.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || "./-_".contains(c));
            let key = from(before, lead.len());
            let after = from(window, colon + 1);
            let is_delimited = if is_json {
                lead.ends_with('"')
            } else {
                (lead.is_empty() || lead.ends_with([' ', '\t', '\n']))
                    && (after.is_empty() || after.starts_with([' ', '\t', '\n']))
            };
            (is_delimited && key.starts_with(char::is_lowercase)).then_some((
                key,
                start + lead.len(),
                start + colon + 1,
            ))
        })
    };
    let mut upcoming = next_key(0);
    std::iter::from_fn(move || {
        let (key, _, at) = upcoming?;
        upcoming = next_key(at + quoted_length(key, from(text, at)));
        let length = upcoming.map_or(VALUE_BYTES, |(_, start, _)| start - at - usize::from(is_json));
        Some(Pair { key, value: up_to(from(text, at), length), at })
    })
}

/// The length of a quoted message at the start of a value. Its colons follow no keys.
fn quoted_length(key: &str, value: &str) -> usize {
    const MESSAGE_BYTES: usize = 2000;
    let Some(message) = value.strip_prefix(" '").filter(|_| key.ends_with("essage")) else { return 0 };
    // YAML doubles a quote inside quotes.
    let is_end =
        |at: &usize| from(message, at + 1).starts_with([' ', '\n']) && !up_to(message, *at).ends_with('\'');
    let end = up_to(message, MESSAGE_BYTES).match_indices('\'').map(|(at, _)| at).find(is_end);
    end.map_or(0, |at| at + " '".len())
}

pub fn is_json(text: &str) -> bool {
    text.starts_with(['{', '[', '"'])
}

/// Whether an object with a key begins. The `{" "}` and `{"\n"}` of jsonpath and Go templates have none.
pub fn starts_json(text: &str) -> bool {
    const KEY_BYTES: usize = 400;
    let object = text.strip_prefix('[').map_or(text, str::trim_ascii_start);
    let key = object.strip_prefix('{').and_then(|inside| inside.trim_ascii_start().strip_prefix('"'));
    key.is_some_and(|key| match up_to(key, KEY_BYTES).split_once('"') {
        Some((_, after)) => after.trim_ascii_start().starts_with(':'),
        None => key.len() < KEY_BYTES,
    })
}
