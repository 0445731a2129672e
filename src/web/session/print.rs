//! Printing, by the page's button, the keyboard or the browser's menu. All three print the same.

use gloo::utils::window;

use super::Session;
use crate::case::Format;
use crate::report::view::{Overview, Status};
use crate::web::browser::print;
use crate::web::route::Page;
use crate::web::worker::query::Export;

/// Beyond these, writing the report in advance would keep the worker from the reader's first clicks.
const MOST_NODES_IN_ADVANCE: usize = 300;
const MOST_FINDINGS_IN_ADVANCE: usize = 20;

const NOT_READY: &str = "<p>To print this case, press Ctrl+P or Cmd+P, or choose Share, then Print.</p>";

impl Session {
    pub fn print(&self) {
        self.write_printout(|session, outcome| match outcome {
            Ok(()) => drop(window().print()),
            Err(refusal) => session.toast(refusal),
        });
    }

    /// Follows a `beforeprint` event. A report that was written for other choices is never printed.
    pub fn stage_printout(&self) {
        let (route, printout) = (self.route(), self.printout.borrow());
        let ready = printout.ready.as_ref().filter(|(written_for, _)| *written_for == route.to_print());
        if route.page != Page::Landing {
            print::stage(ready.map_or(NOT_READY, |(_, report)| report)).ok();
        }
    }

    pub(super) fn prepare_printout(&self) {
        let wanted = Some(self.route().to_print());
        if self.printout.borrow().ordered != wanted && self.overview.borrow().as_deref().is_some_and(is_small)
        {
            self.printout.borrow_mut().ordered = wanted;
            self.write_printout(|_, _| ());
        }
    }

    pub(super) fn renew_printout(&self) {
        self.printout.take();
        self.prepare_printout();
    }

    fn write_printout(&self, then: impl FnOnce(&Self, Result<(), String>) + 'static) {
        let chosen = self.route().to_print();
        self.ask(Export(Format::Html, chosen.scope, chosen.redact), move |session, report| {
            let outcome = report.map(|report| session.printout.borrow_mut().ready = Some((chosen, report)));
            then(session, outcome);
        });
    }
}

fn is_small(overview: &Overview) -> bool {
    let findings = overview.nodes.iter().filter(|node| node.status != Status::Fine).count();
    overview.nodes.len() <= MOST_NODES_IN_ADVANCE && findings <= MOST_FINDINGS_IN_ADVANCE
}
