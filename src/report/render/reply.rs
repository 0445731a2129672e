//! A reply in the markup of a mail, a chat or a ticket. Lines are not wrapped: the recipient's program does that.

use itertools::Itertools;

use super::escape::visible;
use super::{jira, markdown};
use crate::report::view::{Paragraph, Prose, ReplyLine};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Markup {
    Plain,
    Markdown,
    Jira,
}

pub fn reply(paragraphs: &[Paragraph], markup: Markup) -> String {
    // Markdown would run single lines together.
    let between_lines = if markup == Markup::Markdown { "\n\n" } else { "\n" };
    let paragraph = |lines: &Paragraph| lines.iter().map(|one| line(one, markup)).join(between_lines);
    paragraphs.iter().map(paragraph).join("\n\n") + "\n"
}

fn line(line: &ReplyLine, markup: Markup) -> String {
    match (line, markup) {
        (ReplyLine::Text(text), _) | (ReplyLine::Title(text), Markup::Plain) => inline(text, markup),
        (ReplyLine::Title(text), Markup::Markdown) => format!("### {}", inline(text, markup)),
        (ReplyLine::Title(text), Markup::Jira) => format!("h3. {}", inline(text, markup)),
        (ReplyLine::Commands(commands), _) => {
            let mut commands = commands.iter().map(|command| visible(command));
            match markup {
                Markup::Plain => commands.map(|command| format!("    {command}")).join("\n"),
                Markup::Markdown => format!("```sh\n{}\n```", commands.join("\n")),
                Markup::Jira => format!("{{noformat}}\n{}\n{{noformat}}", commands.join("\n")),
            }
        }
    }
}

fn inline(text: &Prose, markup: Markup) -> String {
    match markup {
        Markup::Plain => visible(&text.to_string()),
        Markup::Markdown => markdown::inline(text),
        Markup::Jira => jira::inline(text),
    }
}
