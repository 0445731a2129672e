use crate::evidence::{Trouble, identity};
use crate::explain::causes::prelude::*;
use crate::explain::hosts::errors::logged;
use crate::explain::remedies::repairs::joining::provision_again;
use crate::history::StandingError;

pub const DOC: Doc = Doc {
    title: "A host has no usable name",
    meaning: "It is called `localhost`, or its name is invalid or too long for a Node.",
    evidence: "A request under such a name, a wait for a name that does not end, or the API's refusal of the name.",
    remedy: "Correct the name's source, and provision the host again: the name is saved at the first boot. Do not approve a request for `localhost`.",
};

pub fn story(on: AboutHost, error: &Option<Box<StandingError>>) -> Story {
    let is_localhost =
        error.as_ref().map_or(identity::is_localhost(on.name()), |it| it.trouble != Trouble::NameInvalid);
    let (summary, why) = if is_localhost {
        (
            "is called localhost",
            prose![
                "A host got no name from DHCP, DNS or its cloud, and goes by ",
                code("localhost"),
                ". Every host without a name would share that Node."
            ],
        )
    } else if error.is_some() {
        ("name is not valid", prose![on.host(), " has a name that the API does not accept for a Node."])
    } else {
        (
            "name is too long",
            prose![
                on.host(),
                " has a name of over 63 characters, which its Node's host name label cannot hold."
            ],
        )
    };
    let mut one = why;
    one.say(error.as_deref().map(|error| logged("Its journal", error)));
    Story::of_host(DOC.title, summary, one)
}

pub fn remedies(on: AboutHost, _: &Option<Box<StandingError>>) -> Vec<Remedy> {
    let then = if on.is_openshift() {
        format!(
            "Then {}: it saved the name at its first boot, so a restart does not rename it.",
            provision_again(on)
        )
    } else {
        "Then set the host's name, and join it again.".to_owned()
    };
    let step = Step::say(format!("Give the host a proper name in DHCP, reverse DNS or its cloud. {then}"));
    vec![
        Remedy::repair("Give the host a name", [step])
            .with_caution("Do not approve a request under this name."),
    ]
}
