//! Which known defect of OpenShift a finding matches. Each needs the input to show its platform or release.

use super::analysis::{Analysis, Diagnosed};
use super::cause::Cause;
use super::cause_values::MachineLacked;
use super::finding::Finding;
use super::requests::facts::Approver;
use crate::approval::Behaviour;
use crate::evidence::{ClusterFact, Release};
use crate::history::{Attempt, runs_windows};

/// Builds of 4.2 from before the fix exist too, and only their logs tell them from later ones.
const GOT_MORE_RETRIES: Release = Release::v4(2);
const MORE_RETRIES: usize = 30;
/// From here the operator compares an override's group, so one with a wrong group left the approver on.
const RACED_WITH_WMCO: Release = Release::v4(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Defect {
    WindowsSecondInterface,
    AwsSecondInterface,
    DroppedAfterFiveRetries,
    RaceWithWmco,
    PhantomApproval,
}

impl Analysis {
    pub fn defect_of(&self, finding: &Finding) -> Option<Defect> {
        let csr = self.csr_of(finding)?;
        match &finding.cause {
            Cause::AddressNotOnMachine(mismatch) if csr.has_moved(mismatch) => None,
            Cause::AddressNotOnMachine(_) if csr.is_second_aws_interface() => {
                Some(Defect::AwsSecondInterface)
            }
            Cause::AddressNotOnMachine(mismatch)
            | Cause::MachineStatusLagged(MachineLacked::Address(mismatch))
                if !mismatch.listed.is_empty() && !csr.has_moved(mismatch) && is_windows_on_vsphere(csr) =>
            {
                Some(Defect::WindowsSecondInterface)
            }
            Cause::DroppedFromQueue(_) if had_five_retries(csr) => Some(Defect::DroppedAfterFiveRetries),
            Cause::ApproverRace(loser) if raced_with_wmco(csr, *loser) => Some(Defect::RaceWithWmco),
            Cause::PhantomApproval => Some(Defect::PhantomApproval),
            _ => None,
        }
    }
}

fn is_windows_on_vsphere(csr: Diagnosed) -> bool {
    let history = csr.history();
    runs_windows(history.find_node(csr.node_name()), csr.machine())
        && history.latest.states(&ClusterFact::Platform("VSphere".to_owned()))
}

fn had_five_retries(csr: Diagnosed) -> bool {
    let history = csr.history();
    let attempts = csr.attempts().map(|(_, attempt)| attempt);
    let refusals = Attempt::total(attempts.filter(|attempt| attempt.refusal().is_some()));
    let gave_up_early = history.release.range.0 <= GOT_MORE_RETRIES && (1..MORE_RETRIES).contains(&refusals);
    gave_up_early || !history.rules.has(Behaviour::RetriesOutlastLinking)
}

fn raced_with_wmco(csr: Diagnosed, loser: Approver) -> bool {
    let is_wmco = loser == Approver::Wmco || csr.facts.approver == Some(Approver::Wmco);
    is_wmco && csr.history().release.exact() == Some(RACED_WITH_WMCO)
}
