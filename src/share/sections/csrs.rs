//! CSRs, those that were deleted included.

use std::collections::HashMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::certificates::{self, WireNames, WireSubject};
use super::section::{Observed, Section};
use super::uids::Uids;
use crate::approvers::restate_denial;
use crate::evidence::identity::{SERVER_AUTH, SERVING_SIGNER};
use crate::evidence::{
    Condition, Csr, CsrStatus, Duration, Evidence, Fact, Observation, Origin, Request, RequestBody,
};
use crate::history::History;
use crate::share::part::Part;
use crate::share::pseudonyms::{Pseudonyms, sentence};
use crate::share::wire::tables::{CONDITIONS, FORMS};
use crate::share::wire::texts::{Ago, CsrStep, Read, Reader, Text, TextWriter, Variant, choice, each, pick};

pub struct Csrs;

/// What many CSRs have in common stands together, where compression finds it.
#[derive(Serialize, Deserialize)]
pub struct Wire {
    name: CsrStep,
    uid: Option<Text>,
    form: Variant,
    signer: Option<Text>,
    groups: Option<Vec<Text>>,
    usages: Option<Vec<Text>>,
    requester: Option<Text>,
    request: WireRequest,
    age_seconds: Option<i64>,
    created: Option<Ago>,
    status: Option<WireStatus>,
}

/// Format 1 has the first three variants.
#[derive(Serialize, Deserialize)]
pub enum WireRequest {
    NotShown,
    Malformed(Text),
    Decoded(WireDecoded),
    AskingForPowers(WireDecoded),
}

#[derive(Serialize, Deserialize)]
pub struct WireDecoded {
    subject: Option<WireSubject>,
    names: WireNames,
    key_type: Option<Text>,
}

#[derive(Serialize, Deserialize)]
struct WireStatus {
    issued: Option<bool>,
    conditions: Vec<WireCondition>,
    certificate: Option<certificates::Wire>,
}

#[derive(Serialize, Deserialize)]
struct WireCondition {
    kind: Variant,
    reason: Text,
    message: Text,
    /// In seconds after the CSR's creation, or else after the epoch.
    updated: Option<i64>,
    transitioned: Option<i64>,
}

impl Section for Csrs {
    const TAG: u8 = 4;
    type Item = Csr;
    type Wire = Wire;

    fn observations(evidence: &Evidence) -> &[Observation<Csr>] {
        &evidence.csrs
    }

    fn fact(csr: Csr) -> Fact {
        Fact::Csr(Box::new(csr))
    }

    fn select(part: &Part) -> Observed<Csr> {
        let history = part.history();
        let selected = copies(part);
        let selected =
            selected.iter().unique_by(|(at, csr)| (*at, &csr.name, &csr.uid, &csr.origin)).collect_vec();
        let uids = Uids::new(selected.iter().map(|(_, csr)| (&*csr.name, csr.uid.as_deref())));
        let select =
            |csr: &Csr| Csr { uid: uids.of(&csr.name, csr.uid.as_deref()), ..attested(csr, history) };
        selected.iter().map(|(snapshot, csr)| (*snapshot, select(csr))).collect()
    }

    fn redact(csr: &Csr, names: &mut Pseudonyms) -> Csr {
        Csr {
            name: names.csr(&csr.name),
            uid: csr.uid.clone(),
            form: csr.form,
            origin: Origin::default(),
            created: csr.created,
            age: csr.age,
            signer: csr.signer.as_deref().map(|signer| names.word("signer", signer)),
            requester: csr.requester.as_deref().map(|user| names.identity(user)),
            groups: csr.groups.as_deref().map(|groups| names.words("group", groups)),
            usages: csr.usages.as_deref().map(|usages| names.words("usage", usages)),
            request: redact_request(&csr.request, names),
            status: csr.status.as_ref().map(|status| redact_status(status, names)),
        }
    }

    fn encode(csr: &Csr, writer: &mut TextWriter) -> Wire {
        Wire {
            name: writer.csr(&csr.name),
            uid: writer.maybe(csr.uid.as_deref()),
            form: choice(FORMS, &csr.form),
            signer: writer.maybe(csr.signer.as_deref()),
            groups: csr.groups.as_deref().map(|groups| writer.list(groups)),
            usages: csr.usages.as_deref().map(|usages| writer.list(usages)),
            requester: writer.maybe(csr.requester.as_deref()),
            request: match &csr.request {
                RequestBody::NotShown => WireRequest::NotShown,
                RequestBody::Malformed(why) => WireRequest::Malformed(writer.text(why)),
                RequestBody::Decoded(request) if request.asks_for_powers => {
                    WireRequest::AskingForPowers(encode_request(request, writer))
                }
                RequestBody::Decoded(request) => WireRequest::Decoded(encode_request(request, writer)),
            },
            age_seconds: csr.age.map(Duration::seconds),
            created: writer.when(csr.created),
            status: csr.status.as_ref().map(|status| encode_status(status, csr, writer)),
        }
    }

    fn decode(wire: &Wire, reader: &Reader) -> Read<Csr> {
        let csr = Csr {
            name: reader.csr(wire.name)?,
            uid: reader.maybe(wire.uid)?,
            form: pick(FORMS, wire.form)?,
            origin: Origin::default(),
            created: reader.when(wire.created),
            age: wire.age_seconds.map(Duration::from_seconds),
            signer: reader.maybe(wire.signer)?,
            requester: reader.maybe(wire.requester)?,
            groups: wire.groups.as_deref().map(|groups| reader.list(groups)).transpose()?,
            usages: wire.usages.as_deref().map(|usages| reader.list(usages)).transpose()?,
            request: wire.request.decode(reader)?,
            status: None,
        };
        let status = wire.status.as_ref().map(|status| decode_status(status, wire.created, &csr, reader));
        Ok(Csr { status: status.transpose()?, ..csr })
    }
}

/// The copies of each of the part's CSRs, some perhaps twice. Many CSRs may share a name, or have none.
fn copies(part: &Part) -> Observed<Csr> {
    let all = || part.history().evidence.csrs.iter();
    let grouped = |with_uid: bool| {
        all().into_group_map_by(|copy| (&*copy.name, copy.uid.as_deref().filter(|_| with_uid)))
    };
    let (mut by_name, mut by_uid) = (grouped(false), grouped(true));
    let bare: HashMap<_, _> =
        all().rev().filter(|copy| copy.name.is_empty()).map(|copy| (&copy.origin, copy.snapshot)).collect();
    let mut selected = Vec::new();
    for (at, object) in part.csrs.iter().filter_map(|csr| csr.object()).enumerate() {
        let name = &*object.name;
        if name.is_empty() {
            // Without its key, only a number keeps a bare request apart from another like it.
            let numbered = Csr { uid: Some(at.to_string()), ..object.clone() };
            selected.extend(bare.get(&object.origin).map(|snapshot| (*snapshot, numbered)));
            continue;
        }
        let mut namesakes = by_name.get(&(name, None)).into_iter().flatten();
        let takes_all = part.is_whole() || namesakes.all(|copy| copy.uid.is_none() || copy.uid == object.uid);
        let own = if takes_all {
            by_name.remove(&(name, None))
        } else {
            by_uid.remove(&(name, object.uid.as_deref()))
        };
        selected.extend(own.into_iter().flatten().map(|copy| (copy.snapshot, Csr::clone(copy))));
    }
    selected
}

/// Only the chain of a serving certificate is ever verified.
fn attested(csr: &Csr, history: &History) -> Csr {
    let serves = csr.signer.as_deref() == Some(SERVING_SIGNER)
        || csr.usages.iter().flatten().any(|usage| usage == SERVER_AUTH);
    let leaf = csr
        .certificates()
        .split_first()
        .map(|(leaf, rest)| if serves { certificates::attested(leaf, rest, history) } else { leaf.clone() });
    let status =
        csr.status.clone().map(|status| CsrStatus { certificates: leaf.into_iter().collect(), ..status });
    Csr { status, ..csr.clone() }
}

fn redact_request(request: &RequestBody, names: &mut Pseudonyms) -> RequestBody {
    match request {
        RequestBody::NotShown => RequestBody::NotShown,
        RequestBody::Malformed(why) => RequestBody::Malformed(sentence(why)),
        RequestBody::Decoded(request) => RequestBody::Decoded(Request {
            subject: request.subject.as_ref().map(|subject| certificates::redact_subject(subject, names)),
            names: certificates::redact_names(&request.names, names),
            key_type: request.key_type.as_deref().map(|key| names.word("key", key)),
            asks_for_powers: request.asks_for_powers,
            details: None,
            key: None,
            signature: None,
        }),
    }
}

fn redact_status(status: &CsrStatus, names: &mut Pseudonyms) -> CsrStatus {
    let condition = |condition: &Condition| Condition {
        kind: condition.kind,
        reason: names.word("reason", &condition.reason),
        message: restate_denial(condition, |value| names.name(value))
            .unwrap_or_else(|| sentence(&condition.message)),
        updated: condition.updated,
        transitioned: condition.transitioned,
    };
    CsrStatus {
        conditions: status.conditions.iter().map(condition).collect(),
        issued: status.issued,
        certificates: status.certificates.iter().map(|issued| certificates::redact(issued, names)).collect(),
    }
}

fn encode_request(request: &Request, writer: &mut TextWriter) -> WireDecoded {
    WireDecoded {
        subject: request.subject.as_ref().map(|subject| certificates::encode_subject(subject, writer)),
        names: certificates::encode_names(&request.names, writer),
        key_type: writer.maybe(request.key_type.as_deref()),
    }
}

impl WireRequest {
    pub fn decode(&self, reader: &Reader) -> Read<RequestBody> {
        let wire = match self {
            Self::NotShown => return Ok(RequestBody::NotShown),
            Self::Malformed(why) => return reader.text(*why).map(RequestBody::Malformed),
            Self::Decoded(wire) | Self::AskingForPowers(wire) => wire,
        };
        let subject = wire.subject.as_ref().map(|subject| certificates::decode_subject(subject, reader));
        Ok(RequestBody::Decoded(Request {
            subject: subject.transpose()?,
            names: certificates::decode_names(&wire.names, reader)?,
            key_type: reader.maybe(wire.key_type)?,
            asks_for_powers: matches!(self, Self::AskingForPowers(_)),
            ..Request::default()
        }))
    }
}

fn encode_status(status: &CsrStatus, csr: &Csr, writer: &mut TextWriter) -> WireStatus {
    let created = writer.when(csr.created).unwrap_or_default();
    let condition = |condition: &Condition| WireCondition {
        kind: choice(CONDITIONS, &condition.kind),
        reason: writer.text(&condition.reason),
        message: writer.text(&condition.message),
        updated: writer.when(condition.updated).map(|ago| created.saturating_sub(ago)),
        transitioned: writer.when(condition.transitioned).map(|ago| created.saturating_sub(ago)),
    };
    WireStatus {
        issued: status.issued,
        conditions: status.conditions.iter().map(condition).collect(),
        certificate: status
            .certificates
            .first()
            .map(|leaf| certificates::encode(leaf, csr.decoded(), writer)),
    }
}

fn decode_status(wire: &WireStatus, created: Option<Ago>, csr: &Csr, reader: &Reader) -> Read<CsrStatus> {
    let time = |after: Option<i64>| {
        reader.when(after.map(|after| created.unwrap_or_default().saturating_sub(after)))
    };
    let condition = |condition: &WireCondition| {
        Ok(Condition {
            kind: pick(CONDITIONS, condition.kind)?,
            reason: reader.text(condition.reason)?,
            message: reader.text(condition.message)?,
            updated: time(condition.updated),
            transitioned: time(condition.transitioned),
        })
    };
    Ok(CsrStatus {
        conditions: each(&wire.conditions, condition)?,
        issued: wire.issued,
        certificates: each(wire.certificate.as_slice(), |leaf| {
            certificates::decode(leaf, csr.decoded(), reader)
        })?,
    })
}
