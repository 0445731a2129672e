//! Lines of other programs that fit a pattern of the approver's.

use crate::evidence::{Meaning, Statement};

/// Words that only a program which judges nodes' CSRs puts in a message.
const OWN_WORDS: [&str; 8] = [
    "CSR",
    " csr ",
    "cannot approve",
    "not in machine ",
    "target machine",
    "node ref",
    "system:",
    "Serving Cert",
];

/// Whether other programs, built on the same libraries, write the same words.
pub fn is_generic(statement: &Statement) -> bool {
    match statement.meaning() {
        Meaning::AwaitsLease | Meaning::Working | Meaning::LostLease | Meaning::Stopping | Meaning::Exits => {
            true
        }
        Meaning::WatchFailed | Meaning::NeverSynced | Meaning::Routine => true,
        Meaning::Started => !statement.pattern.template.contains("Approver"),
        // A reason that is logged alone, such as `Invalid request` or `node NAME already exists`.
        Meaning::Fails(_) | Meaning::MachinesUnlisted | Meaning::Notes(_) => {
            statement.csr().is_none() && !has_own_words(statement)
        }
        _ => false,
    }
}

/// Whether a line that names an object is not shown to be the approver's, about a CSR.
pub fn is_of_other_controller(statement: &Statement) -> bool {
    let Some(name) = statement.csr() else { return false };
    if statement.meaning() == Meaning::Retries && statement.pattern.template.contains("Reconciler error") {
        // Other controllers watch CSRs too. The approver puts words of its own before a library's error.
        return statement.reason.as_ref().is_some_and(|reason| reason.pattern.is_unknown_error());
    }
    !name.starts_with("system:") && !name.contains("csr-") && !has_own_words(statement)
}

fn has_own_words(statement: &Statement) -> bool {
    OWN_WORDS.iter().any(|words| statement.pattern.template.contains(words))
}
