//! A reply borrows the report's explanations. Some of their words and sentences are for the engineer alone.

use std::collections::HashSet;

use crate::explain::{Prose, Run};

const TERMS: [(&str, &str); 11] = [
    ("add it to this case", "send it to us"),
    ("Add the ", "Send us the "),
    (" to this case", ""),
    ("No log line gives the reason, but on the gathered objects the approver", "The approver most likely"),
    ("Shutting down? Be back on", "To need no manual approval, be back on"),
    ("the input", "the data"),
    ("The input", "The data"),
    ("this input", "the data"),
    ("the gathered", "the collected"),
    ("The gathered", "The collected"),
    ("csrlens does not know", "we do not know"),
];

/// How the sentences begin that weigh the evidence, or say what the reply's list of nodes or its end says.
const FOR_ENGINEER: [&str; 7] = [
    "The machine approver never does",
    "The gathered Machine does list",
    "A list of addresses pasted",
    "The paste does not say",
    "Even the Machine's would be",
    "This concerns ",
    "To find out, add ",
];

/// Values and quotations stay as they are.
pub fn for_owner(text: impl Into<Prose>) -> Prose {
    let mut text = text.into();
    for run in &mut text.0 {
        if let Run::Text(words) = run {
            *words =
                TERMS.iter().fold(std::mem::take(words), |words, (ours, theirs)| words.replace(ours, theirs));
        }
    }
    text
}

/// The explanations of one reply, so that no sentence is in two.
#[derive(Default)]
pub struct Explained(HashSet<String>);

impl Explained {
    pub fn retell(&mut self, explanation: &Prose) -> Prose {
        let mut text = Prose::default();
        for mut sentence in sentences(explanation) {
            let plain = sentence.to_string();
            if FOR_ENGINEER.iter().any(|start| plain.starts_with(start)) || !self.0.insert(plain) {
                continue;
            }
            // A report states its time zone once, at the top.
            if let Some(last) = sentence.0.iter().rposition(|run| matches!(run, Run::Time(_))) {
                sentence.0.insert(last + 1, Run::Text(" UTC".to_owned()));
            }
            text.say(for_owner(sentence));
        }
        text
    }
}

/// Only our own text can end a sentence, and a value cannot.
fn sentences(text: &Prose) -> Vec<Prose> {
    let (mut finished, mut open) = (Vec::new(), Prose::default());
    for run in &text.0 {
        let Run::Text(words) = run else {
            open.push(run.clone());
            continue;
        };
        for piece in words.split_inclusive(". ") {
            if piece.ends_with(". ") {
                open.push(piece.trim_end());
                finished.push(std::mem::take(&mut open));
            } else {
                open.push(piece);
            }
        }
    }
    finished.extend((!open.is_empty()).then_some(open));
    finished
}
