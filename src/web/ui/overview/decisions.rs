//! Who approved or denied each request, where audit logs show it.

use yew::prelude::*;

use crate::report::Search;
use crate::report::view::{DecisionRow, Status};
use crate::web::session::Session;
use crate::web::ui::widgets::{self, count};

const MOST_ROWS: usize = 200;

/// Closed until someone searches, or a danger was let through.
pub fn table(session: &Session, rows: &[DecisionRow], searched: &str) -> Html {
    let search = Search::new(searched);
    let found: Vec<_> = rows.iter().filter(|row| search.fit(&row.search).is_some()).collect();
    let open = !searched.trim().is_empty() || found.iter().any(|row| row.danger.is_some());
    let more = found.len().saturating_sub(MOST_ROWS);
    html! {
        if !found.is_empty() {
            <details class="fold" {open}>
                <summary>{format!("Who approved ({})", found.len())}</summary>
                <div class="scroller" tabindex="0" role="group" aria-label="Decisions">
                    <table class="grid decisions" aria-label="Who approved">
                        <thead><tr>{for DecisionRow::COLUMNS.map(|title| html! { <th scope="col">{title}</th> })}</tr></thead>
                        <tbody>{for found.iter().take(MOST_ROWS).map(|each| row(session, each))}</tbody>
                    </table>
                </div>
                if more > 0 { <p class="muted">{format!("Search to find the other {}.", count(more, "decision"))}</p> }
            </details>
        }
    }
}

fn row(session: &Session, row: &DecisionRow) -> Html {
    let id = row.id;
    let open = session.on(move |session| session.open_csr_here(id));
    html! {
        <tr key={row.id.0}>
            <th scope="row"><button class="link" onclick={open}>{&row.name}</button></th>
            <td><bdi>{row.node.clone()}</bdi></td>
            <td>{&row.outcome}</td>
            <td><bdi>{&row.user}</bdi></td>
            <td>{row.when()}</td>
            <td>if let Some(danger) = &row.danger { {widgets::status_icon(Status::Blocked)}{" "}{danger} }</td>
        </tr>
    }
}
