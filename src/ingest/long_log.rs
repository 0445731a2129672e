//! Reads a long log from its packed blocks.

use super::findings::Findings;
use super::log::{self, Collector};
use super::{obfuscation, secrets, text};
use crate::evidence::{Actor, Packed, SourceText};

pub fn read(blocks: Vec<Packed>, actor: Actor, out: &mut Findings) -> SourceText {
    let (mut collector, mut next_line, mut obfuscated) = (Collector::new(Some(actor)), 1_u32, None);
    let mut read_block = |block: Packed| {
        let raw = block.unpack();
        let text = secrets::blank(text::decode(raw.clone()), Vec::new());
        let first = next_line;
        next_line = first.saturating_add(text::count_lines(&text));
        log::read_lines(&text, first, &mut collector, out);
        obfuscated = obfuscated.or_else(|| obfuscation::line_of_token(&text, first));
        (first..=next_line, if text.as_bytes() == raw { block } else { Packed::new(text.as_bytes()) })
    };
    let kept = blocks.into_iter().map(&mut read_block).collect();
    collector.finish(false, out);
    obfuscation::note(obfuscated, out);
    SourceText::Packed(kept)
}

pub fn join(blocks: Vec<Packed>, bytes: u64) -> Vec<u8> {
    let mut whole = Vec::with_capacity(bytes.try_into().unwrap_or_default());
    blocks.into_iter().for_each(|block| whole.extend(block.unpack()));
    whole
}
