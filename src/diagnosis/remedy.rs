//! What to do, safest first: nothing or wait, then fix the cause, and only then approve one request by hand.

use std::collections::HashSet;

use super::danger::Key;
use super::{
    Agent, Cause, Code, Diagnosed, Finding, Karpenter, Kind, Mismatch, NoMachine, Outage, State, Status,
    Upgrade,
};
use crate::approval::{Behaviour, machine_lists};
use crate::evidence::identity::{BOOTSTRAPPER, NODE_PREFIX};
use crate::evidence::{ApiFault, ClusterFact, NodeName, Release, Topic};
use crate::history::{NearMiss, loose_ip};

/// Bugzilla 1779107.
const AWS_LISTS_EVERY_INTERFACE: Release = Release::v4(4);
const AWS_DOMAINS: [&str; 2] = [".compute.internal", ".ec2.internal"];

#[derive(Clone, Debug, PartialEq)]
pub enum Remedy {
    Nothing,
    Wait(Wait),
    Collect(Vec<Topic>),
    Repair(Repair),
    Upgrade(Release),
    ApproveByHand(Checklist),
    /// It is dangerous or malformed. For an issued certificate, how to contain it.
    DoNotApprove,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    /// The approver's next retry.
    Retry,
    /// The kubelet's next request.
    NextRequest,
    /// The request was only just made or approved.
    AMoment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum Repair {
    ExtraAddress,
    /// The host has none of its Machine's IP addresses, so there is no extra one to remove.
    ChangedAddress,
    /// The Machine lists no address at all.
    NoAddresses,
    /// The AWS provider of early releases lists only the first interface.
    AwsInterface,
    RenewalOnly,
    /// Of a host that has not joined, and so can still be renamed.
    HostName,
    JoinedHostName,
    InternalDns,
    EgressIp,
    Link,
    MissingMachine,
    NoMachineApi,
    WindowsInstance,
    ExistingNode,
    StaleLink,
    LateHost,
    ClientFlow,
    Request,
    RestartApprover,
    ScaleUpApprover,
    ReviveApprover,
    ApproverRole,
    ApproverToken,
    FailingWrite,
    MachineApi,
    ApiServer,
    Backlog,
    ControllerManager,
    ServingApprover,
    /// The approver of another distribution.
    OtherApprover,
    Karpenter,
    Denial,
    NodeIdentity,
    WindowsDaemon,
}

/// What must be confirmed before a request is approved by hand. There is no approval without one.
#[derive(Clone, Debug, PartialEq)]
pub struct Checklist {
    pub node: NodeName,
    pub kind: Kind,
    /// `None` where the input shows neither it nor which bootstrap identity the cluster uses.
    pub requester: Option<String>,
    /// Every name and address that the request must hold, where the input shows them.
    pub names: Option<Vec<String>>,
    /// Those that nothing vouches for.
    pub unproven: Vec<String>,
    /// The Node is Ready, so someone else may be using its name.
    pub node_is_ready: bool,
    /// Its renewals will be refused like this request.
    pub lasts_once: bool,
}

impl<'a> Diagnosed<'a> {
    pub fn remedies(self) -> Vec<Remedy> {
        let finding = self.finding();
        if self.status() == Status::Fine {
            return vec![if self.open_danger().is_some() { Remedy::DoNotApprove } else { Remedy::Nothing }];
        }
        let is_unsafe = self.danger().is_some() || self.diagnosis.is_malformed() || self.facts.is_forged();
        let mut remedies = Vec::from_iter(is_unsafe.then_some(Remedy::DoNotApprove));
        // What stops the whole cluster has to be mended first.
        let masks = self
            .diagnosis
            .also
            .iter()
            .filter(|other| other.code().is_cluster_wide() || other.code() == Code::EgressIp);
        for remedy in masks.chain([finding]).flat_map(|finding| self.cures(finding)) {
            if !remedies.contains(&remedy) {
                remedies.push(remedy);
            }
        }
        if let Some(Upgrade::FixedIn(release)) = self.upgrade() {
            remedies.push(Remedy::Upgrade(release));
        }
        let needs_no_approval = self.facts.state != State::Pending
            || self.facts.deleted
            || self.facts.agent.is_some()
            || matches!(finding.cause, Cause::None | Cause::InsufficientEvidence(_));
        if !is_unsafe && !needs_no_approval && self.status() != Status::Waiting {
            remedies.extend(self.checklist().map(Remedy::ApproveByHand));
        }
        remedies
    }

    fn cures(self, finding: &Finding) -> Vec<Remedy> {
        match &finding.cause {
            Cause::NoMachine(_) | Cause::MachineNotLinked(None) if self.may_be_windows_instance() => {
                vec![Remedy::Repair(Repair::WindowsInstance)]
            }
            Cause::DroppedFromQueue(_) if self.status() == Status::Waiting => {
                vec![Remedy::Wait(Wait::NextRequest), Remedy::Repair(Repair::RestartApprover)]
            }
            Cause::ApprovedNotIssued | Cause::ClientRenewalNotApproved | Cause::NodeAgentWaiting(..)
                if self.status() == Status::Waiting =>
            {
                vec![Remedy::Wait(Wait::AMoment)]
            }
            Cause::TooManyPending { .. } if self.analysis.health.over_limit.is_none() => {
                vec![Remedy::Wait(Wait::NextRequest), Remedy::Repair(Repair::RestartApprover)]
            }
            cause if cause.came_too_early(self.history().now) => vec![Remedy::Wait(Wait::NextRequest)],
            cause if cause.is_left_to_next_request(self.history().rules) => {
                vec![Remedy::Wait(Wait::NextRequest)]
            }
            Cause::AddressNotOnMachine(_) | Cause::NameNotOnMachine(_)
                if self
                    .machine()
                    .is_some_and(|machine| machine.addresses.as_ref().is_some_and(Vec::is_empty)) =>
            {
                vec![Remedy::Repair(Repair::NoAddresses)]
            }
            Cause::AddressNotOnMachine(mismatch) if self.has_moved(mismatch) => {
                vec![Remedy::Repair(Repair::ChangedAddress)]
            }
            Cause::AddressNotOnMachine(_) if self.is_second_aws_interface() => {
                vec![Remedy::Repair(Repair::AwsInterface)]
            }
            Cause::InternalDnsMismatch { closest: Some(_), .. }
                if self.history().find_node(self.node_name()).is_some() =>
            {
                vec![Remedy::Repair(Repair::JoinedHostName)]
            }
            Cause::InsufficientEvidence(_) if self.facts.karpenter == Karpenter::Yes => {
                vec![Remedy::Repair(Repair::Karpenter)]
            }
            Cause::InsufficientEvidence(_) if self.wmco_error().is_some() => {
                vec![Remedy::Repair(Repair::WindowsInstance)]
            }
            Cause::InsufficientEvidence(_) if !self.history().topology.has_machine_approver() => {
                let is_client = self.facts.kind == Some(Kind::Client);
                vec![Remedy::Repair(if is_client {
                    Repair::ControllerManager
                } else {
                    Repair::OtherApprover
                })]
            }
            cause => cause.remedy().into_iter().collect(),
        }
    }

    /// Whether the extra address may be that of a second interface which this release's AWS provider omits.
    pub fn is_second_aws_interface(self) -> bool {
        let history = self.history();
        let is_aws = history.latest.states(&ClusterFact::Platform("AWS".to_owned()))
            || AWS_DOMAINS.iter().any(|domain| self.node_name().ends_with(domain));
        let is_early =
            history.settings.release.unwrap_or(history.release.range.1) < AWS_LISTS_EVERY_INTERFACE;
        self.code() == Code::AddressNotOnMachine && is_aws && is_early
    }

    /// Whether the Machine lists IP addresses, and the request holds none of them.
    pub fn has_moved(self, mismatch: &Mismatch) -> bool {
        let Some(request) = self.object().and_then(|csr| csr.decoded()) else { return false };
        let listed: HashSet<_> =
            mismatch.listed.iter().filter(|ip| loose_ip(ip).is_some()).map(|ip| Key::of(ip)).collect();
        !listed.is_empty()
            && !self.history().is_obfuscated()
            && !request.names.ips.iter().any(|ip| listed.contains(&Key::of(ip)))
    }

    /// The node that sent it, if the name that it asks for is no other Node's, as after its host name changed.
    pub fn perhaps_renamed(self) -> Option<&'a str> {
        let takes_more = self.danger().is_some_and(|danger| danger.threats.len() > 1);
        let is_new_name = self.facts.is_forged() && self.history().find_node(self.node_name()).is_none();
        self.facts.sender().filter(|_| is_new_name && !takes_more)
    }

    /// The requested names and addresses that the Machine lacks.
    pub fn unproven(self) -> &'a [String] {
        self.finding().cause.unlisted()
    }

    fn checklist(self) -> Option<Checklist> {
        let (node, kind) = (self.facts.node.clone()?, self.facts.kind?);
        let csr = self.object();
        let names: Option<Vec<_>> =
            csr.and_then(|csr| csr.decoded()).map(|request| request.names.all().map(str::to_owned).collect());
        let listed = self.machine().and_then(|machine| machine.addresses.as_deref()).unwrap_or_default();
        let unproven = match &names {
            Some(names) => names
                .iter()
                .filter(|name| !machine_lists(self.history().rules, listed, name) && **name != *node)
                .cloned()
                .collect(),
            None => self.unproven().to_vec(),
        };
        let usual = if self.facts.is_bootstrap() {
            self.history().topology.has_machine_approver().then(|| BOOTSTRAPPER.to_owned())
        } else {
            Some(format!("{NODE_PREFIX}{node}"))
        };
        let requester = csr.and_then(|csr| csr.requester.clone()).or(usual);
        let node_is_ready = self.facts.is_bootstrap() && self.history().is_ready(&node);
        let lasts_once =
            self.history().rules.has(Behaviour::MachineDecidesAlone) && !self.unproven().is_empty();
        Some(Checklist { node, kind, requester, names, unproven, node_is_ready, lasts_once })
    }
}

impl Cause {
    /// The remedy that follows from the cause alone.
    pub fn remedy(&self) -> Option<Remedy> {
        Some(Remedy::Repair(match self {
            Self::None | Self::ApproverRace { .. } => return Some(Remedy::Wait(Wait::AMoment)),
            Self::MachineStatusLagged(_) => return Some(Remedy::Wait(Wait::Retry)),
            Self::InsufficientEvidence(topics) => return Some(Remedy::Collect(topics.clone())),
            Self::MachineNotLinked(None) | Self::NoMachine(NoMachine::NotCollected) => {
                return Some(Remedy::Collect(vec![Topic::Machines]));
            }
            Self::NotANodeCsr | Self::Superseded | Self::NoCsrSeen | Self::ObfuscatedInput => return None,
            Self::AddressNotOnMachine(_) => Repair::ExtraAddress,
            Self::RenewalSansChanged => Repair::RenewalOnly,
            Self::InternalDnsMismatch { closest: None | Some((_, NearMiss::WrongType)), .. } => {
                Repair::InternalDns
            }
            Self::InternalDnsMismatch { .. } => Repair::HostName,
            // Only a node that has joined asks for a serving certificate.
            Self::NameNotOnMachine(_) => Repair::JoinedHostName,
            Self::EgressIp(..) => Repair::EgressIp,
            Self::MachineNotLinked(Some(_)) | Self::NoMachine(NoMachine::LinkedElsewhere(..)) => Repair::Link,
            Self::NoMachine(NoMachine::ClusterHasNone) => Repair::NoMachineApi,
            Self::NoMachine(NoMachine::NoneMatches | NoMachine::Invisible(_)) => Repair::MissingMachine,
            Self::NodeAlreadyExists => Repair::ExistingNode,
            Self::MachineAlreadyLinked(_) => Repair::StaleLink,
            Self::OutsideTimeWindow(_) => Repair::LateHost,
            Self::ClientFlowDisabled => Repair::ClientFlow,
            Self::InvalidRequest(_)
            | Self::WrongRequestor
            | Self::MalformedRequest
            | Self::SignerRejected => Repair::Request,
            Self::DroppedFromQueue(_) | Self::PhantomApproval => Repair::RestartApprover,
            Self::TooManyPending { .. } => Repair::Backlog,
            Self::ApprovalWriteFailed(_) => Repair::FailingWrite,
            Self::ApproverNotRunning(Outage::ScaledToZero) => Repair::ScaleUpApprover,
            Self::ApproverNotRunning(Outage::ApiUnreachable) => Repair::ApiServer,
            Self::ApproverNotRunning(_) => Repair::ReviveApprover,
            Self::ApproverForbidden { fault: ApiFault::Unauthorized, .. } => Repair::ApproverToken,
            Self::ApproverForbidden { .. } => Repair::ApproverRole,
            Self::MachineListFailed(ApiFault::MachineApiAbsent) => Repair::MachineApi,
            Self::MachineListFailed(_) => Repair::ApiServer,
            Self::ClientRenewalNotApproved | Self::ApprovedNotIssued => Repair::ControllerManager,
            Self::NoServingApprover => Repair::ServingApprover,
            Self::NodeAgentWaiting(Agent::Windows, _) => Repair::WindowsDaemon,
            Self::NodeAgentWaiting(..) => Repair::NodeIdentity,
            Self::Denied => Repair::Denial,
        }))
    }
}
