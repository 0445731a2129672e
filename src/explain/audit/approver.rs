//! Who stopped or restarted the approver, and what an override does about it.

use super::event::effect;
use crate::diagnosis::audited::may_go_on;
use crate::diagnosis::{Analysis, ApproverOverride, Code, Status, approver_override};
use crate::evidence::Override;
use crate::explain::claim::Claim;
use crate::explain::commands::Commands;
use crate::explain::prose::{Prose, prose};
use crate::explain::step::Step;
use crate::explain::words::code;
use crate::history::{Changed, Effect, Scaled, Support};

/// Earlier ones are in the timelines and in the JSON report.
const MOST_EFFECTS: usize = 6;

pub struct Story {
    pub title: &'static str,
    pub status: Status,
    pub claim: Claim,
    pub step: Option<Step>,
}

pub fn approver_story(analysis: &Analysis) -> Option<Story> {
    let history = &analysis.history;
    let told: Vec<_> = history.trail.approver.iter().filter(|effect| is_told(effect)).collect();
    let overridden = approver_override(history);
    let title = match overridden.as_ref().map(|overridden| overridden.value.works) {
        _ if !history.trail.downtimes.is_empty() => "Who stopped the approver",
        Some(Some(true)) => "An override leaves the approver unmanaged",
        Some(Some(false)) => "An override for the approver matches nothing",
        Some(None) => "An override for the approver may match nothing",
        // The operator alone only puts back what its release asks for.
        None if told.iter().all(|effect| effect.event.caller.is_version_operator()) => return None,
        None => "Who restarted or changed the approver",
    };
    let (mut text, mut supports) = (Prose::default(), Vec::new());
    for told in told.iter().skip(told.len().saturating_sub(MOST_EFFECTS)) {
        text.say(prose![effect(told), " at ", told.event.time, "."]);
        supports.push(told.support());
    }
    let downtimes = &history.trail.downtimes;
    let is_open = downtimes.iter().any(|downtime| may_go_on(history, downtime));
    text.say(is_open.then_some("Nothing shows that it came back."));
    let is_down = analysis.cluster.iter().any(|finding| finding.code() == Code::ApproverNotRunning);
    let status = match (is_down, is_open) {
        (true, _) => Status::AtRisk,
        (false, true) => Status::Unclear,
        (false, false) => Status::Fine,
    };
    let mut step = None;
    if let Some(overridden) = overridden {
        text.say(of_override(overridden.value));
        let has_race = analysis
            .csrs()
            .any(|csr| csr.diagnosis.findings().any(|found| found.code() == Code::ApproverRace));
        text.say((has_race && overridden.value.works != Some(true)).then_some(
            "If it was meant to leave approvals to another approver, such as the Windows operator, that is why the two race.",
        ));
        supports.push(overridden.support);
        step = Some(Step::offer(
            "Find out why the override was set, and remove it if it is not needed: it also blocks upgrades.",
            Commands::new(&history.topology)
                .openshift("get clusterversion version -o jsonpath='{.spec.overrides}'"),
        ));
    }
    Some(Story {
        title,
        status,
        claim: Claim::supported(text, &supports.into_iter().reduce(Support::and)?),
        step,
    })
}

fn is_told(effect: &Effect) -> bool {
    match effect.what {
        Changed::Nothing | Changed::ClusterVersionEdited => false,
        // A drain evicts the Pod at every upgrade.
        Changed::ApproverPodDeleted | Changed::ApproverScaled(Scaled::NotShown) => effect
            .event
            .caller
            .service_account()
            .is_none_or(|(namespace, _)| !namespace.starts_with("openshift-machine-")),
        _ => true,
    }
}

pub(super) fn of_override(ApproverOverride { entry, works }: ApproverOverride) -> Prose {
    let flaw = match entry {
        _ if works == Some(true) => {
            return "An override in the ClusterVersion leaves the approver unmanaged, so nothing restores it if it is scaled down or changed.".into();
        }
        Override::GroupWithVersion => {
            prose!["has the group ", code("apps/v1"), " in place of ", code("apps")]
        }
        Override::OtherKind => prose!["does not spell its kind ", code("Deployment")],
        Override::OtherNamespace => "names another namespace".into(),
        Override::OtherGroup | Override::Exact => prose!["has another group than ", code("apps")],
    };
    let (certainty, restores) =
        if works.is_none() { ("In a late 4.9 it", "may restore") } else { ("It", "restores") };
    prose![
        "The ClusterVersion's override for the approver ",
        flaw,
        format!(
            ". {certainty} matches nothing, so the cluster version operator {restores} the approver whenever it is scaled down."
        )
    ]
}
