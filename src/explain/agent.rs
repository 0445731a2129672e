//! Why a node's agent waits for its certificate, and what that costs the node.

use super::outage::api_fault;
use super::outcome::name;
use super::prose::{Prose, prose};
use super::words::{code, value};
use crate::diagnosis::{Agent, AgentApprover, Diagnosed};

pub(super) fn noun(agent: Agent) -> &'static str {
    match agent {
        Agent::Ovn => "OVN agent",
        Agent::Multus => "multus agent",
        Agent::Windows => "Windows daemon",
        Agent::Network => "OVN or multus agent",
    }
}

/// What sent a node's request.
pub(super) fn sender(csr: Diagnosed) -> &'static str {
    csr.facts.agent.map_or("kubelet", noun)
}

pub(super) fn waiting(csr: Diagnosed, agent: Agent, approver: &AgentApprover) -> Prose {
    let node = csr.facts.node.as_deref().map_or("a node that the input does not name".into(), value);
    let mut text = prose![name(csr), format!(" is the request of the {} of ", noun(agent)), node, "."];
    text.say(match agent {
        Agent::Windows => "The Windows operator approves these, and has not.".into(),
        _ => prose![
            code("network-node-identity"),
            " approves these within seconds, and has not; the machine approver never does."
        ],
    });
    text.say(match *approver {
        AgentApprover::NotLogged => Prose::default(),
        AgentApprover::TookItUp(time) => prose![
            "It started to process the request",
            time.map(|time| prose![" at ", time]),
            ", so most likely its write failed."
        ],
        AgentApprover::WriteFailed(fault) => {
            prose!["Its approval could not be written: ", api_fault(fault), "."]
        }
        AgentApprover::RefusedOne(ref error) => {
            prose!["Its log refuses such a request, without saying which: ", code(error), "."]
        }
        AgentApprover::Silent => {
            "Its log shows that it holds the leader lease, and does not mention this request.".into()
        }
        AgentApprover::AwaitsLease => {
            "No collected log shows any of its Pods holding the leader lease.".into()
        }
        AgentApprover::Stopped(time) => prose![
            "It lost its leader lease",
            time.map(|time| prose![" at ", time]),
            ", and no log shows it regained."
        ],
    });
    text
}

pub(super) fn effect(agent: Agent) -> &'static str {
    match agent {
        Agent::Ovn => {
            "Without a certificate ovnkube-node fails to start after 2 minutes, and it exits when the one that it has expires."
        }
        Agent::Windows => "Without a certificate the daemon gives up after 5 minutes.",
        Agent::Multus => {
            "Its certificate lasts 24 hours. What fails without one is not known for certain; new Pods on the node probably do."
        }
        Agent::Network => {
            "Without a certificate ovnkube-node fails to start. For multus the effect is not known for certain."
        }
    }
}
