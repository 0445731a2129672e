//! The approver's checks, with "then" beside "when gathered".

use itertools::Itertools;

use super::columns::Column;
use crate::approval::{Check, Group, Outcome, Seen, Test, World, replay};
use crate::diagnosis::{Approver, Diagnosed, Kind};
use crate::evidence::{Csr, Rule};
use crate::explain::count;
use crate::explain::requests::checks;
use crate::history::{Moment, Scenario};
use crate::report::view::{CheckCell, CheckRow, CheckTable, Citation, Tick};

pub(super) fn tables(csr: Diagnosed, scenario: &Scenario) -> Vec<CheckTable> {
    let is_for_another = csr.facts.kind == Some(Kind::Other)
        || csr.facts.renews_client
        || csr.facts.approver == Some(Approver::ControllerManager);
    let Some(object) = csr.replayable().filter(|_| !is_for_another) else {
        return Vec::new();
    };
    let (history, present) = (csr.history(), &csr.analysis.present);
    let attempt = csr.key_attempt();
    let then = history.rebuild(present, object, attempt);
    let then_trace = replay(then.rules, object, &then.world);
    let world = world_if_pending(csr, present, object);
    let trace = replay(present.rules, object, &world);
    let moment = (!scenario.is_empty()).then(|| csr.analysis.moment(scenario));
    let request = moment.as_ref().and_then(|moment| Some((moment, csr.as_assumed(moment)?)));
    let assumed = request
        .as_ref()
        .map(|(moment, request)| (moment.rules, request, world_if_pending(csr, moment, request)));
    let assumed = assumed.as_ref().map(|(rules, request, world)| (request, replay(*rules, request, world)));

    let what_if = assumed.as_ref().and_then(|(request, assumed)| {
        let rules = (assumed.rules.release != present.rules.release).then_some(assumed.rules.release);
        let title = rules.map_or("What if".to_owned(), |release| format!("What if, rules of {release}"));
        Column::present(title, "assumed", csr, request, assumed)
    });
    let gathered = Column::present("When gathered".to_owned(), "changed since", csr, object, &trace);
    let columns: Vec<_> =
        [Column::then(csr, object, &then, &then_trace), gathered, what_if].into_iter().flatten().collect();

    let own = columns.last().map(|last| {
        let rules = last.trace.rules;
        table(checks::title(rules), rules.source_url(), &columns, (csr, object))
    });
    let wmco = csr.with_wmco_trace(|trace| {
        let column = Column::of_wmco(csr, object, trace)?;
        let source = "https://github.com/openshift/windows-machine-config-operator/tree/master/pkg/csr";
        Some(table("Checks of the Windows operator".to_owned(), source.to_owned(), &[column], (csr, object)))
    });
    own.into_iter().chain(wmco.flatten()).collect()
}

/// The gate would stop at "already approved". The question here is whether the same request passes now.
fn world_if_pending<'a>(csr: Diagnosed<'a>, moment: &Moment, object: &'a Csr) -> World<'a> {
    let mut world = csr.history().world(moment, object);
    if csr.got_through() {
        world.kubelet = csr.history().kubelet_after(object, world.name);
    }
    World { approval: None, ..world }
}

fn table(
    title: String,
    source_url: String,
    columns: &[Column],
    (csr, object): (Diagnosed, &Csr),
) -> CheckTable {
    let tests =
        columns.iter().flat_map(|column| &column.trace.checks).map(|check| check.test).sorted().dedup();
    let mut rows = Vec::new();
    for (group, tests) in &tests.chunk_by(|test| test.group()) {
        let tests: Vec<_> = tests.collect();
        let cells: Vec<_> = columns.iter().map(|column| group_cell(column, object, group)).collect();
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
                    .map(|(before, column)| cell(before, column, object, test))
                    .collect(),
                quiet: false,
                citations: citations(csr, columns, test),
            }
        }));
    }
    let verdicts = columns.iter().map(|column| column.verdict.clone()).collect();
    CheckTable {
        title,
        source_url,
        columns: columns.iter().map(|column| column.title.clone()).collect(),
        rows,
        verdicts,
    }
}

fn tick(column: &Column, group: Group, outcome: Option<Outcome>) -> Tick {
    match outcome {
        Some(Outcome::Failed) if column.can_do_without(group) => Tick::NotApplicable,
        Some(Outcome::Passed) => Tick::Yes,
        Some(Outcome::Failed) => Tick::No,
        Some(Outcome::Unknown(_)) => Tick::Unknown,
        Some(Outcome::Moot) | None => Tick::NotApplicable,
    }
}

fn group_cell(column: &Column, object: &Csr, group: Group) -> CheckCell {
    let (trace, outcome) = (column.trace, column.trace.outcome_of(group));
    let telling = trace.checks_of(group).find(|check| Some(check.outcome) == outcome);
    let detail = match (outcome, telling) {
        (Some(Outcome::Passed), _) => count(trace.checks_of(group).count(), "check").into(),
        (Some(Outcome::Failed), Some(check))
            if column.is_past && check.test.rule() == Rule::RenewalNoCurrentCert =>
        {
            checks::NO_CERTIFICATE_YET.into()
        }
        (Some(Outcome::Failed), Some(check)) => checks::reason(object, trace, check),
        (_, check) => check.map(checks::detail).unwrap_or_default(),
    };
    let reached = trace.checks_of(group).next().is_none_or(|first| trace.reaches(first.test));
    let remark =
        if reached { column.inferred.contains(&group).then_some("inferred") } else { Some("not reached") };
    CheckCell { tick: tick(column, group, outcome), detail, remark: remark.map(str::to_owned) }
}

fn cell(before: Option<&Column>, column: &Column, object: &Csr, test: Test) -> CheckCell {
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
    let detail =
        |check| checks::misread_client(object, column.trace, check).unwrap_or_else(|| checks::detail(check));
    CheckCell {
        tick: tick(column, test.group(), outcome),
        detail: check.map(detail).unwrap_or_default(),
        remark: remark.map(str::to_owned),
    }
}

/// The line that logs a check's failure, and the field that it reads.
fn citations(csr: Diagnosed, columns: &[Column], test: Test) -> Vec<Citation> {
    let history = csr.history();
    let logged = columns.iter().find_map(|column| {
        let has_failed = column.trace.check(test)?.outcome == Outcome::Failed;
        let attempt =
            column.attempt.filter(|attempt| has_failed && attempt.refusal() == Some(test.rule()))?;
        history.origin_of(attempt.deciding?).map(Citation::from)
    });
    let shows_groups =
        |column: &Column| matches!(column.trace.check(test), Some(Check { seen: Seen::List(_), .. }));
    let own = |field| csr.object().map(|object| Citation::field(&object.origin, field));
    let machine = |field| csr.machine().map(|machine| Citation::field(&machine.origin, field));
    let field = match test {
        Test::KubeletSigner => own("spec.signerName"),
        Test::FromBootstrapper if columns.iter().any(shows_groups) => own("spec.groups"),
        Test::FromBootstrapper | Test::ClientFromBootstrapper | Test::FromNode | Test::SubjectIsRequester => {
            own("spec.username")
        }
        Test::TwoGroups | Test::NodeGroups | Test::ServingFromNodes => own("spec.groups"),
        Test::UsageCount | Test::ServingUsages => own("spec.usages"),
        Test::InWindow => machine("metadata.creationTimestamp"),
        // The rest can change, so the gathered copy shows nothing of an earlier moment.
        _ if columns.iter().all(|column| column.is_past) => None,
        Test::MachineHasName | Test::NamesOnMachine | Test::IpsOnMachine => machine("status.addresses"),
        Test::MachineIsFree | Test::MachineLinked => machine("status.nodeRef"),
        Test::NodeIsNew | Test::NodeExists => {
            history.find_node(csr.node_name()).map(|node| node.origin.clone().into())
        }
        _ => None,
    };
    logged.into_iter().chain(field).map(|citation| citation.located(history)).collect()
}
