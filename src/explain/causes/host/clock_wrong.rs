use crate::explain::causes::prelude::*;
use crate::explain::hosts::errors::logged;
use crate::explain::remedies::repairs::joining::before_request;
use crate::history::StandingError;

pub const DOC: Doc = Doc {
    title: "A host's clock is wrong",
    meaning: "To that host the API's valid certificate looks early or late, so its kubelet cannot ask.",
    evidence: "`certificate has expired or is not yet valid` with a current time before the certificate's start, or over a year after the gather.",
    remedy: "Correct the clock and the time source.",
};

pub fn story(on: AboutHost, error: &StandingError) -> Story {
    let is_behind =
        error.error.clock.zip(error.error.boundary).is_none_or(|(clock, boundary)| clock < boundary);
    let (way, looks) = if is_behind { ("behind", "not valid yet") } else { ("ahead", "expired") };
    let one = prose![
        on.host(),
        format!(" has a clock that is {way}"),
        error.error.clock.map(|clock| format!(" (it read {})", clock.date_and_minute())),
        format!(", so its kubelet finds the API's certificate {looks}. "),
        logged("Its journal", error),
        " Approving cannot help."
    ];
    Story::of_host(DOC.title, format!("clock is {way}"), one)
}

pub fn remedies(on: AboutHost, _: &StandingError) -> Vec<Remedy> {
    let text = "On the host, over SSH, check and correct the clock and its time source. If the host's clock is right, correct the control plane's.";
    vec![before_request(on, "Correct the clock", [Step::run(text, "timedatectl")])]
}
