//! How much more may be held in memory.

use std::io::{self, Read};

use crate::ingest::limits::{self, Exceeded};

#[derive(Clone, Copy)]
pub struct Room {
    pub bytes: u64,
    /// What is reported beyond that.
    pub limit: Exceeded,
}

impl Room {
    pub const BUFFERED_ZIP: Self = Self { bytes: limits::BUFFERED_ZIP_BYTES, limit: Exceeded::BufferedZip };

    /// For one file, in a load that has kept so much already.
    pub fn for_file(kept: u64) -> Self {
        match limits::KEPT_BYTES.saturating_sub(kept) {
            left if left < limits::FILE_BYTES => Self { bytes: left, limit: Exceeded::Kept },
            _ => Self { bytes: limits::FILE_BYTES, limit: Exceeded::File },
        }
    }

    pub fn check(self, bytes: u64) -> io::Result<()> {
        if bytes > self.bytes { Err(self.limit.into()) } else { Ok(()) }
    }

    pub fn read_all(self, input: &mut dyn Read, data: &mut Vec<u8>) -> io::Result<()> {
        input.take(self.bytes + 1).read_to_end(data)?;
        self.check(data.len() as u64)
    }
}
