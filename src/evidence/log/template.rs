//! Takes the templates of the table apart, and looks patterns up in it.

use std::sync::LazyLock;

use super::pattern::{Meaning, Pattern, Slot};
use super::table::{LINES, REASONS};

/// A template, taken apart: literal text, then slots that are each followed by literal text.
pub(super) struct Compiled {
    pub pattern: &'static Pattern,
    pub head: &'static str,
    pub tail: Vec<(Slot, &'static str)>,
}

pub(super) static COMPILED_LINES: LazyLock<Vec<Compiled>> =
    LazyLock::new(|| LINES.iter().map(compile).collect());
pub(super) static COMPILED_REASONS: LazyLock<Vec<Compiled>> =
    LazyLock::new(|| REASONS.iter().map(compile).collect());

pub(super) fn compile(pattern: &'static Pattern) -> Compiled {
    let mut pieces = pattern.template.split('<');
    let head = pieces.next().unwrap_or_default();
    let tail = pieces
        .filter_map(|piece| piece.split_once('>'))
        .map(|(slot, literal)| (slot.parse().unwrap_or(Slot::Any), literal))
        .collect();
    Compiled { pattern, head, tail }
}

impl Pattern {
    pub fn by_code(code: u16) -> Option<&'static Self> {
        LINES.iter().chain(REASONS).find(|pattern| pattern.code == code)
    }

    /// The newest whole message with this meaning that names no CSR.
    pub fn anonymous(meaning: Meaning) -> Option<&'static Self> {
        LINES.iter().rfind(|pattern| pattern.meaning == meaning && !pattern.template.contains("<csr>"))
    }

    /// The slots that hold values, in order: all but `<reason>`.
    pub fn slots(&'static self) -> impl Iterator<Item = Slot> {
        compile(self).tail.into_iter().map(|(slot, _)| slot).filter(|slot| *slot != Slot::Reason)
    }
}
