//! The replay against what the real approver decided.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{BufRead, BufReader};

use flate2::read::GzDecoder;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Case, Settings, analyse, assert_none, in_repository, reading_of};
use crate::approval::{Decision, decide};
use crate::diagnosis::{Analysis, CsrId, Scope, Selection, Upgrade};
use crate::evidence::Release;
use crate::history::Scenario;

/// The minor releases that the file leaves out, each with the one that gave the same results.
const TWINS: [(u8, u8); 10] =
    [(3, 7), (4, 7), (6, 7), (8, 9), (11, 12), (14, 15), (17, 18), (19, 18), (20, 22), (21, 22)];

#[derive(Deserialize)]
struct Recorded {
    id: String,
    now: String,
    csr: String,
    objects: Vec<Value>,
    expect: BTreeMap<String, Look>,
}

#[derive(Debug, PartialEq, Deserialize)]
struct Look {
    verdict: String,
    rule: String,
    retried: bool,
}

impl From<Decision> for Look {
    fn from(Decision { verdict, rule, retried }: Decision) -> Self {
        let verdict = json!(verdict).as_str().unwrap().to_owned();
        Self { verdict, rule: rule.map_or("", Into::into).to_owned(), retried }
    }
}

fn verified() -> impl Iterator<Item = Release> {
    Release::all().filter(|release| *release <= Release::LAST_VERIFIED)
}

fn corpus() -> Vec<Recorded> {
    let file = File::open(in_repository("tests/oracle/cases.jsonl.gz")).unwrap();
    let lines = BufReader::new(GzDecoder::new(file)).lines();
    lines.map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect()
}

impl Recorded {
    fn case(&self, release: Release) -> (Case, CsrId) {
        let list = json!({"apiVersion": "v1", "kind": "List", "items": self.objects});
        let reading = reading_of(&[("objects.json".to_owned(), list.to_string().into())]);
        let settings = Settings {
            release: Some(release),
            at: self.now.parse().ok(),
            assume_complete: true,
            back_on: None,
        };
        let case = analyse(reading, settings);
        let id = case.analysis.csrs().find(|csr| *csr.facts.name == self.csr).unwrap().id;
        (case, id)
    }

    fn on(&self, release: Release) -> &Look {
        let twin = TWINS.iter().find(|(minor, _)| *minor == release.minor);
        &self.expect[&twin.map_or(release, |(_, twin)| Release::v4(*twin)).to_string()]
    }

    fn miss(&self, analysis: &Analysis, id: CsrId, release: Release) -> Option<String> {
        let expected = self.on(release);
        let moment = analysis.history.moment(&Scenario { release: Some(release), ..Scenario::default() });
        let csr = analysis.csr(id).unwrap().object().unwrap();
        let found = Look::from(decide(moment.rules, csr, &analysis.history.world(&moment, csr)));
        (found != *expected).then(|| format!("{} on {release}: {found:?}, not {expected:?}", self.id))
    }
}

#[test]
fn every_release_decides_as_the_real_approver_did() {
    let corpus = corpus();
    assert_eq!(corpus.iter().map(|recorded| recorded.expect.len()).sum::<usize>(), 7560);
    assert_none(corpus.iter().flat_map(|recorded| {
        let (case, id) = recorded.case(Release::LAST_VERIFIED);
        verified().filter_map(move |release| recorded.miss(&case.analysis, id, release))
    }));
}

/// There are no recorded decisions of 5.0, so this holds it to what its pull requests say of the change.
#[test]
fn release_5_0_differs_from_4_22_only_in_how_it_judges_serving_requests() {
    let mut changes = BTreeSet::new();
    for recorded in corpus() {
        let (case, id) = recorded.case(Release::v5(0));
        let (csr, present) = (case.analysis.csr(id).unwrap().object().unwrap(), &case.analysis.present);
        let look = Look::from(decide(present.rules, csr, &case.analysis.history.world(present, csr)));
        let before = recorded.on(Release::LAST_VERIFIED);
        if look != *before {
            changes.insert(format!(
                "{} > {}{}",
                before.rule,
                look.rule,
                if look.retried { ", retried" } else { "" }
            ));
        }
    }
    let expected = [
        // HostSubnets are not read.
        "egress-approved > serving-ip-mismatch",
        "egress-approved > serving-no-machine, retried",
        // A node with a Machine is judged by it alone.
        "renewal-approved > serving-approved",
        "renewal-approved > serving-ip-mismatch",
        // A mismatch is no longer retried.
        "serving-dns-mismatch > serving-dns-mismatch",
        "serving-ip-mismatch > serving-ip-mismatch",
    ];
    assert_eq!(changes.into_iter().collect::<Vec<_>>(), expected);
}

#[test]
fn an_upgrade_is_advised_to_the_first_release_that_approves() {
    let (from, mut advised) = (Release::v4(7), 0);
    for recorded in corpus().iter().filter(|recorded| recorded.on(from).verdict == "refuse") {
        let (case, id) = recorded.case(from);
        if let Some(Upgrade::FixedIn(release)) = case.analysis.csr(id).unwrap().upgrade() {
            let first = verified().find(|later| *later > from && recorded.on(*later).verdict == "approve");
            assert_eq!(verified().find(|known| *known == release), first, "{}", recorded.id);
            advised += 1;
        }
    }
    assert!(advised > 10, "{advised}");
}

#[test]
fn redaction_keeps_every_verdict() {
    let (mut random, releases) = (fastrand::Rng::with_seed(6), verified().collect::<Vec<_>>());
    assert_none(corpus().iter().flat_map(|recorded| {
        let release = *random.choice(&releases).unwrap();
        let (case, id) = recorded.case(release);
        let node = case.node_named(case.analysis.csr(id).unwrap().node_name());
        let scope = node.filter(|_| random.bool()).map_or(Scope::Everything, Scope::Node);
        let link = match case.package(scope, true, Selection::Csr(id)) {
            Ok(package) => package.link(""),
            Err(error) => return vec![format!("{} on {release}: {error}", recorded.id)],
        };
        let mut copy = Case::with(case.analysis.history.settings);
        let Ok(Selection::Csr(id)) = copy.open_shared(link.as_bytes()) else { panic!("{}", recorded.id) };
        // A share of one node carries the pending count of its own release only.
        let checked = if scope == Scope::Everything { &releases[..] } else { &[release] };
        checked.iter().filter_map(|release| recorded.miss(&copy.analysis, id, *release)).collect()
    }));
}
