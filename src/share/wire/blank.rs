//! What stands in a shared certificate for all that no link holds.

use crate::evidence::{AltNames, Certificate, Span, Subject};

pub fn blank_certificate(validity: Span) -> Certificate {
    Certificate {
        subject: Subject::default(),
        issuer: Subject::default(),
        validity,
        names: AltNames::default(),
        may_serve: true,
        is_ca: false,
        raw_subject: Vec::new(),
        raw_issuer: Vec::new(),
        key: None,
        signature: None,
        attested_anchors: None,
    }
}
