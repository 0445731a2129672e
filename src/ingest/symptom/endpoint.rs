//! The host and port that an error says were called.

use std::net::IpAddr;

use crate::evidence::identity::is_localhost;
use crate::evidence::{AltNames, Whereabouts};
use crate::ingest::text::{from, up_to};

pub const KUBELET_PORT: &str = "10250";
pub const API_PORT: &str = "6443";

/// Whether a host, a Node or a Machine can be called so.
pub fn is_host_name(name: &str) -> bool {
    name.len() <= 253
        && name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-".contains(&byte))
}

pub fn dialled_kubelet(text: &str) -> Option<Whereabouts> {
    last_endpoint(text).filter(|(_, port)| *port == KUBELET_PORT).map(|(host, _)| address(host))
}

/// Webhooks and the metrics server listen on the kubelet's port too, since firewalls leave it open.
pub fn calls_service(text: &str) -> bool {
    ["calling webhook", ".svc:", ".svc.cluster.local", ":10250/apis/"].iter().any(|sign| text.contains(sign))
}

/// The host and port of the last URL, or of the last mention of the kubelet's port.
pub fn last_endpoint(text: &str) -> Option<(&str, &str)> {
    let url = text.rfind("https://").map(|at| at + "https://".len());
    let bare = text
        .rfind(":10250")
        .map(|port| up_to(text, port).rfind([' ', '\n', '/', '"']).map_or(0, |at| at + 1));
    let authority =
        from(text, url.max(bare)?).split(['/', '"', '\\', ' ', '\n', '?']).next()?.trim_end_matches(':');
    let with_port =
        authority.rsplit_once(':').filter(|(_, port)| port.bytes().all(|byte| byte.is_ascii_digit()));
    let (host, port) = with_port.unwrap_or((authority, ""));
    Some((host.trim_matches(['[', ']']), port))
}

/// A placeholder such as `<node-ip>` or `x.x.x.x` is no address.
pub fn address(host: &str) -> Whereabouts {
    match host.parse::<IpAddr>() {
        Ok(ip) if ip.is_loopback() => Whereabouts::Unknown,
        Ok(ip) => Whereabouts::Address(AltNames::ip_text(ip)),
        Err(_) if is_host_name(host) && !is_localhost(host) && !host.to_ascii_lowercase().contains("x.x") => {
            Whereabouts::Address(host.to_owned())
        }
        Err(_) => Whereabouts::Unknown,
    }
}
