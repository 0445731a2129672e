//! Copying, saving and printing.

use gloo::utils::window;
use wasm_bindgen_futures::spawn_local;

use super::Session;
use crate::case::Format;
use crate::report::view::{Overview, Scope, Status};
use crate::web::browser::{output, print};
use crate::web::route::Page;
use crate::web::worker::query::Export;

/// Beyond these, writing the report in advance would keep the worker from the reader's first clicks.
const MOST_NODES_IN_ADVANCE: usize = 300;
const MOST_FINDINGS_IN_ADVANCE: usize = 20;

const NOT_READY: &str = "<p>To print this case, press Ctrl+P or Cmd+P, or choose Share, then Print.</p>";

/// The browser's own Print command cannot wait for a worker, so a small case's report is kept ready.
#[derive(Default)]
pub struct Paper {
    in_advance: bool,
    ready: Option<String>,
    /// The report that the reader has just asked to print.
    requested: Option<String>,
}

impl Paper {
    pub fn for_case(overview: &Overview) -> Self {
        let findings = overview.nodes.iter().filter(|node| node.status != Status::Fine).count();
        let small = overview.nodes.len() <= MOST_NODES_IN_ADVANCE && findings <= MOST_FINDINGS_IN_ADVANCE;
        Self { in_advance: small, ..Self::default() }
    }
}

impl Session {
    pub fn copy(&self, text: String) {
        let session = self.clone();
        spawn_local(async move {
            let copied = output::copy(text).await;
            session.toast(if copied { "Copied" } else { "The browser did not allow copying" });
        });
    }

    pub fn save(&self, name: &str, bytes: &[u8]) {
        if output::download(name, bytes).is_err() {
            self.toast("The browser did not allow saving");
        }
    }

    pub fn export(&self, export: Export, then: impl FnOnce(&Self, String) + 'static) {
        self.ask(export, |session, report| match report {
            Ok(report) => then(session, report),
            Err(refusal) => session.toast(refusal),
        });
    }

    pub fn print(&self, scope: Scope, redact: bool) {
        self.export(Export(Format::Html, scope, redact), |session, report| {
            session.paper.borrow_mut().requested = Some(report);
            window().print().ok();
        });
    }

    /// Follows a `beforeprint` event.
    pub fn stage_paper(&self) {
        if self.route().page != Page::Landing {
            let mut paper = self.paper.borrow_mut();
            let report = paper.requested.take();
            print::stage(report.as_deref().or(paper.ready.as_deref()).unwrap_or(NOT_READY)).ok();
        }
    }

    pub(super) fn prepare_paper(&self) {
        if self.paper.borrow().in_advance {
            self.ask(Export(Format::Html, Scope::Everything, false), |session, report| {
                session.paper.borrow_mut().ready = report.ok();
            });
        }
    }
}
