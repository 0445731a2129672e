//! Finds names that two hosts may be using. One kubelet waits 15 minutes before it asks again, and sends no
//! bootstrap request while it has a certificate.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use crate::diagnosis::danger::Key;
use crate::diagnosis::ids::CsrId;
use crate::diagnosis::requests::facts::{CsrFacts, State};
use crate::evidence::{Duration, Time};
use crate::history::History;
use crate::history::tolerance::{CLOCK_SKEW, KUBELET_RETRY};

const KUBELET_WAIT: Duration = Duration::from_minutes(15);

#[derive(Clone, Copy)]
struct Sent<'a> {
    id: CsrId,
    csr: &'a CsrFacts,
    time: Time,
}

#[derive(Default)]
pub struct ContestedNames {
    /// Each request in doubt, with one that the same kubelet would not have sent beside it.
    rivals: HashMap<CsrId, CsrId>,
    on_several_machines: HashSet<Key>,
}

impl ContestedNames {
    /// `csrs` are those that look like a kubelet's, oldest first.
    pub fn new<'a>(history: &History, csrs: impl Iterator<Item = (CsrId, &'a CsrFacts)>) -> Self {
        let mut shared = Self { on_several_machines: on_several_machines(history), ..Self::default() };
        let sent = csrs.filter(|(_, csr)| csr.node.is_some() && csr.state != State::Denied);
        let sent = sent.filter_map(|(id, csr)| Some(Sent { id, csr, time: csr.created? }));
        for of_node in sent.into_group_map_by(|sent| sent.csr.node_name()).into_values() {
            let series =
                of_node.iter().copied().into_group_map_by(|sent| (sent.csr.kind, sent.csr.renews_client));
            series.values().for_each(|series| shared.check_rhythm(series));

            let bootstrap = of_node.iter().rfind(|sent| sent.csr.is_bootstrap());
            let with_certificate = of_node.iter().rfind(|sent| sent.csr.sender().is_some());
            if let Some((bootstrap, later)) = bootstrap.zip(with_certificate)
                && later.time > bootstrap.time
            {
                shared.rivals.insert(bootstrap.id, later.id);
            }
        }
        shared
    }

    fn check_rhythm(&mut self, series: &[Sent]) {
        let Some((newest, earlier)) = series.split_last() else { return };
        let is_bootstrap = newest.csr.is_bootstrap();
        // A node that has been served may ask again at once, for a new address.
        let recent = earlier.iter().rev().take_while(|sent| newest.time - sent.time <= KUBELET_RETRY);
        let recent = recent.filter(|sent| is_bootstrap || !sent.csr.got_through).collect_vec();
        let Some(previous) = recent.first() else { return };
        let waited_for = |sent: &Sent| newest.time + CLOCK_SKEW - sent.time >= KUBELET_WAIT;
        let is_early = !waited_for(previous);
        // The newest follows an older one on time, so another kubelet sent the one between them.
        let is_interleaved = is_early && recent.iter().any(|sent| waited_for(sent));
        // A restart also makes a kubelet ask early. Only a bootstrap request shows nothing else of its host.
        let may_be_shared = if is_bootstrap {
            is_early || recent.len() > 1
        } else {
            is_interleaved || (is_early && have_other_addresses(newest.csr, previous.csr))
        };
        self.rivals.extend(may_be_shared.then_some((newest.id, previous.id)));
        self.rivals.extend(is_interleaved.then_some((previous.id, newest.id)));
    }

    pub fn rival_of(&self, id: CsrId) -> Option<CsrId> {
        self.rivals.get(&id).copied()
    }

    pub fn is_on_several_machines(&self, node: &str) -> bool {
        self.on_several_machines.contains(&Key::of(node))
    }
}

fn have_other_addresses(one: &CsrFacts, other: &CsrFacts) -> bool {
    let [one, other] = [one, other]
        .map(|csr| csr.requested().into_iter().flat_map(|names| &names.ips).collect::<HashSet<_>>());
    !one.is_empty() && !other.is_empty() && one.is_disjoint(&other)
}

/// A Machine that is being migrated exists in two API groups, under one name.
fn on_several_machines(history: &History) -> HashSet<Key> {
    let machines = history.latest.machines.iter().filter(|machine| !machine.is_leaving());
    let names =
        machines.flat_map(|machine| machine.internal_dns().map(|name| (Key::of(name), &machine.name)));
    names.unique().map(|(name, _)| name).duplicates().collect()
}
