//! Each remedy does what it says, on the cluster that it is given for.

use serde_json::json;

use super::{Case, Format, case_names, load, open, paste, unpacked};
use crate::evidence::{Duration, Time};
use crate::explain::{self, Step};

const HOSTED: &str = "$ oc get deploy machine-approver -n clusters-demo\nmachine-approver 0/0 0 0 3d\n";

fn pending(node: &str) -> String {
    format!("csr-bbbbb 52m kubernetes.io/kubelet-serving system:node:{node} <none> Pending\n")
}

fn steps(case: &Case) -> Vec<Step> {
    case.analysis.csrs().flat_map(explain::remedies).flat_map(|remedy| remedy.view.steps).collect()
}

fn told(case: &Case) -> String {
    steps(case)
        .iter()
        .map(|step| format!("{}\n{}\n", step.text, step.command.as_deref().unwrap_or_default()))
        .collect()
}

#[test]
fn no_command_deletes_the_approvers_pod_before_its_log_is_saved() {
    let names = case_names()
        .into_iter()
        .filter(|name| name.contains("approv") || name.contains("limit") || name.contains("flow"));
    let commands = names.flat_map(|name| steps(&open(&name))).filter_map(|step| step.command);
    let restarts: Vec<_> = commands.filter(|command| command.contains("delete pod")).collect();
    assert!(restarts.len() >= 3);
    for command in restarts {
        let (first, _) = command.split_once(" && oc delete pod").expect(&command);
        assert!(
            first.starts_with("oc logs") && first.contains("--timestamps") && first.contains(" >> "),
            "{command}"
        );
    }
}

#[test]
fn a_must_gather_is_asked_for_only_where_it_can_run() {
    let nodes = "NAME STATUS ROLES AGE VERSION\nm-0 Ready master 9d v1.25.8+37a9a08\nw-0 Ready worker 9d v1.25.8+37a9a08\n";
    let asked = |text: &str| explain::remedies::gathering::new_collection(&paste(text).analysis).0.join("\n");
    assert_eq!(asked(&format!("{nodes}\n{}", pending("w-0"))), "oc adm must-gather");
    let cannot = [
        format!("{nodes}\n{}", pending("m-0")),
        format!("{}\n{}", nodes.replacen("Ready", "NotReady", 1), pending("w-0")),
        pending("w-0"),
        format!("{HOSTED}\n{nodes}"),
    ];
    for text in cannot {
        let commands = asked(&text);
        assert!(
            !commands.contains("must-gather") && commands.contains(" get csr -o yaml"),
            "{text}\n{commands}"
        );
    }
}

#[test]
fn a_rename_changes_the_name_that_the_kubelet_uses() {
    let remedy = |node: &str, listed: &str| {
        let addresses = json!([{"type": "InternalDNS", "address": listed}]);
        let machine =
            json!({"kind": "Machine", "metadata": {"name": "m"}, "status": {"addresses": addresses}});
        let refusal = format!("CSR csr-bbbbb not authorized: failed to find machine for node {node}");
        told(&paste(&format!("I0501 10:00:00.000000 1 main.go:1] {refusal}\n\n{machine}")))
    };
    assert!(remedy("w-1", "w-1.lab.example").contains("sudo hostnamectl set-hostname w-1.lab.example && "));
    let on_aws = remedy("ip-10-0-0-5", "ip-10-0-0-5.ec2.internal");
    assert!(on_aws.contains("/etc/kubernetes/node.env") && !on_aws.contains("hostnamectl"), "{on_aws}");
    for unreachable in ["W-1", "w-1."] {
        let steps = remedy("w-1", unreachable);
        assert!(steps.contains("spelled exactly so") && !steps.contains("rename"), "{steps}");
    }
}

#[test]
fn a_report_on_a_host_has_every_step_of_its_remedy_and_the_caution() {
    for (name, words) in [
        ("api-name-not-resolved", "curl -k 'https://api-int.knot.example.org:"),
        ("bootstrap-token-refused", "Never copy an administrator's kubeconfig"),
        ("machine-failed-described", "Then delete the Machine"),
        ("credential-for-short-name", "sudo hostnamectl set-hostname ip-10-38-7-142 && "),
    ] {
        let report = open(name).render(Format::Markdown);
        assert!(report.contains(words), "{report}");
    }
}

#[test]
fn a_machine_is_too_old_by_the_window_of_its_release() {
    let sample = std::fs::read(super::in_repository("static/samples/never-joined.txt")).unwrap();
    let report = |release: &str| {
        let settings = super::Settings { release: release.parse().ok(), ..Default::default() };
        super::analyse(super::reading_of(&[("paste".to_owned(), sample.clone())]), settings)
            .render(Format::Markdown)
    };
    assert!(report("4.1").contains("Its Machine is over 10 min old"));
    assert!(!report("4.2").contains("as too late"));
}

#[test]
fn a_request_that_is_not_known_to_be_pending_blames_no_approver() {
    assert!(!open("credential-for-short-name").render(Format::Text).contains("kube-controller-manager"));
}

#[test]
fn a_date_before_the_gather_gets_no_reassuring_answer() {
    let view = open("nothing-pending").forecast(None, Time::end_of_day("2026-12-24")).unwrap();
    assert!(view.shutdown.outcome.starts_with("Try a date after") && view.back_on.is_none());
}

#[test]
fn a_hosted_approver_is_released_before_it_is_scaled_up() {
    let first = steps(&paste(&format!("{HOSTED}\n{}", pending("w-1")))).remove(0);
    assert!(
        first.text.to_string().contains("debug-deployments")
            && first.command.unwrap().contains("annotations")
    );
}

#[test]
fn a_hosted_cluster_renews_nothing_by_its_certificate() {
    let mut files = unpacked("hosted-approver-down");
    assert!(!load(&files).analysis.history.lacks_kubelet_ca());
    files.retain(|(path, _)| !path.contains("openshift-config-managed") && !path.ends_with(".log"));
    let case = load(&files);
    assert!(case.analysis.history.lacks_kubelet_ca());
    assert!(!case.render(Format::Markdown).contains("kubelet-ca.yaml"));
    assert!(case.analysis.forecast().iter().all(|node| node.renewal.outlook == node.after_expiry.outlook));
}

#[test]
fn a_shutdown_has_limits_that_no_approval_lifts() {
    let case = open("nothing-pending");
    let now = case.analysis.history.now.unwrap();
    let shutdown = |case: &Case, back_on: Option<Time>| case.forecast(None, back_on).unwrap().shutdown;
    let warnings = |days: i64| shutdown(&case, Some(now + Duration::from_hours(24 * days))).warnings.concat();
    assert_eq!(warnings(89), "");
    assert!(warnings(91).contains("91 days off"));
    let late = super::Settings { back_on: Some(now + Duration::from_hours(24 * 91)), ..Default::default() };
    let late = super::analyse(super::reading_of(&unpacked("nothing-pending")), late);
    for format in [Format::Text, Format::Reply, Format::Json] {
        assert!(late.render(format).contains("91 days off"));
    }
    assert!(shutdown(&case, None).further_limit.unwrap().command.unwrap().contains("certificate-not-after"));

    let created = "2026-05-01T10:00:00Z";
    let labels = json!({"node-role.kubernetes.io/master": ""});
    let master = json!({
        "kind": "Node", "metadata": {"name": "m-0", "creationTimestamp": created, "labels": labels},
        "status": {"nodeInfo": {"kubeletVersion": "v1.25.8+37a9a08"}},
    });
    let at = |hours| {
        let at = Some(created.parse::<Time>().unwrap() + Duration::from_hours(hours));
        let reading = super::reading_of(&[("paste".to_owned(), master.to_string().into())]);
        shutdown(&super::analyse(reading, super::Settings { at, ..Default::default() }), None)
            .warnings
            .concat()
    };
    assert!(at(5).contains("wait until 2026-05-02 10:00 UTC"));
    assert_eq!(at(25), "");
}
