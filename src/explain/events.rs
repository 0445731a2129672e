//! The lines of a node's timeline.

use super::checks::failure;
use super::cluster::api_fault;
use super::outcome::{by, name, route};
use super::words::{count, list, times, value};
use super::{Prose, prose, summary};
use crate::diagnosis::{Analysis, Happening, Kind, Occurrence, State, Subject};
use crate::evidence::Slot;
use crate::history::{Attempt, End};

pub fn text(analysis: &Analysis, event: &Occurrence) -> Prose {
    let subject = event.csr.and_then(|id| analysis.subject(id));
    match (&event.what, subject) {
        (Happening::MachineCreated, _) => "Machine created".into(),
        (Happening::NodeCreated, _) => "Node registered".into(),
        (Happening::Linked, _) => "Machine linked to the node".into(),
        (Happening::AddressGained(addresses), _) => prose!["Machine gained ", list(addresses)],
        (Happening::ApproverStarted, _) => {
            "The approver started, and looks at every pending CSR again".into()
        }
        (Happening::CertificateExpires, _) => "The certificate in use expires".into(),
        (_, None) => Prose::default(),
        (Happening::Requested, Some(subject)) if subject.csr().is_none() => {
            prose![title(subject), " first logged (the CSR itself is not in the input)"]
        }
        (Happening::Requested, Some(subject)) => prose![
            title(subject),
            " requested",
            subject
                .csr()
                .and_then(|csr| csr.age)
                .filter(|_| event.when.is_none())
                .map(|age| format!(" {age} before the table was printed"))
        ],
        (Happening::Looks { last, count }, Some(subject)) => {
            prose![title(subject), " ", looks(subject, last, *count)]
        }
        (Happening::WmcoLostWrite, Some(subject)) => {
            prose![title(subject), ": the Windows operator's approval came second and failed"]
        }
        (Happening::Approved, Some(subject)) => prose![
            title(subject),
            " approved",
            subject.entry.approver.map(|approver| format!(" {}", by(approver))),
            route(subject).map(|route| format!(", {route}")),
            (subject.entry.state == State::Approved && !subject.got_through()).then_some(", and not signed"),
            subject.csr().is_none().then_some(" (known only from a log)"),
        ],
        (Happening::Denied, Some(subject)) => prose![title(subject), " denied"],
        (Happening::SignerRejected, Some(subject)) => prose![title(subject), " rejected by the signer"],
        (Happening::StillWaiting, Some(subject)) => {
            prose![title(subject), " still has no certificate at the end of the input"]
        }
        (Happening::Repeats { count: number, .. }, Some(subject)) => {
            format!("The kubelet made {}: {}", count(*number, "more such request"), summary(subject)).into()
        }
    }
}

fn title(subject: Subject) -> Prose {
    let kind = match subject.entry.kind {
        Some(Kind::Client) if subject.entry.renews_client => "Client renewal ",
        Some(Kind::Client) => "Client ",
        Some(Kind::Serving) => "Serving ",
        Some(Kind::Other) | None => "",
    };
    if subject.entry.name.is_empty() { format!("{kind}request").into() } else { prose![kind, name(subject)] }
}

fn looks(subject: Subject, last: &Attempt, number: usize) -> Prose {
    let often = if number > 1 { format!(" {}", times(number)) } else { String::new() };
    let what = match (last.end, subject.history().logged(last, Slot::Wanted)) {
        (End::Refused(_), Some(wanted)) => prose!["refused", often, ": ", value(wanted), " not on Machine"],
        (End::Refused(Some(rule)), _) => prose!["refused", often, ": ", failure(rule)],
        (End::Refused(None), _) => prose!["refused", often, ", for a reason that the log does not show"],
        (End::OverLimit, _) => prose!["ignored", often, ": too many CSRs are pending"],
        (End::WriteFailed(fault), _) => prose!["passed, and the write failed", often, ": ", api_fault(fault)],
        (End::MachinesUnlisted(_), _) => prose!["left unjudged", often, ": Machines could not be listed"],
        (End::ReadFailed(fault), _) => prose!["left unjudged", often, ": ", api_fault(fault)],
        (End::AlreadyApproved, _) => "called already approved".into(),
        (End::Unfinished | End::Approved | End::Gone, _) => {
            prose!["taken up", often, ", with no outcome in the log"]
        }
    };
    prose![what, last.dropped.then_some("; then dropped from the queue")]
}
