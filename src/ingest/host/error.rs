//! The kind of an error, its values, and the few words of it that are worth quoting.

use itertools::Itertools;

use super::line::HostLine;
use crate::evidence::{ErrorKind, HostError};
use crate::ingest::symptom::{certificate_times, is_host_name, last_endpoint};
use crate::ingest::text::up_to;

const QUOTE_BYTES: usize = 240;
/// The first that fits is taken, so the particular come before the general.
const KINDS: [(ErrorKind, &[&str]); 18] = [
    (ErrorKind::NoCertificateYet, &["server is responsive, exiting"]),
    (ErrorKind::CgroupsNotReady, &["missing controllers: cpuset"]),
    (ErrorKind::UnknownAuthority, &["unknown authority", "x509: certificate signed by"]),
    (ErrorKind::NoIpSans, &["any ip sans", "x509: cannot validate certificate for"]),
    (ErrorKind::WrongName, &["certificate is valid for", "not valid for any names", "legacy common name"]),
    (ErrorKind::ExpiredOrNotYetValid, &["x509: certificate has expired"]),
    (
        ErrorKind::Proxy,
        &[
            "proxyconnect",
            "proxy authentication required",
            "gave http response",
            "not look like a tls handshake",
        ],
    ),
    (ErrorKind::CannotResolve, &["no such host", ": lookup ", "name resolution", "server misbehaving"]),
    (ErrorKind::ConnectionRefused, &["connection refused"]),
    (ErrorKind::NoRoute, &["no route to host", "network is unreachable", "host is down"]),
    (ErrorKind::Unauthorized, &["unauthorized", "provide credentials", "authentication required"]),
    (ErrorKind::Forbidden, &["forbidden", "signing request: user \"", "access to the resource is denied"]),
    (
        ErrorKind::TimedOut,
        &[
            "i/o timeout",
            "timed out",
            "deadline exceeded",
            "timeout exceeded",
            "handshake timeout",
            "timeout awaiting",
        ],
    ),
    (ErrorKind::ConnectionClosed, &[": eof", "unexpected eof", "connection reset", "connection lost"]),
    (ErrorKind::ServerError, &["internal server error", "service unavailable", "bad gateway"]),
    (ErrorKind::Missing, &["no such file", "manifest unknown", "result: not found", "getting credentials"]),
    (
        ErrorKind::BadConfiguration,
        &[
            "unknown flag",
            "kubelet flag",
            "invalid configuration",
            "kubelet config",
            "swap on",
            "cgroup driver",
            "cgroup v1",
        ],
    ),
    (ErrorKind::DependencyFailed, &["dependency failed", "result 'dependency'", "dependency job"]),
];
/// The fields that a structured line puts after its error.
const LATER_FIELDS: [&str; 7] =
    ["\" node=", "\" logger=", "\" interval=", "\" pod=", "\" event=", "\" reflector=", "\" path="];

pub fn of(line: &HostLine) -> HostError {
    let (clock, boundary) = line.after("current time").map(certificate_times).unwrap_or_default();
    let kind = match KINDS.iter().find(|(_, phrases)| line.says_any(phrases)).map(|(kind, _)| *kind) {
        Some(ErrorKind::ExpiredOrNotYetValid) if line.says("is before") => Some(ErrorKind::NotYetValid),
        Some(ErrorKind::ExpiredOrNotYetValid) if line.says("is after") => Some(ErrorKind::Expired),
        kind => kind,
    };
    let server = last_endpoint(&line.text).filter(|(host, _)| is_server(host, &line.text));
    HostError {
        kind,
        quote: Some(quote(&line.text)).filter(|quote| !quote.is_empty()),
        server: server.map(|(host, _)| host.to_owned()),
        port: server.and_then(|(_, port)| port.parse().ok()),
        clock,
        boundary,
        ..HostError::default()
    }
}

/// A name at the very end of a line may have been cut.
fn is_server(host: &str, text: &str) -> bool {
    (is_host_name(host) || host.parse::<std::net::IpAddr>().is_ok()) && !text.ends_with(host)
}

/// The innermost error: Go puts it last, after what was tried and the URL that was called.
fn quote(text: &str) -> String {
    fn after<'a>(text: &'a str, mark: &str) -> Option<&'a str> {
        text.split_once(mark).map(|(_, rest)| rest)
    }
    let error = ["err=\"", "msg=\""].into_iter().find_map(|field| after(text, field));
    let error = error.unwrap_or(text);
    let end = LATER_FIELDS.iter().filter_map(|field| error.find(field)).min();
    let error = up_to(error, end.unwrap_or(error.len()));
    let answer = error.rsplit_once("https://").and_then(|(_, url)| after(url, ": "));
    let answer = answer.or_else(|| after(error, "signing request: ")).unwrap_or(error);
    let has_lone_quote = answer.matches('"').count() % 2 == 1;
    shorten(answer.strip_suffix('"').filter(|_| has_lone_quote).unwrap_or(answer))
}

pub fn shorten(text: &str) -> String {
    let words = text.split_whitespace().join(" ");
    if words.len() > QUOTE_BYTES { format!("{}…", up_to(&words, QUOTE_BYTES)) } else { words }
}
