//! Dangers, advice and the approval plan.

mod advice;
mod cluster;
mod command;
mod dangers;
mod healthy;
mod odd_hosts;
mod remedies;

use serde_json::Value;

use super::{Case, find, items, json, open_link};
use crate::diagnosis::{Scope, Selection};
use crate::report::view::{PlanRequest, PlanView};

/// The JSON report, once redacted links of the case and of `app-a` are known to give the same dangers and advice.
fn report(case: &Case) -> Value {
    let answers = |report: &Value| {
        let answer = |csr: &Value| (csr["danger"].is_null(), csr["advice"].clone());
        items(report, "csrs").iter().map(answer).collect::<Vec<_>>()
    };
    let link = |scope| case.package(scope, true, Selection::Overview).unwrap().link("page");
    let report = json(case);
    assert_eq!(answers(&json(&open_link(&link(Scope::Everything)))), answers(&report));
    for node in
        case.analysis.nodes.iter().filter(|node| !node.csrs.is_empty() && node.name.starts_with("app-a"))
    {
        let shared = answers(&json(&open_link(&link(Scope::Node(node.id)))));
        let mut own = node.csrs.iter().map(|id| answers(&report)[id.0].clone());
        assert!(own.all(|answer| shared.contains(&answer)), "{}", node.name);
    }
    report
}

/// A text field of a CSR, or the empty string for null.
fn field<'a>(report: &'a Value, csr: &str, field: &str) -> &'a str {
    find(report, "csrs", csr).unwrap()[field].as_str().unwrap_or_default()
}

fn plan(case: &Case, inventory: &str) -> PlanView {
    case.plan(
        &PlanRequest { inventory: inventory.into(), clock: cluster::minutes_ago(-3), node: None },
        usize::MAX,
    )
}
