//! A report says each thing once, and only what helps.

use super::{Format, assert_none, case_names, find, items, json, open};

#[test]
fn a_cause_is_told_once_however_many_nodes_have_it() {
    let report = open("client-wave").render(Format::Markdown);
    assert!(report.lines().count() < 250, "{} lines", report.lines().count());
    assert_eq!(report.matches("Approve one request by hand").count(), 1);
    assert!(report.contains("worker-07.sawmill") && report.contains("It stands for 16 other nodes"));
}

#[test]
fn what_is_missing_is_asked_for_once_and_only_if_it_matters() {
    let asks = |name, file| open(name).render(Format::Markdown).matches(&format!("> {file}")).count();
    assert_eq!(asks("client-wave", "approver.log"), 0);
    assert_eq!(
        ["approver.log", "machines.yaml", "nodes.yaml"].map(|file| asks("add-node-monitor", file)),
        [1; 3]
    );
    assert_eq!(asks("machine-without-dns-name", "approver.log"), 1);
}

#[test]
fn no_next_step_prints_what_was_just_shown_and_no_time_is_empty() {
    assert_none(case_names().into_iter().filter_map(|name| {
        let case = open(&name);
        let steps =
            case.overview().ok()?.findings.into_iter().filter_map(|finding| finding.next_step?.command);
        let commands = steps.collect::<Vec<_>>().join("\n");
        let prints_known = ["{.status.addresses}", "{.status.conditions}", "{.spec.overrides}"];
        let is_wrong = prints_known.iter().any(|field| commands.contains(field))
            || case
                .render(Format::Text)
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ")
                .contains("made 0 s later");
        is_wrong.then(|| format!("{name}: {commands}"))
    }));
}

#[test]
fn only_a_linux_node_hears_of_the_node_ip_service() {
    let mentions = |name| open(name).render(Format::Markdown).contains("nodeip-configuration");
    assert_eq!(["windows-second-nic", "mixed-vsphere"].map(mentions), [false, true]);
}

#[test]
fn a_host_that_holds_a_dangerous_certificate_is_not_unclear() {
    let case = open("approved-blindly");
    let report = case.render(Format::Text);
    assert!(
        !report.contains("Unclear")
            && report.matches("✖ Danger ").count() == 5
            && report.starts_with("✖ 5 dangerous certificates were issued.\n"),
        "{report}"
    );
    let report = json(&case);
    let holders = items(&report, "nodes").iter().filter_map(|node| node["dangerous_csr"].as_str());
    assert_eq!(holders.filter(|name| find(&report, "csrs", name).unwrap()["danger"].is_string()).count(), 5);
}

#[test]
fn one_table_says_who_approved_with_dangers_first() {
    let case = open("who-approved");
    let report = case.render(Format::Markdown);
    assert_eq!(report.matches("## Who approved").count(), 1);
    let table = report.split("## Who approved").nth(1).unwrap().split("\n## ").next().unwrap();
    let first = table.lines().find(|line| line.starts_with("| `")).unwrap();
    for part in ["csr-b4vmq", "worker-0-wfxm5", "csr-auto-approve", "16:47:31", "can pose as"] {
        assert!(first.contains(part), "{first}");
    }
    assert!(table.contains("| denied | `bob` |") && table.contains("carol (as system:admin)"), "{table}");
    assert!(!open("mixed-vsphere").render(Format::Markdown).contains("Who approved"));
}

#[test]
fn dangerous_pending_requests_get_their_deny_command() {
    let case = open("serving-wave");
    for format in [Format::Text, Format::Reply] {
        let output = case.render(format);
        let command =
            output.lines().find_map(|line| line.trim().strip_prefix("oc adm certificate deny ")).unwrap();
        let mut names: Vec<_> = command.split(' ').collect();
        names.sort_unstable();
        assert_eq!(names, ["csr-46c77", "csr-7xgn6", "csr-9pfbz", "csr-d9tsj", "csr-tjr6p"]);
    }
}
