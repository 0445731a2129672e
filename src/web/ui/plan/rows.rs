//! The requests that have one advice.

use std::ops::Range;

use itertools::Itertools;
use yew::prelude::*;

use crate::report::view::{AdviceCode, PlanRow, PlanView, Ticks};
use crate::web::same::Same;
use crate::web::session::Session;
use crate::web::state::PageState;
use crate::web::ui::hooks::use_session;
use crate::web::ui::widgets;

/// Rows differ in height, so a long list grows by this many on request, and is not drawn as it scrolls.
const STEP: usize = 200;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub plan: Same<PlanView>,
    pub rows: Range<usize>,
    pub ticks: Same<Ticks>,
    pub state: Same<PageState>,
}

#[component]
pub fn Group(Props { plan, rows, ticks, state }: &Props) -> Html {
    let (session, most) = (use_session(), use_state(|| STEP));
    let rows = plan.rows.get(rows.clone()).unwrap_or_default();
    let Some(first) = rows.first() else { return Html::default() };
    let ((label, status), is_stale) = (first.label(), first.advice == AdviceCode::Stale);
    let total = rows.len() + if is_stale { plan.more_stale } else { 0 };
    let hidden = rows.len().saturating_sub(*most);
    let show_more = {
        let most = most.clone();
        Callback::from(move |_| most.set(*most + STEP))
    };
    let is_offered = plan.template.is_ok();
    html! {
        <details class="fold" open={!is_stale}>
            <summary>{status.map(widgets::status_icon)}{format!("{label} ({total})")}</summary>
            <div class="card">
                <ul class="plan-rows" aria-label={label}>
                    {for rows.iter().take(*most).map(|each| row(&session, each, ticks, state, is_offered))}
                </ul>
                if hidden > 0 {
                    <p class="table-foot">
                        <button class="link" onclick={show_more}>{format!("Show {} more", hidden.min(STEP))}</button>
                    </p>
                } else if total > rows.len() {
                    <p class="table-foot muted">{"Each node's page lists the rest."}</p>
                }
            </div>
        </details>
    }
}

fn row(session: &Session, row: &PlanRow, ticks: &Ticks, state: &PageState, is_offered: bool) -> Html {
    let (id, is_ticked) = (row.id, is_offered && row.is_ticked(ticks));
    let open = session.on(move |session| session.open_csr_here(id));
    let ticked = row.clone();
    let onchange = session.on(move |session| session.tick(&ticked, !is_ticked));
    html! {
        <li key={id.0} class={classes!((state.route.csr == Some(id)).then_some("selected"))}>
            <label class="choice">
                <input type="checkbox" aria-label={format!("Approve {}", row.name)} checked={is_ticked}
                    disabled={!(is_offered && row.may_tick)} {onchange} />
            </label>
            <div>
                <button class="link" data-row="" onclick={open}>{&row.name}</button>
                <span class="row-note">{row.kind.clone()}</span>
            </div>
            <div>
                <bdi class="plan-node">{row.node.clone()}</bdi>
                <bdi class="plan-names">{row.names.iter().join(", ")}</bdi>
            </div>
            <p>{widgets::prose(&row.reason)}</p>
        </li>
    }
}
