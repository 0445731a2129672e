//! How to mend each cause. The first step of each stands alone, because the overview shows only that.

mod agent;
mod approver;
mod control_plane;
mod host;
mod machine;
mod target;

use target::Target;

use super::step::RemedyView;
use crate::diagnosis::{Diagnosed, Repair};
use crate::history::Topology;

/// `csr` is `None` for a cause that holds for the whole cluster and has no request stuck.
pub(super) fn view(repair: Repair, topology: &Topology, csr: Option<Diagnosed>) -> RemedyView {
    let words = match repair {
        Repair::ExtraAddress => host::extra_address,
        Repair::ChangedAddress => host::changed_address,
        Repair::NoAddresses => machine::no_addresses,
        Repair::RenewalOnly => host::renewal_only,
        Repair::HostName => host::name,
        Repair::JoinedHostName => host::name_of_joined,
        Repair::EgressIp => host::egress_ip,
        Repair::WindowsInstance => host::windows_instance,
        Repair::ExistingNode => host::existing_node,
        Repair::Request => host::request,
        Repair::AwsInterface => machine::aws_interface,
        Repair::InternalDns => machine::internal_dns,
        Repair::Link => machine::link,
        Repair::MissingMachine => machine::missing,
        Repair::NoMachineApi => machine::none,
        Repair::StaleLink => machine::stale_link,
        Repair::LateHost => machine::late_host,
        Repair::ClientFlow => approver::client_flow,
        Repair::RestartApprover => approver::restart,
        Repair::ScaleUpApprover => approver::scale_up,
        Repair::ReviveApprover => approver::revive,
        Repair::ApproverRole => approver::role,
        Repair::ApproverToken => approver::token,
        Repair::Backlog => approver::backlog,
        Repair::FailingWrite => control_plane::failing_write,
        Repair::MachineApi => control_plane::machine_api,
        Repair::ApiServer => control_plane::api_server,
        Repair::ControllerManager => control_plane::controller_manager,
        Repair::ServingApprover => control_plane::serving_approver,
        Repair::OtherApprover => control_plane::other_approver,
        Repair::Karpenter => control_plane::karpenter,
        Repair::NodeIdentity => agent::node_identity,
        Repair::WindowsDaemon => agent::windows_daemon,
        Repair::Denial => control_plane::denial,
    };
    words(Target::new(topology, csr))
}
