//! Fixes to try, with the answer right below them.

use gloo::utils::body;
use web_sys::HtmlElement;
use yew::prelude::*;

use crate::report::view::{Fix, Trial};
use crate::web::browser::dom;
use crate::web::ui::hooks::use_session;
use crate::web::ui::widgets::{self, Icon};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub title: AttrValue,
    pub trial: Trial,
}

#[component]
pub fn WouldItPass(Props { title, trial }: &Props) -> Html {
    let session = use_session();
    let (block, was_chosen) = (use_node_ref(), use_mut_ref(|| false));
    // A fix that is taken back may no longer be on offer, and its button goes with it.
    use_effect_with(trial.clone(), {
        let (block, was_chosen) = (block.clone(), was_chosen.clone());
        move |_| {
            if was_chosen.take() && dom::focused().is_none_or(|focused| focused == body()) {
                block.cast::<HtmlElement>().map(|block| block.focus());
            }
        }
    });
    if trial.fixes.is_empty() && trial.answer.is_none() {
        return Html::default();
    }
    let button = |fix: &Fix| {
        let (assumption, was_chosen) = (fix.assumption.clone(), was_chosen.clone());
        let onclick = session.on(move |session| {
            was_chosen.replace(true);
            session.change_scenario(|scenario| scenario.toggle(assumption.clone()));
        });
        html! {
            <button key={fix.label.clone()} class="fix" aria-pressed={fix.is_assumed.to_string()} {onclick}>
                {if fix.is_assumed { Icon::Check } else { Icon::Flask }}<span>{"What if: "}{&fix.label}</span>
            </button>
        }
    };
    html! {
        <div class="trial" role="group" aria-label={title} tabindex="-1" ref={block}>
            <h3>{title}</h3>
            <div class="fixes">{for trial.fixes.iter().map(button)}</div>
            <div class="cell answer" role="status">
                if let Some(answer) = &trial.answer {
                    {widgets::tick(answer.tick)}<p>{widgets::prose(&answer.text)}</p>
                }
            </div>
            <div class="fixes">{for trial.next.iter().map(button)}</div>
        </div>
    }
}
