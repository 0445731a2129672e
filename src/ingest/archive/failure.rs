//! Says why reading stopped.

use std::io;

use crate::ingest::limits::Exceeded;
use crate::ingest::text;

pub fn exceeded(error: &io::Error) -> Option<Exceeded> {
    error.get_ref()?.downcast_ref().copied()
}

pub fn cause(error: &io::Error) -> String {
    match exceeded(error) {
        Some(limit) => limit.to_string(),
        None if error.kind() == io::ErrorKind::Unsupported => text::printable(&error.to_string()),
        None if error.kind() == io::ErrorKind::UnexpectedEof || error.to_string().contains("EOF") => {
            "it is cut off, as after an interrupted download or with a split part missing".to_owned()
        }
        None => format!("it is damaged or cut off ({})", text::printable(&error.to_string())),
    }
}
