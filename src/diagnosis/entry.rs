//! One CSR as the analysis knows it: from its object, a table row, or only a log.

use std::ops::Range;

use serde::Serialize;

use super::{Analysis, Cause, Code, CsrId, Finding, Status};
use crate::approval::{Decision, decide};
use crate::evidence::{Csr, CsrName, Duration, Form, Machine, MachineApi, Meaning, NodeName, Time};
use crate::history::{Attempt, Basis, End, History, LineRef};

#[derive(Clone, Debug)]
pub struct CsrFacts {
    pub name: CsrName,
    /// Its place among the evidence's CSRs.
    pub object: Option<usize>,
    /// Its share of the attempts logged under its name, which may have been reused.
    pub attempts: Range<usize>,
    /// The approver deployment whose attempts count. The other one refuses it as a matter of course.
    pub api: MachineApi,
    pub node: Option<NodeName>,
    pub kind: Option<Kind>,
    /// A node renewing its client certificate, which is kube-controller-manager's to approve.
    pub renews_client: bool,
    pub state: State,
    pub approver: Option<Approver>,
    /// Its creation, or else its first log line.
    pub created: Option<Time>,
    pub approved: Option<Time>,
    pub superseded_by: Option<CsrId>,
    /// Why nothing waits for it although it was not issued.
    pub leftover: Option<Leftover>,
    pub diagnosis: Diagnosis,
}

#[derive(Clone, Debug)]
pub struct Diagnosis {
    pub reason: Finding,
    /// Second blockers, and what else held it up.
    pub also: Vec<Finding>,
    /// One look on the objects as gathered.
    pub replay: Option<Decision>,
    pub status: Status,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    Client,
    Serving,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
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
    Assisted,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leftover {
    /// A younger request of the same node and kind was approved.
    Replaced,
    /// The host registered its Node after this client request.
    NodeJoined,
    /// The kubelet runs and stopped asking long ago, so it got a certificate whose CSR is deleted by now.
    StoppedAsking,
    /// Only a log knows it: the list of CSRs no longer holds it.
    Deleted,
}

impl Default for Diagnosis {
    fn default() -> Self {
        Self {
            reason: Finding::new(Cause::None, Basis::Unknown),
            also: Vec::new(),
            replay: None,
            status: Status::Fine,
        }
    }
}

impl Approver {
    pub fn is_manual(self) -> bool {
        matches!(self, Self::Oc | Self::BootstrapHost | Self::Console)
    }
}

/// An entry together with the analysis around it.
#[derive(Clone, Copy)]
pub struct Diagnosed<'a> {
    pub analysis: &'a Analysis,
    pub id: CsrId,
    pub facts: &'a CsrFacts,
    pub diagnosis: &'a Diagnosis,
}

impl<'a> Diagnosed<'a> {
    pub fn history(self) -> &'a History {
        &self.analysis.history
    }

    pub fn object(self) -> Option<&'a Csr> {
        self.history().latest.csrs.get(self.facts.object?).map(AsRef::as_ref)
    }

    pub fn node_name(self) -> &'a str {
        self.facts.node.as_deref().unwrap_or_default()
    }

    pub fn machine(self) -> Option<&'a Machine> {
        self.history().machine_of(self.facts.node.as_ref()?)
    }

    pub fn finding(self) -> &'a Finding {
        &self.facts.diagnosis.reason
    }

    pub fn code(self) -> Code {
        self.finding().code()
    }

    pub fn status(self) -> Status {
        self.facts.diagnosis.status
    }

    /// The attempts of every approver deployment, oldest first.
    pub fn all_attempts(self) -> &'a [Attempt] {
        let record = self.history().record(&self.facts.name);
        record.and_then(|record| record.attempts.get(self.facts.attempts.clone())).unwrap_or_default()
    }

    /// The attempts that count, each with its index in [`Diagnosed::all_attempts`].
    pub fn attempts(self) -> impl DoubleEndedIterator<Item = (usize, &'a Attempt)> + Clone {
        let (api, approved) =
            (self.facts.api, self.facts.approved.filter(|_| self.facts.state != State::Pending));
        // Up to 4.9 a queued retry still judges a CSR that someone else has approved, and that held nothing up.
        let is_moot = move |attempt: &Attempt| {
            let late = approved
                .zip(attempt.time())
                .is_some_and(|(approved, time)| time.seconds() > approved.seconds());
            late && matches!(attempt.end, End::Refused(_) | End::Unfinished)
        };
        self.all_attempts()
            .iter()
            .enumerate()
            .filter(move |(_, attempt)| attempt.api == api && !is_moot(attempt))
    }

    /// The attempt that shows the cause, or else the last.
    pub fn key_attempt(self) -> Option<&'a Attempt> {
        let shown = self.finding().attempt.and_then(|at| self.all_attempts().get(at));
        shown.or_else(|| self.attempts().map(|(_, attempt)| attempt).rfind(|attempt| attempt.passed_gate()))
    }

    /// The lines about it by WMCO, kubelets and `oc`.
    pub fn mentions(self) -> impl DoubleEndedIterator<Item = (LineRef, Meaning)> + 'a {
        let history = self.history();
        let lines = history.record(&self.facts.name).into_iter().flat_map(|record| &record.mentions);
        lines.filter_map(|line| Some((*line, history.meaning(*line)?)))
    }

    /// How old it was at the gather.
    pub fn age(self) -> Option<Duration> {
        let by_table = self.object().and_then(|csr| csr.age);
        let by_clock = self.history().now.zip(self.facts.created).map(|(now, created)| now - created);
        by_table.max(by_clock)
    }

    /// Whether it went through, as far as the input shows.
    pub fn got_through(self) -> bool {
        let shows_no_certificate = self
            .object()
            .and_then(|csr| csr.status.as_ref())
            .is_some_and(|status| status.issued == Some(false) && !status.conditions.is_empty());
        self.facts.state == State::Issued || (self.facts.state == State::Approved && !shows_no_certificate)
    }

    /// Whether a kubelet may still be waiting for it, or for one like it.
    pub fn is_live(self) -> bool {
        !self.got_through() && self.facts.leftover.is_none() && self.facts.kind != Some(Kind::Other)
    }

    pub(super) fn diagnose(self) -> Diagnosis {
        let present = &self.analysis.present;
        let mut diagnosis = match (self.facts.state, self.facts.kind) {
            (State::Pending | State::Unknown | State::Denied, kind) if kind != Some(Kind::Other) => {
                self.diagnose_stuck()
            }
            _ => {
                let replay = self
                    .replayable()
                    .map(|csr| decide(present.rules, csr, &self.history().world(present, csr)));
                Diagnosis { replay, ..self.diagnose_decided() }
            }
        };
        if diagnosis.reason.basis == Basis::Inferred && self.history().settings.assume_complete {
            diagnosis.reason.basis = Basis::Assumed;
        }
        diagnosis.status = self.status_with(&diagnosis.reason);
        diagnosis
    }

    /// The object, if the input shows enough of it to replay. A table row does not, and other
    /// distributions run no such approver.
    pub fn replayable(self) -> Option<&'a Csr> {
        self.object().filter(|csr| csr.form > Form::Row && self.history().topology.has_machine_approver())
    }
}
