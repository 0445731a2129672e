//! Requests and certificates that were pasted on their own.

use yew::prelude::*;

use crate::report::view::DecodedView;
use crate::web::session::Session;
use crate::web::ui::widgets;

/// A chain is shown whole. A trust store has too many for that.
const MOST_OPEN: usize = 4;

pub fn list(session: &Session, all: &[DecodedView]) -> Html {
    let item = |(index, view): (usize, &DecodedView)| {
        html! {
            <details class="fold" open={index < MOST_OPEN}>
                <summary><span>{widgets::prose(&view.title)}</span></summary>
                <p class="sources">
                    if let Some(purpose) = &view.purpose { <span class="muted">{purpose}</span> }
                    {widgets::citation(session, &view.citation, None)}
                </p>
                {widgets::fields(&view.fields)}
            </details>
        }
    };
    html! {
        if !all.is_empty() {
            <section class="card decoded" aria-label="Decoded">{for all.iter().enumerate().map(item)}</section>
        }
    }
}
