//! Which of the overview's rows are listed.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::report::view::{CsrRow, NodeRow, Overview, Status};

#[derive(Clone, Default, PartialEq)]
pub struct Filter {
    pub text: String,
    pub status: Option<Status>,
    pub cause: Option<String>,
}

pub struct Listing {
    /// Positions in [`Overview::nodes`].
    pub shown: Vec<usize>,
    /// How many nodes are fine and in no finding, unless that is all of them.
    pub foldable: usize,
}

impl Filter {
    pub fn is_empty(&self) -> bool {
        self.text.trim().is_empty() && self.status.is_none() && self.cause.is_none()
    }

    /// Without a filter, nodes that are fine and in no finding are left out until `unfolded`.
    pub fn listing(&self, overview: &Overview, unfolded: bool) -> Listing {
        let all = self.nodes(&overview.nodes);
        if !self.is_empty() {
            return Listing { shown: all, foldable: 0 };
        }
        let mentioned: BTreeSet<_> = overview.findings.iter().flat_map(|each| &each.nodes).collect();
        let notable = |node: &NodeRow| node.status != Status::Fine || mentioned.contains(&node.id);
        let notable = overview.nodes.iter().positions(notable).collect_vec();
        let foldable = if notable.is_empty() { 0 } else { all.len() - notable.len() };
        Listing { shown: if unfolded || foldable == 0 { all } else { notable }, foldable }
    }

    fn nodes(&self, rows: &[NodeRow]) -> Vec<usize> {
        self.passing(rows, |row, words| {
            self.status.is_none_or(|status| status == row.status)
                && self.cause.as_ref().is_none_or(|cause| row.causes.contains(cause))
                && words.iter().all(|word| row.search.contains(word))
        })
    }

    /// These rows do not say their cause, so that part of the filter leaves them be.
    pub fn csrs(&self, rows: &[CsrRow]) -> Vec<CsrRow> {
        let passing = self.passing(rows, |row, words| {
            self.status.is_none_or(|status| status == row.status)
                && words.iter().all(|word| row.name.to_lowercase().contains(word))
        });
        passing.into_iter().filter_map(|index| rows.get(index).cloned()).collect()
    }

    fn passing<R>(&self, rows: &[R], passes: impl Fn(&R, &[&str]) -> bool) -> Vec<usize> {
        let text = self.text.to_lowercase();
        let words: Vec<_> = text.split_whitespace().collect();
        rows.iter().positions(|row| passes(row, &words)).collect()
    }
}
