//! The cause behind each error that stands at the end of a host's journal or console.

use crate::diagnosis::cause::Cause;
use crate::diagnosis::cause_values::IgnitionSign;
use crate::diagnosis::finding::{Finding, HostReason};
use crate::diagnosis::hosts::currency::{Currency, currency};
use crate::diagnosis::hosts::facts::HostFacts;
use crate::diagnosis::hosts::patience::Patience;
use crate::diagnosis::hosts::reached::Reached;
use crate::diagnosis::status::Status;
use crate::evidence::{Distribution, Duration, ErrorKind, Progress, Trouble};
use crate::history::{Persistence, StandingError, Topology};

/// A journal may be newer than the gather beside it, but not by this much.
const FAR_AHEAD: Duration = Duration::from_hours(366 * 24);

pub fn detect(host: &HostFacts, _: Option<Reached>) -> Vec<Finding> {
    host.text.into_iter().flat_map(|text| &text.errors).filter_map(|error| finding(host, error)).collect()
}

fn finding(host: &HostFacts, error: &StandingError) -> Option<Finding> {
    // The Nodes themselves show which of them has no address, and why.
    let lists_addresses = || host.history.latest.nodes.iter().any(|node| node.addresses.is_some());
    if error.trouble == Trouble::NoNodeAddress && lists_addresses() {
        return None;
    }
    let error = &StandingError { persistence: persistence(host, error), ..error.clone() };
    let logged = || Box::new(error.clone());
    let has_joined = host.text.is_some_and(|text| text.shown(Progress::Ready).is_some());
    let (cause, step) = cause_and_step(host, error);
    let (cause, status) = match (currency(host, error, step), error.persistence) {
        (Currency::Over, _) | (Currency::Unsettled, Persistence::Young) => return None,
        (Currency::Stands, Persistence::Young) if has_joined => return None,
        (Currency::Unsettled, _) => (Cause::ErrorMayBeOver(logged()), Status::Unclear),
        (Currency::Stands, Persistence::Young) => (Cause::StillJoining(Some(logged())), Status::Waiting),
        (Currency::Stands, Persistence::Picked) if is_usual(error) && !is_overdue(host) => {
            (cause, Status::Unclear)
        }
        (Currency::Stands, _) => (cause, Status::Blocked),
    };
    let reason = HostReason::Logged(error.trouble, error.error.kind);
    let finding = Finding::on_host(cause, step, status, error.support.clone()).for_reason(reason);
    // Without its times, that error is as much the clock's as the certificate's.
    let is_ambiguous = error.trouble == Trouble::ApiCertificateExpired
        && error.error.kind == Some(ErrorKind::ExpiredOrNotYetValid);
    Some(if error.persistence.is_shown_to_last() && !is_ambiguous { finding } else { finding.inferred() })
}

/// Where the lines are too few to tell, the age of the host's Node or Machine does.
fn persistence(host: &HostFacts, error: &StandingError) -> Persistence {
    match (error.persistence, host.node) {
        (Persistence::Picked, Some(_))
            if error.trouble == Trouble::NetworkNotReady
                && host.patience_to_be_ready(None) == Patience::Early =>
        {
            Persistence::Young
        }
        (Persistence::Young, None)
            if host.requests.is_empty() && host.patience_to_ask() == Patience::Overdue =>
        {
            Persistence::Picked
        }
        (shown, _) => shown,
    }
}

/// Whether healthy hosts log it for some minutes while they join.
fn is_usual(error: &StandingError) -> bool {
    match error.trouble {
        Trouble::ApiUnreachable => {
            !matches!(error.error.kind, Some(ErrorKind::CannotResolve | ErrorKind::Proxy))
        }
        trouble => trouble == Trouble::NetworkNotReady,
    }
}

/// Whether its Node or Machine shows that it should have got further by now.
fn is_overdue(host: &HostFacts) -> bool {
    match host.node {
        Some(_) => !host.is_ready() && host.patience_to_be_ready(None) == Patience::Overdue,
        None => host.patience_to_ask() == Patience::Overdue,
    }
}

/// With the step that it breaks. A Node joins without a serving certificate, so that breaks none.
fn cause_and_step(host: &HostFacts, error: &StandingError) -> (Cause, Option<Reached>) {
    let logged = Box::new(error.clone());
    let (cause, step) = match error.trouble {
        Trouble::IgnitionFails => {
            (Cause::IgnitionNotFetched(IgnitionSign::Console(logged)), Reached::Ignition)
        }
        Trouble::ImagePullFails | Trouble::FirstBootFails | Trouble::RuntimeFails | Trouble::KubeletFails => {
            (Cause::KubeletNotRunning(logged), Reached::Kubelet)
        }
        Trouble::NoHostName => (Cause::BadHostName(Some(logged)), Reached::Kubelet),
        Trouble::ClientCertificateExpired | Trouble::StoredCertificateExpired => {
            (Cause::ClientCertificateExpired(Some(logged)), Reached::Asked)
        }
        Trouble::BootstrapUnusable | Trouble::BootstrapRefused => {
            (Cause::BootstrapRejected(logged), Reached::Asked)
        }
        Trouble::ApiUnreachable => (Cause::ApiUnreachable(logged), Reached::Asked),
        Trouble::ApiCertificateNotYetValid => (Cause::ClockWrong(logged), Reached::Asked),
        Trouble::ApiCertificateExpired if is_clock_ahead(host, error) => {
            (Cause::ClockWrong(logged), Reached::Asked)
        }
        Trouble::ApiCertificateExpired | Trouble::ApiNotTrusted => {
            (Cause::ApiNotTrusted(logged), Reached::Asked)
        }
        // There a kubelet signs in as its cloud role. Elsewhere it may only be waiting for its certificate.
        Trouble::CredentialRefused if host.history.topology == Topology::Other(Distribution::Eks) => {
            (Cause::BootstrapRejected(logged), Reached::Asked)
        }
        Trouble::RequestFails | Trouble::CredentialRefused => {
            (Cause::UnexplainedError(logged), Reached::Asked)
        }
        Trouble::NamedLocalhost | Trouble::NameInvalid => {
            (Cause::BadHostName(Some(logged)), Reached::Registered)
        }
        Trouble::NameMismatch => (Cause::NodeNameMismatch(logged), Reached::Registered),
        Trouble::NetworkNotReady => (Cause::NetworkNotReady(Some(logged)), Reached::Ready),
        Trouble::NoNodeAddress => return (Cause::NoNodeAddress, None),
        Trouble::ServingCertificateRejected => return (Cause::ServingCertificateRejected(logged), None),
    };
    (cause, Some(step))
}

/// To a host whose clock is ahead, a valid certificate looks expired.
fn is_clock_ahead(host: &HostFacts, error: &StandingError) -> bool {
    host.history.gather.zip(error.error.clock).is_some_and(|(gather, clock)| clock - gather.end > FAR_AHEAD)
}
