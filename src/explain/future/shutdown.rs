//! The date by which a cluster must be back on, and what a later one costs.

use crate::diagnosis::{Deadline, Ending, Need, NodeForecast};
use crate::evidence::{Time, Topic};
use crate::explain::remedies::commands::Commands;
use crate::explain::remedies::detour;
use crate::explain::wording::prose::prose;
use crate::explain::wording::words::{count, value};
use crate::explain::{Claim, Step};
use crate::history::{History, Support};

pub fn advice(history: &History, deadline: &Deadline) -> String {
    let doubt = match (deadline.undated, deadline.is_bound()) {
        _ if lacks_nodes(history) => "; some certificates may end earlier",
        (0, false) => "",
        (0, true) => ", to be safe",
        _ => "; some certificates may end earlier",
    };
    format!("Shutting down? Be back on before {}{doubt}.", deadline.time.date_and_minute())
}

fn lacks_nodes(history: &History) -> bool {
    history.excerpt().is_some() || !history.is_complete(Topic::Nodes, "")
}

pub fn why(history: &History, deadline: Option<&Deadline>, is_one_node: bool) -> Claim {
    let Some(deadline) = deadline else {
        let text = "The input does not show how long the cluster could stay off.";
        return Claim::supported(text.into(), &Support::nothing());
    };
    let mut text = prose![advice(history, deadline)];
    text.say(match (deadline.ending, history.sum_behind(deadline.time)) {
        (Ending::Within(_), Some((now, left))) => prose![format!(
            "The input lacks some certificates' dates, so that is {} plus {left}: a certificate that is renewed in time always has that long left.",
            now.date_and_minute()
        )],
        (Ending::Within(bounds), None) if bounds.value.latest == deadline.time => {
            prose!["The kubelets' certificates end with their signer then."]
        }
        (Ending::Within(_), None) => {
            prose!["The input lacks some certificates' dates, and the first of their signers ends then."]
        }
        _ => prose![
            format!("The {} certificate of ", deadline.purpose),
            value(&deadline.node.name),
            " ends then."
        ],
    });
    if deadline.undated > 0 {
        text.say(format!("The dates of {} are unknown.", count(deadline.undated, "node")));
    }
    if is_one_node {
        text.say("It holds for this node only.");
    } else if lacks_nodes(history) {
        text.say("It holds only for the nodes in the input.");
    }
    let support = match deadline.ending {
        Ending::Within(_) => Some(history.support_of_bound(deadline.time)),
        ending => ending.support().cloned(),
    };
    Claim::supported(text, &support.into_iter().fold(Support::inference(), Support::and))
}

/// How to get dates in place of bounds.
pub fn collect_dates(history: &History, deadline: Option<&Deadline>) -> Option<Step> {
    let arguments = "adm node-logs -l kubernetes.io/os=linux -u kubelet --grep 'rotation deadline'";
    let command = Commands::new(&history.topology).openshift(arguments)?;
    let is_loose = deadline.is_none_or(|deadline| {
        deadline.undated > 0 || deadline.ending.bounds().is_some_and(|bounds| bounds.latest != deadline.time)
    });
    is_loose.then(|| {
        Step::run(prose!["For exact dates, add what the kubelets logged.", detour::journal(history)], command)
    })
}

/// Introduces the list of what needs approval.
pub fn outcome(nodes: &[NodeForecast], back_on: Option<Time>) -> String {
    let Some(time) = back_on else { return "Once all certificates have ended:".to_owned() };
    let having = |need| nodes.iter().filter(|node| node.need(back_on) == need).count();
    let result = match (having(Need::Yes), having(Need::Maybe)) {
        (0, 0) => "no node in the input will need manual approval".to_owned(),
        (0, maybe) => format!("{} may need manual approval", count(maybe, "node")),
        (yes, 0) => format!("{} will need manual approval", count(yes, "node")),
        (yes, maybe) => format!("{} will need manual approval, and {maybe} more may", count(yes, "node")),
    };
    format!("Back on at {}: {result}.", time.date_and_minute())
}

/// Stands before the [`outcome`] without a date.
pub fn date_has_passed(gathered: Time) -> String {
    format!("Try a date after the input was gathered, at {}. ", gathered.date_and_minute())
}

/// For a node's client and serving request. `None` if neither needs approval.
pub fn needs(needs: [Need; 2]) -> Option<&'static str> {
    Some(match needs {
        [Need::No, Need::No] => return None,
        [Need::Yes, Need::Yes] => "The client request, then the serving request",
        [Need::Yes, Need::Maybe] => "The client request, then perhaps the serving request",
        [Need::Yes, Need::No] => "The client request",
        [Need::Maybe, Need::Yes] => "The serving request, and perhaps first the client request",
        [Need::Maybe, Need::Maybe] => "Perhaps the client and the serving request",
        [Need::Maybe, Need::No] => "Perhaps the client request",
        [Need::No, Need::Yes] => "The serving request",
        [Need::No, Need::Maybe] => "Perhaps the serving request",
    })
}

/// Leads to the approval plan, which needs the requests themselves.
pub fn afterwards(history: &History) -> Option<Step> {
    let text = "When the cluster is back, collect the requests and open them with this input. The approval plan (csrlens plan) then says which are safe to approve.";
    Some(Step::run(text, Commands::new(&history.topology).collect(Topic::Csrs)?))
}
