//! The cheap stage: opens archives, and yields the files that may matter.

mod compression;
mod long_log;
mod members;
mod meter;
mod parts;
mod sieve;
mod tar;
mod zip;

use std::fmt::Display;
use std::io::{self, Cursor, Read, Seek};

pub use parts::{Joined, group_parts};

use self::compression::Format;
use self::long_log::LONG_BYTES;
use self::members::Members;
use self::meter::Meter;
use super::audit::{self, Sieve};
use super::entry::{Content, Entry};
use super::layout::{self, Role};
use super::limits::{self, Exceeded};
use super::settle::is_telling;
use super::{decode, log, text};

/// Enough to tell an archive, a binary file and a journal from other text.
const HEAD_BYTES: u64 = 4096;
const PASTE_BYTES: u64 = 500_000;

/// Finds the files in the inputs of one load, and holds the budgets that they share.
#[derive(Debug, Default)]
pub struct Unpacker {
    kept: u64,
    files: u64,
    skipped: usize,
    /// The skipped files of the current archive that are only counted, and their bytes.
    unlisted: (usize, u64),
}

impl Unpacker {
    /// Yields the files of one input: a file, an archive or a paste. Trouble becomes an entry too.
    pub fn unpack(&mut self, path: &str, mut input: impl Read + Seek, sink: &mut dyn FnMut(Entry)) {
        let head = match read_head(&mut input) {
            Ok(head) => head,
            Err(error) => return sink(Entry::unreadable(path, error)),
        };
        if Format::of(&head) == Format::Zip && input.rewind().is_ok() {
            let meter = Meter::default();
            let mut walk = Walk { budget: self, meter: &meter, folder_bytes: folder_bytes(path), sink };
            let outcome =
                zip::walk(meter.packed(input), &meter, &mut Inside { walk: &mut walk, path, depth: 0 });
            walk.close_archive(path, outcome);
        } else {
            self.unpack_stream(path, head.as_slice().chain(input), sink);
        }
    }

    /// The same for input that cannot seek.
    pub fn unpack_stream(&mut self, path: &str, input: impl Read, sink: &mut dyn FnMut(Entry)) {
        if Role::of(path) == Role::Secrets {
            return sink(Entry::new(path, 0, Content::Skipped));
        }
        let meter = Meter::default();
        let place = Place { path, depth: 0, in_archive: false, size: None };
        Walk { budget: self, meter: &meter, folder_bytes: folder_bytes(path), sink }
            .open(place, &mut meter.packed(input));
    }

    /// The entry for a file below a folder that the user chose, if it need not be opened.
    pub fn pass_over(folder: &str, path: &str, bytes: u64) -> Option<Entry> {
        (layout::is_skipped_below(folder, path) || is_filler(path, bytes))
            .then(|| Entry::new(path, bytes, Content::Skipped))
    }
}

#[derive(Clone, Copy)]
struct Place<'a> {
    path: &'a str,
    depth: u8,
    in_archive: bool,
    /// As the archive around it states.
    size: Option<u64>,
}

/// The descent into one input.
struct Walk<'a> {
    budget: &'a mut Unpacker,
    meter: &'a Meter,
    /// How much of each path is the folder that the input lies in, which is no reason to skip what it holds.
    folder_bytes: usize,
    sink: &'a mut dyn FnMut(Entry),
}

impl Walk<'_> {
    fn open(&mut self, place: Place, input: &mut dyn Read) {
        let mut head = Vec::new();
        // What came before an error may still be the start of a file or an archive.
        let failure = input.take(HEAD_BYTES).read_to_end(&mut head).err();
        let format = Format::of(&head);
        let mut rest = match failure {
            Some(error) if head.is_empty() => return self.refuse(place.path, &error),
            Some(error) => Box::new(Failing(Some(error))) as Box<dyn Read>,
            None => Box::new(input),
        };
        let mut input = head.as_slice().chain(&mut rest);
        let outcome = match format {
            Format::Plain => return self.file(place, &head, &mut input),
            _ if place.depth >= limits::ARCHIVE_DEPTH => Err(Exceeded::Depth.into()),
            Format::Tar => {
                tar::walk(&mut input, &mut Inside { walk: self, path: place.path, depth: place.depth })
            }
            Format::Zip => self.buffered_zip(place, &mut input),
            Format::Compressed(compression) => {
                let inside = Place { depth: place.depth + 1, size: None, ..place };
                return self
                    .open(inside, &mut self.meter.inflated(compression.decoder(&mut input, place.depth)));
            }
            Format::Unsupported(name) => {
                let cause = format!("{name} archives are not supported; unpack it and give the folder");
                return (self.sink)(Entry::unreadable(place.path, cause));
            }
        };
        self.close_archive(place.path, outcome);
    }

    fn buffered_zip(&mut self, place: Place, input: &mut dyn Read) -> io::Result<()> {
        let mut data = Vec::new();
        read_up_to(input, limits::BUFFERED_ZIP_BYTES, Exceeded::BufferedZip, &mut data)?;
        zip::walk(
            Cursor::new(data),
            self.meter,
            &mut Inside { walk: self, path: place.path, depth: place.depth },
        )
    }

    fn skip(&mut self, entry: Entry) {
        let Unpacker { skipped, unlisted: (files, bytes), .. } = self.budget;
        *skipped += 1;
        if *skipped <= limits::LISTED_SKIPS || is_telling(&entry.path) {
            (self.sink)(entry);
        } else {
            (*files, *bytes) = (*files + 1, bytes.saturating_add(entry.bytes));
        }
    }

    fn file(&mut self, place: Place, head: &[u8], input: &mut dyn Read) {
        let role = Role::of(place.path);
        let is_binary = matches!(role, Role::Unknown | Role::Irrelevant)
            && text::is_binary(head)
            && !decode::is_der(head);
        // An entry that is shorter than its archive says was cut off, and is not empty.
        let size = place.size.unwrap_or(head.len() as u64);
        if place.in_archive && (is_binary || is_filler(place.path, size)) {
            return (self.sink)(Entry::new(place.path, place.size.unwrap_or_default(), Content::Skipped));
        } else if is_binary {
            let cause = "it is binary data, neither text nor a known kind of archive";
            return (self.sink)(Entry::unreadable(place.path, cause));
        }
        let (room, limit) = match limits::KEPT_BYTES.saturating_sub(self.budget.kept) {
            left if left < limits::FILE_BYTES => (left, Exceeded::Kept),
            _ => (limits::FILE_BYTES, Exceeded::File),
        };
        let mut start = Vec::new();
        if role == Role::Audit && !head.contains(&0) {
            return self.audit_log(place, input);
        } else if matches!(role, Role::Unknown | Role::Irrelevant) && audit::is_audit_log(head) {
            // A short file may be a paste, with more in it than events.
            match input.take(PASTE_BYTES).read_to_end(&mut start) {
                Ok(count) if (count as u64) < PASTE_BYTES => {}
                Ok(_) => return self.audit_log(place, &mut start.as_slice().chain(input)),
                Err(error) => {
                    return self.audit_log(place, &mut start.as_slice().chain(Failing(Some(error))));
                }
            }
        }
        if matches!(role, Role::Log(_))
            && !head.contains(&0)
            && place.size.is_none_or(|size| size > LONG_BYTES)
        {
            match input.take(LONG_BYTES).read_to_end(&mut start) {
                Ok(count) if (count as u64) < LONG_BYTES => {}
                Ok(_) => return self.long_log(place, &mut start.as_slice().chain(input), room, limit),
                Err(error) => {
                    return self.long_log(
                        place,
                        &mut start.as_slice().chain(Failing(Some(error))),
                        room,
                        limit,
                    );
                }
            }
        }
        let sieved = match role {
            // The sieve searches bytes, and so cannot see into UTF-16.
            Role::Journal => !head.contains(&0),
            // A short file that begins as a journal may be a paste that goes on with something else.
            Role::Unknown | Role::Irrelevant if log::is_journal(head) => {
                match input.take(PASTE_BYTES).read_to_end(&mut start) {
                    Ok(count) => count as u64 == PASTE_BYTES,
                    Err(error) => return self.refuse(place.path, &error),
                }
            }
            _ => false,
        };
        let input = &mut start.as_slice().chain(input);
        let mut data = Vec::new();
        let mut bytes = 0;
        let outcome = if sieved {
            sieve::sieve(input, room, limit, &mut data, &mut bytes)
        } else if place.size.is_some_and(|size| size > room) {
            Err(limit.into())
        } else {
            data.reserve(place.size.unwrap_or_default().try_into().unwrap_or_default());
            let outcome = read_up_to(input, room, limit, &mut data);
            bytes = data.len() as u64;
            outcome
        };
        match outcome.and_then(|()| check_length(place, bytes)) {
            Err(error) if data.is_empty() || exceeded(&error).is_some() => self.refuse(place.path, &error),
            outcome => {
                self.budget.kept += data.len() as u64;
                let cut = outcome.err().as_ref().map(cause);
                (self.sink)(Entry::new(place.path, bytes, Content::File { data, sieved, cut }));
            }
        }
    }

    fn long_log(&mut self, place: Place, input: &mut dyn Read, room: u64, limit: Exceeded) {
        if place.size.is_some_and(|size| size > room) {
            return self.refuse(place.path, &limit.into());
        }
        let (mut blocks, mut bytes) = (Vec::new(), 0);
        match long_log::pack(input, room, limit, &mut blocks, &mut bytes)
            .and_then(|()| check_length(place, bytes))
        {
            Err(error) if blocks.is_empty() || exceeded(&error).is_some() => self.refuse(place.path, &error),
            outcome => {
                self.budget.kept += bytes;
                let cut = outcome.err().as_ref().map(cause);
                (self.sink)(Entry::new(place.path, bytes, Content::LongLog(blocks, cut)));
            }
        }
    }

    fn audit_log(&mut self, place: Place, input: &mut dyn Read) {
        let (mut sieve, mut bytes) = (Sieve::default(), 0);
        let outcome = sieve.stream(input, limits::KEPT_BYTES.saturating_sub(self.budget.kept), &mut bytes);
        let cut = outcome.and_then(|()| check_length(place, bytes)).err().as_ref().map(cause);
        self.budget.kept += sieve.sifted.weight as u64;
        (self.sink)(Entry::new(place.path, bytes, Content::Audit(sieve.sifted, cut)));
    }

    fn refuse(&mut self, path: &str, error: &io::Error) {
        (self.sink)(Entry::unreadable(path, cause(error)));
    }

    fn close_archive(&mut self, path: &str, outcome: io::Result<()>) {
        if let (files @ 1.., bytes) = std::mem::take(&mut self.budget.unlisted) {
            (self.sink)(Entry::new(&format!("{path}/({files} more files)"), bytes, Content::Unlisted(files)));
        }
        if let Err(error) = outcome {
            (self.sink)(Entry::new(path, 0, Content::CutArchive(cause(&error))));
        }
    }
}

/// A walk, while it is inside one archive.
struct Inside<'a, 'b> {
    walk: &'a mut Walk<'b>,
    path: &'a str,
    depth: u8,
}

impl Members for Inside<'_, '_> {
    fn admit(&mut self, name: &str, size: u64) -> io::Result<Option<String>> {
        self.walk.budget.files += 1;
        if self.walk.budget.files > limits::FILES {
            return Err(Exceeded::Files.into());
        } else if self.walk.budget.kept >= limits::KEPT_BYTES {
            return Err(Exceeded::Kept.into());
        } else if name.len() > limits::PATH_BYTES {
            return Err(Exceeded::Path.into());
        }
        // PowerShell writes backslashes into a zip.
        let name = name.replace('\\', "/");
        let path = format!("{}/{}", self.path, name.trim_start_matches("./").trim_start_matches('/'));
        if Role::of(&path).is_skipped() && Role::of(text::from(&path, self.walk.folder_bytes)).is_skipped() {
            self.walk.skip(Entry::new(&path, size, Content::Skipped));
            return Ok(None);
        }
        Ok(Some(path))
    }

    fn open(&mut self, path: &str, size: u64, input: &mut dyn Read) {
        self.walk.open(Place { path, depth: self.depth + 1, in_archive: true, size: Some(size) }, input);
    }

    fn link(&mut self, path: &str) {
        match Role::of(path) {
            // Archives of whole hosts are full of them.
            Role::Unknown | Role::Irrelevant => (self.walk.sink)(Entry::new(path, 0, Content::Skipped)),
            _ => self.refuse(path, &"links and sparse files inside an archive are not read"),
        }
    }

    fn refuse(&mut self, path: &str, cause: &dyn Display) {
        (self.walk.sink)(Entry::unreadable(path, cause));
    }
}

fn folder_bytes(path: &str) -> usize {
    path.rfind('/').map_or(0, |at| at + 1)
}

/// Bundles are full of files that hold nothing, or only a line end or a byte order mark.
fn is_filler(path: &str, bytes: u64) -> bool {
    bytes <= 4 && !layout::is_missed_if_empty(path)
}

/// Repeats an error that came too early to be acted on.
struct Failing(Option<io::Error>);

impl Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(self.0.take().unwrap_or_else(|| io::ErrorKind::UnexpectedEof.into()))
    }
}

/// tar reports a file that was cut off as a shorter one.
fn check_length(place: Place, bytes: u64) -> io::Result<()> {
    if place.size.is_some_and(|size| bytes < size) {
        Err(io::ErrorKind::UnexpectedEof.into())
    } else {
        Ok(())
    }
}

fn read_head(input: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    input.take(HEAD_BYTES).read_to_end(&mut head)?;
    Ok(head)
}

fn read_up_to(input: &mut dyn Read, room: u64, limit: Exceeded, data: &mut Vec<u8>) -> io::Result<()> {
    input.take(room).read_to_end(data)?;
    if input.read(&mut [0])? > 0 { Err(limit.into()) } else { Ok(()) }
}

fn exceeded(error: &io::Error) -> Option<Exceeded> {
    error.get_ref()?.downcast_ref().copied()
}

fn cause(error: &io::Error) -> String {
    match exceeded(error) {
        Some(limit) => limit.to_string(),
        None if error.kind() == io::ErrorKind::Unsupported => text::printable(&error.to_string()),
        None if error.kind() == io::ErrorKind::UnexpectedEof || error.to_string().contains("EOF") => {
            "it is cut off, as after an interrupted download or with a split part missing".to_owned()
        }
        None => format!("it is damaged or cut off ({})", text::printable(&error.to_string())),
    }
}
