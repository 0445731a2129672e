//! The message that ends a ticket, before it is given a markup.

use super::Prose;

/// Lines that stand together.
pub type Paragraph = Vec<ReplyLine>;

#[derive(Clone, Debug, PartialEq)]
pub enum ReplyLine {
    Title(Prose),
    Text(Prose),
    Commands(Vec<String>),
}
