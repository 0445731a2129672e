//! Any bytes, as a paste: the scanner and every reader behind it.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| csrlens::fuzzing::analyze("paste", data));
