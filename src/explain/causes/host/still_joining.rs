use crate::explain::causes::prelude::*;
use crate::explain::hosts::errors::logged;
use crate::explain::hosts::progress::last_shown;
use crate::explain::remedies::remedy::Approach;
use crate::explain::remedies::step::RemedyView;
use crate::history::StandingError;

pub const DOC: Doc = Doc {
    title: "A host is still joining",
    meaning: "It is too early to expect its next step.",
    evidence: "The age of its Machine or its Node, or an error that has only just begun, as in any healthy join.",
    remedy: "Wait, and look again.",
};

pub fn story(on: AboutHost, error: &Option<Box<StandingError>>) -> Story {
    let last = on.reached().map(last_shown);
    let mut one = prose![on.host(), " is still joining", last.map(|last| format!(": {last}")), "."];
    one.say(match error.as_deref() {
        Some(error) => prose![
            logged("Its log", error),
            " That has only just begun, and healthy hosts log it for some minutes."
        ],
        None => "It is too early to expect its next step.".into(),
    });
    let summary = last.map_or("still joining".to_owned(), |last| format!("still joining; {last}"));
    Story::of_host(DOC.title, summary, one)
}

pub fn remedies(on: AboutHost, _: &Option<Box<StandingError>>) -> Vec<Remedy> {
    let text = "Wait, and look again in 20 minutes. If it is not Ready by then, add fresh data to this case.";
    let view = RemedyView::new("Wait", [Step::run(text, on.commands.cluster("get nodes"))]);
    vec![
        Remedy::new(Approach::Wait, view)
            .for_owner("Wait 20 minutes. If it is not Ready by then, send us fresh data.")
            .showing_known(),
    ]
}
