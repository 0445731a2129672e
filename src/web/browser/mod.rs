//! Thin wrappers over the browser's own interfaces.

pub mod dom;
pub mod host;
pub mod output;
pub mod print;
pub mod transfer;
