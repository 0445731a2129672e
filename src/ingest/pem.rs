//! PEM and its base64 wrapping, read as Go reads them.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use itertools::Itertools;

use super::x509;
use crate::evidence::{Certificate, RequestBody, lines_with_ends};

pub const REQUEST_LABEL: &str = "CERTIFICATE REQUEST";
/// Shorter than any request, and longer than words such as `REDACTED`, which are valid base64.
const PLACEHOLDER_BYTES: usize = 40;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// Decodes base64, whatever white space is in it.
pub fn decode_base64(text: &str) -> Option<Vec<u8>> {
    BASE64.decode(text).ok().or_else(|| BASE64.decode(text.split_ascii_whitespace().collect::<String>()).ok())
}

/// The label and content of each well-formed block. Like Go, it passes over the others.
fn blocks(text: &str) -> impl Iterator<Item = (&str, Vec<u8>)> {
    let mut open: Option<(&str, String)> = None;
    lines_with_ends(text).map(str::trim_ascii_end).filter_map(move |line| {
        let boundary = |word: &str| line.strip_prefix(word)?.strip_suffix("-----");
        if let Some(label) = boundary("-----BEGIN ") {
            open = Some((label, String::new()));
        } else if line.starts_with("-----END ") {
            let (label, body) = open.take().filter(|(label, _)| boundary("-----END ") == Some(label))?;
            return Some((label, decode_base64(&body)?));
        } else if let Some((_, body)) = &mut open
            && !(body.is_empty() && line.contains(':'))
        {
            body.push_str(line);
        }
        None
    })
}

/// Reads a CSR's `spec.request`.
pub fn request(encoded: &str) -> RequestBody {
    let Some(bytes) = decode_base64(encoded) else { return RequestBody::NotShown };
    let is_word = encoded.len() < PLACEHOLDER_BYTES && !bytes.is_ascii();
    if is_word || !encoded.is_empty() && encoded.bytes().all_equal() {
        return RequestBody::NotShown;
    }
    match blocks(&String::from_utf8_lossy(&bytes)).next() {
        Some((REQUEST_LABEL, der)) => request_from_der(&der),
        Some(_) => RequestBody::Malformed(format!("its first PEM block is not labelled {REQUEST_LABEL}")),
        None if bytes.is_empty() => RequestBody::Malformed("it is empty".to_owned()),
        None => RequestBody::Malformed("it holds no complete PEM block".to_owned()),
    }
}

pub fn request_from_der(der: &[u8]) -> RequestBody {
    x509::request(der).map_or_else(|reason| RequestBody::Malformed(reason.to_owned()), RequestBody::Decoded)
}

/// The certificates that parse, in order.
pub fn certificates(text: &str) -> Vec<Certificate> {
    blocks(text)
        .filter(|(label, _)| *label == "CERTIFICATE")
        .filter_map(|(_, der)| x509::certificate(&der))
        .collect()
}

/// Reads a CSR's `status.certificate`.
pub fn encoded_certificates(encoded: &str) -> Vec<Certificate> {
    certificates(&String::from_utf8_lossy(&decode_base64(encoded).unwrap_or_default()))
}
