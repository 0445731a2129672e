//! What the reader of an archive does with the entries that it meets.

use std::fmt::Display;
use std::io::{self, Read};

pub trait Members {
    /// The full path of an entry, unless it is passed over.
    fn admit(&mut self, name: &str, size: u64) -> io::Result<Option<String>>;

    fn open(&mut self, path: &str, size: u64, input: &mut dyn Read);

    /// For an entry whose content is elsewhere.
    fn link(&mut self, path: &str);

    fn refuse(&mut self, path: &str, cause: &dyn Display);
}
