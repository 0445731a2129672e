//! Inputs of one name, and case files among other files.

use std::io::Cursor;

use itertools::Itertools;

use super::{ARCHIVE, Case, File, case_file, items, json, open, unpacked};
use crate::case::InputPaths;
use crate::report::view::{Scope, Selection};

const RECORDING: &str = "windows-second-nic";

fn read(files: &[File]) -> Result<Case, String> {
    Case::read(files.iter().map(|(path, bytes)| (path, Cursor::new(bytes))))
        .map_err(|error| error.to_string())
}

fn file(path: &str, text: &str) -> File {
    (path.to_owned(), text.into())
}

fn shared_case() -> File {
    let package = open(RECORDING).package(Scope::Everything, true, Selection::Overview).unwrap();
    file("case.csrlens", &package.case_file())
}

fn tar(files: &[File]) -> File {
    let mut archive = tar::Builder::new(Vec::new());
    for (path, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        archive.append_data(&mut header, path, &bytes[..]).unwrap();
    }
    ("ticket.tar".to_owned(), archive.into_inner().unwrap())
}

#[test]
fn inputs_of_one_name_keep_their_own_text() {
    let log = |node: &str| {
        let line = format!(
            "E0311 15:00:42.191282 1 csr_check.go:273] csr-{node}: node {node} already exists, cannot approve"
        );
        file("approver.log", &line)
    };
    let case = read(&[log("aaaaa"), log("bbbbb")]).unwrap();
    for (path, node) in [("approver.log", "aaaaa"), ("(2)/approver.log", "bbbbb")] {
        let source = case.analysis.history.evidence.source(path).unwrap();
        assert!(source.text.as_ref().unwrap().to_string().contains(node), "{path}");
    }
}

#[test]
fn no_two_inputs_get_one_path() {
    let mut paths = InputPaths::default();
    let claimed = ["a", "(2)/a", "a", "a", "(3)/a"].map(|path| paths.claim(path));
    assert_eq!(claimed, ["a", "(2)/a", "(3)/a", "(4)/a", "(2)/(3)/a"]);
}

#[test]
fn a_case_file_opens_among_other_files_and_in_an_archive() {
    let (shared, notes) = (shared_case(), file("notes.txt", "Hello, here is the case."));
    let alone = read(std::slice::from_ref(&shared)).unwrap();
    for files in [vec![notes.clone(), shared.clone()], vec![tar(&[notes, shared])]] {
        let case = read(&files).unwrap();
        assert_eq!(json(&case)["nodes"], json(&alone)["nodes"]);
        assert_eq!(case.notices(), alone.notices());
    }
}

#[test]
fn a_case_file_saved_into_its_must_gather_is_left_out_and_named() {
    let files = unpacked(RECORDING).into_iter().chain([shared_case()]).collect_vec();
    let case = read(&[tar(&files)]).unwrap();
    assert_eq!(case.node_names().collect_vec(), open(RECORDING).node_names().collect_vec());
    assert_eq!(
        case.problems().iter().map(|problem| &*problem.source).collect_vec(),
        ["ticket.tar/case.csrlens"]
    );
}

#[test]
fn a_cut_case_file_says_so_wherever_it_is() {
    let (path, mut bytes) = shared_case();
    bytes.truncate(bytes.len() / 2);
    let cut = (path, bytes);
    let packed = tar(std::slice::from_ref(&cut));
    for files in [[cut], [packed.clone()]] {
        assert!(read(&files).unwrap_err().contains("cut off"));
    }
    let beside = read(&[packed, case_file(RECORDING, ARCHIVE)]).unwrap();
    assert!(!items(&json(&beside), "csrs").is_empty());
    assert!(beside.problems().iter().any(|problem| problem.message.contains("cut off")));
}
