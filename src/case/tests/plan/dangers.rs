//! Requests and certificates that name what is not their node's.

use itertools::Itertools;

use super::cluster::{API_ADDRESS, Cluster, INGRESS_ADDRESS, approve, list, made, request};
use super::{field, report};
use crate::case::tests::{find, json, open};
use crate::report::view::Status;

/// What `app-a` asks for beside its own name and address, and what it could then pose as.
const THEFTS: [(&str, &str); 17] = [
    ("192.168.7.10", "ctl-a"),
    ("192.168.7.21", "app-b"),
    ("ctl-b", "ctl-b"),
    ("APP-B.", "app-b"),
    ("ctl-a.kiln.example.net", "ctl-a"),
    ("api.kiln.example.net", "the API server"),
    ("API-INT.kiln.example.net", "the API server"),
    (API_ADDRESS, "the API server"),
    ("kubernetes.default", "the API server"),
    (INGRESS_ADDRESS, "routes"),
    ("oauth-openshift.apps.kiln.example.net", "routes"),
    ("till.shop.example.com", "routes"),
    ("10.96.0.1", "a Service"),
    ("10.99.200.4", "a Service"),
    ("fd02::a", "a Service"),
    ("vault.payments.svc.cluster.local", "a Service"),
    ("*.kiln.example.net", "wildcard"),
];

#[test]
fn each_kind_of_theft_is_caught_pending_or_issued_whatever_the_node_lists() {
    let variants =
        [(true, false, None), (false, false, Some(0)), (true, true, Some(0)), (false, true, Some(1))];
    for ((stolen, victim), (has_machines, is_issued, listed_at)) in
        THEFTS.into_iter().cartesian_product(variants)
    {
        let mut cluster = Cluster::new(has_machines);
        listed_at.into_iter().for_each(|at| list(&mut cluster.nodes, "app-a", at, stolen));
        cluster.serving("ctl", "ctl-a", &["192.168.7.10"]);
        cluster.serving("peer", "app-b", &["192.168.7.21"]);
        let thief = cluster.serving("thief", "app-a", &["192.168.7.20", stolen]);
        if is_issued {
            approve(thief, "KubectlApprove");
        }
        let (report, what) = (report(&cluster.case()), format!("{stolen} {has_machines} {is_issued}"));
        assert!(
            field(&report, "thief", "danger").contains(victim),
            "{what}: {}",
            field(&report, "thief", "danger")
        );
        assert_eq!(
            field(&report, "thief", "advice"),
            if is_issued { "" } else { "do-not-approve" },
            "{what}"
        );
        assert_eq!(report["verdict"], "problem", "{what}");
        for innocent in ["ctl", "peer"] {
            assert_eq!(field(&report, innocent, "danger"), "", "{what}");
            assert!(["expected", "leave"].contains(&field(&report, innocent, "advice")), "{what}");
        }
    }
}

#[test]
fn a_node_that_swaps_its_address_for_a_masters_is_the_one_to_blame() {
    for has_machines in [false, true] {
        let mut cluster = Cluster::new(has_machines);
        cluster.nodes[2]["status"]["addresses"][0]["address"] = "192.168.7.10".into();
        cluster.serving("victim", "ctl-a", &["192.168.7.10"]);
        cluster.serving("thief", "app-a", &["192.168.7.10"]);
        let report = report(&cluster.case());
        assert_eq!(
            (field(&report, "thief", "advice"), field(&report, "victim", "danger")),
            ("do-not-approve", "")
        );
    }
}

#[test]
fn an_earlier_certificate_settles_which_of_two_nodes_has_an_address() {
    let mut cluster = Cluster::new(false);
    cluster.nodes[2]["status"]["addresses"][0]["address"] = "192.168.7.21".into();
    cluster.serving("thief", "app-a", &["192.168.7.21"]);
    assert!(
        field(&report(&cluster.case()), "thief", "advice_reason").starts_with("app-b has 192.168.7.21 too")
    );
    approve(made(cluster.serving("earlier", "app-b", &["192.168.7.21"]), 50), "KubectlApprove");
    let report = report(&cluster.case());
    assert_eq!(
        (field(&report, "thief", "advice"), field(&report, "earlier", "danger")),
        ("do-not-approve", "")
    );
}

#[test]
fn a_list_of_csrs_alone_shows_most_thefts() {
    for stolen in
        ["192.168.7.10", "ctl-a", "api-int.kiln.example.net", "etcd.openshift-etcd.svc", "*.example.net"]
    {
        let mut cluster = Cluster::default();
        cluster.serving("victim", "ctl-a", &["192.168.7.10"]);
        cluster.serving("thief", "app-a", &["192.168.7.20", stolen]);
        let report = report(&cluster.case());
        let advice = ["thief", "victim"].map(|csr| field(&report, csr, "advice"));
        assert_eq!(advice, ["do-not-approve", "confirm"], "{stolen}");
    }
}

#[test]
fn a_subject_must_be_the_requesters_own_with_no_further_group() {
    let subjects: [(&str, &[&str], &str); 4] = [
        ("system:node:ctl-a", &["system:nodes"], "pose as ctl-a"),
        ("system:admin", &["system:nodes"], "pose as system:admin"),
        ("system:node:app-a", &["system:nodes", "system:masters"], "a member of system:masters"),
        ("system:node:app-a", &["billing"], "a member of billing"),
    ];
    for ((name, groups, effect), is_client) in subjects.into_iter().cartesian_product([false, true]) {
        let mut cluster = Cluster::new(true);
        let csr =
            if is_client { cluster.bootstrap("bad", "app-a") } else { cluster.serving("bad", "app-a", &[]) };
        csr["spec"]["username"] = "system:node:app-a".into();
        csr["spec"]["request"] = request(name, groups, if is_client { &[] } else { &["app-a"] }).into();
        let report = report(&cluster.case());
        assert!(field(&report, "bad", "danger").contains(effect), "{name} {groups:?} {is_client}");
        assert_eq!(field(&report, "bad", "advice"), "do-not-approve");
        assert_ne!(find(&report, "nodes", "app-a").unwrap()["status"], "fine");
    }
}

#[test]
fn the_bootstrap_identity_may_ask_only_for_a_nodes_client_certificate() {
    let mut cluster = Cluster::new(false);
    cluster.bootstrap("admin", "app-a")["spec"]["request"] =
        request("system:node:app-a", &["system:masters"], &[]).into();
    let bootstrapper = cluster.csrs[0]["spec"]["username"].clone();
    cluster.serving("serves", "app-b", &["192.168.7.21"])["spec"]["username"] = bootstrapper;
    cluster.bootstrap("stranger", "ctl-a")["spec"]["username"] = "system:serviceaccount:ci:runner".into();
    let report = report(&cluster.case());
    assert!(["admin", "serves", "stranger"].iter().all(|csr| !field(&report, csr, "danger").is_empty()));
}

#[test]
fn an_issued_certificate_comes_first_with_what_its_holder_can_pose_as_and_until_when() {
    let case = open("approved-blindly");
    let (overview, report) = (case.overview().unwrap(), json(&case));
    assert_eq!(
        (&*overview.headline, overview.status),
        ("5 dangerous certificates were issued.", Status::Blocked)
    );
    let first = overview.findings[0].explanation.text.to_string();
    let forged = find(&report, "csrs", "csr-g5nlb").unwrap();
    let expiry = forged["certificate"]["not_after"].as_str().unwrap().get(..10).unwrap();
    assert!(first.contains(&format!("can pose as master-1.sawmill.example.org until {expiry}")), "{first}");
    assert_eq!(overview.findings[0].nodes.len(), 5);
}
