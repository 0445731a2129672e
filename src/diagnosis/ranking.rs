//! The one list of findings that every output reads: grouped by cause, the most important first.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;

use super::analysis::{Analysis, Diagnosed};
use super::cause::{Cause, Code};
use super::danger::Stage;
use super::finding::{About, Finding, FindingGroup, Witness};
use super::ids::NodeId;
use super::requests::facts::Kind;
use super::status::Status;
use super::verdict::CaseVerdict;

impl Analysis {
    /// Dangers come first, then what stops the whole cluster, then the rest by status and by size.
    pub fn groups(&self) -> &[FindingGroup] {
        self.groups.get_or_init(|| {
            let mut of_requests = self.request_findings();
            // An empty list of CSRs is no news beside a host that did not ask.
            let has_host_cause = self.host_findings().any(|finding| finding.code().is_fault());
            let of_cluster = self.cluster.iter().filter(|it| !has_host_cause || it.code() != Code::NoCsrSeen);
            let of_cluster = of_cluster.map(|finding| {
                self.cluster_group(
                    finding,
                    of_requests.remove(&(true, finding.code(), None)).unwrap_or_default(),
                )
            });
            let mut groups: Vec<_> = of_cluster.collect();
            groups.extend(of_requests.into_iter().map(|((_, code, _), csrs)| self.request_group(code, csrs)));
            groups.extend(self.host_groups());
            groups.extend(self.bursts().iter().map(|burst| self.group(burst.findings())));
            groups.extend(self.approver_changes().map(|finding| self.group(vec![finding])));
            groups.sort_by_key(|group| {
                let stops_cluster = group.is_about_cluster() && group.status.is_stuck();
                (!stops_cluster, group.status, Reverse(group.nodes.len()))
            });
            self.danger_groups().chain(groups).collect()
        })
    }

    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.groups().iter().flat_map(|group| &group.findings)
    }

    /// The request that a finding is about.
    pub fn csr_of(&self, finding: &Finding) -> Option<Diagnosed<'_>> {
        if let About::Request(id) = finding.about { self.csr(id) } else { None }
    }

    /// The node that a finding bears on. For a dangerous request that is its sender, whatever name it asks for.
    pub fn node_of(&self, finding: &Finding) -> Option<NodeId> {
        let name = match finding.about {
            About::Host(id) => return Some(id),
            About::UnnamedHost | About::Cluster => return None,
            About::Request(id) if finding.code() == Code::Dangerous => self.csr(id)?.facts.sender()?,
            About::Request(id) => self.csr(id)?.facts.node.as_deref()?,
        };
        Some(self.node_named(name)?.id)
    }

    fn group(&self, findings: Vec<Finding>) -> FindingGroup {
        FindingGroup {
            code: findings.first().map_or(Code::None, Finding::code),
            status: findings.iter().map(|finding| finding.status).min().unwrap_or(Status::Fine),
            nodes: findings.iter().filter_map(|finding| self.node_of(finding)).sorted().dedup().collect(),
            findings,
        }
    }

    fn danger_groups(&self) -> impl Iterator<Item = FindingGroup> {
        let at_stage = |stage| {
            let newest_first = self.dangerous(stage).rev();
            let findings = newest_first.map(|(csr, danger)| {
                Finding::new(Cause::Dangerous(stage), Witness::Request, danger.support.clone())
                    .concerning(About::Request(csr.id), Status::Blocked)
            });
            self.group(findings.collect())
        };
        [Stage::Issued, Stage::Pending].into_iter().map(at_stage).filter(|group| !group.findings.is_empty())
    }

    /// By whether they are still open, and by code: a stuck request is told apart from one that was only held up.
    /// Each check of another approver has a remedy of its own, and so a group.
    fn request_findings(&self) -> BTreeMap<(bool, Code, Option<&'static str>), Vec<Diagnosed<'_>>> {
        let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for csr in self.csrs() {
            let is_open = csr.status() != Status::Fine;
            if is_open && !csr.is_explained_by_host() || !is_open && csr.is_past_trouble() {
                let check = csr.finding().cause.other_check().filter(|_| csr.facts.leftover.is_none());
                let check = check.and_then(|check| Some(check.criterion?.id));
                groups.entry((is_open, csr.filed_under(), check)).or_default().push(csr);
            }
        }
        groups
    }

    fn request_group(&self, code: Code, mut csrs: Vec<Diagnosed>) -> FindingGroup {
        csrs.sort_by_key(|csr| {
            let (is_dangerous, is_nameless) = (csr.danger().is_some(), csr.facts.node.is_none());
            (csr.status(), is_dangerous, csr.finding().basis(), is_nameless, Reverse(csr.id))
        });
        let group = self.group(csrs.iter().map(|csr| csr.finding().clone()).collect());
        // What is not understood is not resolved.
        let at_best = if code == Code::InsufficientEvidence { Status::Unclear } else { Status::Fine };
        FindingGroup { code, status: group.status.min(at_best), ..group }
    }

    /// The cluster's finding, then those of the requests that it holds up, newest first.
    fn cluster_group(&self, finding: &Finding, held_up: Vec<Diagnosed>) -> FindingGroup {
        let mut finding = finding.clone();
        if finding.code() == Code::NoCsrSeen && self.verdict == CaseVerdict::Clear {
            finding.status = Status::Fine;
        }
        let held_up = held_up.iter().rev().map(|csr| csr.finding().clone());
        self.group([finding].into_iter().chain(held_up).collect())
    }

    /// Those of named hosts, then those of hosts that the input does not name.
    pub fn host_findings(&self) -> impl Iterator<Item = &Finding> {
        let named = self.nodes.iter().filter_map(|node| {
            // A dangerous request explains its sender better than a guess does.
            let is_guess = |finding: &Finding| !finding.code().is_fault() && finding.symptom.is_none();
            node.host_finding().filter(|finding| node.danger.is_none() || !is_guess(finding))
        });
        named.chain(&self.unnamed_hosts)
    }

    /// Hosts are told together if they stopped for the same reason, and are equally badly off.
    fn host_groups(&self) -> impl Iterator<Item = FindingGroup> {
        let mut groups: BTreeMap<_, Vec<Finding>> = BTreeMap::new();
        for finding in self.host_findings() {
            groups.entry((finding.code(), finding.status, finding.reason)).or_default().push(finding.clone());
        }
        groups.into_values().map(|findings| self.group(findings))
    }
}

impl Diagnosed<'_> {
    /// A leftover is filed as one, whatever left it behind.
    pub fn filed_under(self) -> Code {
        let is_leftover = self.facts.leftover.is_some() && self.code() != Code::NotANodeCsr;
        if is_leftover { Code::Superseded } else { self.code() }
    }

    /// That the input does not show why it is pending adds nothing to a cause on its host.
    fn is_explained_by_host(self) -> bool {
        let on_host = || self.analysis.node_named(self.facts.node.as_ref()?)?.host_finding();
        self.code() == Code::InsufficientEvidence
            && on_host().is_some_and(|it| it.code() == Code::BadHostName)
    }

    /// Whether it was held up or left behind. A dangerous certificate is nothing past, and has its own finding.
    fn is_past_trouble(self) -> bool {
        let waited_unexplained = self.got_through() && self.code() == Code::InsufficientEvidence;
        let was_held_up =
            (self.code().is_fault() || waited_unexplained) && self.facts.kind != Some(Kind::Other);
        (was_held_up || self.filed_under() == Code::Superseded) && self.open_danger().is_none()
    }
}
