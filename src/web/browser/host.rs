//! What `static/boot.js` provides.

use std::io::{self, Read};

use js_sys::Uint8Array;
use lzma_rust2::LzmaReader;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The page's own HTML, as it was before anything was drawn.
    #[wasm_bindgen(js_namespace = csrlensHost, js_name = offlineCopy)]
    pub fn offline_copy() -> String;

    #[wasm_bindgen(js_namespace = csrlensHost, js_name = packedWorker)]
    fn packed_worker() -> Vec<u8>;

    #[wasm_bindgen(js_namespace = csrlensHost, js_name = startWorker)]
    fn start_worker_with(module: &Uint8Array) -> web_sys::Worker;
}

thread_local! {
    /// Empty if the page is damaged. The worker then fails to start, which is reported.
    static WORKER_MODULE: Uint8Array = unpack_worker().unwrap_or_default().as_slice().into();
}

pub fn start_worker() -> web_sys::Worker {
    WORKER_MODULE.with(start_worker_with)
}

fn unpack_worker() -> io::Result<Vec<u8>> {
    let mut module = Vec::new();
    LzmaReader::new_mem_limit(packed_worker().as_slice(), u32::MAX, None)?.read_to_end(&mut module)?;
    Ok(module)
}
