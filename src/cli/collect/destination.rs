//! Where the archive goes. A file appears whole or not at all, and replaces another only when told to.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use tempfile::NamedTempFile;

const EXISTS: &str = "it exists; give --force to replace it";

/// Fails before any call is made, if the archive could not be saved afterwards.
pub fn check(path: &Path, force: bool) -> io::Result<()> {
    match path.symlink_metadata() {
        _ if is_standard_output(path) && io::stdout().is_terminal() => {
            Err(io::Error::other("an archive is not written to a terminal"))
        }
        _ if is_standard_output(path) => Ok(()),
        Ok(found) if !found.is_file() => Err(io::Error::other("it exists and is not a plain file")),
        Ok(_) if !force => Err(io::Error::other(EXISTS)),
        _ => draft(path).map(drop),
    }
}

pub fn is_standard_output(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn save(path: &Path, force: bool, bytes: &[u8]) -> io::Result<()> {
    let mut draft = draft(path)?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    let saved = if force { draft.persist(path) } else { draft.persist_noclobber(path) };
    saved.map(drop).map_err(|failure| match failure.error.kind() {
        io::ErrorKind::AlreadyExists => io::Error::other(EXISTS),
        _ => failure.error,
    })
}

/// The error leaves out the draft's name, which would mean nothing to the user.
fn draft(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    NamedTempFile::new_in(Path::new(".").join(folder))
        .map_err(|error| io::Error::other(format!("no file can be made in its folder ({})", error.kind())))
}
