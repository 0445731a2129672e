//! What journals, consoles and callers say of each host.

use serde::{Deserialize, Serialize};

use super::section::{Observed, Section};
use super::symptoms::{WireKubelet, redact_whereabouts};
use crate::evidence::{
    Duration, ErrorKind, Evidence, Fact, HostError, HostLog, LineKind, LineRun, LogPoint, NodeName,
    Observation, Progress, SourcePath, Trouble, Whereabouts,
};
use crate::share::part::Part;
use crate::share::pseudonyms::Pseudonyms;
use crate::share::wire::texts::{
    Ago, Read, Reader, Text, TextWriter, Variant, WireStamp, choice, each, pick,
};

// Links store a place in these lists, so a new entry goes at the end.
const PROGRESS: &[Progress] = &[
    Progress::IgnitionRan,
    Progress::IgnitionFetched,
    Progress::FirstBootBegan,
    Progress::ImagePulled,
    Progress::FirstBootDone,
    Progress::NameFound,
    Progress::RuntimeStarted,
    Progress::KubeletStarted,
    Progress::KubeletWrote,
    Progress::KubeletRan,
    Progress::SeeksNode,
    Progress::ApiReached,
    Progress::Asked,
    Progress::CertificateIssued,
    Progress::Registered,
    Progress::Ready,
];
const TROUBLES: &[Trouble] = &[
    Trouble::IgnitionFails,
    Trouble::ImagePullFails,
    Trouble::FirstBootFails,
    Trouble::NoHostName,
    Trouble::RuntimeFails,
    Trouble::ClientCertificateExpired,
    Trouble::StoredCertificateExpired,
    Trouble::BootstrapUnusable,
    Trouble::KubeletFails,
    Trouble::ApiUnreachable,
    Trouble::ApiNotTrusted,
    Trouble::ApiCertificateNotYetValid,
    Trouble::ApiCertificateExpired,
    Trouble::BootstrapRefused,
    Trouble::RequestFails,
    Trouble::CredentialRefused,
    Trouble::NamedLocalhost,
    Trouble::NameInvalid,
    Trouble::NameMismatch,
    Trouble::NetworkNotReady,
    Trouble::ServingCertificateRejected,
    Trouble::NoNodeAddress,
];
const ERROR_KINDS: &[ErrorKind] = &[
    ErrorKind::CannotResolve,
    ErrorKind::ConnectionRefused,
    ErrorKind::NoRoute,
    ErrorKind::TimedOut,
    ErrorKind::ConnectionClosed,
    ErrorKind::Proxy,
    ErrorKind::UnknownAuthority,
    ErrorKind::WrongName,
    ErrorKind::NoIpSans,
    ErrorKind::NotYetValid,
    ErrorKind::Expired,
    ErrorKind::ExpiredOrNotYetValid,
    ErrorKind::Unauthorized,
    ErrorKind::Forbidden,
    ErrorKind::ServerError,
    ErrorKind::Missing,
    ErrorKind::BadConfiguration,
    ErrorKind::CgroupsNotReady,
    ErrorKind::NoCertificateYet,
    ErrorKind::DependencyFailed,
    ErrorKind::Stopped,
];

pub struct HostLogs;

#[derive(Serialize, Deserialize)]
pub struct Wire {
    host: WireKubelet,
    first: WirePoint,
    last: WirePoint,
    is_whole: bool,
    runs: Vec<WireRun>,
}

#[derive(Serialize, Deserialize)]
struct WireRun {
    kind: WireKind,
    first: WirePoint,
    last: WirePoint,
    count: u32,
}

#[derive(Serialize, Deserialize)]
enum WireKind {
    Progress(Variant),
    Trouble(Variant, WireError),
}

#[derive(Serialize, Deserialize)]
struct WirePoint {
    order: u32,
    time: WireStamp,
    /// In seconds.
    uptime: Option<i64>,
}

#[derive(Serialize, Deserialize)]
struct WireError {
    kind: Option<Variant>,
    quote: Option<Text>,
    server: Option<Text>,
    port: Option<u16>,
    clock: Option<Ago>,
    boundary: Option<Ago>,
    used_name: Option<Text>,
    credential_name: Option<Text>,
    unit: Option<Text>,
    tries: Option<u32>,
    is_final: bool,
}

impl Section for HostLogs {
    const TAG: u8 = 16;
    type Item = HostLog;
    type Wire = Wire;

    fn observations(evidence: &Evidence) -> &[Observation<HostLog>] {
        &evidence.host_logs
    }

    fn fact(log: HostLog) -> Fact {
        Fact::HostLog(Box::new(log))
    }

    fn select(part: &Part) -> Observed<HostLog> {
        let texts = part.history().host_texts().iter();
        let wanted =
            texts.filter(|text| text.node.as_ref().map_or(part.is_whole(), |node| part.has_node(node)));
        let places = wanted.flat_map(|text| text.logs.iter().map(|place| (*place, text.node.clone())));
        let shared = |(place, node): (usize, Option<_>)| {
            let log = part.history().evidence.host_logs.get(place)?;
            // What tied it to its node may not be shared, or may not survive the new names.
            let tied = node.filter(|node: &NodeName| log.host != Whereabouts::Host(node.clone()));
            let host = tied.map_or_else(|| log.host.clone(), Whereabouts::Node);
            Some((log.snapshot, HostLog { host, source: SourcePath::default(), ..HostLog::clone(log) }))
        };
        places.filter_map(shared).collect()
    }

    fn redact(log: &HostLog, names: &mut Pseudonyms) -> HostLog {
        let host = redact_whereabouts(&log.host, names);
        let run = |run: &LineRun| LineRun {
            kind: run.kind,
            first: run.first,
            last: run.last,
            count: run.count,
            error: redact_error(&run.error, names),
        };
        let runs = log.runs.iter().map(run).collect();
        HostLog {
            source: SourcePath::default(),
            host,
            first: log.first,
            last: log.last,
            is_whole: log.is_whole,
            runs,
        }
    }

    fn encode(log: &HostLog, writer: &mut TextWriter) -> Wire {
        let run = |run: &LineRun| WireRun {
            kind: match run.kind {
                LineKind::Progress(progress) => WireKind::Progress(choice(PROGRESS, &progress)),
                LineKind::Trouble(trouble) => {
                    WireKind::Trouble(choice(TROUBLES, &trouble), WireError::new(&run.error, writer))
                }
            },
            first: WirePoint::new(run.first, writer),
            last: WirePoint::new(run.last, writer),
            count: run.count,
        };
        Wire {
            runs: log.runs.iter().map(run).collect(),
            host: WireKubelet::new(&log.host, writer),
            first: WirePoint::new(log.first, writer),
            last: WirePoint::new(log.last, writer),
            is_whole: log.is_whole,
        }
    }

    fn decode(wire: &Wire, reader: &Reader) -> Read<HostLog> {
        reader.reserve(wire.runs.len())?;
        let run = |run: &WireRun| {
            let (kind, error) = match &run.kind {
                WireKind::Progress(progress) => {
                    (LineKind::Progress(pick(PROGRESS, *progress)?), HostError::default())
                }
                WireKind::Trouble(trouble, error) => {
                    (LineKind::Trouble(pick(TROUBLES, *trouble)?), error.decode(reader)?)
                }
            };
            Ok(LineRun {
                kind,
                first: run.first.decode(reader),
                last: run.last.decode(reader),
                count: run.count,
                error,
            })
        };
        Ok(HostLog {
            source: SourcePath::default(),
            host: wire.host.decode(reader)?,
            first: wire.first.decode(reader),
            last: wire.last.decode(reader),
            is_whole: wire.is_whole,
            runs: each(&wire.runs, run)?,
        })
    }
}

fn redact_error(error: &HostError, names: &mut Pseudonyms) -> HostError {
    HostError {
        kind: error.kind,
        quote: None,
        server: error.server.as_deref().map(|server| names.name(server)),
        port: error.port,
        clock: error.clock,
        boundary: error.boundary,
        used_name: error.used_name.as_deref().map(|name| names.name(name)),
        credential_name: error.credential_name.as_deref().map(|name| names.name(name)),
        // It is one of the few that the reader knows by name.
        unit: error.unit.clone(),
        tries: error.tries,
        is_final: error.is_final,
    }
}

impl WirePoint {
    fn new(point: LogPoint, writer: &TextWriter) -> Self {
        Self {
            order: point.order,
            time: writer.stamp(point.stamp),
            uptime: point.uptime.map(Duration::seconds),
        }
    }

    fn decode(&self, reader: &Reader) -> LogPoint {
        let (stamp, uptime) = (reader.stamp(self.time), self.uptime.map(Duration::from_seconds));
        LogPoint { line: 0, order: self.order, stamp, uptime }
    }
}

impl WireError {
    fn new(error: &HostError, writer: &mut TextWriter) -> Self {
        Self {
            kind: error.kind.map(|kind| choice(ERROR_KINDS, &kind)),
            quote: writer.maybe(error.quote.as_deref()),
            server: writer.maybe(error.server.as_deref()),
            port: error.port,
            clock: writer.when(error.clock),
            boundary: writer.when(error.boundary),
            used_name: writer.maybe(error.used_name.as_deref()),
            credential_name: writer.maybe(error.credential_name.as_deref()),
            unit: writer.maybe(error.unit.as_deref()),
            tries: error.tries,
            is_final: error.is_final,
        }
    }

    fn decode(&self, reader: &Reader) -> Read<HostError> {
        Ok(HostError {
            kind: self.kind.map(|kind| pick(ERROR_KINDS, kind)).transpose()?,
            quote: reader.maybe(self.quote)?,
            server: reader.maybe(self.server)?,
            port: self.port,
            clock: reader.when(self.clock),
            boundary: reader.when(self.boundary),
            used_name: reader.maybe(self.used_name)?,
            credential_name: reader.maybe(self.credential_name)?,
            unit: reader.maybe(self.unit)?,
            tries: self.tries,
            is_final: self.is_final,
        })
    }
}
