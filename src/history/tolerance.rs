//! How far times in the evidence can be trusted, and how long the cluster keeps things. Each value
//! says where it comes from.

use crate::evidence::Duration;

/// The API server cuts the times in objects to the second.
pub const OBJECT_PRECISION: Duration = Duration::from_seconds(1);
/// Clocks within a cluster may differ by this much: the allowance that the approver itself makes.
pub const CLOCK_SKEW: Duration = Duration::from_seconds(10);
/// A gather is timed on the user's machine. The signer backdates certificates by this much for the
/// same reason: clocks that no one keeps in step.
pub const CLOCKS_APART: Duration = Duration::from_minutes(5);
/// The cleaner keeps an issued CSR for at least an hour after its approval.
pub const KEPT_AFTER_ISSUE: Duration = Duration::from_hours(1);
/// The cleaner keeps a pending CSR for a day.
pub const KEPT_WHILE_PENDING: Duration = Duration::from_hours(24);
/// A kubelet waits 15 minutes for a certificate, pauses for up to 32 s, and asks again.
pub const KUBELET_RETRY: Duration = Duration::from_minutes(16);
/// A working approver or signer needs no longer than this for a CSR: one look takes a fraction of a
/// second, and object times are cut to the second.
pub const PROMPTLY: Duration = Duration::from_seconds(2);

/// A kubelet renews at 70 to 90% of a certificate's life, so one that is renewed in time has this much left.
pub fn least_left(life: Duration) -> Duration {
    Duration::from_seconds(life.seconds() / 10)
}
