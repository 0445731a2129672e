//! Any bytes, as a file of objects in a must-gather, and as the fields of each kind.

#![no_main]

const PATH: &str = "cluster-scoped-resources/core/nodes/w1.yaml";
const KINDS: [(&str, &str); 7] = [
    ("certificates.k8s.io/v1", "CertificateSigningRequest"),
    ("machine.openshift.io/v1beta1", "Machine"),
    ("metal3.io/v1alpha1", "BareMetalHost"),
    ("config.openshift.io/v1", "ClusterVersion"),
    ("v1", "Node"),
    ("v1", "ConfigMap"),
    ("v1", "List"),
];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (version, kind) = KINDS[data.len() % KINDS.len()];
    // Of two values with one key the last counts, so the data can be a whole object too.
    let start = format!("apiVersion: {version}\nkind: {kind}\nmetadata:\n  name: w1\n");
    let start = if data.starts_with(b"{") { "" } else { &start };
    csrlens::fuzzing::analyze(PATH, &[start.as_bytes(), data].concat());
});
