//! Values as bytes, on their way between the page and its workers.

use js_sys::Uint8Array;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::{JsCast, JsValue};

pub fn encode(value: &impl Serialize) -> JsValue {
    Uint8Array::from(postcard::to_stdvec(value).unwrap_or_default().as_slice()).into()
}

pub fn decode<T: DeserializeOwned>(bytes: &JsValue) -> Option<T> {
    postcard::from_bytes(&bytes.dyn_ref::<Uint8Array>()?.to_vec()).ok()
}
