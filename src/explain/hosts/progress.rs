//! How far a host got, in words.

use crate::diagnosis::Reached;
use crate::history::{ConfigFetch, FetchDoubt};

/// Completes "The input shows only that …".
pub fn last_shown(step: Reached) -> &'static str {
    match step {
        Reached::Machine => "its Machine exists",
        Reached::Instance => "its instance exists",
        Reached::Ignition => "it has its configuration",
        Reached::Kubelet => "its kubelet ran",
        Reached::Asked => "it asked for its client certificate",
        Reached::Registered => "it registered its Node",
        Reached::Ready => "it is Ready",
    }
}

/// Why the machine config servers' logs do not show whether it fetched its configuration.
pub fn fetch_doubt(fetch: &ConfigFetch) -> Option<String> {
    let ConfigFetch::CannotTell(doubt) = fetch else { return None };
    let why = match doubt {
        FetchDoubt::NotExpected => return None,
        FetchDoubt::NoLogs => "the input has no whole log of a machine config server",
        FetchDoubt::ServerMissing => "the input may lack the log of one machine config server",
        FetchDoubt::LogsBeginLater => "a machine config server's log begins after the Machine was made",
        FetchDoubt::AddressesHidden => "the machine config servers may see only a proxy's address",
        FetchDoubt::UnknownAddress => "a host asked for one from an address that no Machine lists",
    };
    Some(format!("Whether it fetched its configuration is not shown: {why}."))
}
