//! What `static/boot.js` provides.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The page's own HTML, as it was before anything was drawn.
    #[wasm_bindgen(js_namespace = csrlensHost, js_name = offlineCopy)]
    pub fn offline_copy() -> String;

    #[wasm_bindgen(js_namespace = csrlensHost, js_name = startWorker)]
    pub fn start_worker() -> web_sys::Worker;
}
