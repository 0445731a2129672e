//! What the sender worked out from the whole input, stated as facts for a recipient who gets less of it.

use strum::IntoEnumIterator;

use crate::approval::{Behaviour, PendingLoad};
use crate::evidence::{ClusterFact, Duration, Excerpt, Release, Topic, TopologySign, VersionSource};
use crate::history::{History, ReleaseSource, Topology};
use crate::share::part::Part;

/// Whether a fact of the input is shared as it is. The others give way to [`restated`].
pub fn is_kept(fact: &ClusterFact, part: &Part) -> bool {
    match fact {
        ClusterFact::Id(_) => !part.is_redacted,
        ClusterFact::Version(source, _) => {
            *source != VersionSource::Kubelet
                && part.history().release.source == ReleaseSource::Version(*source)
        }
        ClusterFact::Topology(sign) => *sign == TopologySign::MachineApiOff,
        ClusterFact::Excerpt(_)
        | ClusterFact::Rank(_)
        | ClusterFact::WasShutDown
        | ClusterFact::ControlPlaneUp(_)
        | ClusterFact::StrayElsewhere => part.is_whole(),
        ClusterFact::HostedControlPlane
        | ClusterFact::Wording { .. }
        | ClusterFact::LastSeen(_)
        | ClusterFact::ClockCorrected(_) => false,
        _ => true,
    }
}

pub fn restated(part: &Part) -> Vec<ClusterFact> {
    let history = part.history();
    let mut facts = topology(&history.topology);
    facts.push(wording(history));
    // Without an Infrastructure only the hosts' domain shows the platform, and redaction replaces that.
    let shows_platform =
        history.fact(|fact| matches!(fact, ClusterFact::Platform(_)).then_some(())).is_some();
    let needs_aws =
        part.is_redacted && !shows_platform && part.csrs.iter().any(|csr| csr.is_second_aws_interface());
    facts.extend(needs_aws.then(|| ClusterFact::Platform("AWS".to_owned())));
    if history.release.source == ReleaseSource::Version(VersionSource::Kubelet) {
        let version = history.release.version.clone();
        facts.extend(version.map(|version| ClusterFact::Version(VersionSource::Kubelet, version)));
    }
    let last_seen = history.now.filter(|_| history.gather.is_none() && !history.year_guessed);
    facts.extend(last_seen.map(ClusterFact::LastSeen));
    let offset = history.approver_clock_offset();
    facts.extend((offset != Duration::ZERO).then_some(ClusterFact::ClockCorrected(offset)));
    if !part.is_whole() {
        facts.extend(history.was_shut_down().then_some(ClusterFact::WasShutDown));
        facts.push(ClusterFact::ControlPlaneUp(part.analysis.is_control_plane_up()));
        facts.extend(part.analysis.strays_may_be_of(&part.nodes).then_some(ClusterFact::StrayElsewhere));
        facts.push(ClusterFact::Excerpt(excerpt(part)));
    }
    facts
}

fn topology(topology: &Topology) -> Vec<ClusterFact> {
    let sign = match topology {
        Topology::Standalone => Some(TopologySign::ResemblesOpenShift),
        Topology::Hosted { namespace } => namespace.clone().map(TopologySign::ControlPlaneNamespace),
        Topology::Other(distribution) => Some(TopologySign::Runs(*distribution)),
        Topology::Unknown { assumes_approver } => (!assumes_approver).then_some(TopologySign::UsesKubectl),
    };
    let hosted = topology.is_hosted().then_some(ClusterFact::HostedControlPlane);
    sign.map(ClusterFact::Topology).into_iter().chain(hosted).collect()
}

fn wording(history: &History) -> ClusterFact {
    let ((oldest, newest), rules) = (history.release.range, history.rules);
    ClusterFact::Wording {
        oldest: oldest.min(Release::LATEST),
        newest: newest.min(Release::LATEST),
        renewal_decides_alone: rules.has(Behaviour::Renewal) && !rules.has(Behaviour::RenewalFallsThrough),
        machine_decides_alone: history.logs_machine_deciding_alone(),
    }
}

fn excerpt(part: &Part) -> Excerpt {
    let history = part.history();
    let (pending_count, machine_count, node_count) = match part.analysis.present.load {
        PendingLoad::Counted { pending, machines, nodes, .. } => (pending, machines, nodes),
        PendingLoad::Over { .. } | PendingLoad::Within => (0, 0, 0),
    };
    Excerpt {
        nodes: part.nodes.iter().map(|node| node.name.clone()).collect(),
        complete: Topic::iter().filter(|topic| history.is_complete(*topic, "")).collect(),
        pending_count,
        has_undated: history.has_undated_csr(),
        machine_count,
        node_count,
    }
}
