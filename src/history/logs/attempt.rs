//! One look by the approver at one CSR, as its log tells it.

use crate::evidence::{
    ApiFault, MachineApi, Meaning, NodeName, Release, Rule, Slot, Span, Statement, Time, fault,
};

/// An event of one of the evidence's logs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LineRef {
    pub log: usize,
    pub event: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Attempt {
    pub api: MachineApi,
    pub lines: Vec<LineRef>,
    pub span: Option<Span>,
    /// In shared evidence: how many like it were left out just before it.
    pub folded: u32,
    pub end: End,
    /// The line that gives the reason, or else the outcome.
    pub deciding: Option<LineRef>,
    pub dropped: bool,
    pub node: Option<NodeName>,
    pub serving: bool,
    pub dialled: bool,
    pub kubelet: Option<KubeletSeen>,
    /// The line that lists the current certificate's names.
    pub names: Option<LineRef>,
    pub tried_machine: bool,
    pub tried_egress: bool,
    pub egress_failure: Option<Rule>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum End {
    /// The log shows no end. In 4.8 to 4.13 that is all that a failed write leaves.
    #[default]
    Unfinished,
    Approved,
    AlreadyApproved,
    /// `None` when the reason is cut off or not understood.
    Refused(Option<Rule>),
    OverLimit,
    WriteFailed(ApiFault),
    MachinesUnlisted(ApiFault),
    ReadFailed(ApiFault),
    Gone,
}

/// How far the renewal method got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KubeletSeen {
    NoCertificate(Rule),
    Certificate,
    /// A certificate was obtained, and did not vouch for the request.
    Unusable(Rule),
}

impl Attempt {
    pub fn time(&self) -> Option<Time> {
        self.span.map(|span| span.start)
    }

    /// How many looks this stands for.
    pub fn count(&self) -> usize {
        (self.folded as usize).saturating_add(1)
    }

    /// How many looks these stand for.
    pub fn total<'a>(attempts: impl IntoIterator<Item = &'a Self>) -> usize {
        attempts.into_iter().map(Self::count).fold(0, usize::saturating_add)
    }

    pub fn refusal(&self) -> Option<Rule> {
        match self.end {
            End::Refused(rule) => rule,
            _ => None,
        }
    }

    /// Whether it shows the approver at work and under its pending limit.
    pub fn passed_gate(&self) -> bool {
        matches!(self.end, End::Approved | End::Refused(_) | End::WriteFailed(_))
    }

    /// The rule by which the checks passed. The log never states it.
    pub fn route(&self) -> Option<Rule> {
        if self.tried_egress {
            Some(Rule::EgressApproved)
        } else if self.tried_machine {
            Some(Rule::ServingApproved)
        } else {
            (self.kubelet == Some(KubeletSeen::Certificate)).then_some(Rule::RenewalApproved)
        }
    }

    /// Whether a line that names no CSR could be this look's next.
    pub(in crate::history) fn expects(&self, meaning: Meaning) -> bool {
        let failed_machine = self.serving && matches!(self.end, End::Refused(_));
        match meaning {
            Meaning::DialsKubelet => !self.dialled && !self.tried_machine,
            Meaning::NoCertificate | Meaning::CertificateFound | Meaning::RenewalDecides => {
                self.kubelet.is_none() && !self.tried_machine && (self.serving || self.dialled)
            }
            Meaning::RenewalFailed => self.kubelet == Some(KubeletSeen::Certificate) && !self.tried_machine,
            Meaning::ComparesNames => self.has_certificate() && self.names.is_none() && !self.tried_machine,
            Meaning::TriesMachine => !self.tried_machine,
            Meaning::MachineFailed | Meaning::Notes(Rule::EgressNetworkUnreadable) => failed_machine,
            Meaning::TriesEgress => failed_machine && !self.tried_egress,
            Meaning::EgressFailed => self.tried_egress && self.egress_failure.is_none(),
            Meaning::Fails(Rule::ClientMachineHasNode) => !self.serving && self.end == End::Unfinished,
            _ => true,
        }
    }

    pub fn has_certificate(&self) -> bool {
        matches!(self.kubelet, Some(KubeletSeen::Certificate | KubeletSeen::Unusable(_)))
    }

    /// Takes in one line of this look.
    pub(in crate::history) fn learn(
        &mut self,
        line: LineRef,
        time: Option<Time>,
        statement: &Statement,
        severity: Option<char>,
    ) {
        self.lines.push(line);
        self.span = time.map(Span::at).into_iter().chain(self.span).reduce(Span::union);
        if self.node.is_none() {
            self.node = statement.value(Slot::Node).map(NodeName::from);
        }
        let renewal_rule = || fault::of_renewal(statement.value(Slot::Err).unwrap_or_default());
        match statement.meaning() {
            Meaning::ServingFlow => self.serving = true,
            Meaning::DialsKubelet => (self.serving, self.dialled) = (true, true),
            Meaning::NoCertificate => self.kubelet = Some(KubeletSeen::NoCertificate(renewal_rule())),
            Meaning::CertificateFound | Meaning::RenewalDecides => {
                (self.serving, self.kubelet) = (true, Some(KubeletSeen::Certificate));
            }
            Meaning::RenewalFailed => self.kubelet = Some(KubeletSeen::Unusable(renewal_rule())),
            Meaning::ComparesNames => {
                self.names = Some(line);
                if !matches!(self.kubelet, Some(KubeletSeen::Unusable(_))) {
                    self.kubelet = Some(KubeletSeen::Unusable(Rule::RenewalSanMismatch));
                }
            }
            Meaning::TriesMachine => (self.serving, self.tried_machine) = (true, true),
            Meaning::TriesEgress => self.tried_egress = true,
            Meaning::EgressFailed => {
                let rule = renewal_rule();
                self.egress_failure =
                    Some(if rule == Rule::RenewalSanMismatch { Rule::EgressSanMismatch } else { rule });
            }
            Meaning::Approved => self.conclude(End::Approved, line),
            Meaning::AlreadyApproved => self.conclude(End::AlreadyApproved, line),
            Meaning::Gone => self.conclude(End::Gone, line),
            Meaning::Begins | Meaning::Notes(_) => {}
            _ => self.learn_reason(line, statement, severity),
        }
    }

    fn learn_reason(&mut self, line: LineRef, statement: &Statement, severity: Option<char>) {
        self.dropped |= statement.meaning() == Meaning::Dropped;
        let api_fault = || fault::of_api(statement.innermost().value(Slot::Err).unwrap_or_default());
        // From 4.8 a failed write says so, and an error without a known wording is something else.
        let repeats_bare_error = matches!(statement.meaning(), Meaning::Retries | Meaning::Dropped)
            && statement.pattern.releases().1 < Release::v4(8);
        let end = match statement.innermost().meaning() {
            Meaning::Stops(Rule::PendingLimit) => End::OverLimit,
            Meaning::Stops(Rule::ApprovalWriteFailed) => {
                return self.conclude(End::WriteFailed(api_fault()), line);
            }
            Meaning::Stops(Rule::ApiError) | Meaning::Fails(Rule::ApiError) => End::ReadFailed(api_fault()),
            Meaning::MachinesUnlisted => End::MachinesUnlisted(api_fault()),
            // From 4.8 two rules share one message, and only the severity tells them apart.
            Meaning::Fails(Rule::ClientNotBootstrapper)
                if statement.reason.is_none()
                    && statement.value(Slot::User).is_none()
                    && severity == Some('E') =>
            {
                End::Refused(Some(Rule::ClientEmptyNodeName))
            }
            Meaning::Stops(rule) | Meaning::Fails(rule) => End::Refused(Some(rule)),
            Meaning::Notes(Rule::ApprovalWriteFailed)
                if repeats_bare_error && api_fault() != ApiFault::Other =>
            {
                End::WriteFailed(api_fault())
            }
            Meaning::Notes(Rule::ApiError) => return,
            _ => End::Refused(None),
        };
        if let End::Refused(Some(rule @ (Rule::RenewalSanMismatch | Rule::RenewalCnMismatch))) = end {
            self.kubelet = Some(KubeletSeen::Unusable(rule));
        }
        // Later lines of a look only repeat its reason.
        if self.end == End::Unfinished || (self.end == End::Refused(None) && end != self.end) {
            self.conclude(end, line);
        }
    }

    fn conclude(&mut self, end: End, line: LineRef) {
        (self.end, self.deciding) = (end, Some(line));
    }
}
