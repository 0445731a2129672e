//! Releases as rows of behaviours. To add a release, raise `Release::LATEST` and add what changed here.

use strum::IntoEnumIterator;

use crate::evidence::{Duration, Release, Rule, Time};

/// Something that the approver started doing in some release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter)]
pub enum Behaviour {
    /// 4.1 refuses everything when it sees no Machine.
    WorksWithoutMachines,
    TwoHourWindow,
    LimitGrowsWithMachines,
    /// 30 retries over hours. Before, 5 within a second, which a Machine's nodeRef easily came too late for.
    RetriesOutlastLinking,
    Renewal,
    /// A failed renewal goes on to the Machine, and the order of names is irrelevant.
    RenewalFallsThrough,
    RenewalOverIpv6,
    MachinesOfAllNamespaces,
    /// Refusals are final or retried for ever; before, all were retried a few times and then dropped.
    EndlessRetries,
    EgressIps,
    LimitGrowsWithNodes,
    LooksAtFreshApprovals,
    ServingNamesIgnoreCase,
    OnlyNodeCsrsCount,
    EnciphermentOptional,
    LogsReconcileErrors,
    TenWorkers,
    MultusDoesNotCount,
    ClientNameIgnoresCase,
    ClientNameDropsDot,
    ServingNamesDropDot,
    SignerFilter,
    /// No fallback: a linked Machine alone judges a serving request, with the node's OVN EgressIPs beside its
    /// addresses, and a mismatch is final. Renewal is only for nodes without one. HostSubnets are not read.
    MachineDecidesAlone,
}

/// The first release that has a behaviour at the head of its branch, and the branches of OpenShift 4 that
/// gained it after their first release, by minor number, with the date of the merge.
type Arrival = (Release, &'static [(u8, &'static str)]);

impl Behaviour {
    #[rustfmt::skip]
    fn arrival(self) -> Arrival {
        let v4 = Release::v4;
        match self {
            Self::WorksWithoutMachines | Self::TwoHourWindow | Self::LimitGrowsWithMachines | Self::Renewal => (v4(2), &[]),
            Self::RetriesOutlastLinking => (v4(2), &[]),
            Self::RenewalFallsThrough => (v4(2), &[(2, "2019-12-19")]),
            Self::RenewalOverIpv6 => (v4(3), &[]),
            Self::MachinesOfAllNamespaces | Self::EndlessRetries => (v4(8), &[]),
            Self::EgressIps => (v4(8), &[(8, "2021-12-05"), (9, "2021-11-18")]),
            Self::LimitGrowsWithNodes => (v4(10), &[]),
            Self::LooksAtFreshApprovals => (v4(10), &[(10, "2022-04-12")]),
            Self::ServingNamesIgnoreCase => (v4(11), &[(11, "2023-03-23")]),
            Self::OnlyNodeCsrsCount => (v4(11), &[(11, "2023-12-18"), (12, "2023-12-14"), (13, "2023-11-21"), (14, "2023-11-16")]),
            Self::EnciphermentOptional => (v4(13), &[]),
            Self::LogsReconcileErrors => (v4(14), &[]),
            Self::TenWorkers | Self::MultusDoesNotCount => (v4(14), &[(14, "2024-02-05")]),
            Self::ClientNameIgnoresCase => (v4(14), &[(14, "2024-11-21"), (15, "2024-11-20"), (16, "2024-11-19"), (17, "2024-10-15")]),
            Self::ClientNameDropsDot => (v4(14), &[(14, "2024-12-11"), (15, "2024-12-11"), (16, "2024-12-11"), (17, "2024-12-10")]),
            Self::ServingNamesDropDot => (v4(14), &[(14, "2024-12-12"), (15, "2024-12-12"), (16, "2024-12-12"), (17, "2024-12-12")]),
            Self::SignerFilter => (v4(16), &[(16, "2025-01-08"), (17, "2024-12-31")]),
            Self::MachineDecidesAlone => (Release::v5(0), &[]),
        }
    }

    /// The day on which it was merged into a release that had already shipped.
    pub fn backported(self, release: Release) -> Option<Time> {
        let (_, day) = self.arrival().1.iter().find(|(minor, _)| Release::v4(*minor) == release)?;
        format!("{day}T00:00:00Z").parse().ok()
    }

    const fn bit(self) -> u32 {
        1 << self as u32
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleSet {
    pub release: Release,
    behaviours: u32,
}

impl RuleSet {
    /// The head of a release's branch. A release after the latest known one gets that one's rules.
    pub fn of(release: Release) -> Self {
        let release = release.or_latest();
        let has = |behaviour: &Behaviour| behaviour.arrival().0 <= release;
        Self { release, behaviours: Behaviour::iter().filter(has).map(Behaviour::bit).sum() }
    }

    /// Without the backports that were merged after `built`.
    pub fn as_of(self, built: Time) -> Self {
        self.backports()
            .filter(|(_, merged)| built < *merged)
            .fold(self, |rules, (late, _)| rules.without(late))
    }

    /// The behaviours of this row that an early z-stream of its release lacks.
    pub fn backports(self) -> impl Iterator<Item = (Behaviour, Time)> {
        Behaviour::iter()
            .filter(move |behaviour| self.has(*behaviour))
            .filter_map(move |behaviour| Some((behaviour, behaviour.backported(self.release)?)))
    }

    /// Whether a later z-stream may have it. Its backport to 4.22 was approved, and not seen to merge.
    pub fn may_gain(self, behaviour: Behaviour) -> bool {
        behaviour == Behaviour::MachineDecidesAlone && self.release == Release::v4(22) && !self.has(behaviour)
    }

    pub fn with(self, behaviour: Behaviour) -> Self {
        Self { behaviours: self.behaviours | behaviour.bit(), ..self }
    }

    /// Whether they were read from upstream's source and checked against its recorded decisions. The others
    /// come from parts of its pull requests.
    pub fn are_verified(self) -> bool {
        !self.has(Behaviour::MachineDecidesAlone)
    }

    pub fn without(self, behaviour: Behaviour) -> Self {
        Self { behaviours: self.behaviours & !behaviour.bit(), ..self }
    }

    pub fn has(self, behaviour: Behaviour) -> bool {
        self.behaviours & behaviour.bit() != 0
    }

    /// How long after its Machine a client request may be made.
    pub fn window(self) -> Duration {
        if self.has(Behaviour::TwoHourWindow) { Duration::from_hours(2) } else { Duration::from_minutes(10) }
    }

    /// Whether a refusal by this rule is looked at again.
    pub fn retries(self, rule: Rule) -> bool {
        if !self.has(Behaviour::EndlessRetries) {
            return rule != Rule::CsrUnparsable;
        }
        match rule {
            Rule::ServingDnsMismatch | Rule::ServingIpMismatch => !self.has(Behaviour::MachineDecidesAlone),
            Rule::CsrUnparsable
            | Rule::ClientFlowDisabled
            | Rule::ClientNoMachine
            | Rule::ServingNoMachine => true,
            _ => false,
        }
    }

    /// The upstream source of these rules.
    pub fn source_url(self) -> String {
        if !self.are_verified() {
            return "https://github.com/openshift/cluster-machine-approver/pull/309".to_owned();
        }
        let file =
            if self.has(Behaviour::EndlessRetries) { "pkg/controller/csr_check.go" } else { "csr_check.go" };
        format!("https://github.com/openshift/cluster-machine-approver/blob/release-{}/{file}", self.release)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_build_older_than_a_backport_lacks_it() {
        let early = RuleSet::of(Release::v4(16)).as_of("2024-12-01T00:00:00Z".parse().unwrap());
        assert!(early.has(Behaviour::ClientNameIgnoresCase));
        assert!(!early.has(Behaviour::ClientNameDropsDot));
        assert!(!early.has(Behaviour::SignerFilter));
    }

    #[test]
    fn every_backport_has_a_date() {
        for behaviour in Behaviour::iter() {
            for (minor, _) in behaviour.arrival().1 {
                assert!(behaviour.backported(Release::v4(*minor)).is_some(), "{behaviour:?} in 4.{minor}");
            }
        }
    }
}
