//! The envelope of every format: `v<N>.` and, in base64url, a length, a checksum and a deflate stream.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};

use super::error::LinkError;

/// A case file is a link with this in place of the address.
pub const CASE_FILE_MARK: &str = "csrlens-case:";

/// Several times what 5,000 nodes with a day of pending requests need.
const MAX_INFLATED: usize = 32 << 20;
/// The length and the checksum, four bytes each.
const HEADER: usize = 8;
/// So many letters of base64 cover the length.
pub const LENGTH_LETTERS: usize = 8;

pub fn encode(version: u32, bytes: &[u8]) -> String {
    let mut deflater = DeflateEncoder::new(Vec::new(), Compression::best());
    // Writing to a vector cannot fail, and an empty stream would not pass the check that follows.
    let stream = deflater.write_all(bytes).and_then(|()| deflater.finish()).unwrap_or_default();
    let length = u32::try_from(stream.len()).unwrap_or(u32::MAX);
    let framed = [&length.to_le_bytes()[..], &checksum(&stream).to_le_bytes(), &stream].concat();
    format!("v{version}.{}", URL_SAFE_NO_PAD.encode(framed))
}

/// How many letters a payload has, by its own first ones.
pub fn stated_letters(letters: &[u8]) -> Result<usize, LinkError> {
    let start = URL_SAFE_NO_PAD.decode(letters.get(..LENGTH_LETTERS).ok_or(LinkError::CutOff)?);
    let length = start.ok().and_then(|bytes| bytes.first_chunk().map(|bytes| u32::from_le_bytes(*bytes)));
    let length = length.map(|length| length as usize).filter(|length| *length <= MAX_INFLATED);
    Ok(((HEADER + length.ok_or(LinkError::Damaged)?) * 4).div_ceil(3))
}

/// The deflate stream of the payload that these letters begin with, if it fits its checksum.
pub fn stream(letters: &[u8]) -> Result<Vec<u8>, LinkError> {
    let payload = letters.get(..stated_letters(letters)?).ok_or(LinkError::CutOff)?;
    let framed = URL_SAFE_NO_PAD.decode(payload).map_err(|_| LinkError::Damaged)?;
    let (header, stream) = framed.split_at_checked(HEADER).ok_or(LinkError::Damaged)?;
    let is_whole = header.ends_with(&checksum(stream).to_le_bytes());
    is_whole.then(|| stream.to_vec()).ok_or(LinkError::Damaged)
}

pub fn decode(letters: &[u8]) -> Result<Vec<u8>, LinkError> {
    let mut bytes = Vec::new();
    DeflateDecoder::new(&*stream(letters)?)
        .take(MAX_INFLATED as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|_| LinkError::Damaged)?;
    if bytes.len() > MAX_INFLATED { Err(LinkError::Oversized) } else { Ok(bytes) }
}

pub fn checksum(bytes: &[u8]) -> u32 {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bomb_is_refused() {
        let fragment = encode(1, &vec![0; MAX_INFLATED + 1]);
        assert_eq!(decode(&fragment.as_bytes()[3..]), Err(LinkError::Oversized));
    }
}
