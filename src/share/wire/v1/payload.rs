//! Format 1: these structs in postcard's encoding, which has no field names. Never change them.

use serde::Deserialize;

use crate::share::sections::addresses;
use crate::share::sections::certificates::{WireNames, WireSubject};
use crate::share::sections::csrs::WireRequest;
use crate::share::sections::logs::Message;
use crate::share::wire::screen::Screen;
use crate::share::wire::texts::{Ago, Text, Texts, Variant};

#[derive(Deserialize)]
pub struct PayloadV1 {
    pub texts: Texts,
    pub sender_version: Text,
    pub redacted: bool,
    pub screen: Screen,
    /// The topics that were collected in full.
    pub listed: Vec<Variant>,
    pub cluster: Vec<ClusterFactV1>,
    pub machines: Vec<MachineV1>,
    pub nodes: Vec<NodeV1>,
    pub egress: Vec<EgressV1>,
    /// What CSRs have in common, so that a kubelet's repeated requests cost little.
    pub shapes: Vec<Shape>,
    pub csrs: Vec<CsrV1>,
    /// The sender's cause for each CSR that only a log names.
    pub logged_causes: Vec<(Text, Text)>,
    /// The unit of log times, in microseconds.
    pub tick: u32,
    pub year_guessed: bool,
    pub logs: Vec<LogV1>,
    /// A path and a message.
    pub problems: Vec<(Text, Text)>,
}

#[derive(Deserialize)]
pub enum ClusterFactV1 {
    Name(Text),
    Platform(Text),
    Hosted,
    Version {
        source: Variant,
        version: Text,
    },
    /// Each version, with its start and its completion.
    History(Vec<(Text, Option<Ago>, Option<Ago>)>),
    Gathered(Ago, Ago),
    NetworkType(Text),
    KubeletCa {
        usable: bool,
    },
    Config {
        client_flow_disabled: bool,
    },
    Deployment {
        api: Variant,
        replicas: u32,
    },
    Pod {
        api: Variant,
        restarts: u32,
        stopped: Option<Text>,
        since: Option<Ago>,
    },
    WindowsInstances {
        addresses: Vec<Text>,
        malformed: bool,
    },
    Obfuscated,
    MixedClusters,
    NotOpenShift,
    Wording {
        oldest: u8,
        newest: u8,
        renewal_decides_alone: bool,
    },
    LastSeen(Ago),
    Excerpt {
        nodes: Vec<Text>,
        complete: Vec<Variant>,
        pending: u32,
        machines: u32,
        all_nodes: u32,
    },
}

#[derive(Deserialize)]
pub struct MachineV1 {
    pub api: Variant,
    pub form: Variant,
    pub namespace: Text,
    pub name: Text,
    pub created: Option<Ago>,
    pub addresses: addresses::Wire,
    /// The outer `None` is "not shown".
    pub node: Option<Option<Text>>,
    pub phase: Option<Text>,
    pub deleting: bool,
    pub updated: Option<Ago>,
    pub linked: Option<Ago>,
}

#[derive(Deserialize)]
pub struct NodeV1 {
    pub form: Variant,
    pub name: Text,
    pub created: Option<Ago>,
    pub addresses: addresses::Wire,
    pub control_plane: bool,
    pub windows: bool,
    pub ready: Option<bool>,
    pub machine: Option<Text>,
}

#[derive(Deserialize)]
pub struct EgressV1 {
    pub form: Variant,
    pub node: Text,
    pub is_host_subnet: bool,
    pub ips: Vec<Text>,
    pub cidrs: Vec<Text>,
}

#[derive(Deserialize)]
pub struct Shape {
    pub form: Variant,
    pub signer: Option<Text>,
    pub requester: Option<Text>,
    pub groups: Option<Vec<Text>>,
    pub usages: Option<Vec<Text>>,
    pub request: WireRequest,
}

#[derive(Deserialize)]
pub struct CsrV1 {
    pub name: Text,
    pub shape: u32,
    pub created: Option<Ago>,
    pub age_seconds: Option<i64>,
    pub status: Option<StatusV1>,
    /// The sender's.
    pub cause: Text,
}

#[derive(Deserialize)]
pub struct StatusV1 {
    pub conditions: Vec<ConditionV1>,
    pub issued: Option<bool>,
    pub certificate: Option<CertificateV1>,
}

#[derive(Deserialize)]
pub struct ConditionV1 {
    pub kind: Variant,
    pub reason: Text,
    pub message: Text,
    pub updated: Option<Ago>,
    pub transitioned: Option<Ago>,
}

#[derive(Deserialize)]
pub struct CertificateV1 {
    /// `None` when they are the request's.
    pub identity: Option<(WireSubject, WireNames)>,
    pub issuer: Text,
    pub validity: (Ago, Ago),
    pub may_serve: bool,
    /// The chains that the sender verified: when each is valid, and whether it needs an intermediate.
    pub anchors: Option<Vec<(Ago, Ago, bool)>>,
}

#[derive(Deserialize)]
pub struct LogV1 {
    pub path: Text,
    pub actor: Variant,
    pub excerpt: bool,
    pub unknown_lines: u32,
    /// Its first and last time, in ticks after the epoch.
    pub span: Option<(i64, i64)>,
    /// One entry for each line in each of these. Columns compress better than rows.
    pub messages: Vec<Message>,
    /// The CSR that it names, less the one that was named before. 0 if it names none.
    pub csr_steps: Vec<i64>,
    /// Its number, less that of the line before.
    pub line_steps: Vec<i64>,
    /// Its time in ticks, less that of the last timed line, or less the epoch.
    pub time_steps: Vec<Option<i64>>,
}
