//! The kinds of evidence that a share holds. `docs/architecture.md` says how to add one.

pub mod addresses;
mod approvers;
mod audit;
mod bare_metal;
pub mod certificates;
mod cluster;
mod cluster_wire;
mod config_servers;
mod controller_errors;
pub mod csrs;
mod egress;
mod expiries;
mod held;
mod host_logs;
pub mod logs;
mod machines;
mod nodes;
mod provider_errors;
mod restated;
mod section;
mod symptoms;
mod uids;

pub use section::Observed;

use super::error::LinkError;
use super::wire::texts::{Read, Reader};
use crate::evidence::Fact;
use section::{AnySection, decode_items};

pub const SECTIONS: &[&dyn AnySection] = &[
    &machines::Machines,
    &nodes::Nodes,
    &egress::EgressAddresses,
    &csrs::Csrs,
    &cluster::ClusterFacts,
    &logs::Logs,
    &symptoms::Symptoms,
    &held::HeldCertificates,
    &audit::AuditLogs,
    &expiries::Expiries,
    &host_logs::HostLogs,
    &controller_errors::ControllerErrors,
    &bare_metal::BareMetalHosts,
    &config_servers::ConfigServerLogs,
    &approvers::ApproverFacts,
];

// The tags of sections that a later one has taken the place of. They are read, and no longer written.
const PLAIN_MACHINES: u8 = 1;
const PLAIN_NODES: u8 = 2;

pub fn decode(tag: u8, bytes: &[u8], reader: &Reader) -> Read<Observed<Fact>> {
    match tag {
        PLAIN_MACHINES => decode_items(bytes, reader, |wire: &machines::PlainMachine| {
            wire.decode(reader).map(Fact::Machine)
        }),
        PLAIN_NODES => {
            decode_items(bytes, reader, |wire: &nodes::PlainNode| wire.decode(reader).map(Fact::Node))
        }
        _ => {
            let section = SECTIONS.iter().find(|section| section.tag() == tag);
            // To pass over a section would be to answer without some of the evidence.
            section.ok_or(LinkError::UnknownEvidence)?.decode(bytes, reader)
        }
    }
}

#[test]
fn no_two_sections_have_one_tag() {
    let mut tags = SECTIONS.iter().map(|section| section.tag()).chain([PLAIN_MACHINES, PLAIN_NODES]);
    assert!(itertools::Itertools::all_unique(&mut tags));
}
