//! Any bytes, around each error that shows a kubelet without a certificate.

#![no_main]

const ERRORS: [&str; 4] = [
    "remote error: tls: internal error",
    "no serving certificate available",
    "x509: certificate has expired",
    "system:anonymous",
];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (before, after) = data.split_at(data.len() / 2);
    for error in ERRORS {
        csrlens::fuzzing::analyze("paste", &[before, error.as_bytes(), after].concat());
    }
});
