//! A reply borrows the report's explanations, whose words for the evidence mean nothing to its recipient.

use crate::explain::{Prose, Run};

const TERMS: [(&str, &str); 6] = [
    ("the input", "the data"),
    ("The input", "The data"),
    ("this input", "the data"),
    ("the gathered", "the collected"),
    ("The gathered", "The collected"),
    ("csrlens does not know", "we do not know"),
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
