//! What the Windows operator, WMCO, has to do with a request.

use crate::approval::{Trace, replay_wmco};
use crate::diagnosis::Diagnosed;
use crate::diagnosis::requests::facts::Approver;
use crate::evidence::Rule;
use crate::history::runs_windows;

impl<'a> Diagnosed<'a> {
    /// WMCO's checks on the gathered objects, if the request may be a bring-your-own-host Windows node's.
    pub fn with_wmco_trace<T>(self, read: impl FnOnce(&Trace) -> T) -> Option<T> {
        let (history, csr) = (self.history(), self.replayable().filter(|_| self.may_be_windows_instance())?);
        let then = history.rebuild(&self.analysis.present, csr, None);
        let trace = replay_wmco(then.rules, csr, &then.world, history.windows_instances());
        Some(read(&trace))
    }

    /// Whether anything shows that its host runs Windows.
    pub fn is_from_windows(self) -> bool {
        runs_windows(self.history().find_node(self.node_name()), self.machine())
            || self.may_be_windows_instance()
    }

    pub fn may_be_windows_instance(self) -> bool {
        self.facts.responsible.perhaps == Some(Approver::Wmco)
    }

    /// The last error that WMCO logged for it, and the rule behind that. WMCO passes over other hosts' requests
    /// with an error too, which does not count.
    pub fn wmco_error(self) -> Option<(Rule, &'a str)> {
        let last = self.mentions().rev().find_map(|mention| self.history().wmco_error(mention))?;
        (last.rule != Rule::WmcoNotByoh).then_some((last.rule, last.text))
    }
}
