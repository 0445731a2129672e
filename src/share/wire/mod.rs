//! What the formats of links have in common, and the reader of format 1. A released format never changes,
//! and is read for ever.

pub mod screen;
pub mod tables;
pub mod texts;
pub mod v1;
pub mod vocabulary;
