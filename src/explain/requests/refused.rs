//! How the explanation of a refusal opens.

use super::outcome::name;
use crate::diagnosis::{Diagnosed, Finding, Host};
use crate::evidence::Span;
use crate::explain::Prose;
use crate::explain::wording::prose::prose;
use crate::explain::wording::words::times;
use crate::history::Attempt;

/// "At 15:00:42 the approver refused csr-7wvgl: ", or the same as a prediction.
pub(in crate::explain) fn refused(csr: Diagnosed, finding: &Finding) -> Prose {
    let Some(shown) = finding.attempt.and_then(|at| csr.all_attempts().get(at)) else {
        return predicted(csr, finding);
    };
    let (looks, span) = run_of(csr, shown);
    let then = shown.dropped.then_some(", and then dropped it");
    match span {
        Some(span) if looks > 1 => {
            prose!["The approver refused ", name(csr), " ", times(looks), during(span), then, ": "]
        }
        Some(span) => prose!["At ", span.end, " the approver refused ", name(csr), then, ": "],
        None => prose!["The approver refused ", name(csr), then, ": "],
    }
}

/// For a refusal that no log shows.
fn predicted(csr: Diagnosed, finding: &Finding) -> Prose {
    let is_nameless = csr.facts.name.is_empty();
    if !csr.history().topology.has_machine_approver() {
        prose!["No approver should accept ", name(csr), ": "]
    } else if finding != csr.finding() {
        "Another check fails on the gathered objects: ".into()
    } else if csr.got_through() || (!is_nameless && csr.facts.host != Host::Unchanged) {
        prose!["No log shows it, but the approver most likely refused ", name(csr), ": "]
    } else if is_nameless {
        "On the gathered objects the approver would refuse this request: ".into()
    } else {
        prose![
            "No log line gives the reason, but on the gathered objects the approver refuses ",
            name(csr),
            ": "
        ]
    }
}

/// How many attempts ended like this one, and the time from the first of them to it.
pub fn run_of(csr: Diagnosed, shown: &Attempt) -> (usize, Option<Span>) {
    let looks = csr.attempts_like(shown).map(Attempt::count).fold(0, usize::saturating_add);
    let time = |attempt| csr.history().decided_at(attempt);
    let first = csr.attempts_like(shown).next().and_then(time);
    (looks, time(shown).map(|last| Span::new(first.unwrap_or(last), last)))
}

/// " from 15:00:42 to 15:03:10", or " at 15:00:42".
pub fn during(span: Span) -> Prose {
    if span.start.seconds() == span.end.seconds() {
        prose![" at ", span.end]
    } else {
        prose![" from ", span.start, " to ", span.end]
    }
}
