//! Accounts that approve whatever is pending, as a cron job or a shell loop does.

use itertools::Itertools;

use crate::diagnosis::analysis::{Analysis, Diagnosed};
use crate::diagnosis::cause::Cause;
use crate::diagnosis::finding::{About, Finding, Witness};
use crate::diagnosis::requests::audited::is_automatic;
use crate::diagnosis::requests::facts::{Approver, Kind};
use crate::diagnosis::status::Status;
use crate::evidence::{AuditEvent, Duration};
use crate::history::Support;

/// Nobody checks a request in less time than this.
const UNCHECKED: Duration = Duration::from_seconds(2);

/// The approvals that one account made in bulk.
pub struct Burst<'a> {
    /// Oldest first. Never empty.
    pub approvals: Vec<(Diagnosed<'a>, &'a AuditEvent)>,
}

impl<'a> Burst<'a> {
    /// The reverse of [`Burst::findings`].
    pub fn of(analysis: &'a Analysis, findings: &[&Finding]) -> Self {
        let csrs = findings.iter().filter_map(|finding| analysis.csr_of(finding));
        Self { approvals: csrs.filter_map(|csr| Some((csr, csr.facts.audit.decision()?))).collect() }
    }

    /// One for each approval.
    pub fn findings(&self) -> Vec<Finding> {
        let status = self.status();
        let finding = |(csr, approval): &(Diagnosed, &AuditEvent)| {
            Finding::new(Cause::ApprovedInBulk, Witness::Aftermath, Support::line(approval.origin.clone()))
                .concerning(About::Request(csr.id), status)
        };
        self.approvals.iter().map(finding).collect()
    }

    pub fn dangerous(&self) -> impl Iterator<Item = Diagnosed<'_>> {
        self.approvals.iter().map(|(csr, _)| *csr).filter(|csr| csr.danger().is_some())
    }

    /// How many of the requests the input does not hold, so that nothing shows what they asked for.
    pub fn unseen(&self) -> usize {
        self.approvals.iter().filter(|(csr, _)| csr.facts.requested().is_none()).count()
    }

    fn status(&self) -> Status {
        match (self.dangerous().next(), self.unseen()) {
            (Some(_), _) => Status::AtRisk,
            (None, 0) => Status::Fine,
            (None, _) => Status::Unclear,
        }
    }
}

impl Analysis {
    /// By account.
    pub fn bursts(&self) -> Vec<Burst<'_>> {
        let approvals = self.csrs().filter_map(|csr| {
            let is_installer = csr.facts.approver?.is_installer();
            let approval = csr.facts.audit.decision().filter(|approval| !is_automatic(&approval.caller))?;
            // Other kinds of request, and of cluster, have approvers of their own that do check.
            let is_for_node = csr
                .facts
                .kind
                .map_or(csr.facts.approver != Some(Approver::Other), |kind| kind != Kind::Other)
                && self.history.topology.has_machine_approver();
            (is_for_node && !is_installer).then_some((csr, approval))
        });
        let by_account =
            approvals.sorted_by_key(|(_, approval)| (&approval.caller.user, approval.time)).collect_vec();
        let bursts =
            by_account.chunk_by(|(_, one), (_, other)| one.caller.user == other.caller.user).map(|own| {
                // A script that runs oc is the same script when it finds a single request.
                let is_script = own.iter().all(|(csr, approval)| {
                    approval.caller.service_account().is_some() && csr.facts.approver == Some(Approver::Oc)
                });
                let runs = own.chunk_by(|(_, one), (_, next)| is_script || next.time - one.time <= UNCHECKED);
                Burst { approvals: runs.filter(|run| run.len() > 1).flatten().copied().collect() }
            });
        bursts.filter(|burst| !burst.approvals.is_empty()).collect()
    }
}
