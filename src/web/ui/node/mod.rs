//! One node: why it is as it is, then its story as lanes and as a list.

mod events;

use web_sys::ScrollLogicalPosition;
use yew::prelude::*;

use super::forecast::Forecast;
use super::hooks::{use_answer, use_focus, use_session};
use super::lanes::{self, Frame, Selector, use_frame};
use super::widgets::{self, CsrTable};
use crate::report::Scale;
use crate::report::view::{CsrId, Lane, NodeId, NodeView};
use crate::web::browser::dom;
use crate::web::same::Same;
use crate::web::session::Session;
use crate::web::worker::query;
use crate::web::zoom::Zoom;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub id: NodeId,
    /// The one in the drawer.
    pub csr: Option<CsrId>,
    pub zoom: Zoom,
}

#[component]
pub fn NodePage(&Props { id, csr, zoom }: &Props) -> Html {
    let session = use_session();
    let answer = use_answer(query::Node(id)).latest;
    let derived = use_memo(answer.clone(), |answer| {
        let view = answer.as_deref()?.as_ref()?;
        let marks = view.lanes.iter().flat_map(|lane| &lane.marks);
        Some((view.clock.map(|clock| Same::new(Scale::new(clock, marks))), Same::new(view.csrs.clone())))
    });
    let (scale, csrs) = Option::clone(&derived).unzip();
    let frame = use_frame(scale.flatten(), zoom);
    let selected = use_state_eq(|| None);
    let heading = use_focus(answer.is_some());
    let (Some(Some(view)), Some(csrs)) = (answer.as_deref(), csrs) else {
        return html! { <div class="page" aria-busy="true" /> };
    };

    let onselect = Callback::from({
        let selected = selected.setter();
        move |index| selected.set(Some(index))
    });
    let selector = Selector { selected: *selected, onselect: &onselect };
    html! {
        <div class="page node">
            {widgets::back_to_overview(&session)}
            // An open drawer keeps the focus.
            <h1 tabindex="-1" ref={if csr.is_none() { heading } else { NodeRef::default() }}>{&view.name}</h1>
            <p class="subtitle">
                <span class={classes!("status", widgets::tone(view.status))}>
                    {widgets::status_icon(view.status)}{&view.headline}
                </span>
                if let Some(machine) = &view.machine {
                    <span class="muted">{"Machine "}<bdi class="value">{machine}</bdi></span>
                }
            </p>
            if csr.is_none() { {widgets::steps(&session, &view.steps)} }
            if let Some(explanation) = view.explanation.as_ref().filter(|_| csr.is_none()) {
                <div class={classes!("card", "answer", widgets::tone(view.status))}>
                    {widgets::claim(&session, explanation, view.csr)}
                    {widgets::next_step(&session, view.status, &view.next_steps, view.csr)}
                </div>
            }
            <Forecast node={id} />
            {timeline(&session, view, frame.as_ref(), &selector, csr)}
            if !csrs.is_empty() {
                <div class="toolbar"><h2>{"Certificate requests"}</h2></div>
                <div class="card"><CsrTable label="Certificate requests" rows={csrs} open={csr} /></div>
            }
        </div>
    }
}

fn timeline(
    session: &Session,
    view: &NodeView,
    frame: Option<&Frame>,
    selector: &Selector,
    csr: Option<CsrId>,
) -> Html {
    let selected_time = selector.selected.and_then(|index| view.events.get(index)?.when);
    html! {
        <section aria-labelledby="timeline-heading">
            <div class="toolbar">
                <h2 id="timeline-heading">{"Timeline"}</h2>
                <span class="muted">{"Times are UTC"}</span>
                {frame.map(|frame| frame.controls(session, selected_time.map(|when| when.span().start)))}
            </div>
            <div class="card">
                {frame.map(|frame| picture(session, view, frame, selector))}
                {events::list(session, &view.events, selector, csr)}
            </div>
        </section>
    }
}

fn picture(session: &Session, view: &NodeView, frame: &Frame, selector: &Selector) -> Html {
    let reveal = selector.onselect.reform(|index| {
        dom::shown(&format!("#event-{index}"))
            .for_each(|row| dom::reveal(&row, ScrollLogicalPosition::Nearest));
        index
    });
    let selector = Selector { selected: selector.selected, onselect: &reveal };
    let lane = |lane: &Lane| {
        let gathered = view.gathered.map(|time| frame.rule(time)).unwrap_or_default();
        html! { <><span class="lane-label">{&lane.label}</span>{frame.lane(&lane.marks, Some(&selector), gathered)}</> }
    };
    html! {
        <div class="lanes" onwheel={frame.onwheel(session)} onmousemove={frame.ondrag(session)}>
            <div class="lanes-axis">{frame.axis()}{frame.break_labels()}</div>
            {for view.lanes.iter().map(lane)}
            {lanes::legend(view.lanes.iter().flat_map(|lane| &lane.marks), view.gathered.is_some())}
        </div>
    }
}
