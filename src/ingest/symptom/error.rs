//! Tells what one error means and whose kubelet it is about. The same words come from other programs too.

use itertools::Itertools;

use super::endpoint::{
    API_PORT, KUBELET_PORT, address, calls_service, dialled_kubelet, is_host_name, last_endpoint,
};
use super::phrase::{
    ACTIVE_CERTIFICATE, ALERT, ANONYMOUS, CURRENT_CERTIFICATE, EXPIRED, INTERNAL_ERROR, NO_CERTIFICATE,
    OWN_CERTIFICATE,
};
use super::session::ShellSession;
use crate::evidence::identity::{CLIENT_SIGNER, SERVING_SIGNER, is_localhost};
use crate::evidence::{Origin, Stamp, Symptom, SymptomKind, Time, Whereabouts};
use crate::ingest::log::Header;
use crate::ingest::text::first_line;

/// The names under which releases run the kubelet.
const KUBELET_UNITS: [&str; 3] = ["kubelet", "hyperkube", "kubenswrapper"];
/// What a kubelet asks for under its node's name.
const OWN_RESOURCES: [&str; 3] = ["nodes", "leases.coordination.k8s.io", "csinodes.storage.k8s.io"];
/// What else it watches from its start.
const WATCHED_RESOURCES: [&str; 5] =
    ["*v1.Node", "csidrivers", "csinodes", "runtimeclasses", "kube-node-lease"];

/// A phrase, and the text around it.
pub struct Mention<'a> {
    pub phrase: &'static str,
    pub header: Header<'a>,
    /// From the start of the message.
    pub before: &'a str,
    /// What precedes the message, such as its command.
    pub above: &'a str,
    pub after: &'a str,
    pub session: ShellSession<'a>,
}

impl Mention<'_> {
    pub fn symptom(&self, origin: Origin) -> Option<Symptom> {
        let (now, boundary) = self.times();
        let (kind, kubelet) = match self.phrase {
            INTERNAL_ERROR | EXPIRED if calls_service(self.before) => return None,
            INTERNAL_ERROR if !self.before.ends_with("local error: ") => {
                (SymptomKind::TlsInternalError, self.callee()?)
            }
            ALERT => {
                (SymptomKind::TlsInternalError, dialled_kubelet(self.before).or(dialled_kubelet(self.above))?)
            }
            // The address in this message is the caller's.
            NO_CERTIFICATE => (SymptomKind::NoServingCertificate, self.writer()),
            EXPIRED => self.invalid_certificate(now.zip(boundary))?,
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

    /// `current time NOW is after END`, or `is expired: END`.
    fn times(&self) -> (Option<Time>, Option<Time>) {
        match self.phrase {
            EXPIRED => {
                self.after.split_once("current").map(|(_, rest)| certificate_times(rest)).unwrap_or_default()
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
                Some(self.session.callee().unwrap_or_default())
            }
            None => (self.header.stamp == Stamp::Missing).then(|| self.session.callee().unwrap_or_default()),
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
                    || says("nodes is forbidden") && says("cannot create")
                    || WATCHED_RESOURCES.into_iter().any(says);
                is_kubelets.then(|| self.named_node().unwrap_or_else(|| self.writer()))
            }
        }
    }

    fn writer(&self) -> Whereabouts {
        let host = self.header.host.or_else(|| self.kubelets_host()).filter(|host| !is_localhost(host));
        host.map(|host| Whereabouts::Host(host.into())).or_else(|| self.session.writer()).unwrap_or_default()
    }

    /// The word before the kubelet's unit, however the journal spells its dates.
    fn kubelets_host(&self) -> Option<&str> {
        let is_kubelet = |word: &str| {
            word.ends_with(':')
                && word.split(['[', '.', ':']).next().is_some_and(|unit| KUBELET_UNITS.contains(&unit))
        };
        // Syslog leaves out the process id, and only a time tells its line from a sentence.
        let is_prefix = |(time, host, unit): &(&str, &str, &str)| {
            is_host_name(host) && is_kubelet(unit) && (unit.ends_with("]:") || time.matches(':').count() >= 2)
        };
        let words = [""].into_iter().chain(self.before.split_ascii_whitespace());
        words.tuple_windows().filter(is_prefix).last().map(|(_, host, _)| host)
    }

    /// klog's `node="NAME"`.
    fn named_node(&self) -> Option<Whereabouts> {
        let (_, rest) = first_line(self.after).split_once(" node=\"")?;
        Some(Whereabouts::Node(rest.split_once('"')?.0.into()))
    }
}

/// The two times of `current time NOW is before START`, or `is after END`, from the text after its first word.
pub fn certificate_times(text: &str) -> (Option<Time>, Option<Time>) {
    // A quoted error may be wrapped anywhere.
    let words = text.split([' ', '\t', '\n', '"']).filter(|word| !matches!(*word, "" | ">" | "#"));
    let time = |word: &str| word.trim_end_matches(|c: char| !c.is_ascii_alphanumeric()).parse().ok();
    let mut times = words.take(5).filter_map(time);
    (times.next(), times.next())
}
