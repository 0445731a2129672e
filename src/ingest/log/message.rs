//! Reads one message: the text after a line's header.

use super::structured::{self, Normalised};
use crate::evidence::{ApiFault, Fit, Release, Slot, Statement, fault};

/// Reads one message, in any of its forms.
pub fn parse(message: &str, fit: Fit) -> Option<Statement> {
    match structured::normalise(message.trim_ascii()) {
        Normalised::Message { text, .. } => read_statement(&text, fit),
        Normalised::Unrelated => None,
    }
}

pub fn read_statement(text: &str, fit: Fit) -> Option<Statement> {
    let mut statement = Statement::parse(text, fit)?;
    if fit == Fit::Leading {
        drop_punctuation(&mut statement);
    }
    Some(statement)
}

/// A name that ends a message in a sentence may have the sentence's marks attached.
fn drop_punctuation(statement: &mut Statement) {
    if let Some(reason) = &mut statement.reason {
        drop_punctuation(reason);
    } else if let Some((Slot::Csr | Slot::Node, name)) = statement.values.last_mut() {
        name.truncate(name.trim_end_matches(['.', ';', ':', '!', '?', ')', '\'', '`', '*']).len());
    }
}

/// The table takes any unknown reason for a library's error, but in a paste it may be one that was cut.
pub fn knows_reason(statement: &Statement) -> bool {
    let reason = statement.innermost();
    // Every failed call names its URL or its object, even when the cause is new.
    let is_from_api = |error: &str| {
        fault::of_api(error) != ApiFault::Other || error.contains("https://") || error.contains(".k8s.io")
    };
    // From 4.8 a refusal has a line of its own, so nothing is lost by quoting what may be a cut one.
    let is_quotable = statement.pattern.releases().0 >= Release::v4(8) && statement.csr().is_some();
    !reason.pattern.is_unknown_error() || is_quotable || reason.value(Slot::Err).is_some_and(is_from_api)
}
