//! An input whose start can be seen before it is read.

use std::io::{self, Cursor, Read};

pub struct Peeked<'a> {
    start: Cursor<Vec<u8>>,
    /// An error is held back until what came before it has been read.
    rest: io::Result<&'a mut dyn Read>,
}

impl<'a> Peeked<'a> {
    pub fn new(input: &'a mut dyn Read) -> Self {
        Self { start: Cursor::default(), rest: Ok(input) }
    }

    /// The first `bytes` bytes, or as many as there are. Ask before the first read.
    pub fn peek(&mut self, bytes: usize) -> &[u8] {
        let start = self.start.get_mut();
        if let Ok(rest) = &mut self.rest
            && let Err(error) = rest.take(bytes.saturating_sub(start.len()) as u64).read_to_end(start)
        {
            self.rest = Err(error);
        }
        start.get(..bytes).unwrap_or(start)
    }

    pub fn has(&mut self, bytes: usize) -> bool {
        self.peek(bytes).len() == bytes
    }

    /// The error, if it came before the first byte.
    pub fn early_error(&self) -> Option<&io::Error> {
        self.rest.as_ref().err().filter(|_| self.start.get_ref().is_empty())
    }
}

impl Read for Peeked<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match (self.start.read(buffer)?, &mut self.rest) {
            (0, Ok(rest)) => rest.read(buffer),
            (0, Err(error)) => Err(std::mem::replace(error, io::ErrorKind::UnexpectedEof.into())),
            (count, _) => Ok(count),
        }
    }
}
