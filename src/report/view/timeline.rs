//! One node's story: a list of events, and the lanes that picture it.

use serde::{Deserialize, Serialize};

use super::{Claim, CsrId, CsrRow, JoinStep, NodeId, Span, Status, Step, Time, When};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NodeView {
    pub id: NodeId,
    pub name: String,
    pub status: Status,
    /// "Fine, after a manual approval"
    pub headline: String,
    pub machine: Option<String>,
    pub steps: Vec<JoinStep>,
    /// Why it has this status. `None` for a node to which nothing happened.
    pub explanation: Option<Claim>,
    pub next_steps: Vec<Step>,
    /// The request that decides the status.
    pub csr: Option<CsrId>,
    pub clock: Option<Span>,
    pub gathered: Option<Time>,
    /// Approver, Machine, Host, Client, Serving; those with nothing to show are left out.
    pub lanes: Vec<Lane>,
    /// Oldest first; those without a time come last.
    pub events: Vec<EventView>,
    /// Oldest first.
    pub csrs: Vec<CsrRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EventView {
    pub when: Option<When>,
    pub kind: MarkKind,
    pub claim: Claim,
    pub csr: Option<CsrId>,
    /// The repeated requests that this row stands for, shown when it is expanded.
    pub folded: Vec<EventView>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lane {
    pub label: String,
    pub marks: Vec<EventMark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EventMark {
    pub when: When,
    pub kind: MarkKind,
    /// Its index in [`NodeView::events`].
    pub event: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::EnumIter)]
pub enum MarkKind {
    /// A Machine or Node was created.
    Created,
    /// A step of joining.
    Reached,
    Stopped,
    Linked,
    /// A Machine's addresses changed.
    Changed,
    /// Any other write or deletion that an audit log shows.
    Written,
    Requested,
    /// A request stayed pending: a span that ends at the gather.
    Pending,
    Refused,
    Approved,
    ApprovedByHand,
    /// Denied, rejected by the signer, or a failed write.
    Failed,
    /// One of two approvers wrote too late, which harms nothing.
    Raced,
    /// A certificate's end of validity.
    Expires,
    /// The approver's log covers this span.
    Logged,
    /// No log covers this span. Drawn hatched.
    NoLog,
    Restarted,
    /// One of several gathers was taken.
    Gathered,
    /// The approver could not work.
    Outage,
}

impl MarkKind {
    /// Whether it is drawn as a bar alone, with no glyph.
    pub fn is_span(self) -> bool {
        matches!(self, Self::Pending | Self::Logged | Self::NoLog | Self::Outage)
    }

    /// For a legend.
    pub fn word(self) -> &'static str {
        match self {
            Self::Created => "created",
            Self::Reached => "step reached",
            Self::Stopped => "stopped here",
            Self::Linked => "node linked",
            Self::Changed => "addresses changed",
            Self::Written => "written or deleted",
            Self::Requested => "requested",
            Self::Raced => "lost a race",
            Self::Pending => "pending",
            Self::Refused => "refused",
            Self::Approved => "approved",
            Self::ApprovedByHand => "approved by hand",
            Self::Failed => "denied or failed",
            Self::Expires => "certificate expires",
            Self::Logged => "approver log",
            Self::NoLog => "no log",
            Self::Restarted => "approver started",
            Self::Gathered => "gathered",
            Self::Outage => "approver could not work",
        }
    }
}
