use crate::diagnosis::{OtherCheck, State};
use crate::evidence::RulingKind;
use crate::explain::causes::prelude::*;
use crate::explain::requests::other_approver::{ApproverCommands, Particulars, current_value};
use crate::explain::story::Sentence;
use crate::history::Basis;

pub const DOC: Doc = Doc {
    title: "The cluster's own approver refused the request",
    meaning: "An approver other than OpenShift's denied the request or leaves it pending. The explanation names its check and the setting behind it; [the rules](rules.md#other-approvers) list them.",
    evidence: "Its condition, its log, a kubelet's quote of a denial, or its checks replayed with the settings in its Deployment.",
    remedy: "Confirm that the name or address is the node's, and widen the setting by just that much. The kubelet asks again by itself.",
};

pub fn story(on: AboutRequest, check: &OtherCheck) -> Story {
    let (name, is_denied) = (check.approver.name, on.csr.facts.state == State::Denied);
    let why = |particulars: Particulars| match (
        check.criterion,
        check.ruling.as_ref().and_then(|it| it.words.as_ref()),
    ) {
        (Some(criterion), None) => prose![": ", particulars.failure(criterion), "."],
        (Some(criterion), Some(words)) => {
            prose![": ", particulars.failure(criterion), " (", value(words), ")."]
        }
        (None, Some(words)) => prose![". In its own words: ", value(words), "."],
        (None, None) => ", and the input does not show why.".into(),
    };
    let verb = if is_denied { "denied" } else { "refused" };
    let hedge = if on.finding.basis() == Basis::Recorded { "" } else { "most likely " };
    let time = check.ruling.as_ref().and_then(|ruling| ruling.time()).map(|time| prose![" at ", time]);

    let mut one =
        prose![format!("{name} {hedge}{verb} "), on.name(), time, why(Particulars::of(on.csr, check))];
    let mut sequel = Prose::default();
    if check.passes_now() {
        sequel.say("That check passes on the gathered objects, so they have changed since.");
    } else {
        sequel.say(current_value(on.history, check));
    }
    sequel.say(aftermath(on, check));
    one.say(sequel.clone());

    let several = prose![format!("were {hedge}{verb} by {name}"), why(Particulars::default())];
    let detail = (!check.values.is_empty()).then(|| list(&check.values));
    let many = Many::sharing(Sentence::Requests(several), sequel).with_details(detail.clone(), detail);
    Story { title: DOC.title, summary: format!("{verb} by {name}"), one, many, field: "spec.request" }
}

/// What the refusal leads to, where that is not plain.
fn aftermath(on: AboutRequest, check: &OtherCheck) -> Option<Prose> {
    let facts = on.csr.facts;
    let logs_denial = check.ruling.as_ref().is_none_or(|ruling| ruling.kind == RulingKind::Denied);
    let skipping_flag = check.approver.flags.iter().find(|flag| flag.skips_denial());
    let installation = on.history.installation_of(check.approver).map(|own| &own.value);
    let skips = facts.rulings.skips_denial(on.history)
        || check.approver.flag_values(installation).skips_denial() == Some(true);
    match facts.state {
        _ if !facts.is_live() => None,
        State::Denied => Some("A denial is final, and the kubelet keeps asking under new names.".into()),
        State::Pending if logs_denial && skips => {
            Some(prose!["It stays pending because ", code(&format!("--{}", skipping_flag?.name)), " is set."])
        }
        _ if facts.responsible.perhaps.is_some() => {
            Some(format!("That matters only if {} made the host.", check.approver.name).into())
        }
        _ => None,
    }
}

pub fn remedies(on: AboutRequest, check: &OtherCheck) -> Vec<Remedy> {
    let approver = ApproverCommands::new(on.history, check.approver);
    let Some(criterion) = check.criterion else {
        let text = format!(
            "Compare the request's names and addresses with the host's, and with what {} expects.",
            check.approver.name
        );
        let first = Step::offer(text, (!on.csr.facts.name.is_empty()).then(|| on.describe_csr()));
        let steps = [first].into_iter().chain(approver.ways_to_tell());
        return vec![Remedy::repair("Check what the approver expects", steps.collect::<Vec<_>>())];
    };
    let recheck = "The kubelet asks again by itself. Check that its newest request is approved.";
    let recheck = Step::run(recheck, on.commands.list_csrs());
    if check.passes_now() {
        return vec![Remedy::repair("Check the next request", [recheck])];
    }
    let change = approver.change(criterion, Particulars::of(on.csr, check));
    let for_any_node = Particulars::default().remedy(criterion);
    vec![Remedy::repair(criterion.remedy_title, [change, recheck]).for_owner(for_any_node)]
}
