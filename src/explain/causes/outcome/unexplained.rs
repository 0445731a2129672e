use crate::diagnosis::requests::audited::is_automatic;
use crate::diagnosis::{Approver, State};
use crate::explain::causes::prelude::*;
use crate::explain::requests::other_approver::ApproverCommands;
use crate::explain::requests::unexplained::{how_to_tell, logged_error, long_wait};
use crate::explain::story::Sentence;

pub const DOC: Doc = Doc {
    title: "The input does not show why",
    meaning: "Something that would settle it was not collected.",
    evidence: "None.",
    remedy: "Collect what the explanation names.",
};

pub fn story(on: AboutRequest, gaps: &[Topic]) -> Story {
    let story = if on.csr.got_through() { of_long_wait(on, gaps) } else { of_open_request(on, gaps) };
    Story { one: as_audited(on).unwrap_or(story.one), ..story }
}

fn of_long_wait(on: AboutRequest, gaps: &[Topic]) -> Story {
    Story {
        title: match on.csr.facts.audit.decision() {
            Some(_) => "Approved after a wait that the input does not explain",
            None => "Approved only after a long wait",
        },
        summary: "waited for an unknown reason".into(),
        one: long_wait(on.csr, gaps),
        many: Many::requests(if on.csr.facts.approver.is_some_and(Approver::is_manual) {
            "waited until someone approved them by hand, and the input does not show why."
        } else {
            "waited long for their approval, and the input does not show why."
        }),
        field: "status",
    }
}

fn of_open_request(on: AboutRequest, gaps: &[Topic]) -> Story {
    let facts = on.csr.facts;
    let (one, many) = if let Some(error) = logged_error(on.csr) {
        (error, Many::ByExample)
    } else {
        let mut one = if facts.state == State::Pending {
            prose!["The input does not show why ", on.name(), " is pending."]
        } else {
            prose!["The input does not show what became of ", on.name(), "."]
        };
        let advice = how_to_tell(on.csr, gaps);
        one.say(advice.clone());
        let shared = || Many::sharing(Sentence::Unexplained(facts.responsible), advice);
        (one, on.csr.is_live().then(shared).unwrap_or_default())
    };
    let summary = match facts.responsible.profile() {
        Some(approver) => format!("{} has not approved it", approver.name),
        None => "the input does not show why".to_owned(),
    };
    Story { title: DOC.title, summary, one, many, field: "status" }
}

/// For a request that only the audit log shows.
fn as_audited(on: AboutRequest) -> Option<Prose> {
    let facts = on.csr.facts;
    let decision = facts.audit.decision()?;
    if facts.state == State::Unknown {
        return Some(prose![on.name(), " was approved or denied at ", decision.time, "."]);
    }
    let is_only_audited = facts.object.is_none() && facts.attempts().next().is_none();
    let lacks_log = !on.history.has_whole_log(facts.api, facts.created);
    let advice = prose![" pending.", lacks_log.then_some(" To find out, add the approver's log.")];
    (facts.got_through && is_only_audited && !is_automatic(&decision.caller))
        .then(|| prose!["The input does not show why the approver left ", on.name(), advice])
}

pub fn remedies(on: AboutRequest, gaps: &[Topic]) -> Vec<Remedy> {
    let profile = on.csr.facts.responsible.profile().filter(|profile| profile.workload.is_some());
    vec![if let Some(profile) = profile {
        let steps = ApproverCommands::new(on.history, profile).ways_to_tell();
        Remedy::repair("Check the cluster's own approver", steps)
    } else if on.csr.wmco_error().is_some() {
        repairs::windows_instance(on)
    } else if on.history.topology.has_machine_approver() && gaps.is_empty() {
        repairs::restart_approver(&on)
    } else if on.history.topology.has_machine_approver() {
        Remedy::collect(&on, gaps)
    } else if on.csr.facts.state == State::Unknown {
        Remedy::collect(&on, &[Topic::Csrs])
    } else if on.csr.facts.kind == Some(Kind::Client) {
        repairs::controller_manager(on)
    } else {
        other_approver(on)
    }]
}

fn other_approver(on: AboutRequest) -> Remedy {
    let text = if on.history.topology.is_managed() {
        "Compare the request's names and addresses with the instance's, and read the provider's control-plane logs."
    } else if on.csr.facts.responsible.profile().is_some() {
        "Compare the request's names and addresses with the host's, and read the approver's log."
    } else {
        "Find out which controller approves serving requests here, if any, and compare the request with what it accepts."
    };
    Remedy::repair("Check the cluster's own approver", [Step::run(text, on.describe_csr())])
}
