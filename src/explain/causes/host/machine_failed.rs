use crate::diagnosis::Reached;
use crate::explain::causes::prelude::*;
use crate::explain::hosts::errors::{provider_said, with_provider_kind};
use crate::explain::remedies::repairs::joining::correct_provider;
use crate::history::{FailureShownBy, ProviderFailure};

pub const DOC: Doc = Doc {
    title: "A Machine has failed",
    meaning: "The Machine or its BareMetalHost has failed, so no host will ask. The explanation quotes its error.",
    evidence: "The phase `Failed` and `status.errorMessage`, or the error of a BareMetalHost.",
    remedy: "Correct what the error names. A `Failed` Machine is never tried again: delete it, and its MachineSet makes another.",
};

pub fn story(on: AboutHost, failure: &Option<Box<ProviderFailure>>) -> Story {
    let failure = failure.as_deref();
    let said = failure.map_or("The input does not show its error.".into(), provider_said);
    let (title, what) = if is_of_bare_metal(failure) {
        ("A bare metal host has failed", prose![on.host(), " cannot be provisioned. "])
    } else {
        (DOC.title, prose!["Machine ", on.machine_name(), " has failed, and is not tried again. "])
    };
    let summary = if is_of_bare_metal(failure) { "host has failed" } else { "Machine has failed" };
    Story::of_host(
        title,
        with_provider_kind(summary, failure),
        prose![what, said, (on.reached() < Some(Reached::Asked)).then_some(" There is nothing to approve.")],
    )
}

fn is_of_bare_metal(failure: Option<&ProviderFailure>) -> bool {
    failure.is_some_and(|failure| matches!(failure.shown_by, FailureShownBy::BareMetalHost(_)))
}

pub fn remedies(on: AboutHost, failure: &Option<Box<ProviderFailure>>) -> Vec<Remedy> {
    let Some(failure) = failure.as_deref() else {
        let command = on.commands.machines("get", on.machine(), "-o yaml").map(|get| get + " > machine.yaml");
        return vec![Remedy::repair(
            "Read the error",
            [Step::offer("Add the Machine, which holds its error.", command)],
        )];
    };
    let correct = correct_provider(failure);
    let remedy = Remedy::repair("Correct what the error names", [Step::say(correct)]);
    if is_of_bare_metal(Some(failure)) {
        return vec![remedy.with_caution("Deleting a Machine or a BareMetalHost can wipe the host's disks.")];
    }
    let provisioning = on.machine().map(|machine| &machine.provisioning);
    if provisioning
        .is_none_or(|provisioning| provisioning.control_plane || provisioning.machine_set.is_none())
    {
        let replace = "Then have the Machine replaced. If it is of the control plane, follow the procedure for an etcd member, and do not just delete it.";
        return vec![remedy.then(Some(Step::say(replace))).for_owner(format!("{correct} {replace}"))];
    }
    let delete =
        "Then delete the Machine, and its MachineSet makes another. That destroys any instance that it has.";
    let remedy = remedy.then(Some(Step::offer(delete, on.commands.machines("delete", on.machine(), ""))));
    vec![remedy.for_owner(format!("{correct} {delete}"))]
}
