use itertools::Itertools;
use serde_json::{Value, json};

use super::*;
use crate::evidence::{Actor, Stamp};

const POD: &str = "machine-approver-1";
const CONTAINER: &str = "machine-approver-controller";
/// Too coarse to order the lines, as many exports are.
const TIME: &str = "2024-05-01T10:05:00Z";

fn log() -> String {
    let quoting = r#"csr-bbbbb: Serving Cert: No target machine for node "worker-2""#;
    format!("{LOG}E0501 10:09:00.000100       1 csr_check.go:1] {quoting}\n")
}

fn cell(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

fn exports(lines: &[&str]) -> Vec<String> {
    let each = |record: &dyn Fn(&str) -> Value| lines.iter().map(|line| record(line)).collect_vec();
    let json_lines = |record: &dyn Fn(&str) -> Value| each(record).iter().join("\n");
    let table = |header: &str, row: &dyn Fn(&str) -> String| {
        format!("{header}\n{}\n", lines.iter().map(|line| row(&cell(line))).join("\n"))
    };
    let collected = |line: &str| {
        json!({"@timestamp": TIME, "message": line, "hostname": "m-0", "level": "info",
               "kubernetes": {"pod_name": POD, "container_name": CONTAINER, "flat_labels": ["a=b", "c=d"]}})
    };
    let loki = |values| json!({"data": {"result": [{"stream": {"pod": POD}, "values": values}]}}).to_string();
    let hits = |hits| format!("{:#}", json!({"hits": {"hits": hits}}));
    let console_hit =
        |line| format!("{{\"_source\": {{\"time\": \"{TIME}\",\n\"message\": \"\"\"{line}\"\"\"\n}}}}");
    vec![
        json_lines(&collected),
        json_lines(&|line| json!({"log": format!("{line}\n"), "stream": "stderr", "time": TIME})),
        json_lines(
            &|line| json!({"preview": false, "result": {"_raw": line, "_time": "2024-05-01 12:05:00.000 CEST"}}),
        ),
        json_lines(&|line| json!({"t": 1, "ts": 1_714_557_900_000_u64, "payload": line})),
        format!("From Kibana:\n```\n{}\n```\nAny idea?", json_lines(&collected)),
        Value::from(each(&|line| json!({"line": line, "timestamp": "1714557900000000000"}))).to_string(),
        loki(each(&|line| json!(["1714557900000000000", line]))),
        loki(each(&|line| json!(["1714557900000000000", collected(line).to_string(), {}]))),
        hits(each(
            &|line| json!({"_source": collected(line), "sort": [1], "highlight": {"message": ["<em>"]}}),
        )),
        json!({"rows": each(&|line| json!([TIME, "m-0", line]))}).to_string(),
        lines.iter().map(|line| format!("{TIME} {{pod=\"a\"}} {}\n", collected(line))).collect(),
        hits(each(&|line| json!({"fields": {"@timestamp": [TIME], "message": [line]}}))),
        table("\"_time\",host,\"_raw\"", &|line| format!("2024-05-01T10:05:00.000+0000,m-0,{line}")),
        table("_time,tag::eventtype,labels{},_raw", &|line| format!("{TIME},,,{line}")),
        lines.iter().map(|line| format!("{TIME} {{pod=\"{POD}\", stream=\"stderr\"}}  {line}\n")).collect(),
        lines.iter().map(|line| format!("2024-05-01 12:05:00.000\t{line}\n")).collect(),
        lines.iter().map(|line| format!("May 1, 2024 @ 12:05:00.000\t{line}\n")).collect(),
        format!("[{}]", lines.iter().map(console_hit).join(",\n")),
        table("_raw,_time", &|line| format!("{line},1714557900.123")),
        table("Saved search\n\n@timestamp;message", &|line| format!("\"May 1, 2024 @ 12:05:00.000\";{line}")),
        table("Date,Message", &|line| format!("5/1/2024 6:05:00 AM,{line}")),
        table("Date;Message", &|line| format!("01/05/2024 12:05;{line}")),
        lines.iter().map(|line| format!("5/1/24 6:05:00.000 AM\t{line}\n")).collect(),
        table("Time\tLine", &|line| format!("2024-05-01 06:05:00\t{line}")),
    ]
}

#[test]
fn every_export_reads_as_the_plain_log_in_either_order() {
    let log = log();
    let (oldest_first, newest_first) = (log.lines().collect_vec(), log.lines().rev().collect_vec());
    for export in exports(&oldest_first).into_iter().chain(exports(&newest_first)) {
        let evidence = load(&[("export.json", &export)]);
        assert_eq!(messages(&evidence), messages(&paste(&log)), "{export}");
        let last = Stamp::Exact("2024-05-01T10:09:00.0001Z".parse().unwrap());
        assert_eq!((evidence.logs[0].last, evidence.problems), (last, Vec::new()), "{export}");
    }
}

#[test]
fn citations_say_when_their_lines_are_not_the_files() {
    let source = |lines: Vec<&str>| load(&[("a.jsonl", &exports(&lines)[0])]).logs[0].source.to_string();
    assert_eq!(source(LOG.lines().collect()), "a.jsonl");
    assert_eq!(source(LOG.lines().rev().collect()), "a.jsonl (as a log)");
}

#[test]
fn the_records_of_other_containers_are_not_the_approvers() {
    let export = exports(&LOG.lines().collect_vec()).remove(0);
    assert_eq!(paste(export.replace(CONTAINER, "kube-rbac-proxy")).logs, []);
}

#[test]
fn a_journals_records_keep_their_host() {
    let record = json!({"__REALTIME_TIMESTAMP": "1714557900000000", "_HOSTNAME": "worker-1", "SYSLOG_IDENTIFIER": "kubelet",
        "MESSAGE": "I0501 10:05:00.000000 7 csr.go:1] certificate signing request csr-aaaaa is issued"});
    let log = paste(record.to_string()).logs.remove(0);
    assert_eq!((log.actor, log.events[0].host.as_deref()), (Actor::Kubelet, Some("worker-1")));
}

#[test]
fn messages_may_have_lost_their_headers() {
    let bare = LOG.lines().map(|line| line.split_once("] ").unwrap().1).collect_vec();
    assert_eq!(messages(&paste(&exports(&bare)[0])), messages(&paste(LOG)));
}

#[test]
fn what_is_beside_an_export_is_still_read() {
    for export in exports(&LOG.lines().collect_vec()) {
        let evidence = paste(format!("{export}\n\n{CSR_LIST}\n{TABLE}"));
        assert_eq!(csrs(&evidence), csrs(&paste(format!("{CSR_LIST}\n{TABLE}"))), "{export}");
        assert_eq!(messages(&evidence), messages(&paste(LOG)), "{export}");
    }
}

#[test]
fn deep_nesting_holds_no_records() {
    let record = json!({"time": TIME, "message": "CSR csr-aaaaa approved"});
    let nested = format!("{}{record}{}", "[".repeat(100_000), "]".repeat(100_000));
    assert!(crate::ingest::export::unwrap(&nested).is_none());
}

#[test]
fn a_result_on_one_line_that_is_cut_off_keeps_its_whole_records() {
    let log = log();
    let values = log.lines().rev().map(|line| json!(["1714557900000000000", line])).join(",");
    let cut = format!(r#"{{"data":{{"result":[{{"stream":{{"pod":"{POD}"}},"values":[{values},["17145"#);
    let evidence = load(&[("export.json", &cut)]);
    assert_eq!((messages(&evidence), evidence.problems.len()), (messages(&paste(&log)), 1));
}

#[test]
fn a_date_that_is_not_the_lines_own_gives_it_no_year() {
    let line = LOG.lines().next().unwrap();
    let evidence = paste(format!("Date,Message\n7/9/2024 6:05,{}\n", cell(line)));
    assert!(matches!(evidence.logs[0].last, Stamp::Yearless(_)));
}

#[test]
fn a_clock_of_twelve_hours_keeps_the_order_across_noon() {
    let row = |time, name| format!("2024/05/01 {time},CSR csr-{name} approved\n");
    let rows = [row("11:59:00 AM", "aaaaa"), row("12:30:00 PM", "bbbbb"), row("1:00:00 PM", "ccccc")];
    let evidence = paste(format!("Time,Message\n{}", rows.concat()));
    assert_eq!(
        messages(&evidence),
        ["aaaaa", "bbbbb", "ccccc"].map(|name| format!("CSR csr-{name} approved"))
    );
}
