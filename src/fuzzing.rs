//! The way in for the targets in `fuzz/`. It exists only under `cargo fuzz`.

use crate::ingest::{Unpacker, read, settle};

/// Reads `data` as the file at `path`.
pub fn ingest(path: &str, data: &[u8]) {
    Unpacker::default().unpack_stream(path, data, &mut |entry| settle(&mut read(entry)));
}
