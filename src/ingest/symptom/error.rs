//! Tells what one error means and whose kubelet it is about. The same words come from other programs too.

use std::net::IpAddr;

use itertools::Itertools;

use crate::evidence::identity::{CLIENT_SIGNER, SERVING_SIGNER};
use crate::evidence::{AltNames, Origin, Stamp, Symptom, SymptomKind, Time, Whereabouts};
use crate::ingest::log::Header;
use crate::ingest::text::{first_line, from, up_to};

const REMOTE_ERROR: &str = "remote error:";
const ALERT: &str = "alert internal error";
const NO_CERTIFICATE: &str = "no serving certificate";
const X509: &str = "x509:";
const OWN_CERTIFICATE: &str = "existing bootstrap client certificate";
const ACTIVE_CERTIFICATE: &str = "active client certificate has expired";
const CURRENT_CERTIFICATE: &str = "Current certificate is expired";
const ANONYMOUS: &str = "system:anonymous";
/// Every such error holds one of these.
pub const PHRASES: [&str; 8] = [
    REMOTE_ERROR,
    ALERT,
    NO_CERTIFICATE,
    X509,
    OWN_CERTIFICATE,
    ACTIVE_CERTIFICATE,
    CURRENT_CERTIFICATE,
    ANONYMOUS,
];

const KUBELET_PORT: &str = "10250";
const API_PORT: &str = "6443";
/// The names under which releases run the kubelet.
const KUBELET_UNITS: [&str; 3] = ["kubelet", "hyperkube", "kubenswrapper"];
/// What a kubelet asks for under its node's name.
const OWN_RESOURCES: [&str; 3] = ["nodes", "leases.coordination.k8s.io", "csinodes.storage.k8s.io"];
/// What else it watches from its start.
const WATCHED_RESOURCES: [&str; 4] = ["*v1.Node", "csidrivers", "runtimeclasses", "kube-node-lease"];

/// A phrase, and the text around it.
pub struct Report<'a> {
    pub phrase: &'static str,
    pub header: Header<'a>,
    /// From the start of the message.
    pub before: &'a str,
    /// What precedes the message, such as its command.
    pub above: &'a str,
    pub after: &'a str,
}

impl Report<'_> {
    pub fn symptom(&self, origin: Origin) -> Option<Symptom> {
        let (now, boundary) = self.times();
        let (kind, kubelet) = match self.phrase {
            REMOTE_ERROR if self.goes_on("tls: internal error") => {
                (SymptomKind::TlsInternalError, self.callee()?)
            }
            ALERT => {
                (SymptomKind::TlsInternalError, dialled_kubelet(self.before).or(dialled_kubelet(self.above))?)
            }
            // The address in this message is the caller's.
            NO_CERTIFICATE if self.goes_on("available") => (SymptomKind::NoServingCertificate, self.writer()),
            X509 if self.goes_on("certificate has expired") => self.invalid_certificate(now.zip(boundary))?,
            OWN_CERTIFICATE if first_line(self.after).contains(" expired") => {
                (SymptomKind::ClientCertificateExpired, self.writer())
            }
            ACTIVE_CERTIFICATE => (SymptomKind::ClientCertificateExpired, self.writer()),
            CURRENT_CERTIFICATE if self.names_signer(SERVING_SIGNER) => {
                (SymptomKind::ServingCertificateExpired, self.writer())
            }
            CURRENT_CERTIFICATE if self.names_signer(CLIENT_SIGNER) => {
                (SymptomKind::ClientCertificateExpired, self.writer())
            }
            ANONYMOUS => (SymptomKind::Anonymous, self.anonymous_kubelet()?),
            _ => return None,
        };
        let stamp =
            now.filter(|_| self.header.stamp == Stamp::Missing).map_or(self.header.stamp, Stamp::Exact);
        Some(Symptom { kind, kubelet, stamp, boundary, precedes_approval: false, origin })
    }

    fn names_signer(&self, signer: &str) -> bool {
        self.before.contains(signer) || first_line(self.after).contains(signer)
    }

    fn words_after(&self) -> impl Iterator<Item = &str> {
        self.after.split_ascii_whitespace().filter(|word| !matches!(*word, ">" | "#"))
    }

    /// Whether these words follow, however the line was wrapped.
    fn goes_on(&self, words: &str) -> bool {
        self.words_after().take(words.split(' ').count()).join(" ").starts_with(words)
    }

    /// `current time NOW is after END`, or `is expired: END`.
    fn times(&self) -> (Option<Time>, Option<Time>) {
        match self.phrase {
            X509 => {
                let time =
                    |word: &str| word.trim_end_matches(|c: char| !c.is_ascii_alphanumeric()).parse().ok();
                let mut times =
                    self.words_after().skip_while(|word| *word != "current").take(6).filter_map(time);
                (times.next(), times.next())
            }
            OWN_CERTIFICATE => {
                let end =
                    first_line(self.after).split_once("expired: ").and_then(|(_, end)| Time::from_go(end));
                (None, end)
            }
            _ => (None, None),
        }
    }

    /// The kubelet that was called, unless the error shows that something else was.
    fn callee(&self) -> Option<Whereabouts> {
        match last_endpoint(self.before) {
            Some((host, KUBELET_PORT)) => Some(self.named_node().unwrap_or_else(|| address(host))),
            Some(_) => None,
            // A server logs this too, when its client gives up.
            None if self.before.contains("handshake error from") => None,
            None if self.before.contains("dialing backend") => {
                Some(self.commanded_node().unwrap_or_default())
            }
            None => (self.header.stamp == Stamp::Missing).then(|| self.commanded_node().unwrap_or_default()),
        }
    }

    fn invalid_certificate(&self, times: Option<(Time, Time)>) -> Option<(SymptomKind, Whereabouts)> {
        let endpoint = last_endpoint(self.before);
        let is_kubelets =
            endpoint.map_or(self.before.contains("dialing backend"), |(_, port)| port == KUBELET_PORT);
        let kubelet = match endpoint {
            _ if is_kubelets => self.callee()?,
            None | Some((_, API_PORT)) => self.writer(),
            Some(_) => return None,
        };
        let kind = match times {
            Some((now, boundary)) if now < boundary => SymptomKind::NotYetValid,
            _ if is_kubelets => SymptomKind::ServingCertificateExpired,
            _ => SymptomKind::OtherCertificateExpired,
        };
        Some((kind, kubelet))
    }

    /// A browser or `oc` without credentials is anonymous too.
    fn anonymous_kubelet(&self) -> Option<Whereabouts> {
        let after = first_line(self.after);
        let says = |words: &str| self.before.contains(words) || after.contains(words);
        if says("Error from server") || says("cannot get path") || says("subresource") || says("\"auditID\"")
        {
            return None;
        }
        let words = self.before.split_ascii_whitespace().map(|word| word.trim_matches(['"', '\\', '\'']));
        let asked_for = words.tuple_windows().find_map(|(resource, name, is)| {
            let resource = resource.rsplit(['"', '=']).next()?;
            (OWN_RESOURCES.contains(&resource) && is == "is").then_some((resource, name))
        });
        match asked_for {
            // Other programs hold leases, in other namespaces.
            Some((resource, _)) if resource.starts_with("leases") && !says("kube-node-lease") => None,
            Some((_, name)) => Some(Whereabouts::Node(name.into())),
            None => {
                let is_kubelets = self.kubelets_host().is_some()
                    || says("kubelet")
                    || says("register node")
                    || WATCHED_RESOURCES.into_iter().any(says);
                is_kubelets.then(|| self.named_node().unwrap_or_else(|| self.writer()))
            }
        }
    }

    fn writer(&self) -> Whereabouts {
        let host =
            self.header.host.or_else(|| self.kubelets_host()).filter(|host| !host.starts_with("localhost"));
        host.map(|host| Whereabouts::Host(host.into())).or_else(|| self.commanded_node()).unwrap_or_default()
    }

    /// The word before the kubelet's unit, however the journal spells its dates.
    fn kubelets_host(&self) -> Option<&str> {
        let is_kubelet = |word: &str| {
            word.ends_with("]:")
                && word.split(['[', '.']).next().is_some_and(|unit| KUBELET_UNITS.contains(&unit))
        };
        let words = self.before.split_ascii_whitespace().tuple_windows();
        words.filter(|(host, unit)| is_host_name(host) && is_kubelet(unit)).last().map(|(host, _)| host)
    }

    /// klog's `node="NAME"`.
    fn named_node(&self) -> Option<Whereabouts> {
        let (_, rest) = first_line(self.after).split_once(" node=\"")?;
        Some(Whereabouts::Node(rest.split_once('"')?.0.into()))
    }

    /// The node of `oc debug node/NAME` or `oc adm node-logs NAME`, if that is the last command above.
    fn commanded_node(&self) -> Option<Whereabouts> {
        let (_, command) = self.before.rsplit_once("oc ").or_else(|| self.above.rsplit_once("oc "))?;
        let mut words = first_line(command).split_ascii_whitespace();
        let name = match words.next()? {
            "debug" => words.find_map(|word| word.strip_prefix("node/").or(word.strip_prefix("nodes/")))?,
            "adm" if words.next()? == "node-logs" => words.next()?,
            _ => return None,
        };
        is_host_name(name).then(|| Whereabouts::Node(name.into()))
    }
}

fn is_host_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-".contains(&byte))
}

fn dialled_kubelet(text: &str) -> Option<Whereabouts> {
    last_endpoint(text).filter(|(_, port)| *port == KUBELET_PORT).map(|(host, _)| address(host))
}

/// The host and port of the last URL, or of the last mention of the kubelet's port.
fn last_endpoint(text: &str) -> Option<(&str, &str)> {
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
fn address(host: &str) -> Whereabouts {
    match host.parse::<IpAddr>() {
        Ok(ip) if ip.is_loopback() => Whereabouts::Unknown,
        Ok(ip) => Whereabouts::Address(AltNames::ip_text(ip)),
        Err(_) if is_host_name(host) && host != "localhost" && !host.to_ascii_lowercase().contains("x.x") => {
            Whereabouts::Address(host.to_owned())
        }
        Err(_) => Whereabouts::Unknown,
    }
}
