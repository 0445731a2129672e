//! Explanations on screen. Every run becomes a text node, so input can never become markup.

use yew::prelude::*;

use super::{Icon, basis, icon_button};
use crate::report::view::{Citation, Claim, CsrId, Prose, Run, Status, Step};
use crate::web::route::Dialog;
use crate::web::session::Session;

/// A name that is broken at a hyphen reads as two, so one this short is kept on one line.
const SHORT_VALUE: usize = 40;
const IPV4_LENGTH: usize = 15;

pub fn prose(prose: &Prose) -> Html {
    let run = |run: &Run| match run {
        Run::Text(text) => message(text),
        Run::Value(value) => {
            html! { <bdi class={classes!("value", (value.len() <= SHORT_VALUE).then_some("short"))}>{breakable(value)}</bdi> }
        }
        Run::Code(code) => html! { <code>{code}</code> },
        Run::Time(time) => {
            html! { <time datetime={time.to_string()} title={time.to_string()}>{time.clock()}</time> }
        }
        Run::Link { text, url } => {
            html! { <a href={url.clone()} target="_blank" rel="noreferrer">{text}</a> }
        }
    };
    prose.0.iter().map(run).collect()
}

/// Plain text, in which a pair of backticks marks a command.
pub fn message(text: &str) -> Html {
    if text.matches('`').count() % 2 == 1 {
        return text.into();
    }
    let part = |(at, part): (usize, &str)| {
        if at % 2 == 1 {
            html! { <code>{part}</code> }
        } else {
            part.into()
        }
    };
    text.split('`').enumerate().map(part).collect()
}

/// Where a value cannot have a line to itself, it breaks after a mark and not within a word.
fn breakable(value: &str) -> Html {
    if value.len() <= IPV4_LENGTH {
        return value.into();
    }
    value.split_inclusive(['.', ':', '/']).map(|part| html! { <>{part}<wbr /></> }).collect()
}

/// `about` lets the viewer offer only that CSR's lines.
pub fn claim(session: &Session, claim: &Claim, about: Option<CsrId>) -> Html {
    html! {
        <div class="claim" data-claim="">
            <p>{prose(&claim.text)}</p>
            {sources(session, claim, about)}
        </div>
    }
}

pub fn sources(session: &Session, claim: &Claim, about: Option<CsrId>) -> Html {
    html! {
        <p class="sources">
            {basis(claim.basis)}
            {for claim.citations.iter().map(|each| citation(session, each, about))}
        </p>
    }
}

pub fn citation(session: &Session, citation: &Citation, about: Option<CsrId>) -> Html {
    let dialog = Dialog::Source(citation.clone(), about);
    let onclick = session.on(move |session| session.open_dialog(dialog.clone()));
    html! { <button class="citation" data-citation="" {onclick}>{Icon::File}<span>{citation.link_label()}</span></button> }
}

pub fn step(session: &Session, step: &Step) -> Html {
    html! {
        <>
            if !step.text.is_empty() { <p>{prose(&step.text)}</p> }
            if let Some(text) = &step.command { {command(session, text)} }
        </>
    }
}

pub fn command(session: &Session, command: &str) -> Html {
    let text = command.to_owned();
    // Lines wrap between words, not at the hyphens inside them.
    let word = |spaced: &str| {
        let word = spaced.trim_end();
        html! { <><span>{word}</span>{spaced.strip_prefix(word)}</> }
    };
    html! {
        <div class="command">
            <pre><code>{for command.split_inclusive(char::is_whitespace).map(word)}</code></pre>
            {icon_button(Icon::Copy, "Copy command", session.on(move |session| session.copy(text.clone())))}
        </div>
    }
}

/// What to do next, and a way to the reasoning behind it.
pub fn next_step(session: &Session, status: Status, next: &[Step], csr: Option<CsrId>) -> Html {
    let settled = next.is_empty() && status == Status::Fine;
    html! {
        if settled || !next.is_empty() || csr.is_some() {
            <div class="next-step">
                if settled || !next.is_empty() { <p class="eyebrow">{"Next step"}</p> }
                {for next.iter().map(|each| step(session, each))}
                if settled { <p>{"Nothing to do."}</p> }
                if let Some(csr) = csr {
                    <button class="link" onclick={session.on(move |session| session.open_csr(csr))}>
                        {if settled { "See the request" } else { "Checks and what to do" }}{Icon::Right}
                    </button>
                }
            </div>
        }
    }
}
