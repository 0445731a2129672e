//! Any bytes, around each kind of line that a host writes: pasted, and streamed as a gather's journal is.

#![no_main]

const PATHS: [&str; 2] = ["paste", "nodes/w1/journal"];
const LINES: [&str; 6] = [
    "\nMay 12 09:41:06 w1 kubelet[7]: Unable to register node \"w1\" with API server: Post https://api:6443/: ",
    "\nMay 12 09:41:06 w1 systemd[1]: kubelet.service: Main process exited",
    "\n● crio.service - CRI-O\n Active: failed since ",
    "\n[ 12.5] ignition[8]: GET https://api-int.lab:22623/config/worker: attempt #",
    "\n[ *** ] A start job is running for Ignition (fetch) (",
    "\nGet \"https://10.0.0.1:10250/stats\": x509: certificate is valid for ",
];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (before, after) = data.split_at(data.len() / 2);
    // One run tries one way, so that there are many runs.
    let (line, path) = (LINES[before.len() % LINES.len()], PATHS[data.len() % PATHS.len()]);
    csrlens::fuzzing::analyze(path, &[before, line.as_bytes(), after].concat());
});
