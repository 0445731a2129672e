//! Any bytes, as the payload of a share link.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| csrlens::fuzzing::open_link(data));
