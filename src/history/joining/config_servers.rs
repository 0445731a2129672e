//! Whether a Machine's host fetched its Ignition configuration, as far as the servers' logs can tell.

use std::collections::HashSet;
use std::net::IpAddr;

use itertools::Itertools;

use super::tables::{RequestsPlace, ServerCoverage};
use crate::evidence::{
    Address, ConfigAnswer, ConfigRequests, ConfigServerLog, ConfigServerRun, Duration, Form, Machine, Origin,
    Time, Topic,
};
use crate::history::tolerance::CLOCK_SKEW;
use crate::history::{History, Support, Supported, loose_ip};

/// A host that is served asks once, or twice where an installer boots it first.
const REQUESTS_OF_A_LOOP: u32 = 5;
/// Ignition asks again within 5 seconds. The rest is for clocks that differ.
const LOOP_HAS_ENDED: Duration = Duration::from_minutes(5);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ConfigFetch {
    Fetched(Option<Time>),
    /// With `NoError` it asks again and again, although no server logs why.
    GotNothing {
        address: String,
        answer: ConfigAnswer,
        last: Option<Time>,
    },
    /// The logs of all these servers cover its life, and show other Machines' addresses but not these.
    NeverAsked {
        servers: usize,
        addresses: Vec<String>,
    },
    CannotTell(FetchDoubt),
}

/// Why a missing line proves nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FetchDoubt {
    /// It has no address, or it is no host that would ask these servers now.
    NotExpected,
    /// No whole log of a server is in the latest gather.
    NoLogs,
    /// There are fewer logs than control plane hosts, or it is not shown how many those are.
    ServerMissing,
    /// A log begins after the Machine was made.
    LogsBeginLater,
    /// No line has a Machine's own address, so a proxy may show its own for all.
    AddressesHidden,
    /// A request came from an address of no Machine, which may be this host's.
    UnknownAddress,
}

impl History {
    pub fn config_fetch(&self, machine: &Machine) -> Supported<ConfigFetch> {
        self.logged_fetch(ips(machine.addresses.as_deref()), machine.created).unwrap_or_else(|| {
            match self.proof_of_silence(machine) {
                Ok(proof) => proof,
                Err(doubt) => {
                    Supported { value: ConfigFetch::CannotTell(doubt), support: Support::nothing() }
                }
            }
        })
    }

    /// How many machine-config-servers there are: one on each control plane host.
    pub fn config_servers(&self) -> Option<usize> {
        self.server_coverage().servers
    }

    /// The requests of other hosts that an answer can rest on, each with whether it is from a Machine's address.
    pub fn telling_config_requests(&self) -> Vec<(&ConfigRequests, bool)> {
        let coverage = self.server_coverage();
        let places = [(coverage.of_machine, true), (coverage.of_stranger, false)].into_iter();
        places
            .filter_map(|(place, is_of_machine)| Some((self.requests_at(place?)?.1, is_of_machine)))
            .collect()
    }

    /// The hosts that no Machine or Node stands for, as on a cluster without Machines, and that still get nothing.
    pub fn failing_fetches_of_unknown_hosts(&self) -> Vec<Supported<ConfigFetch>> {
        let of_machines = self.latest.machines.iter().map(|machine| machine.addresses.as_deref());
        let of_nodes = self.latest.nodes.iter().map(|node| node.addresses.as_deref());
        let known: HashSet<_> = of_machines.chain(of_nodes).flat_map(ips).collect();
        // A browser or a scanner breaks off a handshake too, and does not come back every few seconds.
        let is_of_ignition = |place: &RequestsPlace| {
            self.requests_at(*place).is_some_and(|(_, run)| {
                run.answer != ConfigAnswer::NotTrusted || run.count >= REQUESTS_OF_A_LOOP
            })
        };
        let asking = self.reports().requests.iter().filter(|(_, places)| places.iter().any(is_of_ignition));
        let unknown = asking.map(|(ip, _)| ip).filter(|ip| !known.contains(ip)).sorted();
        let still_fails = |fetch: &Supported<ConfigFetch>| match &fetch.value {
            // Many hosts behind one proxy look like one that loops.
            ConfigFetch::GotNothing { answer, last, .. } => {
                *answer != ConfigAnswer::NoError && !self.has_ended(*last)
            }
            _ => false,
        };
        unknown.filter_map(|ip| self.logged_fetch([*ip].into_iter(), None)).filter(still_fails).collect()
    }

    /// By the latest request from these addresses since the host was `created`.
    fn logged_fetch(
        &self,
        ips: impl Iterator<Item = IpAddr>,
        created: Option<Time>,
    ) -> Option<Supported<ConfigFetch>> {
        let places = ips.filter_map(|ip| self.reports().requests.get(&ip)).flatten();
        let own = places
            .filter_map(|place| self.requests_at(*place))
            .filter(|(_, run)| self.is_since(run, created));
        let own = own.sorted_by_key(|(_, run)| (self.dated(run.last), run.last)).collect_vec();
        let (log, latest) = *own.last()?;
        // The servers take turns, so one loop is in several logs.
        let is_of_same_loop = |run: &&ConfigRequests| {
            let pause = latest.last.time().zip(run.last.time()).map(|(latest, own)| (latest - own).abs());
            pause.is_none_or(|pause| pause <= LOOP_HAS_ENDED)
        };
        let recent = own.iter().map(|(_, run)| *run).filter(is_of_same_loop).collect_vec();
        let last = self.dated(latest.last);
        let count = recent.iter().fold(0, |count: u32, run| count.saturating_add(run.count));
        let has_error = |run: &&ConfigRequests| run.answer != ConfigAnswer::NoError;
        // A single request that no error follows ends a loop of errors.
        let loops = count >= REQUESTS_OF_A_LOOP && !recent.iter().any(has_error) && !self.has_ended(last);
        let value = if has_error(&latest) || loops {
            ConfigFetch::GotNothing { address: latest.address.clone(), answer: latest.answer.clone(), last }
        } else {
            ConfigFetch::Fetched(last)
        };
        let line = Support::line(origin(log, latest.line));
        let is_plain = last.is_some() && created.is_some() && !loops;
        Some(Supported { value, support: if is_plain { line } else { line.and(Support::inference()) } })
    }

    fn has_ended(&self, last_request: Option<Time>) -> bool {
        self.gather.zip(last_request).is_some_and(|(gather, last)| gather.start - last > LOOP_HAS_ENDED)
    }

    /// Addresses are reused.
    fn is_since(&self, run: &ConfigRequests, created: Option<Time>) -> bool {
        self.dated(run.last).zip(created).is_none_or(|(last, created)| last + CLOCK_SKEW >= created)
    }

    fn proof_of_silence(&self, machine: &Machine) -> Result<Supported<ConfigFetch>, FetchDoubt> {
        let addresses = ips(machine.addresses.as_deref()).map(|ip| ip.to_string()).collect_vec();
        let has_joined = machine.linked_node().is_some();
        let coverage = self.server_coverage();
        let covers = |(since, _): &(Option<Time>, Origin)| {
            since.zip(machine.created).is_some_and(|(since, created)| since <= created)
        };
        let stranger = coverage.of_stranger.and_then(|place| self.requests_at(place));
        if addresses.is_empty() || has_joined || machine.provisioning.windows || self.is_hosted() {
            return Err(FetchDoubt::NotExpected);
        } else if coverage.logs.is_empty() {
            return Err(FetchDoubt::NoLogs);
        } else if coverage.servers.is_none_or(|servers| coverage.logs.len() < servers) {
            return Err(FetchDoubt::ServerMissing);
        } else if !coverage.logs.iter().all(covers) {
            return Err(FetchDoubt::LogsBeginLater);
        }
        let (log, sibling) = coverage
            .of_machine
            .and_then(|place| self.requests_at(place))
            .ok_or(FetchDoubt::AddressesHidden)?;
        if stranger.is_some_and(|(_, run)| self.is_since(run, machine.created)) {
            return Err(FetchDoubt::UnknownAddress);
        }
        let lines = coverage.logs.iter().map(|(_, start)| start.clone()).chain([origin(log, sibling.line)]);
        let support = lines.map(Support::line).fold(Support::inference(), Support::and);
        Ok(Supported { value: ConfigFetch::NeverAsked { servers: coverage.logs.len(), addresses }, support })
    }

    fn server_coverage(&self) -> &ServerCoverage {
        self.server_coverage.get_or_init(|| {
            let requests = self
                .reports()
                .requests
                .iter()
                .flat_map(|(ip, places)| places.iter().map(move |at| (ip, *at)));
            let requests = requests.filter_map(|(ip, place)| Some((ip, place, self.requests_at(place)?.1)));
            let requests = requests.filter(|(_, _, run)| run.answer != ConfigAnswer::NotTrusted);
            let (own, strange): (Vec<_>, Vec<_>) =
                requests.partition(|(ip, _, run)| self.is_of_a_machine(**ip, run));
            let latest = |requests: Vec<(&IpAddr, RequestsPlace, &ConfigRequests)>| {
                let key =
                    |(_, place, run): &(_, RequestsPlace, &ConfigRequests)| (self.dated(run.last), *place);
                requests.into_iter().max_by_key(key).map(|(_, place, _)| place)
            };
            ServerCoverage {
                logs: self.unbroken_logs(),
                servers: self.count_servers(),
                of_machine: latest(own),
                of_stranger: latest(strange),
            }
        })
    }

    fn is_of_a_machine(&self, ip: IpAddr, run: &ConfigRequests) -> bool {
        let owns = |machine: &&Machine| {
            ips(machine.addresses.as_deref()).contains(&ip) && self.is_since(run, machine.created)
        };
        run.is_of_machine || self.machines_like([&*run.address]).iter().any(owns)
    }

    fn unbroken_logs(&self) -> Vec<(Option<Time>, Origin)> {
        let logs = self.evidence.config_server_logs.iter().filter(|log| {
            self.sequence.is_gather(log.snapshot) && !self.gathers.is_outdated(&self.sequence, log.snapshot)
        });
        let runs = logs.filter_map(|log| Some((log.run.as_ref()?, origin(log, 1))));
        let pods = runs.into_group_map_by(|(run, _)| &run.pod).into_iter().sorted_by_key(|(pod, _)| *pod);
        let unbroken = |runs: Vec<(&ConfigServerRun, Origin)>| {
            let current = runs.iter().find(|(run, _)| run.is_current)?;
            let previous = runs.iter().find(|(run, _)| !run.is_current && current.0.shows_start);
            let (run, start) = previous.unwrap_or(current);
            Some((self.dated(run.begins), start.clone()))
        };
        pods.filter_map(|(_, runs)| unbroken(runs)).collect()
    }

    fn count_servers(&self) -> Option<usize> {
        let of_nodes = self.latest.nodes.iter().filter(|node| node.control_plane).count();
        // A table shows no labels, and a count by names may miss a host.
        let machines = &self.latest.machines;
        let shows_roles = machines.iter().all(|machine| machine.form > Form::Row);
        let of_machines =
            machines.iter().filter(|machine| shows_roles && machine.provisioning.control_plane).count();
        let counted = [(Topic::Nodes, of_nodes), (Topic::Machines, of_machines)].into_iter();
        let counted = counted
            .filter(|(topic, count)| *count > 0 && self.excerpt().is_none() && self.is_complete(*topic, ""));
        let shared = self.evidence.config_server_logs.iter().find_map(|log| log.servers);
        counted.map(|(_, count)| count).next().or(shared)
    }
}

fn ips(addresses: Option<&[Address]>) -> impl Iterator<Item = IpAddr> {
    let ips = addresses.into_iter().flatten().filter(|address| address.kind.is_ip());
    ips.filter_map(|address| loose_ip(&address.value)).unique()
}

fn origin(log: &ConfigServerLog, line: u32) -> Origin {
    Origin { source: log.source.clone(), line }
}
