//! Back and Forward. The browser's history holds only numbers, and the address holds only the link that
//! the open case came from, so neither of them records a name.

use gloo::utils::{history, window};
use wasm_bindgen::JsValue;

use super::Session;
use crate::report::view::{CsrId, Selection};
use crate::web::browser::dom;
use crate::web::route::{Dialog, Page, Route};
use crate::web::state::StateChange;
use crate::web::worker::query;

impl Session {
    pub fn route(&self) -> Route {
        self.trail.borrow().route()
    }

    pub fn go(&self, route: impl Into<Route>) {
        let route = route.into();
        if route != self.route() {
            self.trail.borrow_mut().leave();
            let position = self.trail.borrow_mut().advance(route.clone());
            history().push_state(&position, "").ok();
            self.arrive();
        }
    }

    /// Changes the choices of the open dialog, which is no step in the history.
    pub fn amend_dialog(&self, dialog: Dialog) {
        self.trail.borrow_mut().set_dialog(Some(dialog));
        self.arrive();
    }

    fn arrive(&self) {
        self.send(StateChange::Arrived(self.route()));
        self.prepare_printout();
    }

    /// Goes to a page, and there to the first match of `selector`.
    pub fn go_to_element(&self, page: Page, selector: &'static str) {
        if self.route() == page.into() && dom::focus_first(selector) {
            return;
        }
        self.trail.borrow_mut().wanted = Some(selector);
        self.go(page);
    }

    /// Opens the drawer beside the page that is on screen.
    pub fn open_csr_here(&self, id: CsrId) {
        self.go(Route { csr: Some(id), ..self.route() });
    }

    /// Opens the drawer, beside the CSR's node if it has one.
    pub fn open_csr(&self, id: CsrId) {
        self.ask(query::Csr(id), move |session, view| {
            let page = view.and_then(|view| view.node).map_or(Page::Overview, |(node, _)| Page::Node(node));
            session.go(Route { page, csr: Some(id), dialog: None });
        });
    }

    pub fn open_dialog(&self, dialog: Dialog) {
        self.go(Route { dialog: Some(dialog), ..self.route() });
    }

    /// Leaves a dialog, a drawer or a node.
    pub fn step_out(&self) {
        let route = self.route();
        if route.dialog.is_some() {
            history().back().ok();
        } else if let Some(parent) = route.parent() {
            self.go(parent);
        }
    }

    /// Follows a `popstate` event. One without our state is a link put into the address bar.
    pub fn follow_history(&self, state: &JsValue) {
        self.trail.borrow_mut().leave();
        if let Some(position) = state.as_f64() {
            self.trail.borrow_mut().here = position as usize;
            self.update_address();
            return self.arrive();
        }
        let route = Route { dialog: None, ..self.route() };
        history().replace_state(&self.trail.borrow_mut().advance(route), "").ok();
        self.arrive();
        self.open_address();
    }

    /// Opens the link in the address bar, if there is one.
    pub fn open_address(&self) {
        let fragment = window().location().hash().unwrap_or_default();
        // With no case on screen the link stays, so that one which fails to open can be copied or mended.
        if self.has_case() {
            self.update_address();
        }
        if !fragment.is_empty() {
            self.add_address(fragment);
        }
    }

    /// Leaves a link in the address bar only if it is all that the open case was made from.
    pub(super) fn update_address(&self) {
        let address = window().location().href().unwrap_or_default();
        let page = address.split('#').next().unwrap_or_default();
        let wanted = format!("{page}{}", self.link_of_case().unwrap_or_default());
        if wanted != address {
            history().replace_state_with_url(&history().state().unwrap_or_default(), "", Some(&wanted)).ok();
        }
    }

    /// Puts scroll and focus back where they were on this page, or at its start.
    pub fn resume(&self, page: Page) {
        let wanted = self.trail.borrow_mut().wanted.take();
        if wanted.is_some_and(dom::focus_first) {
            return;
        }
        let place = self.trail.borrow().places.get(&page).cloned();
        let (scroll, focused) =
            place.filter(|(_, focused)| focused.as_ref().is_some_and(|it| it.is_connected())).unzip();
        dom::scroll_page_to(scroll.unwrap_or_default());
        if !focused.flatten().is_some_and(|element| dom::focus(&element)) {
            dom::focus_first("main h1");
        }
    }

    /// `dialog` stays open if it is.
    pub(super) fn start_trail(&self, selection: Selection, dialog: Option<Dialog>) {
        let dialog = self.route().dialog.filter(|open| Some(open) == dialog.as_ref());
        self.trail.borrow_mut().forget(Page::Overview);
        self.go(Page::Overview);
        self.trail.borrow_mut().set_dialog(dialog);
        self.update_address();
        self.arrive();
        match selection {
            Selection::Overview => {}
            Selection::Node(id) => self.go(Page::Node(id)),
            Selection::Csr(id) => self.open_csr(id),
        }
    }

    pub(super) fn close_trail(&self) {
        self.trail.borrow_mut().forget(Page::Landing);
        self.update_address();
        self.arrive();
    }
}
