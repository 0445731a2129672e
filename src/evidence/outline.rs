//! On which lines the fields of a file's objects are, so that a citation can be exact without the file's text.

use super::text::lines_with_ends;

/// The fields that a claim can cite, as a section and a key in it. Any other is found as its section.
const FIELDS: [(&str, &str); 31] = [
    ("metadata", ""),
    ("metadata", "name"),
    ("metadata", "creationTimestamp"),
    ("metadata", "namespace"),
    ("spec", ""),
    ("spec", "groups"),
    ("spec", "overrides"),
    ("spec", "replicas"),
    ("spec", "request"),
    ("spec", "signerName"),
    ("spec", "taints"),
    ("spec", "usages"),
    ("spec", "username"),
    ("status", ""),
    ("status", "addresses"),
    ("status", "certificate"),
    ("status", "conditions"),
    ("status", "containerStatuses"),
    ("status", "errorMessage"),
    ("status", "history"),
    ("status", "lastUpdated"),
    ("status", "nodeInfo"),
    ("status", "nodeRef"),
    ("status", "phase"),
    ("status", "platform"),
    ("status", "providerStatus"),
    ("status", "versions"),
    ("data", ""),
    ("egressCIDRs", ""),
    ("egressIPs", ""),
    VERSION_VARIABLE,
];

/// The one field that lies deeper than a key of a section.
const VERSION_VARIABLE: (&str, &str) = ("env", "RELEASE_VERSION");

/// The fields of indented YAML or JSON and of `oc describe`, in file order. A CSR takes about 100 bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outline(Box<[PlacedField]>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct PlacedField {
    first: u32,
    more_lines: u16,
    /// An index into [`FIELDS`].
    field: u8,
    opens_object: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FieldLines {
    /// The first and the last. Of an absent field, those of the part that would hold it.
    pub lines: (u32, u32),
    pub is_absent: bool,
}

impl PlacedField {
    fn is(&self, field: (&str, &str)) -> bool {
        FIELDS.get(usize::from(self.field)) == Some(&field)
    }
}

impl Outline {
    pub fn of(text: &str) -> Self {
        let mut scan = Scan::default();
        // Logs are most of the bytes, and seldom hold either word.
        if ["metadata", "Name:"]
            .iter()
            .any(|word| memchr::memmem::find(text.as_bytes(), word.as_bytes()).is_some())
        {
            (1..).zip(lines_with_ends(text)).for_each(|(number, line)| scan.read(number, line));
        }
        Self(scan.entries.into())
    }

    /// Finds a path such as `status.addresses` in the object whose name is on `name_line`.
    pub fn find(&self, name_line: u32, path: &str) -> Option<FieldLines> {
        let before = self.0.get(..self.0.partition_point(|entry| entry.first <= name_line))?;
        let rest = self.0.get(before.iter().rposition(|entry| entry.opens_object)?..)?;
        let object = rest.chunk_by(|_, next| !next.opens_object).next()?;
        let find = |field: (&str, &str)| object.iter().find(|entry| entry.is(field));
        let name = find(("metadata", "name")).filter(|name| name.first == name_line)?;

        let field = path.split_once('.').unwrap_or((path, ""));
        let lacks_status = || find(("spec", "")).filter(|_| field.0 == "status").and(Some(name));
        let entry = find(field).or_else(|| find((field.0, ""))).or_else(lacks_status)?;
        // `oc describe` has no `metadata`, and prints only some of the fields that are there.
        let is_absent = !entry.is(field) && FIELDS.contains(&field) && find(("metadata", "")).is_some();
        Some(FieldLines {
            lines: (entry.first, entry.first.saturating_add(entry.more_lines.into())),
            is_absent,
        })
    }
}

/// The field behind a heading of `oc describe`.
fn described(heading: &str) -> Option<(&'static str, &'static str)> {
    Some(match heading {
        "Name" => ("metadata", "name"),
        "CreationTimestamp" | "Creation Timestamp" => ("metadata", "creationTimestamp"),
        "Requesting User" => ("spec", "username"),
        "Signer" => ("spec", "signerName"),
        "Subject Alternative Names" => ("spec", "request"),
        "Status" => ("status", ""),
        "Addresses" => ("status", "addresses"),
        "Conditions" => ("status", "conditions"),
        "Taints" => ("spec", "taints"),
        "Error Message" => ("status", "errorMessage"),
        "Provider Status" => ("status", "providerStatus"),
        "Last Updated" => ("status", "lastUpdated"),
        "Phase" => ("status", "phase"),
        "Node Ref" => ("status", "nodeRef"),
        _ => return None,
    })
}

#[derive(Default)]
struct Scan<'a> {
    entries: Vec<PlacedField>,
    /// How far the sections of the current object are indented.
    object: Option<usize>,
    is_named: bool,
    section: &'a str,
    /// How far the keys of the current section are indented.
    keys: Option<usize>,
    /// The entries of the current section and of the current key in it.
    open: [Option<usize>; 2],
}

impl<'a> Scan<'a> {
    fn read(&mut self, number: u32, line: &'a str) {
        if line.starts_with("---") || line.starts_with('{') {
            (self.object, self.open) = (None, [None; 2]);
        }
        let depth = line.bytes().take_while(|byte| matches!(byte, b' ' | b'\t' | b'-')).count();
        let content = line.get(depth..).unwrap_or_default().trim_ascii_end();
        // A remark, or a mark for what was left out of a paste, ends nothing.
        if content.is_empty() || content.starts_with(['#', '.', '[', '<', '(', '…']) {
            return;
        }
        let pair = || content.split_once(':').map_or(("", ""), |(key, value)| (key.trim_matches('"'), value));
        if self.object.is_none_or(|object| depth <= object) {
            self.read_section(number, depth, line.trim_ascii_start().starts_with('-'), pair());
        } else if depth == *self.keys.get_or_insert(depth) {
            let (key, value) = pair();
            let is_set = !key.is_empty() && value.trim_matches([' ', ',']) != "null";
            let field = described(key).filter(|_| key != "Name").unwrap_or((self.section, key));
            self.open[1] = is_set.then(|| self.start(field, number)).flatten();
        } else if matches!(content, "name: RELEASE_VERSION" | "\"name\": \"RELEASE_VERSION\",") {
            let entry = self.start(VERSION_VARIABLE, number).and_then(|at| self.entries.get_mut(at));
            entry.into_iter().for_each(|entry| entry.more_lines = 1);
        }
        for open in self.open.into_iter().flatten() {
            if let Some(entry) = self.entries.get_mut(open) {
                entry.more_lines = (number - entry.first).try_into().unwrap_or(u16::MAX);
            }
        }
    }

    /// An object is taken to start at its first section that can be cited.
    fn read_section(&mut self, number: u32, depth: usize, is_item: bool, (key, value): (&'a str, &str)) {
        let names = matches!(key, "metadata" | "Name");
        let is_next = key == "items" || (self.is_named && (names || key == "apiVersion"));
        let goes_on = self.object == Some(depth) && !is_item && !is_next;
        let entry = self.start(described(key).unwrap_or((key, "")), number);
        self.object = (goes_on || entry.is_some()).then_some(depth);
        self.is_named = names || (goes_on && self.is_named);
        (self.section, self.keys, self.open) = (key, None, [entry, None]);
        let Some(entry) = entry.and_then(|at| self.entries.get_mut(at)) else { return };
        entry.opens_object = !goes_on;
        // A section on one line, as in `status: {nodeRef: {name: a}}`.
        for inner in value.split([' ', '{', ',', ':', '"']).filter(|inner| !inner.is_empty()) {
            self.start((key, inner), number);
        }
    }

    fn start(&mut self, field: (&str, &str), line: u32) -> Option<usize> {
        let field = FIELDS.iter().position(|known| *known == field)?.try_into().ok()?;
        self.entries.push(PlacedField { first: line, more_lines: 0, field, opens_object: false });
        Some(self.entries.len() - 1)
    }
}

#[cfg(test)]
mod tests {
    use std::ops::RangeInclusive;

    use super::*;

    const LIST: &str = "metadata:
  resourceVersion: ''
items:
- kind: Machine
  metadata:
    name: one
  status:
    phase: Provisioned
- metadata:
    name: two
  spec:
    metadata:
      name: inner
  status:
    addresses:
    - address: 10.0.0.1
      type: InternalIP
    phase: Running
- metadata:
    name: three
  spec: {}
---
metadata:
  name: four
status: {nodeRef: {name: a}}";

    fn find(text: &str, name_line: u32, path: &str) -> Option<(RangeInclusive<u32>, bool)> {
        Outline::of(text).find(name_line, path).map(|found| (found.lines.0..=found.lines.1, found.is_absent))
    }

    #[test]
    fn a_field_is_found_in_its_own_object() {
        assert_eq!(find(LIST, 10, "status.addresses"), Some((15..=17, false)));
        assert_eq!(find(LIST, 10, "metadata.name"), Some((10..=10, false)));
        assert_eq!(find(LIST, 24, "status.nodeRef"), Some((25..=25, false)));
    }

    #[test]
    fn an_absent_field_gives_its_parent_and_not_the_next_object() {
        assert_eq!(find(LIST, 6, "status.addresses"), Some((7..=8, true)));
        assert_eq!(find(LIST, 20, "status.nodeRef"), Some((20..=20, true)));
    }

    #[test]
    fn a_field_that_is_not_listed_is_never_called_absent() {
        assert_eq!(find(LIST, 10, "status.capacity"), Some((14..=18, false)));
    }

    #[test]
    fn a_line_outside_any_metadata_has_no_fields() {
        assert_eq!(find(LIST, 18, "status.phase"), None);
    }

    #[test]
    fn json_is_searched_by_its_indentation() {
        let json =
            "{\n  \"metadata\": {\n    \"name\": \"a\"\n  },\n  \"spec\": {\n    \"username\": \"u\"\n  }\n}";
        assert_eq!(find(json, 3, "spec.username"), Some((6..=6, false)));
    }

    #[test]
    fn a_field_may_come_before_the_name_or_after_a_gap() {
        let text = "egressIPs:\n- 10.0.0.9\nstatus:\n  phase: A\n[...]\n  nodeRef:\n    name: a\nmetadata:\n  name: a";
        assert_eq!(find(text, 9, "egressIPs"), Some((1..=2, false)));
        assert_eq!(find(text, 9, "status.nodeRef"), Some((6..=7, false)));
    }

    #[test]
    fn what_a_description_leaves_out_is_not_absent() {
        let text = "Name: a\nStatus: Denied\nName: b\nStatus:\n  Addresses:\n    Address: 10.0.0.1\n  Phase: Running";
        assert_eq!(find(text, 1, "status.conditions"), Some((2..=2, false)));
        assert_eq!(find(text, 3, "status.addresses"), Some((5..=6, false)));
    }
}
