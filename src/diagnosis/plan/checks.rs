//! Holds a host's newest request against what is known of that host.

use itertools::Itertools;

use super::advice::{Advice, ToConfirm};
use super::gaps::Gaps;
use super::shape;
use super::shared_names::ContestedNames;
use crate::diagnosis::danger::{Ownership, Proof, Whose};
use crate::diagnosis::ids::CsrId;
use crate::diagnosis::requests::facts::CsrFacts;
use crate::evidence::identity::{NODE_PREFIX, is_bootstrapper};
use crate::evidence::{Csr, Machine};
use crate::history::tolerance::KEPT_AFTER_ISSUE;

pub struct Checks<'a> {
    pub ownership: &'a Ownership<'a>,
    pub gaps: Gaps<'a>,
    pub shared_names: ContestedNames,
}

impl Checks<'_> {
    pub fn advice(&self, id: CsrId, csr: &CsrFacts, is_refused_by_other: bool) -> Advice {
        let shown = csr.object().and_then(|object| Some((object, object.decoded()?)));
        let shown = shown.filter(|(object, _)| object.subject_node().is_some() && shape::is_whole(csr));
        let Some((object, request)) = shown else {
            return Advice::Confirm(vec![ToConfirm::Unseen]);
        };
        if !self.ownership.is_comparable {
            return Advice::Confirm(vec![ToConfirm::Incomparable]);
        }
        let (mut proofs, mut of_names) = (Vec::new(), Vec::new());
        for name in request.names.all().unique() {
            match self.ownership.whose(csr, name) {
                Whose::Own(proof) => proofs.push(proof),
                Whose::Contested(rival) => of_names.push(ToConfirm::Contested(name.to_owned(), rival)),
                Whose::Unproven | Whose::Foreign(..) => of_names.push(ToConfirm::Unproven(name.to_owned())),
            }
        }
        let rests_on_own_word = !of_names.is_empty() || proofs.iter().any(|proof| *proof != Proof::Machine);
        let has_node = self.ownership.history.find_node(csr.node_name()).is_some();
        let rests_on_machine = !has_node || proofs.contains(&Proof::Machine);

        let mut checks = Vec::from_iter(is_refused_by_other.then_some(ToConfirm::Refused));
        checks.extend(self.of_host(csr, object, rests_on_machine));
        checks.extend(self.shared_names.rival_of(id).map(ToConfirm::SecondSender));
        checks.extend(csr.is_bootstrap().then(|| self.of_chosen_name(csr)).flatten());
        checks.extend(of_names);
        checks.extend(self.gaps.of(csr, rests_on_own_word));
        let of_host = if has_node { Proof::Name } else { Proof::Machine };
        let weakest = proofs.into_iter().fold(of_host, Proof::max);
        if checks.is_empty() { Advice::Expected(Some(weakest)) } else { Advice::Confirm(checks) }
    }

    fn of_host(&self, csr: &CsrFacts, object: &Csr, rests_on_machine: bool) -> Vec<ToConfirm> {
        let (history, name) = (self.ownership.history, csr.node_name());
        let node = history.find_node(name);
        let machine = Ownership::machine(csr);
        let has_host = |machine: &Machine| !machine.is_leaving() && !machine.has_failed_unlinked();
        // A Node can point at any Machine that is still free, by an annotation or by listing its address.
        let names_it = |machine: &Machine| {
            let addresses = machine.addresses.iter().flatten().map(|address| &*address.value);
            machine.is_linked_to(name) || addresses.chain([&*machine.name]).contains(&name)
        };
        let joins = csr.is_bootstrap();
        let is_usual = |user: &str| user.starts_with(NODE_PREFIX) || is_bootstrapper(user);
        let may_be_ready =
            node.is_some_and(|node| node.ready.is_none()) && !history.is_down_since_shutdown(name);
        let is_old = csr.age.is_some_and(|age| age > KEPT_AFTER_ISSUE);
        let checks = [
            (!object.requester.as_deref().is_some_and(is_usual), ToConfirm::Requester),
            (object.usages.is_none(), ToConfirm::Usages),
            (joins && history.is_ready(name), ToConfirm::NodeIsReady),
            (joins && may_be_ready, ToConfirm::NodeState),
            (node.is_none() && !machine.is_some_and(has_host), ToConfirm::UnknownHost),
            (rests_on_machine && machine.is_some_and(|machine| !names_it(machine)), ToConfirm::OtherSpelling),
            (node.is_none() && self.shared_names.is_on_several_machines(name), ToConfirm::SeveralMachines),
            (csr.lapse.is_some() || is_old, ToConfirm::StillWaiting),
        ];
        checks.into_iter().filter(|(applies, _)| *applies).map(|(_, check)| check).collect()
    }

    /// A client certificate serves no name, but its holder can go on to ask for one that does.
    fn of_chosen_name(&self, csr: &CsrFacts) -> Option<ToConfirm> {
        let name = csr.node_name();
        match self.ownership.whose(csr, name) {
            Whose::Own(_) | Whose::Unproven => None,
            Whose::Contested(rival) => Some(ToConfirm::Contested(name.to_owned(), rival)),
            Whose::Foreign(threat, _) => Some(match threat.victim() {
                Some(rival) => ToConfirm::Contested(name.to_owned(), rival.clone()),
                None => ToConfirm::ReservedName,
            }),
        }
    }
}
