//! What concerns the whole case: the release, notices, and an approver that cannot work.

use super::outcome::name;
use super::words::{code, count, value};
use super::{Citation, Claim, Prose, catalog, prose};
use crate::diagnosis::{Analysis, Cause, Diagnosed, Finding, Outage};
use crate::evidence::{ApiFault, ClusterFact, Distribution, Duration, Release, VersionSource};
use crate::history::{Basis, History, ReleaseSource, Topology};

/// How the release was told.
pub fn release(history: &History) -> Claim {
    let (found, rules) = (&history.release, history.rules.release);
    if history.settings.release.is_some() {
        return Claim::new(format!("The rules of {rules} were chosen by hand.").into(), Basis::Assumed, None);
    }
    if !history.topology.has_machine_approver() {
        return Claim::new(
            "No OpenShift release is assumed, and no approver is replayed.".into(),
            Basis::Inferred,
            None,
        );
    }
    let (oldest, newest) = found.range;
    let has_log = history.latest.logs.iter().any(|log| log.actor.approver_of().is_some());
    let clue = if has_log { "the wording of the log" } else { "the shape of the CSRs" };
    let version = || value(found.version.as_deref().unwrap_or_default());
    let (text, basis) = match found.source {
        ReleaseSource::Version(VersionSource::ApproverEnvironment) => {
            (prose![version(), ", from the approver's ", code("RELEASE_VERSION"), "."], Basis::Recorded)
        }
        ReleaseSource::Version(VersionSource::ClusterOperator) => {
            (prose![version(), ", from the approver's ClusterOperator."], Basis::Recorded)
        }
        ReleaseSource::Version(VersionSource::ClusterVersion) => {
            (prose![version(), ", from the ClusterVersion."], Basis::Recorded)
        }
        ReleaseSource::Version(VersionSource::Kubelet) => {
            (prose![format!("{newest} or later, from kubelet "), version(), "."], Basis::Inferred)
        }
        ReleaseSource::Version(VersionSource::Stated) => {
            (prose![version(), ", as the text says."], Basis::Inferred)
        }
        ReleaseSource::UpgradeUnderWay => (
            prose![
                "An upgrade to ",
                version(),
                " is under way, so the approver may still be at the version before."
            ],
            Basis::Inferred,
        ),
        ReleaseSource::Wording if oldest == newest => {
            (format!("{newest}, from {clue}.").into(), Basis::Inferred)
        }
        ReleaseSource::Wording => (
            format!("{oldest} to {newest}, from {clue}. The rules of {rules} are used.").into(),
            Basis::Inferred,
        ),
        ReleaseSource::Nothing => {
            let assumed = if history.topology == Topology::Standalone || history.is_hosted() {
                ""
            } else {
                " OpenShift is assumed and"
            };
            (
                format!("Not shown by the input, so{assumed} the rules of {rules} are used.").into(),
                Basis::Unknown,
            )
        }
    };
    let field = match found.source {
        ReleaseSource::Version(VersionSource::ApproverEnvironment) => Some("env.RELEASE_VERSION"),
        ReleaseSource::Version(VersionSource::ClusterOperator) => Some("status.versions"),
        ReleaseSource::Version(VersionSource::ClusterVersion) | ReleaseSource::UpgradeUnderWay => {
            Some("status.history")
        }
        ReleaseSource::Version(VersionSource::Kubelet) => Some("status.nodeInfo"),
        _ => None,
    };
    let is_assumed =
        matches!(history.topology, Topology::Unknown { .. }) && found.source == ReleaseSource::Wording;
    let text = prose![text, is_assumed.then_some(" That this is OpenShift is assumed.")];
    Claim::new(text, basis, found.origin.clone()).in_field(field)
}

pub fn notices(analysis: &Analysis) -> Vec<Prose> {
    let history = &analysis.history;
    let asked = history.settings.release.unwrap_or(history.release.range.1);
    let notices = [
        (
            asked.or_latest() != asked,
            "This release is newer than the rules that csrlens knows, so it replays the latest of those.",
        ),
        (
            !history.rules.are_verified() && history.rules.release < Release::LATEST,
            "The approver's log is worded as in 5.0, so this z-stream has the rules of 5.0.",
        ),
        (
            !history.rules.are_verified(),
            "The rules of 5.0 were read from upstream's pull requests. Unlike the earlier ones, they were not checked against recorded decisions.",
        ),
        (
            history.topology == Topology::Unknown { uses_kubectl: true },
            "The input does not show whether this is OpenShift. If it is, add the output of `oc get clusterversion`.",
        ),
        (
            history.latest.states(&ClusterFact::MixedClusters),
            "The input mixes clusters, so objects of one may be compared with those of another. Open each cluster on its own.",
        ),
        (
            history.is_hosted(),
            "This is a hosted cluster. Its approver and Machines are in the management cluster, so their absence here means nothing. Each command names the kubeconfig that it needs.",
        ),
        (
            history.year_guessed,
            "The log lines carry no year, and nothing else in the input gives one. Only their days and times are real.",
        ),
        (
            history.settings.assume_complete,
            "The input is taken to be the whole cluster, and each kubelet to present its newest certificate.",
        ),
    ];
    let other = match history.topology {
        Topology::Other(distribution) => Some(
            format!("This looks like {}, which has no machine approver.", distribution_name(distribution))
                .into(),
        ),
        _ => None,
    };
    other
        .into_iter()
        .chain(notices.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text.into()))
        .chain(notices_on_time(analysis))
        .collect()
}

/// Where the input's own order of events needed judgement.
fn notices_on_time(analysis: &Analysis) -> impl Iterator<Item = Prose> {
    let history = &analysis.history;
    let offset = history.approver_clock_offset();
    let side = if offset > Duration::ZERO { "ahead of" } else { "behind" };
    let clock = (offset != Duration::ZERO).then(|| {
        format!("The approver's log runs about {offset} {side} the API server's clock. Its times are corrected here.").into()
    });
    let passed = analysis.health.passed.first().map(|fault| {
        let title = catalog::of(fault.code()).title;
        format!("The log shows an earlier fault ({title}). Later requests went through, so it seems to have passed.").into()
    });
    let disagreement = history.latest.disagreements.first().map(|first| {
        let [used, other] = [&first.used, &first.other]
            .map(|origin| value(&Citation::from(origin.clone()).located(history).label()));
        let more = history.latest.disagreements.len() - 1;
        let more = (more > 0).then(|| format!(" The same goes for {}.", count(more, "more object")));
        prose![
            "Two copies of ",
            value(&first.name),
            " disagree, and nothing shows which is the later. The one in ",
            used,
            " is used, and not the one in ",
            other,
            ".",
            more
        ]
    });
    [clock, passed, disagreement].into_iter().flatten()
}

fn distribution_name(distribution: Distribution) -> &'static str {
    match distribution {
        Distribution::Eks => "Amazon EKS",
        Distribution::Gke => "Google GKE",
        Distribution::Aks => "Azure AKS",
        Distribution::Talos => "Talos",
        Distribution::OpenShift3 => "OpenShift 3",
        Distribution::Kubernetes => "a Kubernetes other than OpenShift",
    }
}

pub(super) fn cause(cause: &Cause) -> Prose {
    match cause {
        Cause::TooManyPending { pending, limit } => {
            let numbers = match (pending, limit) {
                (Some(pending), Some(limit)) => format!("{pending} recent CSRs are pending and the limit is {limit}"),
                (Some(pending), None) => format!("{pending} recent CSRs are pending, which is over the limit"),
                _ => "More recent CSRs are pending than the limit allows".to_owned(),
            };
            format!("{numbers}. Above it the approver ignores every CSR, valid ones too, and does not come back to them.").into()
        }
        Cause::ApproverNotRunning(outage) => self::outage(outage),
        Cause::ApproverForbidden { writing: true } => "The API server forbids the approver to write approvals, so requests that pass every check stay pending.".into(),
        Cause::ApproverForbidden { writing: false } => "The API server forbids the approver to read what it needs, so it evaluates no CSRs.".into(),
        Cause::MachineListFailed(fault) => prose!["The approver cannot list Machines: ", api_fault(*fault), ". It evaluates no CSRs."],
        Cause::NoServingApprover => "This is not OpenShift 4, and Kubernetes itself never approves kubelet serving requests. Nothing in the input shows an approver that was added for them.".into(),
        other => catalog::of(other.code()).meaning.into(),
    }
}

/// A cluster-wide cause, as it bears on one request.
pub(super) fn effect_on(csr: Diagnosed, finding: &Finding) -> Prose {
    let looked = finding
        .attempt
        .and_then(|at| csr.all_attempts().get(at))
        .map(|attempt| csr.history().decided_at(attempt));
    let lead = match (looked, &finding.cause) {
        _ if finding != csr.finding() => Prose::default(),
        (_, Cause::ApproverNotRunning(Outage::StartedLater(_))) => {
            prose![name(csr), " had to wait for the approver."]
        }
        (None, Cause::ApproverForbidden { .. }) if csr.got_through() => {
            prose![name(csr), " had to wait for the approver."]
        }
        (Some(time), Cause::ApproverForbidden { writing: true }) => prose![
            name(csr),
            " passed every check",
            time.map(|time| prose![" at ", time]),
            ", and the write failed."
        ],
        (Some(time), _) => {
            prose!["The approver left ", name(csr), " unjudged", time.map(|time| prose![" at ", time]), "."]
        }
        (None, _) => prose!["Nothing shows that ", name(csr), " was ever evaluated."],
    };
    let mut text = lead;
    text.say(
        if csr.got_through() && (looked.is_some() || matches!(finding.cause, Cause::ApproverForbidden { .. }))
        {
            past(&finding.cause).into()
        } else {
            cause(&finding.cause)
        },
    );
    text
}

fn past(cause: &Cause) -> &'static str {
    match cause {
        Cause::TooManyPending { .. } => "Too many CSRs were pending then.",
        Cause::ApproverForbidden { .. } => "It lacked permission then.",
        Cause::MachineListFailed(_) => "It could not list Machines then.",
        _ => "It could not reach the API server then.",
    }
}

fn outage(outage: &Outage) -> Prose {
    match outage {
        Outage::ScaledToZero => "The approver's Deployment is scaled to 0, so nothing approves node requests. Its ClusterOperator can still say Available.".into(),
        Outage::NoPod => "The approver's Deployment has no Pod, so nothing approves node requests.".into(),
        Outage::Stopped { reason, restarts, error } => prose![
            reason.as_deref().map_or("The approver's log ends with its exit".into(), |reason| prose!["The approver's container is not running (", value(reason), ")"]),
            (*restarts > 0).then(|| format!(", after {}", count(*restarts as usize, "restart"))),
            ".",
            error.as_deref().map(|error| prose![" Its last error was ", code(error), "."]),
        ],
        Outage::NotLeader => "The approver is still waiting for its leader lease, and approves nothing until it has it.".into(),
        Outage::ApiUnreachable => "The approver cannot read from the API server.".into(),
        Outage::Silent => "The approver's log covers the whole time and never mentions it, so the approver seems not to be working.".into(),
        Outage::StartedLater(time) => prose!["The approver started only at ", *time, ", and no log shows one running before."],
    }
}

pub(super) fn api_fault(fault: ApiFault) -> &'static str {
    match fault {
        ApiFault::Conflict => "something else changed the CSR first",
        ApiFault::AlreadyDenied => "the CSR is denied",
        ApiFault::Webhook => "an admission webhook failed or rejected it",
        ApiFault::RolesNotLoaded => "the API server had not loaded its roles yet",
        ApiFault::Forbidden => "the API server forbade it",
        ApiFault::MachineApiAbsent => "the Machine API is not installed in the version that it asks for",
        ApiFault::Unreachable => "the API server could not be reached",
        ApiFault::Other => "the API server returned an error",
    }
}
