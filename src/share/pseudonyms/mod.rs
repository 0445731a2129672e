//! Replaces names and addresses, and keeps every relation between them that a check tests: equal, equal
//! but for case or a final dot, short name of, in the domain of, a wildcard, a name of the API, the
//! ingress or a Service, an address's family and spelling, inside the service network, and too long for a Node.

mod counters;
mod disguise;
mod key;
mod public;

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;

use ipnet::IpNet;
use itertools::Itertools;

pub use disguise::Disguise;
pub use key::is_mark;
pub use public::WINDOWS_OPERATOR;

use crate::approvers::public_phrases;
use crate::evidence::identity::{AWS_ROLE_PREFIX, LONGEST_NODE_NAME, MACHINE_NAMESPACE};
use crate::evidence::{AltNames, fault};
use crate::history::loose_ip;
use counters::Counters;
use key::NameKey;

/// The letters of the names that Kubernetes generates. They spell no words.
const GENERATED: &str = "bcdfghjklmnpqrstvwxz2456789";
/// The first addresses of a service network keep their places: the API's is 1, and the DNS service's 10.
const FIXED_SERVICES: u32 = 10;
const WITHHELD: &str = "(withheld)";

pub struct Pseudonyms<'a> {
    disguise: Disguise,
    /// Counters are padded, so that Machines keep their order: the approver tries only the first match.
    digits: usize,
    counters: Counters<'a>,
    /// The length of the pseudonym of each label that begins a name which is too long.
    long_labels: BTreeMap<String, usize>,
    /// Each with its pseudonym.
    service_networks: Vec<(IpNet, IpNet)>,
    /// Every name and address that was replaced, with its pseudonym.
    names: BTreeMap<String, String>,
    /// The same for other terms, one of which may have a pseudonym of several kinds.
    terms: BTreeSet<(String, String)>,
}

impl<'a> Pseudonyms<'a> {
    /// What is in `kept` is a pseudonym of an earlier share, and stays as it is.
    pub fn new(disguise: Disguise, machines: usize, kept: &'a BTreeSet<String>) -> Self {
        Self {
            disguise,
            digits: machines.to_string().len(),
            counters: Counters::after(kept),
            long_labels: BTreeMap::new(),
            service_networks: Vec::new(),
            names: BTreeMap::new(),
            terms: BTreeSet::new(),
        }
    }

    /// If a node's name is too long for a Node, so will its pseudonym be. Call it before any name is replaced.
    pub fn keep_too_long(&mut self, node: &str) {
        if node.len() > LONGEST_NODE_NAME {
            let label = node.split('.').next().unwrap_or(node);
            // The short name stays on its own side of the limit.
            let length = LONGEST_NODE_NAME + usize::from(label.len() > LONGEST_NODE_NAME);
            self.long_labels.insert(label.to_ascii_lowercase(), length);
        }
    }

    /// A node, Machine or DNS name, an IP address, or any other alternative name.
    pub fn name<T: From<String>>(&mut self, text: &str) -> T {
        if let Some(known) = self.names.get(text) {
            return known.clone().into();
        }
        let pseudonym = match loose_ip(text.trim_end_matches('.')) {
            _ if self.counters.is_taken(text) => text.to_owned(),
            Some(ip) => self.address(ip, text),
            None if text.contains("://") => self.counters.pseudonym("uri", text, |n| format!("uri://{n}")),
            None if text.contains('@') => {
                self.counters.pseudonym("mail", text, |n| format!("mail{n}@example.invalid"))
            }
            None => text.split('.').enumerate().map(|(at, label)| self.label(label, at == 0)).join("."),
        };
        self.replace(text, pseudonym).into()
    }

    pub fn names<T: From<String>>(&mut self, texts: &[impl AsRef<str>]) -> Vec<T> {
        texts.iter().map(|text| self.name(text.as_ref())).collect()
    }

    fn replace(&mut self, text: &str, pseudonym: String) -> String {
        if pseudonym != text {
            self.names.insert(text.to_owned(), pseudonym.clone());
        }
        pseudonym
    }

    /// A label has one pseudonym wherever it stands, so a name stays inside its domain.
    fn label(&mut self, label: &str, is_first: bool) -> String {
        let lower = label.to_ascii_lowercase();
        if label.is_empty() || public::LABELS.contains(&&*lower) {
            return label.to_owned();
        } else if label.matches('*').count() == 1 {
            return self.counters.pseudonym("wildcard", &lower, |n| format!("wildcard{n}-*"));
        }
        let Disguise { host, domain, .. } = self.disguise;
        let (stem, digits) = if is_first { (host, self.digits) } else { (domain, 1) };
        let known = [host, domain].into_iter().find_map(|stem| self.counters.given(stem, &lower));
        let spell = |number| match self.long_labels.get(&lower) {
            Some(length) => format!("{:0<length$}", format!("{stem}{number:0digits$}-long-name-")),
            None => format!("{stem}{number:0digits$}"),
        };
        let plain = known.unwrap_or_else(|| self.counters.pseudonym(stem, &lower, spell));
        if label == lower {
            return plain;
        }
        // Each spelling with capitals gets its own pattern of capitals.
        self.counters.pseudonym(&plain, label, |capitals| {
            let is_capital = |at: usize| at < 8 && capitals >> at & 1 == 1;
            let letters = plain.chars().enumerate();
            letters
                .map(|(at, letter)| if is_capital(at) { letter.to_ascii_uppercase() } else { letter })
                .collect()
        })
    }

    fn address(&mut self, ip: IpAddr, spelling: &str) -> String {
        let pseudonym = self.canonical_address(ip);
        match (spelling.parse::<IpAddr>(), ip) {
            _ if spelling == AltNames::ip_text(ip) => pseudonym,
            (Ok(_), IpAddr::V4(_)) => format!("::ffff:{pseudonym}"),
            (Ok(_), IpAddr::V6(_)) => pseudonym.to_uppercase(),
            (Err(_), _) => self.counters.pseudonym("spelling", spelling, |n| format!("{pseudonym}%{n}")),
        }
    }

    fn canonical_address(&mut self, ip: IpAddr) -> String {
        let (text, disguise) = (ip.to_string(), self.disguise);
        if ip.is_loopback() || ip.is_unspecified() {
            return text;
        }
        let Some((network, pseudonym)) =
            self.service_networks.iter().find(|(network, _)| network.contains(&ip))
        else {
            let family = if ip.is_ipv4() { "ipv4" } else { "ipv6" };
            return self.counters.pseudonym(family, &text, |n| disguise.host_address(ip, n).to_string());
        };
        let inside = |place| disguise::after(pseudonym.network(), place).to_string();
        match (0..=FIXED_SERVICES).find(|place| disguise::after(network.network(), *place) == ip) {
            Some(place) => inside(place),
            None => self.counters.pseudonym("service", &text, |n| inside(FIXED_SERVICES.saturating_add(n))),
        }
    }

    /// A service network. The addresses that are replaced after it stay inside or outside it.
    pub fn service_network(&mut self, text: &str) -> String {
        if let Some(known) = self.names.get(text) {
            return known.clone();
        }
        let Some(network) = text.parse::<IpNet>().ok().filter(|_| !self.counters.is_taken(text)) else {
            return self.word("range", text);
        };
        let disguise = self.disguise;
        let pseudonym =
            self.counters.pseudonym("network", text, |n| disguise.service_network(network, n).to_string());
        self.service_networks.extend(pseudonym.parse().map(|pseudonym| (network, pseudonym)));
        self.replace(text, pseudonym)
    }

    /// A user or a common name.
    pub fn identity(&mut self, text: &str) -> String {
        match public::USER_PREFIXES.iter().find_map(|prefix| Some((prefix, text.strip_prefix(prefix)?))) {
            Some((prefix, name)) => format!("{prefix}{}", self.name::<String>(name)),
            None if text.starts_with(AWS_ROLE_PREFIX) => {
                self.term("user", text, |n| format!("{AWS_ROLE_PREFIX}:(user-{n})"))
            }
            None => self.word("user", text),
        }
    }

    /// A term that is kept if it is public, and otherwise only stays equal to itself: `(KIND-1)`.
    pub fn word(&mut self, kind: &str, text: &str) -> String {
        self.term(kind, text, |n| format!("({kind}-{n})"))
    }

    pub fn words(&mut self, kind: &str, texts: &[String]) -> Vec<String> {
        texts.iter().map(|text| self.word(kind, text)).collect()
    }

    fn term(&mut self, series: &str, text: &str, spell: impl Fn(u32) -> String) -> String {
        if public::is_term(text) || self.counters.is_taken(text) {
            return text.to_owned();
        }
        let pseudonym = self.counters.pseudonym(series, text, spell);
        self.terms.insert((text.to_owned(), pseudonym.clone()));
        pseudonym
    }

    pub fn csr<T: From<String>>(&mut self, name: &str) -> T {
        let is_generated = name
            .strip_prefix("csr-")
            .is_some_and(|end| end.len() == 5 && end.chars().all(|letter| GENERATED.contains(letter)));
        let stem = self.disguise.csr;
        if is_generated { name.to_owned() } else { self.term(stem, name, |n| format!("{stem}{n}")) }.into()
    }

    /// Other namespaces stay on their side of the Machine API's in the list order.
    pub fn namespace(&mut self, namespace: &str) -> String {
        let is_before = format!("{namespace}/") < format!("{MACHINE_NAMESPACE}/");
        let side = if is_before { "namespace" } else { "other-namespace" };
        self.term("namespace", namespace, |n| format!("{side}-{n:04}"))
    }

    /// Whether a text of the shared copy holds something that was replaced.
    pub fn is_leaked_by(&self, text: &str) -> bool {
        let mut terms = self.terms.range((text.to_owned(), String::new())..);
        let is_replaced = terms.next().is_some_and(|(term, _)| term == text)
            || self.names.contains_key(text)
            || names_in(text).any(|name| self.names.contains_key(name));
        // A host may be called by a word of a known error, or of an approver's sentence.
        let is_approvers = || public_phrases().any(|phrase| phrase.contains(' ') && text.starts_with(phrase));
        is_replaced && fault::essence(text) != text && !is_approvers()
    }

    /// `None` if nothing was replaced.
    pub fn key(&self, checksum: u32) -> Option<NameKey> {
        let terms = self.terms.iter().map(|(term, pseudonym)| (term, pseudonym));
        let mut originals = self.names.iter().chain(terms).map(|(one, other)| (&**one, &**other)).peekable();
        originals.peek().is_some().then(|| NameKey::new(checksum, originals))
    }
}

/// Free text keeps only the public sentence that it begins with, if any.
pub fn sentence(text: &str) -> String {
    let openings = public::terms().filter(|known| known.contains(' ') && text.starts_with(known));
    if text.is_empty() { "" } else { openings.max_by_key(|known| known.len()).unwrap_or(WITHHELD) }.to_owned()
}

/// Keeps the numbers of a version, and the date of a nightly build.
pub fn version(version: &str) -> String {
    let is_public = |part: &str| {
        part.bytes().all(|byte| byte.is_ascii_digit()) || ["nightly", "ci", "okd", "rc", "ec"].contains(&part)
    };
    let parts = version.trim_start_matches('v').split_inclusive(['.', '-', '+']);
    let kept: String = parts.take_while(|part| is_public(part.trim_end_matches(['.', '-', '+']))).collect();
    kept.trim_end_matches(['.', '-', '+']).to_owned()
}

/// Every pseudonym in the texts of a redacted share, and each label of one.
pub fn given_out<'a>(texts: impl Iterator<Item = &'a str>) -> BTreeSet<String> {
    let names = texts.flat_map(|text| names_in(text).chain([text]));
    names.flat_map(|name| name.split('.').chain([name])).map(str::to_owned).collect()
}

/// The names and addresses in a user's name, a list, or a host with its port.
fn names_in(text: &str) -> impl Iterator<Item = &str> {
    let text = public::USER_PREFIXES.iter().find_map(|prefix| text.strip_prefix(prefix)).unwrap_or(text);
    let words = text.split([' ', '[', ']', '%', '/']);
    words.flat_map(|word| [word, word.rsplit_once(':').map_or(word, |(host, _)| host)])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::history::NearMiss;

    static NONE: BTreeSet<String> = BTreeSet::new();

    fn fresh() -> Pseudonyms<'static> {
        Pseudonyms::new(Disguise::ALL[0], 1, &NONE)
    }

    #[test]
    fn near_misses_stay_the_same_near_misses() {
        let hosts = ["worker-1", "Worker-1", "WORKER-1", "worker-1.", "worker-10"];
        let qualified = ["worker-1.lab.example", "worker-1.Lab.example", "lab", "lab.example"];
        let ipv4 = ["10.0.0.1", "010.0.0.1", "10.0.0.1/24", "::ffff:10.0.0.1"];
        let originals = [&hosts[..], &qualified, &ipv4, &["fd00::a", "FD00::A", "fd00::a%eth0"]].concat();
        for disguise in Disguise::ALL {
            let mut names = Pseudonyms::new(disguise, 1, &NONE);
            for (one, other) in originals.iter().tuple_combinations() {
                assert_eq!(
                    NearMiss::between(&names.name::<String>(one), &names.name::<String>(other)),
                    NearMiss::between(one, other),
                    "{one} and {other}"
                );
            }
        }
    }

    #[test]
    fn names_of_the_api_the_ingress_and_services_stay_such() {
        let pairs = [
            ("api.acme.example", "api.domain1.domain2"),
            ("api-int.acme.example", "api-int.domain1.domain2"),
            ("acme.example", "domain1.domain2"),
            ("*.apps.acme.example", "*.apps.domain1.domain2"),
            ("oauth.apps.acme.example", "host-1.apps.domain1.domain2"),
            ("kubernetes.default.svc", "kubernetes.default.svc"),
            ("vault.payments.svc.cluster.local", "host-2.domain3.svc.cluster.local"),
        ];
        let mut names = fresh();
        assert_eq!(pairs.map(|(original, _)| names.name::<String>(original)), pairs.map(|pair| pair.1));
    }

    #[test]
    fn an_address_stays_inside_or_outside_the_service_network() {
        let mut names = fresh();
        let networks = ["172.22.0.0/20", "fd02::/112"].map(|network| names.service_network(network));
        assert_eq!(networks, ["241.1.0.0/16", "2001:db8:b::2:0/112"]);
        let addresses: Vec<String> = names.names(&["172.22.0.1", "172.22.9.77", "172.22.16.1", "fd02::a"]);
        assert_eq!(addresses, ["241.1.0.1", "241.1.0.11", "198.18.0.1", "2001:db8:b::2:a"]);
    }

    #[test]
    fn earlier_pseudonyms_are_kept_and_never_given_again() {
        let kept = given_out(["system:node:host-1.domain1", "198.18.0.1:10250", "(user-1)"].into_iter());
        let mut names = Pseudonyms::new(Disguise::ALL[0], 1, &kept);
        let given: Vec<String> = names.names(&["host-1.domain1", "198.18.0.1", "db.acme", "10.0.0.1"]);
        assert_eq!(given, ["host-1.domain1", "198.18.0.1", "host-2.domain2", "198.18.0.2"]);
        assert_eq!(["(user-1)", "alice"].map(|user| names.identity(user)), ["(user-1)", "(user-2)"]);
    }

    #[test]
    fn what_was_replaced_is_noticed_in_any_text() {
        let mut names = fresh();
        names.names::<String>(&["worker-1", "fd00::a", "node"]);
        names.identity("alice");
        for text in ["system:node:worker-1", "[fd00::a]:10250", "a worker-1", "alice"] {
            assert!(names.is_leaked_by(text), "{text}");
        }
        assert!(!names.is_leaked_by("host-1") && !names.is_leaked_by("unable to get node"));
    }

    #[test]
    fn a_version_loses_what_is_not_public() {
        assert_eq!(version("4.16.3-acme-prod"), "4.16.3");
        assert_eq!(version("4.10.0-0.nightly-2021-12-09-104401"), "4.10.0-0.nightly-2021-12-09-104401");
    }
}
