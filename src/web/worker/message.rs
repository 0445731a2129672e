//! Messages between the page and its workers. Both ends are built together, so this is no contract.
//!
//! A message is a head and an attachment. The attachment carries what serde cannot (`File` handles)
//! and what the page only passes on (unpacked entries).

use js_sys::{Array, Uint8Array};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Event, MessageEvent};

use super::encoding::{decode, encode};
use super::query::Request;

#[derive(Serialize, Deserialize)]
pub enum ToWorker {
    /// Answered in order.
    Ask(Request),
    /// The files that follow are those of the input with this path.
    Input(String),
    /// Paths, with an array of their blobs. One that could not be opened is null.
    Files(Vec<String>),
    /// All files have been sent.
    Unpack,
}

#[derive(Serialize, Deserialize)]
pub enum FromWorker {
    Answer,
    /// With packed entries of one input. The counts are bytes of all inputs.
    Batch {
        input: String,
        done: u64,
        total: u64,
    },
    Unpacked,
    Panicked(String),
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
