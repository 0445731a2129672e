//! Prose together with how it is known and where to check it.

use serde::{Deserialize, Serialize};

use super::Prose;
use crate::evidence::Origin;
use crate::history::{Basis, Place, Support};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Claim {
    pub text: Prose,
    pub basis: Basis,
    pub citations: Vec<Citation>,
}

/// Where a claim can be checked.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Citation {
    pub origin: Origin,
    /// A path inside the object at `origin`, such as `status.addresses`.
    pub field: Option<String>,
}

impl Citation {
    pub fn field(origin: &Origin, field: &str) -> Self {
        Self { origin: origin.clone(), field: Some(field.to_owned()) }
    }

    /// `current.log:812`
    pub fn label(&self) -> String {
        let file = self.origin.source.rsplit('/').next().unwrap_or_default();
        if self.origin.line == 0 { file.to_owned() } else { format!("{file}:{}", self.origin.line) }
    }
}

impl From<Origin> for Citation {
    fn from(origin: Origin) -> Self {
        Self { origin, field: None }
    }
}

impl Claim {
    pub fn supported(text: Prose, support: &Support) -> Self {
        let cite =
            |place: &Place| Citation { origin: place.origin.clone(), field: place.field.map(str::to_owned) };
        Self { text, basis: support.basis(), citations: support.places().iter().map(cite).collect() }
    }

    pub fn new(text: Prose, basis: Basis, origins: impl IntoIterator<Item = Origin>) -> Self {
        Self { text, basis, citations: origins.into_iter().map(Citation::from).collect() }
    }
}
