//! The ways in: choose, drop anywhere, paste anywhere.

use gloo::utils::window;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, DataTransfer};
use yew::prelude::*;

use super::hooks::{use_listener, use_session};
use super::widgets::Icon;
use crate::web::browser::dom;
use crate::web::browser::transfer::Transfer;
use crate::web::route::Dialog;
use crate::web::session::Session;

#[derive(Clone, Copy, PartialEq)]
enum Pick {
    Files,
    Folder,
}

pub fn buttons(session: &Session) -> Html {
    html! {
        <div class="buttons">
            {chooser(session, Pick::Files, "Choose files", "button primary")}
            {chooser(session, Pick::Folder, "Choose folder", "button")}
            <button class="button" onclick={session.on(|session| session.open_dialog(Dialog::Paste))}>
                {Icon::Copy}{"Paste text"}
            </button>
        </div>
    }
}

/// A file input that looks like a button.
fn chooser(session: &Session, pick: Pick, label: &'static str, class: &'static str) -> Html {
    let onchange = session.on_event(|session, event: Event| {
        if let Some(field) = dom::input_of(&event) {
            session.add(field.files().as_ref().map(Transfer::chosen).unwrap_or_default());
            // Otherwise choosing the same file again is no change.
            field.set_value("");
        }
    });
    let folder = pick == Pick::Folder;
    html! {
        <label {class}>
            {if folder { Icon::Folder } else { Icon::File }}{label}
            <input class="unseen" type="file" multiple=true webkitdirectory={folder} {onchange} />
        </label>
    }
}

#[component]
pub fn DropTarget() -> Html {
    let session = use_session();
    // Entering a child comes before leaving its parent, so the count is zero only outside the window.
    let depth = use_mut_ref(|| 0_u32);
    let hovering = use_state_eq(|| false);
    let track = |next: fn(u32) -> u32| {
        let (depth, hovering) = (depth.clone(), hovering.setter());
        move |event: Event| {
            let transfer = dragged_files(&event)?;
            event.prevent_default();
            depth.replace_with(|depth| next(*depth));
            hovering.set(*depth.borrow() > 0);
            Some(transfer)
        }
    };
    let moving = |next| {
        let track = track(next);
        Callback::from(move |event| drop(track(event)))
    };
    let dropping = track(|_| 0);
    let ondrop = session.on_event(move |session, event| {
        session.add(dropping(event).as_ref().map(Transfer::dropped).unwrap_or_default());
    });
    use_listener(window().into(), "dragenter", moving(|depth| depth + 1));
    use_listener(window().into(), "dragover", moving(|depth| depth));
    use_listener(window().into(), "dragleave", moving(|depth| depth.saturating_sub(1)));
    use_listener(window().into(), "drop", ondrop);
    use_listener(window().into(), "paste", session.on_event(paste));
    html! {
        if *hovering {
            <div class="drop-veil" aria-hidden="true"><p>{Icon::Download}{"Drop to read"}</p></div>
        }
    }
}

fn dragged_files(event: &Event) -> Option<DataTransfer> {
    let transfer = event.dyn_ref::<DragEvent>()?.data_transfer()?;
    transfer.types().includes(&"Files".into(), 0).then_some(transfer)
}

fn paste(session: &Session, event: Event) {
    let clipboard = event.dyn_ref::<ClipboardEvent>().and_then(ClipboardEvent::clipboard_data);
    let Some(clipboard) = clipboard.filter(|_| !dom::is_typing(&event)) else { return };
    event.prevent_default();
    // Office programs put a picture of the text beside it, and file managers a name beside the file.
    let (text, files) = (clipboard.get_data("text/plain").unwrap_or_default(), Transfer::dropped(&clipboard));
    if files.is_empty() || text.trim().contains('\n') { session.paste(&text) } else { session.add(files) }
}
