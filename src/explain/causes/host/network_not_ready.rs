use crate::diagnosis::Reached;
use crate::explain::causes::prelude::*;
use crate::explain::hosts::errors::logged;
use crate::history::StandingError;

pub const DOC: Doc = Doc {
    title: "A Node waits for its network plugin",
    meaning: "The Node has registered, and is not Ready because no network plugin has configured it.",
    evidence: "`NetworkPluginNotReady` in its Ready condition or its journal after 15 minutes. Every new Node says that at first.",
    remedy: "Find out why the network's Pods do not run on it. Do not write a CNI file by hand.",
};

pub fn story(on: AboutHost, error: &Option<Box<StandingError>>) -> Story {
    let readiness = on.node_object().and_then(|node| node.readiness.as_ref());
    let since = readiness.and_then(|it| it.since).map(|since| format!(" since {}", since.date_and_minute()));
    let mut one = prose![
        on.host(),
        (on.reached() >= Some(Reached::Registered)).then_some(" has registered, and"),
        if since.is_some() { " has not been Ready" } else { " is not Ready" },
        since,
        ": no network plugin has configured it."
    ];
    one.say(error.as_deref().map(|error| logged("Its journal", error)));
    Story::of_host(DOC.title, "waits for its network plugin", one)
}

pub fn remedies(on: AboutHost, _: &Option<Box<StandingError>>) -> Vec<Remedy> {
    let pods = format!("get pods -A -o wide --field-selector spec.nodeName={}", argument(on.name(), "NODE"));
    let text = if on.is_openshift() {
        "Look at the network's Pods on that node, and read the logs of its ovnkube-node and multus Pods."
    } else {
        "Check that a network plugin is installed, and read the log of its Pod on that node."
    };
    let remedy =
        Remedy::repair("Get the network plugin running", [Step::run(text, on.commands.cluster(&pods))]);
    vec![remedy.with_caution("Do not write a CNI configuration by hand.")]
}
