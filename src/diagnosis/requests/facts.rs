//! What is known of one CSR, from its object, a table row, or only a log. Each is worked out once.

use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;

use crate::approvers::{Profile, Remit};
use crate::diagnosis::approvers::rulings::Rulings;
use crate::diagnosis::ids::CsrId;
use crate::evidence::{
    AltNames, Certificate, Csr, CsrName, Duration, Machine, MachineApi, Meaning, NodeName, Rule, Time,
};
use crate::history::tolerance::KUBELET_RETRY;
use crate::history::{Attempt, CsrTrail, End, History, LineRef, Record, Support};

#[derive(Clone, Debug)]
pub struct CsrFacts {
    pub name: CsrName,
    pub object: Option<Arc<Csr>>,
    /// The approver deployment whose attempts count. The other one refuses it as a matter of course.
    pub api: MachineApi,
    pub node: Option<NodeName>,
    pub kind: Option<Kind>,
    /// Whose it is, if not the kubelet's. Its kind is then `Other`.
    pub agent: Option<Agent>,
    /// A node renewing its client certificate, which is kube-controller-manager's to approve.
    pub renews_client: bool,
    /// As last seen, if it has been deleted.
    pub state: State,
    /// It is approved, and nothing shows that its certificate failed to follow.
    pub got_through: bool,
    pub deleted: bool,
    pub approver: Option<Approver>,
    /// Its creation, or else its first log line.
    pub created: Option<Time>,
    pub approved: Option<Time>,
    /// How old it was at the end of the input.
    pub age: Option<Duration>,
    /// How long it was pending before its approval, at least.
    pub waited: Option<Duration>,
    /// The Machine of the host that asked, which need not be the one that has the node's name now.
    pub machine: Option<Arc<Machine>>,
    pub host: Host,
    pub responsible: Responsible,
    /// What approvers other than OpenShift's said of it.
    pub rulings: Rulings,
    pub superseded_by: Option<CsrId>,
    /// Why nothing waits for it although it was not issued.
    pub leftover: Option<Leftover>,
    /// Why the input cannot tell whether a kubelet still waits for it.
    pub lapse: Option<Lapse>,
    pub audit: CsrTrail,
    /// What the logs say of its name.
    pub(in crate::diagnosis) record: Option<Arc<Record>>,
    /// Its share of the attempts logged under its name, which may have been reused.
    pub(in crate::diagnosis) own_attempts: Range<usize>,
    /// Whether the approver would take it for a client request, as far as it is shown.
    pub(in crate::diagnosis) is_client_flow: bool,
}

/// A program on a node that has a client certificate of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Agent {
    Ovn,
    Multus,
    Windows,
    /// OVN or multus: a table shows only that the node asked.
    Network,
}

/// Who should approve a request.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Responsible {
    /// `None` if nothing does, or the input does not show it.
    pub approver: Option<Approver>,
    /// Another whose host it may be. Such a host has no Machine, and needs none.
    pub perhaps: Option<Approver>,
}

impl Responsible {
    pub fn only(approver: Option<Approver>) -> Self {
        Self { approver, perhaps: None }
    }

    pub fn profile(self) -> Option<&'static Profile> {
        self.approver?.profile()
    }

    pub fn perhaps_profile(self) -> Option<&'static Profile> {
        self.perhaps?.profile()
    }
}

/// What became of the host that asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Host {
    Unchanged,
    /// It registered its Node after this client request.
    JoinedLater,
    /// Another host took over its name, with a Machine that was created at this time.
    Replaced(Option<Time>),
    /// Its Node and Machine are gone.
    Removed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leftover {
    /// A younger request of the same node and kind was approved.
    Replaced,
    NodeJoined,
    HostReplaced,
    HostRemoved,
    /// It is gone, and its kubelet has had the time to ask again.
    Deleted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lapse {
    /// The node is Ready and has not asked for over an hour. No certificate was seen.
    StoppedAsking,
    /// It is gone, and nothing shows that its kubelet got a certificate.
    Deleted,
    /// The last gather lacks the CSRs.
    NotSeenAgain,
    /// Another list, which may be later, shows its host waiting for nothing.
    Contradicted,
    /// Someone approved or denied it, and the audit log does not show which.
    Decided,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    Client,
    Serving,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum State {
    Pending,
    /// No certificate was seen.
    Approved,
    Issued,
    Denied,
    Failed,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Approver {
    Machine,
    ControllerManager,
    Wmco,
    /// oc or kubectl.
    Oc,
    /// oc, while the control plane was being installed. Nothing but the timing tells it from a person.
    BootstrapHost,
    Console,
    /// One of those in the `approvers` module.
    Profiled(&'static Profile),
    Other,
}

impl Approver {
    pub fn profile(self) -> Option<&'static Profile> {
        if let Self::Profiled(profile) = self { Some(profile) } else { None }
    }

    /// Whether it approves whatever is pending while the cluster is being installed.
    pub fn is_installer(self) -> bool {
        self == Self::BootstrapHost
            || self.profile().is_some_and(|profile| profile.remit == Remit::Installation)
    }

    pub fn is_manual(self) -> bool {
        self.is_person() || self == Self::BootstrapHost
    }

    pub fn is_person(self) -> bool {
        matches!(self, Self::Oc | Self::Console)
    }
}

impl CsrFacts {
    pub fn object(&self) -> Option<&Csr> {
        self.object.as_deref()
    }

    /// A field of its object, or else its first line in a log.
    pub fn support(&self, history: &History, field: &'static str) -> Support {
        self.object().map_or_else(
            || self.first_logged(history),
            |object| Support::field(history.origin_of_field(object, field), field),
        )
    }

    /// The earliest line of any log that names it.
    pub fn first_logged(&self, history: &History) -> Support {
        let attempted = self.all_attempts().first().and_then(|attempt| attempt.lines.first().copied());
        let lines = attempted.into_iter().chain(self.mentions().next().map(|(line, _)| line));
        let audit = &self.audit;
        let audited = audit.sending().or(audit.events().next());
        let audited = audited.map(|event| (Some(event.time), Support::line(event.origin.clone())));
        let logged = lines.map(|line| (history.time_of(line), history.support_of(Some(line))));
        let ruled = self.rulings.logged.first().map(|it| (it.value.time(), Support::line(it.origin.clone())));
        let first =
            audited.into_iter().chain(logged).chain(ruled).min_by_key(|(time, _)| (time.is_none(), *time));
        first.map_or_else(Support::inference, |(_, support)| support)
    }

    /// Empty when the input does not show it.
    pub fn node_name(&self) -> &str {
        self.node.as_deref().unwrap_or_default()
    }

    /// The node whose credentials sent it. `None` for a bootstrap request, and for any other user's.
    pub fn sender(&self) -> Option<&str> {
        match self.object().filter(|object| object.requester.is_some()) {
            Some(object) => object.requester_node(),
            None => self.node.as_deref().filter(|_| self.kind == Some(Kind::Serving)),
        }
    }

    /// The names and addresses that it asks for, if the input shows them.
    pub fn requested(&self) -> Option<&AltNames> {
        Some(&self.object()?.decoded()?.names)
    }

    /// The certificate that was issued for it, if the input holds that.
    pub fn certificate(&self) -> Option<&Certificate> {
        self.object()?.certificates().first()
    }

    /// Whether it is a client request that renews no certificate.
    pub fn is_bootstrap(&self) -> bool {
        self.kind == Some(Kind::Client) && !self.renews_client
    }

    /// Whether it is too young for its kubelet to have given up on it and asked again.
    pub fn is_fresh(&self) -> bool {
        self.age.is_some_and(|age| age <= KUBELET_RETRY)
    }

    /// Whether one node sent it in the name of another.
    pub fn is_forged(&self) -> bool {
        self.sender().zip(self.node.as_deref()).is_some_and(|(sender, node)| sender != node)
    }

    /// Whether a kubelet may still be waiting for it, or for one like it.
    pub fn is_live(&self) -> bool {
        !self.got_through && self.leftover.is_none() && self.kind != Some(Kind::Other)
    }

    /// The agent that may still be waiting for it.
    pub fn waiting_agent(&self) -> Option<Agent> {
        self.agent.filter(|_| !self.got_through && self.leftover.is_none() && self.state != State::Unknown)
    }

    /// Whether it may be a kubelet's request that no approver has approved.
    pub fn is_unapproved(&self) -> bool {
        matches!(self.state, State::Pending | State::Unknown | State::Denied)
            && self.kind != Some(Kind::Other)
    }

    /// A request that was pasted on its own is taken to be pending.
    pub fn is_pending(&self) -> bool {
        self.is_unapproved()
            && (self.state == State::Pending
                || self.name.is_empty() && self.object.is_some() && self.rulings.denial.is_none())
    }

    /// The attempts of every approver deployment, oldest first.
    pub fn all_attempts(&self) -> &[Attempt] {
        self.record
            .as_ref()
            .and_then(|record| record.attempts.get(self.own_attempts.clone()))
            .unwrap_or_default()
    }

    /// The attempts that count, each with its index in [`CsrFacts::all_attempts`].
    pub fn attempts(&self) -> impl DoubleEndedIterator<Item = (usize, &Attempt)> + Clone {
        self.all_attempts()
            .iter()
            .enumerate()
            .filter(|(_, attempt)| attempt.api == self.api && !self.is_moot(attempt))
    }

    /// Up to 4.9 a queued retry still judges a CSR that someone else has approved. In any release the
    /// request of a host that was replaced is judged against its successor's Machine, and that of a node
    /// with an approver of its own as if it needed one.
    fn is_moot(&self, attempt: &Attempt) -> bool {
        if self.responsible.profile().is_some() && attempt.end != End::Approved {
            return true;
        }
        let replaced = if let Host::Replaced(time) = self.host { time } else { None };
        let settled =
            self.approved.filter(|_| self.state != State::Pending).into_iter().chain(replaced).min();
        let is_late =
            settled.zip(attempt.time()).is_some_and(|(settled, time)| time.seconds() > settled.seconds());
        is_late && matches!(attempt.end, End::Refused(_) | End::Unfinished)
    }

    /// The attempt in which the machine approver approved it.
    pub fn approving_attempt(&self) -> Option<&Attempt> {
        self.attempts().map(|(_, attempt)| attempt).find(|attempt| attempt.end == End::Approved)
    }

    /// The last attempt that found no Machine for it.
    pub fn refusal_for_no_machine(&self) -> Option<&Attempt> {
        let mut attempts = self.attempts().map(|(_, attempt)| attempt);
        attempts.rfind(|attempt| {
            matches!(attempt.refusal(), Some(Rule::ServingNoMachine | Rule::ClientNoMachine))
        })
    }

    /// When nodelink logged that it linked its Machine, if that was after this time.
    pub fn link_after(&self, history: &History, time: Option<Time>) -> Option<(Time, Support)> {
        let line = history.link_line(self.node_name())?;
        let linked = history.time_of(line).filter(|linked| time.is_some_and(|time| time < *linked))?;
        Some((linked, history.support_of(Some(line))))
    }

    /// The lines about it by WMCO, kubelets and `oc`.
    pub fn mentions(&self) -> impl DoubleEndedIterator<Item = (LineRef, Meaning)> {
        self.record.iter().flat_map(|record| &record.mentions).copied()
    }

    /// The approver logs refusals of requests that were never its to approve.
    pub fn is_noise(&self, rule: Rule) -> bool {
        // Builds from before 4.1.0 had no client flow, and sent client requests down the serving one.
        self.renews_client || (rule == Rule::ServingNotNodeUser && self.is_client_flow)
    }
}
