//! Inputs from different clusters are told apart, and those of one cluster are not.

use itertools::Itertools;

use super::{ARCHIVE, File, assert_none, case_file, load, pastes, reading_of, recordings, unpacked};
use crate::case::clusters::{self, Fingerprint};
use crate::evidence::ClusterFact;
use crate::ingest::settle;

fn prints(files: &[File]) -> Vec<Fingerprint> {
    let mut reading = reading_of(files);
    settle(&mut reading);
    Fingerprint::all_of(&reading)
}

fn reason(case: &[File], new: &[File]) -> Option<String> {
    clusters::mixes(&prints(case), &prints(new)).into_iter().next().map(|mix| mix.reason)
}

fn file(path: &str, text: String) -> [File; 1] {
    [(path.to_owned(), text.into())]
}

fn requests(nodes: impl Iterator<Item = String>) -> [File; 1] {
    let rows = nodes.enumerate().map(|(at, node)| {
        format!("csr-{at:05}   9m   kubernetes.io/kubelet-serving   system:node:{node}   <none>   Pending\n")
    });
    file("csr.txt", rows.collect())
}

#[test]
fn the_files_of_one_cluster_agree_in_every_pair_and_all_together() {
    assert_none(recordings().into_iter().flat_map(|name| {
        let all = prints(&[pastes(&name), vec![case_file(&name, ARCHIVE)]].concat());
        let pairs = all.iter().cloned().tuple_combinations().map(|(one, other)| vec![one, other]);
        let sets = pairs.chain([all.clone()]).collect_vec();
        sets.into_iter().flat_map(|set| clusters::mixes(&[], &set)).map(move |mix| format!("{name}: {mix:?}"))
    }));
}

#[test]
fn any_two_recordings_differ_without_their_name_and_id() {
    let unnamed = |name: &String| {
        let files = unpacked(name).into_iter().filter(|(path, _)| !path.contains("config.openshift.io"));
        (name.clone(), prints(&files.collect_vec()))
    };
    // An edited recording is the same cluster as its original.
    let is_original = |name: &&String| {
        !String::from_utf8(case_file(name, "truth.json").1).unwrap().contains("edited recording")
    };
    let all = recordings().iter().filter(is_original).map(unnamed).collect_vec();
    let alike = all
        .iter()
        .tuple_combinations()
        .filter(|((_, one), (_, other))| clusters::mixes(one, other).is_empty());
    assert_none(alike.map(|((one, _), (other, _))| format!("{one} and {other}")));
}

#[test]
fn each_kind_of_file_gives_its_own_sign() {
    let case = [case_file("upi-no-machines", ARCHIVE)];
    let signs = [
        ("oc-get-machines.yaml", "from cluster depot-5flbv, the other from tamarack-rw24l"),
        ("oc-get-nodes.yaml", "control-plane nodes differ"),
        ("oc-get-nodes-wide.txt", "control-plane nodes differ"),
        ("oc-get-csr.yaml", "different signers"),
        ("oc-get-csr.txt", "no node in common"),
        ("oc-logs.txt", "no node in common"),
    ];
    for (name, sign) in signs {
        let reason = reason(&case, &[case_file("mixed-vsphere", name)]);
        assert!(reason.as_ref().is_some_and(|reason| reason.contains(sign)), "{name}: {reason:?}");
    }
}

#[test]
fn new_nodes_raise_no_question() {
    let case = [case_file("mixed-vsphere", ARCHIVE)];
    let few = requests((0..4).map(|number| format!("gpu-{number}")));
    let wave = requests((0..40).map(|number| format!("tamarack-rw24l-infra-{number}")));
    assert_eq!([reason(&case, &few), reason(&case, &wave)], [None, None]);
}

#[test]
fn a_reinstalled_cluster_differs_by_its_uids() {
    let nodes = |install: &str| {
        let node = |number| {
            format!(
                "---\napiVersion: v1\nkind: Node\nmetadata:\n  name: master-{number}\n  uid: {install}-{number}\n  \
                 labels:\n    node-role.kubernetes.io/master: ''\n"
            )
        };
        file("nodes.yaml", (0..3).map(node).collect())
    };
    assert!(reason(&nodes("first"), &nodes("second")).unwrap().contains("different UIDs"));
    assert_eq!(reason(&nodes("first"), &nodes("first")), None);
}

#[test]
fn a_signer_that_took_over_from_another_is_of_the_same_cluster() {
    let mut earlier = prints(&[case_file("mixed-vsphere", "oc-get-csr.yaml")]);
    let later = prints(
        &unpacked("upi-no-machines").into_iter().filter(|(path, _)| path.contains("/csr-")).collect_vec(),
    );
    let handover = later[0].signers.values().next().unwrap().start;
    earlier[0].nodes.clear();
    assert_eq!(clusters::mixes(&earlier, &later).len(), 1);
    earlier[0].signers.values_mut().for_each(|span| span.end = handover);
    assert_eq!(clusters::mixes(&earlier, &later), []);
}

#[test]
fn a_mix_is_a_problem_and_a_notice_and_two_copies_are_not() {
    let version = |path: &str, id| {
        (
            path.to_owned(),
            format!("kind: ClusterVersion\nmetadata:\n  name: version\nspec:\n  clusterID: {id}\n").into(),
        )
    };
    let mixed = load(&[version("a.yaml", "one"), version("b.yaml", "two")]);
    let [problem] = mixed.problems() else { panic!("{:?}", mixed.problems()) };
    assert_eq!(&*problem.source, "b.yaml");
    assert_eq!(
        problem.message,
        "It seems to be from another cluster than a.yaml: one is from cluster one, the other from two."
    );
    assert!(mixed.analysis.history.latest.states(&ClusterFact::MixedClusters));
    assert_eq!(load(&[version("a.yaml", "one"), version("b.yaml", "one")]).problems(), []);
}
