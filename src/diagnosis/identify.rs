//! Says what each CSR is: whose, of which kind, in which state, approved by whom.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;

use super::entry::Diagnosis;
use super::logged::Logged;
use super::{Approver, CsrFacts, CsrId, Kind, Leftover, State};
use crate::evidence::identity::{
    CLIENT_AUTH, CLIENT_SIGNER, LEGACY_SIGNER, NODE_PREFIX, SERVER_AUTH, SERVING_SIGNER,
};
use crate::evidence::{Condition, ConditionKind, Csr, CsrName, Duration, Form, NodeName, Rule, Time, Topic};
use crate::history::{Attempt, History};

const CLOCK_SKEW: Duration = Duration::from_seconds(10);
/// A waiting kubelet asks again every 15 minutes, and an issued CSR is deleted after an hour.
const LONG_SILENT: Duration = Duration::from_hours(1);
/// The bootstrap host approves whatever is pending for about this long.
const BOOTSTRAP: Duration = Duration::from_hours(1);

pub fn entries(history: &History) -> Vec<CsrFacts> {
    let csrs = &history.latest.csrs;
    let objects = csrs.iter().enumerate().map(|(at, csr)| identify(history, &csr.name, Some((at, csr))));
    let log_only = history
        .records()
        .map(|(name, _)| name)
        .filter(|name| csrs.binary_search_by(|csr| csr.name.cmp(name)).is_err());
    let mut entries: Vec<_> = objects.chain(log_only.map(|name| identify(history, name, None))).collect();
    entries.sort_by_cached_key(|entry| {
        let age = entry.object.and_then(|at| csrs.get(at)?.age);
        (
            Reverse(age.max(history.now.zip(entry.created).map(|(now, created)| now - created))),
            entry.created,
            entry.name.clone(),
        )
    });
    mark_leftovers(history, &mut entries);
    entries
}

fn identify(history: &History, name: &CsrName, object: Option<(usize, &Csr)>) -> CsrFacts {
    let csr = object.map(|(_, csr)| csr);
    let record = history.record(name);
    let all = record.map_or(&[][..], |record| &record.attempts);
    let range = csr.map_or(0..all.len(), |csr| own_attempts(history, csr, all));
    let logged = Logged {
        history,
        attempts: all.get(range.clone()).unwrap_or_default(),
        mentions: record.map_or(&[], |record| &record.mentions),
    };

    let approval = csr.and_then(|csr| csr.condition(ConditionKind::Approved));
    let logged_approval = logged.approval();
    let approver = approval.and_then(approver_of).or(logged_approval.and_then(|(approver, _)| approver));
    let requester = csr.and_then(|csr| csr.requester.as_deref()).or_else(|| logged.requester());
    let by_object = csr.and_then(|csr| kind_of(csr, approver));
    let shows_kind = csr.is_some_and(|csr| csr.signer.is_some() || csr.decoded().is_some());
    let kind = if shows_kind { by_object.or(logged.kind()) } else { logged.kind().or(by_object) };
    let common_name =
        csr.and_then(Csr::subject).map(|subject| &*subject.common_name).or_else(|| logged.common_name());
    let node = node_of(history, common_name, requester)
        .or_else(|| logged.node())
        .filter(|_| kind != Some(Kind::Other));
    let state = state_of(csr, &logged);
    let approved = approval.and_then(Condition::time).or(logged_approval.and_then(|(_, time)| time));
    let in_install = |approver| {
        if approver == Approver::Oc && is_bootstrap(history, node.as_deref(), approved) {
            Approver::BootstrapHost
        } else {
            approver
        }
    };
    CsrFacts {
        name: name.clone(),
        object: object.map(|(at, _)| at),
        attempts: range,
        api: logged.api(node.as_deref()),
        renews_client: kind == Some(Kind::Client)
            && requester.map_or(logged.refused_by(Rule::ClientNotBootstrapper), |user| {
                user.strip_prefix(NODE_PREFIX)
                    .is_some_and(|user| history.is_obfuscated() || Some(user) == node.as_deref())
            }),
        approver: approver
            .map(in_install)
            .filter(|_| !matches!(state, State::Pending | State::Denied | State::Unknown)),
        node,
        kind,
        state,
        created: csr.and_then(|csr| csr.created).or_else(|| logged.first_time()),
        approved,
        superseded_by: None,
        leftover: None,
        diagnosis: Diagnosis::default(),
    }
}

/// A fixed name such as `node-csr-…` is reused, and what was logged before this object is not about it.
fn own_attempts(history: &History, csr: &Csr, all: &[Attempt]) -> Range<usize> {
    let before =
        |time: Time| all.partition_point(|attempt| attempt.time().is_none_or(|at| at < time - CLOCK_SKEW));
    let csrs = &history.latest.csrs;
    let namesakes = csrs
        .iter()
        .skip(csrs.partition_point(|other| other.name < csr.name))
        .take_while(|other| other.name == csr.name);
    let next =
        namesakes.filter_map(|other| other.created).filter(|created| Some(*created) > csr.created).min();
    let timed = all.first().is_some_and(|attempt| attempt.time().is_some());
    csr.created.filter(|_| timed).map_or(0, before)..next.map_or(all.len(), before)
}

fn kind_of(csr: &Csr, approver: Option<Approver>) -> Option<Kind> {
    let requester = csr.requester.as_deref();
    // OpenShift's node-bootstrapper, kubeadm's system:bootstrap:TOKEN, and the usual kubelet-bootstrap.
    let bootstraps = requester.is_some_and(|user| user.contains("bootstrap"));
    let by_node = requester.is_some_and(|user| user.starts_with(NODE_PREFIX));
    let signer = csr.signer.as_deref().filter(|signer| *signer != LEGACY_SIGNER);
    let for_node = match csr.subject() {
        Some(subject) => {
            subject.common_name.starts_with(NODE_PREFIX) || (signer.is_some() && (bootstraps || by_node))
        }
        None => requester.is_none() || bootstraps || by_node,
    };
    let has_usage = |wanted| csr.usages.iter().flatten().any(|usage| usage == wanted);
    match signer {
        _ if !for_node => Some(Kind::Other),
        Some(CLIENT_SIGNER) => Some(Kind::Client),
        Some(SERVING_SIGNER) => Some(Kind::Serving),
        Some(_) => Some(Kind::Other),
        None if has_usage(SERVER_AUTH) => Some(Kind::Serving),
        None if has_usage(CLIENT_AUTH) || bootstraps || approver == Some(Approver::ControllerManager) => {
            Some(Kind::Client)
        }
        None => match csr.decoded() {
            Some(request) => Some(if request.names.is_empty() { Kind::Client } else { Kind::Serving }),
            None => by_node.then_some(Kind::Serving),
        },
    }
}

/// The subject names the node. In a cleaned dump only the requester is spelled like the other objects.
fn node_of(history: &History, common_name: Option<&str>, requester: Option<&str>) -> Option<NodeName> {
    let subject = common_name.and_then(|name| name.strip_prefix(NODE_PREFIX));
    let requester = requester.and_then(|user| user.strip_prefix(NODE_PREFIX));
    let name = if history.is_obfuscated() { requester.or(subject) } else { subject.or(requester) };
    name.filter(|name| !name.is_empty()).map(NodeName::from)
}

fn state_of(csr: Option<&Csr>, logged: &Logged) -> State {
    let Some(csr) = csr.filter(|csr| csr.status.is_some()) else { return logged.state() };
    let has = |kind| csr.condition(kind).is_some();
    if has(ConditionKind::Denied) {
        State::Denied
    } else if has(ConditionKind::Failed) {
        State::Failed
    } else if csr.is_issued() {
        State::Issued
    } else if has(ConditionKind::Approved) {
        State::Approved
    } else if csr.form < Form::Object && logged.approval().is_some_and(|(approver, _)| approver.is_some()) {
        // A pasted table has no time, and an approval is never taken back: the table came first.
        logged.state()
    } else {
        State::Pending
    }
}

/// Reason and message are both needed: several approvers share a reason.
fn approver_of(approval: &Condition) -> Option<Approver> {
    let says = |phrase| approval.message.contains(phrase);
    Some(match &*approval.reason {
        "" => return None,
        "NodeCSRApprove" if says("assisted") => Approver::Assisted,
        "NodeCSRApprove" if says("Node CSR Approver") || approval.message.is_empty() => Approver::Machine,
        "AutoApproved" if says("kubelet client certificate") => Approver::ControllerManager,
        "KubectlApprove" => Approver::Oc,
        "OpenShiftConsoleCSRApprove" => Approver::Console,
        "WMCOApprove" | "WMCOApproved" | "WICDAutoApproved" => Approver::Wmco,
        _ => Approver::Other,
    })
}

/// Whether a control-plane node was approved while the cluster was being installed.
fn is_bootstrap(history: &History, node: Option<&str>, approved: Option<Time>) -> bool {
    let Some((node, approved)) = node.and_then(|node| history.find_node(node)).zip(approved) else {
        return false;
    };
    let install =
        history.version_history().last().and_then(|install| Some((install.started?, install.completed)));
    let installing = match install {
        Some((started, completed)) => approved <= completed.unwrap_or(started + BOOTSTRAP),
        None => node.created.is_some_and(|created| (approved - created).abs() <= BOOTSTRAP),
    };
    node.control_plane && installing
}

/// `entries` must be sorted oldest first.
fn mark_leftovers(history: &History, entries: &mut [CsrFacts]) {
    let csrs = &history.latest.csrs;
    let lists_objects =
        history.is_complete(Topic::Csrs, "") && csrs.iter().all(|csr| csr.form == Form::Object);
    let listed_at =
        history.gather.map(|gather| gather.start).or(csrs.iter().filter_map(|csr| csr.created).max());
    // For each node and kind, walking back in time: its newest request, and the nearest that got through.
    let mut newest: HashMap<(NodeName, Option<Kind>), Option<Time>> = HashMap::new();
    let mut through: HashMap<(NodeName, Option<Kind>), (CsrId, State)> = HashMap::new();
    for (at, entry) in entries.iter_mut().enumerate().rev() {
        let logged_approval = entry.state == State::Approved && entry.object.is_none();
        let got_through = entry.state == State::Issued || logged_approval;
        if entry.object.is_none() && !got_through && lists_objects && entry.created < listed_at {
            (entry.state, entry.leftover) = (State::Unknown, Some(Leftover::Deleted));
        }
        let Some(name) = entry.node.clone() else { continue };
        let node = history.find_node(&name);
        let key = (name, entry.kind);
        let last_asked = *newest.entry(key.clone()).or_insert(entry.created);
        if got_through {
            through.insert(key, (CsrId(at), entry.state));
        } else if let Some((id, state)) = through.get(&key) {
            (entry.superseded_by, entry.leftover) =
                ((*state == State::Issued).then_some(*id), Some(Leftover::Replaced));
        } else if let Some(node) = node.filter(|_| entry.leftover.is_none()) {
            let joined = entry.kind == Some(Kind::Client)
                && node.created.zip(entry.created).is_some_and(|(node, csr)| node > csr);
            let silent = history
                .gather
                .zip(last_asked)
                .is_some_and(|(gather, asked)| gather.start - asked > LONG_SILENT);
            if joined {
                entry.leftover = Some(Leftover::NodeJoined);
            } else if silent && lists_objects && node.ready == Some(true) {
                entry.leftover = Some(Leftover::StoppedAsking);
            }
        }
    }
}
