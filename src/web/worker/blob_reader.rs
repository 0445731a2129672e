//! A `Blob` as `Read + Seek`, so that the page shares the command line's archive code.

use std::io::{self, Read, Seek, SeekFrom};

use js_sys::{ArrayBuffer, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, FileReaderSync};

/// Each fetch is a round trip to the browser process: blocks of 64 KiB cost half as much again.
const BLOCK: u64 = 4 << 20;
const BLOCKS_BETWEEN_COLLECTIONS: u64 = 4;
/// The growth in buffers at which V8 starts a full collection.
const BALLAST_BYTES: u32 = 64 << 20;

/// Keeps one block. Unlike a `BufReader` it keeps it across seeks, which zip makes constantly.
pub struct BlobReader<'a> {
    blob: Blob,
    size: u64,
    position: u64,
    block: Vec<u8>,
    block_start: u64,
    /// Told the size of each block fetched.
    on_fetch: &'a dyn Fn(u64),
}

impl<'a> BlobReader<'a> {
    pub fn new(blob: Blob, on_fetch: &'a dyn Fn(u64)) -> Self {
        Self { size: blob.size() as u64, blob, position: 0, block: Vec::new(), block_start: 0, on_fetch }
    }

    fn fetch(&mut self, start: u64) -> Result<(), JsValue> {
        let end = self.size.min(start + BLOCK);
        let slice = self.blob.slice_with_f64_and_f64(start as f64, end as f64)?;
        let buffer = FileReaderSync::new()?.read_as_array_buffer(&slice)?;
        let bytes = Uint8Array::new(&buffer);
        self.block.resize(bytes.length() as usize, 0);
        bytes.copy_to(&mut self.block);
        self.block_start = start;
        if end.is_multiple_of(BLOCKS_BETWEEN_COLLECTIONS * BLOCK) {
            prompt_collection();
        }
        (self.on_fetch)(end - start);
        Ok(())
    }
}

impl Read for BlobReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.position >= self.size {
            return Ok(0);
        }
        let start = self.position - self.position % BLOCK;
        if self.block.is_empty() || self.block_start != start {
            self.fetch(start).map_err(io_error)?;
        }
        let mut rest = self.block.get((self.position - start) as usize..).unwrap_or_default();
        let count = rest.read(buffer)?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for BlobReader<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.size.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

/// Chromium frees a block only in a full garbage collection, and makes those ever more rarely in a worker
/// that never yields. A large buffer prompts one, and takes no memory because it is never written.
fn prompt_collection() {
    drop(ArrayBuffer::new(BALLAST_BYTES));
}

fn io_error(error: JsValue) -> io::Error {
    let message = error.dyn_ref::<js_sys::Error>().map(|error| String::from(error.message()));
    io::Error::other(message.unwrap_or_else(|| "the browser could not read the file".to_owned()))
}
