//! One message of a host as its readers see it, and what they find in it.

use super::messages::HostMessage;
use super::prefix::Prefix;
use crate::evidence::{HostError, LineKind, Progress, Trouble};
use crate::ingest::symptom::is_host_name;

/// What is left of a line break when a terminal's screen is copied.
const PADDING: &str = "                ";

pub struct HostLine<'a> {
    pub prefix: Prefix<'a>,
    /// The message. One in JSON is spelled as klog's text format would spell it.
    pub text: String,
    /// The same in lower case, since releases differ in that. Offsets hold in both.
    lower: String,
    /// Of a wrapped message: `lower` without its spaces.
    squeezed: Option<String>,
}

/// What one line shows.
#[derive(Default)]
pub struct LineSigns(pub Vec<(LineKind, HostError)>);

impl<'a> HostLine<'a> {
    pub fn new(message: &'a HostMessage) -> Self {
        let (mut prefix, text) = Prefix::split(&message.text);
        if prefix.program.is_none() && prefix.source.is_some() && message.command.contains("kubelet") {
            prefix.program = Some("kubelet");
        }
        let text = if text.starts_with("{\"") { fields_as_text(text) } else { text.to_owned() };
        let lower = text.to_ascii_lowercase();
        let squeezed = (message.is_wrapped || text.contains(PADDING)).then(|| lower.replace(' ', ""));
        Self { prefix, text, lower, squeezed }
    }

    /// `words` must be in lower case, here and below.
    pub fn says(&self, words: &str) -> bool {
        match &self.squeezed {
            Some(squeezed) => squeezed.contains(&words.replace(' ', "")),
            None => self.lower.contains(words),
        }
    }

    pub fn says_any(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|words| self.says(words))
    }

    pub fn find(&self, words: &str) -> Option<usize> {
        self.says(words).then(|| self.lower.find(words)).flatten()
    }

    pub fn after(&self, words: &str) -> Option<&str> {
        self.text.get(self.find(words)? + words.len()..)
    }

    pub fn number_after(&self, words: &str) -> Option<u32> {
        self.after(words)?.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
    }

    /// The name that follows these words, unless a pager cut it or someone masked it.
    pub fn name_after(&self, words: &str) -> Option<&str> {
        let rest = self.after(words)?.trim_start();
        let name = match rest.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"')?.0,
            None => rest.split([' ', '?', '&']).next()?,
        };
        (is_host_name(name) && !name.ends_with('.')).then_some(name)
    }
}

impl LineSigns {
    pub fn progress(&mut self, progress: Progress) {
        self.0.push((LineKind::Progress(progress), HostError::default()));
    }

    pub fn trouble(&mut self, trouble: Trouble, error: HostError) {
        self.0.push((LineKind::Trouble(trouble), error));
    }
}

/// By the marks alone, since a record that was cut does not parse.
fn fields_as_text(record: &str) -> String {
    record
        .trim_end_matches('}')
        .replace("\":{\"name\":\"", "=\"")
        .replace("\":\"", "=\"")
        .replace("},\"", " ")
        .replace(",\"", " ")
}
