use crate::diagnosis::{Agent, AgentApprover, Diagnosed};
use crate::explain::causes::prelude::*;
use crate::explain::requests::agent::noun;
use crate::explain::requests::outcome::name;
use crate::explain::wording::words::api_fault;

pub const DOC: Doc = Doc {
    title: "A node's agent waits for its certificate",
    meaning: "The node's OVN, multus or Windows agent has a pending request, and the node needs that agent. network-node-identity approves the first two, and the Windows operator the third.",
    evidence: "A pending CSR for `system:ovn-node:`, `system:multus:` or `system:wicd-node:`, or a node's own to the signer `kubernetes.io/kube-apiserver-client`. The log of its approver.",
    remedy: "Bring its approver back.",
};

pub fn story(on: AboutRequest, agent: &Agent, log: &AgentApprover) -> Story {
    Story {
        title: DOC.title,
        summary: format!("its {} has no approval", noun(*agent)),
        one: waiting(on.csr, *agent, log),
        many: Many::ByExample,
        field: "status",
    }
}

fn waiting(csr: Diagnosed, agent: Agent, approver: &AgentApprover) -> Prose {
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

pub fn remedies(on: AboutRequest, agent: &Agent, _: &AgentApprover) -> Vec<Remedy> {
    vec![match agent {
        _ if on.csr.status() == Status::Waiting => Remedy::wait(&on, Wait::AMoment),
        Agent::Windows => repairs::windows_operator(
            &on,
            "Check that the Windows operator runs, and find out why it has not approved the daemon's request.",
        ),
        Agent::Ovn | Agent::Multus | Agent::Network => node_identity(on),
    }]
}

fn node_identity(on: AboutRequest) -> Remedy {
    let commands = on.commands;
    let on_pods = |verb: &str, flags: &str| {
        let flags = format!("-l app=network-node-identity {flags}");
        (commands.hosted(&format!("{verb} {flags}")))
            .or_else(|| commands.openshift(&format!("{verb} -n openshift-network-node-identity {flags}")))
    };
    Remedy::repair(
        "Get network-node-identity running",
        [
            Step::offer(
                "Check that the Pods of network-node-identity run. The request is approved as soon as one of them holds the leader lease.",
                on_pods("get pods", "-o wide"),
            ),
            Step::offer(
                "Check whether one holds the lease, and whether it reaches the API server.",
                on_pods("logs --prefix", "-c approver --tail=50"),
            ),
        ],
    ).then(detour::step(on.history, detour::NODE_IDENTITY))
}
