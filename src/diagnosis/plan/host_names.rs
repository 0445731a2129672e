//! What a host may ask for in its later requests. A kubelet replaces a pending request every 15 minutes, so an
//! approval that is made later has to go by the host.

use itertools::Itertools;

use super::advice::{Advice, ToConfirm};
use super::gaps::Gaps;
use super::inventory::Expectations;
use crate::diagnosis::danger::{Ownership, Proof, Whose};
use crate::diagnosis::requests::facts::{CsrFacts, Kind};
use crate::evidence::identity::{BOOTSTRAPPER, CLIENT_SIGNER, SERVING_SIGNER};
use crate::history::History;

pub struct HostNames<'a> {
    ownership: Ownership<'a>,
    gaps: Gaps<'a>,
    expectations: &'a Expectations<'a>,
}

impl<'a> HostNames<'a> {
    pub fn new(history: &'a History, csrs: &'a [CsrFacts], expectations: &'a Expectations) -> Self {
        let ownership = Ownership::new(history, csrs);
        Self { gaps: Gaps::new(&ownership), ownership, expectations }
    }

    /// The names and addresses that a serving request may hold if this request is approved. `None` where only a
    /// person can tell which request is the host's.
    pub fn of<'r>(&'r self, csr: &'r CsrFacts, advice: &Advice) -> Option<Vec<&'r str>> {
        let object = csr.object()?;
        // These two signers refuse any group or usage that is not a kubelet's.
        let is_signer_strict = [CLIENT_SIGNER, SERVING_SIGNER].contains(&object.signer.as_deref()?);
        let is_usual_sender = csr.sender().is_some() || object.requester.as_deref() == Some(BOOTSTRAPPER);
        let is_approvable = matches!(advice, Advice::Expected(_) | Advice::Confirm(_));
        let needs_person = advice.checks().iter().any(ToConfirm::is_about_one_request);
        if !is_signer_strict || !is_usual_sender || !is_approvable || needs_person {
            return None;
        } else if csr.kind == Some(Kind::Serving) {
            return Some(csr.requested()?.all().collect());
        }
        let of_node =
            self.ownership.history.find_node(csr.node_name()).and_then(|node| node.addresses.as_ref());
        let of_machine = Ownership::machine(csr).and_then(|machine| machine.addresses.as_ref());
        let listed = of_node.into_iter().chain(of_machine).flatten().map(|address| &*address.value);
        Some(listed.unique().filter(|name| self.would_be_expected(csr, name)).collect())
    }

    fn would_be_expected(&self, csr: &CsrFacts, name: &str) -> bool {
        let is_whole =
            |proof| self.gaps.of_serving(csr.node_name(), proof != Proof::Machine).next().is_none();
        match (self.ownership.whose(csr, name), self.expectations.gives(csr.node_name(), name)) {
            (Whose::Foreign(..) | Whose::Contested(_), _) | (_, Some(false)) => false,
            (_, Some(true)) => true,
            (Whose::Own(proof), None) => is_whole(proof),
            (Whose::Unproven, None) => false,
        }
    }
}
