//! The assumptions worth trying for a stuck request: those that get it past something that stops it.

use crate::approval::{Check, Seen, Test, Trace};
use crate::diagnosis::{Diagnosed, Kind, Prospect, State};
use crate::evidence::{Csr, NodeName};
use crate::history::{Assumption, Moment};

/// Each offer costs a replay, and a request can hold any number of names. Choosing one brings up the next.
const MOST_ADDRESSES_OFFERED: usize = 10;

impl Diagnosed<'_> {
    /// Whether it is still for the machine approver to let this request, or its successor, through.
    pub fn awaits_approver(self) -> bool {
        self.is_live()
            && matches!(self.facts.state, State::Pending | State::Denied)
            && matches!(self.facts.kind, Some(Kind::Client | Kind::Serving))
            && !self.facts.renews_client
    }

    /// On top of what the moment already assumes. A request that must not be approved has none.
    pub fn fixes(self, moment: &Moment) -> Vec<Assumption> {
        if self.must_not_be_approved() {
            return Vec::new();
        }
        let found = self.judged(moment, |prospect, trace| {
            (self.candidates(moment, prospect, trace), obstacles(prospect, trace))
        });
        let (candidates, before) = found.unwrap_or_default();
        let mut fixes = Vec::new();
        for fix in candidates {
            let is_new = !fixes.contains(&fix) && !moment.assumptions.contains(&fix);
            let helps = || {
                let after = self.judged(&moment.assuming([fix.clone()]), obstacles).unwrap_or_default();
                after != before && before.iter().any(|obstacle| !after.contains(obstacle))
            };
            if is_new && self.history().objection(&fix, &moment.assumptions).is_none() && helps() {
                fixes.push(fix);
            }
        }
        fixes
    }

    fn candidates(self, moment: &Moment, prospect: Prospect, trace: &Trace) -> Vec<Assumption> {
        let node = || NodeName::from(self.node_name());
        let again = (prospect == Prospect::Denied).then(|| Assumption::AsksAgain { node: node() });
        let renewal =
            (self.facts.kind == Some(Kind::Serving)).then(|| Assumption::CertificateHeld { node: node() });
        again
            .into_iter()
            .chain(trace.possible_blockers().flat_map(|check| self.cures_of(moment, check)))
            .chain(renewal)
            .collect()
    }

    fn cures_of(self, moment: &Moment, check: &Check) -> Vec<Assumption> {
        let node = || NodeName::from(self.node_name());
        let lists = |address: &str| Assumption::MachineLists { node: node(), address: address.to_owned() };
        let replaced = || Assumption::MachineReplaced { node: node() };
        match (check.test, &check.seen) {
            (Test::NamesOnMachine | Test::IpsOnMachine, Seen::Missing(missing, _)) => {
                missing.iter().take(MOST_ADDRESSES_OFFERED).map(|address| lists(address)).collect()
            }
            (Test::MachineHasName, _) => {
                let names = self.machine().into_iter().flat_map(|machine| machine.internal_dns());
                let renamed =
                    names.map(|name| Assumption::HostRenamed { node: node(), name: host_name(name) });
                renamed.chain([lists(self.node_name())]).collect()
            }
            (Test::MachineLinked, _) => vec![Assumption::MachineLinked { node: node() }],
            (Test::MachineIsFree, _) => vec![Assumption::MachineUnlinked { node: node() }, replaced()],
            (Test::InWindow, Seen::Window { created, window }) if *created <= window.start => {
                vec![Assumption::AsksAgain { node: node() }, replaced()]
            }
            (Test::InWindow, _) => vec![replaced()],
            (Test::NodeIsNew, _) => {
                // A renamed host finds the Node of its new name in its way.
                let request = self.as_assumed(moment);
                let asked = request.as_deref().and_then(Csr::subject_node).map_or_else(node, NodeName::from);
                vec![Assumption::NodeDeleted { node: asked }, replaced()]
            }
            _ => Vec::new(),
        }
    }
}

/// As a kubelet would register it.
fn host_name(listed: &str) -> NodeName {
    listed.trim_end_matches('.').to_ascii_lowercase().into()
}

/// Each failed check, once for each value that it misses. `None` stands for a denial.
fn obstacles(prospect: Prospect, trace: &Trace) -> Vec<(Option<Test>, String)> {
    let mut obstacles = Vec::from_iter((prospect == Prospect::Denied).then_some((None, String::new())));
    for check in trace.possible_blockers() {
        let values = if let Seen::Missing(missing, _) = &check.seen { &missing[..] } else { &[""] };
        obstacles.extend(values.iter().map(|value| (Some(check.test), (*value).to_owned())));
    }
    obstacles
}
