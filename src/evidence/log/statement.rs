//! Matches a message against the pattern table, and prints it again.

use std::fmt;

use itertools::Itertools;

use super::pattern::{Meaning, Pattern, Slot};
use super::template::{COMPILED_LINES, COMPILED_REASONS, Compiled, compile};

/// Reasons wrap each other three deep at most; this only stops crafted input.
const MAX_NESTING: u8 = 4;

/// A log message that was understood.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    pub pattern: &'static Pattern,
    /// One for each slot of the template but `<reason>`, in order.
    pub values: Vec<(Slot, String)>,
    pub reason: Option<Box<Statement>>,
}

/// Whether the end of the text is the end of the message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    Whole,
    /// Prose may follow, as in a paste that lost its newlines.
    Leading,
}

impl Statement {
    /// Reads a message: the text after the line's header. Structured lines must first be put in the
    /// form of their template, with only the keys that it names and with escapes undone.
    pub fn parse(message: &str, fit: Fit) -> Option<Self> {
        let message = message.trim();
        first_match(&COMPILED_LINES, message, fit, MAX_NESTING).or_else(|| {
            let reason = first_match(&COMPILED_REASONS, message, fit, MAX_NESTING)?;
            matches!(reason.meaning(), Meaning::Fails(_) | Meaning::MachinesUnlisted).then_some(reason)
        })
    }

    /// Builds a statement from the values of its slots, as a share link stores it.
    pub fn from_parts(pattern: &'static Pattern, values: Vec<String>, reason: Option<Self>) -> Self {
        Self { pattern, values: pattern.slots().zip(values).collect(), reason: reason.map(Box::new) }
    }

    pub fn meaning(&self) -> Meaning {
        self.pattern.meaning
    }

    /// This statement, then the reasons inside it.
    pub fn chain(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |statement| statement.reason.as_deref())
    }

    /// The reason that all the others wrap.
    pub fn innermost(&self) -> &Self {
        self.chain().last().unwrap_or(self)
    }

    /// The first value of this slot, here or in a reason.
    pub fn value(&self, slot: Slot) -> Option<&str> {
        self.chain()
            .flat_map(|statement| &statement.values)
            .find(|(name, _)| *name == slot)
            .map(|(_, text)| &**text)
    }

    pub fn words(&self, slot: Slot) -> Option<impl Iterator<Item = &str>> {
        self.value(slot).map(str::split_whitespace)
    }

    pub fn csr(&self) -> Option<&str> {
        self.value(Slot::Csr)
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let template = compile(self.pattern);
        let mut values = self.values.iter();
        f.write_str(template.head)?;
        for (slot, literal) in template.tail {
            match (slot, &self.reason) {
                (Slot::Reason, Some(reason)) => reason.fmt(f)?,
                (Slot::Reason, None) => {}
                _ => f.write_str(values.next().map_or("", |(_, value)| value))?,
            }
            f.write_str(literal)?;
        }
        Ok(())
    }
}

fn first_match(table: &[Compiled], text: &str, fit: Fit, nesting: u8) -> Option<Statement> {
    // Nearly every template already differs in its first byte.
    let first = text.bytes().next();
    let may_match = |template: &&Compiled| template.head.bytes().next().is_none_or(|own| Some(own) == first);
    table.iter().filter(may_match).find_map(|template| try_match(template, text, fit, nesting))
}

fn try_match(template: &Compiled, text: &str, fit: Fit, nesting: u8) -> Option<Statement> {
    let mut rest = text.strip_prefix(template.head)?;
    let mut statement = Statement { pattern: template.pattern, values: Vec::new(), reason: None };
    for &(slot, literal) in &template.tail {
        let (value, after) = capture(slot, literal, rest, fit)?;
        if slot == Slot::Reason {
            let fit = if literal.is_empty() { fit } else { Fit::Whole };
            statement.reason =
                Some(Box::new(first_match(&COMPILED_REASONS, value, fit, nesting.checked_sub(1)?)?));
        } else {
            statement.values.push((slot, value.to_owned()));
        }
        rest = after;
    }
    statement.values.shrink_to_fit();
    // A template must not end in the middle of a word.
    let ends_in_word = template.pattern.template.ends_with(char::is_alphanumeric);
    (!(ends_in_word && rest.starts_with(char::is_alphanumeric))).then_some(statement)
}

/// Splits off a slot's value and the literal after it.
fn capture<'a>(slot: Slot, literal: &str, text: &'a str, fit: Fit) -> Option<(&'a str, &'a str)> {
    let is_word = matches!(
        slot,
        Slot::Csr
            | Slot::Node
            | Slot::Machine
            | Slot::Linked
            | Slot::HostPort
            | Slot::Count
            | Slot::Limit
            | Slot::Flag
    );
    match (is_word, literal.is_empty()) {
        (true, true) => {
            let (word, rest) = text.split_at(text.find([' ', '\t', '"', ',']).unwrap_or(text.len()));
            (!word.is_empty()).then_some((word, rest))
        }
        (true, false) => {
            // Searching only the first word keeps a long line from being scanned once per pattern.
            let end = text.bytes().position(|byte| byte == b' ').unwrap_or(text.len());
            let mut starts =
                text.bytes().take(end + 1).positions(|byte| literal.as_bytes().first() == Some(&byte));
            let at = starts.find(|&at| text.get(at..).is_some_and(|rest| rest.starts_with(literal)))?;
            let word = text.get(..at).filter(|word| !word.is_empty() || slot == Slot::Linked)?;
            Some((word, text.get(at + literal.len()..)?))
        }
        (false, true) if matches!(slot, Slot::Ips | Slot::Names) => Some((address_list(slot, text, fit), "")),
        (false, true) => Some((text, "")),
        (false, false) if slot == Slot::Reason => text.rsplit_once(literal),
        (false, false) => text.split_once(literal),
    }
}

/// The leading words of `text` that are addresses. A list inside `[a, b]` of errors ends at its comma.
fn address_list(slot: Slot, text: &str, fit: Fit) -> &str {
    let list = text.split([',', ']', '"']).next().unwrap_or_default();
    if fit == Fit::Whole {
        return list.trim_end();
    }
    let is_address = |word: &str| {
        let plain = word.chars().all(|c| c.is_ascii_alphanumeric() || ".:-%".contains(c));
        let inner = word.trim_end_matches(['.', ':']);
        plain
            && match slot {
                Slot::Ips => {
                    inner.matches(['.', ':']).count() >= 2 && inner.contains(|c: char| c.is_ascii_digit())
                }
                _ => inner.contains(|c: char| c.is_ascii_digit() || c == '.' || c == '-'),
            }
    };
    let is_mask = |word: &str| word.starts_with("x-ip") || word.starts_with("xxx.");
    let length: usize = list
        .split_inclusive(' ')
        .take_while(|word| word.trim().is_empty() || is_mask(word) || is_address(word.trim()))
        .map(str::len)
        .sum();
    list.get(..length).unwrap_or_default().trim_end()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::evidence::Rule;

    fn parse(message: &str) -> Statement {
        Statement::parse(message, Fit::Whole).unwrap()
    }

    #[test]
    fn codes_are_unique() {
        let mut seen = BTreeSet::new();
        for template in COMPILED_LINES.iter().chain(COMPILED_REASONS.iter()) {
            assert!(seen.insert(template.pattern.code), "{} is used twice", template.pattern.code);
        }
    }

    #[test]
    fn every_pattern_reads_back_what_it_prints() {
        for table in [&*COMPILED_LINES, &*COMPILED_REASONS] {
            for template in table {
                let slots = template.tail.iter().map(|(slot, _)| *slot);
                let values = slots.clone().filter(|slot| *slot != Slot::Reason).map(|_| "v-1".to_owned());
                let reason = slots
                    .clone()
                    .any(|slot| slot == Slot::Reason)
                    .then(|| first_match(&COMPILED_REASONS, "Too few groups", Fit::Whole, 1).unwrap());
                let printed = Statement::from_parts(template.pattern, values.collect(), reason);
                let read = first_match(table, &printed.to_string(), Fit::Whole, MAX_NESTING);
                assert_eq!(read.as_ref(), Some(&printed), "{}", template.pattern.template);
            }
        }
    }

    #[test]
    fn a_name_may_hold_colons() {
        let statement = parse("system:openshift:openshift-monitoring-abcde: CSR not authorized");
        assert_eq!(statement.csr(), Some("system:openshift:openshift-monitoring-abcde"));
    }

    #[test]
    fn an_empty_address_list_survives_trimming() {
        let statement = parse("csr-a: DNS name 'w-1' not in machine names: ");
        assert_eq!(statement.meaning(), Meaning::Fails(Rule::ServingDnsMismatch));
        assert_eq!(statement.words(Slot::Names).unwrap().count(), 0);
    }

    #[test]
    fn prose_after_a_list_is_not_an_address() {
        let text =
            "CSR csr-a not authorized: IP address '10.0.0.2' not in machine addresses: fe80::1 10.0.0.1 Odd.";
        let statement = Statement::parse(text, Fit::Leading).unwrap();
        assert_eq!(statement.words(Slot::Ips).unwrap().collect::<Vec<_>>(), ["fe80::1", "10.0.0.1"]);
    }

    #[test]
    fn the_machine_error_is_found_among_several() {
        let statement = parse(
            "\"Reconciler error\" err=\"could not reconcile CSR: could not authorize CSR: exhausted all \
             authorization methods: [CSR Subject Alternate Name values do not match current certificate, \
             IP address '10.0.0.2' not in machine addresses: 10.0.0.1, could not fetch hostsubnet]\" name=\"csr-a\"",
        );
        assert_eq!(statement.innermost().meaning(), Meaning::Fails(Rule::ServingIpMismatch));
        assert_eq!(statement.words(Slot::Ips).unwrap().collect::<Vec<_>>(), ["10.0.0.1"]);
    }
}
