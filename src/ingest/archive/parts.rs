//! Archives that were split to get under an upload limit.

use std::collections::BTreeMap;
use std::io::{self, Read, Seek, SeekFrom};

const ARCHIVE_ENDINGS: [&str; 10] =
    [".tar", ".gz", ".tgz", ".xz", ".txz", ".zst", ".tzst", ".bz2", ".tbz2", ".zip"];

/// Groups the indices of `paths` into wholes, each with its name and its parts in order.
pub fn group_parts(paths: &[&str]) -> Vec<(String, Vec<usize>)> {
    let mut parts: BTreeMap<&str, Vec<(usize, &str, usize)>> = BTreeMap::new();
    let mut groups = Vec::new();
    for (index, path) in paths.iter().enumerate() {
        match split_counter(path) {
            Some((whole, counter)) => parts.entry(whole).or_default().push((counter.len(), counter, index)),
            None => groups.push(((*path).to_owned(), vec![index])),
        }
    }
    for (whole, mut members) in parts {
        members.sort_unstable();
        let indices: Vec<usize> = members.into_iter().map(|(.., index)| index).collect();
        let name = match indices.as_slice() {
            [only] => paths.get(*only).copied().unwrap_or(whole),
            _ => whole,
        };
        groups.push((name.to_owned(), indices));
    }
    groups.sort_by_key(|(_, indices)| indices.iter().min().copied());
    groups
}

/// Splits `dump.tar.gz.part-01` into `dump.tar.gz` and `01`.
fn split_counter(path: &str) -> Option<(&str, &str)> {
    let is_archive =
        |name: &str| ARCHIVE_ENDINGS.iter().any(|ending| name.to_ascii_lowercase().ends_with(ending));
    if is_archive(path) {
        return None;
    }
    let digits = path.len() - path.trim_end_matches(|c: char| c.is_ascii_digit()).len();
    let (rest, counter) =
        path.split_at_checked(path.len().checked_sub(if digits > 0 { digits } else { 2 })?)?;
    let separators = ['.', '-', '_'];
    let rest = rest.trim_end_matches(separators);
    let whole = rest.strip_suffix("part").unwrap_or(rest).trim_end_matches(separators);
    let is_counter = (1..=4).contains(&digits) || counter.bytes().all(|byte| byte.is_ascii_lowercase());
    (is_counter && is_archive(whole)).then_some((whole, counter))
}

/// Several parts, read as one file.
#[derive(Debug)]
pub struct Joined<R> {
    /// Each part, with the offset at which it ends.
    parts: Vec<(R, u64)>,
    position: u64,
}

impl<R: Read + Seek> Joined<R> {
    pub fn new(parts: Vec<R>) -> io::Result<Self> {
        let mut end = 0_u64;
        let measure = |mut part: R| {
            end = end.saturating_add(part.seek(SeekFrom::End(0))?);
            Ok((part, end))
        };
        Ok(Self { parts: parts.into_iter().map(measure).collect::<io::Result<_>>()?, position: 0 })
    }

    fn end_of(&self, parts: usize) -> u64 {
        parts.checked_sub(1).and_then(|last| self.parts.get(last)).map_or(0, |(_, end)| *end)
    }
}

impl<R: Read + Seek> Read for Joined<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let index = self.parts.partition_point(|(_, end)| *end <= self.position);
        let start = self.end_of(index);
        let Some((part, end)) = self.parts.get_mut(index) else { return Ok(0) };
        part.seek(SeekFrom::Start(self.position - start))?;
        let count = part.take(*end - self.position).read(buffer)?;
        self.position += count as u64;
        Ok(count)
    }
}

impl<R: Read + Seek> Seek for Joined<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
            SeekFrom::End(offset) => self.end_of(self.parts.len()).checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
