//! Format 1: these structs in postcard's encoding, which has no field names. Never change them.

use serde::Deserialize;

use crate::share::wire::screen::Screen;
use crate::share::wire::texts::{Ago, Choice, Text, Texts};

#[derive(Deserialize)]
pub struct Payload {
    pub texts: Texts,
    pub sender_version: Text,
    pub redacted: bool,
    pub screen: Screen,
    /// The topics that were collected in full.
    pub listed: Vec<Choice>,
    pub cluster: Vec<ClusterFact>,
    pub machines: Vec<Machine>,
    pub nodes: Vec<Node>,
    pub egress: Vec<Egress>,
    /// What CSRs have in common, so that a kubelet's repeated requests cost little.
    pub shapes: Vec<Shape>,
    pub csrs: Vec<Csr>,
    /// The sender's cause for each CSR that only a log names.
    pub logged_causes: Vec<(Text, Text)>,
    /// The unit of log times, in microseconds.
    pub tick: u32,
    pub year_guessed: bool,
    pub logs: Vec<Log>,
    /// A path and a message.
    pub problems: Vec<(Text, Text)>,
}

#[derive(Deserialize)]
pub enum ClusterFact {
    Name(Text),
    Platform(Text),
    Hosted,
    Version {
        source: Choice,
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
        api: Choice,
        replicas: u32,
    },
    Pod {
        api: Choice,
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
        complete: Vec<Choice>,
        pending: u32,
        machines: u32,
        all_nodes: u32,
    },
}

/// Each address with its type.
pub type Addresses = Option<Vec<(Choice, Text)>>;

#[derive(Deserialize)]
pub struct Machine {
    pub api: Choice,
    pub form: Choice,
    pub namespace: Text,
    pub name: Text,
    pub created: Option<Ago>,
    pub addresses: Addresses,
    /// The outer `None` is "not shown".
    pub node: Option<Option<Text>>,
    pub phase: Option<Text>,
    pub deleting: bool,
    pub updated: Option<Ago>,
    pub linked: Option<Ago>,
}

#[derive(Deserialize)]
pub struct Node {
    pub form: Choice,
    pub name: Text,
    pub created: Option<Ago>,
    pub addresses: Addresses,
    pub control_plane: bool,
    pub windows: bool,
    pub ready: Option<bool>,
    pub machine: Option<Text>,
}

#[derive(Deserialize)]
pub struct Egress {
    pub form: Choice,
    pub node: Text,
    pub is_host_subnet: bool,
    pub ips: Vec<Text>,
    pub cidrs: Vec<Text>,
}

#[derive(Deserialize)]
pub struct Shape {
    pub form: Choice,
    pub signer: Option<Text>,
    pub requester: Option<Text>,
    pub groups: Option<Vec<Text>>,
    pub usages: Option<Vec<Text>>,
    pub request: Request,
}

#[derive(Deserialize)]
pub enum Request {
    NotShown,
    Malformed(Text),
    Decoded { subject: Option<Subject>, names: Names, key_type: Option<Text> },
}

/// A common name and the organizations.
pub type Subject = (Text, Vec<Text>);
/// DNS names, IP addresses, email addresses and URIs.
pub type Names = [Vec<Text>; 4];

#[derive(Deserialize)]
pub struct Csr {
    pub name: Text,
    pub shape: u32,
    pub created: Option<Ago>,
    pub age_seconds: Option<i64>,
    pub status: Option<Status>,
    /// The sender's.
    pub cause: Text,
}

#[derive(Deserialize)]
pub struct Status {
    pub conditions: Vec<Condition>,
    pub issued: Option<bool>,
    pub certificate: Option<Certificate>,
}

#[derive(Deserialize)]
pub struct Condition {
    pub kind: Choice,
    pub reason: Text,
    pub message: Text,
    pub updated: Option<Ago>,
    pub transitioned: Option<Ago>,
}

#[derive(Deserialize)]
pub struct Certificate {
    /// `None` when they are the request's.
    pub identity: Option<(Subject, Names)>,
    pub issuer: Text,
    pub validity: (Ago, Ago),
    pub may_serve: bool,
    /// The chains that the sender verified: when each is valid, and whether it needs an intermediate.
    pub anchors: Option<Vec<(Ago, Ago, bool)>>,
}

#[derive(Deserialize)]
pub struct Log {
    pub path: Text,
    pub actor: Choice,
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

#[derive(Deserialize)]
pub struct Message {
    pub severity: Option<char>,
    pub host: Option<Text>,
    pub folded: u32,
    /// A pattern's code with the values of its slots, then the same for each reason inside it.
    /// The CSR's name is left out.
    pub patterns: Vec<(u16, Vec<Text>)>,
}
