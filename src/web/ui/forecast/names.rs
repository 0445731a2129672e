//! Lists of nodes, each a way to its page.

use yew::prelude::*;

use crate::report::view::{NodeId, NodeNames};
use crate::web::ui::hooks::use_session;
use crate::web::ui::widgets::{count, node_chip};

/// A longer list starts folded to this many.
const AT_FIRST: usize = 10;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub nodes: NodeNames,
}

#[component]
pub fn Chips(Props { nodes }: &Props) -> Html {
    let (session, unfolded) = (use_session(), use_state(|| false));
    let chip = |(id, name): &(Option<NodeId>, String)| match *id {
        Some(id) => node_chip(&session, id, name),
        None => html! { <bdi class="value">{name}</bdi> },
    };
    let (first, rest) = nodes.shown.split_at(AT_FIRST.min(nodes.shown.len()));
    let label =
        if *unfolded { "Show fewer".to_owned() } else { format!("and {} more", rest.len() + nodes.more) };
    let (toggle, next) = (unfolded.setter(), !*unfolded);
    html! {
        <div class="chips">
            {first.iter().map(chip).collect::<Html>()}
            if *unfolded { {for rest.iter().map(chip)}{more(nodes.more)} }
            if !rest.is_empty() {
                <button class="link" aria-expanded={unfolded.to_string()} onclick={move |_| toggle.set(next)}>{label}</button>
            }
        </div>
    }
}

pub fn more(nodes: usize) -> Html {
    html! { if nodes > 0 { <p class="muted">{"and "}{count(nodes, "more node")}{", which the JSON report lists"}</p> } }
}
