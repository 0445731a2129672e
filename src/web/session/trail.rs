//! The page's own record of the browser's history entries.

use std::collections::BTreeMap;

use gloo::utils::{history, window};
use wasm_bindgen::JsValue;
use web_sys::{HtmlElement, ScrollRestoration};

use crate::web::browser::dom;
use crate::web::route::{Dialog, Page, Route};

#[derive(Default)]
pub struct Trail {
    /// One for each of our history entries, whose state is its position.
    routes: Vec<Route>,
    pub here: usize,
    /// Where the reader was on each page: the scroll position, and what had focus.
    pub places: BTreeMap<Page, (f64, Option<HtmlElement>)>,
    /// What is to take focus once the page that was asked for is on screen.
    pub wanted: Option<&'static str>,
}

impl Trail {
    pub fn start() -> Self {
        history().set_scroll_restoration(ScrollRestoration::Manual).ok();
        history().replace_state(&0.into(), "").ok();
        Self { routes: vec![Route::default()], ..Self::default() }
    }

    pub fn route(&self) -> Route {
        self.routes.get(self.here).cloned().unwrap_or_default()
    }

    pub fn leave(&mut self) {
        if let Route { page, csr: None, dialog: None } = self.route() {
            self.places.insert(page, (window().scroll_y().unwrap_or_default(), dom::focused()));
        }
    }

    pub fn advance(&mut self, route: Route) -> JsValue {
        self.here += 1;
        self.routes.resize(self.here, Route::default());
        self.routes.push(route);
        (self.here as f64).into()
    }

    pub fn set_dialog(&mut self, dialog: Option<Dialog>) {
        if let Some(route) = self.routes.get_mut(self.here) {
            route.dialog = dialog;
        }
    }

    /// The ids in earlier entries mean nothing any more.
    pub fn forget(&mut self, instead: Page) {
        self.places.clear();
        for route in &mut self.routes {
            *route = if route.page == Page::Landing { Page::Landing } else { instead }.into();
        }
    }
}
