//! Subjects, alternative names and certificates, without keys or signatures.

use serde::{Deserialize, Serialize};

use crate::approval::anchors;
use crate::evidence::{AltNames, Anchor, Certificate, ClusterFact, Request, Subject};
use crate::history::History;
use crate::share::error::LinkError;
use crate::share::pseudonyms::{Pseudonyms, sentence};
use crate::share::wire::texts::{Ago, Read, Reader, Text, TextWriter};

/// A common name and the organizations.
pub type WireSubject = (Text, Vec<Text>);
/// DNS names, IP addresses, email addresses and URIs.
pub type WireNames = [Vec<Text>; 4];

#[derive(Serialize, Deserialize)]
pub struct Wire {
    /// `None` when they are the request's.
    pub identity: Option<(WireSubject, WireNames)>,
    pub issuer: Text,
    pub may_serve: bool,
    pub validity: (Ago, Ago),
    /// When each chain is valid, and whether it needs an intermediate.
    pub anchors: Option<Vec<((Ago, Ago), bool)>>,
}

/// The recipient cannot verify a chain without signatures, so the sender attests those that it found.
pub fn attested(leaf: &Certificate, intermediates: &[Certificate], history: &History) -> Certificate {
    let bundle =
        history.fact(|fact| if let ClusterFact::KubeletCa(bundle) = fact { Some(bundle) } else { None });
    let chains = bundle.map(|(bundle, _)| anchors(leaf, intermediates, bundle));
    Certificate { attested_anchors: chains, ..leaf.clone() }
}

pub fn redact(certificate: &Certificate, names: &mut Pseudonyms) -> Certificate {
    Certificate {
        subject: redact_subject(&certificate.subject, names),
        issuer: Subject { common_name: sentence(&certificate.issuer.common_name), organizations: Vec::new() },
        names: redact_names(&certificate.names, names),
        may_serve: certificate.may_serve,
        attested_anchors: certificate.attested_anchors.clone(),
        ..Certificate::blank(certificate.validity)
    }
}

pub fn redact_subject(subject: &Subject, names: &mut Pseudonyms) -> Subject {
    Subject {
        common_name: names.identity(&subject.common_name),
        organizations: names.words("group", &subject.organizations),
    }
}

pub fn redact_names(all: &AltNames, names: &mut Pseudonyms) -> AltNames {
    let [dns, ips, emails, uris] = [&all.dns, &all.ips, &all.emails, &all.uris].map(|list| names.names(list));
    AltNames { dns, ips, emails, uris }
}

/// `request` is the one that it was issued for, if that is shared too.
pub fn encode(certificate: &Certificate, request: Option<&Request>, writer: &mut TextWriter) -> Wire {
    let Certificate { subject, names, .. } = certificate;
    let as_requested =
        request.is_some_and(|request| request.subject.as_ref() == Some(subject) && request.names == *names);
    let anchor = |anchor: &Anchor| (writer.span(anchor.validity), anchor.needs_intermediate);
    Wire {
        anchors: certificate.attested_anchors.as_ref().map(|anchors| anchors.iter().map(anchor).collect()),
        identity: (!as_requested).then(|| (encode_subject(subject, writer), encode_names(names, writer))),
        issuer: writer.text(&certificate.issuer.common_name),
        may_serve: certificate.may_serve,
        validity: writer.span(certificate.validity),
    }
}

pub fn encode_subject(subject: &Subject, writer: &mut TextWriter) -> WireSubject {
    (writer.text(&subject.common_name), writer.list(&subject.organizations))
}

pub fn encode_names(names: &AltNames, writer: &mut TextWriter) -> WireNames {
    [&names.dns, &names.ips, &names.emails, &names.uris].map(|list| writer.list(list))
}

pub fn decode(wire: &Wire, request: Option<&Request>, reader: &Reader) -> Read<Certificate> {
    let (subject, names) = match (&wire.identity, request) {
        (Some((subject, names)), _) => (decode_subject(subject, reader)?, decode_names(names, reader)?),
        (None, Some(Request { subject: Some(subject), names, .. })) => (subject.clone(), names.clone()),
        (None, _) => return Err(LinkError::Damaged),
    };
    let anchor =
        |&(validity, needs_intermediate): &_| Anchor { validity: reader.span(validity), needs_intermediate };
    Ok(Certificate {
        subject,
        names,
        issuer: Subject { common_name: reader.text(wire.issuer)?, organizations: Vec::new() },
        may_serve: wire.may_serve,
        attested_anchors: wire.anchors.as_ref().map(|anchors| anchors.iter().map(anchor).collect()),
        ..Certificate::blank(reader.span(wire.validity))
    })
}

pub fn decode_subject((common_name, organizations): &WireSubject, reader: &Reader) -> Read<Subject> {
    Ok(Subject { common_name: reader.text(*common_name)?, organizations: reader.list(organizations)? })
}

pub fn decode_names(wire: &WireNames, reader: &Reader) -> Read<AltNames> {
    let [dns, ips, emails, uris] = wire.each_ref().map(|list| reader.list(list));
    Ok(AltNames { dns: dns?, ips: ips?, emails: emails?, uris: uris? })
}
