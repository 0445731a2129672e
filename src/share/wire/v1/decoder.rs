//! What every part of a format 1 payload is read with.

use super::payload::Payload;
use crate::share::wire::texts::Reader;

pub struct Decoder<'a> {
    pub payload: &'a Payload,
    pub reader: Reader<'a>,
}
