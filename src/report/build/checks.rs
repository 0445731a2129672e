//! The approver's checks, with "then" beside "when gathered".

use itertools::Itertools;

use crate::approval::{Check, Group, Outcome, Seen, Test, Trace, Verdict, World, replay};
use crate::diagnosis::{Diagnosed, Kind, State};
use crate::explain::{self, checks};
use crate::history::{Basis, Scenario};
use crate::report::view::{
    Assumption, CheckCell, CheckRow, CheckTable, Citation, Fix, NodeName, Prose, Tick,
};

struct Column<'a> {
    title: String,
    trace: &'a Trace<'a>,
    /// The groups whose inputs were rebuilt from timestamps and not read from a log.
    inferred: Vec<Group>,
    /// The remark for an outcome that differs from the column before.
    change: Option<&'static str>,
}

pub(super) fn tables(csr: Diagnosed, scenario: &Scenario) -> Vec<CheckTable> {
    let Some(object) = csr.replayable().filter(|_| csr.facts.kind != Some(Kind::Other)) else {
        return Vec::new();
    };
    let (history, present) = (csr.history(), &csr.analysis.present);
    let attempt = csr.key_attempt();
    let then = history.rebuild(present, object, attempt);
    let then_trace = replay(then.rules, object, &then.world);
    // The gate would stop at "already approved". The question here is whether the same request passes now.
    let pending = |world| World { approval: None, ..world };
    let world = pending(history.world(present, object));
    let trace = replay(present.rules, object, &world);
    let moment = (!scenario.is_empty()).then(|| history.moment(scenario));
    let assumed = moment.as_ref().map(|moment| (moment.rules, pending(history.world(moment, object))));
    let assumed = assumed.as_ref().map(|(rules, world)| replay(*rules, object, world));

    let mut columns = Vec::new();
    if let Some(time) = then.world.now.filter(|_| attempt.is_some() || csr.facts.state != State::Pending) {
        let rebuilt =
            [(Group::Machine, then.machine), (Group::Client, then.machine), (Group::Renewal, then.kubelet)];
        let inferred = rebuilt
            .into_iter()
            .filter(|(_, basis)| *basis == Basis::Inferred)
            .map(|(group, _)| group)
            .collect();
        columns.push(Column {
            title: format!("At {}", time.clock()),
            trace: &then_trace,
            inferred,
            change: None,
        });
    }
    columns.push(Column {
        title: "When gathered".to_owned(),
        trace: &trace,
        inferred: Vec::new(),
        change: Some("changed since"),
    });
    columns.extend(assumed.as_ref().map(|trace| Column {
        title: "What if".to_owned(),
        trace,
        inferred: Vec::new(),
        change: Some("assumed"),
    }));

    let fixable =
        columns.last().filter(|_| csr.is_live() && !csr.facts.renews_client).map(|column| column.trace);
    let own = table(checks::title(present.rules), present.rules.source_url(), &columns, csr, fixable);
    let wmco = csr.with_wmco_trace(|trace| {
        let column = Column { title: "When requested".to_owned(), trace, inferred: Vec::new(), change: None };
        let source = "https://github.com/openshift/windows-machine-config-operator/tree/master/pkg/csr";
        table("Checks of the Windows operator".to_owned(), source.to_owned(), &[column], csr, None)
    });
    [own].into_iter().chain(wmco).collect()
}

fn table(
    title: String,
    source_url: String,
    columns: &[Column],
    csr: Diagnosed,
    fixable: Option<&Trace>,
) -> CheckTable {
    let tests =
        columns.iter().flat_map(|column| &column.trace.checks).map(|check| check.test).sorted().dedup();
    let mut rows = Vec::new();
    for (group, tests) in &tests.chunk_by(|test| test.group()) {
        let tests: Vec<_> = tests.collect();
        let cells: Vec<_> = columns.iter().map(|column| group_cell(column, group)).collect();
        let decides = |column: &Column| {
            column
                .trace
                .possible_blockers()
                .chain(column.trace.stop())
                .any(|check| check.test.group() == group)
        };
        let label = checks::group(group).to_owned();
        rows.push(CheckRow {
            depth: 0,
            label,
            rule: None,
            cells,
            quiet: !columns.iter().any(decides),
            fixes: Vec::new(),
            citations: Vec::new(),
        });
        rows.extend(tests.into_iter().map(|test| {
            CheckRow {
                depth: 1,
                label: checks::label(test).to_owned(),
                rule: Some(test.rule().to_string()),
                cells: [None]
                    .into_iter()
                    .chain(columns.iter().map(Some))
                    .zip(columns)
                    .map(|(before, column)| cell(before, column, test))
                    .collect(),
                quiet: false,
                fixes: fixable
                    .and_then(|trace| trace.check(test))
                    .map(|check| fixes(csr, check))
                    .unwrap_or_default(),
                citations: citations(csr, test),
            }
        }));
    }
    let verdicts = columns.iter().map(|column| verdict(column.trace)).collect();
    CheckTable {
        title,
        source_url,
        columns: columns.iter().map(|column| column.title.clone()).collect(),
        rows,
        verdicts,
    }
}

fn tick(outcome: Option<Outcome>) -> Tick {
    match outcome {
        Some(Outcome::Passed) => Tick::Yes,
        Some(Outcome::Failed) => Tick::No,
        Some(Outcome::Unknown(_)) => Tick::Unknown,
        Some(Outcome::Moot) | None => Tick::NotApplicable,
    }
}

fn group_cell(column: &Column, group: Group) -> CheckCell {
    let (trace, outcome) = (column.trace, column.trace.outcome_of(group));
    let telling = trace.checks_of(group).find(|check| Some(check.outcome) == outcome);
    let detail = match (outcome, telling) {
        (Some(Outcome::Passed), _) => checks::all_pass(trace.checks_of(group).count()).into(),
        (Some(Outcome::Failed), Some(check)) if check.test == Test::NetworkIsSdn => {
            "only on OpenShiftSDN".into()
        }
        (Some(Outcome::Failed), Some(check)) => checks::failure(check.test.rule()).into(),
        (_, check) => check.map(checks::detail).unwrap_or_default(),
    };
    let reached = trace.checks_of(group).next().is_none_or(|first| trace.reaches(first.test));
    let remark =
        if reached { column.inferred.contains(&group).then_some("inferred") } else { Some("not reached") };
    CheckCell { tick: tick(outcome), detail, remark: remark.map(str::to_owned) }
}

fn cell(before: Option<&Column>, column: &Column, test: Test) -> CheckCell {
    let check = column.trace.check(test);
    let outcome = check.map(|check| check.outcome);
    let is_decided = |outcome: Option<Outcome>| matches!(outcome, Some(Outcome::Passed | Outcome::Failed));
    let earlier = before.and_then(|before| before.trace.check(test)).map(|check| check.outcome);
    let remark = if is_decided(outcome) && is_decided(earlier) && outcome != earlier {
        column.change
    } else if column.trace.stop().is_some_and(|stop| stop.test == test) {
        Some("stopped here")
    } else {
        (is_decided(outcome) && !column.trace.reaches(test)).then_some("not reached")
    };
    CheckCell {
        tick: tick(outcome),
        detail: check.map(checks::detail).unwrap_or_default(),
        remark: remark.map(str::to_owned),
    }
}

fn verdict(trace: &Trace) -> CheckCell {
    let decision = trace.decision();
    let tick = match decision.verdict {
        Verdict::Approve => Tick::Yes,
        Verdict::Refuse | Verdict::Ignore => Tick::No,
        Verdict::Undetermined => Tick::Unknown,
    };
    let blocker = trace.possible_blockers().next().map(|check| check.test.rule());
    CheckCell { tick, detail: Prose::from(checks::verdict(decision, blocker)), remark: None }
}

fn fixes(csr: Diagnosed, check: &Check) -> Vec<Fix> {
    let node = || NodeName::from(csr.node_name());
    let lists = |address: &str| Assumption::MachineLists { node: node(), address: address.to_owned() };
    let assumptions = match (check.test, &check.seen) {
        _ if check.outcome != Outcome::Failed => Vec::new(),
        (Test::NamesOnMachine | Test::IpsOnMachine, Seen::Missing(missing, _)) => {
            missing.iter().map(|address| lists(address)).collect()
        }
        (Test::MachineHasName, _) => vec![lists(csr.node_name())],
        (Test::MachineLinked, _) => vec![Assumption::MachineLinked { node: node() }],
        (Test::MachineIsFree, _) => vec![Assumption::MachineUnlinked { node: node() }],
        (Test::NodeIsNew, _) => vec![Assumption::NodeDeleted { node: node() }],
        (Test::HasCertificate | Test::SameNames | Test::CertificateValid, _) => {
            vec![Assumption::CertificateHeld { node: node() }]
        }
        _ => Vec::new(),
    };
    assumptions
        .into_iter()
        .map(|assumption| Fix { label: explain::what_if::assumption(&assumption), assumption })
        .collect()
}

/// The gathered field that a check reads.
fn citations(csr: Diagnosed, test: Test) -> Vec<Citation> {
    let own = |field| csr.object().map(|object| Citation::field(&object.origin, field));
    let machine = |field| csr.machine().map(|machine| Citation::field(&machine.origin, field));
    let citation = match test {
        Test::KubeletSigner => own("spec.signerName"),
        Test::FromBootstrapper | Test::ClientFromBootstrapper | Test::FromNode | Test::SubjectIsRequester => {
            own("spec.username")
        }
        Test::TwoGroups | Test::NodeGroups | Test::ServingFromNodes => own("spec.groups"),
        Test::UsageCount | Test::ServingUsages => own("spec.usages"),
        Test::MachineHasName | Test::NamesOnMachine | Test::IpsOnMachine => machine("status.addresses"),
        Test::MachineIsFree | Test::MachineLinked => machine("status.nodeRef"),
        Test::InWindow => machine("metadata.creationTimestamp"),
        Test::NodeIsNew | Test::NodeExists => {
            csr.history().find_node(csr.node_name()).map(|node| node.origin.clone().into())
        }
        _ => None,
    };
    citation.into_iter().map(|citation| citation.located(csr.history())).collect()
}
