//! The header of an `oc get` table, and whether the rows below it are all there are.

use super::words::{Words, is_name};
use crate::evidence::Topic;
use crate::ingest::text::{is_elision, up_to};

#[derive(Clone, Copy, Debug)]
pub struct Table {
    /// `None` for a table of anything else.
    pub topic: Option<Topic>,
    pub has_node_column: bool,
    pub is_cluster_api: bool,
    /// The line of the header.
    pub line: u32,
    /// Where the header or the last row ends.
    end: usize,
    has_rows: bool,
    intact: bool,
}

impl Table {
    /// Reads a header that starts at offset `at`.
    pub fn parse(words: &mut Words, at: usize) -> Option<Self> {
        let text = words.rest();
        words.take_if(|word| word == "NAME" || word == "NAMESPACE")?;
        let is_title =
            |word: &str| word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'-');
        let columns: Vec<&str> = std::iter::from_fn(|| words.take_if(is_title)).take(20).collect();
        let has = |title: &str| columns.contains(&title);
        let topic = match () {
            () if has("REQUESTOR") || has("SIGNERNAME") || has("CONDITION") => Some(Topic::Csrs),
            () if has("ROLES") => Some(Topic::Nodes),
            () if has("ZONE") && has("AGE") || has("NODENAME") && has("PHASE") => Some(Topic::Machines),
            () if has("SUBNET") && has("HOST") => Some(Topic::HostSubnets),
            () => None,
        };
        (columns.len() >= 2).then(|| Self {
            topic,
            // Where lines were wrapped, a cell on the next line would pass for an empty one.
            has_node_column: (has("NODE") || has("NODENAME")) && !up_to(text, words.read).contains('\n'),
            is_cluster_api: has("NODENAME"),
            line: 0,
            end: at + words.read,
            has_rows: false,
            intact: true,
        })
    }

    pub fn at_line(self, line: u32) -> Self {
        Self { line, ..self }
    }

    pub fn end(&self) -> usize {
        self.end
    }

    /// The text between the last row and offset `at`.
    fn gap<'a>(&self, text: &'a str, at: usize) -> &'a str {
        text.get(self.end..at).unwrap_or_default()
    }

    /// Whether a row at `at` would come straight after the last, but for its unread cells.
    pub fn continues_at(&self, text: &str, at: usize) -> bool {
        const UNREAD_BYTES: usize = 400;
        let gap = self.gap(text, at);
        gap.len() < UNREAD_BYTES
            && match gap.split_once('\n') {
                Some((_, below)) => Words::new(below).all(|word| is_elision(word) || is_rule(word)),
                None => Words::new(gap).count() <= 2,
            }
    }

    pub fn add_row(&mut self, text: &str, row: std::ops::Range<usize>, is_whole: bool) {
        self.intact &= is_whole && !self.is_interrupted(text, row.start);
        self.has_rows = true;
        self.end = row.end;
    }

    /// The topic of which it lists everything, if the next piece starts at `at`.
    pub fn lists(&self, text: &str, at: usize) -> Option<Topic> {
        let is_whole = self.has_rows && self.intact && !self.is_interrupted(text, at);
        self.topic.filter(|_| is_whole && !self.is_cluster_api)
    }

    /// Whether the last row is followed by an elision, or by a row that could not be read.
    fn is_interrupted(&self, text: &str, at: usize) -> bool {
        let mut lines = self.gap(text, at).lines();
        let (unread_cells, below) = (lines.next().unwrap_or_default(), lines.next().unwrap_or_default());
        let after_blank = lines.next().filter(|_| below.trim().is_empty()).unwrap_or_default();
        [unread_cells, below, after_blank].iter().any(|line| Words::new(line).take(16).any(is_elision))
            || Words::new(below).peek().is_some_and(is_name)
    }
}

/// The line under the header of a Markdown table.
fn is_rule(word: &str) -> bool {
    word.bytes().all(|byte| b"-:|".contains(&byte))
}
