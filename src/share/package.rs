//! Runs the stages, opens the result again, and offers it only if it is true.

use super::contents::{Opened, Receipt, Redaction, View};
use super::encode::{self, Payload};
use super::error::ShareError;
use super::open::open;
use super::part::{Detail, Part};
use super::pseudonyms::{Disguise, Pseudonyms};
use super::redact::redact;
use super::select::select;
use super::{codec, verify};
use crate::diagnosis::{Analysis, Scope, Selection};
use crate::evidence::Evidence;
use crate::history::Scenario;

/// What the sender chose.
#[derive(Clone, Copy)]
pub struct ShareChoices<'a> {
    pub scope: Scope,
    pub view: Selection,
    pub scenario: &'a Scenario,
    /// `None` keeps every name. Otherwise what earlier shares of this evidence have already replaced.
    pub redaction: Option<&'a Redaction>,
    /// The first sentence of a report, which names nothing. A share of the whole case must give the same.
    pub headline: fn(&Analysis) -> String,
}

/// A share that was opened again and found true.
pub struct Package {
    /// `v2.<payload>`
    fragment: String,
    /// The table that maps its pseudonyms back. `None` if it replaced nothing.
    pub key: Option<String>,
    /// As the recipient will see it.
    pub analysis: Analysis,
    pub scenario: Scenario,
    pub view: View,
    pub receipt: Receipt,
}

pub fn package(analysis: &Analysis, request: ShareChoices) -> Result<Package, ShareError> {
    let mut detail = Detail::Folded;
    loop {
        let part = Part::new(analysis, request.scope, request.scenario, detail, request.redaction.is_some());
        let [usual, spare] = Disguise::ALL;
        let result = match attempt(&part, request, usual) {
            Err(ShareError::NameRemains) => attempt(&part, request, spare),
            result => result,
        };
        detail = match (&result, detail) {
            (Err(ShareError::AnswerDiffers(_)), Detail::Folded) => Detail::Unfolded,
            (Err(ShareError::AnswerDiffers(_)), Detail::Unfolded) if part.is_whole() => Detail::Verbatim,
            _ => return result,
        };
    }
}

fn attempt(part: &Part, request: ShareChoices, disguise: Disguise) -> Result<Package, ShareError> {
    let history = part.history();
    let selected = select(part, request.view, request.scenario);
    let machines = history.latest.machines.len().max(selected.evidence.machines.len());
    let mut names = request.redaction.map(|earlier| Pseudonyms::new(disguise, machines, &earlier.pseudonyms));
    let contents = match &mut names {
        Some(names) => {
            part.nodes.iter().for_each(|node| names.keep_too_long(&node.name));
            redact(&selected, names)
        }
        None => selected,
    };
    let mut payload = Payload::new(&contents, history.now);

    if names.iter().any(|names| payload.texts.all().any(|text| names.is_leaked_by(text))) {
        return Err(ShareError::NameRemains);
    }
    let key = names.as_ref().and_then(|names| names.key(key_checksum(part, &payload)));
    let (mark, key) = key.map(|key| (key.mark, key.table)).unzip();
    payload.keys = request.redaction.map(|earlier| earlier.keys.iter().cloned().chain(mark).collect());
    let fragment = codec::encode(encode::VERSION, &payload.to_bytes());

    let Opened { reading, scenario, view, receipt } = open(fragment.as_bytes())?;
    let mut evidence = Evidence::default();
    evidence.add(reading);
    let analysis = Analysis::new(evidence, history.settings);
    verify::same_answers(part, &analysis, names).map_err(ShareError::AnswerDiffers)?;
    if part.is_whole() && (request.headline)(part.analysis) != (request.headline)(&analysis) {
        return Err(ShareError::AnswerDiffers("the headline".to_owned()));
    }
    Ok(Package { fragment, key, analysis, scenario, view, receipt })
}

/// Alike nodes give the same redacted evidence under different keys, so their places in the case count too.
/// Their names must not, as a hashed name can be guessed.
fn key_checksum(part: &Part, payload: &Payload) -> u32 {
    let places: Vec<_> = part.nodes.iter().map(|node| node.id).collect();
    codec::checksum(&postcard::to_stdvec(&(payload.checksum(), places)).unwrap_or_default())
}

impl Package {
    pub fn link(&self, base_url: &str) -> String {
        format!("{}#{}", base_url.split('#').next().unwrap_or_default(), self.fragment)
    }

    pub fn case_file(&self) -> String {
        format!("{}#{}\n", codec::CASE_FILE_MARK, self.fragment)
    }
}
