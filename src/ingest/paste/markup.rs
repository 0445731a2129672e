//! Removes what mail, Markdown and Jira put around pasted text, line for line.

use std::borrow::Cow;

use super::words::FENCE;
use crate::ingest::text::from;

const FENCES: [&str; 8] = ["```", "~~~", "{code}", "{noformat}", "<pre>", "</pre>", "<code>", "</code>"];

/// Drops quote marks, and turns every kind of fence into one.
pub fn strip(text: &str) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(text);
    let holds = |text: &str, mark: &str| memchr::memmem::find(text.as_bytes(), mark.as_bytes()).is_some();
    if text.starts_with('>') || holds(&text, "\n>") {
        text = text.split_inclusive('\n').map(unquoted).collect();
    }
    for fence in FENCES {
        if holds(&text, fence) {
            text = text.replace(fence, FENCE).into();
        }
    }
    text
}

fn unquoted(mut line: &str) -> &str {
    while line.starts_with('>') {
        line = from(line, if line.starts_with("> ") { 2 } else { 1 });
    }
    line
}
