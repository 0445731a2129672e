//! The evidence viewer: the file index, and a window onto one file.

use serde::{Deserialize, Serialize};

use super::{Citation, CsrId, SourcePath, SourceUse};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileIndex {
    pub used: usize,
    pub skipped: usize,
    pub unreadable: usize,
    /// The files that match the query: unreadable first, then used, then skipped. At most a few hundred.
    pub files: Vec<FileRow>,
    /// How many match in all.
    pub matching: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileRow {
    pub path: SourcePath,
    pub bytes: u64,
    pub used: SourceUse,
    /// Its problem, or how many of its log lines were not understood.
    pub note: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceQuery {
    pub citation: Citation,
    /// The line to centre on, when paging. `None` centres on the citation.
    pub around: Option<u32>,
    /// Only this CSR's lines of a log.
    pub only_csr: Option<CsrId>,
    /// Only lines that hold this text, in any case.
    pub find: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceWindow {
    pub path: SourcePath,
    /// A few hundred at most.
    pub lines: Vec<SourceLine>,
    /// The line just before these, and just after, for [`SourceQuery::around`].
    pub earlier: Option<u32>,
    pub later: Option<u32>,
    pub is_log: bool,
    /// Such as that shared evidence holds only excerpts.
    pub note: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceLine {
    pub number: u32,
    pub text: String,
    pub cited: bool,
}
