//! What the controllers, BareMetalHosts and config servers show of a host, in a dump, a paste and a link.

use itertools::Itertools;

use super::{File, load, open_link, paste};
use crate::case::{Case, Format};
use crate::diagnosis::{Scope, Selection};
use crate::evidence::{ConfigAnswer, Machine, ProviderErrorKind as Kind};
use crate::history::{ConfigFetch, FailureShownBy, FetchDoubt, History, ProviderFailure};
use crate::report::DEFAULT_BASE_URL;

const MACHINES: &str = "mg/namespaces/openshift-machine-api";
const QUOTA: &str = "Quota 'CPUS' exceeded in tern-project";

fn file(path: &str, text: &str) -> File {
    (path.to_owned(), text.into())
}

fn machine_yaml(name: &str, status: &str) -> String {
    format!(
        "apiVersion: machine.openshift.io/v1beta1\nkind: Machine\nmetadata:\n  creationTimestamp: '2025-05-06T10:00:00Z'\n  name: {name}\n  namespace: openshift-machine-api\nspec:\n  providerSpec: {{}}\nstatus:\n{status}"
    )
}

fn machine(name: &str, status: &str) -> File {
    file(&format!("{MACHINES}/machine.openshift.io/machines/{name}.yaml"), &machine_yaml(name, status))
}

fn with_instance(name: &str, ip: &str) -> File {
    machine(name, &format!("  addresses:\n  - address: '{ip}'\n    type: InternalIP\n  phase: Provisioned\n"))
}

fn line(clock: &str, message: &str) -> String {
    format!("2025-05-06T{clock}.000000000Z I0506 {clock}.000000       1 api.go:118] {message}\n")
}

fn request(clock: &str, peer: &str) -> String {
    line(clock, &format!(r#"Pool "worker" requested by address:"{peer}:4711" User-Agent:"Ignition/2.18.0""#))
}

fn server(pod: &str, start: &str, lines: &str) -> File {
    let folder = format!("mg/namespaces/openshift-machine-config-operator/pods/machine-config-server-{pod}");
    let path = format!("{folder}/machine-config-server/machine-config-server/logs/current.log");
    file(&path, &(line(start, "Launching server on :22623") + lines))
}

/// Two control plane Nodes, and `tern-w2` that has its instance, gathered at noon.
fn dump(more: impl IntoIterator<Item = File>) -> Case {
    let master = |name| {
        let yaml = format!(
            "apiVersion: v1\nkind: Node\nmetadata:\n  labels:\n    node-role.kubernetes.io/master: ''\n  name: {name}\n"
        );
        file(&format!("mg/cluster-scoped-resources/core/nodes/{name}.yaml"), &yaml)
    };
    let timestamp = file("mg/timestamp", "2025-05-06 12:00:00.0 +0000 UTC m=+0.1\n");
    let files = [timestamp, master("tern-m1"), master("tern-m2"), with_instance("tern-w2", "10.7.0.2")];
    load(&files.into_iter().chain(more).collect_vec())
}

fn history(case: &Case) -> &History {
    &case.analysis.history
}

fn named<'a>(case: &'a Case, name: &str) -> &'a Machine {
    history(case).latest.machines.iter().find(|machine| *machine.name == *name).unwrap()
}

fn failure(case: &Case) -> Option<ProviderFailure> {
    history(case).machine_failure(named(case, "tern-w1")).map(|failure| failure.value)
}

fn fetch(servers: impl IntoIterator<Item = File>) -> ConfigFetch {
    let case = dump(servers.into_iter().chain([with_instance("tern-w1", "10.7.0.1")]));
    history(&case).config_fetch(named(&case, "tern-w1")).value
}

fn controller_log(lines: &str) -> File {
    let path = "pods/machine-api-controllers-1/machine-controller/machine-controller/logs/current.log";
    file(&format!("{MACHINES}/{path}"), lines)
}

#[test]
fn every_wording_of_the_machine_controller_gives_the_providers_own_error() {
    let wordings = [
        format!(
            "W0506 11:00:00.000000 1 controller.go:401] tern-w1: failed to create machine: tern-w1: reconciler failed to Create machine: {QUOTA}"
        ),
        format!(
            "E0506 11:00:00.000000 1 actuator.go:62] tern-w1 error: tern-w1: reconciler failed to Create machine: {QUOTA}"
        ),
        format!(
            "E0506 11:00:00.000000 1 controller.go:316] tern-w1: failed to check if machine exists: {QUOTA}"
        ),
        format!("W0506 11:00:00.000000 1 controller.go:229] Failed to create machine \"tern-w1\": {QUOTA}"),
        format!(
            r#"E0506 11:00:00.000000 1 controller.go:329] "msg"="Reconciler error" "error"="tern-w1: {QUOTA}" "controller"="machine-controller" "name"="tern-w1""#
        ),
        format!(
            r#"E0506 11:00:00.000000 1 controller.go:329] "Reconciler error" err="{QUOTA}" controller="machine-controller" name="tern-w1""#
        ),
        format!("The log says: tern-w1: failed to create machine: {QUOTA}"),
        format!(
            "LAST SEEN  TYPE  REASON  OBJECT  MESSAGE\n3m  Warning  FailedCreate  machine/tern-w1  {QUOTA}"
        ),
        format!(
            "Name:  tern-w1\nNamespace:  openshift-machine-api\nKind:  Machine\nStatus:\n  Phase:  Provisioning\nEvents:\n  Warning  FailedCreate  3m (x9 over 1h)  gcpcontroller  {QUOTA}"
        ),
    ];
    let described = wordings.last().unwrap();
    let mangled = [described.split_whitespace().join(" "), described.replace('\n', "\n> ")];
    for text in wordings.iter().chain(&mangled) {
        let case = paste(&format!("{}\n{text}\n", machine_yaml("tern-w1", "  phase: Provisioning\n")));
        let error = failure(&case).unwrap_or_else(|| panic!("{text}")).error;
        assert_eq!((error.kind, error.message.as_deref()), (Kind::Quota, Some(QUOTA)), "{text}");
    }
}

#[test]
fn an_error_stands_only_while_it_recurs_and_nothing_follows() {
    let failed = |clock, error: &str| line(clock, &format!("tern-w1: failed to create machine: {error}"));
    let after =
        |lines: &str| failure(&dump([machine("tern-w1", "  phase: Provisioning\n"), controller_log(lines)]));
    let recurring = failed("10:01:00", QUOTA) + &failed("11:51:00", QUOTA);
    assert_eq!(after(&recurring).unwrap().error.kind, Kind::Quota);
    assert_eq!(after(&failed("10:01:00", QUOTA)), None);
    assert_eq!(after(&(recurring.clone() + &failed("11:52:00", "requeue in: 20s"))), None);
    assert_eq!(failure(&dump([with_instance("tern-w1", "10.7.0.1"), controller_log(&recurring)])), None);

    let long = line("10:00:30", "Reconciling").repeat(10_000) + &recurring;
    let case = dump([machine("tern-w1", "  phase: Provisioning\n"), controller_log(&long)]);
    let support = history(&case).machine_failure(named(&case, "tern-w1")).unwrap().support;
    assert_eq!(support.places()[0].origin.line, 10_002);
}

#[test]
fn only_a_machines_own_failed_create_is_an_error() {
    let after = |kind: &str, message: &str| {
        let events = format!(
            "apiVersion: v1\nitems:\n- apiVersion: v1\n  involvedObject:\n    kind: {kind}\n    name: tern-w1\n  kind: Event\n  lastTimestamp: '2025-05-06T11:58:00Z'\n  message: \"{message}\"\n  metadata:\n    name: tern-w1.1\n  reason: FailedCreate\nkind: EventList\n"
        );
        let events = file(&format!("{MACHINES}/core/events.yaml"), &events);
        failure(&dump([machine("tern-w1", "  phase: Provisioning\n"), events]))
            .map(|failure| failure.error.kind)
    };
    assert_eq!(after("Machine", QUOTA), Some(Kind::Quota));
    assert_eq!(after("Machine", "tern-w1: reconciler failed to Create\n    machine: requeue in: 20s"), None);
    assert_eq!(after("ReplicaSet", QUOTA), None);
}

#[test]
fn each_row_of_many_tables_of_hosts_on_one_line_is_read_once() {
    let table = |host| format!("NAME STATE CONSUMER ONLINE ERROR AGE rack-{host} available false 9d");
    let case = paste(&(0..50).map(table).join(" "));
    let names = history(&case).evidence.bare_metal_hosts.iter().map(|host| host.name.to_string());
    assert_eq!(names.collect_vec(), (0..50).map(|host| format!("rack-{host}")).collect_vec());
}

#[test]
fn a_bare_metal_host_has_its_machines_error_or_stands_alone() {
    let table = "\
NAME     STATE          CONSUMER   ONLINE   ERROR                    AGE
rack-1   provisioning   tern-w1    true     provisioning error       2h
rack-2   inspecting                true     inspection error         2h
rack-3   provisioned    tern-w3    true     power management error   9d
rack-4   available                 false                             9d
";
    let case = paste(&format!("{}\n{table}", machine_yaml("tern-w1", "  phase: Provisioning\n")));
    let hosts = |case: &Case| {
        let hosts = history(case).bare_metal_hosts();
        hosts.map(|host| (host.name.clone(), host.machine.clone(), host.error.clone())).collect_vec()
    };
    let quoted = table.lines().map(|line| format!("> {line}")).join("\n");
    for form in [table.split_whitespace().join(" "), quoted, table.replace("9d", "<invalid>")] {
        assert_eq!(hosts(&paste(&form)), hosts(&case), "{form}");
    }
    let found = failure(&case).unwrap();
    assert_eq!((found.shown_by, found.is_final), (FailureShownBy::BareMetalHost("rack-1".into()), true));
    let alone = history(&case).unclaimed_hosts_in_error();
    let alone = alone.iter().map(|(host, failure)| (&*host.name, failure.value.error.kind)).collect_vec();
    assert_eq!(alone, [("rack-2", Kind::Inspection)]);
    assert!(history(&case).failures_of_unseen_machines().is_empty());
}

#[test]
fn a_described_bare_metal_host_reads_as_its_yaml() {
    let yaml = "apiVersion: metal3.io/v1alpha1\nkind: BareMetalHost\nmetadata:\n  name: rack-1\nspec:\n  consumerRef:\n    kind: Machine\n    name: tern-w1\nstatus:\n  errorMessage: No suitable device was found\n  errorType: provisioning error\n  operationalStatus: error\n";
    let described = "Name:  rack-1\nNamespace:  openshift-machine-api\nKind:  BareMetalHost\nSpec:\n  Consumer Ref:\n    Kind:  Machine\n    Name:  tern-w1\nStatus:\n  Error Message:  No suitable device was found\n  Error Type:  provisioning error\n  Operational Status:  error\n";
    for text in [yaml, described] {
        let case = paste(text);
        let found = history(&case).failures_of_unseen_machines();
        let found = found.iter().map(|(name, failure)| (&***name, failure.value.error.kind)).collect_vec();
        assert_eq!(found, [("tern-w1", Kind::Disk)], "{text}");
    }
}

#[test]
fn the_cloud_controllers_error_stands_until_it_initializes_the_node() {
    let error = "error syncing 'image-w1': failed to get instance metadata for node image-w1: Authentication failed, requeuing";
    let kind_after = |text: &str| {
        let case = paste(&format!("E0506 11:00:00.000000 1 node_controller.go:240] {text}\n"));
        history(&case).cloud_failure(&"image-w1".into()).map(|failure| failure.value.error.kind)
    };
    assert_eq!(kind_after(error), Some(Kind::Credentials));
    assert_eq!(kind_after(&format!("\"Unhandled Error\" err=\"{error}\"")), Some(Kind::Credentials));
    assert_eq!(
        kind_after(&format!("{error}\nSuccessfully initialized node image-w1 with cloud provider")),
        None
    );
    assert_eq!(kind_after("error syncing 'image-w1': handler failed, requeuing"), None);
}

#[test]
fn a_request_is_found_in_every_wording_if_it_is_ignitions_and_not_an_earlier_hosts() {
    let after = |lines: &str| fetch([server("a", "09:00:00", lines)]);
    let fetched = ConfigFetch::Fetched("2025-05-06T10:02:00Z".parse().ok());
    for words in [
        "Pool worker requested by 10.7.0.1:4711",
        r#"Pool worker requested by address:"10.7.0.1:4711" User-Agent:"Ignition/2.6.0" Accept-Header: "*/*""#,
        r#"Pool "worker" requested by address:"[::ffff:10.7.0.1]:4711" User-Agent:"Ignition/2.18.0""#,
    ] {
        assert_eq!(after(&line("10:02:00", words)), fetched, "{words}");
    }
    let by_hand = line("10:02:00", r#"Pool worker requested by address:"10.7.0.1:4711" User-Agent:"curl/8""#);
    for lines in [by_hand, request("09:30:00", "10.7.0.1")] {
        assert_eq!(after(&lines), ConfigFetch::CannotTell(FetchDoubt::ServerMissing));
    }
}

#[test]
fn a_host_got_nothing_if_an_error_follows_or_it_keeps_asking() {
    let answer = |lines: &str| match fetch([server("a", "09:00:00", lines)]) {
        ConfigFetch::GotNothing { answer, .. } => Some(answer),
        _ => None,
    };
    let refused = request("11:59:00", "10.7.0.1")
        + &line("11:59:00", "couldn't get config for req: {infra}, error: no pool");
    assert_eq!(answer(&refused), Some(ConfigAnswer::Failed(Some("no pool".to_owned()))));
    assert_eq!(answer(&(refused.repeat(9) + &request("11:59:05", "10.7.0.1"))), None);
    assert_eq!(answer(&request("11:59:00", "10.7.0.1").repeat(9)), Some(ConfigAnswer::NoError));
    assert_eq!(answer(&request("10:05:00", "10.7.0.1").repeat(9)), None);
    let alert = "http: TLS handshake error from 10.7.0.1:4711: remote error: tls: bad certificate";
    assert_eq!(answer(&line("11:59:00", alert)), Some(ConfigAnswer::NotTrusted));
}

#[test]
fn silence_proves_something_only_if_every_condition_holds() {
    let first = || server("a", "09:00:00", &request("10:02:00", "10.7.0.2"));
    let addresses = vec!["10.7.0.1".to_owned()];
    assert_eq!(
        fetch([first(), server("b", "09:00:00", "")]),
        ConfigFetch::NeverAsked { servers: 2, addresses }
    );
    let doubts = [
        (vec![], FetchDoubt::NoLogs),
        (vec![first()], FetchDoubt::ServerMissing),
        (vec![first(), server("b", "10:30:00", "")], FetchDoubt::LogsBeginLater),
        (vec![server("a", "09:00:00", ""), server("b", "09:00:00", "")], FetchDoubt::AddressesHidden),
        (
            vec![first(), server("b", "09:00:00", &request("10:03:00", "10.9.9.9"))],
            FetchDoubt::UnknownAddress,
        ),
    ];
    for (servers, doubt) in doubts {
        assert_eq!(fetch(servers), ConfigFetch::CannotTell(doubt));
    }
}

#[test]
fn a_redacted_link_to_one_host_keeps_the_proof_and_no_name() {
    let first = server("a", "09:00:00", &request("10:02:00", "10.7.0.2"));
    let case = dump([first, server("b", "09:00:00", ""), with_instance("tern-w1", "10.7.0.1")]);
    for scope in [Scope::Everything, Scope::Node(case.node_named("tern-w1").unwrap())] {
        let shared = through_link(&case, scope);
        let fetch = history(&shared).config_fetch(&history(&shared).latest.machines[0]).value;
        assert!(matches!(fetch, ConfigFetch::NeverAsked { servers: 2, .. }), "{fetch:?}");
    }
}

#[test]
fn a_redacted_link_keeps_only_the_kind_of_an_error() {
    let table = "NAME  STATE  CONSUMER  ONLINE  ERROR\ntern-r2  inspecting  true  no answer from 10.7.0.9 to its inspection\n";
    let log = line("11:59:00", &format!("tern-w1: failed to create machine: {QUOTA}"));
    let case =
        dump([machine("tern-w1", "  phase: Provisioning\n"), controller_log(&log), file("hosts.txt", table)]);
    let shared = through_link(&case, Scope::Everything);
    let of_machine = history(&shared).machine_failure(&history(&shared).latest.machines[0]).unwrap();
    assert_eq!(of_machine.value.error.kind, Kind::Quota);
    assert_eq!(history(&shared).unclaimed_hosts_in_error()[0].1.value.error.kind, Kind::Inspection);
}

fn through_link(case: &Case, scope: Scope) -> Case {
    let shared = open_link(&case.package(scope, true, Selection::Overview).unwrap().link(DEFAULT_BASE_URL));
    let evidence = format!("{:?}", history(&shared).evidence);
    assert!(!evidence.contains("tern-") && !evidence.contains("10.7.0."), "{evidence}");
    shared
}

#[test]
fn no_loss_of_evidence_makes_a_host_that_fetched_one_that_never_asked() {
    let own = request("10:02:00", "10.7.0.1") + &request("10:30:00", "10.7.0.2");
    let files = [server("a", "09:00:00", &request("10:02:00", "10.7.0.2")), server("b", "09:00:00", &own)];
    let from_line = |(path, bytes): &File, lost| {
        file(path, &String::from_utf8_lossy(bytes).split_inclusive('\n').skip(lost).collect::<String>())
    };
    // Each log loses some lines from its start, as by rotation, and in the end all.
    for (first, second) in (0..3).cartesian_product(0..4) {
        let found = fetch([from_line(&files[0], first), from_line(&files[1], second)]);
        assert_eq!(matches!(found, ConfigFetch::Fetched(_)), second < 2, "{first} {second}: {found:?}");
        assert!(!matches!(found, ConfigFetch::NeverAsked { .. }), "{first} {second}");
    }
}

#[test]
fn a_servers_error_is_a_cause_even_for_a_host_without_a_machine() {
    let report = |clock, error: &str| {
        let lines = request(clock, "10.9.9.9")
            + &line(clock, &format!("couldn't get config for req: {{infra}}, error: {error}"));
        let case = dump([server("a", "09:00:00", &lines)]);
        let says = |case: &Case| case.render(Format::Json).contains("ignition-not-fetched");
        assert_eq!(says(&through_link(&case, Scope::Everything)), says(&case));
        says(&case)
    };
    assert!(report("11:59:00", "could not fetch pool"));
    assert!(!report("09:30:00", "could not fetch pool"));
    assert!(!report("11:59:00", "refusing to serve bootstrap configuration to pool"));
}
