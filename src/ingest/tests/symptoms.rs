use itertools::Itertools;

use super::*;

const TLS: &str = "remote error: tls: internal error";
const EXPIRED: &str = "x509: certificate has expired or is not yet valid: \
                       current time 2024-05-11T08:00:00Z is after 2024-05-10T00:00:00Z";
const NO_CERTIFICATE: &str =
    "http: TLS handshake error from 192.0.2.9:4242: no serving certificate available for the kubelet";

fn journal(clock: &str, host: &str, message: &str) -> String {
    format!("May 01 {clock} {host} kubenswrapper[7]: I0501 {clock}.000000    7 log.go:1] {message}\n")
}

fn found(evidence: &Loaded) -> String {
    evidence.symptoms.iter().map(|symptom| format!("{} {:?}", symptom.kind, symptom.kubelet)).join("; ")
}

#[test]
fn each_error_is_read_with_its_kubelet() {
    let anonymous = r#"is forbidden: User "system:anonymous" cannot get resource "nodes" in API group """#;
    let own = |message: &str| journal("10:00:00", "w-1", message);
    let (address, host, node) =
        (r#"Address("192.0.2.1")"#, r#"Host(NodeName("w-1"))"#, r#"Node(NodeName("w-1"))"#);
    let get = r#"Error from server: Get "https://192.0.2.1:10250/containerLogs/a/b/c":"#;
    let errors = [
        (format!("{get} {TLS}"), "tls-internal-error", address),
        (format!("{get}\n> remote error: tls:\n> internal error"), "tls-internal-error", address),
        (
            format!("Get https://[2001:DB8::0:1]:10250/a: {TLS}"),
            "tls-internal-error",
            r#"Address("2001:db8::1")"#,
        ),
        (format!("Get https://<node-ip>:10250/a: {TLS}"), "tls-internal-error", "Unknown"),
        (
            format!("$ oc rsh a\nError from server: error dialing backend: {TLS}"),
            "tls-internal-error",
            "Unknown",
        ),
        (
            format!("$ oc debug node/w-1\nError from server: error dialing backend: {TLS}"),
            "tls-internal-error",
            node,
        ),
        (
            format!(r#""Failed to scrape node" err="Get \"https://192.0.2.1:10250/m\": {TLS}" node="w-1""#),
            "tls-internal-error",
            node,
        ),
        (
            "$ curl -k https://192.0.2.1:10250/\ncurl: (35) tlsv1 alert internal error".to_owned(),
            "tls-internal-error",
            address,
        ),
        (format!("{get} remote\n> error: tls: inter\nnal error"), "tls-internal-error", address),
        (r#"oc logs fails with "tls: internal error"."#.to_owned(), "tls-internal-error", "Unknown"),
        (own(NO_CERTIFICATE), "no-serving-certificate", host),
        (format!("May  1 10:00:00 w-1 kubelet: {NO_CERTIFICATE}"), "no-serving-certificate", host),
        (format!("It says of the kubelet: {NO_CERTIFICATE}"), "no-serving-certificate", "Unknown"),
        (format!("[core@w-1 ~]$ sudo journalctl -o cat\n{NO_CERTIFICATE}"), "no-serving-certificate", host),
        (
            format!("[core@localhost.localdomain ~]$ journalctl -o cat\n{NO_CERTIFICATE}"),
            "no-serving-certificate",
            "Unknown",
        ),
        (format!("[me@bastion ~]$ cat saved.log\n{NO_CERTIFICATE}"), "no-serving-certificate", "Unknown"),
        (
            format!("_time,host,_raw\n2024-05-01T10:00:00Z,w-1,{NO_CERTIFICATE}"),
            "no-serving-certificate",
            host,
        ),
        (
            r#"nodes is forbidden: User "system:anonymous" cannot create resource"#.to_owned(),
            "anonymous",
            "Unknown",
        ),
        (
            collapse(&(journal("09:59:59", "w-2", "fine") + &own(NO_CERTIFICATE))),
            "no-serving-certificate",
            host,
        ),
        (NO_CERTIFICATE.to_owned(), "no-serving-certificate", "Unknown"),
        (
            format!("{get} tls: failed to verify certificate: {EXPIRED}"),
            "serving-certificate-expired",
            address,
        ),
        (
            format!("{get} {}", EXPIRED.replace("after 2024-05-10", "before 2024-05-12")),
            "not-yet-valid",
            address,
        ),
        (format!("Unable to connect to the server: {EXPIRED}"), "other-certificate-expired", "Unknown"),
        (
            own(
                "part of the existing bootstrap client certificate is expired: 2024-04-30 00:00:00 +0000 UTC",
            ),
            "client-certificate-expired",
            host,
        ),
        (
            own("kubernetes.io/kubelet-serving: Current certificate is expired"),
            "serving-certificate-expired",
            host,
        ),
        (own(NO_CERTIFICATE).replace("May 01", "Mi 2024-05-01"), "no-serving-certificate", host),
        (own(&format!("services {anonymous}")), "anonymous", host),
        (format!(r#"It logs: nodes "w-1" {anonymous}"#), "anonymous", node),
    ];
    for (text, kind, kubelet) in errors {
        assert_eq!(found(&paste(&text)), format!("{kind} {kubelet}"), "{text}");
    }
}

#[test]
fn the_command_above_an_error_names_its_node() {
    let pods = "web-1 1/1 Running 2 (5m ago) 1h 10.128.2.9 w-1 <none> <none>\n\
                web-10 1/1 Running 0 1h 10.128.3.9 w-2 <none> <none>\n";
    let node = r#"Node(NodeName("w-1"))"#;
    for (command, kubelet) in [
        ("$ oc -n default debug node/w-1", node),
        ("$ oc adm node-logs -u kubelet w-1", node),
        ("# kubectl get --raw /api/v1/nodes/w-1/proxy/healthz", node),
        ("$ oc exec -it -n shop web-1 -- sh", node),
        ("$ oc debug node/w-2\n$ oc rsh web-1", node),
        ("$ oc --context lab rsh web-1", node),
        ("$ oc rsh web-2", "Unknown"),
        ("$ oc debug node/NODE", "Unknown"),
        ("To use host binaries, run `chroot /host`\nPod IP: 192.0.2.1\n", r#"Address("192.0.2.1")"#),
    ] {
        let text = format!("{pods}{command}\nError from server: error dialing backend: {TLS}");
        assert_eq!(found(&paste(&text)), format!("tls-internal-error {kubelet}"), "{text}");
    }
}

#[test]
fn the_same_words_about_something_else_are_no_symptom() {
    for text in [
        format!(r#"Get "https://shop.example:8443/": {TLS}"#),
        format!(r#"Head "https://registry.example/v2/": {EXPIRED}"#),
        format!(
            "I0501 10:05:00.000100       1 csr_check.go:1] Failed to retrieve current serving cert: {TLS}"
        ),
        format!("http: TLS handshake error from 192.0.2.9:4242: {TLS}"),
        "remote error: tls: bad certificate".to_owned(),
        "local error: tls: internal error".to_owned(),
        format!(r#"failed calling webhook "a": Post "https://hook.ns.svc:10250/v": {EXPIRED}"#),
        format!(r#"Get "https://10.128.0.5:10250/apis/metrics.k8s.io/v1beta1": {TLS}"#),
        r#"forbidden: User "system:anonymous" cannot get path "/""#.to_owned(),
        r#"Error from server (Forbidden): nodes "w-1" is forbidden: User "system:anonymous" cannot get"#
            .to_owned(),
    ] {
        assert_eq!(found(&paste(&text)), "", "{text}");
    }
}

#[test]
fn an_error_that_has_ceased_is_left_out_of_a_whole_journal() {
    let errors = |clock, host| journal(clock, host, NO_CERTIFICATE).repeat(3000);
    let quiet = |host| journal("11:00:00", host, "noise").repeat(200);
    let text = errors("10:00:00", "w-1") + &quiet("w-1") + &errors("10:59:00", "w-2") + &quiet("w-2");
    let evidence = load(&[("mg/host_service_logs/masters/kubelet_service.log", &text)]);
    assert_eq!(found(&evidence), r#"no-serving-certificate Host(NodeName("w-2"))"#);
    assert_eq!(evidence.symptoms[0].origin.line, 6200);
    assert!(evidence.sources[0].text.as_ref().unwrap().to_string().matches(NO_CERTIFICATE).count() < 10);

    let once = journal("10:00:00", "w-1", NO_CERTIFICATE);
    assert_eq!(found(&paste(format!("{once}{}", quiet("w-1")))), "");
    assert_ne!(found(&paste(format!("{once}{}", journal("11:00:00", "w-1", "noise")))), "");
}

#[test]
fn neither_the_new_year_nor_a_log_that_is_newest_first_ends_an_error() {
    let line = |time: &str, message| format!("I{time}.000000    7 log.go:1] {message}\n");
    let lasts =
        |error, end| !found(&paste(line(error, NO_CERTIFICATE) + &line(end, "noise").repeat(200))).is_empty();
    assert!(lasts("0503 10:00:00", "0501 10:00:00"));
    assert!(lasts("1231 23:59:00", "0101 00:01:00"));
    assert!(lasts("0101 00:30:00", "1231 23:59:00"));
    assert!(!lasts("1231 23:59:00", "0101 00:30:00"));
}

#[test]
fn an_expiry_keeps_its_own_certificate_in_a_journal_that_lost_its_newlines() {
    let line = |signer, day| {
        let end = format!("2024-05-{day} 00:00:00 +0000 UTC");
        let message =
            format!("kubernetes.io/{signer}: Certificate expiration is {end}, rotation deadline is {end}");
        journal("10:00:00", "w-1", &message)
    };
    let text = line("kubelet-serving", 10) + &line("kube-apiserver-client-kubelet", 20);
    for text in [collapse(&text), text] {
        let expiries = paste(text).expiries;
        let found = expiries.iter().map(|expiry| format!("{} {}", expiry.purpose, expiry.expires.date()));
        assert_eq!(found.collect_vec(), ["client 2024-05-20", "serving 2024-05-10"]);
    }
}

#[test]
fn a_sosreports_whole_journal_is_read_but_not_that_of_the_boot_before() {
    let text = journal("10:00:00", "w-1", NO_CERTIFICATE);
    let count = |name| load(&[("a.tar", tar(&[(&format!("sosreport-w-1/{name}"), &text)]))]).symptoms.len();
    assert_eq!(count("sos_commands/logs/journalctl_--no-pager"), 1);
    assert_eq!(count("sos_strings/logs/journalctl_--no-pager_--boot.tailed"), 1);
    assert_eq!(count("sos_commands/logs/journalctl_--no-pager_--boot_-1"), 0);
}
