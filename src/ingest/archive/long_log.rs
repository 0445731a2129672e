//! Packs a long log as it streams in.

use std::io::{self, Read};

use memchr::memrchr;

use crate::evidence::Packed;
use crate::ingest::limits::Exceeded;

/// From this size on, a log is packed.
pub const LONG_BYTES: u64 = 4 << 20;
const BLOCK_BYTES: u64 = 256 << 10;

/// Appends blocks of whole lines. After an error the unfinished line is dropped, as it could be misread.
pub fn pack(
    input: &mut dyn Read,
    room: u64,
    limit: Exceeded,
    blocks: &mut Vec<Packed>,
    bytes: &mut u64,
) -> io::Result<()> {
    let mut block = Vec::new();
    loop {
        let carried = block.len();
        let outcome = input.take(BLOCK_BYTES).read_to_end(&mut block);
        *bytes += (block.len() - carried) as u64;
        if *bytes > room {
            return Err(limit.into());
        }
        let is_whole = outcome.is_ok() && block.len() == carried;
        let line_end = block.get(carried..).and_then(|new| memrchr(b'\n', new));
        let end = if is_whole { block.len() } else { line_end.map_or(0, |at| carried + at + 1) };
        blocks.extend(block.get(..end).filter(|lines| !lines.is_empty()).map(Packed::new));
        block.drain(..end);
        if is_whole || outcome.is_err() {
            return outcome.map(drop);
        }
    }
}
