//! The nodes whose next requests will not simply pass, and why.

use yew::prelude::*;

use super::names;
use crate::report::view::{Claim, ConcernView, NodeNames};
use crate::web::session::Session;
use crate::web::ui::widgets::{self, Icon};

/// The weightiest starts open, or else all.
pub fn list(session: &Session, concerns: &[ConcernView], all_open: bool) -> Html {
    let folds = concerns.iter().enumerate().map(|(at, each)| concern(session, each, all_open || at == 0));
    html! { if !concerns.is_empty() { <div class="card findings">{for folds}</div> } }
}

fn concern(session: &Session, concern: &ConcernView, open: bool) -> Html {
    let row = |(nodes, claim): &(NodeNames, Claim)| {
        html! { <div class="story"><names::Chips nodes={nodes.clone()} />{widgets::claim(session, claim, None)}</div> }
    };
    html! {
        <details class={classes!("finding", widgets::tone(concern.tone))} {open}>
            <summary>
                {widgets::status_icon(concern.tone)}
                <h2>{&concern.title}</h2>
                <span class="extent">{&concern.extent}</span>
                {Icon::Right}
            </summary>
            <div class="answer">
                <div>{for concern.rows.shown.iter().map(row)}{names::more(concern.rows.more)}</div>
                {widgets::next_step(session, concern.tone, concern.next_step.as_slice(), None)}
            </div>
        </details>
    }
}
