//! Finds words in any case, at the speed of a search for bytes. All of every input passes through here.

use std::ops::Range;

use memchr::memmem::Finder;

/// Gives the secrets near the word at this place in the text.
pub type SecretFinder = fn(&str, Range<usize>) -> Vec<Range<usize>>;

/// So much is put in lower case at a time, and stays in the processor's cache for all the words.
const WINDOW_BYTES: usize = 16 << 10;

/// Words in lower case and without underscores, prepared once because a dump has tens of thousands of small files.
pub struct SignSearch(Vec<(Finder<'static>, SecretFinder)>);

impl SignSearch {
    pub fn new(signs: &[(&'static str, SecretFinder)]) -> Self {
        Self(signs.iter().map(|(word, extent)| (Finder::new(*word), *extent)).collect())
    }

    /// A word inside a secret that the same sign has found is passed over, so that the cost stays linear.
    pub fn secrets_in(&self, text: &str) -> Vec<Range<usize>> {
        let overlap = self.0.iter().map(|(finder, _)| finder.needle().len()).max().unwrap_or_default();
        let mut searches: Vec<_> = self.0.iter().map(|(finder, extent)| (finder, extent, 0)).collect();
        let (mut ranges, mut lowered) = (Vec::new(), Vec::new());
        for start in (0..text.len()).step_by(WINDOW_BYTES) {
            let end = text.len().min(start + WINDOW_BYTES + overlap);
            lower(text.as_bytes().get(start..end).unwrap_or_default(), &mut lowered);
            for (finder, extent, done) in &mut searches {
                for at in finder.find_iter(&lowered).take_while(|at| *at < WINDOW_BYTES).map(|at| start + at)
                {
                    if at >= *done {
                        let mut found = extent(text, at..at + finder.needle().len());
                        found.retain(|range| !range.is_empty());
                        *done = found.iter().map(|range| range.end).fold(*done, usize::max);
                        ranges.append(&mut found);
                    }
                }
            }
        }
        ranges
    }
}

/// Sets the bit of lower case in eight bytes at once. Some marks turn into others too, which can only add a find.
fn lower(bytes: &[u8], lowered: &mut Vec<u8>) {
    const LOWER_CASE: u8 = 0x20;
    bytes.clone_into(lowered);
    let (words, rest) = lowered.as_chunks_mut::<8>();
    for word in words {
        *word = (u64::from_ne_bytes(*word) | u64::from_ne_bytes([LOWER_CASE; 8])).to_ne_bytes();
    }
    rest.iter_mut().for_each(|byte| *byte |= LOWER_CASE);
}
