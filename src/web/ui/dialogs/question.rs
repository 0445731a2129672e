//! What is asked before a case is replaced, closed or mixed with another.

use itertools::Itertools;
use yew::prelude::*;

use crate::web::input::InputRow;
use crate::web::session::Session;
use crate::web::state::{Choice, Question};

/// Its title and its body.
pub fn question(session: &Session, question: &Question) -> (&'static str, Html) {
    let replace = ("Open as a new case".to_owned(), Choice::Replace);
    let merge = ("Add to this case".to_owned(), Choice::Merge);
    let (title, text, choices) = match question {
        Question::OtherCluster(reason) => {
            ("Another cluster?", warning("The open case and the new input", reason), vec![replace, merge])
        }
        Question::MixedInputs(reason, inputs) => {
            let names = inputs.iter().map(|input| &input.name).join(" and ");
            let mixing = warning(if inputs.is_empty() { "The files of this input" } else { &names }, reason);
            let leave_out = |input: &InputRow| {
                (format!("Leave out {}", input.name), Choice::LeaveOut(input.path.clone()))
            };
            let together = ("Read them together".to_owned(), Choice::Merge);
            ("Two clusters?", mixing, inputs.iter().rev().map(leave_out).chain([together]).collect())
        }
        Question::ReplaceWithShared => {
            ("Open the shared case?", "It takes the place of the open one.".to_owned(), vec![replace])
        }
        Question::ReplaceOrAdd => (
            "A case is still open",
            "The new input can take its place, or be added to it.".to_owned(),
            vec![replace, merge],
        ),
        Question::CloseCase => (
            "Start a new case?",
            "This one is closed. You can reopen it until you leave the page.".to_owned(),
            vec![("Close this case".to_owned(), Choice::Replace)],
        ),
    };
    let choices = choices.into_iter().chain([("Cancel".to_owned(), Choice::Cancel)]);
    let buttons = choices.enumerate().map(|(index, (label, choice))| {
        let onclick = session.on(move |session| session.choose(choice.clone()));
        html! { <button class={classes!("button", (index == 0).then_some("primary"))} {onclick}>{label}</button> }
    });
    (title, html! { <><p class="question">{text}</p><div class="buttons">{for buttons}</div></> })
}

fn warning(inputs: &str, reason: &str) -> String {
    format!("{inputs} seem to be from different clusters: {reason}. Mixing them can give wrong answers.")
}
