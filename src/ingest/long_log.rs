//! Reads a long log from its packed blocks, and keeps it in such.

use super::archive::blocks;
use super::findings::Findings;
use super::log::{self, Collector};
use super::{obfuscation, secrets, text};
use crate::evidence::{Actor, Packed, SourceText};

/// One of these is in every block of a machine approver's log.
const APPROVER_SIGNS: [&str; 2] = [" csr_check.go:", "] Reconciling CSR: "];

/// `actor` is the program whose log it is, if its path says so. Any other file must be a machine approver's log
/// from end to end, or its blocks come back and nothing is read.
pub fn read(
    mut blocks: Vec<Packed>,
    actor: Option<Actor>,
    out: &mut Findings,
) -> Result<SourceText, Vec<Packed>> {
    let (mut collector, mut found) = (Collector::new(actor), Findings::new(&out.path));
    let (mut numbers, mut next_line, mut obfuscated) = (Vec::new(), 1_u32, None);
    for block in &mut blocks {
        let raw = block.unpack();
        let text = secrets::without_secrets(text::decode(raw.clone()));
        let first = next_line;
        let is_all_of_pod = log::read_lines(&text, first, &mut collector, &mut found);
        if actor.is_none() && !(is_all_of_pod && APPROVER_SIGNS.iter().any(|sign| text.contains(sign))) {
            return Err(blocks);
        }
        next_line = first.saturating_add(text::count_lines(&text));
        numbers.push(first..=next_line);
        obfuscated = obfuscated.or_else(|| obfuscation::line_of_token(&text, first));
        if text.as_bytes() != raw {
            *block = Packed::new(text.as_bytes());
        }
    }
    collector.finish(false, &mut found);
    obfuscation::note(obfuscated, &mut found);
    *out = found;
    Ok(SourceText::Packed(numbers.into_iter().zip(blocks).collect()))
}

pub fn join(blocks: Vec<Packed>, bytes: u64) -> Vec<u8> {
    let mut whole = Vec::with_capacity(bytes.try_into().unwrap_or_default());
    blocks.into_iter().for_each(|block| whole.extend(block.unpack()));
    whole
}

/// The analysis can then use the memory that the text took.
pub fn pack(text: &str) -> SourceText {
    let (mut packed, mut next_line) = (Vec::new(), 1_u32);
    let mut keep = |block: &[u8]| {
        let first = next_line;
        next_line = first.saturating_add(text::count_lines(str::from_utf8(block).unwrap_or_default()));
        packed.push((first..=next_line, Packed::new(block)));
        Ok(())
    };
    // Reading from memory cannot fail.
    blocks::for_each(&mut text.as_bytes(), u64::MAX, &mut keep).ok();
    SourceText::Packed(packed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packed_text_has_the_same_lines_under_the_same_numbers() {
        let text =
            (1..30_000).map(|line| format!("é{line}é\n\n")).collect::<String>() + &"é".repeat(256 << 10);
        let (packed, mut lines) = (pack(&text), Vec::new());
        packed.visit(&|_| true, &mut |number, line| lines.push((number, line.to_owned())));
        assert!(matches!(packed, SourceText::Packed(blocks) if blocks.len() == 3));
        assert!(lines.into_iter().eq((1..).zip(text.lines().map(str::to_owned))));
    }
}
