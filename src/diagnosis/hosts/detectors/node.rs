//! A registered Node that waits for its cloud controller, for an address or for its network.

use crate::diagnosis::cause::Cause;
use crate::diagnosis::finding::{Finding, HostReason};
use crate::diagnosis::hosts::facts::HostFacts;
use crate::diagnosis::hosts::patience::Patience;
use crate::diagnosis::hosts::reached::Reached;
use crate::diagnosis::requests::facts::Kind;
use crate::evidence::{Node, ReadyStatus, Time};
use crate::history::Support;

/// A Node that lacks one of these lacks the later ones too, so only the first is its cause.
pub fn detect(host: &HostFacts, _: Option<Reached>) -> Vec<Finding> {
    let of_node = |node| no_address(host, node).or_else(|| no_network(host, node));
    Vec::from_iter(not_initialized(host).or_else(|| of_node(host.node?)))
}

fn not_initialized(host: &HostFacts) -> Option<Finding> {
    let failure = host.history.cloud_failure(&host.name.into());
    let tainted = host.node.filter(|node| node.cloud_taint == Some(true));
    let taint = tainted.map(|node| Support::field(&node.origin, "spec.taints"));
    let support =
        taint.into_iter().chain(failure.iter().map(|it| it.support.clone())).reduce(Support::and)?;
    let reason = failure.as_ref().map(|failure| HostReason::Provider(failure.value.error.kind));
    let cause = Cause::CloudNotInitialized(failure.map(|failure| Box::new(failure.value)));
    let finding = Finding::broken(cause, Reached::Ready, support).for_reason(reason);
    given_time(host, None, if tainted.is_some() { finding } else { finding.inferred() })
}

fn no_address(host: &HostFacts, node: &Node) -> Option<Finding> {
    // A Node without even its Ready condition is a fragment.
    node.ready?;
    let has_no_ip = node.addresses.as_ref()?.iter().all(|address| !address.kind.is_ip());
    // Older kubelets ask with a host name alone.
    let has_asked = host.requests_of(Kind::Serving).next().is_some();
    let support = Support::field(&node.origin, "status.addresses");
    (has_no_ip && !has_asked)
        .then(|| given_time(host, None, Finding::broken(Cause::NoNodeAddress, Reached::Ready, support)))?
}

fn no_network(host: &HostFacts, node: &Node) -> Option<Finding> {
    let readiness =
        node.readiness.as_ref().filter(|it| it.lacks_network && it.status == ReadyStatus::False)?;
    let support = Support::field(&node.origin, "status.conditions");
    given_time(host, readiness.since, Finding::broken(Cause::NetworkNotReady(None), Reached::Ready, support))
}

/// Every new Node is in such a state at first. `since` defaults to the Node's creation.
fn given_time(host: &HostFacts, since: Option<Time>, finding: Finding) -> Option<Finding> {
    match host.patience_to_be_ready(since) {
        Patience::Overdue => Some(finding),
        Patience::Unknown => Some(finding.inferred()),
        Patience::Early => None,
    }
}
