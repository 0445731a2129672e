//! Reads what comes before the kubelet: Ignition, the first boot, the wait for a name, and the container runtime.

use super::error;
use super::line::{HostLine, LineSigns};
use super::prefix::systemd_duration;
use crate::evidence::identity::is_localhost;
use crate::evidence::{Duration, HostError, LineKind, Progress, Trouble};

/// Parts of the names of the images that a first boot pulls.
const RELEASE_IMAGES: [&str; 4] =
    ["openshift-release-dev", "okd-content", "scos-content", "/openshift/release"];
const PULL_ERRORS: [&str; 5] = [
    "initializing source docker://",
    "error pulling image",
    "unable to pull",
    "pinging container registry",
    "pinging docker registry",
];
/// The programs under whose names a first boot's pull is logged. The kubelet's and CRI-O's pulls are for Pods.
const PULLERS: [&str; 5] = ["sh", "bash", "podman", "machine-config-daemon", "pivot"];

/// What earlier lines say about the next.
#[derive(Default)]
pub struct Boot {
    /// Ignition's last URL was not the config server's. A result does not repeat its URL.
    fetches_other_url: bool,
    is_first_boot: bool,
    /// The first boot logs its error, and only then shows itself by saying that it will retry.
    last_error: Option<HostError>,
}

impl Boot {
    /// If the text names no config server, its Ignition is not fetching from one.
    pub fn new(text: &str) -> Self {
        Self {
            fetches_other_url: !text.contains("/config/") && text.contains(": attempt #"),
            ..Self::default()
        }
    }

    /// `shown` holds what systemd's reader found in the line. `command` is the one above it.
    pub fn read(&mut self, line: &HostLine, command: &str, shown: &mut LineSigns) {
        self.is_first_boot |= command.contains("machine-config-daemon-")
            || shown.0.iter().any(|(kind, _)| *kind == LineKind::Progress(Progress::FirstBootBegan));
        self.read_ignition(line, shown);
        self.read_first_boot(line, shown);
        if line.says("node identified as") && !line.name_after("node identified as").is_some_and(is_localhost)
        {
            shown.progress(Progress::NameFound);
        } else if line.says("waiting for non-localhost hostname") {
            shown.trouble(Trouble::NoHostName, error::of(line));
        } else if matches!(line.prefix.program, Some("crio" | "containerd")) && line.says("level=fatal") {
            shown.trouble(Trouble::RuntimeFails, error::of(line));
        }
    }

    fn read_ignition(&mut self, line: &HostLine, shown: &mut LineSigns) {
        let is_get =
            line.says_any(&["get error: ", "get result: ", ": attempt #"]) && line.text.contains("GET ");
        let is_waited_for = line.says("job is running for ignition");
        if !(line.prefix.program == Some("ignition")
            || is_waited_for
            || is_get && line.prefix.may_be_of("ignition"))
        {
            return;
        }
        shown.progress(Progress::IgnitionRan);
        if is_get && line.says("://") {
            let is_config = line.says_any(&[":22623", "/config/", "//api-int."]);
            // An error's URL may be cut off, and that of its attempt is whole.
            if is_config || line.says(": attempt #") || !line.says("https://") {
                self.fetches_other_url = !is_config;
            }
        }
        if line.says_any(&["fetch passed", "files passed"]) {
            shown.progress(Progress::IgnitionFetched);
        } else if self.fetches_other_url {
            // What comes of another URL says nothing of the config server.
        } else if line.says("get result: ok") {
            shown.progress(Progress::IgnitionFetched);
        } else if let Some(attempt) = line.number_after(": attempt #") {
            // An attempt after the first shows that those before it failed.
            if attempt > 1 {
                let error = HostError { quote: None, tries: Some(attempt), ..error::of(line) };
                shown.trouble(Trouble::IgnitionFails, error);
            }
        } else if is_get {
            shown.trouble(Trouble::IgnitionFails, error::of(line));
        } else if is_waited_for && line.says("ignition (fetch)") {
            shown.trouble(Trouble::IgnitionFails, HostError::default());
        }
    }

    fn read_first_boot(&mut self, line: &HostLine, shown: &mut LineSigns) {
        let program = line.prefix.program;
        let is_own = self.is_first_boot
            || program == Some("machine-config-daemon")
            || line.says_any(&RELEASE_IMAGES) && program.is_some();
        if line.says("completing firstboot provisioning") {
            shown.progress(Progress::FirstBootDone);
        } else if line.says("sleeping 1 minute for retry") {
            shown.trouble(Trouble::FirstBootFails, self.last_error.take().unwrap_or_default());
        } else if is_own && program.is_none_or(|name| PULLERS.contains(&name)) && line.says_any(&PULL_ERRORS)
        {
            shown.trouble(Trouble::ImagePullFails, error::of(line));
        } else if line.text.starts_with("error: ") {
            self.last_error = Some(error::of(line));
        }
    }
}

/// `A start job is running for Ignition (fetch) (25min 30s / no limit)`. It begins seconds after the boot.
pub fn uptime_of_progress_bar(line: &HostLine) -> Option<Duration> {
    let (waited, _) = line.after("job is running for ignition")?.split_once(" / ")?;
    Some(systemd_duration(waited.rsplit_once('(')?.1))
}
