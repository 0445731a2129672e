//! Reads the kubelet's own lines: how far it is, and what stops it.

use super::error;
use super::line::{HostLine, LineSigns};
use crate::evidence::identity::is_localhost;
use crate::evidence::identity::{LONGEST_NODE_NAME, SERVING_SIGNER};
use crate::evidence::{ErrorKind, HostError, Progress, Time, Trouble};

/// The latest step first.
const PROGRESS: [(Progress, &[&str]); 7] = [
    (Progress::Ready, &["event=\"nodeready\"", "recording nodeready event", "just became ready"]),
    (Progress::Registered, &["successfully registered node", "was previously registered"]),
    (
        Progress::Asked,
        &["is approved, waiting to be issued", "request was not signed", "csr for this node already"],
    ),
    (Progress::SeeksNode, &["attempting to register node", "unable to register node"]),
    (Progress::KubeletRan, &["\"started kubelet\"", "syncloop"]),
    (Progress::KubeletStarted, &["\"kubelet version\"", "client rotation is on"]),
    (Progress::KubeletWrote, &["use the bootstrap credentials", "no valid client certificate is found"]),
];
/// Its request for a certificate.
const REQUESTS: [&str; 2] = ["requesting a signed certificate", "cannot create certificate signing request"];
/// Calls to the API that no other program makes.
const OWN_CALLS: [&str; 7] = [
    "unable to register ",
    "ensure lease exists",
    "ensure node lease exists",
    "kube-node-lease",
    "error updating node status",
    "csinode publishing",
    "k8s.io/kubernetes/pkg/kubelet",
];
/// Calls that every client of the API makes.
const COMMON_CALLS: [&str; 3] = ["failed to list *", "failed to watch", "unable to write event"];
/// Last words that name the kubelet.
const OWN_EXITS: [&str; 8] = [
    "failed to run kubelet",
    "failed to start containermanager",
    "failed to load kubelet config",
    "failed to parse kubelet flag",
    "failed to validate kubelet",
    "failed to construct kubelet",
    "unable to load bootstrap",
    "server is responsive, exiting",
];
const COMMON_EXITS: [&str; 4] =
    ["\"command failed\"", "unknown flag: ", "level=fatal", "failed to start cadvisor"];
const RUNTIME_ERRORS: [&str; 7] = [
    "validate service connection",
    "runtime.v1",
    "crio.sock",
    "containerd.sock",
    "docker daemon",
    "remote runtime",
    "runtime version",
];

/// Returns the name that the kubelet gives its node, if the line has it.
pub fn read<'a>(line: &'a HostLine, shown: &mut LineSigns) -> Option<&'a str> {
    // The network's agents ask for their certificates with the kubelet's code.
    if line.says("kube-apiserver-client:") {
        return None;
    }
    let earlier = shown.0.len();
    if line.says("certificate signing request") && line.says(" is issued") {
        shown.progress(Progress::CertificateIssued);
    } else if let Some((progress, _)) = PROGRESS.iter().find(|(_, phrases)| line.says_any(phrases)) {
        shown.progress(*progress);
    }
    if let Some((trouble, error)) = trouble(line, shown) {
        shown.trouble(trouble, error);
    }
    if shown.0.len() == earlier && !line.prefix.is_of_kubelet() {
        return None;
    }
    shown.progress(Progress::KubeletWrote);
    if line.says("node \"") && line.says("\" not found") {
        shown.progress(Progress::SeeksNode);
    }
    let name = node_name(line)?;
    if is_localhost(name) {
        shown.trouble(
            Trouble::NamedLocalhost,
            HostError { used_name: Some(name.into()), ..HostError::default() },
        );
        return None;
    }
    Some(name)
}

/// k3s and MicroShift log their controllers' lines about other nodes too, so only the kubelet's own are asked.
fn node_name<'a>(line: &'a HostLine) -> Option<&'a str> {
    const SENTENCES: [&str; 3] = ["register node", "registered node", "event message for node"];
    if let Some(words) = SENTENCES.into_iter().find(|words| line.says(words)) {
        let in_sentence = || line.name_after(&format!("{words} ")).filter(|name| *name != "with");
        line.name_after(" node=").or_else(in_sentence)
    } else if line.says("kube-node-lease") {
        line.name_after("leases.coordination.k8s.io ").or_else(|| line.name_after("kube-node-lease/leases/"))
    } else if line.says("csinode publishing") {
        line.name_after("csinodes.storage.k8s.io ")
    } else if line.prefix.source == Some("kubelet") && line.says("\" not found") {
        line.name_after("err=\"node ")
            .or_else(|| line.name_after("node ").filter(|_| line.text.starts_with("node \"")))
    } else {
        line.name_after("failed to get node info: node ")
    }
}

fn trouble(line: &HostLine, shown: &mut LineSigns) -> Option<(Trouble, HostError)> {
    let is_kubelet = line.prefix.is_of_kubelet();
    let is_fatal = line.prefix.severity == Some('F')
        || ["panic: ", "Error: ", "error: "].iter().any(|start| line.text.starts_with(start));
    if line.says("active client certificate has expired") {
        Some((Trouble::ClientCertificateExpired, expiry(line)))
    } else if line.says("existing bootstrap client certificate") && line.says("expired") {
        Some((Trouble::StoredCertificateExpired, expiry(line)))
    } else if line.says_any(&REQUESTS) {
        failed_call(line, !line.says(SERVING_SIGNER), shown)
    } else if line.says_any(&OWN_EXITS) || is_kubelet && (is_fatal || line.says_any(&COMMON_EXITS)) {
        let trouble = match () {
            () if line.says_any(&["bootstrap kubeconfig", "unable to load bootstrap"]) => {
                Trouble::BootstrapUnusable
            }
            () if line.says_any(&RUNTIME_ERRORS) => Trouble::RuntimeFails,
            () => Trouble::KubeletFails,
        };
        Some((trouble, error::of(line)))
    } else if line.says_any(&OWN_CALLS) || is_kubelet && line.says_any(&COMMON_CALLS) {
        failed_call(line, false, shown)
    } else if line.says("runtime sanity check failed") && line.says(".sock") {
        Some((Trouble::RuntimeFails, error::of(line)))
    } else if is_waiting_for_network(line) {
        shown.progress(Progress::KubeletRan);
        Some((Trouble::NetworkNotReady, network_error(line)))
    } else {
        None
    }
}

/// A Node's condition and its Pods' events have the same words, and are no lines of a host.
fn is_waiting_for_network(line: &HostLine) -> bool {
    line.text.contains("Container runtime network not ready")
        || line.prefix.is_of_kubelet() && line.says("networkpluginnotready")
}

pub fn network_error(line: &HostLine) -> HostError {
    let quote = line.after("message:").and_then(|message| message.split('"').next());
    HostError { quote: quote.map(error::shorten), ..HostError::default() }
}

fn expiry(line: &HostLine) -> HostError {
    let boundary = line.after("expired: ").and_then(Time::from_go);
    HostError { kind: Some(ErrorKind::Expired), boundary, ..error::of(line) }
}

/// `is_bootstrap` tells that the call was made with the bootstrap credential.
fn failed_call(line: &HostLine, is_bootstrap: bool, shown: &mut LineSigns) -> Option<(Trouble, HostError)> {
    let mut error = error::of(line);
    if let Some(trouble) = refused_name(line, &mut error) {
        shown.progress(Progress::ApiReached);
        return Some((trouble, error));
    }
    let trouble = match error.kind {
        Some(ErrorKind::UnknownAuthority | ErrorKind::WrongName | ErrorKind::NoIpSans) => {
            Trouble::ApiNotTrusted
        }
        Some(ErrorKind::NotYetValid) => Trouble::ApiCertificateNotYetValid,
        Some(ErrorKind::Expired | ErrorKind::ExpiredOrNotYetValid) => Trouble::ApiCertificateExpired,
        // A proxy refuses in the API's words, but Go then names the URL.
        Some(ErrorKind::Forbidden | ErrorKind::ServerError)
            if error.server.is_some() && !line.says("is forbidden") =>
        {
            error.kind = Some(ErrorKind::Proxy);
            Trouble::ApiUnreachable
        }
        Some(kind @ (ErrorKind::Unauthorized | ErrorKind::Forbidden)) => {
            shown.progress(Progress::ApiReached);
            match kind {
                _ if is_bootstrap => Trouble::BootstrapRefused,
                ErrorKind::Unauthorized => Trouble::CredentialRefused,
                // Until its certificate comes, every kubelet is refused as anonymous.
                _ => return None,
            }
        }
        // The program that fetches its token fails.
        Some(ErrorKind::Missing) if line.says("getting credentials") => Trouble::CredentialRefused,
        Some(ErrorKind::TimedOut) if line.says("waiting for the condition") => return None,
        Some(
            ErrorKind::CannotResolve
            | ErrorKind::ConnectionRefused
            | ErrorKind::NoRoute
            | ErrorKind::TimedOut
            | ErrorKind::ConnectionClosed
            | ErrorKind::Proxy,
        ) => Trouble::ApiUnreachable,
        _ if line.says("dial tcp") => Trouble::ApiUnreachable,
        _ if is_bootstrap => Trouble::RequestFails,
        _ => return None,
    };
    Some((trouble, error))
}

fn refused_name(line: &HostLine, error: &mut HostError) -> Option<Trouble> {
    if line.says_any(&["to modify node", "cannot modify node", "same name as the requesting node"]) {
        let user = line.after("system:node:").and_then(|name| name.split(['"', ' ']).next());
        error.credential_name = line.name_after("forbidden: node ").or(user).map(Into::into);
        error.used_name = line.name_after("modify node ").or(line.name_after("k8s.io ")).map(Into::into);
        return Some(Trouble::NameMismatch);
    }
    // Any label can be invalid. It is the name's fault only if the value is the name.
    let quoted_after = |words| Some(line.after(words)?.split_once('"')?.0);
    let name = quoted_after("node \"").filter(|_| line.says("\" is invalid"))?;
    let is_too_long = name.len() > LONGEST_NODE_NAME && line.says("metadata.labels");
    let is_name =
        is_too_long || line.says("metadata.name") || quoted_after("invalid value: \"") == Some(name);
    error.used_name = Some(name.into()).filter(|_| is_name);
    is_name.then_some(Trouble::NameInvalid)
}
