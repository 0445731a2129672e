//! Only evidence that shows nothing to be stuck is clear, and only that is green.

use super::harm::{gathered_later, without};
use super::{ARCHIVE, Case, File, Format, case_file, case_names, find, json, load, open, unpacked};

const CSRS: &str = "/certificatesigningrequests/";

fn verdict(files: &[File]) -> String {
    json(&load(files))["verdict"].as_str().unwrap().to_owned()
}

#[test]
fn a_healthy_gather_is_clear_only_while_it_is_whole() {
    let files = unpacked("healthy-scale-up");
    assert_eq!(verdict(&files), "clear");
    for word in [CSRS, "/core/nodes/", "/openshift-machine-api/"] {
        assert_eq!(verdict(&without(&files, word)), "incomplete", "without {word}");
    }
    let logs: Vec<_> = files.iter().filter(|(path, _)| path.contains("/logs/")).cloned().collect();
    assert_eq!(verdict(&logs), "incomplete");
    let (path, archive) = case_file("healthy-scale-up", ARCHIVE);
    assert_eq!(verdict(&[(path, archive[..archive.len() * 9 / 10].to_vec())]), "incomplete");
}

#[test]
fn a_quiet_gather_has_no_folder_of_csrs_and_is_clear() {
    let cleaned_up = without(&gathered_later(&unpacked("healthy-scale-up"), 3 * 3600), CSRS);
    assert_eq!(verdict(&cleaned_up), "clear");
    assert_eq!(verdict(&without(&cleaned_up, "/logs/")), "incomplete");
}

#[test]
fn a_node_that_stopped_asking_is_unclear_until_a_certificate_is_seen() {
    let report = json(&load(&gathered_later(&unpacked("windows-second-nic"), 7200)));
    let node = find(&report, "nodes", "harlow-win-c8qzm").unwrap();
    assert_eq!(
        [&report["verdict"], &node["status"], &node["cause"]],
        ["incomplete", "unclear", "address-not-on-machine"]
    );
}

#[test]
fn only_a_clear_report_opens_with_a_tick() {
    let is_green = |case: &Case| case.render(Format::Text).starts_with('✔');
    for name in case_names() {
        let case = open(&name);
        assert_eq!(is_green(&case), json(&case)["verdict"] == "clear", "{name}");
    }
}

#[test]
fn a_cut_that_takes_the_earlier_log_does_not_show_that_the_approver_was_down() {
    let (name, archive) = case_file("replaced-and-duplicate-machines", ARCHIVE);
    let report = json(&load(&[(name, archive[..archive.len() * 6 / 10].to_vec())]));
    assert_ne!(find(&report, "csrs", "csr-cgx5c").unwrap()["cause"], "approver-not-running");
}
