//! The output of `oc describe machine`, which is the object with its keys spelled as titles.

use serde_json::{Value, json};

use super::words::Words;
use crate::ingest::text::up_to;

/// The kind comes within this many bytes of the name, labels and annotations included.
const HEAD_BYTES: usize = 2000;
/// Most of it is managed fields and the provider's spec.
pub const DESCRIPTION_BYTES: usize = 16_000;

pub fn starts(text: &str) -> bool {
    let mut words = Words::new(up_to(text, HEAD_BYTES));
    text.starts_with("Name:")
        && words.nth(2) == Some("Namespace:")
        && words.find(|word| matches!(*word, "Kind:" | "Name:")) == Some("Kind:")
        && words.next() == Some("Machine")
}

/// Returns the object, and the length of its description.
pub fn parse(text: &str) -> (Value, usize) {
    let mut words = Words::new(text);
    let (name, namespace) = (value_of("Name:", &mut words), value_of("Namespace:", &mut words));
    let head = words;
    let mut status = serde_json::Map::new();
    let mut length = words.read;
    while words.peek().is_some_and(|word| word != "Events:") {
        if words.take_phrase("Addresses:") {
            let entry = || {
                words.take_phrase("Address:").then_some(())?;
                let address = words.take_if(|word| word != "Type:");
                Some(json!({ "address": address, "type": value_of("Type:", &mut words) }))
            };
            status.insert("addresses".into(), std::iter::from_fn(entry).collect());
        } else if words.take_phrase("Node Ref:") {
            // Cluster API adds the first of these, and from v1beta2 has neither.
            value_of("API Version:", &mut words);
            value_of("Kind:", &mut words);
            status.insert("nodeRef".into(), json!({ "name": value_of("Name:", &mut words) }));
        } else if let Some(time) = value_of("Last Updated:", &mut words) {
            status.insert("lastUpdated".into(), time.into());
        } else if let Some(phase) = value_of("Phase:", &mut words) {
            status.insert("phase".into(), phase.into());
        } else if words.take_phrase("Provider Status:") {
            status.insert("providerStatus".into(), json!({}));
        } else {
            words.next();
            continue;
        }
        length = words.read;
    }
    let object = json!({
        "apiVersion": first_value_of("API Version:", head),
        "kind": "Machine",
        "metadata": {
            "name": name,
            "namespace": namespace,
            "creationTimestamp": first_value_of("Creation Timestamp:", head),
        },
        "status": (!status.is_empty()).then_some(status),
    });
    (object, length)
}

fn value_of<'a>(label: &str, words: &mut Words<'a>) -> Option<&'a str> {
    words.take_phrase(label).then(|| words.next())?
}

fn first_value_of<'a>(label: &str, mut words: Words<'a>) -> Option<&'a str> {
    while !words.take_phrase(label) {
        words.next()?;
    }
    words.next()
}
