use base64::prelude::{BASE64_STANDARD, Engine};

use super::*;
use crate::evidence::SourceUse;
use crate::evidence::{Pattern, Statement};
use crate::ingest::secrets::without_secrets;
use crate::ingest::yaml;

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

/// `@@` stands for the secret.
const SPELLINGS: &str = r#"Password: @@
PASSWORD=@@
password = @@
password:@@
PGPASSWORD=@@ psql
db_pass=@@
dbPass: @@
passwd: '@@'
passphrase="two @@"
pwd=a,@@;
password=a&b'c@@
client-secret: @@
clientSecret => @@
AWS_SECRET_ACCESS_KEY=@@
x-api-key: @@
apiKey=@@
AccountKey=@@==
TOKEN=@@
id_token%3D@@
https://oauth.example/token?access_token=@@&a=b
with token @@
the password is @@
Authorization: Basic @@
authorization: negotiate @@
Proxy-Authorization: @@
map[Authorization:[Basic @@]]
bearer @@
Cookie: session=@@
{'password': '@@'}
{"Token" : "a\"@@"}
{"name": "DB_PASSWORD", "value": "@@"}
{"data": {"a": "YQ==", "b": "@@"}}
{"stringData": {"a": "b c", "d": "@@"}}
<password>@@</password>
--client-secret @@
--creds ada:@@
https://u:a,@@@proxy.test
https://u:a/b@@@proxy.test
http://a.test,https://u:p@x@@@proxy.test
https://@@@git.test/a
curl -k -u ada:@@ https://a.test
sshpass -p @@ ssh a
eyJhbGciOiJSUzI1NiJ9.@@.c2ln"#;

#[test]
fn a_message_loses_its_secret_in_every_spelling_and_its_document_stays_whole() {
    for spelling in SPELLINGS.lines() {
        let message = format!("cannot log in: {} and so on", spelling.replace("@@", CANARY));
        let json = serde_json::json!({"message": message, "next": "kept"}).to_string();
        let yaml = format!("message: '{}'\nnext: kept\n", message.replace('\'', "''"));
        for (text, is_json) in [(json, true), (yaml, false)] {
            let blanked = without_secrets(text);
            assert!(!blanked.contains(CANARY) && blanked.contains("and so on"), "{blanked}");
            let parsed =
                if is_json { serde_json::from_str(&blanked).ok() } else { yaml::parse(&blanked).ok() };
            assert_eq!(parsed.expect(&blanked)["next"], "kept");
        }
    }
}

#[test]
fn secrets_over_several_lines_and_parts_of_a_secret_are_blanked() {
    for text in [
        "password: two words @@\n",
        "token: |\n  a\n  @@\n",
        "message: 'it said Password:\n  @@'\n",
        "env:\n- name: API_TOKEN\n  value: @@\n",
        "apiVersion: v1\ndata:\n  a: \"\"\n  b: YQ==\n  c: @@\n",
        "> data:\n>   a: @@\n",
        "data: a: YQ== b: @@\n",
        "stringData:\n  a: |\n    b @@\n",
        "  a: @@\nmetadata:\n  name: s\ntype: Opaque\n",
    ] {
        let evidence = paste(format!("{CSR}---\n{}", text.replace("@@", CANARY)));
        assert!(!format!("{evidence:?}").contains(CANARY), "{text}");
        assert_eq!(csrs(&evidence), csrs(&paste(CSR)), "{text}");
    }
}

#[test]
fn evidence_that_only_mentions_a_credential_stays_as_it_is() {
    for text in [
        "invalid bearer token, service account token has been invalidated",
        "failed to get credentials secret: secrets \"vsphere-creds\" not found",
        "open /var/run/secrets/token: no such file or directory",
        "Get \"https://oauth.example/token\": dial tcp vault-secret:443: refused",
        "csr-aaaaa 5m system:serviceaccount:my-secret:default Pending",
        "node bypass: not ready, node token-2: not ready",
        "- key: node-role.kubernetes.io/master\n  secret:\n    secretName: a\n",
        "Public-Key: (2048 bit)\nX509v3 Key Usage: critical",
        "data:\n  10.0.0.1: username=Administrator\n  config.yaml: |\n",
        "Password:\nNAME AGE\n",
        "continue: eyJ2IjoibWV0YS5rOHMuaW8vdjEifQ",
        "docker://registry.test:5000/a@sha256:00 https://[fd00::1]:6443/a@b",
        "AAApwd==\nAAApwd= -----END",
    ] {
        assert_eq!(without_secrets(text.to_owned()), text);
    }
}

#[test]
fn no_known_log_message_loses_a_word() {
    let patterns = || (0..1000).filter_map(Pattern::by_code);
    let with = |pattern: &'static Pattern, reason| {
        Statement::from_parts(pattern, pattern.slots().map(|_| "v-1".to_owned()).collect(), reason)
    };
    assert!(patterns().count() > 100);
    for pattern in patterns() {
        let reasons = patterns().filter(|_| pattern.template.contains("<reason>"));
        for reason in reasons.map(|reason| Some(with(reason, None))).chain([None]) {
            let line = format!("E0105 10:00:00.000000       1 main.go:1] {}\n", with(pattern, reason));
            assert_eq!(without_secrets(line.clone()), line);
        }
    }
}

#[test]
fn a_secret_is_found_wherever_it_lies_in_a_long_text() {
    let line = format!("é Password={CANARY}\n");
    assert_eq!(without_secrets(line.repeat(20_000)), "é Password=\n".repeat(20_000));
}

#[test]
fn an_audit_event_loses_its_secrets_too() {
    let event = serde_json::json!({
        "requestURI": "/", "verb": "delete", "user": {"username": "ada"},
        "objectRef": {"resource": "nodes", "name": "worker-1"},
        "responseStatus": {"code": 500, "message": format!("webhook failed: token={CANARY}")},
        "stageTimestamp": "2026-01-05T10:00:00.000000Z",
    });
    let (path, mut kept) = ("mg/image/audit_logs/kube-apiserver/audit.log", String::new());
    let log = Cursor::new(format!("{event}\n"));
    Unpacker::default().unpack(path, log, &mut |entry| kept = format!("{:?}", read(entry)));
    assert!(kept.contains("webhook failed") && !kept.contains(CANARY), "{kept}");
}
