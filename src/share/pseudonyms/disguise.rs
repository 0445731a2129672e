//! What pseudonyms look like. All addresses are from ranges that are not routed.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use ipnet::IpNet;

/// The bits that are left for the addresses inside the pseudonym of a service network.
const SERVICE_BITS: u8 = 16;

#[derive(Clone, Copy, Debug)]
pub struct Disguise {
    pub host: &'static str,
    pub domain: &'static str,
    pub csr: &'static str,
    hosts: (Ipv4Addr, Ipv6Addr),
    links: (Ipv4Addr, Ipv6Addr),
    services: (Ipv4Addr, Ipv6Addr),
}

impl Disguise {
    /// The second is for a cluster whose real names look like the first.
    pub const ALL: [Self; 2] = [
        Self {
            host: "host-",
            domain: "domain",
            csr: "named-csr-",
            hosts: (Ipv4Addr::new(198, 18, 0, 0), Ipv6Addr::new(0x2001, 0xdb8, 0xa, 0, 0, 0, 0, 0)),
            links: (Ipv4Addr::new(169, 254, 32, 0), Ipv6Addr::new(0xfe80, 0xa, 0, 0, 0, 0, 0, 0)),
            services: (Ipv4Addr::new(241, 0, 0, 0), Ipv6Addr::new(0x2001, 0xdb8, 0xb, 0, 0, 0, 0, 0)),
        },
        Self {
            host: "alias-",
            domain: "hidden",
            csr: "renamed-csr-",
            hosts: (Ipv4Addr::new(240, 7, 0, 0), Ipv6Addr::new(0x3fff, 0xa, 0, 0, 0, 0, 0, 0)),
            links: (Ipv4Addr::new(169, 254, 96, 0), Ipv6Addr::new(0xfe80, 0xb, 0, 0, 0, 0, 0, 0)),
            services: (Ipv4Addr::new(242, 0, 0, 0), Ipv6Addr::new(0x3fff, 0xb, 0, 0, 0, 0, 0, 0)),
        },
    ];

    /// An address of the same family as `like`. One that many hosts can have at once stays such.
    pub fn host_address(self, like: IpAddr, number: u32) -> IpAddr {
        let is_local = match like {
            IpAddr::V4(ip) => ip.is_link_local() || ip.is_loopback(),
            IpAddr::V6(ip) => ip.is_unicast_link_local(),
        };
        after(of_family(if is_local { self.links } else { self.hosts }, like), number)
    }

    /// Its size says nothing of the original's.
    pub fn service_network(self, like: IpNet, number: u32) -> IpNet {
        let start = after(of_family(self.services, like.addr()), number.saturating_mul(1 << SERVICE_BITS));
        IpNet::new(start, like.max_prefix_len() - SERVICE_BITS).unwrap_or_default()
    }
}

fn of_family((ipv4, ipv6): (Ipv4Addr, Ipv6Addr), like: IpAddr) -> IpAddr {
    if like.is_ipv4() { ipv4.into() } else { ipv6.into() }
}

pub fn after(start: IpAddr, steps: u32) -> IpAddr {
    match start {
        IpAddr::V4(start) => Ipv4Addr::from_bits(start.to_bits().saturating_add(steps)).into(),
        IpAddr::V6(start) => Ipv6Addr::from_bits(start.to_bits().saturating_add(steps.into())).into(),
    }
}
