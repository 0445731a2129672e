//! Small pieces that several screens use.

mod badges;
mod controls;
mod csr_table;
mod icon;
mod prose;
mod rows;
mod steps;

pub use badges::{basis, have, status, status_icon, tick};
pub use controls::{Select, back_to_overview, icon_button, node_chip, search};
pub use csr_table::CsrTable;
pub use icon::Icon;
pub use prose::{citation, claim, command, message, next_step, prose, sources, step};
pub use rows::use_rows;
pub use steps::{brief_steps, steps};
use yew::prelude::*;

pub use crate::report::count;
pub use crate::report::view::tone;
use crate::report::view::{FieldView, Problem, Prose};

pub fn size(bytes: u64) -> String {
    match bytes {
        0..1_000 => format!("{bytes} B"),
        1_000..1_000_000 => format!("{} kB", bytes / 1_000),
        1_000_000..1_000_000_000 => format!("{} MB", bytes / 1_000_000),
        _ => format!("{}.{} GB", bytes / 1_000_000_000, bytes / 100_000_000 % 10),
    }
}

pub fn fields(fields: &[FieldView]) -> Html {
    let field = |field: &FieldView| html! { <><dt>{&field.label}</dt><dd>{&field.value}</dd></> };
    html! { <dl class="fields">{for fields.iter().map(field)}</dl> }
}

pub fn notice(tone: &'static str, content: Html) -> Html {
    html! { <div class={classes!("notice", tone)}>{Icon::Warning}<div>{content}</div></div> }
}

/// Warnings about the whole case.
pub fn notices(notices: &[Prose]) -> Html {
    notices.iter().map(|each| notice("at-risk", prose(each))).collect()
}

pub fn problems<'a>(problems: impl Iterator<Item = &'a Problem>) -> Html {
    let item = |problem: &Problem| {
        html! {
            <li>
                if !problem.source.is_empty() { <bdi class="value">{&*problem.source}</bdi>{": "} }
                {message(&problem.message)}
            </li>
        }
    };
    html! { <ul class="problems">{for problems.map(item)}</ul> }
}

/// On one line, cut at its start: the end is what tells must-gather paths apart.
pub fn path(path: &str) -> Html {
    html! { <p class="path" title={path.to_owned()}><bdi>{path}</bdi></p> }
}
