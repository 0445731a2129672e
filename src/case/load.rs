//! What some inputs yielded, before it joins a case.

use itertools::Itertools;

use super::clusters::{self, Fingerprint, Mix};
use super::found_links::{self, FoundLink};
use super::tally::Tally;
use super::{Case, Error};
use crate::diagnosis::Analysis;
use crate::evidence::{Fact, Problem, Reading, Source, SourceUse};
use crate::explain::count;
use crate::ingest::{self, Entry};
use crate::report::view::Selection;
use crate::share::{LinkError, View};

#[derive(Debug, Default)]
pub struct Load {
    pub reading: Reading,
    /// The user wants it read even if it seems to be from several clusters.
    pub may_mix_clusters: bool,
    shared: Vec<SharedCase>,
    /// Why a link or case file that the user gave cannot be opened.
    broken: Option<Error>,
    /// Present once its facts have been sorted into snapshots, after which nothing more can be appended.
    fingerprints: Option<Vec<Fingerprint>>,
}

/// A link or a case file.
#[derive(Debug)]
struct SharedCase {
    path: String,
    text: Vec<u8>,
    /// It is opened whatever else the load holds.
    chosen: bool,
}

impl Load {
    /// Reads one file. It is `named` if the user gave it, and not the folder or archive around it.
    pub fn read(entry: Entry, named: bool) -> Self {
        let path = entry.path().to_owned();
        match found_links::read(entry) {
            (reading, None) => reading.into(),
            (reading, Some(Ok(FoundLink { text, is_repeated }))) => {
                let shared = SharedCase { path, text, chosen: named && !is_repeated };
                Self { reading, shared: vec![shared], ..Self::default() }
            }
            (_, Some(Err(error))) if named => {
                Self { broken: Some(unopened(&path, &error)), ..Self::default() }
            }
            (_, Some(Err(error))) => ingest::read(Entry::unreadable(&path, error)).into(),
        }
    }

    pub fn append(&mut self, mut other: Self) {
        self.reading.append(other.reading);
        self.shared.append(&mut other.shared);
        self.broken = self.broken.take().or(other.broken);
    }

    /// Decides on the case files that were found in folders and archives. One that was saved into its own
    /// must-gather would show every node a second time, under its pseudonym.
    pub fn settle_shared_cases(&mut self) {
        let has_csrs = self.reading.facts.iter().any(|fact| matches!(fact, Fact::Csr(_)));
        for SharedCase { path, .. } in self.shared.extract_if(.., |shared| has_csrs && !shared.chosen) {
            let cause = "it is a shared case and the input has CSRs of its own, so open it separately";
            self.reading.append(ingest::read(Entry::unreadable(&path, cause)));
        }
        self.shared.iter_mut().for_each(|shared| shared.chosen = true);
    }

    fn settle(&mut self) -> &mut Vec<Fingerprint> {
        self.fingerprints.get_or_insert_with(|| {
            if self.reading != Reading::default() {
                ingest::settle(&mut self.reading);
            }
            Fingerprint::all_of(&self.reading)
        })
    }

    pub fn has_shared_case(&self) -> bool {
        !self.shared.is_empty()
    }

    /// What it holds, in a few words.
    pub fn summary(&self) -> String {
        let mut tally = Tally::default();
        tally.count(&self.reading);
        match tally.summary() {
            _ if self.has_shared_case() => "A shared case".to_owned(),
            Some(summary) => summary,
            None if has_facts(&self.reading) => "Other facts about the cluster".to_owned(),
            None => "Nothing usable".to_owned(),
        }
    }

    /// Fails unless the loads together would add something to a case.
    pub fn usable(loads: &[&Self]) -> Result<(), Error> {
        if let Some(Error(broken)) = loads.iter().find_map(|load| load.broken.as_ref()) {
            return Err(Error(broken.clone()));
        } else if loads.iter().any(|load| load.has_shared_case() || has_facts(&load.reading)) {
            return Ok(());
        }
        let readings = || loads.iter().map(|load| &load.reading);
        Err(nothing_usable(
            readings().flat_map(|reading| &reading.sources),
            readings().flat_map(|reading| &reading.problems),
        ))
    }
}

impl From<Reading> for Load {
    fn from(reading: Reading) -> Self {
        Self { reading, ..Self::default() }
    }
}

impl Case {
    /// Adds a load, and returns what the sender of its link was looking at.
    pub(crate) fn take_in(&mut self, mut load: Load) -> Result<Selection, Error> {
        load.settle_shared_cases();
        let fingerprints = std::mem::take(load.settle());
        let Load { mut reading, shared, broken, may_mix_clusters, .. } = load;
        if let Some(error) = broken {
            return Err(error);
        }
        let mut mixes = self.identify(&reading, fingerprints);
        mixes.iter().take(1).for_each(|mix| mix.record(&mut reading));
        let (mut readings, mut view) = (vec![reading], View::Overview);
        let shared = shared.into_iter().sorted_by(|a, b| a.path.cmp(&b.path));
        for SharedCase { path, text, .. } in shared.dedup_by(|a, b| a.text == b.text) {
            let (mut reading, shown) = self.receive(&text).map_err(|error| unopened(&path, &error))?;
            // What the sender mixed, the link says itself.
            let own_mixes = self.identify(&reading, Fingerprint::all_of(&reading));
            if let Some(mix) = own_mixes.into_iter().find(|mix| mix.with_case) {
                mix.record(&mut reading);
                // Pseudonyms differ from the real names of their own cluster too, and they give no one away.
                mixes.extend(self.redaction().is_none().then_some(mix));
            }
            readings.push(reading);
            view = shown;
        }
        if !may_mix_clusters {
            mixes.iter().try_for_each(Mix::refuse)?;
        }
        self.loads += readings.iter().filter(|reading| !reading.facts.is_empty()).count();
        self.amend(|evidence| readings.into_iter().for_each(|reading| evidence.add(reading)));
        Ok(self.selection(&view))
    }

    /// What would set a whole load apart from the case, or its files from each other.
    pub(crate) fn mixes_with(&self, load: &mut Load) -> Vec<Mix> {
        clusters::mixes(&self.fingerprints, load.settle())
    }

    /// Fails with what was seen and what is wanted.
    pub(crate) fn usable(&self) -> Result<(), Error> {
        let evidence = &self.analysis.history.evidence;
        if is_usable(&self.analysis) {
            return Ok(());
        }
        Err(nothing_usable(evidence.sources.iter(), evidence.problems.iter()))
    }
}

pub(super) fn is_usable(analysis: &Analysis) -> bool {
    analysis.history.evidence.is_usable() || !analysis.cluster.is_empty()
}

fn has_facts(reading: &Reading) -> bool {
    reading.sources.iter().any(|source| source.used == SourceUse::Used)
}

fn unopened(path: &str, error: &LinkError) -> Error {
    Error(format!("{path}: {error}"))
}

fn nothing_usable<'a>(
    sources: impl Iterator<Item = &'a Source>,
    problems: impl Iterator<Item = &'a Problem>,
) -> Error {
    let sources = sources.collect_vec();
    let names =
        sources.iter().take(3).map(|source| source.path.rsplit('/').next().unwrap_or_default()).join(", ");
    let more = if sources.len() > 3 { ", …" } else { "" };
    let unreadable = match sources.iter().filter(|source| source.used == SourceUse::Unreadable).count() {
        0 => String::new(),
        files => format!(" {files} unreadable,"),
    };
    let seen = match sources.iter().map(|source| source.files).sum() {
        0 => "The input holds no files.".to_owned(),
        files => format!(
            "Saw {} ({names}{more}),{unreadable} and no CSR, Machine, Node or approver log.",
            count(files, "file")
        ),
    };
    let problems = problems
        .take(5)
        .map(|problem| format!(" {}: {}.", problem.source, problem.message.trim_end_matches('.')))
        .join("");
    Error(format!(
        "Nothing usable. {seen}{problems} Wanted: a must-gather, the output of `oc get csr` as YAML, JSON or a table, a PEM request, or the machine approver's log."
    ))
}
