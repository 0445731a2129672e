//! Whether the approver could work at all when the input was gathered.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::refusal::api_cause;
use super::{Analysis, Cause, Finding};
use crate::approval::{Load, pending_limit};
use crate::evidence::{
    ApiCall, ApiFault, ClusterFact, ContainerState, Duration, MachineApi, Meaning, Rule, Slot, Statement,
    Time, Topic, fault,
};
use crate::history::{Basis, End, History, Moment, ProcessEvent};

/// A lease lasts 137 s and is tried every 26 s, so a successor normally leads within this time.
const LEASE_HANDOVER: Duration = Duration::from_minutes(3);
/// A failing list is retried at least twice a minute. After a longer silence it has recovered.
const RECOVERY: Duration = Duration::from_minutes(2);

#[derive(Clone, Debug, PartialEq)]
pub enum Outage {
    ScaledToZero,
    NoPod,
    /// With the API's reason, such as `CrashLoopBackOff`, and the last error in the log.
    Stopped {
        reason: Option<String>,
        restarts: u32,
        error: Option<String>,
    },
    NotLeader,
    ApiUnreachable,
    /// Its log covers the request's life and never mentions it.
    Silent,
    /// It started only after the request was made.
    StartedLater(Time),
}

#[derive(Debug, Default)]
pub(super) struct Health {
    /// For each approver, the root cause first.
    outages: BTreeMap<MachineApi, Vec<Finding>>,
    pub over_limit: Option<Finding>,
}

impl Health {
    pub fn of(history: &History, present: &Moment) -> Self {
        let mut health = Self::default();
        for api in [MachineApi::OpenShift, MachineApi::ClusterApi] {
            let tail = since_last_work(history, api);
            let outages = match by_objects(history, api, &tail) {
                // From 4.8 an approver that may not list CSRs gives up, and crashes in a loop.
                Some(crash @ Finding { cause: Cause::ApproverNotRunning(Outage::Stopped { .. }), .. }) => {
                    forbidden(history, tail.iter()).into_iter().chain([crash]).collect()
                }
                stated => stated.or_else(|| by_log(history, &tail)).into_iter().collect(),
            };
            health.outages.insert(api, outages);
            let limit_line = tail.iter().rfind(|event| event.meaning == Meaning::Stops(Rule::PendingLimit));
            health.over_limit = health.over_limit.or(limit_line.and_then(|event| {
                Some(
                    Finding::new(over_limit(history.statement(event.line)?), Basis::Recorded)
                        .citing(history.origin_of(event.line), None),
                )
            }));
        }
        if let Load::Counted { pending, pending_complete, machines, nodes, sizes_complete } = present.load {
            let limit = pending_limit(present.rules, machines, nodes);
            if pending > limit && sizes_complete {
                let counted = Cause::TooManyPending { pending: Some(pending), limit: Some(limit) };
                health.over_limit.get_or_insert(Finding::new(counted, Basis::Inferred));
            } else if pending <= limit && pending_complete && history.gather.is_some() {
                health.over_limit = None;
            }
        }
        health
    }

    pub fn outage(&self, api: MachineApi) -> Option<&Finding> {
        self.outages.get(&api)?.first()
    }
}

pub(super) fn over_limit(line: &Statement) -> Cause {
    let number = |slot| line.value(slot).and_then(|text| text.parse().ok());
    Cause::TooManyPending { pending: number(Slot::Count), limit: number(Slot::Limit) }
}

/// The process events since the approver was last seen to judge a CSR or to take the lead.
fn since_last_work(history: &History, api: MachineApi) -> Vec<ProcessEvent> {
    let judged = history.last_verdict(api);
    let own = history
        .process_events()
        .iter()
        .filter(|event| event.api == api && (judged.is_none() || event.time > judged));
    let mut tail: Vec<_> = own
        .rev()
        .take_while(|event| {
            !matches!(event.meaning, Meaning::Working | Meaning::JudgedOther | Meaning::Fails(_))
        })
        .copied()
        .collect();
    tail.reverse();
    tail
}

fn by_objects(history: &History, api: MachineApi, tail: &[ProcessEvent]) -> Option<Finding> {
    let not_running = |outage| Finding::new(Cause::ApproverNotRunning(outage), Basis::Recorded);
    let deployment = history.fact(|fact| match fact {
        ClusterFact::ApproverDeployment(deployment) if deployment.api == api => Some(deployment),
        _ => None,
    });
    let pods = history.latest.facts(|fact| match fact {
        ClusterFact::ApproverPod(pod) if pod.api == api => Some(pod),
        _ => None,
    });
    let pods: Vec<_> = pods.collect();
    if let Some((_, origin)) = deployment.filter(|(deployment, _)| deployment.replicas == 0) {
        return Some(not_running(Outage::ScaledToZero).citing(origin.clone(), Some("spec.replicas")));
    }
    if pods.iter().any(|(pod, _)| matches!(pod.state, ContainerState::Running { .. })) {
        return None;
    }
    let Some((pod, origin)) = pods.iter().max_by_key(|(pod, _)| pod.restarts) else {
        let (_, origin) = deployment.filter(|_| history.is_complete(Topic::ApproverPods, ""))?;
        return Some(not_running(Outage::NoPod).citing(origin.clone(), Some("status")));
    };
    let ContainerState::Stopped { reason, .. } = &pod.state else { return None };
    let exit = tail.iter().rfind(|event| event.meaning == Meaning::Exits);
    let outage = Outage::Stopped {
        reason: Some(reason.clone()),
        restarts: pod.restarts,
        error: exit.and_then(|exit| error_of(history, exit)),
    };
    let pod = not_running(outage).citing((*origin).clone(), Some("status.containerStatuses"));
    Some(pod.citing(exit.and_then(|exit| history.origin_of(exit.line)), None))
}

/// Why the approver could not list or watch CSRs, if that is what this event says.
fn failed_watch(history: &History, event: &ProcessEvent) -> Option<ApiFault> {
    let error = error_of(history, event).filter(|_| event.meaning == Meaning::WatchFailed)?;
    fault::concerns_csrs(&error).then(|| fault::of_api(&error))
}

/// The last of these events in which the approver was forbidden to read CSRs.
pub(super) fn forbidden<'a>(
    history: &History,
    mut events: impl DoubleEndedIterator<Item = &'a ProcessEvent>,
) -> Option<Finding> {
    let event = events.rfind(|event| failed_watch(history, event) == Some(ApiFault::Forbidden))?;
    Some(
        Finding::new(Cause::ApproverForbidden { writing: false }, Basis::Recorded)
            .citing(history.origin_of(event.line), None),
    )
}

fn by_log(history: &History, tail: &[ProcessEvent]) -> Option<Finding> {
    let cite = |cause, event: &ProcessEvent| {
        Some(Finding::new(cause, Basis::Recorded).citing(history.origin_of(event.line), None))
    };
    let until_gather =
        |event: &ProcessEvent| history.gather.zip(event.time).map(|(gather, time)| gather.start - time);
    let running_since = history.latest.facts(|fact| match fact {
        ClusterFact::ApproverPod(pod) => {
            if let ContainerState::Running { since } = pod.state {
                since
            } else {
                None
            }
        }
        _ => None,
    });
    let running_since = running_since.map(|(since, _)| since).max();

    let blind = tail.iter().rev().find_map(|event| Some((event, failed_watch(history, event)?)));
    if let Some((event, fault)) =
        blind.filter(|(event, _)| until_gather(event).is_none_or(|silence| silence <= RECOVERY))
    {
        match fault {
            ApiFault::Forbidden => return cite(Cause::ApproverForbidden { writing: false }, event),
            ApiFault::Unreachable if history.gather.is_some() => {
                return cite(Cause::ApproverNotRunning(Outage::ApiUnreachable), event);
            }
            _ => {}
        }
    }
    let last = tail.iter().rfind(|event| {
        !matches!(
            event.meaning,
            Meaning::WatchFailed | Meaning::FailedOther(_) | Meaning::Stops(_) | Meaning::MachinesUnlisted
        )
    })?;
    match last.meaning {
        // The log of an earlier run also ends with an exit.
        Meaning::Exits | Meaning::NeverSynced | Meaning::LostLease
            if running_since.is_none() || running_since <= last.time =>
        {
            cite(
                Cause::ApproverNotRunning(Outage::Stopped {
                    reason: None,
                    restarts: 0,
                    error: error_of(history, last),
                }),
                last,
            )
        }
        Meaning::AwaitsLease if until_gather(last).is_some_and(|wait| wait > LEASE_HANDOVER) => {
            cite(Cause::ApproverNotRunning(Outage::NotLeader), last)
        }
        _ => None,
    }
}

fn of_unshared_csr(history: &History, event: &ProcessEvent) -> Option<Finding> {
    let Meaning::FailedOther(call) = event.meaning else { return None };
    let fault = fault::of_api(&error_of(history, event)?);
    let end = match call {
        ApiCall::Approve => End::WriteFailed(fault),
        ApiCall::ListMachines => End::MachinesUnlisted(fault),
        ApiCall::Read => End::ReadFailed(fault),
    };
    Some(Finding::new(api_cause(end)?, Basis::Recorded).citing(history.origin_of(event.line), None))
}

fn error_of(history: &History, event: &ProcessEvent) -> Option<String> {
    history.statement(event.line)?.value(Slot::Err).map(str::to_owned)
}

pub(super) fn cluster_causes(analysis: &Analysis) -> Vec<Finding> {
    let (history, health) = (&analysis.history, &analysis.health);
    let outages = health.outages.values().flatten();
    let live = analysis.csrs().rev().filter(|subject| subject.is_live());
    let of_csrs = live.flat_map(|subject| subject.facts.diagnosis.also.iter().chain([subject.finding()]));
    // What stopped an earlier look holds no longer if the limit is known to be met now.
    let of_csrs = of_csrs.filter(|reason| {
        reason.code().is_cluster_wide() && !matches!(reason.cause, Cause::TooManyPending { .. })
    });
    let mut causes: Vec<_> =
        outages.chain(&health.over_limit).chain(of_csrs).unique_by(|reason| reason.code()).cloned().collect();
    for unshared in history.process_events().iter().filter_map(|event| of_unshared_csr(history, event)) {
        if causes.iter().all(|known| known.code() != unshared.code()) {
            causes.push(unshared);
        }
    }
    if history.latest.csrs.is_empty() && history.is_complete(Topic::Csrs, "") && history.excerpt().is_none() {
        causes.push(Finding::new(Cause::NoCsrSeen, Basis::Recorded));
    }
    if let Some((_, origin)) = history.fact(|fact| (*fact == ClusterFact::Obfuscated).then_some(())) {
        causes.push(Finding::new(Cause::ObfuscatedInput, Basis::Recorded).citing(origin.clone(), None));
    }
    causes
}
