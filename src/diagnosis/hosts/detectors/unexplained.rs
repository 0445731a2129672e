//! Where a host is that has not joined, when nothing shows a cause.

use crate::diagnosis::cause::Cause;
use crate::diagnosis::finding::{Finding, HostReason};
use crate::diagnosis::hosts::facts::HostFacts;
use crate::diagnosis::hosts::patience::Patience;
use crate::diagnosis::hosts::reached::Reached;
use crate::diagnosis::hosts::steps::ShownStep;
use crate::diagnosis::requests::facts::Kind;
use crate::diagnosis::status::Status;
use crate::evidence::{Form, Topic};
use crate::history::Support;

/// `last` is the last step that the input shows. `None` for a host that has joined, or whose requests tell all.
pub fn where_it_stopped(host: &HostFacts, last: Option<&ShownStep>) -> Option<Finding> {
    let (cause, next, patience) = match host.node {
        Some(node) if node.ready == Some(false) => {
            let has_certificates = host.requests.iter().any(|(_, csr)| csr.got_through);
            let conditions = Support::inference().and(Support::field(&node.origin, "status.conditions"));
            let patience = host.patience_to_be_ready(None);
            let finding =
                finding(Cause::NotReady(has_certificates), Some(Reached::Ready), patience, conditions);
            return Some(finding.for_reason(HostReason::NotReady { has_certificates }));
        }
        Some(_) => return None,
        None if !host.requests.is_empty() => {
            (Cause::NeverRegistered, Some(Reached::Registered), unregistered(host)?)
        }
        None => match (last.map(|last| last.step), host.machine) {
            (Some(Reached::Ready), _) => return None,
            (Some(Reached::Machine), Some(_)) => {
                (Cause::LastSeen, Some(Reached::Instance), host.patience_for_instance())
            }
            (Some(Reached::Instance | Reached::Ignition | Reached::Kubelet), Some(_)) => {
                (Cause::LastSeen, Some(Reached::Asked), host.patience_to_ask())
            }
            _ => (Cause::LastSeen, None, Patience::Unknown),
        },
    };
    let last_shown = last.filter(|_| cause == Cause::LastSeen);
    let finding = finding(cause, next, patience, Support::inference());
    let reason = HostReason::LastStep(last_shown.map(|last| last.step));
    Some(finding.resting_on(last_shown.map(|last| last.support.clone())).for_reason(reason))
}

fn finding(cause: Cause, step: Option<Reached>, patience: Patience, support: Support) -> Finding {
    match patience {
        Patience::Early => Finding::on_host(Cause::StillJoining(None), step, Status::Waiting, support),
        Patience::Overdue | Patience::Unknown => Finding::on_host(cause, step, Status::Unclear, support),
    }
}

/// If its last request gave it a client certificate, and a whole list of Nodes lacks it: whether it has had time.
fn unregistered(host: &HostFacts) -> Option<Patience> {
    let (history, (_, last)) = (host.history, host.requests.last()?);
    let lacks_node = history.is_complete(Topic::Nodes, host.name)
        && !history.is_obfuscated()
        && history.latest.nodes.first().is_none_or(|node| node.form == Form::Object);
    let has_certificate = last.kind == Some(Kind::Client) && last.got_through && last.object.is_some();
    (lacks_node && has_certificate && !last.deleted).then(|| host.patience_to_be_ready(last.approved))
}
