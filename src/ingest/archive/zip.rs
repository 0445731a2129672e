//! Walks a zip. Its index lets entries that do not matter stay compressed.

use std::io::{self, Read, Seek};

use zip::ZipArchive;
use zip::read::read_zipfile_from_stream;

use super::Walk;
use crate::ingest::entry::Entry;

impl Walk<'_> {
    pub(super) fn zip(&mut self, path: &str, mut input: impl Read + Seek, depth: u8) -> io::Result<()> {
        let Ok(mut archive) = ZipArchive::new(&mut input) else {
            return self.zip_without_index(path, input, depth);
        };
        for index in 0..archive.len() {
            let entry = archive.by_index_data(index)?;
            let (name, size) = (String::from_utf8_lossy(entry.name_raw()).into_owned(), entry.size());
            if entry.is_dir() || entry.is_symlink() {
                continue;
            }
            let Some(inner) = self.admit(path, &name, size)? else { continue };
            match archive.by_index(index) {
                Ok(file) => self.member(&inner, depth, size, &mut self.meter.inflated(file)),
                Err(error) => (self.sink)(Entry::unreadable(&inner, error)),
            }
            self.meter.check()?;
        }
        Ok(())
    }

    /// The index is at the end, so it is the first thing that a cut-off zip loses. Always fails.
    fn zip_without_index(&mut self, path: &str, mut input: impl Read + Seek, depth: u8) -> io::Result<()> {
        input.rewind()?;
        while let Ok(Some(file)) = read_zipfile_from_stream(&mut input) {
            let (name, size) = (String::from_utf8_lossy(file.name_raw()).into_owned(), file.size());
            if !file.is_dir()
                && let Some(inner) = self.admit(path, &name, size)?
            {
                self.member(&inner, depth, size, &mut self.meter.inflated(file));
            }
        }
        self.meter.check()?;
        Err(io::ErrorKind::UnexpectedEof.into())
    }
}
