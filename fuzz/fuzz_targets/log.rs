//! Any bytes, as the approver's log and as a journal.

#![no_main]

const PATHS: [&str; 2] = [
    "namespaces/n/pods/p/machine-approver-controller/c/logs/current.log",
    "host_service_logs/masters/kubelet_service.log",
];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for path in PATHS {
        csrlens::fuzzing::analyze(path, data);
    }
});
