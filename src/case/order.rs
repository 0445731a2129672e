//! Takes the user's word on which input is the later, where the inputs do not show it.

use itertools::Itertools;

use super::load::Load;
use super::{Case, Error};
use crate::evidence::SnapshotId;

impl Case {
    /// Adds a load that is later than all the case holds. False if the evidence shows that it is not.
    pub(crate) fn take_in_later(&mut self, load: Load) -> Result<bool, Error> {
        let known = self.analysis.history.evidence.snapshots.len();
        self.take_in(load)?;
        let all = (0..self.analysis.history.evidence.snapshots.len()).map(SnapshotId);
        let (earlier, later): (Vec<_>, Vec<_>) = all.partition(|id| id.0 < known);
        self.put_in_order(&earlier, &later);
        let mut pairs = later.iter().cartesian_product(&earlier);
        Ok(!pairs.any(|(later, earlier)| self.analysis.history.is_before(*later, *earlier)))
    }

    /// Each is the `source` of an overview's unordered input.
    pub(crate) fn say_later(&mut self, earlier: &str, later: &str) {
        let [earlier, later] = [earlier, later].map(|source| {
            let snapshots = (0..).map(SnapshotId).zip(&self.analysis.history.evidence.snapshots);
            snapshots.filter(|(_, snapshot)| *snapshot.source == *source).map(|(id, _)| id).collect_vec()
        });
        self.put_in_order(&earlier, &later);
    }

    fn put_in_order(&mut self, earlier: &[SnapshotId], later: &[SnapshotId]) {
        if !earlier.is_empty() && !later.is_empty() {
            self.amend(|evidence| evidence.put_in_order(earlier, later));
        }
    }
}
