//! A provider's error that still stands, wherever it was read.

use crate::evidence::{NodeName, ProviderError};

/// A provider's error that nothing in the input shows to be over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProviderFailure {
    pub error: ProviderError,
    pub shown_by: FailureShownBy,
    /// The Machine is `Failed`, or its BareMetalHost is in error. Any other error is retried.
    pub is_final: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FailureShownBy {
    Machine,
    BareMetalHost(NodeName),
    /// Its log, or an event of its making.
    Controller,
}
