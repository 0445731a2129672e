//! How each host is doing, whether or not it has made a request.

pub(super) mod aliases;
pub(super) mod change;
mod currency;
mod detectors;
mod facts;
pub(super) mod findings;
pub(super) mod nodes;
mod patience;
pub(super) mod reached;
mod roster;
pub(super) mod situation;
pub(super) mod steps;
pub(super) mod strays;
mod stuck;
pub(super) mod symptoms;
