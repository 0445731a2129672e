//! The output of `oc describe node`, for its addresses and its state.

use serde_json::{Map, Value, json};

use super::words::Words;
use crate::evidence::identity::KARPENTER_LABEL;
use crate::ingest::text::{first_line, up_to};

/// Labels, annotations and conditions come before the addresses.
pub const DESCRIPTION_BYTES: usize = 16_000;
const IMAGE_BYTES: usize = 64;
const ADDRESS_LABELS: [&str; 5] = ["InternalIP:", "ExternalIP:", "Hostname:", "InternalDNS:", "ExternalDNS:"];

pub fn starts(text: &str) -> bool {
    text.starts_with("Name:") && Words::new(text).nth(2) == Some("Roles:")
}

/// Returns the object, and the length of what was read of its description.
pub fn parse(text: &str) -> (Value, usize) {
    let mut words = Words::new(text);
    let (name, roles) = (words.nth(1), words.nth(1).unwrap_or_default());
    let mut labels: Map<String, Value> =
        roles.split(',').map(|role| (format!("node-role.kubernetes.io/{role}"), "".into())).collect();
    let (mut status, mut info, mut length) = (Map::new(), Map::new(), words.read);
    while words.peek().is_some_and(|word| word != "Events:" && word != "Name:") {
        if words.take_phrase("Addresses:") {
            let entry = || {
                let label = words.take_if(|word| ADDRESS_LABELS.contains(&word))?;
                Some(json!({ "type": label.trim_end_matches(':'), "address": words.next()? }))
            };
            let addresses: Value = std::iter::from_fn(entry).collect();
            // Without what follows it, the list may have been cut.
            status.extend((words.peek() == Some("Capacity:")).then(|| ("addresses".to_owned(), addresses)));
        } else if words.take_phrase("Kubelet Version:") {
            info.insert("kubeletVersion".into(), words.next().into());
        } else if words.take_phrase("OS Image:") {
            info.insert("osImage".into(), first_line(up_to(words.rest(), IMAGE_BYTES)).into());
        } else if words.take_phrase("Container Runtime Version:") {
            info.insert("containerRuntimeVersion".into(), words.next().into());
        } else if words.take_if(|word| word.starts_with(KARPENTER_LABEL)).is_some() {
            labels.insert(KARPENTER_LABEL.into(), "".into());
        } else if words.next() == Some("Ready")
            && let Some(is) = words.take_if(|word| ["True", "False", "Unknown"].contains(&word))
        {
            status.insert("conditions".into(), json!([{ "type": "Ready", "status": is }]));
        } else {
            continue;
        }
        length = words.read;
    }
    status.insert("nodeInfo".into(), info.into());
    (json!({ "kind": "Node", "metadata": { "name": name, "labels": labels }, "status": status }), length)
}
