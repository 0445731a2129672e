//! A place to paste, for touch screens and for those who look for one.

use yew::prelude::*;

use crate::web::browser::dom;
use crate::web::ui::hooks::{use_focus, use_session};

#[derive(Properties, PartialEq)]
pub struct Props {
    /// Input is being read.
    pub busy: bool,
}

#[component]
pub fn Paste(Props { busy }: &Props) -> Html {
    let (session, field) = (use_session(), use_focus(()));
    let draft = use_state(|| AttrValue::from(session.draft()));
    let oninput = session.on_event(|session, event: InputEvent| session.set_draft(dom::value_of(&event)));
    let onsubmit = session.on_event(|session, event: SubmitEvent| {
        event.prevent_default();
        session.read_draft();
    });
    html! {
        <form class="paste" {onsubmit}>
            <label class="field">
                <span>{"Output of oc, YAML, JSON, log lines or a shared link"}</span>
                <textarea ref={field} rows="12" required=true autocomplete="off" spellcheck="false"
                    defaultvalue={(*draft).clone()} {oninput} />
            </label>
            <button class="button primary" disabled={*busy}>{"Read"}</button>
        </form>
    }
}
