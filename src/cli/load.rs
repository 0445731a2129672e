//! Reads the inputs: this thread unpacks while others parse.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::Failure;
use super::files::{self, Input};
use crate::case::{self, Entry, Joined, Reading, SHARED_HEAD, Tally, Unpacker, is_shared, shared_bytes};

/// The files that matter lie together in an archive, so unpacking must be able to run far ahead.
const QUEUE: usize = 8192;
const MAX_PARSERS: usize = 8;
/// A read that is over sooner shows no progress bar.
const QUIET_FOR: Duration = Duration::from_millis(400);

#[derive(Default)]
pub struct Loaded {
    pub reading: Reading,
    /// Links and case files, each with a name for error messages.
    pub links: Vec<(String, Vec<u8>)>,
}

pub fn load(paths: &[PathBuf]) -> Result<Loaded, Failure> {
    let inputs = files::find(paths)?;
    let progress = progress_bar(&inputs);
    let (sender, receiver) = sync_channel(QUEUE);
    let (receiver, found) = (Mutex::new(receiver), Mutex::new((Reading::default(), Tally::default())));
    let mut links = Vec::new();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, NonZero::get).min(MAX_PARSERS) {
            scope.spawn(|| parse(&receiver, &found, &progress));
        }
        // The parsers outlive the sender, so sending cannot fail.
        let mut sink = move |entry| _ = sender.send(entry);
        let mut unpacker = Unpacker::default();
        for input in inputs {
            let name = name_of(&input);
            match unpack(input, &name, &mut unpacker, &progress, &mut sink) {
                Ok(link) => links.extend(link.map(|link| (name, link))),
                Err(error) => sink(Entry::unreadable(&name, error)),
            }
        }
    });
    progress.finish_and_clear();
    let (reading, _) = found.into_inner().unwrap_or_else(PoisonError::into_inner);
    Ok(Loaded { reading, links })
}

fn name_of(input: &Input) -> String {
    match input {
        Input::File { name, .. } => name.clone(),
        Input::Stream(Some(path)) => path.display().to_string(),
        Input::Stream(None) => "standard input".to_owned(),
        Input::Link(_) | Input::Known(_) => "link".to_owned(),
    }
}

/// Returns the input's bytes if it is a link or a case file.
fn unpack(
    input: Input,
    name: &str,
    unpacker: &mut Unpacker,
    progress: &ProgressBar,
    sink: &mut dyn FnMut(Entry),
) -> io::Result<Option<Vec<u8>>> {
    match input {
        Input::Known(entry) => sink(entry),
        Input::Link(link) => return Ok(Some(link.into_bytes())),
        Input::File { parts, bytes, named, .. } => {
            let mut file = Joined::new(parts.iter().map(File::open).collect::<io::Result<_>>()?)?;
            if named && let Some(link) = shared_bytes(&mut file)? {
                return Ok(Some(link));
            }
            let before = progress.position();
            unpacker.unpack(name, Watched { inner: file, progress }, sink);
            progress.set_position(before + bytes);
        }
        Input::Stream(path) => {
            let mut stream: Box<dyn Read> = match path {
                Some(path) => Box::new(File::open(path)?),
                None => Box::new(io::stdin().lock()),
            };
            let mut head = Vec::new();
            stream.by_ref().take(SHARED_HEAD).read_to_end(&mut head)?;
            if is_shared(&head) {
                stream.take(case::MAX_LINK_TEXT).read_to_end(&mut head)?;
                return Ok(Some(head));
            }
            unpacker.unpack_stream(name, Watched { inner: Cursor::new(head).chain(stream), progress }, sink);
        }
    }
    Ok(None)
}

fn parse(entries: &Mutex<Receiver<Entry>>, found: &Mutex<(Reading, Tally)>, progress: &ProgressBar) {
    while let Some(entry) = entries.lock().ok().and_then(|entries| entries.recv().ok()) {
        let reading = case::read(entry).without_text();
        let (all, tally) = &mut *found.lock().unwrap_or_else(PoisonError::into_inner);
        let before = *tally;
        tally.count(&reading);
        all.append(reading);
        if *tally != before && !progress.is_hidden() {
            progress.set_message(tally.to_string());
        }
    }
}

fn progress_bar(inputs: &[Input]) -> ProgressBar {
    let size = |input: &Input| match input {
        Input::File { bytes, .. } => Some(*bytes),
        Input::Stream(_) => None,
        Input::Link(_) | Input::Known(_) => Some(0),
    };
    let total: Option<u64> = inputs.iter().map(size).sum();
    let template = if total.is_some() {
        "[{bar:24}] {decimal_bytes} of {decimal_total_bytes}  {wide_msg}"
    } else {
        "{decimal_bytes} read  {wide_msg}"
    };
    let style = ProgressStyle::with_template(template)
        .map_or_else(|_| ProgressStyle::default_bar(), |style| style.progress_chars("#-"));
    ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden()).with_style(style)
}

/// Counts what is read, and shows the bar once the read turns out to be long.
struct Watched<'a, R> {
    inner: R,
    progress: &'a ProgressBar,
}

impl<R: Read> Read for Watched<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.inner.read(buffer)?;
        self.progress.inc(length as u64);
        if self.progress.is_hidden()
            && self.progress.elapsed() > QUIET_FOR
            && io::IsTerminal::is_terminal(&io::stderr())
        {
            self.progress.set_draw_target(ProgressDrawTarget::stderr());
        }
        Ok(length)
    }
}

impl<R: io::Seek> io::Seek for Watched<'_, R> {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.inner.seek(to)
    }
}
