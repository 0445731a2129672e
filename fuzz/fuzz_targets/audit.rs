//! Any bytes, as a streamed audit log and as a paste that may hold audit events.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for path in ["audit_logs/kube-apiserver/master-0-audit.log", "paste"] {
        csrlens::fuzzing::analyze(path, data);
    }
});
