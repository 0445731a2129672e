//! Share links and case files. They carry evidence and not conclusions, so the recipient's copy
//! analyses them afresh and can ask what-if. A share is made in three stages: select, redact and encode.

mod assemble;
mod caveats;
mod cited;
mod codec;
mod contents;
mod encode;
mod error;
mod excerpts;
mod find;
mod lines;
mod open;
mod package;
mod part;
mod pseudonyms;
mod redact;
mod related;
mod sections;
mod select;
mod unescape;
mod verify;
mod wire;

pub use caveats::OTHER_CLUSTER;
pub use contents::{Opened, Receipt, Redaction, View};
pub use error::{LinkError, ShareError};
pub use find::{BROWSER_LENGTH, is_shared, links_in};
pub use open::open;
#[cfg(fuzzing)]
pub use open::seal;
pub use package::{Package, ShareChoices, package};
