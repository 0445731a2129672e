//! How far a host got, from its Machine to a Ready Node, and what shows each step.

use itertools::Itertools;
use strum::IntoEnumIterator;

use super::facts::HostFacts;
use super::reached::Reached;
use crate::diagnosis::requests::facts::{CsrFacts, Kind};
use crate::diagnosis::status::Status;
use crate::evidence::{Progress, Time};
use crate::history::{ConfigFetch, FailureShownBy, Support, runs_windows};

/// A step that the input shows.
#[derive(Clone, Debug)]
pub struct ShownStep {
    pub step: Reached,
    /// Where nothing in the input has a year, this has the placeholder.
    pub time: Option<Time>,
    pub support: Support,
}

#[derive(Clone, Debug)]
pub struct Joining {
    /// In order, and each at most once.
    pub shown: Vec<ShownStep>,
    /// The first step that this host has: one without a Machine begins later.
    first: Reached,
    uses_ignition: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StepState {
    Done,
    /// Nothing shows it but a later step.
    Implied,
    Broken,
    /// The host is at it, and has not had the time yet.
    Waiting,
    /// It comes after the step at which the host is.
    NotReached,
    NotShown,
}

impl Joining {
    pub fn of(host: &HostFacts) -> Self {
        // Of two that show a step, the one with a time is kept, and then the one that comes first here.
        let all = of_node(host).chain(of_requests(host)).chain(of_machine(host)).chain(of_text(host));
        let shown = all.sorted_by_key(|shown| (shown.step, shown.time.is_none()));
        Self {
            shown: shown.dedup_by(|one, other| one.step == other.step).collect(),
            first: if host.machine.is_some() { Reached::Machine } else { Reached::Ignition },
            uses_ignition: !runs_windows(host.node, host.machine) && host.history.topology.is_openshift(),
        }
    }

    pub fn reached(&self) -> Option<Reached> {
        self.shown.last().map(|shown| shown.step)
    }

    /// Every step that this host has. `stop` is the one that it is held at, with how badly.
    pub fn states(&self, stop: Option<(Reached, Status)>) -> Vec<(Reached, StepState, Option<&ShownStep>)> {
        let state = |step: Reached| {
            let shown = self.shown.iter().find(|shown| shown.step == step);
            let has_step = step >= self.first && (step != Reached::Ignition || self.uses_ignition);
            let state = match stop {
                Some((held, status)) if held == step && status.is_stuck() => StepState::Broken,
                Some((held, Status::Waiting)) if held == step => StepState::Waiting,
                _ if shown.is_some() => StepState::Done,
                _ if !has_step => return None,
                _ if Some(step) < self.reached() => StepState::Implied,
                Some((held, status)) if held < step && status != Status::Unclear => StepState::NotReached,
                _ => StepState::NotShown,
            };
            Some((step, state, shown))
        };
        Reached::iter().filter_map(state).collect()
    }
}

fn of_node(host: &HostFacts) -> impl Iterator<Item = ShownStep> {
    let registered = host.node.map(|node| ShownStep {
        step: Reached::Registered,
        time: node.created,
        support: Support::field(&node.origin, "metadata.creationTimestamp"),
    });
    let ready = host.node.filter(|_| host.is_ready()).map(|node| ShownStep {
        step: Reached::Ready,
        time: node.readiness.as_ref().and_then(|readiness| readiness.since),
        support: Support::field(&node.origin, "status.conditions"),
    });
    registered.into_iter().chain(ready)
}

fn of_requests(host: &HostFacts) -> impl Iterator<Item = ShownStep> {
    let support = |csr: &CsrFacts| csr.support(host.history, "metadata.creationTimestamp");
    let asked = host.requests_of(Kind::Client).find(|csr| !csr.renews_client);
    let asked = asked.map(|csr| ShownStep { step: Reached::Asked, time: csr.created, support: support(csr) });
    // A kubelet takes the addresses of its serving request from its Node.
    let registered = host.requests_of(Kind::Serving).find(|csr| !csr.is_forged()).map(|csr| ShownStep {
        step: Reached::Registered,
        time: None,
        support: support(csr).and(Support::inference()),
    });
    asked.into_iter().chain(registered)
}

fn of_machine(host: &HostFacts) -> Vec<ShownStep> {
    let Some(machine) = host.machine else {
        let named_in_log = host.failure.iter().filter(|it| it.value.shown_by == FailureShownBy::Controller);
        let made = named_in_log.map(|it| ShownStep {
            step: Reached::Machine,
            time: None,
            support: it.support.clone(),
        });
        return made.collect();
    };
    let by_field =
        |step, time, field| ShownStep { step, time, support: Support::field(&machine.origin, field) };
    let mut steps = vec![by_field(Reached::Machine, machine.created, "metadata.creationTimestamp")];
    if machine.has_instance() == Some(true) {
        let has_addresses = machine.addresses.as_ref().is_some_and(|addresses| !addresses.is_empty());
        let field = match machine.provisioning.instance_since {
            Some(_) => "status",
            None if has_addresses => "status.addresses",
            None => "status.phase",
        };
        steps.push(by_field(Reached::Instance, machine.provisioning.instance_since, field));
    }
    if let Some(fetch) = &host.fetch
        && let ConfigFetch::Fetched(time) = fetch.value
    {
        steps.push(ShownStep { step: Reached::Ignition, time, support: fetch.support.clone() });
    }
    if machine.linked_node().is_some() {
        steps.push(by_field(Reached::Registered, None, "status.nodeRef"));
    }
    steps
}

fn of_text(host: &HostFacts) -> impl Iterator<Item = ShownStep> {
    // A Node object or a standing error may be newer than the line that says Ready.
    let may_be_ready = host.node.is_none_or(|node| node.ready != Some(false))
        && host.text.is_none_or(|text| text.errors.is_empty());
    host.text.into_iter().flat_map(|text| &text.progress).filter_map(move |line| {
        let step = match line.progress {
            Progress::RuntimeStarted => return None,
            Progress::IgnitionRan => Reached::Instance,
            Progress::IgnitionFetched
            | Progress::FirstBootBegan
            | Progress::ImagePulled
            | Progress::FirstBootDone
            | Progress::NameFound => Reached::Ignition,
            Progress::KubeletStarted
            | Progress::KubeletWrote
            | Progress::KubeletRan
            | Progress::SeeksNode
            | Progress::ApiReached => Reached::Kubelet,
            Progress::Asked | Progress::CertificateIssued => Reached::Asked,
            Progress::Ready if may_be_ready => Reached::Ready,
            Progress::Registered | Progress::Ready => Reached::Registered,
        };
        Some(ShownStep { step, time: line.at.time, support: line.support.clone() })
    })
}
