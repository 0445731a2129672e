//! Whether a request may be approved by hand, and what has to be confirmed first.

use super::facts::{Kind, State};
use crate::approval::{Behaviour, machine_lists};
use crate::diagnosis::analysis::Diagnosed;
use crate::diagnosis::cause::Code;
use crate::diagnosis::plan::Advice;
use crate::diagnosis::status::Status;
use crate::evidence::NodeName;
use crate::evidence::identity::{BOOTSTRAPPER, NODE_PREFIX};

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
    pub fn must_not_be_approved(self) -> bool {
        let is_unsafe = self.danger().is_some()
            || self.diagnosis.is_malformed()
            || self.facts.is_forged()
            || matches!(self.advice(), Some(Advice::DoNotApprove(_)));
        self.open_danger().is_some() || (is_unsafe && self.status() != Status::Fine)
    }

    /// Whether it is stuck for a known reason, and an approval by hand would get its kubelet past that.
    fn needs_manual_approval(self) -> bool {
        self.facts.state == State::Pending
            && !self.facts.deleted
            && self.facts.agent.is_none()
            && !matches!(self.code(), Code::None | Code::InsufficientEvidence)
            && !matches!(self.status(), Status::Waiting | Status::Fine)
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

    /// `None` for a request that is not one to approve by hand.
    pub fn checklist(self) -> Option<Checklist> {
        if self.must_not_be_approved() || !self.needs_manual_approval() {
            return None;
        }
        let (node, kind) = (self.facts.node.clone()?, self.facts.kind?);
        let names: Option<Vec<_>> =
            self.facts.requested().map(|names| names.all().map(str::to_owned).collect());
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
        let requester = self.object().and_then(|csr| csr.requester.clone()).or(usual);
        let node_is_ready = self.facts.is_bootstrap() && self.history().is_ready(&node);
        let fails_machine =
            !self.unproven().is_empty() || matches!(self.code(), Code::NoMachine | Code::MachineNotLinked);
        let lasts_once = (self.history().rules.has(Behaviour::MachineDecidesAlone)
            && !self.unproven().is_empty())
            || (kind == Kind::Serving && self.history().lacks_kubelet_ca() && fails_machine);
        Some(Checklist { node, kind, requester, names, unproven, node_is_ready, lasts_once })
    }
}
