//! Who asked a machine-config-server for its Ignition configuration, and with what result.

use std::collections::HashMap;
use std::net::IpAddr;

use super::line::ControllerLine;
use crate::evidence::{
    ConfigAnswer, ConfigRequests, ConfigServerLog, ConfigServerRun, Duration, Fact, Stamp,
};
use crate::ingest::findings::Findings;
use crate::ingest::log::Header;
use crate::ingest::provider_error::quote;
use crate::ingest::text::first_line;

const REQUESTED: &str = " requested by ";
const FAILED: &str = "couldn't get config for req";
/// A load balancer's probes fail the handshake too, but send no alert.
const ALERT: &str = ": remote error: tls: ";
const START: &str = "Launching server on :22623";
pub const REQUESTS: [&str; 1] = [REQUESTED];
pub const OTHER_LINES: [&str; 3] = [FAILED, ALERT, START];
/// Ignition asks again within 5 seconds, and one server gets only some of those requests.
const LONGEST_PAUSE: Duration = Duration::from_minutes(5);
/// An error follows its request at once, but so many other requests may come between.
const CONCURRENT_REQUESTS: usize = 8;

/// From the path of a log in a must-gather: `pods/POD/CONTAINER/CONTAINER/logs/current.log`.
pub fn run(text: &str, path: &str) -> Option<ConfigServerRun> {
    let mut segments = path.rsplit(['/', '\\']);
    let is_current = match segments.next()? {
        "current.log" => true,
        "previous.log" => false,
        _ => return None,
    };
    let (header, _) = Header::split(first_line(text))?;
    let pod = segments.nth(3)?.to_owned();
    Some(ConfigServerRun { pod, is_current, begins: header.stamp, shows_start: text.contains(START) })
}

pub fn read<'a>(
    lines: impl Iterator<Item = ControllerLine<'a>>,
    run: Option<ConfigServerRun>,
    out: &mut Findings,
) {
    let mut each: Vec<IgnitionRequest> = Vec::new();
    // Any Go server logs a failed handshake in these words.
    let mut is_server = run.is_some();
    for line in lines {
        if let Some((_, rest)) = line.message.split_once(FAILED) {
            let mut recent = each.iter_mut().rev().take(CONCURRENT_REQUESTS);
            if let Some(request) = recent.find(|request| request.may_fail_at(line.stamp)) {
                let error = rest.split_once("error: ").and_then(|(_, error)| quote(error));
                // The bootstrap host turns every worker away, until the control plane takes over.
                request.counts &= !rest.contains("refusing to serve bootstrap");
                (request.answer, request.line) = (ConfigAnswer::Failed(error), line.number);
            }
        } else if let Some(request) = IgnitionRequest::parse(&line) {
            is_server |= request.answer == ConfigAnswer::NoError;
            each.push(request);
        }
    }
    let requests = fold(each.into_iter().filter(|request| request.counts));
    if is_server && (run.is_some() || !requests.is_empty()) {
        let log = ConfigServerLog { source: out.path.clone(), run, requests, servers: None };
        out.add(Fact::ConfigServerLog(Box::new(log)));
    }
}

struct IgnitionRequest {
    address: IpAddr,
    /// It is Ignition's, and not that of a person with curl.
    counts: bool,
    answer: ConfigAnswer,
    stamp: Stamp,
    line: u32,
}

impl IgnitionRequest {
    /// `Pool worker requested by IP:PORT`, or from 4.6 `… requested by address:"IP:PORT" User-Agent:"AGENT"`.
    fn parse(line: &ControllerLine) -> Option<Self> {
        let (peer, answer) = match line.message.split_once(REQUESTED) {
            Some((before, peer)) => (before.contains("Pool ").then_some(peer)?, ConfigAnswer::NoError),
            None => {
                let (before, _) =
                    line.message.split_once(ALERT).filter(|(_, alert)| alert.contains("certificate"))?;
                (before.split_once("TLS handshake error from ")?.1, ConfigAnswer::NotTrusted)
            }
        };
        let endpoint =
            peer.trim_start_matches("address:").split(['"', '\\', ' ']).find(|part| !part.is_empty())?;
        let (host, _port) = endpoint.rsplit_once(':')?;
        let address: IpAddr = host.trim_matches(['[', ']']).split('%').next()?.parse().ok()?;
        let is_of_ignition =
            peer.split_once("User-Agent:").is_none_or(|(_, agent)| agent.contains("Ignition/"));
        Some(Self {
            address: address.to_canonical(),
            counts: is_of_ignition,
            answer,
            stamp: line.stamp,
            line: line.number,
        })
    }

    fn may_fail_at(&self, stamp: Stamp) -> bool {
        self.answer == ConfigAnswer::NoError && is_soon_after(self.stamp, stamp)
    }
}

fn is_soon_after(earlier: Stamp, later: Stamp) -> bool {
    later.since(earlier).is_none_or(|pause| pause.abs() <= LONGEST_PAUSE)
}

fn fold(each: impl Iterator<Item = IgnitionRequest>) -> Vec<ConfigRequests> {
    let (mut folded, mut latest) = (Vec::<ConfigRequests>::new(), HashMap::<IpAddr, usize>::new());
    for IgnitionRequest { address, answer, stamp, line, .. } in each {
        let goes_on = |run: &&mut ConfigRequests| {
            std::mem::discriminant(&run.answer) == std::mem::discriminant(&answer)
                && is_soon_after(run.last, stamp)
        };
        if let Some(run) = latest.get(&address).and_then(|at| folded.get_mut(*at)).filter(goes_on) {
            (run.answer, run.last, run.count, run.line) = (answer, stamp, run.count.saturating_add(1), line);
        } else {
            latest.insert(address, folded.len());
            let address = address.to_string();
            folded.push(ConfigRequests {
                address,
                answer,
                first: stamp,
                last: stamp,
                count: 1,
                line,
                is_of_machine: false,
            });
        }
    }
    folded
}
