//! The colours of a status, which the page and the HTML report name alike.

use crate::diagnosis::Status;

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
