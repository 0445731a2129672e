//! Share links and case files. They carry evidence and not conclusions, so the recipient's copy
//! analyses them afresh and can ask what-if.

mod codec;
mod error;
mod find;
mod pseudonyms;
mod select;
mod unescape;
mod verify;
mod wire;

pub use error::{LinkError, ShareError};
pub use find::is_shared;

use crate::diagnosis::{Analysis, Code, Scope, Selection};
use crate::evidence::{CsrName, Evidence, NodeName, Reading};
use crate::history::Scenario;
use pseudonyms::{Disguise, Pseudonyms};
use select::{Detail, Selected};

/// What a link holds, read back.
#[derive(Debug, Default)]
pub struct Opened {
    pub reading: Reading,
    pub scenario: Scenario,
    pub view: View,
    pub receipt: Receipt,
}

/// The sender's screen, by name, since ids belong to one analysis.
#[derive(Debug, Default)]
pub enum View {
    #[default]
    Overview,
    Node(NodeName),
    Csr(CsrName),
}

/// What the sender's copy concluded, so that a reader can be told when theirs differs.
#[derive(Clone, Debug, Default)]
pub struct Receipt {
    pub version: String,
    pub redacted: bool,
    /// `None` for a cause that this version does not know.
    pub causes: Vec<(CsrName, Option<Code>)>,
}

/// A share that was opened again and found true.
pub struct Package {
    /// `v1.<payload>`
    pub fragment: String,
    pub key: Option<String>,
    /// As the recipient will see it.
    pub analysis: Analysis,
    pub scenario: Scenario,
    pub view: View,
    pub receipt: Receipt,
}

pub fn package(
    analysis: &Analysis,
    scope: Scope,
    redact: bool,
    view: Selection,
    scenario: &Scenario,
) -> Result<Package, ShareError> {
    let attempt = |detail, disguise| {
        let selected = Selected::new(analysis, scope, detail);
        let mut names = Pseudonyms::new(disguise, analysis.history.latest.machines.len());
        let payload = wire::v1::pack(&selected, &mut names, view, scenario);
        if payload.texts().any(|text| names.is_leaked_by(text)) {
            return Err(ShareError::NameRemains);
        }
        let fragment = codec::encode(wire::v1::VERSION, &payload.to_bytes());
        let Opened { reading, scenario, view, receipt } = open(format!("#{fragment}").as_bytes())?;
        let mut evidence = Evidence::default();
        evidence.add(reading);
        let shared = Analysis::new(evidence, analysis.history.settings);
        verify::same_answers(&selected, &shared, &mut names).map_err(ShareError::AnswerDiffers)?;
        Ok(Package { fragment, key: names.key(), analysis: shared, scenario, view, receipt })
    };
    // A cluster may itself use names like the pseudonyms, and folding the log may lose an ordering.
    let mut disguises =
        if redact { Disguise::ALL.map(Some).to_vec() } else { vec![None] }.into_iter().peekable();
    let mut detail = Detail::Folded;
    loop {
        match attempt(detail, disguises.peek().copied().flatten()) {
            Err(ShareError::NameRemains) if disguises.len() > 1 => _ = disguises.next(),
            Err(ShareError::AnswerDiffers(_)) if detail == Detail::Folded => detail = Detail::Whole,
            result => return result,
        }
    }
}

/// Opens the first link in a text, or the contents of a case file.
pub fn open(text: &[u8]) -> Result<Opened, LinkError> {
    let link = find::find(text).into_iter().next().ok_or(LinkError::NotALink)?;
    match link.version {
        wire::v1::VERSION => wire::v1::unpack(&codec::decode(&link.letters)?),
        newer => Err(LinkError::Newer(newer)),
    }
}

/// A case file with any bytes as its payload.
#[cfg(fuzzing)]
pub fn seal(payload: &[u8]) -> String {
    format!("{}#{}", codec::CASE_FILE_MARK, codec::encode(wire::v1::VERSION, payload))
}

impl Package {
    pub fn link(&self, base_url: &str) -> String {
        format!("{}#{}", base_url.split('#').next().unwrap_or_default(), self.fragment)
    }

    pub fn case_file(&self) -> String {
        format!("{}#{}\n", codec::CASE_FILE_MARK, self.fragment)
    }
}
