//! Any bytes, as the inside of a DER file and of a PEM block.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let length = u16::try_from(data.len() + 1).unwrap_or(u16::MAX).to_be_bytes();
    csrlens::fuzzing::analyze("a.der", &[&[0x30, 0x82], &length[..], &[0x30], data].concat());
    csrlens::fuzzing::analyze("a.pem", &[b"-----BEGIN CERTIFICATE-----\n", data].concat());
});
