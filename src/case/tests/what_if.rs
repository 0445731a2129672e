//! Assumptions, and the advice that rests on replays.

use super::{Case, case_names, json, open};
use crate::diagnosis::Code;
use crate::history::Scenario;
use crate::report::view::CsrView;

fn stuck_with(case: &Case, code: Code) -> CsrView {
    let csr = case.analysis.csrs().rfind(|csr| csr.code() == code && csr.is_live());
    case.csr(csr.unwrap().id).unwrap()
}

#[test]
fn the_fix_of_a_failed_check_frees_its_node_and_leaves_history_alone() {
    for (name, code) in [
        ("windows-second-nic", Code::AddressNotOnMachine),
        ("mixed-vsphere", Code::NameNotOnMachine),
        ("mixed-vsphere", Code::MachineNotLinked),
    ] {
        let mut case = open(name);
        let (csr, before) = (stuck_with(&case, code), json(&case));
        let fixes = csr.checks.iter().flat_map(|table| &table.rows).flat_map(|row| &row.fixes);
        case.assume(Scenario {
            assumptions: fixes.map(|fix| fix.assumption.clone()).collect(),
            ..Scenario::default()
        });
        assert_eq!(case.what_if().freed, [csr.node.unwrap().0], "{code}");
        assert_eq!(json(&case)["nodes"], before["nodes"], "{code}");
    }
}

#[test]
fn no_remedy_approves_in_bulk_or_approves_an_invalid_request() {
    for case in case_names().iter().map(|name| open(name)) {
        for csr in case.analysis.csrs() {
            let steps = case.csr(csr.id).unwrap().remedies.into_iter().flat_map(|remedy| remedy.steps);
            for command in steps
                .filter_map(|step| step.command)
                .filter(|command| command.contains("certificate approve"))
            {
                let names = command.split_once(" approve ").unwrap().1.split(' ');
                assert_eq!(names.take_while(|word| *word != "--kubeconfig").count(), 1, "{command}");
                assert!(!matches!(
                    csr.code(),
                    Code::InvalidRequest | Code::WrongRequestor | Code::MalformedRequest
                ));
            }
        }
    }
}
