//! The kinds of evidence that a share holds. `docs/architecture.md` says how to add one.

pub mod addresses;
mod audit;
pub mod certificates;
mod cluster;
mod cluster_wire;
mod csrs;
mod egress;
mod expiries;
mod held;
mod logs;
mod machines;
mod nodes;
mod restated;
mod section;
mod symptoms;
mod uids;

pub use section::Observed;

use section::{AnySection, Of};

pub const SECTIONS: &[&dyn AnySection] = &[
    &Of::<machines::Machines>::SECTION,
    &Of::<nodes::Nodes>::SECTION,
    &Of::<egress::EgressAddresses>::SECTION,
    &Of::<csrs::Csrs>::SECTION,
    &Of::<cluster::ClusterFacts>::SECTION,
    &Of::<logs::Logs>::SECTION,
    &Of::<symptoms::Symptoms>::SECTION,
    &Of::<held::HeldCertificates>::SECTION,
    &Of::<audit::AuditLogs>::SECTION,
    &Of::<expiries::Expiries>::SECTION,
];

#[test]
fn no_two_sections_have_one_tag() {
    assert!(itertools::Itertools::all_unique(&mut SECTIONS.iter().map(|section| section.tag())));
}
