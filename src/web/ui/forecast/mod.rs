//! The forecast: its screen, its line on the overview, and its part of a node's page.

mod concerns;
mod expiries;
mod names;
mod shutdown;

use yew::prelude::*;

use super::hooks::{use_answer, use_focus, use_session};
use super::widgets::{self, Icon};
use crate::report::view::{ForecastLine, NodeId, Time, Urgency};
use crate::web::route::Page;
use crate::web::session::Session;
use crate::web::worker::query;

pub fn line(session: &Session, line: &ForecastLine) -> Html {
    html! {
        <button class={classes!("card", "forecast-line", (line.urgency != Urgency::Routine).then_some("at-risk"))}
            onclick={session.on(|session| session.go(Page::Forecast))}>
            {Icon::Hourglass}<strong>{"Forecast"}</strong>{" "}<span>{&line.text}</span>{Icon::Right}
        </button>
    }
}

#[derive(Properties, PartialEq)]
pub struct Props {
    /// Only this node, as a section of its page.
    #[prop_or_default]
    pub node: Option<NodeId>,
    /// The tally of the approval plan, if requests already wait for a person.
    #[prop_or_default]
    pub plan: Option<String>,
    /// The date that the user tries.
    #[prop_or_default]
    pub back_on: AttrValue,
}

#[component]
pub fn Forecast(Props { node, plan, back_on }: &Props) -> Html {
    let session = use_session();
    let answer = use_answer(query::Forecast(*node, Time::end_of_day(back_on))).latest;
    let heading = use_focus(answer.is_some());
    let Some(Some(view)) = answer.as_deref() else { return Html::default() };
    if node.is_some() {
        return html! {
            if !view.concerns.is_empty() {
                <section class="forecast of-node" aria-label="Forecast">
                    <div class="toolbar"><h2>{"Forecast"}</h2></div>
                    {concerns::list(&session, &view.concerns, true)}
                    {expiries::picture(&session, view)}
                    if view.deadline.is_some() { {widgets::claim(&session, &view.shutdown.deadline, None)} }
                </section>
            }
        };
    }
    html! {
        <div class="page node forecast">
            {widgets::back_to_overview(&session)}
            <h1 tabindex="-1" ref={heading}>{&view.headline}</h1>
            <p class="subtitle muted">
                <span>{"A forecast from the gathered objects. It changes no node's status."}</span>
                {for view.caveats.iter().map(|caveat| html! { <span>{widgets::prose(caveat)}</span> })}
            </p>
            {concerns::list(&session, &view.concerns, false)}
            <div class="toolbar"><h2>{"Shutdown"}</h2></div>
            {shutdown::card(&session, &view.shutdown, back_on)}
            {plan.as_deref().map(|tally| super::plan::entrance(&session, tally))}
            if !view.expiries.shown.is_empty() {
                <div class="toolbar"><h2>{"When certificates end"}</h2><span class="muted">{"Times are UTC"}</span></div>
                {expiries::picture(&session, view)}
            }
        </div>
    }
}
