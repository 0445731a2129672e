//! Reports. One layout of blocks feeds the terminal, Markdown and HTML; JSON is a contract of its own.

mod blocks;
mod csr_layout;
mod decoded;
mod forecast;
mod html;
mod jira;
mod json;
mod json_audit;
mod json_forecast;
mod json_symptoms;
mod layout;
mod markdown;
mod picture;
mod plan;
mod reply;
mod terminal;

use itertools::Itertools;

pub use csr_layout::csr_blocks;
pub use decoded::{decoded_blocks, decoded_json};
pub use html::html;
pub use json::{json, without_controls};
pub use layout::{Contents, document};
pub use markdown::markdown;
pub use plan::{plan_blocks, plan_json};
pub use reply::{Markup, reply};
pub use terminal::terminal;

use super::view::{Basis, Citation, Lane, Prose, Span, Status};

#[derive(Clone, Debug)]
pub enum Block {
    Heading {
        level: usize,
        status: Option<Status>,
        text: Prose,
    },
    Paragraph(Prose),
    /// Of less weight than what is around it.
    Aside(Prose),
    Sources(Basis, Vec<Citation>),
    /// With its number, if it is one of several steps.
    Step {
        number: Option<usize>,
        text: Prose,
        command: Option<String>,
    },
    Table {
        header: Vec<String>,
        rows: Vec<Vec<Prose>>,
    },
    /// Only HTML can draw it.
    Picture {
        clock: Span,
        lanes: Vec<Lane>,
    },
}

/// Spells out whatever could move a cursor, hide text or reorder it.
pub fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        if is_invisible(letter) { shown.extend(letter.escape_default()) } else { shown.push(letter) }
    }
    shown
}

fn escaped(text: &str) -> String {
    visible(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn is_invisible(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn sources(basis: Basis, citations: &[Citation]) -> String {
    [basis.to_string()].into_iter().chain(citations.iter().map(Citation::label).unique()).join(", ")
}
