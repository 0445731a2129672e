//! One CSR in a list.

use serde::{Deserialize, Serialize};

use super::{Code, CsrId, Status, Time};
use crate::report::search::SearchTerms;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CsrRow {
    pub id: CsrId,
    pub name: String,
    pub kind: Option<String>,
    /// "Pending", "Approved with oc or kubectl, issued".
    pub state: String,
    /// `Fine` for a leftover.
    pub status: Status,
    pub created: Option<Time>,
    pub summary: String,
    /// The code that it is filed under, as in [`FindingView::cause`](super::FindingView::cause).
    pub cause: Code,
    pub search: SearchTerms,
}
