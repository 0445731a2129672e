//! Prose together with how it is known and where to check it.

use serde::{Deserialize, Serialize};

use crate::evidence::Origin;
use crate::explain::Prose;
use crate::history::{Basis, History, Place, Support};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Claim {
    pub text: Prose,
    pub basis: Basis,
    pub citations: Vec<Citation>,
}

/// Where a claim can be checked. Until it is [`located`](Self::located), it points at its origin's line.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Citation {
    pub origin: Origin,
    /// A path inside the object at `origin`, such as `status.addresses`.
    pub field: Option<String>,
    /// The file's name, with any folder that tells it from another of that name.
    pub file: String,
    /// The first and the last. Of an absent field, those of the part that would hold it.
    pub lines: (u32, u32),
    pub is_absent: bool,
}

impl Citation {
    pub fn field(origin: &Origin, field: &str) -> Self {
        Self { field: Some(field.to_owned()), ..origin.clone().into() }
    }

    pub fn located(self, history: &History) -> Self {
        let Origin { source, line } = &self.origin;
        let file = history.file_name(source);
        let outline = history.evidence.source(source).map(|source| &source.outline);
        match outline.zip(self.field.as_deref()).and_then(|(outline, field)| outline.find(*line, field)) {
            Some(found) => Self { file, lines: found.lines, is_absent: found.is_absent, ..self },
            None => Self { file, ..self },
        }
    }

    /// `current.log:812`, `worker-8.yaml:90-95`, `worker-8.yaml:89-99 (no status.nodeRef)`
    pub fn label(&self) -> String {
        let lines = match self.lines {
            (0, _) => String::new(),
            (first, last) if first == last => format!(":{first}"),
            (first, last) => format!(":{first}-{last}"),
        };
        let absent = self.absent_field().map(|field| format!(" (no {field})"));
        format!("{}{lines}{}", self.file, absent.unwrap_or_default())
    }

    /// Where a click opens it, a field's name says more than its lines: `worker-8.yaml › addresses`.
    pub fn link_label(&self) -> String {
        // A table's row has no fields to point at.
        let is_found = self.is_absent || self.lines != (self.origin.line, self.origin.line);
        match self.field.as_deref().filter(|_| is_found).and_then(|path| path.rsplit('.').next()) {
            Some(field) => format!("{} › {}{field}", self.file, if self.is_absent { "no " } else { "" }),
            None => self.label(),
        }
    }

    pub fn absent_field(&self) -> Option<&str> {
        self.field.as_deref().filter(|_| self.is_absent)
    }
}

impl From<Origin> for Citation {
    fn from(origin: Origin) -> Self {
        let file = origin.source.rsplit('/').next().unwrap_or_default().to_owned();
        Self { field: None, file, lines: (origin.line, origin.line), is_absent: false, origin }
    }
}

impl From<&Place> for Citation {
    fn from(place: &Place) -> Self {
        Self { field: place.field.map(str::to_owned), ..place.origin.clone().into() }
    }
}

impl Claim {
    pub fn supported(text: Prose, support: &Support) -> Self {
        Self {
            text,
            basis: support.basis(),
            citations: support.places().iter().map(Citation::from).collect(),
        }
    }

    pub fn new(text: Prose, basis: Basis, origins: impl IntoIterator<Item = Origin>) -> Self {
        Self { text, basis, citations: origins.into_iter().map(Citation::from).collect() }
    }

    /// Narrows each citation of an object to one field of it.
    pub fn in_field(mut self, field: Option<&str>) -> Self {
        self.citations.iter_mut().for_each(|cited| cited.field = field.map(str::to_owned));
        self
    }

    /// With the lines of each cited field. Every claim of a view passes through here.
    pub fn located(self, history: &History) -> Self {
        Self { citations: self.citations.into_iter().map(|cited| cited.located(history)).collect(), ..self }
    }
}
