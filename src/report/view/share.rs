//! Making a link.

use serde::{Deserialize, Serialize};

use super::{Prose, Scope, Selection};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShareRequest {
    pub scope: Scope,
    /// Replace names and addresses.
    pub redact: bool,
    pub base_url: String,
    pub selection: Selection,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShareOffer {
    pub link: String,
    pub case_file: Vec<u8>,
    /// Each pseudonym with its original, on a line of its own. `None` when nothing was replaced.
    pub key: Option<String>,
    /// It holds the mark by which the recipient asks for this key.
    pub key_file_name: String,
    /// A passage as the recipient will read it.
    pub preview: Prose,
    /// What the link keeps and what it leaves out.
    pub kept: String,
    pub warnings: Vec<String>,
    /// False when it is too long for a browser to open.
    pub opens: bool,
    /// All that the link holds, as text.
    pub data: String,
}
