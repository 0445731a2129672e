use crate::explain::causes::prelude::*;
use crate::explain::hosts::errors::{provider_said, with_provider_kind};
use crate::explain::remedies::repairs::joining::{before_request, correct_provider, describe_machine};
use crate::history::ProviderFailure;

pub const DOC: Doc = Doc {
    title: "A Machine has no instance",
    meaning: "Its controller keeps trying to create one. Until it succeeds, no host exists that could ask.",
    evidence: "A Machine without an instance after 15 minutes, or an hour on bare metal; the error in its conditions, its events or its controller's log.",
    remedy: "Correct what the error names. The controller then goes on by itself.",
};

pub fn story(on: AboutHost, failure: &Option<Box<ProviderFailure>>) -> Story {
    let failure = failure.as_deref();
    let one = prose![
        "Machine ",
        on.machine_name(),
        " has no instance",
        on.machine_age().map(|age| format!(" after {age}")),
        ", so no host can ask for a certificate. ",
        failure.map_or("The input does not show why.".into(), provider_said)
    ];
    Story::of_host(DOC.title, with_provider_kind("no instance", failure), one)
}

pub fn remedies(on: AboutHost, failure: &Option<Box<ProviderFailure>>) -> Vec<Remedy> {
    let step = match failure {
        Some(failure) => {
            Step::say(format!("{} The controller then tries again by itself.", correct_provider(failure)))
        }
        None if on.commands.uses_cluster_api(on.machine()) => describe_machine(on),
        None => Step::offer(
            "Add the log of the Machine controller, which has the provider's error.",
            on.commands
                .openshift(
                    "logs -n openshift-machine-api deploy/machine-api-controllers -c machine-controller",
                )
                .map(|logs| logs + " > machine-controller.log"),
        ),
    };
    vec![before_request(on, "Get the instance created", [step])]
}
