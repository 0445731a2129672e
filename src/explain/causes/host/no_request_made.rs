use crate::diagnosis::Reached;
use crate::explain::causes::prelude::*;
use crate::explain::hosts::progress::{fetch_doubt, last_shown};
use crate::explain::remedies::repairs::joining::look_further;
use crate::history::ConfigFetch;

pub const DOC: Doc = Doc {
    title: "A host has not asked for a certificate",
    meaning: "It should have by now, and the input does not show why it has not. `reached` says how far it got.",
    evidence: "A Machine with an instance and no Node, and a whole list of CSRs without its request: 20 minutes after it fetched its configuration, or 35 after its instance. Twice that on bare metal and Windows.",
    remedy: "Add the host's serial console or its journal. A must-gather has neither for a host that has not joined.",
};

pub fn story(on: AboutHost, fetch: &ConfigFetch) -> Story {
    let last = last_shown(on.reached().unwrap_or(Reached::Instance));
    let mut one = prose![
        on.host(),
        " has not asked for a certificate",
        on.machine_age().map(|age| format!(", {age} after its Machine was made")),
        format!(", so there is nothing to approve. The input shows only that {last}.")
    ];
    one.say(fetch_doubt(fetch));
    let many = format!(
        "{} hosts should have asked for a certificate by now. They have not, so there is nothing to approve. Of each, the input shows only that {last}.",
        on.among
    );
    Story {
        many: Many::Hosts(many.into()),
        ..Story::of_host(DOC.title, format!("has not asked; {last}"), one)
    }
}

pub fn remedies(on: AboutHost, _: &ConfigFetch) -> Vec<Remedy> {
    vec![look_further(on)]
}
