//! Opens a link of any format.

use super::contents::Opened;
use super::error::LinkError;
use super::find::{Fragment, find};
use super::wire::v1;
use super::{codec, encode};

/// Opens the first link in a text, or the contents of a case file.
pub fn open(text: &[u8]) -> Result<Opened, LinkError> {
    let Fragment { version, letters } = find(text).into_iter().next().ok_or(LinkError::NotALink)?;
    let decode = match version {
        v1::VERSION => v1::decode,
        encode::VERSION => encode::decode,
        newer => return Err(LinkError::Newer(newer)),
    };
    decode(&codec::decode(&letters)?, letters.len())
}

/// A case file of each format, with any bytes as its payload.
#[cfg(fuzzing)]
pub fn seal(payload: &[u8]) -> [String; 2] {
    [v1::VERSION, encode::VERSION]
        .map(|version| format!("{}#{}", codec::CASE_FILE_MARK, codec::encode(version, payload)))
}
