//! What journals, consoles and callers show of a host, in the forms in which people bring them.

use itertools::Itertools;

use super::{load, open_link, paste};
use crate::case::Case;
use crate::diagnosis::{Scope, Selection};
use crate::evidence::{Distribution, Progress};
use crate::history::{HostText, Topology};

const REQUEST: &str = "kubernetes.io/kube-apiserver-client-kubelet: Failed while requesting a signed certificate from the control plane: cannot create certificate signing request: ";
const POST: &str =
    "Post \"https://api-int.rail.example.com:6443/apis/certificates.k8s.io/v1/certificatesigningrequests\": ";
const REFUSED: &str = "dial tcp 192.0.2.5:6443: connect: connection refused";
const UNTRUSTED: &str = "tls: failed to verify certificate: x509: certificate signed by unknown authority";
const ANONYMOUS: &str = r#""Unable to register node with API server" err="nodes is forbidden: User \"system:anonymous\" cannot create resource \"nodes\"" node="rail-w1""#;
const REGISTERED: &str = r#""Successfully registered node" node="rail-w1""#;
const NO_NETWORK: &str = r#""Container runtime network not ready" networkReady="NetworkReady=false reason:NetworkPluginNotReady message:no CNI configuration file""#;
const CPUSET: &str =
    r#""Failed to start ContainerManager" err="cgroup [\"kubepods\"] has some missing controllers: cpuset""#;
const EXITED: &str = "kubelet.service: Main process exited, code=exited, status=1/FAILURE";
const CONFIG_URL: &str = "https://api-int.rail.example.com:22623/config/worker";

fn clock(second: u32) -> String {
    format!("{:02}:{:02}:{:02}", 9 + second / 3600, second / 60 % 60, second % 60)
}

fn logged(second: u32, program: &str, message: &str) -> String {
    format!("Mar 04 {} rail-w1 {program}[71]: {message}\n", clock(second))
}

fn kubelet(second: u32, message: &str) -> String {
    logged(
        second,
        "kubenswrapper",
        &format!("E0304 {}.120044      71 kubelet.go:90] {message}", clock(second)),
    )
}

fn request_fails(second: u32, error: &str) -> String {
    kubelet(second, &format!("{REQUEST}{POST}{error}"))
}

fn outage(minutes: u32) -> String {
    (0..=minutes * 2).map(|half| request_fails(half * 30, REFUSED)).collect()
}

fn texts(case: &Case) -> &[HostText] {
    case.analysis.history.host_texts()
}

/// Each standing error as `NODE TROUBLE KIND PERSISTENCE`.
fn errors(case: &Case) -> String {
    let of_host = |text: &HostText| {
        let node = text.node.as_deref().unwrap_or("?");
        let describe = |standing: &crate::history::StandingError| {
            let kind = standing.error.kind.map_or("-".to_owned(), |kind| kind.to_string());
            format!("{node} {} {kind} {:?}", standing.trouble, standing.persistence)
        };
        text.errors.iter().map(describe).collect_vec()
    };
    texts(case).iter().flat_map(of_host).join("; ")
}

#[track_caller]
fn assert_errors(text: &str, expected: &str) {
    assert_eq!(errors(&paste(text)), expected, "{text}");
}

fn gathered(journal: &str) -> Case {
    load(&[("mg/nodes/rail-w1/rail-w1_logs_kubelet".to_owned(), journal.into())])
}

#[test]
fn a_failed_request_is_told_by_the_kind_of_its_error() {
    let early = "x509: certificate has expired or is not yet valid: current time 2024-03-04T09:00:00Z is before 2024-03-04T15:00:00Z";
    for (error, expected) in [
        (REFUSED, "api-unreachable connection-refused Picked"),
        (
            "dial tcp: lookup api-int.rail.example.com on 192.0.2.2:53: read udp: i/o timeout",
            "api-unreachable cannot-resolve Picked",
        ),
        ("EOF", "api-unreachable connection-closed Picked"),
        ("somethi>", "request-fails - Picked"),
        ("Forbidden", "api-unreachable proxy Picked"),
        (UNTRUSTED, "api-not-trusted unknown-authority CannotHeal"),
        ("x509: certificate is valid for a.example, not api-int", "api-not-trusted wrong-name CannotHeal"),
        (early, "api-certificate-not-yet-valid not-yet-valid CannotHeal"),
        (&early.replace("before", "after"), "api-certificate-expired expired CannotHeal"),
    ] {
        assert_errors(&request_fails(0, error), &format!("rail-w1 {expected}"));
    }
    let case = paste(&request_fails(0, early));
    let error = &texts(&case)[0].errors[0].error;
    assert_eq!((error.server.as_deref(), error.port), (Some("api-int.rail.example.com"), Some(6443)));
    assert_eq!((error.boundary.unwrap() - error.clock.unwrap()).seconds(), 6 * 3600);
    assert_eq!(error.quote.as_deref(), Some(early));
}

#[test]
fn a_refusal_is_of_the_credential_that_was_used() {
    assert_errors(
        &format!("{ANONYMOUS}\n{REQUEST}Unauthorized"),
        "rail-w1 bootstrap-refused unauthorized CannotHeal",
    );
    assert_errors(
        &kubelet(0, "Failed to list *v1.Node: Unauthorized"),
        "rail-w1 credential-refused unauthorized Picked",
    );
    let of_serving = REQUEST.replace("kube-apiserver-client-kubelet", "kubelet-serving");
    assert_errors(&kubelet(0, &format!("{of_serving}it is forbidden: User \"system:anonymous\"")), "");
}

#[test]
fn every_format_of_a_journal_gives_the_same_error() {
    let journal = outage(12);
    let each_line = |change: &dyn Fn(&str) -> String| journal.lines().map(change).join("\n");
    let wrapped = |line: &str| textwrap::wrap(line, textwrap::Options::new(72).break_words(false)).join("\n");
    let as_json = |(line, half): (&str, u64)| {
        let (time, message) = ((1_709_542_800 + half * 30) * 1_000_000, line.split_once("]: ").unwrap().1);
        serde_json::json!({"__REALTIME_TIMESTAMP": time.to_string(), "_HOSTNAME": "rail-w1", "SYSLOG_IDENTIFIER": "kubelet", "MESSAGE": message})
    };
    let numbered = |write: &dyn Fn(u32, &str) -> String| {
        journal
            .lines()
            .zip(0..)
            .map(|(line, half)| write(half * 30, line.split_once("]: ").unwrap().1))
            .join("\n")
    };
    for text in [
        journal.clone(),
        journal.lines().rev().join("\n"),
        journal.replace('\n', " "),
        format!("$ journalctl -u kubelet {}", journal.replace('\n', " ")),
        serde_json::json!({"changed": false, "stdout": format!("-- Logs begin --\n{journal}")}).to_string(),
        journal.replace("kubenswrapper[71]", "kubelet"),
        journal.replace("kubenswrapper", "k3s"),
        journal.replace("Mar 04", "3月 04"),
        each_line(&|line| line.replace("Mar 04 ", "2024-03-04T").replacen(" rail", "+0100 rail", 1)),
        each_line(&|line| line.replace("Mar 04", "Mon 2024-03-04").replacen(" rail", " CET rail", 1)),
        each_line(&|line| wrapped(line).lines().map(|part| format!("> {part}")).join("\n")),
        each_line(&|line| line.chars().chunks(80).into_iter().map(String::from_iter).join("\n")),
        format!(
            "[core@rail-w1 ~]$ journalctl -o cat\n{}",
            each_line(&|line| line.split_once("]: ").unwrap().1.into())
        ),
        journal.lines().zip(0..).map(as_json).join("\n"),
        format!(
            "{{code:java}}{}{{code}}\nIs it forbidden to restart it?",
            journal.trim_end().replace('[', "\\[")
        ),
        numbered(&|second, message| {
            format!("{}.120044 rail-w1 kubelet[71]: {message}", 1_709_542_800 + second)
        }),
        numbered(&|second, message| format!("[{:5}.120044] rail-w1 kubelet[71]: {message}", 40 + second)),
        numbered(&|_, message| format!("    _PID=71\n    _HOSTNAME=rail-w1\n    MESSAGE={message}")),
        numbered(&|second, _| {
            let (ts, err) = (f64::from(1_709_542_800 + second) * 1000.0, format!("{POST}{REFUSED}"));
            let rest = serde_json::json!({"msg": "Unable to register node with API server", "node": {"name": "rail-w1"}, "err": err});
            format!(
                "{{\"ts\":{ts:.2},\"caller\":\"kubelet/kubelet_node_status.go:9\",{}",
                rest.to_string().split_at(1).1
            )
        }),
    ] {
        let case = paste(&text);
        assert_eq!(errors(&case), "rail-w1 api-unreachable connection-refused Lasted", "{text}");
        let standing = &texts(&case)[0].errors[0];
        assert_eq!(standing.length.unwrap().seconds(), 12 * 60, "{text}");
        assert_eq!(standing.error.server.as_deref(), Some("api-int.rail.example.com"), "{text}");
    }
    assert_eq!(errors(&gathered(&journal)), "rail-w1 api-unreachable connection-refused Lasted");
}

#[test]
fn an_error_is_over_after_a_success_or_a_long_silence() {
    assert_errors(&(outage(12) + &kubelet(800, ANONYMOUS)), "");
    assert_errors(&(kubelet(800, REGISTERED) + &outage(12)), "");
    let quiet: String = (0..120).map(|line| kubelet(730 + line * 5, "\"SyncLoop (PLEG)\"")).collect();
    assert_errors(&(outage(12) + &quiet), "");
    assert_eq!(errors(&gathered(&(outage(12) + &quiet))), "");
    let again = outage(12) + &kubelet(730, ANONYMOUS) + &request_fails(740, REFUSED);
    assert_errors(&again, "rail-w1 api-unreachable connection-refused Young");
}

#[test]
fn a_healthy_join_shows_no_lasting_error_wherever_it_is_cut() {
    let mut lines = vec![
        logged(0, "systemd", "Started Kubernetes Kubelet."),
        request_fails(1, REFUSED),
        kubelet(1, CPUSET),
        logged(1, "systemd", EXITED),
        logged(11, "systemd", "kubelet.service: Scheduled restart job, restart counter is at 1."),
    ];
    lines.extend((1..6).map(|half| request_fails(half * 30, REFUSED)));
    lines.extend([
        kubelet(170, ANONYMOUS),
        kubelet(180, "certificate signing request csr-k2m4p is issued"),
        kubelet(190, REGISTERED),
    ]);
    lines.extend((20..56).map(|tens| kubelet(tens * 10, NO_NETWORK)));
    lines.push(kubelet(560, r#""Recording event message for node" node="rail-w1" event="NodeReady""#));
    for cut in 1..=lines.len() {
        for case in [paste(&lines[..cut].concat()), gathered(&lines[..cut].concat())] {
            let found = errors(&case);
            assert!(found.is_empty() || found.ends_with("Young") && !found.contains([';']), "{cut}: {found}");
        }
    }
    let case = paste(&lines.concat());
    let last = texts(&case)[0].progress.last().unwrap();
    assert_eq!(
        (last.progress, last.at.time.unwrap().clock(), errors(&case)),
        (Progress::Ready, clock(560), String::new())
    );
}

#[test]
fn the_errors_of_probes_registries_and_pods_are_not_the_hosts() {
    assert_errors(
        &kubelet(0, &format!("\"Probe failed\" output=\"Get https://10.128.0.9:6443/healthz: {REFUSED}\"")),
        "",
    );
    assert_errors(
        &kubelet(
            0,
            &format!("\"PullImage failed\" err=\"pinging container registry r.example: {UNTRUSTED}\""),
        ),
        "",
    );
    let of_pod =
        format!("E0304 09:00:00.000001       1 reflector.go:9] Failed to watch *v1.Node: {POST}{REFUSED}");
    assert_errors(&of_pod, "");
}

#[test]
fn only_a_node_waits_for_its_network() {
    let waiting: String = (1..20).map(|minute| kubelet(minute * 60, NO_NETWORK)).collect();
    assert_errors(&(kubelet(0, REGISTERED) + &waiting), "rail-w1 network-not-ready - Lasted");
    assert_errors(&(kubelet(0, ANONYMOUS) + &waiting), "");
}

#[test]
fn a_kubelet_that_exits_is_quoted_by_its_own_last_words() {
    let exit = |second, words| kubelet(second, words) + &logged(second, "systemd", EXITED);
    let flag = r#""command failed" err="failed to parse kubelet flag: unknown flag: --network-plugin""#;
    let looping: String = (0..4).map(|round| exit(round * 10, flag)).collect();
    for case in [paste(&looping), gathered(&looping)] {
        assert_eq!(errors(&case), "rail-w1 kubelet-fails bad-configuration Lasted");
        assert!(texts(&case)[0].errors[0].error.quote.as_ref().unwrap().ends_with("--network-plugin"));
    }
    assert_errors(&(looping + &kubelet(400, "\"SyncLoop ADD\"")), "");
    assert_errors(
        &exit(0, "failed to run Kubelet: validate service connection: connection refused"),
        "rail-w1 runtime-fails connection-refused Picked",
    );
    assert_errors(
        &exit(0, "No valid client certificate is found and the server is responsive, exiting."),
        "",
    );
    let stored = kubelet(
        0,
        "part of the existing bootstrap client certificate is expired: 2024-01-02 03:04:05 +0000 UTC",
    );
    assert_errors(&stored, "");
    assert_errors(
        &(stored
            + &exit(
                0,
                "failed to run Kubelet: unable to load bootstrap kubeconfig: no such file or directory",
            )),
        "rail-w1 client-certificate-expired expired CannotHeal; rail-w1 bootstrap-unusable missing CannotHeal",
    );
}

#[test]
fn the_status_of_a_unit_is_newer_than_the_lines_below_it() {
    let status = |unit: &str, state: &str| {
        format!(
            "[root@rail-w1 ~]# systemctl status {unit}\n● {unit}.service - A unit\n   Loaded: loaded\n   Active: {state} since Mon 2024-03-04 09:00:20 UTC; 2h 3min ago\n\n"
        )
    };
    assert_errors(&status("crio", "failed (Result: exit-code)"), "rail-w1 runtime-fails stopped CannotHeal");
    assert_errors(
        &status("kubelet", "activating (auto-restart) (Result: exit-code)"),
        "rail-w1 kubelet-fails stopped Picked",
    );
    assert_errors(&(status("kubelet", "active (running)") + &logged(10, "systemd", EXITED)), "");
    assert_errors(
        &logged(0, "systemd", "Dependency failed for Kubernetes Kubelet."),
        "rail-w1 kubelet-fails dependency-failed CannotHeal",
    );
}

#[test]
fn an_error_of_an_earlier_boot_is_over() {
    let failed = logged(0, "crio", "level=fatal msg=\"bad storage\"");
    assert_errors(&failed, "rail-w1 runtime-fails - Picked");
    assert_errors(
        &format!("{failed}-- Reboot --\n{}", logged(90, "crio", "level=info msg=\"Starting\"")),
        "",
    );
}

#[test]
fn an_empty_journal_counts_only_if_all_of_it_was_asked_for() {
    let empty = |options| {
        format!("[core@rail-w1 ~]$ journalctl {options}\n-- No entries --\n")
            + &logged(0, "systemd", "Starting Machine Config Daemon Pull...")
    };
    assert_errors(&empty("-b -u kubelet"), "rail-w1 kubelet-fails stopped Picked");
    assert_errors(&empty("-u kubelet --since -1m"), "");
    assert_errors(&empty("-u sshd"), "");
}

#[test]
fn sentences_about_units_are_no_lines_of_a_host() {
    let prose = "My OpenShift node failed to start, so I restarted kubelet.service.\n\n";
    assert_errors(
        &format!("{prose}{}", request_fails(0, REFUSED)),
        "rail-w1 api-unreachable connection-refused Picked",
    );
}

#[test]
fn a_console_shows_whether_ignition_fetched() {
    let attempt = |second: u32, url: &str, outcome: &str| {
        format!(
            "[ *** ] A start job is running for Ignition (fetch) ({second}s / no limit)[{second:5}.01] ignition[6]: GET {url}: attempt #{}\n[{second:5}.02] ignition[6]: GET {outcome}\n",
            second / 5 + 1
        )
    };
    let failed = |second, url, error| attempt(second, url, &format!("error: Get \"{url}\": {error}"));
    assert_errors(&failed(900, CONFIG_URL, "EOF"), "? ignition-fails connection-closed Lasted");
    assert_errors(&failed(50, CONFIG_URL, UNTRUSTED), "? ignition-fails unknown-authority CannotHeal");
    assert_errors(
        &attempt(90, CONFIG_URL, "result: Internal Server Error"),
        "? ignition-fails server-error Young",
    );
    assert_errors(&failed(6, CONFIG_URL, "dial tcp: lookup api-int on [::1]:53: connection refused"), "");
    assert_errors(&failed(900, "http://192.0.2.7/user-data", REFUSED), "");
    assert_errors(&(failed(900, CONFIG_URL, REFUSED) + &attempt(905, CONFIG_URL, "result: OK")), "");
}

#[test]
fn a_first_boot_fails_until_it_reboots() {
    let began = logged(0, "systemd", "Starting Machine Config Daemon Pull...");
    let pull = |minute: u32| {
        logged(
            minute * 60,
            "sh",
            "Error: initializing source docker://r.example/os: pinging container registry r.example: no such host",
        )
    };
    let pulls = began + &(1..15).map(pull).collect::<String>();
    assert_errors(&pulls, "rail-w1 image-pull-fails cannot-resolve Lasted");
    let retry = logged(990, "podman", "error: failed to update OS: manifest unknown")
        + &logged(990, "podman", "Sleeping 1 minute for retry");
    let retried = pulls + &logged(900, "systemd", "Finished Machine Config Daemon Pull.") + &retry;
    assert_errors(&retried, "rail-w1 first-boot-fails missing Young");
    let reboot = logged(1100, "podman", "initiating reboot: Completing firstboot provisioning")
        + &logged(1101, "systemd", "machine-config-daemon-firstboot.service: Failed with result 'signal'.");
    assert_errors(&(retried + &reboot), "");
}

#[test]
fn a_host_needs_a_name_that_is_valid_and_its_credentials() {
    let waits = logged(0, "mco-hostname", "waiting for non-localhost hostname to be assigned")
        .replace("rail-w1", "localhost");
    assert_errors(&waits, "? no-host-name - Picked");
    assert_errors(&(waits + &logged(9, "systemd", "Reached target Network.")), "");
    let greeting = "Failed Units: 1\n  node-valid-hostname.service\n[core@localhost ~]$";
    assert_errors(greeting, "? no-host-name stopped CannotHeal");
    assert_errors(&greeting.replace("@localhost", "@rail-w1"), "");
    assert_errors(&kubelet(0, ANONYMOUS).replace("rail-w1", "localhost"), "? named-localhost - CannotHeal");
    let refused =
        |error: &str| kubelet(0, &format!("Unable to register node \"rail-w1\" with API server: {error}"));
    let invalid =
        |value| refused(&format!("Node \"rail-w1\" is invalid: metadata.labels: Invalid value: \"{value}\""));
    assert_errors(&invalid("rail-w1"), "rail-w1 name-invalid - CannotHeal");
    assert_errors(&invalid("a=b"), "");
    let case = paste(&refused(
        "nodes \"rail-w1\" is forbidden: node \"old\" is not allowed to modify node \"rail-w1\"",
    ));
    let error = &texts(&case)[0].errors[0].error;
    assert_eq!(
        (error.credential_name.as_deref(), error.used_name.as_deref()),
        (Some("old"), Some("rail-w1"))
    );
}

#[test]
fn callers_name_the_kubelets_whose_certificates_they_reject() {
    let scrape = |node| format!("unable to fetch metrics: Get https://{node}:10250/stats: {UNTRUSTED}");
    let rejected = |node| format!("{node} serving-certificate-rejected unknown-authority CannotHeal");
    assert_errors(
        &format!("{}, {}", scrape("w1"), scrape("w2")),
        &format!("{}; {}", rejected("w1"), rejected("w2")),
    );
    assert_errors(
        "Error from server: error dialing backend: x509: certificate is valid for old, not w3",
        "w3 serving-certificate-rejected wrong-name CannotHeal",
    );
    assert_errors(&format!("failed calling webhook: Post https://hook.ns.svc:10250/x: {UNTRUSTED}"), "");
}

#[test]
fn a_hosts_lines_show_its_platform() {
    let on = |program, server| {
        let line = request_fails(0, REFUSED)
            .replace("kubenswrapper", program)
            .replace("api-int.rail.example.com", server);
        paste(&line).analysis.history.topology
    };
    assert_eq!(on("kubenswrapper", "lb"), Topology::Standalone);
    assert_eq!(on("kubelet", "a1.gr7.eu-west-1.eks.amazonaws.com"), Topology::Other(Distribution::Eks));
    assert_eq!(on("kubelet", "kind-control-plane"), Topology::Other(Distribution::Kubernetes));
    assert_eq!(on("origin-node", "lb"), Topology::Other(Distribution::OpenShift3));
    assert_eq!(on("kubelet", "lb"), Topology::Unknown { assumes_approver: false });
}

#[test]
fn a_sosreports_journals_are_of_one_host() {
    let journal = |unit: &str, text: String| {
        (format!("sosreport-w1/sos_commands/crio/journalctl_--no-pager_--unit_{unit}"), text.into_bytes())
    };
    let crio = journal(
        "crio",
        logged(0, "crio", "level=fatal msg=\"bad storage\"")
            + &logged(0, "systemd", &EXITED.replace("kubelet", "crio")),
    );
    assert_eq!(errors(&load(std::slice::from_ref(&crio))), "rail-w1 runtime-fails - Picked");
    assert_eq!(errors(&load(&[crio, journal("kubelet", kubelet(60, REGISTERED))])), "");
}

#[test]
fn a_link_carries_an_error_and_a_redacted_one_only_its_kind() {
    let case = paste(&outage(12));
    let shared =
        |redact| open_link(&case.package(Scope::Everything, redact, Selection::Overview).unwrap().link(""));
    let (kept, redacted) = (shared(false), shared(true));
    assert_eq!(errors(&kept), errors(&case));
    assert_eq!(texts(&kept)[0].errors[0].error, texts(&case)[0].errors[0].error);
    assert!(errors(&redacted).ends_with(" api-unreachable connection-refused Lasted"));
    let everything = format!("{:?}", redacted.analysis.history.evidence);
    assert!(!everything.contains("rail") && !everything.contains("192.0.2.5"), "{everything}");
}

#[test]
fn a_short_host_name_and_the_long_one_of_its_node_are_one_host() {
    let text = kubelet(0, &REGISTERED.replace("rail-w1", "rail-w1.rail.example.com"))
        + &kubelet(
            9,
            "http: TLS handshake error from 192.0.2.9:4711: no serving certificate available for the kubelet",
        );
    assert_eq!(paste(&text).node_names().collect_vec(), ["rail-w1.rail.example.com"]);
}
