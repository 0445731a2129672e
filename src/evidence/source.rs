//! The files behind the facts.

use serde::{Deserialize, Serialize};

use super::names::SourcePath;
use super::outline::Outline;
use super::text::SourceText;

/// Where a fact was read.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Origin {
    pub source: SourcePath,
    /// Counted from 1: a log line, a table row, or the line of an object's `metadata.name`.
    /// 0 stands for the file as a whole.
    pub line: u32,
}

/// A value and where it was read.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sourced<T> {
    pub value: T,
    pub origin: Origin,
}

/// How an object was shown, from the least to the most faithful.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    /// A row of an `oc get` table.
    Row,
    /// Part of an object, or a request on its own.
    Fragment,
    /// `oc describe`.
    Described,
    /// The API object.
    #[default]
    Object,
}

/// One file of the input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub path: SourcePath,
    /// More than 1 where it stands for skipped files that are too many to list.
    pub files: usize,
    pub bytes: u64,
    pub used: SourceUse,
    /// The decoded text of a used file, line for line, with Secrets and private keys blanked.
    pub text: Option<SourceText>,
    /// It outlives the text.
    pub outline: Outline,
}

/// What became of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum SourceUse {
    Used,
    Unreadable,
    /// Not opened, or opened and found to hold nothing about CSRs.
    Skipped,
}

/// Something that could not be read, or a doubt about what was.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Problem {
    pub source: SourcePath,
    pub message: String,
}
