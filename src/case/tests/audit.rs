//! What audit logs add to a case: in the recordings, and in events written for one trap each.

mod approver;
mod decisions;
mod machines;
mod recorded;

use serde_json::{Value, json};

use super::{Case, Format, find, items, json, paste};

/// A user name, and the program that its user agent names.
type Who = (&'static str, &'static str);

const ADA: Who = ("ada", "oc");
const KUBELET: Who = ("system:node:worker-1", "kubelet");
const APPROVER: Who =
    ("system:serviceaccount:openshift-cluster-machine-approver:machine-approver-sa", "machine-approver");
const SIGNER: Who = ("system:serviceaccount:kube-system:certificate-controller", "kube-controller-manager");
const CSR: &str = "csr-bbbbb";

/// A request that succeeded, some seconds after 10:00.
fn event(second: u32, (user, program): Who, verb: &str, target: Value) -> Value {
    json!({
        "kind": "Event", "stage": "ResponseComplete", "requestURI": "/", "verb": verb,
        "user": {"username": user}, "sourceIPs": ["203.0.113.9", "192.0.2.7"], "userAgent": format!("{program}/v0.0.0"),
        "objectRef": target, "responseStatus": {"code": 200},
        "requestReceivedTimestamp": format!("2026-01-05T10:{:02}:{:02}.000000Z", second / 60, second % 60),
    })
}

fn with(mut event: Value, key: &str, value: Value) -> Value {
    event[key] = value;
    event
}

fn failed(event: Value, code: u16) -> Value {
    with(event, "responseStatus", json!({"code": code}))
}

fn on_csr(second: u32, who: Who, verb: &str, name: &str, subresource: &str) -> Value {
    let target = json!({"resource": "certificatesigningrequests", "name": name, "subresource": subresource});
    event(second, who, verb, target)
}

/// The list with which a sender waits for its request.
fn asks(second: u32, who: Who, name: &str) -> Value {
    on_csr(second, who, "list", name, "")
}

fn decides(second: u32, who: Who, name: &str) -> Value {
    on_csr(second, who, "update", name, "approval")
}

fn signs(second: u32, name: &str) -> Value {
    on_csr(second, SIGNER, "update", name, "status")
}

fn log(events: &[Value]) -> String {
    events.iter().map(|event| format!("{event}\n")).collect()
}

fn audited(events: &[Value]) -> Case {
    paste(&log(events))
}

/// Some fields of a CSR's row.
fn fields<const N: usize>(case: &Case, name: &str, keys: [&str; N]) -> Value {
    let report = json(case);
    let csr = find(&report, "csrs", name).unwrap();
    keys.iter().map(|key| csr[key].clone()).collect()
}

fn whats(case: &Case) -> Vec<String> {
    items(&json(case), "events").iter().map(|event| event["what"].as_str().unwrap().to_owned()).collect()
}

/// Asserts on the text report, whatever its line breaks.
#[track_caller]
fn assert_says(case: &Case, words: &str) {
    let text = case.render(Format::Text);
    assert!(text.split_whitespace().collect::<Vec<_>>().join(" ").contains(words), "no {words:?} in\n{text}");
}
