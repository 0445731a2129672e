//! What a report is asked to cover.

use crate::report::view::{Prose, Scenario, Scope};

pub struct Options<'a> {
    pub scope: Scope,
    /// Give each node with findings a section of its own. A single node always gets one.
    pub expanded: bool,
    pub scenario: &'a Scenario,
    /// What the case says of itself, such as that it is shared evidence.
    pub notices: &'a [Prose],
}
