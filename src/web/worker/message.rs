//! Messages between the page and its workers. Both ends are built together, so this is no contract.
//!
//! A message is a head and an attachment. The attachment carries what serde cannot (`File` handles)
//! and what the page only passes on (unpacked entries).

use js_sys::{Array, Uint8Array};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Event, MessageEvent};

use super::query::Request;

#[derive(Serialize, Deserialize)]
pub enum ToWorker {
    /// Answered in order.
    Ask(Request),
    /// Paths, with an array of their blobs. One that could not be opened is null.
    Files(Vec<String>),
    /// All files have been sent.
    Unpack,
}

#[derive(Serialize, Deserialize)]
pub enum FromWorker {
    Answer,
    /// With packed entries. The counts are bytes of input.
    Batch {
        done: u64,
        total: u64,
    },
    Unpacked,
    /// The input is a link or a case file, attached.
    Shared,
    Panicked(String),
}

pub fn encode(value: &impl Serialize) -> JsValue {
    Uint8Array::from(postcard::to_stdvec(value).unwrap_or_default().as_slice()).into()
}

pub fn decode<T: DeserializeOwned>(bytes: &JsValue) -> Option<T> {
    postcard::from_bytes(&bytes.dyn_ref::<Uint8Array>()?.to_vec()).ok()
}

pub fn seal(head: &impl Serialize, attachment: &JsValue) -> JsValue {
    Array::of2(&encode(head), attachment).into()
}

/// What a message hands over instead of copying: an attachment of bytes, or a list of such.
pub fn handed_over(attachment: &JsValue) -> Array {
    let parts = Array::of1(attachment).flat(1);
    parts.iter().filter_map(|part| part.dyn_ref().map(Uint8Array::buffer)).collect()
}

pub fn open<T: DeserializeOwned>(event: &Event) -> Option<(T, JsValue)> {
    let parts: Array = event.dyn_ref::<MessageEvent>()?.data().dyn_into().ok()?;
    Some((decode(&parts.get(0))?, parts.get(1)))
}
