//! Which verdicts a scenario changes.

use crate::diagnosis::Analysis;
use crate::explain::what_if;
use crate::report::view::{Scenario, Status, VerdictChange, WhatIfView};

pub fn what_if(analysis: &Analysis, scenario: &Scenario) -> WhatIfView {
    let (changes, freed) = analysis.what_if(scenario);
    let still_blocked = analysis
        .nodes
        .iter()
        .filter(|node| node.status == Status::Blocked && freed.binary_search(&node.id).is_err());
    WhatIfView {
        assumptions: scenario.assumptions.iter().map(what_if::assumption).collect(),
        summary: what_if::summary(changes.iter().map(|change| change.count).sum(), still_blocked.count()),
        changes: (changes.iter())
            .filter_map(|change| {
                let csr = analysis.csr(change.newest)?;
                Some(VerdictChange {
                    csr: change.newest,
                    count: change.count,
                    subject: format!("{} {}", csr.node_name(), csr.facts.kind?),
                    before: what_if::before(change.before),
                    after: what_if::after(change.after),
                })
            })
            .collect(),
        freed,
    }
}
