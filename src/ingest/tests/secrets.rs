use base64::prelude::{BASE64_STANDARD, Engine};

use super::*;
use crate::evidence::SourceUse;

const CANARY: &str = "Q0FOQVJZ";

#[test]
fn secrets_are_blanked_line_for_line_and_cost_nothing_else() {
    let yaml =
        format!("apiVersion: v1\ndata:\n  a: {CANARY}\nkind: Secret\nmetadata:\n  name: s\ntype: Opaque\n");
    let json = format!("{{\n \"data\": {{\"a\": \"{CANARY}\"}},\n \"kind\": \"Secret\"\n}}");
    let key = format!("-----BEGIN EC {0}-----\n{CANARY}\n-----END EC {0}-----\n", "PRIVATE KEY");
    let item = |text: &str| format!("- {}\n", text.trim_end().replace('\n', "\n  "));
    let texts = [
        format!("{yaml}---\n{CSR}"),
        format!("{CSR}{yaml}{CSR}"),
        format!("{CSR}---\nkind: Secret\napiVersion: v1\nstringData:\n  a: |\n    b\n\n    {CANARY}\n"),
        format!("{CSR}---\ndata:\n  a: {CANARY}\napiVersion: v1\nkind: \"Secret\"\n"),
        format!("items:\n{}{}kind: List\n", item(&yaml), item(CSR)),
        format!("{CSR}---\napiVersion: v1\nitems:\n- data:\n    a: {CANARY}\nkind: SecretList\n"),
        format!("{CSR}\n> {}", yaml.replace('\n', "\n> ")),
        collapse(&format!("{CSR} and {yaml} and {CSR}")),
        CSR_LIST.replacen('[', &format!("[{json},"), 1),
        format!("A 5\" disk {{ {}\n{CSR}", collapse(&json)),
        format!("{CSR}\n{}", json.trim_end_matches('}')),
        format!("{key}{CSR}"),
        format!("# {}\n{CSR}", key.replace('\n', "\n# ")),
        format!("{:?}\n{CSR}", key.lines().collect::<Vec<_>>()),
        format!("$ oc login -u kubeadmin -p {CANARY} https://api.example:6443\n{CSR}"),
        format!("$ oc login --password 'a, {CANARY}'\n$ oc login --token {CANARY}\n{CSR}"),
        format!("HTTPS_PROXY=http://ada:{CANARY}@proxy.example:3128\n{CSR}"),
        format!("{CSR}\nkey: {}{CANARY}", BASE64_STANDARD.encode(&key).trim_end_matches('=')),
        format!("{CSR}\nusers:\n- user:\n    client-key-data: {CANARY}\n    token: \"{CANARY}\"\n"),
        format!(
            "oc login --token=sha256~{CANARY}\n{{\"auths\": {{\"a\": {{\"auth\": \"{CANARY}\"}}}}}}\n{CSR}"
        ),
    ];
    for text in texts {
        let evidence = paste(&text);
        assert!(!format!("{evidence:?}").contains(CANARY), "{text}");
        assert_eq!(csrs(&evidence), csrs(&paste(CSR)), "{text}");
        assert_eq!(
            evidence.sources[0].text.as_ref().unwrap().to_string().matches('\n').count(),
            text.matches('\n').count()
        );
    }
}

#[test]
fn a_file_of_secrets_is_not_opened() {
    let path = "mg/namespaces/openshift-machine-api/core/secrets.yaml";
    assert!(Unpacker::pass_over("", path, 100).is_some());
    assert_eq!(load(&[(path, CSR)]).sources[0].used, SourceUse::Skipped);
}

#[test]
fn json_stays_valid_when_a_key_only_resembles_a_credential() {
    let text = CSR_LIST.replace(
        "\"generateName\"",
        "\"a\": \"bad token:\", \"token\": true, \"password\": {\"a\": 1}, \"generateName\"",
    );
    assert!(is_listed(&paste(text), Topic::Csrs));
}
