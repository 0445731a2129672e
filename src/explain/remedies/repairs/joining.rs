//! Steps that several causes on a host share.

use crate::diagnosis::Reached;
use crate::evidence::{ErrorKind, ProviderErrorKind};
use crate::explain::context::AboutHost;
use crate::explain::remedies::remedy::Remedy;
use crate::explain::remedies::step::Step;
use crate::explain::wording::prose::{Prose, prose};
use crate::explain::wording::words::{argument, value};
use crate::history::{ProviderFailure, StandingError};

/// A repair of a host that has yet to ask. By then its request may come too late for the approver.
pub fn before_request(on: AboutHost, title: &str, steps: impl Into<Vec<Step>>) -> Remedy {
    let window = on.history.rules.window();
    let is_late = on.history.topology.has_machine_approver()
        && on.reached() < Some(Reached::Registered)
        && on.machine_age().is_some_and(|age| age > window);
    let late = format!(
        "Its Machine is over {window} old, so the approver will refuse its request as too late. Check that request and approve it by hand, or replace the Machine."
    );
    Remedy::repair(title, steps).then(is_late.then(|| Step::run(late, on.commands.list_csrs())))
}

/// What to correct, by the kind of a provider's error.
pub fn correct_provider(failure: &ProviderFailure) -> &'static str {
    match failure.error.kind {
        ProviderErrorKind::Quota => "Raise the quota that the error names, or free some of it.",
        ProviderErrorKind::Capacity => "Choose another instance type or zone, or wait for capacity.",
        ProviderErrorKind::Credentials => {
            "Correct the cloud credentials, or give them the permission that the error names."
        }
        ProviderErrorKind::Image => "Correct the image or template that the error names.",
        ProviderErrorKind::Network => "Correct the subnet, security group or interface that the error names.",
        ProviderErrorKind::ProviderUnavailable => "Check that the control plane reaches the provider's API.",
        ProviderErrorKind::InstanceGone => {
            "Look for the instance at the provider, and find out what removed or renamed it."
        }
        ProviderErrorKind::NoFreeHost => {
            "Add a BareMetalHost, or make one available that matches the MachineSet."
        }
        ProviderErrorKind::Bmc => "Correct the BMC's address or credentials in the BareMetalHost.",
        ProviderErrorKind::Inspection => {
            "Watch the host boot in its BMC's console, and check its bootMACAddress and the provisioning network."
        }
        ProviderErrorKind::Disk => "Correct the rootDeviceHints of the BareMetalHost.",
        ProviderErrorKind::Configuration | ProviderErrorKind::Other => "Correct what the error names.",
    }
}

/// What to correct on the way from a host to a server, by the kind of its error.
pub fn correct_path(error: &StandingError, usual_port: u16) -> Prose {
    let server = error.error.server.as_deref().map_or("the server".into(), value);
    let port = error.error.port.unwrap_or(usual_port);
    match error.error.kind {
        Some(ErrorKind::CannotResolve) => prose!["Have the host's DNS server resolve ", server, "."],
        Some(ErrorKind::Proxy) => prose!["Add ", server, " to the proxy's exceptions."],
        Some(ErrorKind::ConnectionRefused | ErrorKind::ConnectionClosed) => {
            prose![
                format!("Check that port {port} of "),
                server,
                " is served, and that its load balancer has a healthy backend."
            ]
        }
        _ => prose![
            format!("Open the way from the host to port {port} of "),
            server,
            ": its routes, the firewall and the load balancer."
        ],
    }
}

/// Asks only for a health check. The configuration on the same port holds a credential.
pub fn probe(error: &StandingError, usual_port: u16) -> Option<Step> {
    let server = argument(error.error.server.as_deref()?, "SERVER");
    let server = if server.contains(':') { format!("[{server}]") } else { server.to_owned() };
    let url = format!("https://{server}:{}/healthz", error.error.port.unwrap_or(usual_port));
    Some(Step::run(
        "Try the connection from the host's network. Any answer shows that the way is open.",
        format!("curl -k '{url}'"),
    ))
}

pub fn read_journal(on: AboutHost) -> Step {
    let text = "On the host, over SSH, save the kubelet's journal, and add it to this case.";
    Step::run(text, on.commands.kubelet_log() + " > kubelet.log")
}

pub fn describe_machine(on: AboutHost) -> Step {
    Step::offer(
        "Read the Machine's conditions and events.",
        on.commands.machines("describe", on.machine(), ""),
    )
}

/// What shows the step after the last one that the input has. A must-gather has no journal of such a host.
pub fn look_further(on: AboutHost) -> Remedy {
    let (step, for_owner) = match on.reached() {
        Some(Reached::Machine) => (describe_machine(on), None),
        Some(Reached::Instance) => (
            Step::say(
                "Add the host's serial console output, from its cloud or its BMC. If it takes SSH, add its journal too.",
            ),
            Some(
                "Send us the serial console output of one such host, from its cloud or its BMC. If it takes SSH, send the output of `journalctl -b` too.",
            ),
        ),
        Some(Reached::Ignition) => (
            Step::run(
                "On the host, over SSH, save the journal of its boot, and add it to this case.",
                "journalctl -b > journal.log",
            ),
            Some("On one such host, over SSH, save the journal of its boot, and send it to us."),
        ),
        _ => (read_journal(on), None),
    };
    let remedy = Remedy::repair("Look at the host", [step]);
    Remedy { for_owner: for_owner.map(Into::into), ..remedy }
}

/// New user data needs a new instance.
pub fn provision_again(on: AboutHost) -> &'static str {
    if on.machine().is_some() { "replace its Machine" } else { "provision the host again" }
}
