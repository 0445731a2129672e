//! Streams a journal of any size, and keeps the few lines that are about CSRs or certificates.

use std::collections::HashSet;
use std::io::{self, Read};
use std::iter::repeat_n;

use memchr::{memchr, memchr_iter, memmem, memrchr};

use super::blocks;
use super::room::Room;
use crate::ingest::limits::LINE_BYTES;
use crate::ingest::log::{Header, JOURNAL_PHRASES};
use crate::ingest::{expiry, symptom};

const NEAR_BYTES: usize = 4000;

/// Appends the lines that matter to `kept`, and empty lines for the others so that numbers hold.
pub fn sieve(input: &mut dyn Read, room: Room, kept: &mut Vec<u8>) -> io::Result<()> {
    let mut dropped_lines = 0;
    let (mut has_symptoms, mut last_line) = (false, Vec::new());
    let outcome = blocks::for_each(input, LINE_BYTES as u64, &mut |lines| {
        let symptoms = last_symptoms(lines);
        has_symptoms |= !symptoms.is_empty();
        keep_matches(lines, symptoms, &mut dropped_lines, kept);
        if lines.ends_with(b"\n") {
            last_line = line_up_to(lines, lines.len() - 1).to_vec();
        }
        room.check((kept.len() + dropped_lines) as u64)
    });
    // The time of the last line tells whether an error has ceased.
    if has_symptoms && dropped_lines > 0 {
        kept.extend(repeat_n(b'\n', dropped_lines - 1).chain(last_line).chain([b'\n']));
    }
    outcome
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
