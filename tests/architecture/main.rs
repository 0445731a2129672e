//! Enforces the dependency rules of `docs/architecture.md`, which one package cannot.

#![cfg(test)]

mod imports;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// Each module, with those that it may use.
const ALLOWED: [(&str, &[&str]); 12] = [
    ("evidence", &[]),
    ("approvers", &["evidence"]),
    ("ingest", &["evidence", "approvers"]),
    ("approval", &["evidence"]),
    ("history", &["evidence", "approvers", "approval"]),
    ("diagnosis", &["evidence", "approvers", "approval", "history"]),
    ("explain", &["evidence", "approvers", "approval", "history", "diagnosis"]),
    ("report", &["evidence", "approvers", "approval", "history", "diagnosis", "explain"]),
    ("share", &["evidence", "approvers", "approval", "history", "diagnosis"]),
    (
        "case",
        &[
            "evidence",
            "approvers",
            "ingest",
            "approval",
            "history",
            "diagnosis",
            "explain",
            "report",
            "share",
        ],
    ),
    ("cli", &["case", "report"]),
    ("web", &["case", "report"]),
];

/// A word of source, with the only paths below `src` that may hold it.
const CONFINED: [(&str, &[&str]); 12] = [
    ("granit_parser", &["ingest/yaml.rs"]),
    ("x509_parser", &["ingest/x509.rs"]),
    ("std::fs", &["cli"]),
    ("std::env", &["cli"]),
    ("std::thread", &["cli"]),
    ("std::process", &["cli", "bin"]),
    ("Timestamp::now", &["cli"]),
    ("SystemTime", &["cli"]),
    ("std::time::Instant", &["cli"]),
    ("web_sys", &["web"]),
    ("js_sys", &["web"]),
    ("std::net::Tcp", &[]),
];

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// The path below `src` and the text of each file, tests left out.
fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| {
        if path.is_dir() {
            return sources(&path);
        }
        let text = fs::read_to_string(&path).unwrap();
        let product = text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned();
        vec![(path.strip_prefix(root()).unwrap().to_owned(), product)]
    };
    paths.filter(|path| !path.ends_with("tests")).flat_map(read).collect()
}

/// The first name of each path that starts at the crate's root, or climbs to it.
fn modules_used(path: &Path, text: &str) -> BTreeSet<String> {
    let depth = path.components().count() - usize::from(path.ends_with("mod.rs"));
    let climb = "super::".repeat(depth);
    let starts = text.split("crate::").skip(1).chain(text.split(&climb).skip(1));
    let name = |rest: &str| rest.split(|letter: char| !letter.is_alphanumeric()).next().unwrap().to_owned();
    starts.map(name).collect()
}

#[test]
fn modules_use_only_the_layers_below_them() {
    let folders = fs::read_dir(root()).unwrap().map(|entry| entry.unwrap().path());
    for folder in folders.filter(|path| path.is_dir() && !path.ends_with("bin")) {
        let (module, allowed) =
            ALLOWED.iter().find(|(module, _)| folder.ends_with(module)).expect("a known module");
        for (path, text) in sources(&folder) {
            for used in modules_used(&path, &text) {
                assert!(used == *module || allowed.contains(&&*used), "{} uses `{used}`", path.display());
            }
        }
    }
}

#[test]
fn parsers_and_the_outside_world_stay_in_their_places() {
    for (path, text) in sources(&root()) {
        for (word, places) in CONFINED {
            let is_at_home = places.iter().any(|place| path.starts_with(place));
            assert!(is_at_home || !text.contains(word), "{} uses {word}", path.display());
        }
    }
}

#[test]
fn no_files_import_each_other() {
    let circles = imports::circles(&imports::Files::new(sources(&root())).graph());
    assert!(circles.is_empty(), "{circles:#?}");
}

/// A diagnosis is recorded by what it cites, and never by saying so.
#[test]
fn no_diagnosis_states_its_own_basis() {
    for (path, text) in sources(&root().join("diagnosis")) {
        assert!(!text.contains("Basis::Recorded"), "{}", path.display());
    }
}

#[test]
fn a_type_name_has_one_meaning() {
    // Every component has its properties, and every section of a link its wire form.
    let conventional = ["Props", "Wire"];
    let mut homes: BTreeMap<String, Vec<PathBuf>> = BTreeMap::new();
    for (path, text) in sources(&root()) {
        for name in text.lines().filter_map(type_defined).filter(|name| !conventional.contains(name)) {
            homes.entry(name.to_owned()).or_default().push(path.clone());
        }
    }
    homes.retain(|_, paths| paths.len() > 1);
    assert!(homes.is_empty(), "{homes:#?}");
}

/// The type that an unindented line defines.
fn type_defined(line: &str) -> Option<&str> {
    let item =
        if line.starts_with("pub(") { line.split_once(") ")?.1 } else { line.trim_start_matches("pub ") };
    let (keyword, rest) = item.split_once(' ')?;
    let name = rest.split(|letter: char| !letter.is_alphanumeric()).next()?;
    ["struct", "enum", "trait", "type"].contains(&keyword).then_some(name)
}
