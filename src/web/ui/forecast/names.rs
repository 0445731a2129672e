//! Lists of nodes, each a way to its page.

use yew::prelude::*;

use crate::report::view::{NodeId, NodeNames};
use crate::web::route::Page;
use crate::web::session::Session;
use crate::web::ui::widgets::count;

pub fn chips(session: &Session, nodes: &NodeNames) -> Html {
    let chip = |(id, name): &(Option<NodeId>, String)| match *id {
        Some(id) => {
            html! { <button class="chip" onclick={session.on(move |session| session.go(Page::Node(id)))}>{name}</button> }
        }
        None => html! { <bdi class="value">{name}</bdi> },
    };
    html! { <div class="chips">{for nodes.shown.iter().map(chip)}{more(nodes.more)}</div> }
}

pub fn more(nodes: usize) -> Html {
    html! { if nodes > 0 { <p class="muted">{"and "}{count(nodes, "more node")}</p> } }
}
