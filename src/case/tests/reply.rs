//! The reply, read as the cluster's owner reads it.

use itertools::Itertools;

use super::{
    ARCHIVE, Case, Format, analyse, assert_none, case_file, case_names, load, open, paste, reading_of,
    unpacked,
};
use crate::diagnosis::{CaseVerdict, Scope, Stage};
use crate::evidence::Duration;
use crate::history::Settings;

fn reply(name: &str) -> String {
    open(name).render(Format::Reply)
}

fn reply_for(case: &Case, node: &str) -> String {
    case.report(Format::Reply, Scope::Node(case.node_named(node).unwrap()), false)
}

/// The paragraph that names a node.
fn about<'a>(reply: &'a str, node: &str) -> &'a str {
    reply.split("\n\n").find(|paragraph| paragraph.contains(node)).unwrap()
}

#[track_caller]
fn assert_says(reply: &str, phrases: &[&str]) {
    assert!(phrases.iter().all(|phrase| reply.contains(phrase)), "not all of {phrases:?} in:\n{reply}");
}

#[test]
fn every_reply_is_short_asks_for_something_back_and_is_in_the_owners_words() {
    assert_none(case_names().into_iter().filter_map(|name| {
        let reply = reply(&name);
        let is_usual = reply.matches("What to do").count() <= 5 && !reply.contains("dangerous");
        let most = if is_usual { 260 } else { 350 };
        let text = reply.lines().filter(|line| !line.starts_with("    "));
        let most = if reply.contains("How to approve") { most + 70 } else { most };
        let is_right = text.flat_map(str::split_whitespace).count() <= most
            && reply.contains("lease send us")
            && !["csrlens", "the input", "The input", "this case"].iter().any(|ours| reply.contains(ours));
        (!is_right).then(|| format!("{name}:\n{reply}"))
    }));
}

#[test]
fn only_a_clear_verdict_has_nothing_to_do() {
    assert_none(case_names().into_iter().filter(|name| {
        let case = open(name);
        case.render(Format::Reply).contains("nothing to do") && case.analysis.verdict != CaseVerdict::Clear
    }));
    assert_says(&reply("healthy-scale-up"), &["No node is waiting", "nothing to do"]);
}

#[test]
fn a_reply_names_every_blocked_node_and_one_for_a_node_names_no_other() {
    let case = open("mixed-vsphere");
    let whole = case.render(Format::Reply);
    assert_eq!(case.blocked_nodes().filter(|node| whole.contains(node)).count(), 5);
    for node in case.blocked_nodes() {
        let own = reply_for(&case, node);
        assert_eq!(case.blocked_nodes().filter(|other| own.contains(other)).collect::<Vec<_>>(), [node]);
        assert_says(&own, &["What to do: ", "Evidence: "]);
    }
}

#[test]
fn nodes_with_one_cause_are_each_told_what_helps_them() {
    let reply = reply("client-csr-refusals");
    assert_says(about(&reply, "worker-4"), &["replace its Machine"]);
    assert_says(about(&reply, "worker-5"), &["Wait"]);
    assert_says(about(&reply, "worker-7"), &["replace the Machine", "worker-7.rack9.example.net"]);
    assert_says(about(&reply, "worker-3"), &["as InternalDNS"]);
}

#[test]
fn a_manual_approval_comes_with_its_checks_and_never_in_an_outage() {
    assert_says(&reply("upi-no-machines"), &["cannot be revoked", "describe csr NAME", "approve NAME"]);
    assert!(!reply("approver-scaled-down").contains("certificate approve"));
}

#[test]
fn with_two_gathers_the_change_comes_first() {
    let reply = reply("two-gathers");
    assert!(!reply.contains("Still stuck: ") && !reply.contains("of 10 nodes"), "{reply}");
    assert_says(&reply, &["still stuck)", "(10.0.52.27; newly stuck)"]);
    let mut paragraphs = reply.split("\n\n");
    assert_says(
        paragraphs.next().unwrap(),
        &["We compared", "3 nodes fixed, 1 still stuck and 1 newly stuck"],
    );
    assert_says(paragraphs.next().unwrap(), &["Fixed: ", "its Machine was replaced"]);
}

#[test]
fn an_error_alone_is_explained_and_the_csrs_are_asked_for() {
    let error = r#"Error from server: Get "https://10.44.3.18:10250/containerLogs/a/b/c": remote error: tls: internal error"#;
    let reply = paste(error).render(Format::Reply);
    assert_says(&reply, &["10.44.3.18", "no serving certificate", "get csr -o yaml", "get nodes -o yaml"]);
    assert!(!reply.contains("What to do"), "{reply}");
}

#[test]
fn what_is_unexplained_asks_once_for_all_that_is_missing() {
    let reply = reply("restart-after-a-break");
    assert_says(&reply, &["not yet known", "csrs.yaml", "machines.yaml"]);
    assert_eq!(reply.matches("approver.log").count(), 1);
}

#[test]
fn a_cut_archive_is_said_to_be_cut_and_asked_for_again() {
    let (path, bytes) = case_file("healthy-scale-up", ARCHIVE);
    let reply = load(&[(path, bytes[..bytes.len() * 9 / 10].to_vec())]).render(Format::Reply);
    assert_says(&reply, &["cut off", "oc adm must-gather"]);
    assert!(!reply.contains("nothing to do"), "{reply}");
}

#[test]
fn every_dangerous_request_is_named_first_and_is_not_among_those_to_approve() {
    let case = open("serving-wave");
    let reply = case.render(Format::Reply);
    let paragraphs: Vec<_> = reply.split("\n\n").collect();
    assert_says(paragraphs[0], &["dangerous"]);
    assert_says(paragraphs[1], &["the API server", "Do not approve these"]);
    let to_approve = about(&reply, "hosts='");
    for (csr, _) in case.analysis.dangerous(Stage::Pending) {
        assert_says(paragraphs[1], &[&csr.facts.name]);
        let sender = case.analysis.node_named(csr.facts.sender().unwrap()).unwrap();
        let has_another = case.analysis.csrs_of(sender).any(|own| own.is_live() && own.danger().is_none());
        assert!(has_another || !to_approve.contains(&*sender.name), "{reply}");
        assert_says(&reply_for(&case, &sender.name), &["sent a dangerous request", &csr.facts.name]);
    }
}

#[test]
fn a_danger_does_not_hide_the_setting_behind_it() {
    assert_says(&reply("eks-requester-differs"), &["Do not approve these", "What to do: In `aws-auth`"]);
}

#[test]
fn a_node_that_the_log_shows_is_not_said_to_be_joining() {
    let refusal = "I0501 10:00:00.000000 1 main.go:1] CSR csr-bbbbb not authorized: node w-1 already exists";
    assert_says(&paste(refusal).render(Format::Reply), &["the kubelet cannot reach the API server"]);
}

#[test]
fn a_host_that_nothing_lists_is_not_simply_to_be_approved() {
    assert_says(about(&reply("client-wave"), "build-14"), &["not a Node yet", "that you know"]);
}

#[test]
fn a_dangerous_certificate_is_told_with_its_end_and_how_to_contain_it() {
    let reply = reply("approved-blindly");
    assert_says(
        &reply,
        &["dangerous certificates were issued", "can pose as the API server, until", "security team"],
    );
    assert!(!reply.contains("certificate approve") && !reply.contains("Resolved"), "{reply}");
}

#[test]
fn a_refusal_that_is_coming_is_not_hidden_by_nothing_to_do() {
    assert!(!reply("nothing-pending").contains("nothing to do"));
    assert_says(
        &reply("nothing-pending"),
        &["Forecast: The next renewal of 2 nodes will be refused. This concerns pinecrest-"],
    );
    assert!(!reply("healthy-scale-up").contains("Forecast"));
}

#[test]
fn a_redacted_reply_says_so() {
    let reply = open("windows-second-nic").export(Format::Reply, Scope::Everything, true).unwrap();
    assert!(
        reply.contains("pseudonyms") && !reply.contains("harlow") && !reply.contains("10.10.70"),
        "{reply}"
    );
}

#[test]
fn a_reply_reads_as_it_did_in_each_markup() {
    let case = open("windows-second-nic");
    let all = [Format::Reply, Format::ReplyMarkdown, Format::ReplyJira].map(|format| case.render(format));
    insta::with_settings!({snapshot_path => "../../../tests/snapshots", prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!("reply", all.join("\n=====\n\n"));
    });
}

#[test]
fn no_reply_cites_a_line_or_says_a_sentence_twice() {
    assert_none(case_names().into_iter().filter_map(|name| {
        let reply = reply(&name);
        let text = reply.lines().filter(|line| !line.starts_with("    ") && line.ends_with('.'));
        let sentences = text.flat_map(|line| line.trim_end_matches('.').split(". "));
        let twice = sentences.filter(|sentence| sentence.len() > 60).duplicates().collect_vec();
        let cites =
            [".yaml:", ".txt:", ".log:", ".json:", ".md:", ".gz:"].iter().any(|file| reply.contains(file));
        (cites || !twice.is_empty()).then(|| format!("{name}: {twice:?}\n{reply}"))
    }));
}

#[test]
fn a_wave_is_answered_with_the_hosts_to_approve_those_to_check_and_the_next_wave() {
    let reply = reply("client-wave");
    let plan = about(&reply, "How to approve");
    assert_says(
        plan,
        &["\n    worker-07.sawmill.example.org ", "\n    # build-14.sawmill", "serving CSR", "run it again"],
    );
    assert_says(plan, &["Check before you approve: build-14", "The Node is Ready"]);
    assert!(!reply.contains("csr-") && !reply.contains("NAME") && !plan.contains("worker-14"), "{reply}");
    assert_says(&reply, &["csrs.yaml", "nodes.yaml"]);
    let redacted = open("client-wave").export(Format::Reply, Scope::Everything, true).unwrap();
    assert!(!redacted.contains("hosts='"), "{redacted}");
}

#[test]
fn a_name_that_two_hosts_use_is_warned_of() {
    assert_says(&reply("two-hosts-one-name"), &["Check before you approve: w1.", "two hosts use the name"]);
}

#[test]
fn a_planned_shutdown_is_answered_first() {
    let reading = || reading_of(&unpacked("nothing-pending"));
    let gathered = analyse(reading(), Settings::default()).analysis.history.now.unwrap();
    let back_after = |minutes| {
        let back_on = Some(gathered + Duration::from_minutes(minutes));
        analyse(reading(), Settings { back_on, ..Settings::default() }).render(Format::Reply)
    };
    let late = back_after(60 * 24 * 60);
    assert!(late.starts_with("Back on at ") && !late.contains("nothing to do"), "{late}");
    assert_says(
        &late,
        &["will need manual approval", "then the serving request: pinecrest-", "cluster is back on"],
    );
    assert!(!back_after(1).contains("cluster is back on"));
}

#[test]
fn what_the_audit_log_shows_is_told_and_not_asked() {
    let reply = reply("who-approved");
    assert_says(&reply, &["Ask bob", "csr-auto-approve approved it"]);
    assert!(!reply.contains("Find out who"), "{reply}");
}

#[test]
fn history_is_told_only_where_it_is_the_answer() {
    assert_says(&reply("noderef-after-last-retry-restart"), &["Resolved: "]);
    for name in ["nothing-pending", "forbidden-for-a-moment", "who-approved"] {
        assert!(!reply(name).contains("Resolved") && !reply(name).contains("bsolete"), "{name}");
    }
}

#[test]
fn a_cause_on_a_host_is_not_put_down_to_a_certificate_and_asks_for_no_lists() {
    let unreachable = reply("api-name-not-resolved");
    assert!(
        !unreachable.contains("lack of a certificate") && !unreachable.contains(".yaml"),
        "{unreachable}"
    );
    assert_says(
        &unreachable,
        &["We checked the data that you sent. ", "Evidence: the host's own log.", "get nodes"],
    );
    let silent = reply("provisioned-and-silent");
    assert_says(&silent, &["serial console", "end us"]);
    assert!(!silent.contains("must-gather"), "{silent}");
}
