//! Any bytes, as an archive. `scripts/fuzz` seeds it with one of each format.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| csrlens::fuzzing::analyze("archive", data));
