//! Streams a journal of any size, and keeps the few lines that are about CSRs.

use std::io::{self, Read};
use std::iter::repeat_n;

use memchr::{memchr, memchr_iter, memmem, memrchr};

use crate::ingest::limits::{Exceeded, LINE_BYTES};
use crate::ingest::log::JOURNAL_PHRASES;

const BLOCK_BYTES: u64 = 256 << 10;

/// Appends the lines that matter to `kept`, and empty lines for the others so that numbers hold.
pub fn sieve(
    input: &mut dyn Read,
    room: u64,
    limit: Exceeded,
    kept: &mut Vec<u8>,
    bytes: &mut u64,
) -> io::Result<()> {
    let mut block = Vec::new();
    let mut dropped_lines = 0;
    loop {
        let carried = block.len();
        let outcome = input.take(BLOCK_BYTES).read_to_end(&mut block);
        *bytes += (block.len() - carried) as u64;
        let is_last = outcome.is_err() || block.len() == carried;
        let whole_lines = memrchr(b'\n', &block).map_or(0, |at| at + 1);
        let end = if is_last || block.len() - whole_lines > LINE_BYTES { block.len() } else { whole_lines };
        keep_matches(block.get(..end).unwrap_or_default(), &mut dropped_lines, kept);
        block.drain(..end);
        if (kept.len() + dropped_lines) as u64 > room {
            return Err(limit.into());
        } else if is_last {
            return outcome.map(drop);
        }
    }
}

fn keep_matches(block: &[u8], dropped_lines: &mut usize, kept: &mut Vec<u8>) {
    let mut hits: Vec<usize> =
        JOURNAL_PHRASES.iter().flat_map(|phrase| memmem::find_iter(block, phrase)).collect();
    hits.sort_unstable();
    let mut done = 0;
    for hit in hits {
        let (Some(before), Some(after)) = (block.get(done..hit), block.get(hit..)) else { continue };
        let start = memrchr(b'\n', before).map_or(done, |at| done + at + 1);
        done = memchr(b'\n', after).map_or(block.len(), |at| hit + at + 1);
        kept.extend(repeat_n(b'\n', std::mem::take(dropped_lines) + memchr_iter(b'\n', before).count()));
        kept.extend(block.get(start..done).unwrap_or_default());
    }
    *dropped_lines += memchr_iter(b'\n', block.get(done..).unwrap_or_default()).count();
}
