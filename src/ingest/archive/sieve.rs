//! Streams a journal of any size, and keeps the few lines that are about CSRs or certificates.

use std::collections::HashSet;
use std::io::{self, Read};
use std::iter::repeat_n;

use memchr::{memchr, memchr_iter, memmem, memrchr};

use crate::ingest::limits::{Exceeded, LINE_BYTES};
use crate::ingest::log::{Header, JOURNAL_PHRASES};
use crate::ingest::{expiry, symptom};

const BLOCK_BYTES: u64 = 256 << 10;
const NEAR_BYTES: usize = 4000;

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
    let (mut has_symptoms, mut last_line) = (false, Vec::new());
    loop {
        let carried = block.len();
        let outcome = input.take(BLOCK_BYTES).read_to_end(&mut block);
        *bytes += (block.len() - carried) as u64;
        let is_last = outcome.is_err() || block.len() == carried;
        let whole_lines = memrchr(b'\n', &block).map_or(0, |at| at + 1);
        let end = if is_last || block.len() - whole_lines > LINE_BYTES { block.len() } else { whole_lines };
        let lines = block.get(..end).unwrap_or_default();
        let symptoms = last_symptoms(lines);
        has_symptoms |= !symptoms.is_empty();
        keep_matches(lines, symptoms, &mut dropped_lines, kept);
        if end > 0 && end <= whole_lines {
            last_line = line_up_to(lines, end - 1).to_vec();
        }
        block.drain(..end);
        if (kept.len() + dropped_lines) as u64 > room {
            return Err(limit.into());
        } else if is_last {
            // The time of the last line tells whether an error has ceased.
            if has_symptoms && dropped_lines > 0 {
                kept.extend(repeat_n(b'\n', dropped_lines - 1).chain(last_line).chain([b'\n']));
            }
            return outcome.map(drop);
        }
    }
}

/// Where each error last occurs for each host. A kubelet without a certificate logs millions of them.
fn last_symptoms(block: &[u8]) -> Vec<usize> {
    let host_at = |at| {
        let (header, _) = Header::split(str::from_utf8(line_up_to(block, at)).ok()?)?;
        header.host
    };
    let last_of_each_host = |phrase: &&str| {
        let (mut hits, mut hosts): (Vec<usize>, _) =
            (memmem::find_iter(block, phrase).collect(), HashSet::new());
        hits.reverse();
        hits.into_iter().filter(move |at| hosts.insert(host_at(*at)))
    };
    symptom::PHRASES.iter().flat_map(last_of_each_host).collect()
}

/// The line up to an offset, as far as it is near. A block without line ends stays cheap.
fn line_up_to(block: &[u8], at: usize) -> &[u8] {
    let near = at.saturating_sub(NEAR_BYTES);
    let before = block.get(near..at).unwrap_or_default();
    block.get(memrchr(b'\n', before).map_or(near, |end| near + end + 1)..at).unwrap_or_default()
}

fn keep_matches(block: &[u8], mut hits: Vec<usize>, dropped_lines: &mut usize, kept: &mut Vec<u8>) {
    let phrases = JOURNAL_PHRASES.iter().chain([&expiry::PHRASE]);
    hits.extend(phrases.flat_map(|phrase| memmem::find_iter(block, phrase)));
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
