use crate::explain::causes::prelude::*;
use crate::explain::hosts::errors::logged;
use crate::history::StandingError;

pub const DOC: Doc = Doc {
    title: "A kubelet's credential is for another name",
    meaning: "The kubelet now uses a node name that differs from the one in its client certificate, so the API refuses its calls.",
    evidence: "`is not allowed to modify node`, or `can only access node lease with the same name`.",
    remedy: "Give the host its former name back, or join it again under the new one.",
};

pub fn story(on: AboutHost, error: &StandingError) -> Story {
    let used_name = error.error.used_name.as_deref().filter(|name| *name != on.name());
    let one = prose![
        on.kubelet(),
        " has a credential for ",
        error.error.credential_name.as_deref().map_or("another name".into(), value),
        used_name.map(|name| prose![" but calls its node ", value(name)]),
        ", so the API refuses it. ",
        logged("Its journal", error)
    ];
    Story::of_host(DOC.title, "credential is for another name", one)
}

pub fn remedies(on: AboutHost, error: &StandingError) -> Vec<Remedy> {
    let text = "If the host's name changed by accident, set its host name, or the kubelet's --hostname-override, back to the former one, and restart the kubelet. If the new name is right, join the host again under it, or correct the name that its cloud identity is mapped to.";
    let used_name = error.error.used_name.as_deref().unwrap_or(on.name());
    let rename = error.error.credential_name.as_deref().map(|former| repairs::rename(&on, used_name, former));
    vec![Remedy::repair("Make the names agree", [Step::say(text)]).then(rename)]
}
