//! CSRs and their certificates.

use super::payload::{CertificateV1, ConditionV1, CsrV1, Shape};
use crate::evidence::{Certificate, Condition, Csr, CsrStatus, Duration};
use crate::share::error::LinkError;
use crate::share::sections::certificates;
use crate::share::wire::tables::{CONDITIONS, FORMS};
use crate::share::wire::texts::{Read, Reader, each, pick};

pub fn csr(wire: &CsrV1, shapes: &[Shape], reader: &Reader) -> Read<Csr> {
    let shape = shapes.get(wire.shape as usize).ok_or(LinkError::Damaged)?;
    let mut csr = Csr {
        name: reader.text(wire.name)?,
        form: pick(FORMS, shape.form)?,
        created: reader.when(wire.created),
        age: wire.age_seconds.map(Duration::from_seconds),
        signer: reader.maybe(shape.signer)?,
        requester: reader.maybe(shape.requester)?,
        groups: shape.groups.as_deref().map(|groups| reader.list(groups)).transpose()?,
        usages: shape.usages.as_deref().map(|usages| reader.list(usages)).transpose()?,
        request: shape.request.decode(reader)?,
        ..Csr::default()
    };
    if let Some(status) = &wire.status {
        csr.status = Some(CsrStatus {
            conditions: each(&status.conditions, |wire| condition(wire, reader))?,
            issued: status.issued,
            certificates: each(status.certificate.as_slice(), |wire| certificate(wire, &csr, reader))?,
        });
    }
    Ok(csr)
}

fn condition(wire: &ConditionV1, reader: &Reader) -> Read<Condition> {
    Ok(Condition {
        kind: pick(CONDITIONS, wire.kind)?,
        reason: reader.text(wire.reason)?,
        message: reader.text(wire.message)?,
        updated: reader.when(wire.updated),
        transitioned: reader.when(wire.transitioned),
    })
}

/// Format 2 has the same values in another order.
fn certificate(wire: &CertificateV1, csr: &Csr, reader: &Reader) -> Read<Certificate> {
    let anchor = |&(start, end, needs_intermediate): &_| ((start, end), needs_intermediate);
    let reordered = certificates::Wire {
        identity: wire.identity.clone(),
        issuer: wire.issuer,
        may_serve: wire.may_serve,
        validity: wire.validity,
        anchors: wire.anchors.as_ref().map(|anchors| anchors.iter().map(anchor).collect()),
    };
    certificates::decode(&reordered, csr.decoded(), reader)
}
