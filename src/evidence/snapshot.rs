//! Snapshots: the views of the cluster that the input holds, each of one moment.

use std::collections::BTreeSet;
use std::ops::Deref;
use std::sync::Arc;

use super::coverage::Topic;
use super::names::SourcePath;
use super::time::Span;

/// A position in the evidence's snapshots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SnapshotId(pub usize);

/// Facts that were collected together: a gather, a list, or a stretch of a paste.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Snapshot {
    /// The top folder of a gather, or the file of anything else.
    pub source: SourcePath,
    /// Its place among the snapshots of one file. `None` for a gather.
    pub place: Option<u32>,
    pub taken: Option<Span>,
    /// Everything of these topics was collected.
    pub listed: BTreeSet<Topic>,
    /// Something of these topics was lost, which outweighs their being listed.
    pub damaged: BTreeSet<Topic>,
    /// It comes from a share of some nodes, and its lists are whole only as to those.
    pub excerpt: bool,
}

/// A fact as one snapshot shows it. Two copies of an object are two observations.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Observation<T> {
    pub value: Arc<T>,
    pub snapshot: SnapshotId,
}

impl Snapshot {
    pub fn is_gather(&self) -> bool {
        self.place.is_none()
    }

    /// Whether what it lacks of this topic did not exist when it was taken.
    pub fn is_complete(&self, topic: Topic) -> bool {
        self.listed.contains(&topic) && !self.damaged.contains(&topic)
    }
}

impl<T> Deref for Observation<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}
