//! Walks a zip. Its index lets entries that do not matter stay compressed.

use std::io::{self, Read, Seek};

use zip::read::read_zipfile_from_stream;
use zip::{CompressionMethod, ZipArchive};

use super::members::Members;
use super::meter::Meter;

pub fn walk(mut input: impl Read + Seek, meter: &Meter, members: &mut dyn Members) -> io::Result<()> {
    let Ok(mut archive) = ZipArchive::new(&mut input) else {
        return walk_without_index(input, meter, members);
    };
    // The zip crate keeps only the last entry of each name.
    let mut loss = archive.has_duplicate_names().then_some("several of its entries have the same name");
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index)?;
        let (name, size) = (String::from_utf8_lossy(entry.name_raw()).into_owned(), entry.size());
        if entry.is_dir() {
            continue;
        }
        let Some(inner) = members.admit(&name, size)? else { continue };
        if entry.is_symlink() {
            members.link(&inner);
        } else if entry.encrypted() {
            loss = Some("its entries are encrypted");
        } else if !matches!(entry.compression(), CompressionMethod::Stored | CompressionMethod::Deflated) {
            loss = Some("its entries are packed with a method other than deflate");
        } else {
            match archive.by_index(index) {
                Ok(file) => members.open(&inner, size, &mut meter.inflated(file)),
                Err(error) => members.refuse(&inner, &error),
            }
        }
        meter.check()?;
    }
    let advice = |loss| format!("{loss}; unpack it and give the folder");
    loss.map_or(Ok(()), |loss| Err(io::Error::new(io::ErrorKind::Unsupported, advice(loss))))
}

/// The index is at the end, so it is the first thing that a cut-off zip loses. Always fails.
fn walk_without_index(
    mut input: impl Read + Seek,
    meter: &Meter,
    members: &mut dyn Members,
) -> io::Result<()> {
    input.rewind()?;
    while let Ok(Some(file)) = read_zipfile_from_stream(&mut input) {
        let (name, size) = (String::from_utf8_lossy(file.name_raw()).into_owned(), file.size());
        if !file.is_dir()
            && let Some(inner) = members.admit(&name, size)?
        {
            members.open(&inner, size, &mut meter.inflated(file));
        }
    }
    meter.check()?;
    Err(io::ErrorKind::UnexpectedEof.into())
}
