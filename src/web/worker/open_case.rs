//! What the engine holds: the open case, and the inputs that have been read and may join it.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;

use super::batch;
use crate::case::{Case, Load, Tally};
use crate::report::view::{Overview, Scenario, Selection};

#[derive(Default)]
pub struct OpenCase {
    pub case: Case,
    /// By the input's path, in the order of reading.
    staged: Vec<(String, Load)>,
    tally: Tally,
}

/// What the page must know before it lets the staged inputs change the case.
#[derive(Serialize, Deserialize)]
pub struct Preview {
    /// One for each input.
    pub summaries: Vec<String>,
    pub has_shared_case: bool,
    /// Why they seem to be from another cluster than the open case.
    pub other_cluster: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Opened {
    pub overview: Overview,
    pub selection: Selection,
    pub scenario: Scenario,
}

impl OpenCase {
    pub fn discard(&mut self) {
        (self.staged, self.tally) = Default::default();
    }

    pub fn read_batch(&mut self, input: String, entries: &JsValue) -> String {
        let mut all =
            self.staged.pop_if(|(path, _)| *path == input).map(|(_, load)| load).unwrap_or_default();
        for entry in batch::open(entries).into_iter().flatten() {
            let named = entry.path() == input;
            let load = Load::read(entry, named);
            self.tally.count(&load.reading);
            all.append(load);
        }
        self.staged.push((input, all));
        self.tally.to_string()
    }

    pub fn review(&mut self) -> Result<Preview, String> {
        self.staged.iter_mut().for_each(|(_, load)| load.settle_shared_cases());
        let loads = self.staged.iter().map(|(_, load)| load).collect_vec();
        Load::usable(&loads).map_err(describe)?;
        Ok(Preview {
            summaries: loads.iter().map(|load| load.summary()).collect(),
            has_shared_case: loads.iter().any(|load| load.has_shared_case()),
            other_cluster: loads.iter().find_map(|load| self.case.other_cluster(&load.reading)),
        })
    }

    /// A replacement with nothing usable leaves the open case as it was.
    pub fn absorb(&mut self, replace: bool) -> Result<Opened, String> {
        let loads = self.staged.drain(..).map(|(_, load)| load);
        let all = loads.reduce(|mut all, load| {
            all.append(load);
            all
        });
        let mut fresh = Case::default();
        let case = if replace { &mut fresh } else { &mut self.case };
        let selection = case.take_in(all.unwrap_or_default()).map_err(describe)?;
        let opened = Opened {
            overview: case.overview().map_err(describe)?,
            selection,
            scenario: case.scenario().clone(),
        };
        if replace {
            self.case = fresh;
        }
        Ok(opened)
    }
}

pub fn describe(error: impl ToString) -> String {
    error.to_string()
}
