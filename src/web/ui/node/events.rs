//! A node's events, in words. This is the primary view; the lanes are its picture.

use yew::prelude::*;

use crate::report::view::{CsrId, Duration, EventView, Span, Time, When};
use crate::web::browser::dom;
use crate::web::session::Session;
use crate::web::ui::hooks::use_session;
use crate::web::ui::lanes::{self, Selector};
use crate::web::ui::widgets::{self, Icon, count};

const LONG_PAUSE: Duration = Duration::from_minutes(10);
const FOLDED_AT_ONCE: usize = 100;

pub fn list(session: &Session, events: &[EventView], selector: &Selector, open: Option<CsrId>) -> Html {
    if events.is_empty() {
        return html! { <p class="table-foot muted">{"The input shows no events for this node."}</p> };
    }
    let mut previous = None;
    let rows = events.iter().enumerate().map(|(index, event)| {
        let start = event.when.map(|when| when.span().start);
        let divider = start.and_then(|start| divider(previous.replace(start), start));
        html! { <>{divider}{row(session, event, index, selector, open)}</> }
    });
    html! { <ol class="events" aria-label="Events">{for rows}</ol> }
}

/// Names a new day, and the length of a long pause.
fn divider(previous: Option<Time>, time: Time) -> Option<Html> {
    let date = |time: Time| time.format_day("%A %-d %B %Y", "%-d %B");
    let day = Some(date(time)).filter(|day| previous.map(date).as_ref() != Some(day));
    let pause = previous.map(|previous| time - previous).filter(|pause| *pause >= LONG_PAUSE);
    let words: Vec<_> = [pause.map(|pause| format!("{pause} later")), day].into_iter().flatten().collect();
    (!words.is_empty()).then(|| html! { <li class="divider">{words.join(" · ")}</li> })
}

fn row(session: &Session, event: &EventView, index: usize, selector: &Selector, open: Option<CsrId>) -> Html {
    let selected = selector.selected == Some(index);
    let in_drawer = open.is_some() && event.csr == open;
    let csr = event.csr;
    let onkeydown = session.on_event(move |session, key: KeyboardEvent| {
        if let Some(id) = csr.filter(|_| key.key() == "Enter" && !dom::is_within(&key, "a, button")) {
            key.prevent_default();
            session.open_csr_here(id);
        }
    });
    html! {
        <li id={format!("event-{index}")} tabindex="-1" data-row="" data-claim=""
            class={classes!("event", selected.then_some("selected"), in_drawer.then_some("in-drawer"))}
            aria-current={selected.then_some("true")} onfocusin={selector.onselect.reform(move |_| index)} {onkeydown}>
            {content(session, event)}
            if !event.folded.is_empty() { <Folded events={event.folded.clone()} /> }
        </li>
    }
}

fn content(session: &Session, event: &EventView) -> Html {
    let csr = event.csr;
    html! {
        <>
            <span class="when">{when(event.when)}</span>
            <span class="event-mark">{lanes::glyph(event.kind)}</span>
            <div class="what">
                <p>{widgets::prose(&event.claim.text)}</p>
                {widgets::sources(session, &event.claim, csr)}
            </div>
            if let Some(id) = csr {
                <button class="link" onclick={session.on(move |session| session.open_csr_here(id))}>
                    {"Details"}{Icon::Right}
                </button>
            }
        </>
    }
}

fn when(when: Option<When>) -> Html {
    // The dividers name only the day on which an event begins.
    let until = |word: &str, Span { start, end }| {
        html! {
            <>
                <small>{format!("{word} {}", end.clock())}</small>
                if start.date() != end.date() { <small>{end.format(" on %b %-d")}</small> }
            </>
        }
    };
    match when {
        None => html! { <small>{"time unknown"}</small> },
        Some(When::During(span)) if span.start.seconds() != span.end.seconds() => {
            html! { <>{span.start.clock()}{" "}{until("to", span)}</> }
        }
        Some(When::Within(span)) => {
            html! { <><small>{"between "}</small>{span.start.clock()}{" "}{until("and", span)}</> }
        }
        Some(when) => when.span().start.clock().into(),
    }
}

#[derive(Properties, PartialEq)]
struct FoldedProps {
    events: Vec<EventView>,
}

#[component]
fn Folded(FoldedProps { events }: &FoldedProps) -> Html {
    let session = use_session();
    let shown = use_state(|| 0);
    let show = |count: usize| {
        let shown = shown.setter();
        move |_| shown.set(count)
    };
    let open = *shown > 0;
    html! {
        <div class="folded">
            <button class="link twisty" aria-expanded={open.to_string()} onclick={show(if open { 0 } else { FOLDED_AT_ONCE })}>
                {Icon::Right}{count(events.len(), "folded event")}
            </button>
            if open {
                <ol>{for events.iter().take(*shown).map(|event| html! { <li class="event">{content(&session, event)}</li> })}</ol>
                if *shown < events.len() {
                    <button class="link" onclick={show(*shown + FOLDED_AT_ONCE)}>{"Show more"}</button>
                }
            }
        </div>
    }
}
