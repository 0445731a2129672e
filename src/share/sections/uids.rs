//! A UID is long and private, so a share has a number for one only where names do not tell objects apart.

use std::collections::HashMap;

use itertools::Itertools;

pub struct Uids<'a>(HashMap<(&'a str, &'a str), usize>);

impl<'a> Uids<'a> {
    /// From the name and UID of every copy that is shared.
    pub fn new(copies: impl Iterator<Item = (&'a str, Option<&'a str>)>) -> Self {
        let namesakes = copies.filter_map(|(name, uid)| Some((name, uid?))).unique().into_group_map();
        let numbered = namesakes.into_iter().filter(|(_, uids)| uids.len() > 1).flat_map(|(name, uids)| {
            uids.into_iter().zip(1..).map(move |(uid, number)| ((name, uid), number))
        });
        Self(numbered.collect())
    }

    pub fn of(&self, name: &str, uid: Option<&str>) -> Option<String> {
        self.0.get(&(name, uid?)).map(usize::to_string)
    }
}
