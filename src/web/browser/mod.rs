//! Thin wrappers over the browser's own interfaces.

pub mod dom;
pub mod host;
pub mod input;
pub mod output;
pub mod print;
