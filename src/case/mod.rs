//! The one facade: add input, assume, query, share. Both shells use nothing else.

mod clusters;
mod decoding;
mod error;
mod found_links;
mod input_paths;
mod load;
mod order;
mod planning;
mod queries;
mod received;
mod sharing;
mod tally;
#[cfg(test)]
mod tests;

use std::io::{Read, Seek};

pub use clusters::Mix;
pub use decoding::Decoding;
pub use error::Error;
pub use input_paths::InputPaths;
pub use load::Load;
pub use tally::Tally;
#[cfg(test)]
pub(crate) use tests::analysis_of;

pub use crate::history::Settings;
pub use crate::ingest::{Entry, Joined, Miss, NOT_COLLECTED, Unpacker, group_parts, without_secrets};
pub use crate::share::{LinkError, ShareError, is_shared};

use crate::diagnosis::{Analysis, Scope, Status};
use crate::evidence::{Evidence, Reading};
use crate::history::Scenario;
use crate::report::build;
use crate::report::render::{self, Markup, Options};
use crate::share::Receipt;
use clusters::Fingerprint;

/// The evidence about one cluster, analysed.
#[derive(Debug)]
pub struct Case {
    analysis: Analysis,
    scenario: Scenario,
    /// Present when some of the evidence came from a link or a case file.
    receipt: Option<Receipt>,
    /// How many links and sets of files were added.
    loads: usize,
    /// Of each gather and loose file that was added.
    fingerprints: Vec<Fingerprint>,
}

/// The form of a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Format {
    /// Plain text, for a terminal.
    Text,
    /// The JSON of `docs/cli.md`.
    Json,
    /// Markdown, for a ticket.
    Markdown,
    /// One HTML document with no script.
    Html,
    /// A short message to the cluster's owner, as plain text.
    Reply,
    /// The reply, as Markdown.
    ReplyMarkdown,
    /// The reply, in Jira's wiki markup.
    ReplyJira,
}

impl Default for Case {
    fn default() -> Self {
        Self::with(Settings::default())
    }
}

impl Case {
    /// Reads the inputs as one case. Each is a file or an archive with its path, a paste, a share
    /// link or a case file. An unreadable one is listed in the report and costs nothing else.
    ///
    /// # Errors
    /// When nothing in them is usable, a link cannot be opened, or they seem to be from different clusters.
    pub fn read<R: Read + Seek>(
        inputs: impl IntoIterator<Item = (impl AsRef<str>, R)>,
    ) -> Result<Self, Error> {
        let (mut case, mut load) = (Self::default(), Load::default());
        let (mut unpacker, mut paths) = (Unpacker::default(), InputPaths::default());
        for (path, input) in inputs {
            let path = paths.claim(path.as_ref());
            unpacker.unpack(&path, input, &mut |entry| {
                let named = entry.path() == path;
                load.append(Load::read(entry, named));
            });
        }
        case.take_in(load)?;
        case.usable().map(|()| case)
    }

    /// The names of the nodes that are blocked, in order.
    pub fn blocked_nodes(&self) -> impl Iterator<Item = &str> {
        self.analysis.nodes.iter().filter(|node| node.status == Status::Blocked).map(|node| &*node.name)
    }

    /// The report on the whole case.
    pub fn render(&self, format: Format) -> String {
        self.report(format, Scope::Everything, false)
    }

    pub(crate) fn with(settings: Settings) -> Self {
        Self {
            analysis: Analysis::new(Evidence::default(), settings),
            scenario: Scenario::default(),
            receipt: None,
            loads: 0,
            fingerprints: Vec::new(),
        }
    }

    /// Notes which cluster a settled reading is from, and returns what sets it apart from the rest.
    fn identify(&mut self, reading: &Reading, mut fingerprints: Vec<Fingerprint>) -> Vec<Mix> {
        let mut mixes = clusters::mixes(&self.fingerprints, &fingerprints);
        mixes.extend(clusters::mixes_within_files(reading));
        self.fingerprints.append(&mut fingerprints);
        mixes
    }

    /// Changes the evidence, and analyses the case anew. Ids change.
    fn amend(&mut self, change: impl FnOnce(&mut Evidence)) {
        let history = &mut self.analysis.history;
        let mut evidence = std::mem::take(&mut history.evidence);
        change(&mut evidence);
        self.analysis = Analysis::new(evidence, history.settings);
    }

    pub(crate) fn report(&self, format: Format, scope: Scope, colour: bool) -> String {
        let notices = self.notices();
        let options =
            Options { scope, expanded: format != Format::Text, scenario: &self.scenario, notices: &notices };
        let blocks = || render::document(&self.analysis, &options);
        let reply =
            |markup| render::reply(&build::reply(&self.analysis, scope, self.redaction().is_some()), markup);
        match format {
            Format::Text => render::terminal(&blocks(), colour),
            Format::Json => render::json(&self.analysis, &options),
            Format::Markdown => render::markdown(&blocks()),
            Format::Html => render::html(&blocks()),
            Format::Reply => reply(Markup::Plain),
            Format::ReplyMarkdown => reply(Markup::Markdown),
            Format::ReplyJira => reply(Markup::Jira),
        }
    }
}
