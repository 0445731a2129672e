//! Who should approve each request. It is worked out here, once, and read from its facts everywhere else.

use crate::diagnosis::requests::facts::{Approver, CsrFacts, Kind, Responsible};
use crate::evidence::{Form, Known, Meaning, Rule};
use crate::history::History;

pub fn assign(history: &History, all: &mut [CsrFacts]) {
    let of_cluster = serving_approver(history, all);
    for csr in all {
        csr.responsible = match csr.kind {
            Some(Kind::Other) => Responsible::default(),
            _ if csr.renews_client => Responsible::only(Some(Approver::ControllerManager)),
            _ if history.topology.has_machine_approver() => on_openshift(history, csr),
            Some(Kind::Client) => Responsible::only(Some(Approver::ControllerManager)),
            Some(Kind::Serving) => {
                let judge = csr.rulings.judge();
                Responsible::only(
                    judge.filter(|judge| judge.serves_cluster()).map(Approver::Profiled).or(of_cluster),
                )
            }
            None => Responsible::default(),
        };
    }
}

/// Who should approve the cluster's serving requests. `None` if nothing does, or the input does not show it.
pub fn serving_approver(history: &History, all: &[CsrFacts]) -> Option<Approver> {
    if history.topology.is_openshift() {
        return Some(Approver::Machine);
    }
    let is_by_stranger =
        |csr: &CsrFacts| csr.kind == Some(Kind::Serving) && csr.approver == Some(Approver::Other);
    let has_stranger = || history.topology.is_managed() || all.iter().any(is_by_stranger);
    history
        .other_approvers()
        .serving
        .map(Approver::Profiled)
        .or_else(|| has_stranger().then_some(Approver::Other))
}

/// The machine approver, unless the host has no Machine because another approver's controller made it.
fn on_openshift(history: &History, csr: &CsrFacts) -> Responsible {
    let approved_as_own = csr.approver.and_then(Approver::profile).filter(|profile| profile.has_own_nodes());
    let owner = history.other_approver_for(csr.node_name()).filter(|_| csr.machine.is_none());
    if let Some(profile) = approved_as_own.or(owner) {
        return Responsible::only(Some(Approver::Profiled(profile)));
    }
    let shows_labels = history.find_node(csr.node_name()).is_some_and(|node| node.form == Form::Object);
    let perhaps = if may_be_windows_instance(history, csr) {
        Some(Approver::Wmco)
    } else if csr.machine.is_none() && !shows_labels {
        history.possible_node_approver().map(Approver::Profiled)
    } else {
        None
    };
    Responsible { approver: Some(Approver::Machine), perhaps }
}

/// Whether WMCO took the request for its own, or the node looks like one of its instances.
fn may_be_windows_instance(history: &History, csr: &CsrFacts) -> bool {
    let claimed = csr
        .mentions()
        .any(|(_, meaning)| matches!(meaning, Meaning::Wmco(Rule::WmcoApproved | Rule::WmcoNodeExists)));
    let Known::Present((instances, _)) = history.windows_instances() else { return claimed };
    let name = csr.node_name();
    let requested = csr.requested().into_iter().flat_map(|names| &names.ips);
    let addresses = history.find_node(name).into_iter().flat_map(|node| node.addresses.iter().flatten());
    let registered = addresses.map(|address| &address.value);
    let by_name = !name.is_empty() && instances.iter().any(|instance| instance.contains(name));
    claimed || by_name || requested.chain(registered).any(|address| instances.contains(address))
}
