//! Requests that were approved, and CSRs that are not a node's: what, if anything, held them up.

use super::entry::Diagnosis;
use super::health::forbidden;
use super::{Approver, Cause, Code, Diagnosed, Finding, Kind, MachineLacked, Mismatch, Outage, State};

use crate::evidence::{Actor, ApiFault, Duration, Meaning, Origin, Rule, Span, Stamp, Time};
use crate::history::{Attempt, Basis, End, ProcessEvent};

/// A new node's serving request often arrives a moment before its nodeRef. That is no fault.
const A_MOMENT: Duration = Duration::from_seconds(8);
/// A working kube-controller-manager approves a client renewal well within this time.
const PROMPT_RENEWAL: Duration = Duration::from_seconds(15);

impl<'a> Diagnosed<'a> {
    pub(super) fn diagnose_decided(self) -> Diagnosis {
        let recorded = |cause| Finding::new(cause, Basis::Recorded);
        let reason = match self.facts.state {
            State::Denied => recorded(Cause::Denied),
            State::Failed => recorded(Cause::SignerRejected),
            _ if self.facts.kind == Some(Kind::Other) => {
                // A row without a signer shows only who asked, and anyone may ask for a node's certificate.
                let is_shown =
                    self.object().is_none_or(|csr| csr.signer.is_some() || csr.subject().is_some());
                Finding::new(Cause::NotANodeCsr, if is_shown { Basis::Recorded } else { Basis::Inferred })
            }
            _ if !self.got_through() => recorded(Cause::ApprovedNotIssued),
            _ => return self.diagnose_approved(),
        };
        Diagnosis { reason, ..Diagnosis::default() }
    }

    fn diagnose_approved(self) -> Diagnosis {
        let mut reasons: Vec<Finding> = self.race().into_iter().chain(self.silent_write_failure()).collect();
        let mut previous = None;
        for (at, attempt) in self
            .attempts()
            .rev()
            .filter(|(_, attempt)| previous.replace(attempt.end) != Some(attempt.end) || attempt.dropped)
        {
            let held = self.obstacle(at, attempt).and_then(|reason| self.in_hindsight(reason, attempt));
            let is_the_race =
                matches!(attempt.end, End::WriteFailed(ApiFault::Conflict)) && !reasons.is_empty();
            reasons.extend(
                held.filter(|held| !is_the_race && reasons.iter().all(|known| known.code() != held.code())),
            );
        }
        let mut reasons = reasons.into_iter();
        let reason = reasons.next().or_else(|| self.unlogged_delay()).unwrap_or_else(|| {
            Finding::new(Cause::None, if self.shows_whole_life() { Basis::Recorded } else { Basis::Inferred })
        });
        Diagnosis { reason, also: reasons.collect(), ..Diagnosis::default() }
    }

    /// Whether anything that held it up would show in the input.
    fn shows_whole_life(self) -> bool {
        let history = self.history();
        let first_look = self.attempts().next().and_then(|(_, attempt)| attempt.time());
        let began = first_look.into_iter().chain(self.facts.approved).min().zip(self.facts.created);
        let has_log_of =
            |actor| history.latest.logs.iter().any(|log| log.actor == actor && log.first != Stamp::Missing);
        let is_linux = history.find_node(self.node_name()).is_some_and(|node| !node.windows);
        // Either approver of a Windows node may have lost a race that only its own log shows.
        let shows_rivals = is_linux || (has_log_of(Actor::Wmco) && first_look.is_some());
        self.facts.state == State::Issued
            && began.is_some_and(|(began, created)| began - created <= A_MOMENT)
            && shows_rivals
            && self.key_attempt().and_then(Attempt::refusal).is_none_or(|rule| self.is_noise(rule))
    }

    /// How long it was pending.
    pub fn waited(self) -> Option<Duration> {
        Some(self.facts.approved? - self.facts.created?)
    }

    /// Two approvers took the request for theirs, and one write failed.
    fn race(self) -> Option<Finding> {
        let history = self.history();
        self.lost_by_wmco().filter(|reason| reason.code() == Code::ApproverRace).or_else(|| {
            let own_approval = self.attempts().any(|(_, attempt)| attempt.end == End::Approved);
            let mut looks =
                self.attempts().rev().skip_while(|(_, attempt)| attempt.end == End::AlreadyApproved);
            let (at, attempt) = looks.next().filter(|_| !own_approval)?;
            // In 4.8 to 4.13 the lost write shows only as a look that has no end, at the moment of the approval.
            let coincides = attempt
                .time()
                .zip(self.facts.approved)
                .is_some_and(|(look, approved)| (look - approved).abs() <= A_MOMENT);
            let by_other = self.facts.approver.is_some_and(|approver| approver != Approver::Machine)
                && !self.facts.renews_client;
            let alone = looks.next().is_none_or(|(_, before)| before.end != End::Unfinished);
            let basis = match attempt.end {
                End::WriteFailed(ApiFault::Conflict) => Basis::Recorded,
                End::Unfinished if coincides && by_other && alone => Basis::Inferred,
                _ => return None,
            };
            let line =
                attempt.deciding.or(attempt.lines.first().copied()).and_then(|line| history.origin_of(line));
            Some(Finding {
                attempt: Some(at),
                ..Finding::new(Cause::ApproverRace { wmco_lost: false }, basis).citing(line, None)
            })
        })
    }

    /// Reads a refusal knowing that the request was approved in the end. `None` if it was routine.
    fn in_hindsight(self, reason: Finding, attempt: &Attempt) -> Option<Finding> {
        let route =
            self.attempts().find(|(_, later)| later.end == End::Approved).map(|(_, later)| later.route());
        let passed_later = matches!(route, Some(None | Some(Rule::ServingApproved)));
        // The Cluster API approver writes the same condition, and its log and Machines are easily left out.
        let by_second_approver = self.facts.approver == Some(Approver::Machine)
            && route.is_none()
            && self.machine().is_none()
            && self.waited().is_some_and(|waited| waited <= A_MOMENT);
        let lack = match (reason.cause.clone(), attempt.refusal()) {
            (_, Some(Rule::ClientNoMachine | Rule::ServingNoMachine))
                if self.facts.approver == Some(Approver::Wmco) || by_second_approver =>
            {
                return None;
            }
            (Cause::NotANodeCsr, _) => return None,
            (Cause::MachineStatusLagged(lack), _) => lack,
            (Cause::AddressNotOnMachine(mismatch) | Cause::NameNotOnMachine(mismatch), _) if passed_later => {
                MachineLacked::Address(mismatch)
            }
            (_, Some(Rule::ServingNoMachine)) if passed_later => MachineLacked::Link,
            (_, Some(Rule::ClientNoMachine)) if passed_later => MachineLacked::InternalDns,
            _ => return Some(reason),
        };
        if attempt.dropped {
            return Some(Finding { cause: Cause::DroppedFromQueue(Some(lack)), ..reason });
        }
        let mut looks = self.attempts().map(|(_, attempt)| attempt);
        let first = looks.clone().find(|other| other.end == attempt.end).and_then(Attempt::time);
        let next = looks.find(|other| other.time() > attempt.time()).and_then(Attempt::time);
        let brief =
            first.zip(next.or(self.facts.approved)).is_some_and(|(first, next)| next - first <= A_MOMENT);
        (!(lack == MachineLacked::Link && brief))
            .then_some(Finding { cause: Cause::MachineStatusLagged(lack), ..reason })
    }

    /// What most likely delayed a request whose refusals, if any, are in no log.
    fn unlogged_delay(self) -> Option<Finding> {
        let history = self.history();
        let (created, approved) = (self.facts.created?, self.facts.approved?);
        if self.facts.renews_client {
            let is_late =
                approved - created > PROMPT_RENEWAL && self.facts.approver != Some(Approver::BootstrapHost);
            return is_late.then(|| Finding::new(Cause::ClientRenewalNotApproved, Basis::Inferred));
        } else if self.attempts().any(|(_, attempt)| attempt.refusal().is_some()) {
            return None;
        }
        match self.facts.approver? {
            Approver::Machine if approved - created > A_MOMENT => self
                .blind_spell(created, approved)
                .or_else(|| self.late_start(created, approved))
                .or_else(|| {
                    let logged = history.logged_spans().iter().any(|span| span.contains(created));
                    let (lack, origin) = self.late_machine(created).filter(|_| !logged)?;
                    Some(Finding::new(Cause::MachineStatusLagged(lack), Basis::Inferred).citing(origin, None))
                }),
            Approver::Oc | Approver::Console => {
                let refusal = self.blockers_then().into_iter().next();
                (refusal.filter(|reason| reason.cause != Cause::MachineStatusLagged(MachineLacked::Link)))
                    .or_else(|| self.outage_since_made())
                    .or_else(|| self.blind_spell(created, approved))
            }
            _ => None,
        }
    }

    /// The approver was forbidden to read CSRs while this one waited.
    fn blind_spell(self, created: Time, approved: Time) -> Option<Finding> {
        let history = self.history();
        let first_look = self.attempts().next().and_then(|(_, attempt)| attempt.time());
        let waited = Span::new(created, first_look.unwrap_or(approved));
        let meanwhile = |event: &&ProcessEvent| {
            event.api == self.facts.api && event.time.is_some_and(|time| waited.contains(time))
        };
        let reason = forbidden(history, history.process_events().iter().filter(meanwhile))?;
        Some(Finding { basis: Basis::Inferred, ..reason })
    }

    /// The approver came up, or took the lead, between the request and its approval.
    fn late_start(self, created: Time, approved: Time) -> Option<Finding> {
        let history = self.history();
        let installing = history
            .version_history()
            .last()
            .is_some_and(|install| install.completed.is_none_or(|completed| approved <= completed));
        let mut starts = history
            .process_events()
            .iter()
            .filter(|event| matches!(event.meaning, Meaning::Started | Meaning::Working));
        let start = starts.rfind(|event| {
            event.api == self.facts.api
                && event.time.is_some_and(|time| time > created && (approved - time).abs() <= A_MOMENT)
        })?;
        let reason =
            Finding::new(Cause::ApproverNotRunning(Outage::StartedLater(start.time?)), Basis::Inferred);
        (!installing).then(|| reason.citing(history.origin_of(start.line), None))
    }

    pub(super) fn is_of_new_node(self) -> bool {
        let joined = self.history().find_node(self.node_name()).and_then(|node| node.created);
        joined.zip(self.facts.created).is_some_and(|(joined, asked)| asked - joined < Duration::from_hours(1))
    }

    /// Signs that the Machine changed after the request was made. Only nodelink's line is more than a hint.
    pub(super) fn late_machine(self, created: Time) -> Option<(MachineLacked, Origin)> {
        let (history, machine) = (self.history(), self.machine()?);
        let after = |time: Option<Time>, margin| time.is_some_and(|time| time - created > margin);
        let link =
            history.link_line(self.node_name()).filter(|line| after(history.time_of(*line), Duration::ZERO));
        if self.facts.kind == Some(Kind::Client) {
            return after(machine.updated_hint, A_MOMENT)
                .then(|| (MachineLacked::InternalDns, machine.origin.clone()));
        }
        if self.is_of_new_node() && (link.is_some() || after(machine.linked_hint, Duration::ZERO)) {
            return Some((
                MachineLacked::Link,
                link.and_then(|line| history.origin_of(line)).unwrap_or(machine.origin.clone()),
            ));
        }

        after(machine.updated_hint, A_MOMENT)
            .then(|| (MachineLacked::Address(Mismatch::default()), machine.origin.clone()))
    }
}
