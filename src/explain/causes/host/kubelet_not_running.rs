use crate::evidence::{ErrorKind, Trouble};
use crate::explain::causes::prelude::*;
use crate::explain::hosts::errors::{logged, with_kind};
use crate::explain::remedies::repairs::joining::before_request;
use crate::history::StandingError;

pub const DOC: Doc = Doc {
    title: "A kubelet is not running",
    meaning: "The kubelet or its container runtime does not start or keeps exiting, or the first boot does not get that far.",
    evidence: "The host's journal or `systemctl status`: exits that repeat, a failed dependency, or a first boot that keeps retrying. One exit is normal.",
    remedy: "Correct what the unit's last error names.",
};

pub fn story(on: AboutHost, error: &StandingError) -> Story {
    let (summary, what) = match error.trouble {
        Trouble::ImagePullFails => (
            "first boot cannot pull its image",
            " cannot pull the image for its first boot, so its kubelet has not started. ",
        ),
        Trouble::FirstBootFails => {
            ("first boot fails", " does not finish its first boot, so its kubelet has not started. ")
        }
        Trouble::RuntimeFails => (
            "container runtime is not running",
            " has no working container runtime, without which its kubelet does not run. ",
        ),
        _ => ("kubelet is not running", " has a kubelet that does not start, or keeps exiting. "),
    };
    let summary = if error.error.kind == Some(ErrorKind::Stopped) {
        summary.to_owned()
    } else {
        with_kind(summary, error)
    };
    let is_of_systemd = error.error.kind == Some(ErrorKind::Stopped) && error.error.unit.is_some();
    let said = logged(if is_of_systemd { "systemd" } else { "Its journal" }, error);
    Story::of_host(DOC.title, summary, prose![on.host(), what, said])
}

pub fn remedies(on: AboutHost, error: &StandingError) -> Vec<Remedy> {
    let journal = |unit: &str| format!("journalctl -b -u {} > unit.log", argument(unit, "UNIT"));
    let names_reason =
        error.error.kind.is_none_or(|kind| !matches!(kind, ErrorKind::Stopped | ErrorKind::DependencyFailed));
    let step = match (error.trouble, error.error.kind) {
        (Trouble::ImagePullFails | Trouble::FirstBootFails, _) if names_reason => Step::say(
            "Check that the host reaches the registry or its mirror, through any proxy, and that the pull secret is valid there. If it does not then go on by itself, reboot it.",
        ),
        (_, Some(ErrorKind::DependencyFailed)) => Step::run(
            "On the host, over SSH, find the unit that failed first, and read its journal.",
            "systemctl --failed",
        ),
        (_, Some(ErrorKind::Stopped)) if error.error.unit.is_none() => Step::run(
            "On the host, over SSH, save the journal of its boot, which shows what the kubelet waits for, and add it to this case.",
            "journalctl -b > journal.log",
        ),
        (Trouble::RuntimeFails, _) => Step::run(
            "On the host, over SSH, save the journal of the container runtime, and add it to this case.",
            "journalctl -b -u crio -u containerd > runtime.log",
        ),
        _ if names_reason => Step::say(
            "Correct what that error names, at the source of the host's configuration. systemd then starts the kubelet again.",
        ),
        _ => Step::run(
            "On the host, over SSH, save the unit's journal, which has the reason, and add it to this case.",
            journal(error.error.unit.as_deref().unwrap_or("kubelet")),
        ),
    };
    vec![before_request(on, "Get the kubelet running", [step])]
}
