//! Small pieces that several screens use.

mod controls;
mod csr_table;
mod icon;
mod prose;
mod rows;

pub use controls::{Select, icon_button, search};
pub use csr_table::CsrTable;
pub use icon::Icon;
pub use prose::{citation, claim, command, prose, sources, step};
pub use rows::use_rows;
use yew::prelude::*;

use crate::report::view::{Basis, CsrId, Have, Problem, Status, Step, Tick};
use crate::web::session::Session;

/// The class that gives an element a status's colours.
pub fn tone(status: Status) -> &'static str {
    match status {
        Status::Blocked => "blocked",
        Status::AtRisk => "at-risk",
        Status::Unclear => "unclear",
        Status::Waiting => "waiting",
        Status::Fine => "fine",
    }
}

/// Icon, word and colour.
pub fn status(status: Status) -> Html {
    html! { <span class={classes!("status", tone(status))}>{status_icon(status)}<span>{status.word()}</span></span> }
}

pub fn status_icon(status: Status) -> Html {
    let icon = match status {
        Status::Blocked => Icon::Cross,
        Status::AtRisk => Icon::Exclamation,
        Status::Unclear => Icon::Question,
        Status::Waiting => Icon::Clock,
        Status::Fine => Icon::Check,
    };
    html! { <span class={classes!("status-icon", tone(status))}>{icon}</span> }
}

pub fn tick(tick: Tick) -> Html {
    let (icon, class, word) = match tick {
        Tick::Yes => (Icon::Check, "fine", "yes"),
        Tick::No => (Icon::Cross, "blocked", "no"),
        Tick::Unknown => (Icon::Question, "unclear", "unknown"),
        Tick::NotApplicable => (Icon::Minus, "muted", "not applicable"),
    };
    labelled_icon(icon, class, word)
}

pub fn basis(basis: Basis) -> Html {
    let word = basis.to_string();
    html! { <span class={classes!("basis", word.to_lowercase())}>{word}</span> }
}

/// "1 node", "3 nodes".
pub fn count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn size(bytes: u64) -> String {
    match bytes {
        0..1_000 => format!("{bytes} B"),
        1_000..1_000_000 => format!("{} kB", bytes / 1_000),
        1_000_000..1_000_000_000 => format!("{} MB", bytes / 1_000_000),
        _ => format!("{}.{} GB", bytes / 1_000_000_000, bytes / 100_000_000 % 10),
    }
}

pub fn have(have: Have) -> Html {
    let (icon, class, word) = match have {
        Have::All => (Icon::Check, "fine", "complete"),
        Have::Some => (Icon::Warning, "at-risk", "partial"),
        Have::None => (Icon::Minus, "muted", "missing"),
    };
    labelled_icon(icon, class, word)
}

fn labelled_icon(icon: Icon, class: &'static str, word: &'static str) -> Html {
    html! { <span class={classes!("tick", class)} role="img" aria-label={word} title={word}>{icon}</span> }
}

pub fn notice(tone: &'static str, content: Html) -> Html {
    html! { <div class={classes!("notice", tone)}>{Icon::Warning}<div>{content}</div></div> }
}

pub fn problems<'a>(problems: impl Iterator<Item = &'a Problem>) -> Html {
    let item = |problem: &Problem| {
        html! {
            <li>
                if !problem.source.is_empty() { <bdi class="value">{&*problem.source}</bdi>{": "} }
                {&problem.message}
            </li>
        }
    };
    html! { <ul class="problems">{for problems.map(item)}</ul> }
}

/// The one thing to do next, and a way to the reasoning behind it.
pub fn next_step(session: &Session, next: Option<&Step>, csr: Option<CsrId>) -> Html {
    html! {
        if next.is_some() || csr.is_some() {
            <div class="next-step">
                if let Some(next) = next {
                    <p class="eyebrow">{"Next step"}</p>
                    {step(session, next)}
                }
                if let Some(csr) = csr {
                    <button class="link" onclick={session.on(move |session| session.open_csr(csr))}>
                        {"Checks and what to do"}{Icon::Right}
                    </button>
                }
            </div>
        }
    }
}

/// On one line, cut at its start: the end is what tells must-gather paths apart.
pub fn path(path: &str) -> Html {
    html! { <p class="path" title={path.to_owned()}><bdi>{path}</bdi></p> }
}
