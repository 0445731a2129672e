//! One file, on its way from the cheap stage to the costly one.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::audit::Sifted;
use super::layout::Role;
use crate::evidence::Packed;

/// A file of the input, or the news that one could not be read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub(super) path: String,
    pub(super) bytes: u64,
    pub(super) content: Content,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Content {
    Skipped,
    /// So many skipped files that are not named.
    Unlisted(usize),
    File {
        data: Vec<u8>,
        /// Whether it is a long log of which only the lines that matter were kept.
        sieved: bool,
        /// Why it ends early.
        cut: Option<String>,
    },
    /// A long file that is a log, or begins as one, and why it ends early.
    LongLog(Vec<Packed>, Option<String>),
    /// What the sieve left of an audit log, and why it ends early.
    Audit(Sifted, Option<String>),
    Unreadable(String),
    /// An archive that was read only in part, so that files of any kind may be missing.
    CutArchive(String),
}

impl Entry {
    pub fn unreadable(path: &str, cause: impl Display) -> Self {
        Self::new(path, 0, Content::Unreadable(cause.to_string()))
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    /// The bytes of a file that has no known place in a bundle, as a person's notes have none.
    pub fn loose_bytes(&self) -> Option<&[u8]> {
        let Content::File { data, .. } = &self.content else { return None };
        matches!(Role::of(&self.path), Role::Unknown | Role::Irrelevant).then_some(data)
    }

    /// The bytes that it holds.
    pub fn weight(&self) -> usize {
        match &self.content {
            Content::File { data, .. } => self.path.len() + data.len(),
            Content::LongLog(blocks, _) => self.path.len() + blocks.iter().map(Packed::size).sum::<usize>(),
            Content::Audit(sifted, _) => self.path.len() + sifted.weight,
            _ => self.path.len(),
        }
    }

    /// The file's bytes, for a carrier that moves them apart from the rest.
    pub fn data_mut(&mut self) -> Vec<&mut Vec<u8>> {
        match &mut self.content {
            Content::File { data, .. } => vec![data],
            Content::LongLog(blocks, _) => blocks.iter_mut().map(Packed::bytes_mut).collect(),
            _ => Vec::new(),
        }
    }

    pub(super) fn new(path: &str, bytes: u64, content: Content) -> Self {
        Self { path: path.to_owned(), bytes, content }
    }
}
