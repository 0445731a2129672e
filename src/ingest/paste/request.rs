//! A request on its own: PEM, base64, or the printout of `openssl req -text`.

use std::net::IpAddr;

use super::words::{FENCE, Words, is_base64};
use crate::evidence::identity::NODE_PREFIX;
use crate::evidence::{AltNames, Request, RequestBody, Subject};
use crate::ingest::pem;
use crate::ingest::text::{from, up_to};

const PEM_STARTS: [&str; 2] =
    ["-----BEGIN CERTIFICATE REQUEST-----", "-----BEGIN NEW CERTIFICATE REQUEST-----"];
/// The base64 of the first of those, as far as it does not depend on what follows.
const ENCODED_START: &str = "LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNU";
const REQUEST_HEADING: &str = "Certificate Request:";
pub const SUBJECT_LABELS: [&str; 2] = ["Subject:", "subject="];
pub const NAMES_HEADING: &str = "X509v3 Subject Alternative Name:";
/// An RSA-4096 request with many names is about 3 kB.
const REQUEST_BYTES: usize = 16_000;
/// A node's name has at most 253 characters.
const SUBJECT_BYTES: usize = 500;
const WRAPPED_LINES: usize = 100;
/// A printout shows its subject within this many words, or has none.
const WORDS_BEFORE_SUBJECT: usize = 60;

pub fn starts_encoded(text: &str) -> bool {
    PEM_STARTS.iter().any(|start| text.starts_with(start)) || text.starts_with(ENCODED_START)
}

/// Returns the request, unless it is damaged, and its length.
pub fn parse_encoded(text: &str) -> (Option<Request>, usize) {
    let text = up_to(text, REQUEST_BYTES);
    let Some(body) = PEM_STARTS.iter().find_map(|start| text.strip_prefix(start)) else {
        let (request, length) = unwrap_base64(text);
        return (request, length.max(ENCODED_START.len()));
    };
    let encoded = body.split('-').next().unwrap_or_default();
    // JSON and Go write newlines as escapes.
    let der = pem::decode_base64(&encoded.replace("\\n", "").replace('>', ""));
    let request = der.and_then(|der| decoded(pem::request_from_der(&der)));
    let length = text.len() - body.len() + if request.is_some() { encoded.len() } else { 0 };
    (request, length)
}

/// Joins the lines of wrapped base64 until they make a request.
pub fn unwrap_base64(text: &str) -> (Option<Request>, usize) {
    let mut end = 0;
    for _ in 0..WRAPPED_LINES {
        let rest = from(text, end).trim_ascii_start();
        let length = rest.bytes().take_while(|byte| is_base64(*byte)).count();
        if length == 0 || end > 0 && rest.starts_with(ENCODED_START) {
            break;
        }
        end = text.len() - rest.len() + length;
        if let Some(request) = decoded(pem::request(up_to(text, end))) {
            return (Some(request), end);
        }
    }
    (None, 0)
}

fn decoded(body: RequestBody) -> Option<Request> {
    if let RequestBody::Decoded(request) = body { Some(request) } else { None }
}

pub fn starts_printout(text: &str) -> bool {
    let is_node_subject =
        |rest| subject(rest).is_some_and(|(subject, _)| subject.common_name.starts_with(NODE_PREFIX));
    text.starts_with(REQUEST_HEADING)
        || text.starts_with(NAMES_HEADING)
        || after_subject_label(text).is_some_and(is_node_subject)
}

fn after_subject_label(text: &str) -> Option<&str> {
    SUBJECT_LABELS.iter().find_map(|label| text.strip_prefix(label))
}

/// Returns the request and the length of its printout.
pub fn parse_printout(text: &str) -> (Option<Request>, usize) {
    let mut request = Request::default();
    let mut words = Words::new(up_to(text, REQUEST_BYTES));
    let mut length = 1;
    for step in 0.. {
        let rest = words.rest().trim_ascii_start();
        if let Some(after_label) = after_subject_label(rest) {
            let Some((found, read)) = subject(after_label).filter(|_| request.subject.is_none()) else {
                break;
            };
            request.subject = Some(found);
            words.read += words.rest().len() - after_label.len() + read;
        } else if words.take_phrase(NAMES_HEADING) {
            request.names = alt_names(&mut words);
            length = words.read;
            break;
        } else if words.take_phrase("NIST CURVE:") {
            request.key_type = words.next().map(|curve| format!("ECDSA {curve}"));
        } else if words.take_phrase("Public Key Algorithm: rsaEncryption") {
            let bits = { words }.take(4).find_map(|word| word.strip_prefix('('));
            request.key_type = bits.map(|bits| format!("RSA {bits}"));
        } else {
            let is_over = |word| match request.subject {
                Some(_) => [FENCE, "$", "#", "Request:", "Signature"].contains(&word),
                None => step > WORDS_BEFORE_SUBJECT,
            };
            match words.next() {
                Some(word) if !is_over(word) && !rest.starts_with("oc ") => continue,
                _ => break,
            }
        }
        length = words.read;
    }
    let says_something = request.subject.is_some() || !request.names.is_empty();
    (Some(request).filter(|_| says_something), length)
}

/// `O = a, CN = b`, `O=a, CN=b` or `/O=a/CN=b`. Returns it with its length.
pub fn subject(text: &str) -> Option<(Subject, usize)> {
    let text = up_to(text, SUBJECT_BYTES);
    let mut subject = Subject::default();
    let mut rest = text;
    let mut read = 0;
    while let Some((key, _)) = up_to(rest.trim_start_matches([' ', ',', '/', '+']), 24).split_once('=')
        && key.trim_end().bytes().all(|byte| byte.is_ascii_alphabetic())
    {
        let value = rest.split_once('=')?.1.trim_start_matches([' ', '"']);
        let end = value.find([',', '/', ' ', '\n', '"', '`', '\\']).unwrap_or(value.len());
        match key.trim_end() {
            "CN" => up_to(value, end).clone_into(&mut subject.common_name),
            "O" => subject.organizations.push(up_to(value, end).to_owned()),
            _ => {}
        }
        rest = from(value, end);
        read = text.len() - rest.len();
    }
    (read > 0).then_some((subject, read))
}

/// `DNS:a, IP Address:10.0.0.1`
pub fn alt_names(words: &mut Words) -> AltNames {
    let mut names = AltNames::default();
    words.take_phrase("critical");
    loop {
        let mut ahead = *words;
        ahead.take_phrase("IP");
        let Some((kind, value)) = ahead.next().and_then(|word| word.trim_end_matches(',').split_once(':'))
        else {
            return names;
        };
        match kind {
            "DNS" => names.dns.push(value.to_owned()),
            // OpenSSL writes IPv6 addresses in full, and in upper case.
            "Address" | "IP" => {
                names.ips.push(value.parse::<IpAddr>().map_or(value.to_owned(), AltNames::ip_text))
            }
            "email" => names.emails.push(value.to_owned()),
            "URI" => names.uris.push(value.to_owned()),
            _ => return names,
        }
        *words = ahead;
    }
}
