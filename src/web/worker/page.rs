//! A worker's line to the page.

use wasm_bindgen::{JsCast, JsValue};
use web_sys::DedicatedWorkerGlobalScope;

use super::message::{self, FromWorker};

pub fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

pub fn post(head: &FromWorker, attachment: &JsValue) {
    // An exception ends the handler, and reaches the page as an error event.
    let sealed = message::seal(head, attachment);
    if let Err(error) = scope().post_message_with_transfer(&sealed, &message::handed_over(attachment)) {
        wasm_bindgen::throw_val(error);
    }
}
