//! What the logs alone show of a CSR's identity and state.

use super::facts::{Approver, Kind, State};
use crate::approvers::{Profile, profile};
use crate::diagnosis::approvers::rulings::Rulings;
use crate::evidence::{Actor, ApiFault, Group, MachineApi, Meaning, NodeName, Rule, RulingKind, Slot, Time};
use crate::history::{Attempt, End, History, LineRef};

pub struct Logged<'a> {
    pub history: &'a History,
    pub attempts: &'a [Attempt],
    pub mentions: &'a [(LineRef, Meaning)],
    pub rulings: &'a Rulings,
}

impl Logged<'_> {
    fn mention(&self, wanted: Meaning) -> Option<LineRef> {
        self.mentions.iter().find(|(_, meaning)| *meaning == wanted).map(|(line, _)| *line)
    }

    /// Whether its kubelet saw the approval, and then gave up waiting for the certificate.
    pub fn was_never_signed(&self) -> bool {
        self.mention(Meaning::NotSigned).is_some()
    }

    pub fn refused_by(&self, rule: Rule) -> bool {
        self.attempts.iter().any(|attempt| attempt.refusal() == Some(rule))
    }

    fn wmco_errors(&self) -> impl Iterator<Item = Rule> {
        self.mentions.iter().filter_map(|mention| Some(self.history.wmco_error(*mention)?.rule))
    }

    /// Whether WMCO refused it as a second client request of one of its own hosts.
    fn exists_for_wmco(&self) -> bool {
        self.wmco_errors().any(|rule| rule == Rule::WmcoNodeExists)
    }

    pub fn first_time(&self) -> Option<Time> {
        let mentioned = self.mentions.iter().filter_map(|(line, _)| self.history.time_of(*line));
        self.attempts
            .iter()
            .filter_map(Attempt::time)
            .take(1)
            .chain(mentioned.take(1))
            .chain(self.rulings.first_time())
            .min()
    }

    /// That it was approved, and if the logs tell, by whom and when.
    pub fn approval(&self) -> Option<(Option<Approver>, Option<Time>)> {
        let ended = |end| self.attempts.iter().find(|attempt| attempt.end == end);
        let mentioned =
            |meaning, approver| self.mention(meaning).map(|line| (approver, self.history.time_of(line)));
        // After a failed write, early 4.1 builds said "already approved" of CSRs that were not.
        let write_failed = self
            .attempts
            .iter()
            .any(|attempt| matches!(attempt.end, End::WriteFailed(fault) if fault != ApiFault::Conflict));
        (ended(End::Approved).map(|attempt| (Some(Approver::Machine), attempt.span.map(|span| span.end))))
            .or_else(|| mentioned(Meaning::Wmco(Rule::WmcoApproved), Some(Approver::Wmco)))
            .or_else(|| {
                let ruling = &self.rulings.approval()?.value;
                Some((profile(ruling.approver).map(Approver::Profiled), ruling.time()))
            })
            .or_else(|| mentioned(Meaning::DaemonApproved, Some(Approver::Wmco)))
            .or_else(|| mentioned(Meaning::AgentApproved, Some(Approver::Other)))
            .or_else(|| mentioned(Meaning::ApprovedByHand, Some(Approver::Oc)))
            .or_else(|| mentioned(Meaning::SawApproval, None))
            .or_else(|| mentioned(Meaning::SawCertificate, None))
            .or_else(|| ended(End::AlreadyApproved).filter(|_| !write_failed).map(|_| (None, None)))
    }

    pub fn state(&self) -> State {
        // A write that conflicts shows that someone else changed the CSR, most likely by approving it.
        let undecided = |attempt: &Attempt| {
            !matches!(
                attempt.end,
                End::Unfinished | End::AlreadyApproved | End::Gone | End::WriteFailed(ApiFault::Conflict)
            )
        };
        let retried = || Attempt::total(self.attempts) > 2;
        if self.mention(Meaning::SawCertificate).is_some() {
            State::Issued
        } else if self.mention(Meaning::DeniedByHand).is_some() {
            State::Denied
        } else if self.approval().is_some() {
            State::Approved
        } else if let Some(state) = self.state_after_refusal() {
            state
        } else if self
            .attempts
            .iter()
            .rfind(|attempt| attempt.end != End::Unfinished)
            .map_or_else(retried, undecided)
            || self.wmco_errors().any(|rule| rule != Rule::WmcoWriteFailed)
        {
            State::Pending
        } else {
            State::Unknown
        }
    }

    /// A look without a word leaves open whether some other approver took the request.
    fn state_after_refusal(&self) -> Option<State> {
        let ruling = &self.rulings.refusal().filter(|_| !self.rulings.ends_settled())?.value;
        if profile(ruling.approver)?.criterion(ruling.criterion).is_some_and(|criterion| criterion.is_silent)
        {
            return None;
        }
        let is_denied = ruling.kind == RulingKind::Denied && !self.rulings.skips_denial(self.history);
        Some(if is_denied { State::Denied } else { State::Pending })
    }

    pub fn requester(&self) -> Option<&str> {
        self.attempts
            .iter()
            .find_map(|attempt| self.history.logged(attempt, Slot::User)?.split_whitespace().next())
    }

    pub fn common_name(&self) -> Option<&str> {
        self.history.logged(self.attempts.last()?, Slot::Cn)
    }

    pub fn kind(&self) -> Option<Kind> {
        self.attempts
            .iter()
            .find_map(|attempt| match attempt.refusal() {
                Some(rule) if rule.group() == Group::Client => Some(Kind::Client),
                Some(rule) if rule.group() != Group::Gate && rule != Rule::ServingNotNodeUser => {
                    Some(Kind::Serving)
                }
                _ => (attempt.dialled || attempt.tried_machine || attempt.kubelet.is_some())
                    .then_some(Kind::Serving),
            })
            .or_else(|| self.exists_for_wmco().then_some(Kind::Client))
            .or_else(|| self.rulings.judge().is_some_and(Profile::serves_cluster).then_some(Kind::Serving))
            .or_else(|| {
                let is_sign = |meaning: Meaning| {
                    meaning == Meaning::Filtered(Rule::FilterSigner) || meaning.is_about_agent()
                };
                self.mentions.iter().any(|(_, meaning)| is_sign(*meaning)).then_some(Kind::Other)
            })
    }

    pub fn node(&self) -> Option<NodeName> {
        let mentioned =
            || self.mentions.iter().find_map(|(line, _)| self.history.statement(*line)?.value(Slot::Node));
        self.attempts
            .iter()
            .find_map(|attempt| attempt.node.clone())
            .or_else(|| mentioned().map(NodeName::from))
            .or_else(|| self.rulings.node())
            .or_else(|| self.mentions.iter().find_map(|(line, _)| self.history.kubelet_of(*line)))
    }

    pub fn api(&self, node: Option<&str>) -> MachineApi {
        let found_machine = |attempt: &&Attempt| {
            attempt.end == End::Approved
                || attempt.refusal().is_some_and(|rule| {
                    matches!(
                        rule,
                        Rule::ServingDnsMismatch
                            | Rule::ServingIpMismatch
                            | Rule::ClientMachineHasNode
                            | Rule::ClientTimeWindow
                    )
                })
        };
        let by_machine = || node.map_or(MachineApi::OpenShift, |node| self.history.approver_for(node));
        let api = self.attempts.iter().rfind(found_machine).map_or_else(by_machine, |attempt| attempt.api);
        let has_own_log = self.history.has_log(Actor::Approver(api));
        let knows_machine =
            node.is_some_and(|node| !self.history.is_hosted() && self.history.machine_of(node).is_some());
        if has_own_log || knows_machine {
            api
        } else {
            self.attempts.first().map_or(api, |attempt| attempt.api)
        }
    }
}
