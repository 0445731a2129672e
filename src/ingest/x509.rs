//! The only file that knows the X.509 parser. Where that is more lenient than Go, this follows Go.

use std::net::IpAddr;

use itertools::Itertools;
use x509_parser::asn1_rs::{BitString, Tag};
use x509_parser::oid_registry as oid;
use x509_parser::prelude::{
    AlgorithmIdentifier, AttributeTypeAndValue, FromDer, GeneralName, ParsedCriAttribute, ParsedExtension,
    SubjectPublicKeyInfo, X509Certificate, X509CertificationRequest, X509Extension, X509Name,
};

use crate::evidence::{
    AltNames, Certificate, PublicKey, Request, Signature, SignatureAlgorithm, Span, Subject, Time,
};

/// Decodes a PKCS#10 request, or says why Go would not.
pub fn request(der: &[u8]) -> Result<Request, &'static str> {
    let (rest, request) =
        X509CertificationRequest::from_der(der).map_err(|_| "its content is not a PKCS#10 request")?;
    if !rest.is_empty() {
        return Err("bytes follow the PKCS#10 structure");
    }
    let info = &request.certification_request_info;
    let extensions = info.iter_attributes().flat_map(|attribute| match attribute.parsed_attribute() {
        ParsedCriAttribute::ExtensionRequest(requested) => requested.extensions.as_slice(),
        _ => &[],
    });
    let extensions: Vec<&X509Extension> = extensions.collect();
    if !extensions.iter().map(|extension| extension.oid.as_bytes()).all_unique() {
        return Err("it requests an extension twice");
    }
    Ok(Request {
        subject: Some(subject(&info.subject)),
        names: alt_names(extensions)?,
        key_type: Some(key_type(&info.subject_pki)),
        key: public_key(&info.subject_pki),
        signature: signature(&request.signature_algorithm, info.raw, &request.signature_value),
    })
}

pub fn certificate(der: &[u8]) -> Option<Certificate> {
    let (_, certificate) = X509Certificate::from_der(der).ok().filter(|(rest, _)| rest.is_empty())?;
    let validity = certificate.validity();
    let usages = certificate.extended_key_usage().ok()?;
    Some(Certificate {
        subject: subject(certificate.subject()),
        issuer: subject(certificate.issuer()),
        validity: Span {
            start: Time::from_seconds(validity.not_before.timestamp()),
            end: Time::from_seconds(validity.not_after.timestamp()),
        },
        names: alt_names(certificate.extensions()).ok()?,
        may_serve: usages.is_none_or(|usages| usages.value.any || usages.value.server_auth),
        is_ca: certificate.is_ca(),
        raw_subject: certificate.subject().as_raw().to_vec(),
        raw_issuer: certificate.issuer().as_raw().to_vec(),
        key: public_key(certificate.public_key()),
        signature: signature(
            &certificate.signature_algorithm,
            certificate.tbs_certificate.as_ref(),
            &certificate.signature_value,
        ),
        attested_anchors: None,
    })
}

fn subject(name: &X509Name) -> Subject {
    Subject {
        common_name: name.iter_common_name().last().map(attribute_text).unwrap_or_default(),
        organizations: name.iter_organization().map(attribute_text).collect(),
    }
}

/// The parser's own `as_str` refuses the BMP and T.61 strings that Windows and old OpenSSL write.
fn attribute_text(attribute: &AttributeTypeAndValue) -> String {
    let value = attribute.attr_value();
    if value.tag() == Tag::BmpString {
        let units: Vec<u16> = value.data.as_chunks().0.iter().map(|pair| u16::from_be_bytes(*pair)).collect();
        String::from_utf16_lossy(&units)
    } else {
        String::from_utf8_lossy(value.data).into_owned()
    }
}

fn alt_names<'a>(
    extensions: impl IntoIterator<Item = &'a X509Extension<'a>>,
) -> Result<AltNames, &'static str> {
    const NOT_ASCII: &str = "a subject alternative name is not ASCII";
    let mut names = AltNames::default();
    let Some(extension) = extensions.into_iter().find(|e| e.oid == oid::OID_X509_EXT_SUBJECT_ALT_NAME) else {
        return Ok(names);
    };
    let ParsedExtension::SubjectAlternativeName(parsed) = extension.parsed_extension() else {
        return Err("its subject alternative names cannot be decoded");
    };
    let ascii = |text: &str| text.is_ascii().then(|| text.to_owned()).ok_or(NOT_ASCII);
    for name in &parsed.general_names {
        match name {
            GeneralName::DNSName(text) => names.dns.push(ascii(text)?),
            GeneralName::RFC822Name(text) => names.emails.push(ascii(text)?),
            GeneralName::URI(text) => names.uris.push(ascii(text)?),
            GeneralName::IPAddress(bytes) => names.ips.push(AltNames::ip_text(ip_address(bytes)?)),
            GeneralName::Invalid(Tag(1 | 2 | 6), _) => return Err(NOT_ASCII),
            _ => {}
        }
    }
    Ok(names)
}

fn ip_address(bytes: &[u8]) -> Result<IpAddr, &'static str> {
    <[u8; 4]>::try_from(bytes)
        .map(IpAddr::from)
        .or_else(|_| <[u8; 16]>::try_from(bytes).map(IpAddr::from))
        .map_err(|_| "an IP address is neither 4 nor 16 bytes long")
}

fn curve(key: &SubjectPublicKeyInfo) -> Option<&'static str> {
    let curve = key.algorithm.parameters.as_ref()?.as_oid().ok()?;
    [(oid::OID_EC_P256, "P-256"), (oid::OID_NIST_EC_P384, "P-384"), (oid::OID_NIST_EC_P521, "P-521")]
        .into_iter()
        .find_map(|(known, name)| (curve == known).then_some(name))
}

fn key_type(key: &SubjectPublicKeyInfo) -> String {
    match (key.parsed(), curve(key)) {
        (_, Some(curve)) => format!("ECDSA {curve}"),
        // The parser's `key_size` is a byte short unless the modulus has a leading zero byte.
        (Ok(x509_parser::public_key::PublicKey::RSA(rsa)), _) => {
            let modulus = rsa.modulus.iter().skip_while(|byte| **byte == 0);
            let unused = modulus.clone().next().map_or(0, |byte| byte.leading_zeros() as usize);
            format!("RSA {}", 8 * modulus.count() - unused)
        }
        _ if key.algorithm.algorithm == oid::OID_SIG_ED25519 => "Ed25519".to_owned(),
        _ => format!("OID {}", key.algorithm.algorithm),
    }
}

fn public_key(key: &SubjectPublicKeyInfo) -> Option<PublicKey> {
    let bytes = key.subject_public_key.data.to_vec();
    match curve(key) {
        Some("P-256") => Some(PublicKey::P256(bytes)),
        Some("P-384") => Some(PublicKey::P384(bytes)),
        _ => (key.algorithm.algorithm == oid::OID_PKCS1_RSAENCRYPTION).then_some(PublicKey::Rsa(bytes)),
    }
}

fn signature(identifier: &AlgorithmIdentifier, message: &[u8], value: &BitString) -> Option<Signature> {
    let (_, algorithm) = [
        (oid::OID_SIG_ECDSA_WITH_SHA256, SignatureAlgorithm::EcdsaSha256),
        (oid::OID_SIG_ECDSA_WITH_SHA384, SignatureAlgorithm::EcdsaSha384),
        (oid::OID_SIG_ECDSA_WITH_SHA512, SignatureAlgorithm::EcdsaSha512),
        (oid::OID_PKCS1_SHA256WITHRSA, SignatureAlgorithm::RsaSha256),
        (oid::OID_PKCS1_SHA384WITHRSA, SignatureAlgorithm::RsaSha384),
        (oid::OID_PKCS1_SHA512WITHRSA, SignatureAlgorithm::RsaSha512),
    ]
    .into_iter()
    .find(|(known, _)| *known == identifier.algorithm)?;
    Some(Signature { algorithm, message: message.to_vec(), value: value.data.to_vec() })
}
