//! CSRs and their certificates.

use super::{Read, Unpacker, each, pick};
use crate::evidence::{
    AltNames, Anchor, Certificate, Condition, Csr, CsrStatus, Duration, Request, RequestBody, Span, Subject,
};
use crate::share::LinkError;
use crate::share::wire::v1::tables::{CONDITIONS, FORMS};
use crate::share::wire::v1::{self as wire, Ago};

impl Unpacker<'_> {
    fn subject(&self, (common_name, organizations): &wire::Subject) -> Read<Subject> {
        Ok(Subject { common_name: self.text(*common_name)?, organizations: self.list(organizations)? })
    }

    fn names(&self, [dns, ips, emails, uris]: &wire::Names) -> Read<AltNames> {
        Ok(AltNames {
            dns: self.list(dns)?,
            ips: self.list(ips)?,
            emails: self.list(emails)?,
            uris: self.list(uris)?,
        })
    }

    pub(super) fn csr(&self, csr: &wire::Csr) -> Read<Csr> {
        let shape = self.payload.shapes.get(csr.shape as usize).ok_or(LinkError::Damaged)?;
        let mut read = Csr {
            name: self.text(csr.name)?,
            form: pick(FORMS, shape.form)?,
            created: self.when(csr.created),
            age: csr.age_seconds.map(Duration::from_seconds),
            signer: self.maybe(shape.signer)?,
            requester: self.maybe(shape.requester)?,
            groups: shape.groups.as_deref().map(|groups| self.list(groups)).transpose()?,
            usages: shape.usages.as_deref().map(|usages| self.list(usages)).transpose()?,
            request: match &shape.request {
                wire::Request::NotShown => RequestBody::NotShown,
                wire::Request::Malformed(why) => RequestBody::Malformed(self.text(*why)?),
                wire::Request::Decoded { subject, names, key_type } => RequestBody::Decoded(Request {
                    subject: subject.as_ref().map(|subject| self.subject(subject)).transpose()?,
                    names: self.names(names)?,
                    key_type: self.maybe(*key_type)?,
                    ..Request::default()
                }),
            },
            ..Csr::default()
        };
        if let Some(status) = &csr.status {
            let certificates =
                each(status.certificate.as_slice(), |certificate| self.certificate(certificate, &read))?;
            read.status = Some(CsrStatus {
                conditions: each(&status.conditions, |condition| self.condition(condition))?,
                issued: status.issued,
                certificates,
            });
        }
        Ok(read)
    }

    fn condition(&self, condition: &wire::Condition) -> Read<Condition> {
        Ok(Condition {
            kind: pick(CONDITIONS, condition.kind)?,
            reason: self.text(condition.reason)?,
            message: self.text(condition.message)?,
            updated: self.when(condition.updated),
            transitioned: self.when(condition.transitioned),
        })
    }

    fn certificate(&self, certificate: &wire::Certificate, csr: &Csr) -> Read<Certificate> {
        let (subject, names) = match &certificate.identity {
            Some((subject, names)) => (self.subject(subject)?, self.names(names)?),
            None => csr
                .subject()
                .cloned()
                .zip(csr.decoded().map(|request| request.names.clone()))
                .ok_or(LinkError::Damaged)?,
        };
        let anchor = |&(start, end, needs_intermediate): &(Ago, Ago, bool)| Anchor {
            validity: self.span(start, end),
            needs_intermediate,
        };
        Ok(Certificate {
            subject,
            names,
            issuer: Subject { common_name: self.text(certificate.issuer)?, organizations: Vec::new() },
            may_serve: certificate.may_serve,
            attested_anchors: certificate
                .anchors
                .as_ref()
                .map(|anchors| anchors.iter().map(anchor).collect()),
            ..blank_certificate(self.span(certificate.validity.0, certificate.validity.1))
        })
    }
}

pub(super) fn blank_certificate(validity: Span) -> Certificate {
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
