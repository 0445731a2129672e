//! Keeps `docs/causes.md` in step with the catalog.

use std::fs;

use strum::IntoEnumIterator;

use super::in_repository;
use crate::diagnosis::Code;
use crate::explain::catalog;

const MARK: &str = "<!-- From src/explain/catalog.rs. To update: UPDATE_DOCS=1 cargo test causes_page -->\n";

fn section(code: Code) -> String {
    let catalog::Description { title, meaning, evidence, remedy } = catalog::of(code);
    format!("\n## `{code}`\n\n**{title}.** {meaning}\n\n- Evidence: {evidence}\n- Remedy: {remedy}\n")
}

#[test]
fn the_page_lists_every_cause() {
    let path = in_repository("docs/causes.md");
    let page = fs::read_to_string(&path).unwrap();
    let (introduction, _) = page.split_once(MARK).unwrap();
    let expected = format!("{introduction}{MARK}{}", Code::iter().map(section).collect::<String>());
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, &expected).unwrap();
    }
    assert!(fs::read_to_string(&path).unwrap() == expected, "docs/causes.md is out of date: {MARK}");
}
