//! Reads text as words, since a paste may have lost its newlines, its columns or both.

use crate::evidence::{Condition, ConditionKind, CsrStatus, Duration};
use crate::ingest::text::{from, up_to};

/// Longer words are cut up, which keeps looking ahead cheap.
const WORD_BYTES: usize = 512;
/// Every kind of code fence is turned into this.
pub const FENCE: &str = "`";
/// Ansible and CI logs print the output of a command as one string.
pub const ESCAPED_NEWLINE: &str = "\\n";

#[derive(Clone, Copy)]
pub struct Words<'a> {
    text: &'a str,
    /// The bytes that were read.
    pub read: usize,
}

impl<'a> Words<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, read: 0 }
    }

    pub fn rest(&self) -> &'a str {
        from(self.text, self.read)
    }

    pub fn peek(mut self) -> Option<&'a str> {
        self.next()
    }

    /// The word after the next.
    pub fn peek_second(mut self) -> Option<&'a str> {
        self.nth(1)
    }

    /// Takes the next word if `pick` makes something of it.
    pub fn take_with<T>(&mut self, pick: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let value = pick(ahead.next()?)?;
        *self = ahead;
        Some(value)
    }

    pub fn take_if(&mut self, accept: impl FnOnce(&str) -> bool) -> Option<&'a str> {
        self.take_with(|word| accept(word).then_some(word))
    }

    /// The same, unless the word is on another line.
    pub fn cell_if(&mut self, accept: impl FnOnce(&str) -> bool) -> Option<&'a str> {
        if self.at_line_end() { None } else { self.take_if(accept) }
    }

    /// Takes all the words of a phrase, or none.
    pub fn take_phrase(&mut self, phrase: &str) -> bool {
        let mut ahead = *self;
        let matches = phrase.split(' ').all(|word| ahead.next() == Some(word));
        if matches {
            *self = ahead;
        }
        matches
    }

    pub fn at_line_end(&self) -> bool {
        let ahead = self.rest().trim_start_matches([' ', '\t', '|']);
        ahead.is_empty() || ahead.starts_with(['\n', '`']) || ahead.starts_with(ESCAPED_NEWLINE)
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        // The bars of a Markdown table, and quote marks that lost their line, separate words too.
        let ahead = self.rest().trim_start_matches(ESCAPED_NEWLINE);
        let ahead = ahead.trim_start_matches([' ', '\t', '\n', '|', '>']);
        let window = up_to(ahead, WORD_BYTES);
        let ends_word = |(at, byte): (usize, u8)| {
            byte.is_ascii_whitespace()
                || matches!(byte, b'`' | b'|')
                || byte == b'\\' && from(window, at).starts_with(ESCAPED_NEWLINE)
        };
        let length = match window.bytes().enumerate().position(ends_word) {
            Some(length) => length.max(1),
            None => window.len(),
        };
        self.read = self.text.len() - ahead.len() + length;
        window.get(..length).filter(|word| !word.is_empty())
    }
}

/// Whether a word could name an object and is unlikely to be prose.
pub fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_lowercase() || c.is_ascii_digit())
        && word.ends_with(|c: char| c.is_ascii_alphanumeric())
        && word.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'.' | b'X'))
        && word.bytes().any(|byte| matches!(byte, b'0'..=b'9' | b'-' | b'.'))
}

/// Whether a name is one that kubelets and OpenShift's operators generate.
pub fn is_csr_name(word: &str) -> bool {
    let is_generated =
        |suffix: &str| suffix.len() == 5 && suffix.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let has_known_form = word.rsplit_once("csr-").is_some_and(|(_, suffix)| is_generated(suffix))
        || word.starts_with("node-csr-")
        || word.starts_with("system:openshift:");
    has_known_form && could_name_csr(word)
}

/// Whether a word is an IP address, perhaps with masked digits.
pub fn is_address(word: &str) -> bool {
    let is_digit = |byte: u8| byte.is_ascii_hexdigit() || b".:xX*".contains(&byte);
    word.starts_with("x-ip")
        || word.bytes().all(is_digit) && word.matches(['.', ':']).count() >= 2 && !word.ends_with('.')
}

pub fn is_base64(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"+/=".contains(&byte)
}

pub fn could_name_csr(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.:@".contains(&byte))
}

/// Whether a word was put in place of a value, as `<redacted>`, `XXXX` and `system:...` are.
pub fn is_placeholder(word: &str) -> bool {
    word.starts_with(['<', '['])
        || word.contains("..")
        || word.contains('…')
        || word.eq_ignore_ascii_case("redacted")
        || word.bytes().all(|byte| b"xX*.".contains(&byte))
}

/// An empty cell, also as Markdown and JSON escape it.
pub fn is_none(word: &str) -> bool {
    ["<none>", r"\<none\>", r"\<none>", r"\u003cnone\u003e"].contains(&word)
}

/// An AGE cell such as `5h9m`. The inner value is `None` for `<invalid>`, which a skewed clock causes.
pub fn age(word: &str) -> Option<Option<Duration>> {
    if word == "<invalid>" || word == "<unknown>" {
        return Some(None);
    }
    let seconds = word.split_inclusive(|c: char| !c.is_ascii_digit()).try_fold(0_i64, |sum, part| {
        let (count, unit) = part.split_at_checked(part.len() - 1)?;
        let (_, size) = [("s", 1), ("m", 60), ("h", 3600), ("d", 86_400), ("y", 365 * 86_400)]
            .into_iter()
            .find(|(name, _)| *name == unit)?;
        sum.checked_add(count.parse::<i64>().ok()?.checked_mul(size)?)
    })?;
    Some(Some(Duration::from_seconds(seconds)))
}

/// The CONDITION cell of a table, or the status in `oc describe`: `Pending`, `Approved,Issued`.
pub fn status(word: &str) -> Option<CsrStatus> {
    let word = word.trim_start_matches('*');
    let (cell, marks) =
        word.split_at(word.find(|c: char| !c.is_alphanumeric() && c != ',').unwrap_or(word.len()));
    let is_elided = marks.starts_with("..") && cell != "Pending";
    let mut status = CsrStatus { issued: (!is_elided).then_some(false), ..CsrStatus::default() };
    for part in cell.split(',') {
        match part {
            "Pending" => {}
            "Issued" => status.issued = Some(true),
            _ => match part.parse::<ConditionKind>() {
                Ok(kind) => status.conditions.push(Condition::bare(kind)),
                // The line was cut.
                Err(_) if !status.conditions.is_empty() => status.issued = None,
                Err(_) => return None,
            },
        }
    }
    Some(status)
}
