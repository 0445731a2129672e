use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::Itertools;

use super::*;
use crate::evidence::{KubeletUse, hex};

const SERVING: &str = utf8(fixture!("serving-ecdsa.pem"));
const CLIENT: &str = utf8(fixture!("client-ed25519.pem"));
const SIGNER: &str = utf8(fixture!("signer-rsa.pem"));
const KEY_BODY: &str = "bm90IGEgcmVhbCBrZXksIGJ1dCBsb25nIGVub3VnaCB0byBwYXNzIGZvciBvbmUu";

fn decoded(data: impl AsRef<[u8]>) -> Vec<Decoded> {
    paste(data).decoded
}

fn der(pem: &str) -> Vec<u8> {
    BASE64_STANDARD.decode(pem.lines().filter(|line| !line.starts_with('-')).join("")).unwrap()
}

fn wrapped(text: &str) -> String {
    text.as_bytes().chunks(76).map(|line| str::from_utf8(line).unwrap()).join("\n")
}

fn key() -> String {
    format!("-----BEGIN EC PRIVATE KEY-----\n{KEY_BODY}\n-----END EC PRIVATE KEY-----\n")
}

/// The values are those of `openssl x509 -text -fingerprint -sha256`.
#[test]
fn certificates_read_as_openssl_reads_them() {
    let summary = |item: &Decoded| {
        let issue = item.issue.as_ref().unwrap();
        let (names, usages) = (item.names.all().join(" "), item.usages.join(", "));
        let key = format!("{} {}", item.key_type, item.key_bits.unwrap());
        [&item.full_subject, &names, &usages, &key, &issue.issuer, &issue.validity.end.to_string()]
            .into_iter()
            .chain([&hex(&issue.serial), &hex(&item.fingerprint).replace(':', "")])
            .join(" | ")
    };
    let chain = decoded([SERVING, CLIENT, SIGNER].concat());
    assert_eq!(
        chain.iter().map(summary).collect_vec(),
        [
            "O=system:nodes, CN=system:node:worker-1 | worker-1 192.0.2.1 2001:db8::1 | \
             digital signature, server auth | ECDSA P-256 256 | OU=openshift, CN=kube-csr-signer_@1714521600 | \
             2024-05-10T00:00:00Z | 8F:3A:05 | B5950A660978194DEF3E95363DCFCC863116EECE6A7DEC2ED1D55A30FA246DE5",
            "O=system:nodes, CN=system:node:worker-1 |  | \
             digital signature, client auth | Ed25519 256 | OU=openshift, CN=kube-csr-signer_@1714521600 | \
             2024-05-10T00:00:00Z | 8F:3A:06 | 8E1AE970B50C86B6F70554705DB244ED9E73E841F80D75FF1829FEF42F72DDB2",
            "OU=openshift, CN=kube-csr-signer_@1714521600 |  | \
             digital signature, key encipherment, cert sign | RSA 2048 2048 | \
             OU=openshift, CN=kube-csr-signer_@1714521600 | \
             2024-06-01T00:00:00Z | 8F:3A:04 | 280FE5ABABA357EB2DFCA32BD0C48F7D9BBD572BF979317CEF7E3818D7828D96",
        ]
    );
    let node = || "worker-1".into();
    let uses = chain.iter().chain(&decoded(PEM)).filter_map(Decoded::kubelet_use).collect_vec();
    let serving = KubeletUse::Serving(node());
    assert_eq!(uses, [serving.clone(), KubeletUse::Client(node()), KubeletUse::Signer, serving]);
}

#[test]
fn every_wrapping_decodes_alike() {
    for pem in [SERVING, CLIENT, SIGNER, PEM] {
        let encoded = BASE64_STANDARD.encode(pem);
        let texts = [
            collapse(pem),
            pem.lines().map(|line| format!("> # {line}\r\n")).collect(),
            serde_json::json!({ "ca.crt": pem }).to_string(),
            format!("{}\nWhat is this?", wrapped(&encoded)),
            wrapped(&BASE64_STANDARD.encode(format!("# a remark\n{pem}"))),
            BASE64_STANDARD.encode(der(pem)),
            format!(
                "apiVersion: v1\nkind: Config\nusers:\n- user:\n    client-certificate-data: {encoded}\n    token: a\n"
            ),
            format!(
                "apiVersion: v1\nkind: Secret\ndata:\n  kubeconfig: {}\n",
                BASE64_STANDARD.encode(format!("a: {encoded}"))
            ),
        ];
        for data in texts.into_iter().map(String::into_bytes).chain([der(pem)]) {
            assert_eq!(decoded(&data), decoded(pem), "{}", String::from_utf8_lossy(&data));
        }
        assert_eq!(decoded(pem).len(), 1);
    }
}

#[test]
fn a_private_key_beside_a_certificate_is_not_kept() {
    for both in [format!("{SERVING}{}", key()), format!("{}{SERVING}", key())] {
        let encoded = BASE64_STANDARD.encode(&both);
        for text in [both, wrapped(&encoded), encoded] {
            let evidence = paste(&text);
            let kept = evidence.sources[0].text.as_ref().unwrap().to_string();
            let inside = crate::ingest::decode::find(&kept);
            assert!(!kept.contains(KEY_BODY) && inside.hidden_keys.is_empty(), "{kept}");
            assert_eq!(evidence.decoded.len(), 1);
        }
    }
}

#[test]
fn a_certificate_that_is_cut_off_is_named_and_costs_only_itself() {
    let evidence = paste(format!("{}\n{CLIENT}", SERVING.lines().take(4).join("\n")));
    assert_problem(&evidence, "certificate at line 1 is cut off");
    assert_eq!(evidence.decoded.len(), 1);
    assert_problem(&paste(der(SERVING).split_at(200).0), "cut off");
}

#[test]
fn only_a_serving_certificate_outside_a_csr_is_what_a_kubelet_holds() {
    let held = |text: &str| {
        let all = paste(format!("{text}\n{TABLE}")).held;
        all.iter().map(|held| (held.subject.clone(), held.names.clone(), held.validity)).collect_vec()
    };
    assert_eq!(held(&[SERVING, CLIENT, SIGNER].concat()).len(), 1);
    let printout = utf8(fixture!("serving-ecdsa.txt"));
    let lines = "subject=O = system:nodes, CN = system:node:worker-1\n\
                 notBefore=Apr 10 00:00:00 2024 GMT\nnotAfter=May 10 00:00:00 2024 GMT\n\
                 X509v3 Subject Alternative Name:\n    DNS:worker-1, IP Address:192.0.2.1, IP Address:2001:DB8:0:0:0:0:0:1";
    for text in [printout, &collapse(printout), lines] {
        assert_eq!(held(text), held(SERVING), "{text}");
        assert_eq!(paste(text).csrs, []);
    }
    let issued = format!("status:\n  certificate: {}\n", BASE64_STANDARD.encode(SERVING));
    assert_eq!(held(&CSR.replace("status: {}\n", &issued)), []);
}

#[test]
fn decoding_names_the_forms_that_it_does_not_read() {
    let problems = |data: &[u8]| {
        let mut problems = Vec::new();
        let mut sink = |entry| problems.extend(crate::ingest::decode(entry).problems);
        Unpacker::default().unpack("a", Cursor::new(data), &mut sink);
        problems.concat()
    };
    let bundle =
        [b"\x30\x82\x02\x00\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07\x02".to_vec(), der(SERVING)].concat();
    let armoured = format!("-----BEGIN PKCS7-----\n{}\n-----END PKCS7-----", BASE64_STANDARD.encode(&bundle));
    assert!(problems(&bundle).contains("PKCS#7") && problems(armoured.as_bytes()).contains("PKCS#7"));
    assert!(problems(PRINTOUT.as_bytes()).contains("-noout"));
    assert_eq!(problems(format!("{PRINTOUT}{PEM}").as_bytes()), "");
}
