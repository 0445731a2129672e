//! The envelope of every version: `#v<N>.` and, in base64url, a length, a checksum and a deflate stream.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};

/// A case file is a link with this in place of the address.
pub const CASE_FILE_MARK: &str = "csrlens-case:";

/// Several times what 5,000 nodes with a day of pending requests need.
pub const MAX_INFLATED: usize = 32 << 20;
/// The largest payload as text, even in UTF-16.
pub const MAX_LINK_TEXT: u64 = 3 * MAX_INFLATED as u64;
/// The length and the checksum, four bytes each. Twelve characters of base64 cover them.
const HEADER: usize = 8;
const HEADER_CHARS: usize = 12;

#[derive(Debug, thiserror::Error, PartialEq, Eq)]
pub enum LinkError {
    #[error("this is not a csrlens link or case file")]
    NotALink,
    #[error("the link is cut off: it was shortened on its way, so ask for it again, or for the case file")]
    CutOff,
    #[error("the link is damaged: it was changed on its way, so ask for it again, or for the case file")]
    Damaged,
    #[error("the link is too large: it holds more than csrlens will open")]
    Oversized,
    #[error("the link was made by a newer csrlens (format {0}); open it with the latest version")]
    Newer(u32),
    #[error("its pseudonyms would be taken for those of the other link; open one redacted link at a time")]
    SecondRedacted,
}

pub fn encode(version: u32, bytes: &[u8]) -> String {
    let mut deflater = DeflateEncoder::new(Vec::new(), Compression::best());
    // Writing to a vector cannot fail, and an empty stream would not pass the check that follows.
    let stream = deflater.write_all(bytes).and_then(|()| deflater.finish()).unwrap_or_default();
    let length = u32::try_from(stream.len()).unwrap_or(u32::MAX);
    let framed = [&length.to_le_bytes()[..], &checksum(&stream).to_le_bytes(), &stream].concat();
    format!("v{version}.{}", URL_SAFE_NO_PAD.encode(framed))
}

/// Whether these first bytes of a paste or file are a link or a case file.
pub fn is_shared(head: &[u8]) -> bool {
    split(head).is_some()
}

pub fn version(input: &[u8]) -> Result<u32, LinkError> {
    split(input).map(|(version, _)| version).ok_or(LinkError::NotALink)
}

/// The version and what follows it. Dropping zero and high bytes undoes a byte order mark and UTF-16.
fn split(input: &[u8]) -> Option<(u32, String)> {
    let text: String =
        input.iter().filter(|byte| (1..128).contains(*byte)).map(|byte| char::from(*byte)).collect();
    let (address, fragment) = text.trim_start().split_once("#v")?;
    let (version, payload) = fragment.split_once('.')?;
    let is_address = !address.contains(char::is_whitespace) && !address.starts_with(['{', '[']);
    // "#v1.2" at the top of a file is a comment.
    let is_payload = !payload
        .split_whitespace()
        .next()
        .is_some_and(|word| word.contains('.') && word.len() < HEADER_CHARS)
        && (!address.is_empty() || payload.len() >= HEADER_CHARS);
    Some((version.parse().ok().filter(|_| is_address && is_payload)?, payload.to_owned()))
}

pub fn decode(input: &[u8]) -> Result<Vec<u8>, LinkError> {
    let (_, payload) = split(input).ok_or(LinkError::NotALink)?;
    // Mail wraps and quotes long lines, and a ticket may add text after the link.
    let letters = payload.bytes().filter(|byte| !byte.is_ascii_whitespace() && *byte != b'>');
    let is_base64 = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_".contains(byte);
    let (letters, clean) = (letters.clone().collect::<Vec<_>>(), letters.take_while(is_base64).count());
    let take = |count: usize| match letters.get(..count) {
        Some(text) => URL_SAFE_NO_PAD.decode(text).map_err(|_| LinkError::Damaged),
        None if letters.iter().skip(clean).filter(|byte| is_base64(byte)).count() > HEADER_CHARS => {
            Err(LinkError::Damaged)
        }
        None => Err(LinkError::CutOff),
    };
    let header = take(HEADER_CHARS)?;
    let number = |at: usize| {
        header
            .get(at..at + 4)
            .and_then(|bytes| bytes.try_into().ok())
            .map(u32::from_le_bytes)
            .ok_or(LinkError::Damaged)
    };
    let length = number(0)? as usize;
    if length > MAX_INFLATED {
        return Err(LinkError::Damaged);
    }
    let framed = take(((HEADER + length) * 4).div_ceil(3))?;
    let stream =
        framed.get(HEADER..).filter(|stream| Ok(checksum(stream)) == number(4)).ok_or(LinkError::Damaged)?;
    let mut bytes = Vec::new();
    DeflateDecoder::new(stream)
        .take(MAX_INFLATED as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|_| LinkError::Damaged)?;
    if bytes.len() > MAX_INFLATED { Err(LinkError::Oversized) } else { Ok(bytes) }
}

fn checksum(bytes: &[u8]) -> u32 {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn link(bytes: &[u8]) -> String {
        format!("https://example.com/csrlens.html#{}", encode(1, bytes))
    }

    fn noise() -> Vec<u8> {
        let mut random = fastrand::Rng::with_seed(1);
        std::iter::repeat_with(|| random.u8(..)).take(300).collect()
    }

    #[test]
    fn a_link_survives_wrapping_quoting_and_utf16() {
        let link = link(&noise());
        let (start, end) = link.split_at(120);
        let utf16: Vec<u8> =
            [0xff, 0xfe].into_iter().chain(link.bytes().flat_map(|byte| [byte, 0])).collect();
        for saved in [format!("{start}\r\n> {end}. Thanks").into_bytes(), utf16] {
            assert_eq!(decode(&saved), Ok(noise()));
        }
    }

    #[test]
    fn every_shortening_is_called_cut_off() {
        let link = link(&noise());
        for end in link.find("#v1.").unwrap() + 4..link.len() {
            assert_eq!(decode(&link.as_bytes()[..end]), Err(LinkError::CutOff), "at {end}");
        }
    }

    #[test]
    fn every_change_after_the_length_is_called_damage() {
        let link = link(&noise()).into_bytes();
        for at in link.len() - 400..link.len() {
            let mut changed = link.clone();
            changed[at] = if changed[at] == b'A' { b'Q' } else { b'A' };
            assert_eq!(decode(&changed), Err(LinkError::Damaged), "at {at}");
        }
    }

    #[test]
    fn a_bomb_is_refused() {
        assert_eq!(decode(link(&vec![0; MAX_INFLATED + 1]).as_bytes()), Err(LinkError::Oversized));
    }

    #[test]
    fn ordinary_files_are_not_links() {
        for text in [
            "#v1.2.3 of my notes\nkind: Node",
            "see https://a.example/#v1.AAAAAAAAAAAAAAAA",
            "{\"a\":\"#v1.AAAAAAAAAAAAAAAA\"}",
        ] {
            assert!(!is_shared(text.as_bytes()), "{text}");
        }
    }
}
