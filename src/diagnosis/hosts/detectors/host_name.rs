//! A host that asks under a name with which it cannot join.

use crate::diagnosis::cause::Cause;
use crate::diagnosis::finding::{Finding, HostReason};
use crate::diagnosis::hosts::facts::HostFacts;
use crate::diagnosis::hosts::reached::Reached;
use crate::diagnosis::requests::facts::Kind;
use crate::diagnosis::status::Status;
use crate::evidence::{Topic, identity};
use crate::history::Support;

pub fn detect(host: &HostFacts, _: Option<Reached>) -> Vec<Finding> {
    let is_localhost = identity::is_localhost(host.name);
    let is_too_long = host.name.len() > identity::LONGEST_NODE_NAME && has_not_registered(host);
    // A cluster of one host works under any name.
    let has_others = host.history.excerpt().is_some_and(|excerpt| excerpt.node_count > 1);
    let is_only_node = host.node.is_some() && host.history.latest.nodes.len() == 1 && !has_others;
    if !(is_localhost || is_too_long) || is_only_node {
        return Vec::new();
    }
    let request = host.requests.iter().rfind(|(_, csr)| csr.leftover.is_none());
    let asked = request.map(|(_, csr)| csr.support(host.history, "spec.request"));
    let registered = host.node.map(|node| Support::line(node.origin.clone()));
    let finding = registered.or(asked).map(|support| match (is_localhost, host.is_ready()) {
        // It works until a second host without a name takes over its Node.
        (_, true) => Finding::on_host(Cause::BadHostName(None), None, Status::Unclear, support),
        (true, _) => Finding::broken(Cause::BadHostName(None), Reached::Registered, support)
            .for_reason(HostReason::Localhost),
        (false, _) => Finding::broken(Cause::BadHostName(None), Reached::Registered, support).inferred(),
    });
    Vec::from_iter(finding)
}

/// A Node under that name disproves the limit, and so does a serving request, which only a Node makes.
fn has_not_registered(host: &HostFacts) -> bool {
    let shows_nodes = host.history.is_complete(Topic::Nodes, host.name) && !host.history.is_obfuscated();
    shows_nodes && host.node.is_none() && host.requests_of(Kind::Serving).next().is_none()
}
