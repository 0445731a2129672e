//! Where an address may come from that a request has and its Machine lacks.

use std::collections::HashSet;

use crate::diagnosis::analysis::Diagnosed;
use crate::diagnosis::cause::Code;
use crate::diagnosis::cause_values::Mismatch;
use crate::diagnosis::danger::Key;
use crate::evidence::{ClusterFact, Release};
use crate::history::loose_ip;

/// Bugzilla 1779107.
const AWS_LISTS_EVERY_INTERFACE: Release = Release::v4(4);
const AWS_DOMAINS: [&str; 2] = [".compute.internal", ".ec2.internal"];

impl Diagnosed<'_> {
    /// Whether the extra address may be that of a second interface which this release's AWS provider omits.
    pub fn is_second_aws_interface(self) -> bool {
        let history = self.history();
        let is_aws = history.latest.states(&ClusterFact::Platform("AWS".to_owned()))
            || AWS_DOMAINS.iter().any(|domain| self.node_name().ends_with(domain));
        let is_early =
            history.settings.release.unwrap_or(history.release.range.1) < AWS_LISTS_EVERY_INTERFACE;
        self.code() == Code::AddressNotOnMachine && is_aws && is_early
    }

    /// Whether the Machine lists IP addresses, and the request holds none of them.
    pub fn has_moved(self, mismatch: &Mismatch) -> bool {
        let Some(requested) = self.facts.requested() else { return false };
        let listed: HashSet<_> =
            mismatch.listed.iter().filter(|ip| loose_ip(ip).is_some()).map(|ip| Key::of(ip)).collect();
        !listed.is_empty()
            && !self.history().is_obfuscated()
            && !requested.ips.iter().any(|ip| listed.contains(&Key::of(ip)))
    }
}
