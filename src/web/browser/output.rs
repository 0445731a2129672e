//! The two ways that anything leaves the page: a download, and the clipboard.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::callback::Timeout;
use gloo::utils::{document, window};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, ClipboardEvent, HtmlDocument, HtmlElement, Url};

/// The browser gives no sign that a download has been read.
const DOWNLOAD_LIFETIME_MILLISECONDS: u32 = 60_000;

pub fn download(name: &str, bytes: &[u8]) -> Result<(), JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type("application/octet-stream");
    let blob = Blob::new_with_u8_array_sequence_and_options(&Array::of1(&Uint8Array::from(bytes)), &options)?;
    let url = Url::create_object_url_with_blob(&blob)?;
    let link: HtmlElement = document().create_element("a")?.unchecked_into();
    link.set_attribute("href", &url)?;
    link.set_attribute("download", name)?;
    link.click();
    Timeout::new(DOWNLOAD_LIFETIME_MILLISECONDS, move || drop(Url::revoke_object_url(&url))).forget();
    Ok(())
}

/// Whether the browser allowed it.
pub async fn copy(text: String) -> bool {
    if window().is_secure_context() {
        let written = JsFuture::from(window().navigator().clipboard().write_text(&text));
        if written.await.is_ok() {
            return true;
        }
    }
    copy_by_command(text)
}

/// A page on plain http has no `navigator.clipboard`.
fn copy_by_command(text: String) -> bool {
    let options = EventListenerOptions::enable_prevent_default();
    let _listener = EventListener::new_with_options(&document(), "copy", options, move |event| {
        if let Some(data) = event.unchecked_ref::<ClipboardEvent>().clipboard_data() {
            data.set_data("text/plain", &text).ok();
            event.prevent_default();
        }
    });
    document().unchecked_into::<HtmlDocument>().exec_command("copy").unwrap_or(false)
}
