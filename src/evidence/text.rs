//! The text of a file, kept so that its citations can be opened.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SourceText {
    Plain(Box<str>),
    /// A long log in blocks of whole lines, each with the numbers of its lines. WebAssembly memory never
    /// shrinks, so such a log is never held unpacked.
    Packed(Vec<(RangeInclusive<u32>, Packed)>),
}

/// Bytes in LZ4's block format, which unpacks faster than the lines can be read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Packed(Vec<u8>);

impl Packed {
    pub fn new(bytes: &[u8]) -> Self {
        // The copy drops the room that was reserved for the worst case.
        Self(lz4_flex::block::compress_prepend_size(bytes).as_slice().into())
    }

    pub fn unpack(&self) -> Vec<u8> {
        lz4_flex::block::decompress_size_prepended(&self.0).unwrap_or_default()
    }

    pub fn bytes_mut(&mut self) -> &mut Vec<u8> {
        &mut self.0
    }

    pub fn size(&self) -> usize {
        self.0.len()
    }
}

/// Splits as `split_inclusive` does at line feeds, in half the time.
pub fn lines_with_ends(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = memchr::memchr(b'\n', text.as_bytes()).map_or(text.len(), |at| at + 1);
        let line;
        (line, text) = text.split_at_checked(end)?;
        (!line.is_empty()).then_some(line)
    })
}

impl SourceText {
    /// Visits lines with their numbers, in order. Only the blocks that `is_wanted` accepts are unpacked.
    pub fn visit(&self, is_wanted: &dyn Fn(&RangeInclusive<u32>) -> bool, visit: &mut dyn FnMut(u32, &str)) {
        let mut each =
            |text: &str, first: u32| (first..).zip(text.lines()).for_each(|(at, line)| visit(at, line));
        match self {
            Self::Plain(text) => each(text, 1),
            Self::Packed(blocks) => {
                for (lines, block) in blocks.iter().filter(|(lines, _)| is_wanted(lines)) {
                    each(str::from_utf8(&block.unpack()).unwrap_or_default(), *lines.start());
                }
            }
        }
    }
}

impl fmt::Display for SourceText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(text) => f.write_str(text),
            Self::Packed(blocks) => blocks
                .iter()
                .try_for_each(|(_, block)| f.write_str(&String::from_utf8_lossy(&block.unpack()))),
        }
    }
}
