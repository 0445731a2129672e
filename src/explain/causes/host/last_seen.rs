use crate::diagnosis::Reached;
use crate::explain::causes::prelude::*;
use crate::explain::hosts::progress::last_shown;
use crate::explain::remedies::repairs::joining::look_further;

pub const DOC: Doc = Doc {
    title: "The input does not show whether a host has joined",
    meaning: "It shows some of the host's steps, and no lasting error.",
    evidence: "A Machine without a Node, or a journal, where the CSRs, the Nodes or the time of the input are not shown.",
    remedy: "Add what the next step names.",
};

pub fn story(on: AboutHost) -> Story {
    let last = on.reached().map(last_shown);
    let mut one = prose![on.host(), " shows no lasting error, and is not shown to be Ready."];
    one.say(last.map(|last| format!("The input shows only that {last}.")));
    one.say(missing_list(on).map(|topic| match topic {
        Topic::Csrs => "Without the list of CSRs, it may be waiting for an approval.",
        _ => "Without the list of Nodes, it may have joined since.",
    }));
    Story::of_host(
        DOC.title,
        last.map_or("no lasting error".to_owned(), |last| format!("last seen: {last}")),
        one,
    )
}

/// The list that would show its next step.
fn missing_list(on: AboutHost) -> Option<Topic> {
    let next = match on.reached()? {
        Reached::Machine => return None,
        Reached::Instance | Reached::Ignition | Reached::Kubelet | Reached::Asked => Topic::Csrs,
        Reached::Registered | Reached::Ready => Topic::Nodes,
    };
    (!on.history.is_complete(next, on.name())).then_some(next)
}

pub fn remedies(on: AboutHost) -> Vec<Remedy> {
    vec![missing_list(on).map_or_else(|| look_further(on), |topic| Remedy::collect(&on, &[topic]))]
}
