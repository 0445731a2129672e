//! A place to paste, for touch screens and for those who look for one.

use yew::prelude::*;

use crate::web::ui::hooks::{use_focus, use_session};

#[component]
pub fn Paste() -> Html {
    let field = use_focus(());
    let text = field.clone();
    let onsubmit = use_session().on_event(move |session, event: SubmitEvent| {
        event.prevent_default();
        session.step_out();
        session
            .paste(&text.cast::<web_sys::HtmlTextAreaElement>().map(|text| text.value()).unwrap_or_default());
    });
    html! {
        <form class="paste" {onsubmit}>
            <label class="field">
                <span>{"Output of oc, YAML, JSON, log lines or a shared link"}</span>
                <textarea ref={field} rows="12" required=true autocomplete="off" spellcheck="false" />
            </label>
            <button class="button primary">{"Read"}</button>
        </form>
    }
}
