//! Format 1: these structs in postcard's encoding, which has no field names. Never add, remove or
//! reorder a field, a variant or a table entry here: that needs a new version.

mod files;
mod pack;
mod tables;
mod unpack;

use serde::{Deserialize, Serialize};

pub use pack::pack;
pub use unpack::unpack;

pub const VERSION: u32 = 1;

/// A place in [`tables::VOCABULARY`], followed by the payload's own texts.
type Text = u32;
/// A place in one of the other tables.
type Choice = u8;
/// Seconds before [`Payload::epoch`].
type Ago = i64;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Payload {
    /// Every text, one after another, and the length in bytes of each.
    text: String,
    text_lengths: Vec<u32>,
    /// Seconds since 1970.
    epoch: i64,
    sender_version: Text,
    redacted: bool,
    view: View,
    scenario: Scenario,
    /// The topics that were collected in full.
    listed: Vec<Choice>,
    cluster: Vec<ClusterFact>,
    machines: Vec<Machine>,
    nodes: Vec<Node>,
    egress: Vec<Egress>,
    /// What CSRs have in common, so that a kubelet's repeated requests cost little.
    shapes: Vec<Shape>,
    csrs: Vec<Csr>,
    /// The sender's cause for each CSR that only a log names.
    logged_causes: Vec<(Text, Text)>,
    /// The unit of log times, in microseconds.
    tick: u32,
    year_guessed: bool,
    logs: Vec<Log>,
    /// A path and a message.
    problems: Vec<(Text, Text)>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
enum View {
    #[default]
    Overview,
    Node(Text),
    Csr(Text),
}

#[derive(Debug, Default, Serialize, Deserialize)]
struct Scenario {
    release: Option<(u8, u8)>,
    at: Option<Ago>,
    /// Each with its node.
    assumptions: Vec<(Text, Assumption)>,
}

#[derive(Debug, Serialize, Deserialize)]
enum Assumption {
    MachineLists(Text),
    MachineLinked,
    MachineUnlinked,
    NodeDeleted,
    CertificateHeld,
}

#[derive(Debug, Serialize, Deserialize)]
enum ClusterFact {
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
type Addresses = Option<Vec<(Choice, Text)>>;

#[derive(Debug, Serialize, Deserialize)]
struct Machine {
    api: Choice,
    form: Choice,
    namespace: Text,
    name: Text,
    created: Option<Ago>,
    addresses: Addresses,
    /// The outer `None` is "not shown".
    node: Option<Option<Text>>,
    phase: Option<Text>,
    deleting: bool,
    updated: Option<Ago>,
    linked: Option<Ago>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Node {
    form: Choice,
    name: Text,
    created: Option<Ago>,
    addresses: Addresses,
    control_plane: bool,
    windows: bool,
    ready: Option<bool>,
    machine: Option<Text>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Egress {
    form: Choice,
    node: Text,
    is_host_subnet: bool,
    ips: Vec<Text>,
    cidrs: Vec<Text>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Shape {
    form: Choice,
    signer: Option<Text>,
    requester: Option<Text>,
    groups: Option<Vec<Text>>,
    usages: Option<Vec<Text>>,
    request: Request,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
enum Request {
    NotShown,
    Malformed(Text),
    Decoded { subject: Option<Subject>, names: Names, key_type: Option<Text> },
}

/// A common name and the organizations.
type Subject = (Text, Vec<Text>);
/// DNS names, IP addresses, email addresses and URIs.
type Names = [Vec<Text>; 4];

#[derive(Debug, Serialize, Deserialize)]
struct Csr {
    name: Text,
    shape: u32,
    created: Option<Ago>,
    age_seconds: Option<i64>,
    status: Option<Status>,
    /// The sender's.
    cause: Text,
}

#[derive(Debug, Serialize, Deserialize)]
struct Status {
    conditions: Vec<Condition>,
    issued: Option<bool>,
    certificate: Option<Certificate>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Condition {
    kind: Choice,
    reason: Text,
    message: Text,
    updated: Option<Ago>,
    transitioned: Option<Ago>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Certificate {
    /// `None` when they are the request's.
    identity: Option<(Subject, Names)>,
    issuer: Text,
    validity: (Ago, Ago),
    may_serve: bool,
    /// The chains that the sender verified: when each is valid, and whether it needs an intermediate.
    anchors: Option<Vec<(Ago, Ago, bool)>>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Log {
    path: Text,
    actor: Choice,
    excerpt: bool,
    unknown_lines: u32,
    /// Its first and last time, in ticks after the epoch.
    span: Option<(i64, i64)>,
    /// One entry for each line in each of these. Columns compress better than rows.
    messages: Vec<Message>,
    /// The CSR that it names, less the one that was named before. 0 if it names none.
    csr_steps: Vec<i64>,
    /// Its number, less that of the line before.
    line_steps: Vec<i64>,
    /// Its time in ticks, less that of the last timed line, or less the epoch.
    time_steps: Vec<Option<i64>>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Message {
    severity: Option<char>,
    host: Option<Text>,
    folded: u32,
    /// A pattern's code with the values of its slots, then the same for each reason inside it.
    /// The CSR's name is left out.
    patterns: Vec<(u16, Vec<Text>)>,
}

impl Payload {
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(self).unwrap_or_default()
    }

    /// Every text that is not public vocabulary. It ends early if the lengths are wrong.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.text_lengths.iter().scan(&*self.text, |rest, length| {
            let (text, after) = rest.split_at_checked(*length as usize)?;
            *rest = after;
            Some(text)
        })
    }
}
