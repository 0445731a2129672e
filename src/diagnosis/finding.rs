//! A cause together with what shows it.

use super::cause::{Cause, Code};
use crate::history::{Basis, Support};

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub cause: Cause,
    pub witness: Witness,
    pub support: Support,
    /// The attempt that shows it, as an index into the CSR's attempts.
    pub attempt: Option<usize>,
}

/// The account of events that a finding comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Witness {
    /// The CSR itself: what it is, or how it ended.
    Request,
    /// The log ends in a way that the CSR does not bear out.
    LogEnding,
    /// The latest attempt that held it up.
    LastAttempt,
    EarlierAttempt,
    /// The log of the Windows operator.
    OtherApprover,
    /// The state of the approver.
    Approver,
    /// A replayed check, with its place among those that fail.
    Replay(usize),
    /// Timestamps, or objects that cannot be replayed.
    Circumstances,
    /// Something that happened only because the request was still pending, or was settled by then.
    Aftermath,
    Nothing,
}

impl Finding {
    pub fn new(cause: Cause, witness: Witness, support: Support) -> Self {
        Self { cause, witness, support, attempt: None }
    }

    pub fn in_attempt(self, attempt: usize) -> Self {
        Self { attempt: Some(attempt), ..self }
    }

    /// Adds something that it rests on, which can only weaken it.
    pub fn resting_on(self, support: impl IntoIterator<Item = Support>) -> Self {
        Self { support: support.into_iter().fold(self.support, Support::and), ..self }
    }

    /// The same, as a reading of the evidence and not a statement in it.
    pub fn inferred(self) -> Self {
        self.resting_on([Support::inference()])
    }

    pub fn code(&self) -> Code {
        self.cause.code()
    }

    pub fn basis(&self) -> Basis {
        self.support.basis()
    }
}
