//! "Did the fix work?": what happened to the nodes between the first look at the cluster and the last.

use yew::prelude::*;

use super::nodes;
use crate::report::view::{ChangeRow, NodeId};
use crate::web::filter::Filter;
use crate::web::session::Session;
use crate::web::ui::widgets;

pub fn list(session: &Session, changes: &[ChangeRow]) -> Html {
    html! {
        if !changes.is_empty() {
            <ul class="card changes" aria-label="Changes since the first gather">
                {for changes.iter().map(|change| row(session, change))}
            </ul>
        }
    }
}

fn row(session: &Session, change: &ChangeRow) -> Html {
    let chip = |(id, name): &(NodeId, String)| widgets::node_chip(session, *id, name);
    let filter = Filter { text: change.label.to_lowercase(), ..Filter::default() };
    html! {
        <li>
            <strong>{widgets::status_icon(change.status)}{&change.label}</strong>
            <span class="chips">
                {for change.nodes.iter().map(chip)}
                if change.more > 0 {
                    <button class="link" onclick={nodes::lists(session, filter)}>{format!("and {} more", change.more)}</button>
                }
            </span>
            <span>{&change.detail}</span>
        </li>
    }
}
