//! The inputs that a case is made from: files, archives, folders, pastes and links.

use std::rc::Rc;

use itertools::Itertools;

use super::browser::transfer::{Folder, NamedBlob};
use crate::case::{InputPaths, group_parts};

/// It holds handles, not contents, so keeping it costs little.
#[derive(Clone)]
pub struct Input {
    pub row: InputRow,
    pub files: Rc<[NamedBlob]>,
    /// The fragment, if it is a link that came by the address bar.
    pub address: Option<String>,
}

/// What the list shows of an input.
#[derive(Clone, PartialEq)]
pub struct InputRow {
    /// No other input of the case has it, and the paths of its files begin with it.
    pub path: String,
    pub bytes: u64,
    /// What it held when it was read: "11 CSRs, 8 Nodes".
    pub summary: String,
}

/// One input for each folder, file and split archive, with paths that differ from those of `beside`.
pub fn separate(loose: &[NamedBlob], folders: Vec<Folder>, beside: &[Input]) -> Vec<Input> {
    let mut paths = InputPaths::default();
    beside.iter().for_each(|input| drop(paths.claim(&input.row.path)));
    let wholes = group_parts(&loose.iter().map(|(path, _)| path.as_str()).collect_vec());
    let files = wholes
        .into_iter()
        .map(|(name, parts)| (name, parts.iter().filter_map(|part| loose.get(*part).cloned()).collect()));
    let input = |(name, files): Folder| {
        let path = paths.claim(&name);
        let above = path.strip_suffix(&name).unwrap_or_default();
        let bytes = files.iter().filter_map(|(_, blob)| blob.as_ref()).map(|blob| blob.size() as u64).sum();
        let files = files.into_iter().map(|(file, blob)| (format!("{above}{file}"), blob)).collect();
        Input { row: InputRow { path, bytes, summary: String::new() }, files, address: None }
    };
    folders.into_iter().chain(files).map(input).collect()
}

/// "must-gather.tar.gz and 2 more"
pub fn names(inputs: &[Input]) -> String {
    match inputs {
        [] => String::new(),
        [only] => only.row.path.clone(),
        [first, rest @ ..] => format!("{} and {} more", first.row.path, rest.len()),
    }
}
