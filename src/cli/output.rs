//! Results go to standard output or a file, and everything else to standard error.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use anstream::{AutoStream, ColorChoice};

use super::failure::Failure;
use crate::report::render::visible;
use crate::report::view::Problem;

/// More problems than this are counted on standard error. The report lists them all.
const PROBLEMS_SHOWN: usize = 20;

pub fn wants_colour() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// A closed pipe, as after `| head`, is no error.
pub fn print(output: &[u8]) -> Result<(), Failure> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(output).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::File("standard output".to_owned(), error))
        }
        _ => Ok(()),
    }
}

pub fn save(path: &Path, text: &str) -> Result<(), Failure> {
    std::fs::write(path, text).map_err(|error| Failure::at(path, error))
}

/// A new file is readable by its owner alone.
pub fn save_private(path: &Path, text: &str) -> Result<(), Failure> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let file = options.write(true).create(true).truncate(true).open(path);
    file.and_then(|mut file| file.write_all(text.as_bytes())).map_err(|error| Failure::at(path, error))
}

pub fn warn_of(problems: &[Problem]) {
    problems
        .iter()
        .take(PROBLEMS_SHOWN)
        .for_each(|problem| warn(&format!("{}: {}", problem.source, problem.message)));
    if problems.len() > PROBLEMS_SHOWN {
        warn(&format!("and {} more problems", problems.len() - PROBLEMS_SHOWN));
    }
}

pub fn warn(message: &str) {
    // There is nowhere left to report a failure to write to standard error.
    let _ = writeln!(io::stderr(), "csrlens: {}", visible(message));
}
