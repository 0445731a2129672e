//! Why a request that was not approved is where it is.

use super::entry::Diagnosis;
use super::{Cause, Code, Diagnosed, Finding, Kind, Leftover, MachineLacked, Outage, State, Status};
use crate::approval::{Behaviour, Group, Trace, matches_internal_dns, replay};
use crate::evidence::{
    Address, ApiFault, Duration, Extent, Known, Machine, Meaning, Release, Rule, Slot, Time, Topic, fault,
};
use crate::history::{Attempt, Basis, End, KubeletSeen};

/// A working approver, or signer, needs no longer than this for a CSR.
const PROMPTLY: Duration = Duration::from_seconds(2);
/// How long a waiting kubelet takes to ask again, with its pause.
pub(super) const KUBELET_RETRY: Duration = Duration::from_minutes(16);

impl<'a> Diagnosed<'a> {
    pub(super) fn diagnose_stuck(self) -> Diagnosis {
        let present = &self.analysis.present;
        let csr = self.replayable();
        let world = csr.map(|csr| self.history().world(present, csr));
        let trace = csr.zip(world.as_ref()).map(|(csr, world)| replay(present.rules, csr, world));
        let blockers = trace.iter().filter(|_| !self.facts.renews_client).flat_map(|trace| {
            let filtered = trace.first_failure(Group::Gate).filter(|check| check.test.rule().is_filter());
            trace.possible_blockers().chain(filtered)
        });
        let blockers = if self.was_overtaken() {
            self.blockers_then()
        } else {
            blockers.map(|check| self.replayed(check)).collect()
        };

        let reason = match self.facts.state {
            State::Denied => Finding::new(Cause::Denied, Basis::Recorded),
            _ => (self
                .renewal_waits()
                .or_else(|| self.by_log(&blockers))
                .or_else(|| self.by_inference(&blockers, trace.as_ref())))
            .unwrap_or_else(|| self.cannot_tell(trace.as_ref())),
        };
        let mut also = Vec::new();
        if self.is_live() && !self.facts.renews_client {
            let health = &self.analysis.health;
            let masks = health.outage(self.facts.api).into_iter().chain(&health.over_limit).cloned();
            let earlier = self.attempts().rev().filter(|(_, attempt)| {
                attempt.refusal().is_some() || matches!(attempt.end, End::MachinesUnlisted(_))
            });
            let earlier = earlier.take(1).filter_map(|(at, attempt)| self.obstacle(at, attempt));
            let earlier = earlier.filter(|earlier| {
                earlier.attempt != reason.attempt && earlier.code() != Code::MachineStatusLagged
            });
            for other in masks.chain(earlier).chain(blockers) {
                let restates = reason.cause == Cause::WrongRequestor
                    && other.cause == Cause::InvalidRequest(Rule::ServingCnMismatch);
                if other.code() != reason.code()
                    && !restates
                    && other.code().is_fault()
                    && also.iter().all(|known: &Finding| known.code() != other.code())
                {
                    also.push(other);
                }
            }
        }
        Diagnosis { reason, also, replay: trace.as_ref().map(Trace::decision), status: Status::Unclear }
    }

    /// Whether the host joined through a later client request. Its Node and nodeRef then refuse this one,
    /// and are not why it was left pending.
    pub fn was_overtaken(self) -> bool {
        let joined = self.history().find_node(self.node_name()).and_then(|node| node.created);
        let is_join = self.facts.kind == Some(Kind::Client) && !self.facts.renews_client;
        is_join && joined.zip(self.facts.created).is_some_and(|(joined, asked)| joined > asked)
    }

    /// The checks that failed when it was made, or approved by hand.
    pub(super) fn blockers_then(self) -> Vec<Finding> {
        let Some(csr) = self.replayable() else { return Vec::new() };
        let then = self.history().rebuild(&self.analysis.present, csr, None);
        replay(then.rules, csr, &then.world).possible_blockers().map(|check| self.replayed(check)).collect()
    }

    /// The approver's outage, if nothing shows it at work since this request was made.
    pub(super) fn outage_since_made(self) -> Option<Finding> {
        let is_unjudged = self.analysis.last_work <= self.facts.created && self.attempts().next().is_none();
        let outage = self.analysis.health.outage(self.facts.api).filter(|_| is_unjudged)?;
        Some(Finding { basis: Basis::Inferred, ..outage.clone() })
    }

    fn renewal_waits(self) -> Option<Finding> {
        // Without the object, one refusal is only the approver passing over a renewal that is not its own.
        let seen_waiting = self.object().is_some()
            || self.attempts().map(|(_, attempt)| attempt.count()).sum::<usize>() > 12;
        let cause = if seen_waiting { Cause::ClientRenewalNotApproved } else { Cause::None };
        // Builds from before 4.1.0 left every client request to kube-controller-manager.
        let passed_over = self
            .attempts()
            .next_back()
            .and_then(|(_, attempt)| attempt.refusal())
            .is_some_and(|rule| self.is_noise(rule));
        (self.facts.renews_client || passed_over).then(|| Finding::new(cause, Basis::Inferred))
    }

    fn by_log(self, blockers: &[Finding]) -> Option<Finding> {
        if let Some(reason) = self.approved_in_log().or_else(|| self.silent_write_failure()) {
            return Some(reason);
        }
        let mut obstacles = self.attempts().rev().filter_map(|(at, attempt)| self.obstacle(at, attempt));
        let Some(last) = obstacles.next() else { return self.lost_by_wmco() };
        let follows_join =
            |reason: &Finding| matches!(reason.code(), Code::NodeAlreadyExists | Code::MachineAlreadyLinked);
        let logged = if follows_join(&last) && self.was_overtaken() {
            obstacles
                .find(|earlier| !follows_join(earlier))
                .or_else(|| blockers.first().cloned())
                .unwrap_or(last)
        } else {
            last
        };
        let dropped =
            logged.attempt.and_then(|at| self.all_attempts().get(at)).is_some_and(|attempt| attempt.dropped);
        Some(match logged.cause.clone() {
            // What the log complains of is mended, and something else is not.
            Cause::MachineStatusLagged(_) if !blockers.is_empty() => blockers.first()?.clone(),
            Cause::MachineStatusLagged(lack) if dropped => {
                Finding { cause: Cause::DroppedFromQueue(Some(lack)), ..logged }
            }
            Cause::MachineNotLinked(None) if dropped => {
                Finding { cause: Cause::DroppedFromQueue(None), ..logged }
            }
            _ => logged,
        })
    }

    /// The log speaks of an approval that the object does not show.
    fn approved_in_log(self) -> Option<Finding> {
        let history = self.history();
        let (at, attempt) = self
            .attempts()
            .rfind(|(_, attempt)| matches!(attempt.end, End::Approved | End::AlreadyApproved))?;
        let write_failed = self.attempts().find(
            |(_, attempt)| matches!(attempt.end, End::WriteFailed(fault) if fault != ApiFault::Conflict),
        );
        let before_gather =
            history.gather.zip(attempt.time()).is_some_and(|(gather, time)| time < gather.start);
        let old_build =
            history.release.range.0 == Release::FIRST && !history.rules.has(Behaviour::EndlessRetries);
        let is_phantom = attempt.end == End::AlreadyApproved
            && (before_gather
                || (old_build && (write_failed.is_some() || history.release.exact().is_some())));
        let reason = if is_phantom {
            Finding::new(Cause::PhantomApproval, Basis::Recorded)
        } else {
            Finding::new(Cause::None, Basis::Inferred)
        };
        let line = |attempt: &Attempt| attempt.deciding.and_then(|line| history.origin_of(line));
        Some(Finding {
            attempt: Some(at),
            ..reason
                .citing(line(attempt), None)
                .citing(write_failed.and_then(|(_, attempt)| line(attempt)), None)
        })
    }

    /// Looks that keep starting and never end: all that a failed write leaves in 4.8 to 4.13.
    pub(super) fn silent_write_failure(self) -> Option<Finding> {
        let history = self.history();
        let decided = |attempt: &Attempt| matches!(attempt.end, End::Approved | End::AlreadyApproved);
        let unfinished = self
            .attempts()
            .rev()
            .skip_while(|(_, attempt)| decided(attempt))
            .take_while(|(_, attempt)| attempt.end == End::Unfinished);
        let (at, last) = unfinished.clone().next()?;
        let repeated = unfinished.map(|(_, attempt)| attempt.count()).sum::<usize>() > 2;
        let would_be_logged =
            history.release.range.0 >= Release::v4(14) || !history.rules.has(Behaviour::EndlessRetries);
        let reason = Finding::new(Cause::ApprovalWriteFailed(None), Basis::Inferred)
            .citing(last.lines.first().and_then(|line| history.origin_of(*line)), None);
        (repeated && !would_be_logged).then_some(Finding { attempt: Some(at), ..reason })
    }

    /// WMCO found the Node there already, or could not write its approval.
    pub(super) fn lost_by_wmco(self) -> Option<Finding> {
        let history = self.history();
        self.mentions().filter(|(_, meaning)| *meaning == Meaning::WmcoError).find_map(|(line, _)| {
            let error = history.statement(line)?.value(Slot::Err)?;
            let cause = match (fault::of_wmco(error), fault::of_api(error)) {
                (Rule::WmcoWriteFailed, ApiFault::Conflict) => Cause::ApproverRace { wmco_lost: true },
                (Rule::WmcoNodeExists, _) if !self.got_through() => Cause::NodeAlreadyExists,
                (Rule::WmcoWriteFailed, fault) if fault != ApiFault::Other => {
                    Cause::ApprovalWriteFailed(Some(fault))
                }
                _ => return None,
            };
            Some(Finding::new(cause, Basis::Recorded).citing(history.origin_of(line), None))
        })
    }

    /// The best reading of a request that no log line explains.
    fn by_inference(self, blockers: &[Finding], trace: Option<&Trace>) -> Option<Finding> {
        let (history, health) = (self.history(), &self.analysis.health);
        let inferred = |reason: &Finding| Finding { basis: Basis::Inferred, ..reason.clone() };
        if self.facts.state != State::Pending && !self.facts.name.is_empty() {
            return None;
        } else if !history.topology.has_machine_approver() {
            return (self.facts.kind == Some(Kind::Serving) && history.topology.lacks_serving_approver())
                .then(|| Finding::new(Cause::NoServingApprover, Basis::Inferred));
        }
        let outage = match self.facts.leftover {
            None => health.outage(self.facts.api).map(inferred),
            Some(_) => self.outage_since_made(),
        };
        let stopped = outage.or(blockers.first().cloned()).or(health.over_limit.as_ref().map(inferred));
        stopped.or_else(|| self.by_evident_machine()).or_else(|| {
            let passes = trace.is_some_and(|trace| trace.gaps().all(|gap| gap == Topic::ApproverConfig));
            (passes && !self.was_overtaken()).then(|| self.passes_now()).flatten()
        })
    }

    /// Where a replay cannot rule out other Machines, or a row cannot be replayed, the node's evident
    /// Machine still tells.
    fn by_evident_machine(self) -> Option<Finding> {
        let history = self.history();
        let (node, machine) =
            (self.facts.node.as_ref().filter(|_| !history.is_obfuscated())?, self.machine());
        let has_none = history.are_all_machines_linked() && history.is_complete(Topic::Machines, node);
        let lacks_name = |addresses: &[Address]| {
            !addresses.iter().any(|address| matches_internal_dns(history.rules, address, node))
        };
        let cause = match (self.facts.kind?, machine) {
            (Kind::Serving, Some(Machine { node: Known::Absent, .. })) => self.unlinked(machine),
            (Kind::Serving, None) if has_none => self.unlinked(None),
            (Kind::Client, Some(Machine { addresses: Some(addresses), .. })) if lacks_name(addresses) => {
                self.unnamed(machine)
            }
            _ => return None,
        };
        Some(
            Finding::new(cause, Basis::Inferred)
                .citing(machine.map(|machine| machine.origin.clone()), Some("status")),
        )
    }

    /// The gathered objects would pass, so the request was judged on other objects, or not at all.
    fn passes_now(self) -> Option<Finding> {
        let (history, created) = (self.history(), self.facts.created?);
        if self.is_brand_new(created) {
            return Some(Finding::new(Cause::None, Basis::Inferred));
        }
        let covered = history
            .logged_spans()
            .iter()
            .any(|span| span.contains(created) && history.now.is_some_and(|now| span.end >= now));
        if covered && history.gather.is_some() && self.attempts().next().is_none() {
            return Some(Finding::new(Cause::ApproverNotRunning(Outage::Silent), Basis::Inferred));
        }
        let gives_up =
            !history.rules.has(Behaviour::EndlessRetries) && history.rules.release <= Release::v4(2);
        let Some((lack, origin)) = self.late_machine(created) else {
            // A working approver that passed over a new node's valid request has given up on it.
            let passed_over = self.analysis.last_work > Some(created) && self.is_of_new_node();
            let lost_race = history.rules.release == Release::v4(2) && self.facts.kind == Some(Kind::Serving);
            return (passed_over && lost_race)
                .then(|| Finding::new(Cause::DroppedFromQueue(Some(MachineLacked::Link)), Basis::Inferred));
        };
        let cause =
            if gives_up { Cause::DroppedFromQueue(Some(lack)) } else { Cause::MachineStatusLagged(lack) };
        Some(Finding::new(cause, Basis::Inferred).citing(origin, None))
    }

    fn cannot_tell(self, trace: Option<&Trace>) -> Finding {
        let history = self.history();
        if self.facts.leftover.is_some_and(|leftover| leftover != Leftover::Deleted) {
            return Finding::new(Cause::Superseded, Basis::Inferred);
        }
        let mut gaps: Vec<_> = trace.iter().flat_map(|trace| trace.gaps()).collect();
        if self.object().is_none_or(|csr| csr.decoded().is_none()) {
            gaps.push(Topic::CsrObject);
            let shows_addresses = history.latest.machines.iter().any(|machine| machine.addresses.is_some());
            let has_none = history.latest.machines.is_empty() && history.is_complete(Topic::Machines, "");
            gaps.extend((!shows_addresses && !has_none).then_some(Topic::Machines));
        }
        if gaps.iter().all(|gap| *gap == Topic::ApproverConfig)
            || history.latest.coverage.of(Topic::ApproverLog) == Extent::NotCollected
            || self.attempts().next().is_none()
        {
            gaps.push(Topic::ApproverLog);
        }
        // The log states the configuration too.
        gaps.retain(|gap| *gap != Topic::ApproverConfig);
        gaps.sort_by_key(|gap| (*gap != Topic::ApproverLog, *gap));
        gaps.dedup();
        Finding::new(Cause::InsufficientEvidence(gaps), Basis::Unknown)
    }

    /// Whether it happened so close to the gather that nothing could have followed yet.
    fn is_brand_new(self, time: Time) -> bool {
        self.history().gather.is_some_and(|gather| gather.start - time < PROMPTLY)
    }

    pub(super) fn status_with(self, reason: &Finding) -> Status {
        let asks_again_soon = self.age().is_some_and(|age| age <= KUBELET_RETRY);
        let approver_works = self.analysis.health.outage(self.facts.api).is_none()
            && self.analysis.health.over_limit.is_none();
        match &reason.cause {
            _ if !self.is_live() => Status::Fine,
            Cause::NotANodeCsr | Cause::Superseded => Status::Fine,
            Cause::None if self.object().is_none() => Status::Fine,
            Cause::None => Status::Waiting,
            Cause::InsufficientEvidence(_) | Cause::ApproverRace { .. } => Status::Unclear,
            Cause::MachineStatusLagged(_) if approver_works => Status::Waiting,
            Cause::DroppedFromQueue(Some(_)) if approver_works && asks_again_soon => Status::Waiting,
            Cause::ClientRenewalNotApproved
                if self.facts.created.is_some_and(|time| self.is_brand_new(time)) =>
            {
                Status::Waiting
            }
            Cause::ApprovedNotIssued if self.facts.approved.is_some_and(|time| self.is_brand_new(time)) => {
                Status::Waiting
            }
            _ if self.holds_certificate() => Status::AtRisk,
            _ => Status::Blocked,
        }
    }

    /// Whether the kubelet is known to hold a working certificate of the kind that it asks for.
    pub fn holds_certificate(self) -> bool {
        let history = self.history();
        if self.facts.kind != Some(Kind::Serving) {
            return self.facts.renews_client;
        }
        let issued = self.object().and_then(|csr| history.newest_certificate(csr, |_| true));
        let valid =
            issued.filter(|(_, chain)| history.now.is_none_or(|now| chain.leaf.validity.contains(now)));
        match history.last_dial(self.node_name()) {
            Some((attempt, _)) if attempt.has_certificate() => true,
            Some((
                attempt,
                KubeletSeen::NoCertificate(Rule::RenewalNoCurrentCert | Rule::RenewalCertExpired),
            )) => valid.is_some_and(|(csr, _)| csr.created > attempt.time()),
            _ => valid.is_some(),
        }
    }

    /// Whether nothing rules out a serving certificate that the input does not show.
    pub fn may_hold_certificate(self) -> bool {
        let history = self.history();
        let node = history.find_node(self.node_name()).and_then(|node| node.created);
        let is_new =
            node.zip(history.now).is_some_and(|(created, now)| now - created < Duration::from_hours(1));
        let has_none = matches!(
            history.last_dial(self.node_name()),
            Some((_, KubeletSeen::NoCertificate(Rule::RenewalNoCurrentCert)))
        );
        !is_new && !has_none
    }
}
