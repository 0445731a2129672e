//! The approval plan: what happened, the one command, then each request with its advice.

mod inventory;
mod rows;

use gloo::timers::callback::Interval;
use yew::prelude::*;

use super::hooks::{use_answer, use_focus, use_session};
use super::widgets::{self, Icon};
use crate::report::view::{HostScript, PlanView, Ticks};
use crate::web::browser::dom;
use crate::web::route::Page;
use crate::web::same::Same;
use crate::web::session::Session;
use crate::web::state::PageState;
use crate::web::worker::query;

const MINUTE_MILLISECONDS: u32 = 60_000;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub state: Same<PageState>,
}

#[component]
pub fn PlanPage(Props { state }: &Props) -> Html {
    let session = use_session();
    // The evidence goes on ageing while the page is open.
    let clock = use_state(dom::now);
    use_effect_with((), {
        let (clock, session) = (clock.setter(), session.clone());
        move |()| {
            let timer = Interval::new(MINUTE_MILLISECONDS, move || {
                clock.set(dom::now());
                session.renew_printout();
            });
            move || drop(timer)
        }
    });
    let answer = use_answer(query::Plan(state.plan.request(*clock)));
    let heading = use_focus(answer.latest.is_some());
    let Some(plan) = &answer.latest else { return html! { <div class="page" aria-busy="true" /> } };
    let ticks = Same::new(state.plan.marks.ticks(plan));
    let groups = plan.groups().map(|rows| html! {
        <rows::Group key={plan.rows.get(rows.start).map_or("", |row| row.label().0)} plan={plan.clone()} rows={rows.clone()} ticks={ticks.clone()} state={state.clone()} />
    });
    html! {
        <div class="page plan" aria-busy={(!answer.current).to_string()}>
            {widgets::back_to_overview(&session)}
            <p class="eyebrow">{"Approval plan"}</p>
            <h1 tabindex="-1" ref={heading}>{&plan.headline}</h1>
            {for plan.story.iter().map(|line| html! { <p class="plan-story">{widgets::prose(line)}</p> })}
            if let Some(warning) = &plan.warning { {widgets::notice("blocked", warning.into())} }
            if !plan.rows.is_empty() {
                {approve(&session, plan, &ticks)}
                {inventory::form(&session, plan, &state.plan.inventory)}
            }
            // Wrapped, so that a change in their number does not rebuild the field that is being typed in.
            <div>{for groups}</div>
        </div>
    }
}

/// The way here from the overview.
pub fn entrance(session: &Session, tally: &str) -> Html {
    html! {
        <p class="plan-entrance">
            <button class="button" onclick={session.on(|session| session.go(Page::Plan))}>{"Approval plan"}{Icon::Right}</button>
            <span class="muted">{"Pending requests: "}{tally}</span>
        </p>
    }
}

fn approve(session: &Session, plan: &PlanView, ticks: &Ticks) -> Html {
    let script = plan.script(ticks);
    let body = match (&plan.template, plan.command(ticks)) {
        (Err(why), _) => html! { <p>{why}</p> },
        (Ok(_), None) => html! { <p>{"No request is ticked."}</p> },
        (Ok(_), Some(command)) if plan.is_outdated && script.is_some() => html! {
            <>
                {widgets::notice("at-risk", (&plan.age).into())}
                {script.map(|script| by_host(session, &script))}
                <p role="status">{PlanView::BY_NAME}{" "}{plan.consequence(ticks)}</p>
                {widgets::command(session, &command)}
            </>
        },
        (Ok(_), Some(command)) => html! {
            <>
                <p role="status">{plan.consequence(ticks)}</p>
                {widgets::command(session, &command)}
                if plan.is_outdated { {widgets::notice("at-risk", (&plan.age).into())} } else { <p class="muted">{&plan.age}</p> }
            </>
        },
    };
    html! {
        <section class="card approve" aria-label="Approve">
            <div class="section-head"><h2>{"Approve"}</h2><span class="muted">{&plan.tally}</span></div>
            {body}
        </section>
    }
}

fn by_host(session: &Session, script: &HostScript) -> Html {
    let text = script.lines.join("\n");
    let copy = {
        let text = text.clone();
        session.on(move |session| session.copy(text.clone()))
    };
    html! {
        <>
            <p>{&script.lead}{" "}{script.afterwards}</p>
            <div class="script">
                <pre tabindex="0" role="group" aria-label="Script">{text}</pre>
                {widgets::icon_button(Icon::Copy, "Copy script", copy)}
            </div>
        </>
    }
}
