//! Each host over time: its requests, its certificates and its errors.

pub(super) mod ageing;
pub(super) mod expiries;
pub(super) mod kubelet;
pub(super) mod membership;
pub(super) mod symptoms;
pub(super) mod ties;
pub(super) mod unserved;
