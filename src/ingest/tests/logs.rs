use std::sync::Arc;

use super::*;
use crate::evidence::{Actor, MachineApi, Stamp};

fn with_prefix(prefix: &str) -> String {
    LOG.lines().map(|line| format!("{prefix}{line}\n")).collect()
}

fn klog(message: &str) -> String {
    format!("E0501 10:05:00.000100       1 main.go:1] {message}\n")
}

#[test]
fn every_prefix_is_stripped() {
    let time = "2024-05-01T12:05:00.5+02:00 ";
    let pod = "[pod/machine-approver-1/machine-approver-controller] ";
    for prefix in [
        time,
        &format!("{time}stderr F "),
        pod,
        &format!("{pod}{time}"),
        "logs/current.log:",
        "12:",
        "> ",
        "    ",
    ] {
        let evidence = paste(with_prefix(prefix));
        assert_eq!(messages(&evidence), messages(&paste(LOG)), "{prefix}");
        let is_exact = evidence.logs[0].first == Stamp::Exact("2024-05-01T10:05:00.5Z".parse().unwrap());
        assert_eq!(is_exact, prefix.contains(time), "{prefix}");
    }
}

#[test]
fn partial_lines_are_joined_and_keep_their_numbers() {
    let split = with_prefix("2024-05-01T10:05:00Z stderr F ").replacen("F I", "P I", 1).replacen(
        "Reconciling ",
        "Reconciling \n2024-05-01T10:05:00Z stderr F ",
        1,
    );
    let evidence = paste(split);
    assert_eq!(messages(&evidence), messages(&paste(LOG)));
    assert_eq!(evidence.logs[0].events[1].line, 3);
}

#[test]
fn records_survive_the_loss_of_newlines_and_the_gain_of_them() {
    let wrapped = LOG
        .replace("machine addresses: 192.0.2.1 ", "machine\naddresses: 192.0.2.1\n")
        .replace("] Rec", "]\nRec");
    let texts = [
        collapse(LOG),
        LOG.replace('\n', " "),
        format!("It said {} and 2 more like it.", collapse(LOG)),
        LOG.replace("machine addresses", "machine add\nresses"),
        format!(
            "{LOG}\n> {}\n> addresses: 192.0.2.1",
            LOG.lines().nth(2).unwrap().split(" addresses").next().unwrap()
        ),
        LOG.replace(".100.7\n", ".100.7\n10.0.0.9 is another host\n"),
        wrapped,
    ];
    for text in texts {
        assert_eq!(messages(&paste(&text)), messages(&paste(LOG)), "{text}");
    }
}

#[test]
fn a_cut_reason_is_not_taken_for_a_failed_write() {
    let evidence = paste(format!("See:\n{LOG}{}", klog("Error syncing csr csr-bbbbb: IP address '10.")));
    assert_eq!((messages(&evidence).len(), evidence.logs[0].unknown_lines), (4, 1));
}

#[test]
fn a_quoted_message_counts_once_and_only_with_a_plausible_name() {
    let quote =
        "It logs \"csr-aaaaa: CSR not authorized\" and `CSR csr-bbbbb approved`. The CSR was approved.";
    assert_eq!(messages(&paste(quote)), ["csr-aaaaa: CSR not authorized", "CSR csr-bbbbb approved"]);
    assert_eq!(messages(&paste(format!("{quote}\n{LOG}"))).len(), 5);
}

#[test]
fn reconciler_errors_read_alike_in_every_form() {
    let error = r#"could not reconcile CSR: Unable to approve CSR csr-aaaaa: Put \"https://a\": EOF"#;
    let forms = [
        format!(
            r#""Reconciler error" err="{error}" controllerKind="CertificateSigningRequest" name="csr-aaaaa" id="1""#
        ),
        format!(
            r#"a/b "msg"="Reconciler error" "error"="{error}" "CertificateSigningRequest"={{"name":"csr-aaaaa"}} "name"="csr-aaaaa""#
        ),
    ];
    for form in forms {
        let expected = format!(r#""Reconciler error" err="{}" name="csr-aaaaa""#, error.replace('\\', ""));
        assert_eq!(messages(&paste(klog(&form))), [expected]);
    }
}

#[test]
fn wmco_is_read_in_every_format() {
    let forms = [
        "2024-05-01T10:05:00.000Z\tINFO\tcontrollers.certificatesigningrequests\tCSR approved\t{\"CSR\": \"csr-aaaaa\"}",
        "1.7145579e+09 INFO controllers.certificatesigningrequests CSR approved {\"CSR\": \"csr-aaaaa\"}",
        r#"{"level":"info","ts":1714557900,"logger":"controllers.certificatesigningrequests","msg":"CSR approved","CSR":"csr-aaaaa"}"#,
    ];
    for form in forms {
        let evidence = paste(form);
        assert_eq!(messages(&evidence), [r#"CSR approved {"CSR": "csr-aaaaa"}"#]);
        assert_eq!(evidence.logs[0].events[0].stamp, Stamp::Exact("2024-05-01T10:05:00Z".parse().unwrap()));
        let of_daemon = paste(form.replace("certificatesigningrequests", "wicd-csr"));
        assert_eq!(messages(&of_daemon), [r#"wicd-csr: CSR approved {"CSR": "csr-aaaaa"}"#]);
    }
}

#[test]
fn a_wmco_error_is_read_even_if_its_json_is_cut() {
    let error = "WMCO CSR Approver could not approve CSR csr-aaaaa: error parsing CSR";
    let line =
        format!("2024-05-01T10:05:00Z\tERROR\tReconciler error\t{{\"error\": \"{error}\", \"name\": \"a\"}}");
    assert_eq!(messages(&paste(&line)), [error]);
    assert_eq!(messages(&paste(line.trim_end_matches('}'))), [error]);
}

#[test]
fn a_paste_may_begin_with_a_kubelets_journal() {
    let message = r#""Certificate signing request is issued" logger="a" csr="csr-bbbbb""#;
    let evidence =
        paste(format!("May 01 10:05:01 w-1 kubenswrapper[7]: {}", klog(message)).repeat(50) + TABLE);
    assert_eq!((evidence.logs[0].actor, evidence.csrs.len()), (Actor::Kubelet, 2));
}

#[test]
fn other_programs_are_not_taken_for_the_approver() {
    let other = klog("successfully acquired lease kube-system/kube-scheduler")
        + &klog("reflector.go:1: Failed to watch *v1.Pod: unknown")
        + &klog("unable to run the manager: no");
    assert_eq!(paste(&other).logs, []);
    let mixed = format!("$ oc logs etcd-0\n{other}$ oc logs deploy/machine-approver\n{LOG}");
    assert_eq!(messages(&paste(mixed)), messages(&paste(LOG)));
}

#[test]
fn the_lease_tells_the_two_approvers_apart() {
    let start = klog("machine approver config: {NodeClientCert:{Disabled:false}}");
    let lease = klog("successfully acquired lease a/capi-cluster-machine-approver-leader");
    let evidence = paste(format!("{start}{lease}{LOG}"));
    let [log] = evidence.logs.as_slice() else { panic!("{:?}", evidence.logs) };
    assert_eq!(
        (log.actor, log.events.len(), log.excerpt),
        (Actor::Approver(MachineApi::ClusterApi), 6, false)
    );
}

#[test]
fn retries_share_one_statement_and_unknown_lines_are_counted() {
    let evidence =
        paste(format!("{LOG}{}{}{}", klog("news"), klog("setting up manager"), LOG.replace(":05:", ":06:")));
    let log = &evidence.logs[0];
    assert!(Arc::ptr_eq(&log.events[0].statement, &log.events[4].statement));
    assert_eq!((log.events.len(), log.unknown_lines), (8, 1));
}

#[test]
fn an_endless_line_is_named_and_costs_only_itself() {
    let evidence = paste(klog(&"a".repeat(70_000)) + LOG);
    assert_problem(&evidence, "limit for one line");
    assert_eq!(messages(&evidence).len(), 4);
}

#[test]
fn a_reconciler_error_needs_no_logger_and_no_name_key() {
    let error = "could not reconcile CSR: failed to find machine for node worker-1";
    let expected = format!(r#""Reconciler error" err="{error}" name="csr-aaaaa""#);
    for line in [
        format!(r#" "msg"="Reconciler error" "error"="{error}" "name"="csr-aaaaa""#),
        format!(r#""Reconciler error" err="{error}" CertificateSigningRequest={{"name":"csr-aaaaa"}}"#),
    ] {
        assert_eq!(messages(&paste(klog(&line))), [expected.as_str()]);
    }
}

#[test]
fn a_record_does_not_swallow_what_follows_on_its_line() {
    let json = r#"{"level":"info","ts":"2024-05-01T10:05:00Z","msg":"started"}"#;
    for record in [json, klog("CSR csr-aaaaa added").trim_end()] {
        assert_eq!(csrs(&paste(format!("{record} {}", collapse(TABLE)))), csrs(&paste(TABLE)));
    }
}

#[test]
fn a_refusal_outlives_the_loss_of_its_reason() {
    let text = format!("It says:\n{}", klog("CSR csr-aaaaa not authorized: IP addr"));
    assert_eq!(messages(&paste(text)), ["CSR csr-aaaaa not authorized"]);
}

#[test]
fn a_log_without_headers_keeps_the_lines_that_name_no_csr() {
    let lines = ["CSR csr-aaaaa added", "Found existing serving cert for worker-1", "CSR csr-aaaaa approved"];
    assert_eq!(messages(&paste(lines.join("\n"))), lines);
    assert!(!paste(lines[1]).is_usable);
}

#[test]
fn a_quoted_message_may_be_wrapped_or_end_a_sentence() {
    let conflict = "WMCO CSR Approver could not approve CSR csr-aaaaa: the object has been modified";
    let wrapped = conflict.replace("approve ", "approve\n").replace("has ", "has\n");
    assert_eq!(messages(&paste(format!("It logs {wrapped}\nand stops."))), [conflict]);

    let refusal = "CSR csr-aaaaa not authorized: failed to find machine for node worker-1";
    assert_eq!(messages(&paste(format!("It refuses ({refusal}). Why?"))), [refusal]);
}

#[test]
fn syslog_names_the_host_without_a_process_id() {
    let line = klog("certificate signing request csr-aaaaa is issued");
    let evidence = paste(format!("May  1 10:05:00 worker-1 kubelet: {line}"));
    assert_eq!(evidence.logs[0].events[0].host.as_deref(), Some("worker-1"));
}

#[test]
fn records_are_read_inside_strings() {
    let log = format!("{LOG}{}", klog(r#"csr-bbbbb: Serving Cert: No target machine for node "worker-2""#));
    let string = |text: &str| format!("{}\n", serde_json::json!({ "log": text }));
    for text in [string(&log), log.split_inclusive('\n').map(string).collect()] {
        assert_eq!(messages(&paste(&text)), messages(&paste(&log)), "{text}");
    }
}

#[test]
fn a_line_counts_only_if_it_is_shown_to_be_about_a_csr() {
    let lines = [
        r#"{"level":"error","ts":1714557900,"msg":"Reconciler error","controller":"backup","name":"a","error":"no"}"#.to_owned(),
        "2024-05-01T10:05:00Z\tERROR\tReconciler error\t{\"name\": \"a\", \"error\": \"no\"}".to_owned(),
        klog(r#""Reconciler error" err="Failed to list machines: no" controller="machineset" name="a""#),
        klog(r#""Reconciler error" err="no" controllerKind="CertificateSigningRequest" name="csr-aaaaa""#),
        klog("workers: Failed to list machines: no"),
        klog("Fetching object with key default/a from store failed with no"),
        klog("node worker-1 already exists"),
        klog("failed to find machine for node worker-1"),
        klog("starting the cmd"),
    ];
    for line in lines {
        assert_eq!(paste(&line).logs, [], "{line}");
    }
}
