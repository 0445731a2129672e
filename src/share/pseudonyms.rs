//! Replaces names and addresses with counters, which cannot be guessed back as hashes of addresses can.
//!
//! Every relation that the rules test survives: equal, equal but for case or a final dot, short name
//! of, the `system:node:` prefix, and an address's family and spelling.

use std::collections::{BTreeMap, HashMap};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use itertools::Itertools;

use crate::evidence::identity::{BOOTSTRAP_TOKEN_PREFIX, MACHINE_NAMESPACE, MULTUS_PREFIX, NODE_PREFIX};
use crate::evidence::{AltNames, fault};
use crate::history::loose_ip;

/// The letters of the names that Kubernetes generates. They spell no words.
const GENERATED: &str = "bcdfghjklmnpqrstvwxz2456789";
/// Library errors longer than this are reduced to their known phrases even when names are kept.
const LONGEST_ERROR: usize = 400;

/// What pseudonyms look like. All addresses are from ranges that are not routed.
#[derive(Clone, Copy, Debug)]
pub struct Disguise {
    host: &'static str,
    domain: &'static str,
    csr: &'static str,
    ipv4: Ipv4Addr,
    ipv6: Ipv6Addr,
}

impl Disguise {
    pub const ALL: [Self; 2] = [
        Self {
            host: "host-",
            domain: "domain",
            csr: "named-csr-",
            ipv4: Ipv4Addr::new(198, 18, 0, 0),
            ipv6: Ipv6Addr::new(0x2001, 0xdb8, 0xa, 0, 0, 0, 0, 0),
        },
        Self {
            host: "alias-",
            domain: "hidden",
            csr: "renamed-csr-",
            ipv4: Ipv4Addr::new(240, 7, 0, 0),
            ipv6: Ipv6Addr::new(0x3fff, 0xa, 0, 0, 0, 0, 0, 0),
        },
    ];
}

pub struct Pseudonyms {
    /// `None` keeps every name.
    disguise: Option<Disguise>,
    /// Counters are padded, so that Machines keep their order: the approver tries only the first match.
    digits: usize,
    /// Each series numbers what it is given, in order of first sight.
    series: HashMap<String, HashMap<String, usize>>,
    /// Every name and address that was replaced, with its pseudonym.
    replaced: BTreeMap<String, String>,
}

impl Pseudonyms {
    pub fn new(disguise: Option<Disguise>, machines: usize) -> Self {
        Self {
            disguise,
            digits: machines.to_string().len(),
            series: HashMap::new(),
            replaced: BTreeMap::new(),
        }
    }

    pub fn redacts(&self) -> bool {
        self.disguise.is_some()
    }

    fn number(&mut self, series: &str, value: &str) -> usize {
        let numbers = self.series.entry(series.to_owned()).or_default();
        let next = numbers.len() + 1;
        *numbers.entry(value.to_owned()).or_insert(next)
    }

    /// A node, Machine or DNS name, an IP address, or any other alternative name.
    pub fn name(&mut self, text: &str) -> String {
        let Some(disguise) = self.disguise.filter(|_| !text.is_empty()) else { return text.to_owned() };
        if let Some(known) = self.replaced.get(text) {
            return known.clone();
        }
        let pseudonym = match loose_ip(text) {
            Some(ip) => self.ip(disguise, ip, text),
            None if text.contains("://") => format!("uri://{}", self.number("uri", text)),
            None if text.contains('@') => format!("mail{}@example.invalid", self.number("mail", text)),
            None => {
                text.split('.').enumerate().map(|(at, label)| self.label(disguise, at == 0, label)).join(".")
            }
        };
        self.replaced.insert(text.to_owned(), pseudonym.clone());
        pseudonym
    }

    fn label(&mut self, disguise: Disguise, is_host: bool, label: &str) -> String {
        if label.is_empty() {
            return String::new();
        }
        let lower = label.to_ascii_lowercase();
        let (stem, digits) = if is_host { (disguise.host, self.digits) } else { (disguise.domain, 1) };
        let plain = format!("{stem}{:0digits$}", self.number(stem, &lower));
        // Each spelling with capitals gets its own pattern of capitals.
        let capitals = if label == lower { 0 } else { self.number(&plain, label) };
        let letters = plain.chars().enumerate();
        letters
            .map(
                |(at, letter)| {
                    if at < 8 && capitals >> at & 1 == 1 { letter.to_ascii_uppercase() } else { letter }
                },
            )
            .collect()
    }

    fn ip(&mut self, disguise: Disguise, ip: IpAddr, spelling: &str) -> String {
        let number = u32::try_from(self.number(if ip.is_ipv4() { "ipv4" } else { "ipv6" }, &ip.to_string()))
            .unwrap_or(u32::MAX);
        let pseudonym = match ip {
            IpAddr::V4(_) => {
                IpAddr::from(Ipv4Addr::from_bits(disguise.ipv4.to_bits().saturating_add(number)))
            }
            IpAddr::V6(_) => IpAddr::from(Ipv6Addr::from_bits(disguise.ipv6.to_bits() + u128::from(number))),
        };
        match (spelling.parse::<IpAddr>(), ip) {
            _ if spelling == AltNames::ip_text(ip) => pseudonym.to_string(),
            (Ok(_), IpAddr::V4(_)) => format!("::ffff:{pseudonym}"),
            (Ok(_), IpAddr::V6(_)) => pseudonym.to_string().to_uppercase(),
            (Err(_), _) => format!("{pseudonym}%{}", self.number("spelling", spelling)),
        }
    }

    /// A user or a common name.
    pub fn identity(&mut self, text: &str, is_public: bool) -> String {
        let prefixed = [NODE_PREFIX, MULTUS_PREFIX, BOOTSTRAP_TOKEN_PREFIX]
            .into_iter()
            .find_map(|prefix| Some((prefix, text.strip_prefix(prefix)?)));
        match prefixed {
            Some((prefix, name)) => format!("{prefix}{}", self.name(name)),
            None => self.word("user", text, is_public),
        }
    }

    /// A term that is kept if it is public vocabulary, and otherwise only stays equal to itself.
    pub fn word(&mut self, kind: &str, text: &str, is_public: bool) -> String {
        if is_public || text.is_empty() || !self.redacts() {
            text.to_owned()
        } else {
            format!("({kind} {})", self.number(kind, text)).replace(' ', "-")
        }
    }

    pub fn csr(&mut self, name: &str) -> String {
        let is_generated = name
            .strip_prefix("csr-")
            .is_some_and(|end| end.len() == 5 && end.chars().all(|letter| GENERATED.contains(letter)));
        let Some(disguise) = self.disguise.filter(|_| !is_generated && !name.is_empty()) else {
            return name.to_owned();
        };
        let pseudonym = format!("{}{}", disguise.csr, self.number("csr", name));
        self.replaced.entry(name.to_owned()).or_insert(pseudonym.clone());
        pseudonym
    }

    /// Other namespaces stay on their side of the Machine API's in the list order.
    pub fn namespace(&mut self, namespace: &str) -> String {
        if namespace == MACHINE_NAMESPACE || !self.redacts() {
            return namespace.to_owned();
        }
        let side = if format!("{namespace}/") < format!("{MACHINE_NAMESPACE}/") {
            "namespace"
        } else {
            "other-namespace"
        };
        format!("{side}-{:04}", self.number("namespace", namespace))
    }

    pub fn error(&self, text: &str) -> String {
        if self.redacts() || text.len() > LONGEST_ERROR { fault::essence(text) } else { text.to_owned() }
    }

    /// Keeps the numbers of a version, and the date of a nightly build.
    pub fn version(&self, version: &str) -> String {
        if !self.redacts() {
            return version.to_owned();
        }
        let is_public = |part: &&str| {
            part.bytes().all(|byte| byte.is_ascii_digit())
                || ["nightly", "ci", "okd", "rc", "ec"].contains(part)
        };
        let parts = version.trim_start_matches('v').split_inclusive(['.', '-', '+']);
        let kept: String =
            parts.take_while(|part| is_public(&part.trim_end_matches(['.', '-', '+']))).collect();
        kept.trim_end_matches(['.', '-', '+']).to_owned()
    }

    /// Whether a text of the shared copy holds something that was replaced.
    pub fn is_leaked_by(&self, text: &str) -> bool {
        let text = [NODE_PREFIX, MULTUS_PREFIX, BOOTSTRAP_TOKEN_PREFIX]
            .into_iter()
            .find_map(|prefix| text.strip_prefix(prefix))
            .unwrap_or(text);
        let words = text.split([' ', '[', ']', '%', '/']);
        words
            .flat_map(|word| [word, word.rsplit_once(':').map_or(word, |(host, _)| host)])
            .any(|word| self.replaced.contains_key(word))
    }

    /// For the sender alone: each pseudonym and its original.
    pub fn key(&self) -> Option<String> {
        let lines = self
            .replaced
            .iter()
            .map(|(original, pseudonym)| format!("{pseudonym}\t{}\n", original.escape_debug()));
        self.redacts().then(|| lines.sorted().collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::history::NearMiss;

    #[test]
    fn near_misses_stay_the_same_near_misses() {
        let originals = [
            "worker-1",
            "Worker-1",
            "WORKER-1",
            "worker-1.",
            "worker-1.lab.example",
            "worker-1.Lab.example",
            "worker-10",
            "10.0.0.1",
            "010.0.0.1",
            "10.0.0.1/24",
            "::ffff:10.0.0.1",
            "fd00::a",
            "FD00::A",
            "fd00::a%eth0",
        ];
        for disguise in Disguise::ALL {
            let mut names = Pseudonyms::new(Some(disguise), 1);
            for (one, other) in originals.into_iter().tuple_combinations() {
                assert_eq!(
                    NearMiss::between(&names.name(one), &names.name(other)),
                    NearMiss::between(one, other),
                    "{one} and {other}"
                );
            }
        }
    }

    #[test]
    fn a_version_loses_what_is_not_public() {
        let names = Pseudonyms::new(Some(Disguise::ALL[0]), 1);
        assert_eq!(names.version("4.16.3-acme-prod"), "4.16.3");
        assert_eq!(names.version("4.10.0-0.nightly-2021-12-09-104401"), "4.10.0-0.nightly-2021-12-09-104401");
    }
}
