use crate::approval::Behaviour;
use crate::diagnosis::{Diagnosed, NoMachine};
use crate::evidence::Known;
use crate::explain::causes::prelude::*;
use crate::explain::requests::machine::{each_without_machine, unless_own_approver, unseen_machine};

pub const DOC: Doc = Doc {
    title: "No Machine belongs to the node",
    meaning: "The approver verifies a host only through its Machine. Clusters on user-provisioned hosts have none.",
    evidence: "`failed to find machine` or `No target machine` in the log, or a complete list of Machines without a match.",
    remedy: "Check that the host is yours, then approve its client and its serving request by hand.",
};

pub fn story(on: AboutRequest, why: &NoMachine) -> Story {
    let of_all = match why {
        NoMachine::ClusterHasNone => {
            "the cluster has no Machines, so a node's first two requests always need manual approval."
        }
        NoMachine::NoneMatches => "no Machine belongs to the node, so it needs manual approval.",
        NoMachine::NotCollected | NoMachine::LinkedElsewhere(..) | NoMachine::Invisible(_) => {
            "it found no Machine for the node."
        }
    };
    let name = on.csr.node_name();
    let is_stranger = on.history.known(Topic::Nodes, name, on.history.find_node(name)) == Known::Absent;
    Story {
        title: DOC.title,
        summary: "no Machine for this node".into(),
        one: prose![on.refused(), no_machine(on.csr, why, on.node()), unless_own_approver(on.csr)],
        many: each_without_machine(on.csr, of_all)
            .with_details(None, is_stranger.then(|| "not a Node yet".into())),
        field: "spec.request",
    }
}

fn no_machine(csr: Diagnosed, why: &NoMachine, node: Prose) -> Prose {
    let wanted = if csr.facts.kind == Some(Kind::Client) { "has the name " } else { "is linked to " };
    match why {
        NoMachine::ClusterHasNone => prose![
            "the cluster has no Machines, so it cannot verify ",
            node,
            ". On user-provisioned hosts, a node's first two requests always need manual approval."
        ],
        NoMachine::NoneMatches => prose![
            "no Machine ",
            wanted,
            node,
            ", and none resembles it. The host was added by hand or through Cluster API, or its Machine was deleted."
        ],
        NoMachine::NotCollected => prose![
            "no Machine ",
            wanted,
            node,
            ". ",
            unseen_machine(csr),
            ", so it may also have one under a slightly different name."
        ],
        NoMachine::LinkedElsewhere(machine, other) => prose![
            "no Machine is linked to ",
            node,
            ". Machine ",
            value(machine),
            " resembles it, but is linked to ",
            value(other),
            "."
        ],
        NoMachine::Invisible(machine) => prose![
            "Machine ",
            value(machine),
            " is meant for ",
            node,
            ", but is in an API group or namespace that this approver does not read."
        ],
    }
}

pub fn remedies(on: AboutRequest, why: &NoMachine) -> Vec<Remedy> {
    vec![match why {
        _ if on.csr.may_be_windows_instance() => repairs::windows_instance(on),
        NoMachine::NotCollected => Remedy::collect(&on, &[Topic::Machines]),
        NoMachine::LinkedElsewhere(..) => repairs::link_machine(on),
        NoMachine::ClusterHasNone => approve_by_hand(on),
        NoMachine::NoneMatches | NoMachine::Invisible(_) => find_origin(on),
    }]
}

fn find_origin(on: AboutRequest) -> Remedy {
    let check = Step::offer(
        prose![
            "Check whether ",
            on.node(),
            " was meant to have a Machine. If it was added by hand, its requests need approval by hand; if no one added it, leave them pending."
        ],
        on.commands.machines("get", None, "-o wide"),
    );
    let own_approver = on.csr.facts.responsible.perhaps_profile().and_then(|profile| {
        let (name, records) = (profile.name, profile.records.as_ref()?);
        let text = format!(
            "A {name} node has no Machine, and {name}'s own approver evaluates it. Look for its {}.",
            records.kind
        );
        Some(Step::run(text, on.commands.cluster(&format!("get {}", records.resource))))
    });
    Remedy::repair("Find out where the host comes from", [check]).then(own_approver).for_owner("If you added the host yourself, approve its newest CSR manually. If you do not know it, leave it pending.").showing_known().or_by_hand()
}

fn approve_by_hand(on: AboutRequest) -> Remedy {
    Remedy::repair(
        "Expect to approve by hand",
        [Step::say(prose![
            "Without Machines, the first client and serving request of ",
            on.node(),
            " need manual approval. Confirm that the host is yours, then approve its newest request: ",
            code("csrlens plan"),
            " says which are safe.",
            (on.history.rules.has(Behaviour::Renewal) && !on.history.lacks_kubelet_ca())
                .then_some(" Renewals are automatic.")
        ])],
    )
    .for_owner("Manually approve the newest CSR of each host that you know, and leave any other pending.")
    .or_by_hand()
}
