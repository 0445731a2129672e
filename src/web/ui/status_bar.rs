//! What the page is doing, and what went wrong or right.

use gloo::timers::callback::Timeout;
use yew::prelude::*;

use super::hooks::use_session;
use super::widgets::{self, Icon};
use crate::web::same::Same;
use crate::web::session::Session;
use crate::web::state::{Action, Progress, Stage, State};

const TOAST_MILLISECONDS: u32 = 6000;

pub fn progress(session: &Session, progress: &Progress) -> Html {
    let (verb, amount) = match progress.stage {
        Stage::Opening => ("Reading", None),
        Stage::Reading { done, total } => ("Reading", Some((done, total))),
        Stage::Analysing => ("Analysing", None),
    };
    html! {
        <div class="progress">
            // Only the stage is announced: the figures change ten times a second.
            <p role="status">{verb}{" "}<strong>{&progress.name}</strong></p>
            <button class="button" onclick={session.on(Session::cancel)}>{"Cancel"}</button>
            if let Some((done, total)) = amount {
                <progress aria-label="Input read" max={total.max(1).to_string()} value={done.to_string()} />
            } else {
                <progress key="unmeasured" aria-label={verb} />
            }
            <p class="muted">
                if !progress.tally.is_empty() { {"Found so far: "}{&progress.tally} }
            </p>
            if let Some((done, total)) = amount {
                <p class="muted amount">{widgets::size(done)}{" of "}{widgets::size(total)}</p>
            }
        </div>
    }
}

pub fn alert(session: &Session, state: &State) -> Html {
    html! {
        if let Some(message) = &state.alert {
            <div class="notice blocked" role="alert">
                {Icon::Warning}
                <p>{message}</p>
                {widgets::icon_button(Icon::Cross, "Dismiss", session.sends(Action::Alert(None)))}
            </div>
        }
    }
}

#[derive(Properties, PartialEq)]
pub struct ToastProps {
    pub message: Option<Same<String>>,
}

#[component]
pub fn Toast(ToastProps { message }: &ToastProps) -> Html {
    let session = use_session();
    use_effect_with(message.clone(), move |message| {
        let fade = move || session.send(Action::Toast(None));
        let timer = message.is_some().then(|| Timeout::new(TOAST_MILLISECONDS, fade));
        move || drop(timer)
    });
    html! {
        <div class="toast" role="status">
            if let Some(message) = message { <p>{message.as_str()}</p> }
        </div>
    }
}
