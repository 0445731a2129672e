//! Blocks as Markdown, ready for a ticket.

use itertools::Itertools;

use super::blocks::{Block, sources};
use super::escape::visible;
use crate::report::view::{Prose, Run};

pub fn markdown(blocks: &[Block]) -> String {
    blocks.iter().filter_map(block).join("\n\n") + "\n"
}

fn block(block: &Block) -> Option<String> {
    Some(match block {
        Block::Heading { level, status, text } => {
            format!(
                "{} {}{}",
                "#".repeat(*level),
                status.map(|status| format!("{} ", status.symbol())).unwrap_or_default(),
                inline(text)
            )
        }
        Block::Paragraph(text) | Block::Aside(text) => inline(text),
        Block::Sources(basis, citations) => format!("*{}*", escaped(&sources(*basis, citations))),
        Block::Step { number, text, command } => {
            let (marker, indent) =
                number.map_or((String::new(), ""), |number| (format!("{number}. "), "   "));
            let command = command
                .as_ref()
                .map(|command| format!("\n\n{indent}```sh\n{indent}{}\n{indent}```", visible(command)));
            format!("{marker}{}{}", inline(text), command.unwrap_or_default())
        }
        Block::Script(lines) => format!("```sh\n{}\n```", lines.iter().map(|line| visible(line)).join("\n")),
        Block::Table { header, rows } => {
            let line = |cells: &mut dyn Iterator<Item = String>| {
                format!("| {} |", cells.map(|cell| cell.replace('|', "\\|")).join(" | "))
            };
            let head = [
                line(&mut header.iter().map(|title| escaped(title))),
                line(&mut header.iter().map(|_| "---".to_owned())),
            ];
            head.into_iter().chain(rows.iter().map(|row| line(&mut row.iter().map(inline)))).join("\n")
        }
        Block::Picture { .. } => return None,
    })
}

pub(super) fn inline(text: &Prose) -> String {
    let run = |run: &Run| match run {
        Run::Text(text) => escaped(text),
        Run::Value(text) | Run::Code(text) => code(text),
        Run::Time(time) => time.clock(),
        Run::Link { text, url } => format!("[{}]({url})", escaped(text)),
    };
    text.0.iter().map(run).collect()
}

/// Text may hold values from the input too, so nothing in it may become markup, a link or a mention.
fn escaped(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in visible(text).chars() {
        match letter {
            '<' => safe.push_str("&lt;"),
            '>' => safe.push_str("&gt;"),
            '&' => safe.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '#' | '~' | '!' | '$' | '@' | '/' => {
                safe.extend(['\\', letter])
            }
            _ => safe.push(letter),
        }
    }
    safe.replace("www.", "www\\.")
}

/// A code span, fenced by more backticks than the text holds in a row.
fn code(text: &str) -> String {
    // In a table a backslash before a bar would undo the bar's escape.
    let text = visible(text).replace("\\|", "\\ |");
    let longest = most_backticks(&text);
    let (fence, pad) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
    format!("{fence}{pad}{text}{pad}{fence}")
}

/// The longest run of them.
pub(super) fn most_backticks(text: &str) -> usize {
    text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0)
}
