//! Numbers values in order of first sight. A counter cannot be guessed back, as a hash of an address can.

use std::collections::{BTreeSet, HashMap};

#[derive(Clone, Debug, Default)]
pub struct Counters<'a> {
    /// The pseudonyms that an earlier share gave out.
    taken: Option<&'a BTreeSet<String>>,
    last: HashMap<String, u32>,
    given: HashMap<(String, String), String>,
}

impl<'a> Counters<'a> {
    pub fn after(taken: &'a BTreeSet<String>) -> Self {
        Self { taken: Some(taken), ..Self::default() }
    }

    pub fn is_taken(&self, text: &str) -> bool {
        self.taken.is_some_and(|taken| taken.contains(text))
    }

    pub fn given(&self, series: &str, value: &str) -> Option<String> {
        self.given.get(&(series.to_owned(), value.to_owned())).cloned()
    }

    /// What `value` was given in this series, or else the next free number as `spell` writes it.
    pub fn pseudonym(&mut self, series: &str, value: &str, spell: impl Fn(u32) -> String) -> String {
        if let Some(given) = self.given(series, value) {
            return given;
        }
        let last = self.last.get(series).copied().unwrap_or_default();
        let tries = self.taken.map_or(0, BTreeSet::len);
        let number = (last + 1..).take(tries + 1).find(|number| !self.is_taken(&spell(*number)));
        let number = number.unwrap_or(last + 1);
        self.last.insert(series.to_owned(), number);
        self.given.insert((series.to_owned(), value.to_owned()), spell(number));
        spell(number)
    }
}
