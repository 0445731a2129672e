//! What holds for any order and any subset of the files.

use fastrand::Rng;
use serde_json::Value;

use super::{File, Format, assert_none, case_names, find, items, json, load, pastes, recordings, unpacked};

/// A word of the path of each kind of evidence.
const KINDS: [&str; 8] = [
    "/certificatesigningrequests/",
    "/machines/",
    "/nodes/",
    "/logs/",
    "/config.openshift.io/",
    "/hostsubnets/",
    "/openshift-cluster-machine-approver/",
    "/timestamp",
];

#[test]
fn the_order_of_files_does_not_matter() {
    let mut random = Rng::with_seed(3);
    let sets = recordings().into_iter().map(|name| unpacked(&name));
    for mut files in sets.chain(case_names().iter().map(|name| pastes(name))).filter(|files| files.len() > 1)
    {
        let reports = |files: &[File]| {
            let case = load(files);
            [Format::Json, Format::Markdown].map(|format| case.render(format))
        };
        let expected = reports(&files);
        random.shuffle(&mut files);
        assert!(reports(&files) == expected, "the order matters for {}", files[0].0);
    }
}

/// Drops whole kinds of evidence, single files, or both.
fn withhold(files: &[File], random: &mut Rng) -> Vec<File> {
    let kinds: Vec<_> = KINDS.into_iter().filter(|_| random.u8(..4) == 0).collect();
    let share = *random.choice(&[0.0, 0.0, 0.1, 0.4]).unwrap();
    let kept = |(path, _): &&File| !kinds.iter().any(|kind| path.contains(kind)) && random.f32() >= share;
    files.iter().filter(kept).cloned().collect()
}

/// What the log records stays true when a Machine, a HostSubnet or a denial says more about it.
fn refines(full: &str, partial: &str) -> bool {
    matches!(
        (partial, full),
        ("address-not-on-machine" | "name-not-on-machine", "machine-status-lagged" | "dropped-from-queue")
            | ("address-not-on-machine", "egress-ip")
            | (_, "denied")
    )
}

fn contradiction(partial: &Value, full: &Value) -> Option<String> {
    let differs = |field: &&str| !partial[field].is_null() && partial[field] != full[field];
    let field = ["node", "kind", "approved_by"].into_iter().find(differs);
    let (cause, full_cause) = (partial["cause"].as_str()?, full["cause"].as_str()?);
    let holds = cause == full_cause
        || items(full, "contributing").contains(&partial["cause"])
        || refines(full_cause, cause);
    let field = field.or((!holds).then_some("cause"))?;
    Some(format!("{field} is {}, and {} in full: {}", partial[field], full[field], partial["explanation"]))
}

#[test]
fn withholding_files_never_records_what_the_full_input_contradicts() {
    let mut random = Rng::with_seed(3);
    let (mut misses, mut compared) = (Vec::new(), 0);
    for name in recordings() {
        let files = unpacked(&name);
        let full = json(&load(&files));
        for _ in 0..8 {
            let partial = json(&load(&withhold(&files, &mut random)));
            for csr in items(&partial, "csrs").iter().filter(|csr| csr["basis"] == "recorded") {
                let in_full = find(&full, "csrs", csr["name"].as_str().unwrap()).unwrap();
                misses.extend(contradiction(csr, in_full).map(|miss| format!("{name}: {miss}")));
                compared += 1;
            }
        }
    }
    assert!(compared > 500, "only {compared} recorded claims");
    assert_none(misses);
}
