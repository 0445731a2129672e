//! Streams text in blocks of whole lines.

use std::io::{self, Read};

use memchr::memrchr;

const BLOCK_BYTES: u64 = 256 << 10;

/// A line longer than `longest_line` comes in parts. After an error the unfinished line is dropped, as it
/// could be misread.
pub fn for_each(
    input: &mut dyn Read,
    longest_line: u64,
    take: &mut dyn FnMut(&[u8]) -> io::Result<()>,
) -> io::Result<()> {
    let mut block = Vec::new();
    loop {
        let carried = block.len();
        let outcome = input.take(BLOCK_BYTES).read_to_end(&mut block);
        let has_ended = outcome.is_ok() && block.len() == carried;
        let line_end = block.get(carried..).and_then(|new| memrchr(b'\n', new));
        let whole_lines = line_end.map_or(0, |at| carried + at + 1);
        let is_overlong = (block.len() - whole_lines) as u64 > longest_line;
        let end = if has_ended || is_overlong { block.len() } else { whole_lines };
        if let Some(lines @ [_, ..]) = block.get(..end) {
            take(lines)?;
        }
        block.drain(..end);
        if has_ended || outcome.is_err() {
            return outcome.map(drop);
        }
    }
}
