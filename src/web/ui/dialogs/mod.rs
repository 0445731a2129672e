//! Modal dialogs, on the browser's own `<dialog>`, which traps focus and gives it back.

mod evidence;
mod help;
mod paste;
mod share;
mod source;

use web_sys::{HtmlDialogElement, HtmlElement};
use yew::prelude::*;

use super::hooks::use_session;
use super::status_bar::Toast;
use super::widgets::{self, Icon};
use crate::web::route::Dialog;
use crate::web::same::Same;
use crate::web::session::{Choice, Session};
use crate::web::state::{Question, State};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub state: Same<State>,
}

#[derive(Clone, PartialEq)]
struct Content {
    title: AttrValue,
    class: &'static str,
    body: Html,
}

#[component]
pub fn Dialogs(Props { state }: &Props) -> Html {
    let session = use_session();
    let dialog = state.route.dialog.as_ref().and_then(|dialog| dialog_content(&session, state, dialog));
    // Outside an open dialog, a toast would be neither seen nor announced.
    let toast = html! { <Toast message={state.toast.clone()} /> };
    let (inside, outside) =
        if dialog.is_some() { (toast, Html::default()) } else { (Html::default(), toast) };
    html! {
        <>
            <Modal content={dialog} onclose={session.on(Session::step_out)} footer={inside} />
            <Modal content={state.question.as_ref().map(|question| question_content(&session, question))}
                onclose={session.on(|session| session.choose(Choice::Cancel))} />
            {outside}
        </>
    }
}

fn dialog_content(session: &Session, state: &Same<State>, dialog: &Dialog) -> Option<Content> {
    let (title, class, body) = match dialog {
        Dialog::Help => ("Shortcuts and settings", "narrow", help::help(session, &state.settings)),
        Dialog::Paste => ("Paste text", "", html! { <paste::Paste /> }),
        Dialog::Share => {
            ("Share", "", html! { <share::Share overview={state.overview.clone()?} state={state.clone()} /> })
        }
        Dialog::Evidence => {
            let (overview, search) = (state.overview.clone()?, state.file_search.clone());
            ("Evidence and files", "wide", html! { <evidence::Evidence {overview} {search} /> })
        }
        Dialog::Source(citation, csr) => {
            let body = html! { <source::Source citation={citation.clone()} csr={*csr} /> };
            return Some(Content {
                title: widgets::citation_label(citation).into(),
                class: "wide viewer",
                body,
            });
        }
    };
    Some(Content { title: title.into(), class, body })
}

fn question_content(session: &Session, question: &Question) -> Content {
    let button = |label: &'static str, class: &'static str, choice| {
        html! { <button {class} onclick={session.on(move |session| session.choose(choice))}>{label}</button> }
    };
    let (title, text, can_merge) = match question {
        Question::OtherCluster(text) => ("Another cluster?", text.as_str(), true),
        Question::ReplaceWithShared => {
            ("Open the shared case?", "It takes the place of the open one.", false)
        }
    };
    let body = html! {
        <>
            <p>{text}</p>
            <div class="buttons">
                {button("Open as a new case", "button primary", Choice::Replace)}
                if can_merge { {button("Add to this case", "button", Choice::Merge)} }
                {button("Cancel", "button", Choice::Cancel)}
            </div>
        </>
    };
    Content { title: title.into(), class: "narrow", body }
}

#[derive(Properties, PartialEq)]
struct ModalProps {
    /// `None` closes it.
    content: Option<Content>,
    onclose: Callback<()>,
    #[prop_or_default]
    footer: Html,
}

#[component]
fn Modal(ModalProps { content, onclose, footer }: &ModalProps) -> Html {
    let (node, heading) = (use_node_ref(), use_node_ref());
    let title = content.as_ref().map(|content| content.title.clone());
    // The body waits for this, because nothing in a closed dialog can be scrolled to or take focus.
    let open = use_state_eq(|| false);
    let set_open = open.setter();
    use_effect_with((title.clone(), node.clone(), heading.clone()), move |(title, node, heading)| {
        set_open.set(title.is_some());
        let Some(dialog) = node.cast::<HtmlDialogElement>() else { return };
        if title.is_none() {
            return dialog.close();
        }
        dialog.show_modal().ok();
        heading.cast::<HtmlElement>().map(|heading| heading.focus());
    });
    let oncancel = onclose.reform(|event: Event| event.prevent_default());
    let (backdrop, close) = (node.clone(), onclose.clone());
    let onmousedown = move |event: MouseEvent| {
        if event.target() == backdrop.get().map(Into::into) {
            close.emit(());
        }
    };
    html! {
        <dialog ref={node} class={content.as_ref().map(|content| content.class)} aria-label={title} {oncancel} {onmousedown}>
            if let Some(Content { title, body, .. }) = content {
                <div class="dialog-head">
                    <h2 tabindex="-1" ref={heading}>{title}</h2>
                    {widgets::icon_button(Icon::Cross, "Close", onclose.reform(drop))}
                </div>
                <div class="dialog-body">{open.then(|| body.clone())}</div>
                {footer.clone()}
            }
        </dialog>
    }
}
