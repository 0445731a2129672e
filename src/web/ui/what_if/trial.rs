//! Fixes to try, with the answer right below them.

use gloo::utils::{body, window};
use web_sys::{HtmlElement, ScrollLogicalPosition};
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
    let block = use_node_ref();
    // Where the block was in the window when a fix was chosen.
    let chosen_at = use_mut_ref(|| None);
    use_effect_with(trial.clone(), {
        let (block, chosen_at) = (block.clone(), chosen_at.clone());
        move |_| {
            if let Some((block, top)) = block.cast::<HtmlElement>().zip(chosen_at.take()) {
                keep_in_place(&block, top);
            }
        }
    });
    if trial.fixes.is_empty() && trial.answer.is_none() {
        return Html::default();
    }
    let button = |fix: &Fix| {
        let (assumption, block, chosen_at) = (fix.assumption.clone(), block.clone(), chosen_at.clone());
        let onclick = session.on(move |session| {
            chosen_at
                .replace(block.cast::<HtmlElement>().map(|block| block.get_bounding_client_rect().top()));
            session.change_scenario(|scenario| scenario.toggle(assumption.clone()));
        });
        html! {
            <button key={fix.label.clone()} class="fix" aria-pressed={fix.is_assumed.to_string()} {onclick}>
                {if fix.is_assumed { Icon::Check } else { Icon::Flask }}<span>{"What if: "}{&fix.label}</span>
            </button>
        }
    };
    html! {
        <div class="trial" role="group" aria-label={title} tabindex="-1" ref={block.clone()}>
            <h3>{title}</h3>
            <div class="fixes">{for trial.fixes.iter().map(button)}</div>
            <div class="cell trial-answer" role="status">
                if let Some(answer) = &trial.answer {
                    {widgets::tick(answer.tick)}<p>{widgets::prose(&answer.text)}</p>
                }
            </div>
            <div class="fixes">{for trial.next.iter().map(button)}</div>
        </div>
    }
}

/// The banner that a choice brings up would push the answer away, on a phone out of the window.
fn keep_in_place(block: &HtmlElement, top: f64) {
    window().scroll_by_with_x_and_y(0.0, block.get_bounding_client_rect().top() - top);
    dom::reveal(block, ScrollLogicalPosition::Nearest);
    // A fix that is taken back may no longer be on offer, and its button goes with it.
    if dom::focused().is_none_or(|focused| focused == body()) {
        dom::focus(block);
    }
}
