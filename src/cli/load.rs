//! Reads the inputs: this thread unpacks while others parse.

use std::fs::File;
use std::io::{self, Read};
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Mutex, PoisonError};
use std::{mem, thread};

use indicatif::ProgressBar;

use super::failure::Failure;
use super::files::{self, InputPath};
use super::progress::{Watched, progress_bar};
use crate::case::{Decoding, Entry, InputPaths, Joined, Load, Tally, Unpacker};

/// The files that matter lie together in an archive, so unpacking must be able to run far ahead.
const QUEUED_BATCHES: usize = 256;
/// Waking a thread costs as much as reading a small file, so files go in batches up to this size.
const BATCH_FILES: usize = 32;
const BATCH_BYTES: usize = 64 << 10;
const MAX_PARSERS: usize = 8;

/// A file, and whether the user named it.
type Job = (Entry, bool);

pub fn load(inputs: Vec<InputPath>) -> Load {
    let progress = progress_bar(&inputs);
    let (sender, receiver) = sync_channel(QUEUED_BATCHES);
    let (receiver, found) = (Mutex::new(receiver), Mutex::new((Load::default(), Tally::default())));
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, NonZero::get).min(MAX_PARSERS) {
            scope.spawn(|| parse(&receiver, &found, &progress));
        }
        unpack_in_batches(inputs, &progress, sender);
    });
    progress.finish_and_clear();
    found.into_inner().unwrap_or_else(PoisonError::into_inner).0
}

fn unpack_in_batches(inputs: Vec<InputPath>, progress: &ProgressBar, sender: SyncSender<Vec<Job>>) {
    let (mut batch, mut bytes) = (Vec::new(), 0);
    // The parsers outlive the sender, so sending cannot fail.
    unpack_all(inputs, Some(progress), |(entry, named)| {
        bytes += entry.weight();
        batch.push((entry, named));
        if batch.len() == BATCH_FILES || bytes >= BATCH_BYTES {
            _ = sender.send(mem::take(&mut batch));
            bytes = 0;
        }
    });
    _ = sender.send(batch);
}

/// For when the other threads have inputs of their own. It shows no progress.
pub fn on_this_thread(inputs: Vec<InputPath>) -> Load {
    let mut all = Load::default();
    unpack_all(inputs, None, |job| all.append(read(job)));
    all
}

fn unpack_all(inputs: Vec<InputPath>, progress: Option<&ProgressBar>, mut take: impl FnMut(Job)) {
    let (mut unpacker, mut paths) = (Unpacker::default(), InputPaths::default());
    for input in inputs {
        let name = paths.claim(&name_of(&input));
        let named = !matches!(input, InputPath::File { named: false, .. });
        let mut sink = |entry: Entry| {
            let named = named && entry.path() == name;
            take((entry, named));
        };
        if let Err(error) = unpack(input, &name, &mut unpacker, progress, &mut sink) {
            sink(Entry::unreadable(&name, error));
        }
    }
}

fn read((entry, named): Job) -> Load {
    let mut load = Load::read(entry, named);
    load.reading = load.reading.without_text();
    load
}

pub fn decoding(paths: &[PathBuf]) -> Result<Decoding, Failure> {
    let inputs = files::find(paths)?;
    let (progress, mut decoding) = (progress_bar(&inputs), Decoding::default());
    unpack_all(inputs, Some(&progress), |(entry, _)| decoding.add(entry));
    progress.finish_and_clear();
    Ok(decoding)
}

fn name_of(input: &InputPath) -> String {
    match input {
        InputPath::File { name, .. } => name.clone(),
        InputPath::Stream(Some(path)) => path.display().to_string(),
        InputPath::Stream(None) => "standard input".to_owned(),
        InputPath::Link(_) => "link".to_owned(),
        InputPath::Collected(gathered) => gathered.name.clone(),
        InputPath::Known(entry) => entry.path().to_owned(),
    }
}

fn unpack(
    input: InputPath,
    name: &str,
    unpacker: &mut Unpacker,
    progress: Option<&ProgressBar>,
    sink: &mut dyn FnMut(Entry),
) -> io::Result<()> {
    match input {
        InputPath::Known(entry) => sink(entry),
        InputPath::Link(link) => unpacker.unpack_stream(name, link.as_bytes(), sink),
        InputPath::Collected(gathered) => unpacker.unpack_stream(name, &*gathered.bytes, sink),
        InputPath::File { parts, bytes, .. } => {
            let file = Joined::new(parts.iter().map(File::open).collect::<io::Result<_>>()?)?;
            let before = progress.map_or(0, ProgressBar::position);
            unpacker.unpack(name, Watched { inner: file, progress }, sink);
            progress.inspect(|progress| progress.set_position(before + bytes));
        }
        InputPath::Stream(path) => {
            let stream: Box<dyn Read> = match path {
                Some(path) => Box::new(File::open(path)?),
                None => Box::new(io::stdin().lock()),
            };
            unpacker.unpack_stream(name, Watched { inner: stream, progress }, sink);
        }
    }
    Ok(())
}

fn parse(batches: &Mutex<Receiver<Vec<Job>>>, found: &Mutex<(Load, Tally)>, progress: &ProgressBar) {
    while let Some(batch) = batches.lock().ok().and_then(|batches| batches.recv().ok()) {
        let mut load = Load::default();
        batch.into_iter().for_each(|job| load.append(read(job)));
        let (all, tally) = &mut *found.lock().unwrap_or_else(PoisonError::into_inner);
        let before = *tally;
        tally.count(&load.reading);
        all.append(load);
        if *tally != before && !progress.is_hidden() {
            progress.set_message(tally.to_string());
        }
    }
}
