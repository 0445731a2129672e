//! Whether an override in the ClusterVersion keeps its operator from restoring the approver.

use crate::evidence::{ClusterFact, Override, Release};
use crate::history::{Changed, History, Support, Supported};

/// The operator ignored an override's group until a fix in 4.10, which was also offered to 4.9.
const COMPARES_GROUP: Release = Release::v4(10);
const MAY_COMPARE_GROUP: Release = Release::v4(9);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ApproverOverride {
    pub entry: Override,
    /// `None` where that depends on the z-stream.
    pub works: Option<bool>,
}

/// The override as gathered, or else as the audit log last shows it. Of several entries, the nearest to working.
pub fn approver_override(history: &History) -> Option<Supported<ApproverOverride>> {
    let gathered = history
        .fact(|fact| if let ClusterFact::Overrides(all) = fact { Some(&all.of_approver) } else { None });
    let logged = || {
        let mut writes = history.trail.approver.iter();
        let last = &writes
            .rfind(|effect| matches!(effect.what, Changed::OverrideSet | Changed::OverrideRemoved))?
            .event;
        Some((last.overrides()?, Support::line(last.origin.clone())))
    };
    let (entries, support) =
        gathered.map(|(all, origin)| (&all[..], Support::field(origin, "spec.overrides"))).or_else(logged)?;
    let (entry, release) = (*entries.iter().min()?, history.rules.release);
    let works = match entry {
        Override::Exact => Some(true),
        Override::GroupWithVersion | Override::OtherGroup if release == MAY_COMPARE_GROUP => None,
        Override::GroupWithVersion | Override::OtherGroup => Some(release < COMPARES_GROUP),
        Override::OtherKind | Override::OtherNamespace => Some(false),
    };
    Some(Supported { value: ApproverOverride { entry, works }, support })
}
