//! What a share holds, on its way from one stage to the next.

use std::collections::BTreeSet;

use super::pseudonyms::given_out;
use crate::diagnosis::Code;
use crate::evidence::{CsrName, Evidence, NodeName, Reading};
use crate::history::Scenario;

/// The sender's side.
#[derive(Debug)]
pub struct Contents {
    pub evidence: Evidence,
    pub scenario: Scenario,
    pub view: View,
    /// The sender's cause of each CSR.
    pub causes: Vec<(CsrName, Code)>,
}

/// The recipient's side.
#[derive(Debug, Default)]
pub struct Opened {
    pub reading: Reading,
    pub scenario: Scenario,
    pub view: View,
    pub receipt: Receipt,
}

/// The sender's screen, by name, since ids belong to one analysis.
#[derive(Debug, Default)]
pub enum View {
    #[default]
    Overview,
    Node(NodeName),
    Csr(CsrName),
}

/// What a share says of itself.
#[derive(Clone, Debug, Default)]
pub struct Receipt {
    pub version: String,
    /// So that a reader can be told when theirs differ. `None` for a cause that this version does not know.
    pub causes: Vec<(CsrName, Option<Code>)>,
    pub redaction: Option<Redaction>,
}

#[derive(Clone, Debug, Default)]
pub struct Redaction {
    /// The marks of the keys that map its pseudonyms back. Format 1 has none.
    pub keys: Vec<String>,
    /// They stay as they are when the case is shared on.
    pub pseudonyms: BTreeSet<String>,
}

impl Redaction {
    /// From the texts of a redacted share.
    pub(super) fn new<'a>(keys: Vec<String>, texts: impl Iterator<Item = &'a str>) -> Self {
        Self { keys, pseudonyms: given_out(texts) }
    }
}
