//! A name or an address as a TLS client compares it.

use std::net::IpAddr;

use crate::history::loose_ip;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    Ip(IpAddr),
    /// In lower case, without a final dot.
    Name(String),
}

impl Key {
    pub fn of(text: &str) -> Self {
        loose_ip(text).map_or_else(|| Self::Name(text.trim_end_matches('.').to_ascii_lowercase()), Self::Ip)
    }

    /// The first label of a name that has a domain.
    pub fn short(&self) -> Option<Self> {
        let Self::Name(name) = self else { return None };
        Some(Self::Name(name.split_once('.')?.0.to_owned()))
    }

    /// Whether it is this node's name, with or without the domain.
    pub fn is_name_of(&self, node: &Self) -> bool {
        self == node || node.short().as_ref() == Some(self)
    }

    /// Whether it means something else on every host, or is a mask such as `10.XX.X.X`.
    pub fn is_no_ones(&self) -> bool {
        match self {
            Self::Ip(IpAddr::V4(ip)) => ip.is_loopback() || ip.is_link_local() || ip.is_unspecified(),
            Self::Ip(IpAddr::V6(ip)) => ip.is_loopback() || ip.is_unicast_link_local() || ip.is_unspecified(),
            Self::Name(name) => {
                name.is_empty()
                    || name.split('.').next() == Some("localhost")
                    || name.chars().all(|letter| letter.is_ascii_digit() || ".x*".contains(letter))
            }
        }
    }
}
