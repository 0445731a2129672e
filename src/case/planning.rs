//! The approval plan.

use super::Case;
use crate::evidence::ClusterFact;
use crate::explain::plan::Obstacle;
use crate::ingest::read_inventory;
use crate::report::build::{self, PlanOptions};
use crate::report::view::{PlanRequest, PlanView};

impl Case {
    /// Stale requests past `most_stale` are only counted.
    pub(crate) fn plan(&self, request: &PlanRequest, most_stale: usize) -> PlanView {
        let history = &self.analysis.history;
        let obstacles = [
            (self.redaction().is_some(), Obstacle::Redacted),
            (history.is_obfuscated(), Obstacle::Obfuscated),
            (history.latest.states(&ClusterFact::MixedClusters), Obstacle::MixedClusters),
            (!self.scenario.is_empty() || history.settings.assume_complete, Obstacle::Assumed),
        ];
        let obstacle = obstacles.into_iter().find(|(applies, _)| *applies).map(|(_, obstacle)| obstacle);
        let inventory = &read_inventory(request.inventory.clone());
        build::plan(&self.analysis, PlanOptions { request, inventory, obstacle, most_stale })
    }
}
