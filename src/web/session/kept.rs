//! What a session keeps for later: a case to go back to, and a report that is ready to print.

use crate::report::view::Scenario;
use crate::web::input::Input;
use crate::web::route::Disclosure;

/// The case as it was before a change.
#[derive(Clone)]
pub struct Undo {
    /// "adding approver.log"
    pub change: String,
    pub inputs: Vec<Input>,
    pub scenario: Scenario,
}

/// The browser's own Print command cannot wait for a worker, so a small case's report is kept ready.
#[derive(Default)]
pub struct Printout {
    /// What the worker was last asked to prepare.
    pub ordered: Option<Disclosure>,
    pub ready: Option<(Disclosure, String)>,
}
