//! What the audit log shows of a CSR's identity and state, and of what held it up.

use super::facts::{Approver, CsrFacts, Kind, State};
use crate::diagnosis::cause::Code;
use crate::diagnosis::cause_values::{MachineLacked, Mismatch};
use crate::evidence::identity::is_bootstrapper;
use crate::evidence::{
    Address, AddressKind, AuditEvent, Caller, ClusterFact, ConditionKind, Slot, Span, Time, UserAgent,
};
use crate::history::tolerance::{CLOCK_SKEW, OBJECT_PRECISION};
use crate::history::{Changed, CsrTrail, Downtime, Effect, History};

pub fn approver_of(caller: &Caller) -> Approver {
    match caller.client {
        _ if caller.is_machine_approver() => Approver::Machine,
        _ if caller.is_controller("certificate-controller") => Approver::ControllerManager,
        _ if caller.is_windows_operator() => Approver::Wmco,
        UserAgent::Oc => Approver::Oc,
        UserAgent::Browser => Approver::Console,
        _ => Approver::Other,
    }
}

/// Whether it is one of the cluster's own approvers, which check a request and never deny one.
pub fn is_automatic(caller: &Caller) -> bool {
    matches!(approver_of(caller), Approver::Machine | Approver::ControllerManager | Approver::Wmco)
}

/// Without a body an approval looks like a denial, but only an approved request is signed.
pub fn approval(trail: &CsrTrail, is_approved: bool) -> Option<&AuditEvent> {
    trail.decision().filter(|decision| match decision.condition() {
        Some(condition) => condition == ConditionKind::Approved,
        None => is_approved || is_automatic(&decision.caller) || trail.signing().is_some(),
    })
}

/// `seen` is what the object and the other logs show, which may be older.
pub fn state(trail: &CsrTrail, seen: State) -> State {
    // The signer may have marked it Failed, but not if an approver had checked it.
    let was_checked = approval(trail, false).is_some_and(|approval| is_automatic(&approval.caller));
    match (seen, trail.signing(), trail.decision()) {
        (State::Issued | State::Denied | State::Failed, ..) => seen,
        (_, Some(_), _) if was_checked => State::Issued,
        (State::Approved, ..) | (_, Some(_), _) => State::Approved,
        (.., Some(_)) if approval(trail, false).is_some() => State::Approved,
        (.., Some(_)) => State::Unknown,
        (.., None) if trail.sending().is_some() => State::Pending,
        _ => seen,
    }
}

/// Whether a copy without a certificate proves nothing: the signer wrote later, or it is the approval's own body.
pub fn may_be_signed_since(trail: &CsrTrail, copied: Option<Time>) -> bool {
    let is_after_copy =
        |event: &AuditEvent| copied.is_some_and(|copied| copied <= event.time + OBJECT_PRECISION);
    trail.signing().is_some() || trail.decision().is_some_and(is_after_copy)
}

pub fn kind(trail: &CsrTrail) -> Option<Kind> {
    let is_renewal = approval(trail, false)
        .is_some_and(|approval| approver_of(&approval.caller) == Approver::ControllerManager);
    let Some(sender) = trail.sending().map(|sending| &sending.caller) else {
        return is_renewal.then_some(Kind::Client);
    };
    match sender.client {
        _ if is_renewal || is_bootstrapper(sender.acting_user()) => Some(Kind::Client),
        // A node asks for both kinds, and only who decides tells them apart.
        UserAgent::Kubelet | UserAgent::NotShown if sender.node().is_some() => {
            trail.decision().map(|_| Kind::Serving)
        }
        // OVN and multus ask as the node too.
        UserAgent::Other => Some(Kind::Other),
        _ => None,
    }
}

/// When it was made, at the latest. An object's own time is cut to the second.
pub fn made(csr: &CsrFacts) -> Option<Time> {
    let by_object = csr.created? + OBJECT_PRECISION;
    Some(csr.audit.sending().map_or(by_object, |sending| sending.time.min(by_object)))
}

/// The writes after a request was made that gave its Machine something that the request needs, oldest first.
pub fn late_writes<'a>(history: &'a History, csr: &CsrFacts) -> Vec<(&'a Effect, MachineLacked)> {
    if history.trail.of_node(csr.node_name()).next().is_none() {
        return Vec::new();
    }
    let requested = csr.requested().into_iter().flat_map(|names| names.all());
    let logged = csr.attempts().filter_map(|(_, attempt)| history.logged(attempt, Slot::Wanted));
    let wanted: Vec<_> = requested.chain(logged).collect();
    let lacked = |effect: &Effect| match (&effect.what, csr.kind?) {
        (Changed::Linked, Kind::Serving) => Some(MachineLacked::Link),
        (Changed::AddressesAdded(added), Kind::Client) if !csr.renews_client => {
            let is_name = |address: &Address| {
                address.kind == AddressKind::InternalDns && address.value == csr.node_name()
            };
            added.iter().any(is_name).then_some(MachineLacked::InternalDns)
        }
        (Changed::AddressesAdded(added), Kind::Serving) => {
            let before = effect.before.as_ref()?.addresses.iter().flatten();
            let listed: Vec<_> = before.map(|address| address.value.clone()).collect();
            let is_wanted = |value: &String| !listed.contains(value) && wanted.contains(&&**value);
            let mut wanted: Vec<_> =
                added.iter().map(|address| address.value.clone()).filter(is_wanted).collect();
            wanted.dedup();
            (!wanted.is_empty()).then_some(MachineLacked::Address(Mismatch { wanted, listed }))
        }
        _ => None,
    };
    let later = history
        .trail
        .of_node(csr.node_name())
        .filter(|effect| made(csr).is_some_and(|made| made < effect.event.time));
    later.filter_map(|effect| Some((effect, lacked(effect)?))).collect()
}

/// The time in which the request was made, if its approver had been stopped for it.
pub fn downtime<'a>(history: &'a History, csr: &CsrFacts) -> Option<&'a Downtime> {
    let made = made(csr).filter(|_| !csr.renews_client && csr.kind != Some(Kind::Other))?;
    let all = &history.trail.downtimes;
    let begun = all.get(..all.partition_point(|downtime| downtime.stop.event.time <= made))?;
    begun.iter().rfind(|downtime| downtime.api() == csr.api).filter(|downtime| downtime.contains(made))
}

/// Whether no end of it was logged, and no later gather shows the Deployment.
pub fn may_go_on(history: &History, downtime: &Downtime) -> bool {
    let is_gathered_since = history.gather.is_some_and(|gather| gather.start > downtime.stop.event.time)
        && history.latest.has_fact(|fact| matches!(fact, ClusterFact::ApproverDeployment(_)));
    downtime.end.is_none() && !is_gathered_since
}

/// The deletion of a Node or a Machine that led to a request's cause.
pub fn deletion_behind<'a>(history: &'a History, csr: &CsrFacts, code: Code) -> Option<&'a Effect> {
    let deletion = match code {
        Code::MachineAlreadyLinked => Changed::NodeDeleted,
        Code::NoMachine => Changed::MachineDeleted,
        _ => return None,
    };
    let made = made(csr)?;
    history
        .trail
        .of_node(csr.node_name())
        .rfind(|effect| effect.what == deletion && effect.event.time <= made)
}

/// Whether the audit log shows that a request did not wait for the approver to start at this time.
pub fn rules_out_late_start(history: &History, csr: &CsrFacts, start: Time) -> bool {
    let was_approved_before =
        csr.audit.decision().is_some_and(|decision| decision.time < start - OBJECT_PRECISION);
    let waited_for_machine = || {
        let writes = late_writes(history, csr);
        writes
            .iter()
            .any(|(write, _)| write.event.time < start && Some(write.event.time - CLOCK_SKEW) > csr.created)
    };
    downtime(history, csr).is_none() && (was_approved_before || waited_for_machine())
}

/// What someone did to a CSR beyond its usual course: failed attempts, dry runs, an early deletion, and
/// a decision that may have been either.
pub fn interventions(csr: &CsrFacts) -> impl Iterator<Item = &AuditEvent> {
    let deletion = csr.audit.deletion().filter(|event| !event.caller.is_controller("certificate-controller"));
    let undetermined = csr.audit.decision().filter(|_| csr.state == State::Unknown);
    undetermined.into_iter().chain(deletion).chain(csr.audit.idle_attempts())
}

/// What was done to a node's objects, and to the approver while one of its requests waited.
pub fn effects_on<'a>(history: &'a History, node: &str, csrs: &[&CsrFacts]) -> Vec<&'a Effect> {
    let all = &history.trail.approver;
    let last = all.last().map(|effect| effect.event.time);
    let wait = |csr: &&CsrFacts| {
        let (start, end) = (csr.created?, if csr.is_live() { last } else { csr.approved }?);
        (start <= end && !csr.renews_client).then(|| Span::new(start, end))
    };
    let stops = csrs.iter().filter_map(|csr| Some(Span::at(downtime(history, csr)?.stop.event.time)));
    let during = |span: Span| {
        let from = all.partition_point(|effect| effect.event.time < span.start);
        all.get(from..all.partition_point(|effect| effect.event.time <= span.end)).unwrap_or_default()
    };
    let approver =
        Span::merged(csrs.iter().filter_map(wait).chain(stops).collect()).into_iter().flat_map(during);
    let approver = approver.filter(|effect| effect.what != Changed::ClusterVersionEdited);
    history.trail.of_node(node).chain(approver).collect()
}
