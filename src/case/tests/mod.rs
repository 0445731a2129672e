//! Tests of the whole library: files in, answers out.

mod aftermath;
mod approver_oracle;
mod approvers;
mod audit;
mod brevity;
mod bug_report;
mod causes_page;
mod check_table;
mod citations;
mod claims;
mod clusters;
mod controllers;
mod follow_up;
mod forecast;
mod frozen_links;
mod harm;
mod history;
mod host_damage;
mod host_logs;
mod host_text;
mod hostile_text;
mod inputs;
mod joining;
mod karpenter;
mod little_evidence;
mod long_log;
mod many_nodes;
mod oracle;
mod over_time;
mod plan;
mod platform_variants;
mod platforms;
mod properties;
mod remedies;
mod reply;
mod sharing;
mod shutdown;
mod steps;
mod symptoms;
mod truth;
mod verdict;
mod what_if;

use std::fs;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;
use itertools::Itertools;
use serde_json::Value;

use super::{Case, Format, LinkError, Reading, Settings, Unpacker};
use crate::diagnosis::Selection;
use crate::ingest::read;

/// A path and its contents.
type File = (String, Vec<u8>);

const ARCHIVE: &str = "must-gather.tar.gz";

impl Case {
    fn absorb(&mut self, reading: Reading) {
        let mut load = super::Load::from(reading);
        load.may_mix_clusters = true;
        self.take_in(load).unwrap();
    }

    fn open_shared(&mut self, text: &[u8]) -> Result<Selection, LinkError> {
        let (reading, view) = self.receive(text)?;
        self.identify(&reading, super::Fingerprint::all_of(&reading));
        self.loads += 1;
        self.amend(|evidence| evidence.add(reading));
        Ok(self.selection(&view))
    }
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn names_in(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(in_repository(folder)).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).sorted().collect()
}

/// Every folder of `tests/cases`.
fn case_names() -> Vec<String> {
    names_in("tests/cases").into_iter().filter(|name| name != "README.md").collect()
}

/// The cases that are must-gathers.
fn recordings() -> Vec<String> {
    let is_recording =
        |name: &String| names_in(&format!("tests/cases/{name}")).iter().any(|file| file == ARCHIVE);
    case_names().into_iter().filter(is_recording).collect()
}

fn case_file(name: &str, file: &str) -> File {
    (file.to_owned(), fs::read(in_repository(&format!("tests/cases/{name}/{file}"))).unwrap())
}

/// An answer to a reply, from `tests/inputs/follow-up`.
fn follow_up(file: &str) -> File {
    (file.to_owned(), fs::read(in_repository(&format!("tests/inputs/follow-up/{file}"))).unwrap())
}

/// All that lies beside a case's archive and its truth.
fn pastes(name: &str) -> Vec<File> {
    let files = names_in(&format!("tests/cases/{name}")).into_iter();
    files.filter(|file| file != ARCHIVE && file != "truth.json").map(|file| case_file(name, &file)).collect()
}

fn unpacked(recording: &str) -> Vec<File> {
    let (_, archive) = case_file(recording, ARCHIVE);
    let mut archive = tar::Archive::new(GzDecoder::new(&archive[..]));
    let entries = archive.entries().unwrap().map(Result::unwrap);
    let files = entries.filter(|entry| entry.header().entry_type().is_file()).map(|mut entry| {
        let mut bytes = Vec::new();
        entry.read_to_end(&mut bytes).unwrap();
        (entry.path().unwrap().display().to_string(), bytes)
    });
    files.collect()
}

fn reading_of(files: &[File]) -> Reading {
    let (mut reading, mut unpacker) = (Reading::default(), Unpacker::default());
    for (path, bytes) in files {
        unpacker.unpack(path, Cursor::new(bytes), &mut |entry| reading.append(read(entry)));
    }
    reading
}

fn analyse(reading: Reading, settings: Settings) -> Case {
    let mut case = Case::with(settings);
    case.absorb(reading);
    case
}

fn load(files: &[File]) -> Case {
    analyse(reading_of(files), Settings::default())
}

fn open(name: &str) -> Case {
    if recordings().iter().any(|recording| recording == name) {
        load(&[case_file(name, ARCHIVE)])
    } else {
        load(&pastes(name))
    }
}

fn paste(text: &str) -> Case {
    load(&[("paste".to_owned(), text.into())])
}

pub(crate) fn analysis_of(text: &str) -> crate::diagnosis::Analysis {
    paste(text).analysis
}

fn open_link(link: &str) -> Case {
    Case::read([("link", Cursor::new(link))]).unwrap()
}

fn json(case: &Case) -> Value {
    serde_json::from_str(&case.render(Format::Json)).unwrap()
}

fn items<'a>(report: &'a Value, list: &str) -> &'a [Value] {
    report[list].as_array().unwrap()
}

fn find<'a>(report: &'a Value, list: &str, name: &str) -> Option<&'a Value> {
    items(report, list).iter().find(|item| item["name"] == name)
}

#[track_caller]
fn assert_none(misses: impl IntoIterator<Item = String>) {
    let misses: Vec<_> = misses.into_iter().collect();
    assert!(misses.is_empty(), "{} misses:\n{}", misses.len(), misses.iter().take(40).join("\n"));
}
