//! Any bytes, as the inside of a Loki result, of JSON lines, of CSV, of `logcli`'s labels and of a hit in Kibana's console.

#![no_main]

const FRAMES: [(&str, &str); 5] = [
    ("2024-05-01T10:05:00Z {", "} I0501 10:05:00.1 1 a.go:1] CSR csr-aaaaa approved"),
    (r#"{"_source": {"message": """I0501 10:05:00.1 1 a.go:1] "#, r#""""}}"#),
    (
        r#"{"data": {"result": [{"values": [["1714557900000000000", "I0501 10:05:00.1 1 a.go:1] "#,
        r#""]]}]}}"#,
    ),
    (r#"{"message": "I0501 10:05:00.1 1 a.go:1] CSR csr-aaaaa approved", "#, "}"),
    ("_time,_raw\n2024-05-01T10:05:00Z,I0501 10:05:00.1 1 a.go:1] CSR csr-aaaaa approved\n", ""),
];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for (before, after) in FRAMES {
        csrlens::fuzzing::analyze("export", &[before.as_bytes(), data, after.as_bytes()].concat());
    }
});
