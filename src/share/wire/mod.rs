//! The formats of links. A released version never changes, and is read for ever.

pub mod v1;
