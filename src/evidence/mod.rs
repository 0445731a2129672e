//! Facts read from the input. They are the only state: everything else is computed from them.

mod approver;
mod assemble;
mod audit;
mod certificate;
mod cluster;
mod controllers;
mod coverage;
mod csr;
mod decoded;
mod endpoint;
mod expiry;
mod host_log;
mod inventory;
mod log;
mod machine;
mod names;
mod outline;
mod provisioning;
mod release;
mod rule;
mod signature;
mod snapshot;
mod source;
mod stamp;
mod symptom;
mod text;
mod time;
mod topology;

pub use approver::{ApproverFact, ApproverId, HostRecord, Installation, RequestExtras, Ruling, RulingKind};
pub use assemble::{Evidence, Fact, Reading};
pub use audit::{
    AuditAction, AuditEvent, AuditLog, AuditOutcome, Body, Caller, Override, Overrides, UserAgent, Written,
};
pub use certificate::{AltNames, Anchor, Certificate, Request, RequestDetails, Subject};
pub use cluster::{
    ApproverDeployment, ApproverPod, ClusterFact, ContainerState, Excerpt, VersionEntry, VersionSource,
};
pub use controllers::{
    BareMetalHost, ConfigAnswer, ConfigRequests, ConfigServerLog, ConfigServerRun, ControllerError,
    ControllerTask,
};
pub use coverage::{Coverage, Extent, Known, Topic};
pub use csr::{Condition, ConditionKind, Csr, CsrStatus, RequestBody};
pub use decoded::{Decoded, Issue, KubeletUse, hex};
pub use endpoint::Endpoint;
pub use expiry::{Expiry, Purpose};
pub use host_log::{ErrorKind, HostError, HostLog, LineKind, LineRun, LogPoint, Progress, Trouble};
pub use inventory::{ExpectedHost, Inventory};
pub use log::{Actor, ApiCall, ApiFault, Fit, Log, LogEvent, Meaning, Pattern, Slot, Statement, fault};
pub use machine::{Address, AddressKind, Egress, EgressKind, Machine, MachineApi, Node};
pub use names::{CsrName, MachineName, NodeName, SourcePath, identity};
pub use outline::Outline;
pub use provisioning::{
    ProviderError, ProviderErrorKind, Provisioning, Readiness, ReadyStatus, StatusError, StatusField,
};
pub use release::Release;
pub use rule::{Group, Rule};
pub use signature::{PublicKey, Signature, SignatureAlgorithm};
pub use snapshot::{Observation, Snapshot, SnapshotId};
pub use source::{Form, Origin, Problem, Source, SourceUse, Sourced};
pub use stamp::Stamp;
pub use symptom::{Symptom, SymptomKind, Whereabouts};
pub use text::{Packed, SourceText, lines_with_ends};
pub use time::{Duration, Span, Time};
pub use topology::{Distribution, TopologySign};
