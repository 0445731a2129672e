//! What the audit log holds about one CSR.

use std::sync::Arc;

use crate::evidence::{AuditAction, AuditEvent, Csr};
use crate::history::tolerance::{CLOCK_SKEW, CLOCKS_APART};

/// Its events, oldest first.
#[derive(Clone, Debug, Default)]
pub struct CsrTrail(Vec<Arc<AuditEvent>>);

impl CsrTrail {
    /// A fixed name is reused, so of the events under a name only some are about this object. Without an
    /// object, the last that had the name is meant.
    pub(super) fn new(namesakes: &[Arc<AuditEvent>], csr: Option<&Csr>) -> Self {
        let created = csr.and_then(|csr| csr.created);
        let lives = namesakes.chunk_by(|_, next| !next.did(AuditAction::CreateCsr));
        let is_later = |first: &Arc<AuditEvent>| {
            first.did(AuditAction::CreateCsr)
                && created.is_some_and(|created| first.time > created + CLOCK_SKEW)
        };
        let life = lives.rev().find(|life| !life.first().is_some_and(is_later)).unwrap_or_default();
        // Sending a decision again succeeds and changes nothing. The server dates the one that counted.
        let conditions = csr.into_iter().flat_map(Csr::conditions);
        let decided = conditions.filter_map(|condition| condition.transitioned).min();
        let is_own = |event: &&Arc<AuditEvent>| {
            let is_repeat = event.did(AuditAction::DecideCsr)
                && decided.is_some_and(|time| event.time > time + CLOCKS_APART);
            !is_repeat && created.is_none_or(|created| event.time >= created - CLOCK_SKEW)
        };
        Self(life.iter().filter(is_own).cloned().collect())
    }

    pub fn events(&self) -> impl DoubleEndedIterator<Item = &AuditEvent> + Clone {
        self.0.iter().map(Arc::as_ref)
    }

    fn first(&self, action: AuditAction) -> Option<&AuditEvent> {
        self.events().find(|event| event.did(action))
    }

    /// Its creation, or else its sender's first wait for it.
    pub fn sending(&self) -> Option<&AuditEvent> {
        self.first(AuditAction::CreateCsr).or(self.first(AuditAction::AwaitCsr))
    }

    /// The approval or denial that took effect.
    pub fn decision(&self) -> Option<&AuditEvent> {
        self.first(AuditAction::DecideCsr)
    }

    pub fn signing(&self) -> Option<&AuditEvent> {
        self.first(AuditAction::SignCsr)
    }

    pub fn deletion(&self) -> Option<&AuditEvent> {
        self.first(AuditAction::DeleteCsr)
    }

    /// Decisions and deletions that failed or were dry runs.
    pub fn idle_attempts(&self) -> impl Iterator<Item = &AuditEvent> {
        self.events().filter(|event| {
            matches!(event.action, AuditAction::DecideCsr | AuditAction::DeleteCsr) && !event.is_done()
        })
    }
}
