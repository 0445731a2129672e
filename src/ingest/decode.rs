//! Finds requests and certificates wherever they are: in PEM, in base64 of PEM or DER, and as DER files.
//!
//! Only what parses as one of the two is taken from the text, so a private key beside it never is.

use std::ops::Range;

use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::Itertools;

use super::entry::{Content, Entry};
use super::limits::{self, Exceeded};
use super::paste::repair;
use super::text::{self, LineCounter, from, up_to};
use super::{pem, x509};
use crate::evidence::{Certificate, Decoded};

const BEGIN: &str = "-----BEGIN ";
const PKCS7: &str = "-----BEGIN PKCS7-----";
/// The identifier of signed data, with which a PKCS#7 bundle begins after its length.
const PKCS7_IDENTIFIER: &[u8] = b"\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07\x02";
/// Longer than words and hashes, and no longer than the lines into which base64 is wrapped.
const BASE64_LINE_BYTES: usize = 48;
/// A kubeconfig inside a Secret is base64 twice.
const LAYERS: usize = 3;

#[derive(Debug, Default)]
pub struct Found {
    pub items: Vec<Item>,
    pub private_keys: usize,
    /// The base64 in which a private key lies, in order. PEM shows its keys by their labels.
    pub hidden_keys: Vec<Range<usize>>,
    pub problems: Vec<String>,
}

#[derive(Debug)]
pub struct Item {
    pub line: u32,
    pub decoded: Decoded,
    /// As the approver's checks need it.
    pub certificate: Option<Certificate>,
}

/// Reads one entry for its requests and certificates alone.
pub fn decode(entry: Entry) -> Found {
    match entry.content {
        Content::File { data, cut, .. } => {
            let text = repair(as_text(data));
            let mut found = find(&text);
            found.problems.extend(unsupported_form(&text, found.items.is_empty()).map(str::to_owned));
            found.problems.extend(cut.map(|cause| format!("Only its start was read: {cause}.")));
            found
        }
        Content::Unreadable(cause) | Content::CutArchive(cause) => {
            Found { problems: vec![format!("It could not be read: {cause}.")], ..Found::default() }
        }
        Content::Skipped | Content::Unlisted(_) | Content::LongLog(..) | Content::Audit(..) => {
            Found::default()
        }
    }
}

/// Names a form that people take for a certificate, and says how to get one from it.
fn unsupported_form(text: &str, found_nothing: bool) -> Option<&'static str> {
    if text.contains(PKCS7) {
        Some(
            "PKCS#7 is not read. Convert it with `openssl pkcs7 -print_certs`, adding `-inform der` for a binary file.",
        )
    } else if found_nothing && text.contains("Subject Public Key Info:") {
        Some(
            "It is a printout of `openssl -text`, without the encoded form. Leave out `-noout`, or give the PEM file.",
        )
    } else {
        None
    }
}

pub fn find(text: &str) -> Found {
    let mut found = Found::default();
    found.scan(text, None, LAYERS);
    found
}

/// Whether a binary file begins with a request, a certificate or a bundle of them. Other DER, such as a key,
/// is not opened.
pub fn is_der(head: &[u8]) -> bool {
    // The first two are a sequence inside a sequence, and a key begins with a number.
    matches!(head, [0x30, 0x82, _, _, 0x30, ..] | [0x30, 0x81, _, 0x30, ..]) || is_pkcs7(head)
}

fn is_pkcs7(head: &[u8]) -> bool {
    matches!(head, [0x30, 0x82, _, _, content @ ..] if content.starts_with(PKCS7_IDENTIFIER))
}

/// The text of a file. DER becomes PEM, so that it can be read and shown like any other.
pub fn as_text(data: Vec<u8>) -> String {
    if is_pkcs7(&data) {
        return PKCS7.to_owned();
    } else if !is_der(&data) {
        return text::decode(data);
    }
    let block = |(decoded, der): (Decoded, &[u8])| {
        let label = if decoded.issue.is_some() { "CERTIFICATE" } else { pem::REQUEST_LABEL };
        let lines = der.chunks(48).map(|line| BASE64_STANDARD.encode(line)).join("\n");
        format!("{BEGIN}{label}-----\n{lines}\n-----END {label}-----\n")
    };
    let pem: String = structures(&data).map(block).collect();
    // The empty block is reported as cut off, where it is read.
    if pem.is_empty() { format!("{BEGIN}CERTIFICATE-----\n") } else { pem }
}

/// The certificates and requests that follow each other at the start of `der`.
fn structures(mut der: &[u8]) -> impl Iterator<Item = (Decoded, &[u8])> {
    std::iter::from_fn(move || {
        let (decoded, length) = x509::describe(der)?;
        Some((decoded, der.split_off(..length)?))
    })
}

impl Found {
    /// What is found inside base64 has the line of that base64.
    fn scan(&mut self, text: &str, outer_line: Option<u32>, layers: usize) {
        let mut lines = LineCounter::new(text, 1);
        let mut at = 0;
        while at < text.len() && self.items.len() <= limits::DECODED {
            let rest = from(text, at);
            let word = base64_length(rest);
            at += if let Some(block) = rest.strip_prefix(BEGIN) {
                BEGIN.len() + self.pem_block(block, outer_line.unwrap_or_else(|| lines.line_at(at)))
            } else if word >= BASE64_LINE_BYTES {
                let keys = self.private_keys;
                let length = self.base64(rest, outer_line.unwrap_or_else(|| lines.line_at(at)), layers);
                self.hidden_keys
                    .extend((outer_line.is_none() && self.private_keys > keys).then_some(at..at + length));
                length
            } else if rest.starts_with("\\n") {
                2
            } else {
                word.max(rest.chars().next().map_or(1, char::len_utf8))
            };
        }
        if outer_line.is_none() && self.items.len() > limits::DECODED {
            self.items.truncate(limits::DECODED);
            self.problems.push(format!("The rest was not read: {}.", Exceeded::Decoded));
        }
    }

    /// Reads what follows `-----BEGIN `, and returns its length.
    fn pem_block(&mut self, block: &str, line: u32) -> usize {
        let Some((label, _)) = up_to(block, 40).split_once("-----") else { return 0 };
        let start = label.len() + "-----".len();
        let body = from(block, start).split('-').next().unwrap_or_default();
        if label.contains("PRIVATE KEY") {
            self.private_keys += 1;
        } else if label.contains("CERTIFICATE") && !self.add(&bytes_of(body), line) {
            let what = if label.contains("REQUEST") { "request" } else { "certificate" };
            self.problems.push(format!("The {what} at line {line} is cut off or altered."));
            // What follows a block that was cut may be another.
            return start;
        }
        start + if label.contains("CERTIFICATE") { body.len() } else { 0 }
    }

    /// Reads base64 that may be wrapped, and returns its length.
    fn base64(&mut self, text: &str, line: u32, layers: usize) -> usize {
        let mut end = base64_length(text);
        let mut last = end;
        while last >= BASE64_LINE_BYTES && !from(text, end).starts_with('=') {
            let next =
                from(text, end).trim_start_matches("\\n").trim_start_matches([' ', '\t', '\n', '>', '#']);
            last = base64_length(next);
            end = if last > 0 { text.len() - next.len() + last } else { end };
        }
        let bytes = bytes_of(up_to(text, end));
        if !self.add(&bytes, line) && layers > 0 && bytes.iter().take(BASE64_LINE_BYTES).all(u8::is_ascii) {
            self.scan(&String::from_utf8_lossy(&bytes), Some(line), layers - 1);
        }
        end
    }

    /// Returns whether the bytes begin with a certificate or a request.
    fn add(&mut self, der: &[u8], line: u32) -> bool {
        let known = self.items.len();
        let item = |(decoded, der)| Item { line, decoded, certificate: x509::certificate(der) };
        self.items.extend(structures(der).map(item));
        self.items.len() > known
    }
}

fn is_base64(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b"+/".contains(byte)
}

fn base64_length(text: &str) -> usize {
    text.bytes().take_while(is_base64).count()
}

/// Decodes the base64 among line breaks, their escapes and quote marks. A word that follows it does no harm.
fn bytes_of(text: &str) -> Vec<u8> {
    let plain = text.replace("\\n", "").replace("\\r", "").replace("\\u002B", "+");
    let mut letters: String = plain.bytes().filter(is_base64).map(char::from).collect();
    if letters.len() % 4 == 1 {
        letters.pop();
    }
    pem::decode_base64(&letters).unwrap_or_default()
}
