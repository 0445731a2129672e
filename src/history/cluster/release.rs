//! Tells the release from the evidence, and remembers how.

use super::topology::Topology;
use crate::approval::{Behaviour, RuleSet};
use crate::evidence::identity::{APPROVER_MESSAGE, DIGITAL_SIGNATURE, KEY_ENCIPHERMENT, NODE_PREFIX};
use crate::evidence::{
    ClusterFact, ConditionKind, Csr, Form, Meaning, Origin, Release, Time, VersionEntry, VersionSource,
};
use crate::history::snapshots::latest::Latest;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Detected {
    /// The oldest and newest release that the evidence allows; the same when it names one.
    pub range: (Release, Release),
    /// The full version, where one is given.
    pub version: Option<String>,
    pub source: ReleaseSource,
    pub origin: Option<Origin>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReleaseSource {
    Version(VersionSource),
    /// The newest entry of the history is not complete, so the approver may still be at the one before.
    UpgradeUnderWay,
    /// The wording of the log and the shape of the CSRs.
    Wording,
    Nothing,
}

const ANY: (Release, Release) = (Release::FIRST, Release::LATEST);

impl Detected {
    pub fn from(latest: &Latest, topology: &Topology) -> Self {
        if !topology.has_machine_approver() {
            return Self { range: ANY, version: None, source: ReleaseSource::Nothing, origin: None };
        }
        let (range, origin) = range_by_wording(latest);
        let mut versions = versions(latest);
        // Every Kubernetes has a kubelet, so its version names a release only on OpenShift.
        if matches!(topology, Topology::Unknown { .. }) {
            versions.clear();
        }
        // Kubelets are upgraded last and reports name many versions, so the approver's own words outrank both.
        versions.retain(|named| {
            named.rank() < VersionSource::Kubelet || (range.0..=range.1).contains(&named.range.0.or_latest())
        });
        let source = if range == ANY { ReleaseSource::Nothing } else { ReleaseSource::Wording };
        versions.into_iter().min_by_key(Self::rank).unwrap_or(Self { range, version: None, source, origin })
    }

    pub fn exact(&self) -> Option<Release> {
        (self.range.0 == self.range.1).then_some(self.range.0)
    }

    /// The newest rules that fit, less the backports that are younger than the evidence. Rules that were
    /// never verified are used only where the evidence calls for them.
    pub(in crate::history) fn rules(
        &self,
        latest: &Latest,
        seen: Option<Time>,
        worded_as_latest: bool,
    ) -> RuleSet {
        let built = self.version.as_deref().and_then(nightly_date).or(seen);
        let newest = if worded_as_latest { self.range.1 } else { self.range.1.min(Release::LAST_VERIFIED) };
        let rules = RuleSet::of(newest.max(self.range.0));
        let is_backported = rules.may_gain(Behaviour::MachineDecidesAlone) && worded_as_latest;
        let rules = if is_backported { rules.with(Behaviour::MachineDecidesAlone) } else { rules };
        let rules = built.map_or(rules, |built| rules.as_of(built));
        let mut events = latest.logs.iter().flat_map(|log| &log.events);
        let is_logged = rules.release <= Release::v4(3)
            && events.any(|event| event.statement.meaning() == Meaning::RenewalDecides);
        let shared = |fact: &_| matches!(fact, ClusterFact::Wording { renewal_decides_alone: true, .. });
        let renewal_decides_alone = is_logged || latest.has_fact(shared);
        if renewal_decides_alone { rules.without(Behaviour::RenewalFallsThrough) } else { rules }
    }

    fn rank(&self) -> VersionSource {
        match self.source {
            ReleaseSource::Version(source) => source,
            ReleaseSource::UpgradeUnderWay | ReleaseSource::Wording | ReleaseSource::Nothing => {
                VersionSource::ClusterVersion
            }
        }
    }
}

/// Whether the approver's log is worded as in 5.0, if any line tells. After an upgrade it holds both.
pub(in crate::history) fn machine_decides_alone(latest: &Latest) -> Option<bool> {
    let shared = latest.facts(|fact| match fact {
        ClusterFact::Wording { machine_decides_alone, .. } => *machine_decides_alone,
        _ => None,
    });
    let parts = latest.logs.iter().flat_map(|log| &log.events).flat_map(|event| event.statement.chain());
    let logged = parts.filter_map(|part| part.pattern.machine_decides_alone());
    shared.map(|(is_new, _)| is_new).chain(logged).max()
}

pub(in crate::history) fn history_of(latest: &Latest) -> Option<(&[VersionEntry], &Origin)> {
    let histories = latest.facts(|fact| match fact {
        ClusterFact::VersionHistory(entries) => Some(&**entries),
        _ => None,
    });
    histories.max_by_key(|(entries, _)| entries.len())
}

fn versions(latest: &Latest) -> Vec<Detected> {
    let named = |source, version: &str, origin: &Origin| {
        let is_kubelet = source == ReleaseSource::Version(VersionSource::Kubelet);
        let release = if is_kubelet { Release::of_kubelet(version)? } else { version.parse().ok()? };
        Some(Detected {
            range: (release, release),
            version: Some(version.to_owned()),
            source,
            origin: Some(origin.clone()),
        })
    };
    let stated = latest.cluster.iter().rev().filter_map(|fact| match &fact.value {
        ClusterFact::Version(source, version) => {
            named(ReleaseSource::Version(*source), version, &fact.origin)
        }
        _ => None,
    });
    let from_history = history_of(latest).and_then(|(history, origin)| {
        let newest = history.first()?;
        let upgrading = newest.completed.is_none() && history.len() > 1;
        named(
            if upgrading {
                ReleaseSource::UpgradeUnderWay
            } else {
                ReleaseSource::Version(VersionSource::ClusterVersion)
            },
            &newest.version,
            origin,
        )
    });
    let kubelets = latest.nodes.iter().filter_map(|node| {
        let version = named(
            ReleaseSource::Version(VersionSource::Kubelet),
            node.kubelet_version.as_ref()?,
            &node.origin,
        )?;
        Some((node.control_plane, version))
    });
    let kubelet = kubelets
        .max_by_key(|(control_plane, version)| (*control_plane, version.range))
        .map(|(_, version)| version);
    from_history.into_iter().chain(stated).chain(kubelet).collect()
}

/// Narrows the range by each clue. One that contradicts the others, as after an upgrade, yields to the newer.
fn range_by_wording(latest: &Latest) -> ((Release, Release), Option<Origin>) {
    let mut shared = latest.facts(|fact| match fact {
        ClusterFact::Wording { oldest, newest, .. } => Some((*oldest, *newest)),
        _ => None,
    });
    if let Some((range, origin)) = shared.next() {
        return (range, Some(origin.clone()));
    }
    let logged = latest.logs.iter().filter(|log| log.actor.approver_of().is_some()).flat_map(|log| {
        log.events.iter().flat_map(move |event| {
            event.statement.chain().map(move |part| (part.pattern.releases(), &log.source, event.line))
        })
    });
    let shaped = latest.csrs.iter().map(|csr| (range_by_shape(csr), &csr.origin.source, csr.origin.line));
    let (mut range, mut origin) = (ANY, None);
    for (clue, source, line) in logged.chain(shaped) {
        let narrowed = (range.0.max(clue.0), range.1.min(clue.1));
        let next = if narrowed.0 <= narrowed.1 { narrowed } else { range.max(clue) };
        if next != range {
            (range, origin) = (next, Some(Origin { source: source.clone(), line }));
        }
    }
    (range, origin)
}

fn range_by_shape(csr: &Csr) -> (Release, Release) {
    let from_node = csr.requester.as_deref().is_some_and(|user| user.starts_with(NODE_PREFIX));
    let has_usage = |wanted| csr.usages.iter().flatten().any(|usage| usage == wanted);
    let by_approver = csr.condition(ConditionKind::Approved).map(|approval| &*approval.message);
    let oldest = if from_node && has_usage(DIGITAL_SIGNATURE) && !has_usage(KEY_ENCIPHERMENT) {
        14
    } else if by_approver == Some(APPROVER_MESSAGE) {
        10
    } else {
        1
    };
    let predates_signers =
        csr.form == Form::Object && csr.signer.is_none() && csr.decoded().is_some() && oldest == 1;
    (Release::v4(oldest), if predates_signers { Release::v4(4) } else { Release::LATEST })
}

/// The build day in a version such as `4.10.0-0.nightly-2021-12-09-104401`.
fn nightly_date(version: &str) -> Option<Time> {
    let (_, stamp) = version.split_once("-20")?;
    format!("20{}T00:00:00Z", stamp.get(..8)?).parse().ok()
}
