//! A list of CSRs.

use yew::prelude::*;

use super::{status_icon, use_rows};
use crate::report::view::{CsrId, CsrRow};
use crate::web::same::Same;
use crate::web::session::Session;
use crate::web::ui::hooks::use_session;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub label: AttrValue,
    pub rows: Same<Vec<CsrRow>>,
    #[prop_or_default]
    pub open: Option<CsrId>,
}

#[component]
pub fn CsrTable(Props { label, rows, open }: &Props) -> Html {
    let session = use_session();
    let drawn = use_rows(rows.len());
    let undated = rows.iter().all(|row| row.created.is_none());
    html! {
        <table class={classes!("rows", "csrs", undated.then_some("undated"))} aria-label={label} aria-rowcount={(rows.len() + 1).to_string()}>
            <thead>
                <tr aria-rowindex="1">
                    <th scope="col">{"Request"}</th>
                    <th scope="col">{"State"}</th>
                    <th scope="col" class="created">{"Created (UTC)"}</th>
                </tr>
            </thead>
            {drawn.body(|index| Some(row(&session, index, rows.get(index)?, *open)))}
        </table>
    }
}

fn row(session: &Session, index: usize, row: &CsrRow, open: Option<CsrId>) -> Html {
    let id = row.id;
    let onclick = session.on(move |session| session.open_csr_here(id));
    html! {
        <tr key={row.id.0} aria-rowindex={(index + 2).to_string()} class={classes!((open == Some(id)).then_some("selected"))} {onclick}>
            <th scope="row">
                <button class="row-name" data-row="">{&row.name}</button>
                <span class="row-note">{row.kind.clone()}</span>
            </th>
            <td>
                <span class="row-line">
                    {status_icon(row.status)}<span class="unseen">{row.status.word()}{": "}</span>{&row.state}
                </span>
                <span class="row-note">{&row.summary}</span>
            </td>
            <td class="created">{row.created.map(|time| time.format("%b %-d %H:%M:%S"))}</td>
        </tr>
    }
}
