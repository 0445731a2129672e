//! Stops an input that inflates out of all proportion, however many layers share the work.

use std::cell::Cell;
use std::io::{self, Read, Seek, SeekFrom};

use crate::ingest::limits::{Exceeded, INFLATED_BYTES, INFLATION_GRACE, INFLATION_RATIO};

#[derive(Default)]
pub struct Meter {
    packed: Cell<u64>,
    inflated: Cell<u64>,
}

pub struct Metered<'a, R> {
    inner: R,
    meter: &'a Meter,
    count: &'a Cell<u64>,
}

impl Meter {
    /// Counts the input as it was given.
    pub fn packed<R>(&self, inner: R) -> Metered<'_, R> {
        Metered { inner, meter: self, count: &self.packed }
    }

    /// Counts what a decompressor makes of it.
    pub fn inflated<R>(&self, inner: R) -> Metered<'_, R> {
        Metered { inner, meter: self, count: &self.inflated }
    }

    pub fn check(&self) -> Result<(), Exceeded> {
        match self.inflated.get() {
            bytes if bytes > INFLATED_BYTES => Err(Exceeded::Inflated),
            bytes if bytes.saturating_sub(INFLATION_GRACE) / INFLATION_RATIO > self.packed.get() => {
                Err(Exceeded::Ratio)
            }
            _ => Ok(()),
        }
    }
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.meter.check()?;
        let count = self.inner.read(buffer)?;
        self.count.set(self.count.get().saturating_add(count as u64));
        Ok(count)
    }
}

impl<R: Seek> Seek for Metered<'_, R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.inner.seek(to)
    }
}
