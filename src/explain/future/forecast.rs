//! What a node's next requests will meet, in plain words.

use std::collections::BTreeSet;

use crate::approval::{Behaviour, RuleSet};
use crate::diagnosis::{Analysis, Concern, Deadline, Ending, Holdup, Judgement, NodeForecast, Outlook};
use crate::evidence::{Known, Release, Rule, Time, Topic};
use crate::explain::overview::coverage;
use crate::explain::remedies::commands::Commands;
use crate::explain::requests::other_approver::{self, ApproverCommands, Particulars};
use crate::explain::requests::rules::failure;
use crate::explain::wording::prose::prose;
use crate::explain::wording::words::{count, join, list, value};
use crate::explain::{Claim, Prose, Step};
use crate::history::{History, Support};

/// The weightiest news about nodes that work today. `None` if there is none.
pub fn warning(nodes: &[NodeForecast]) -> Option<String> {
    warning_with_names(nodes).map(|(warning, _)| warning)
}

/// The worst that is coming, and for whom.
pub fn warning_with_names(nodes: &[NodeForecast]) -> Option<(String, Vec<&str>)> {
    let having = |wanted: &dyn Fn(&NodeForecast) -> bool| {
        let names = nodes.iter().filter(|node| !node.is_stuck && wanted(node)).map(|node| &*node.name);
        Some(names.collect::<Vec<_>>()).filter(|names| !names.is_empty())
    };
    if let Some(refused) = having(&|node| node.has(Concern::Refused)) {
        Some((format!("The next renewal of {} will be refused.", count(refused.len(), "node")), refused))
    } else if let Some(late) = having(&|node| node.after_expiry.outlook == Outlook::Refused) {
        let which = if late.len() == 1 {
            "its serving certificate expires"
        } else {
            "their serving certificates expire"
        };
        Some((format!("{} will need manual approval if {which}.", count(late.len(), "node")), late))
    } else {
        let upgraded = having(&|node| node.upgrade.is_some())?;
        Some((format!("{} would be refused after an upgrade.", count(upgraded.len(), "node")), upgraded))
    }
}

/// In place of a warning.
pub fn outlook(nodes: &[NodeForecast]) -> String {
    let having = |outlook| {
        nodes.iter().filter(|node| node.holdup.is_none() && node.renewal.outlook == outlook).count()
    };
    let held = |holdup| nodes.iter().filter(|node| node.holdup == Some(holdup)).count();
    let parts = [
        (held(Holdup::Approver), "will pass only once the approver works again"),
        (held(Holdup::Signer), "will get no certificate until the signer works again"),
        (having(Outlook::Approved), "will be approved"),
        (having(Outlook::Refused), "will be refused, as today"),
        (having(Outlook::Unknown), "could not be evaluated"),
    ];
    let mut parts = parts.into_iter().filter(|(number, _)| *number > 0);
    let first = parts.next().map(|(number, what)| format!("of {} {what}", count(number, "node")));
    let rest: String = parts.map(|(number, what)| format!("; that of {number} {what}")).collect();
    format!("The next renewal {}{rest}.", first.unwrap_or_default())
}

/// Why a renewal that passes every check would wait all the same.
pub fn condition(node: &NodeForecast) -> Option<&'static str> {
    node.holdup.map(|holdup| match holdup {
        Holdup::Approver => "Its renewal will pass only once the approver works again.",
        Holdup::Signer => "Its renewal will get no certificate until the signer works again.",
    })
}

fn stopped(holdup: Holdup) -> &'static str {
    match holdup {
        Holdup::Approver => "the approver",
        Holdup::Signer => "the signer",
    }
}

/// Whether the date of a shutdown is also one for a cluster that stays on.
pub fn while_running(nodes: &[NodeForecast]) -> String {
    match nodes.iter().find_map(|node| node.holdup) {
        Some(holdup) => {
            format!("Until {} works again, certificates run out on a running cluster too.", stopped(holdup))
        }
        None => "While the cluster runs, renewals move the date on.".to_owned(),
    }
}

/// The overview's line.
pub fn line(history: &History, nodes: &[NodeForecast]) -> Option<String> {
    let deadline = Deadline::of(nodes).map(|deadline| super::shutdown::advice(history, &deadline));
    let held_up = nodes.iter().any(|node| node.holdup.is_some()).then(|| outlook(nodes));
    let tried = history
        .settings
        .back_on
        .filter(|_| !nodes.is_empty())
        .map(|time| super::shutdown::outcome(nodes, Some(time)));
    let too_soon = deadline.as_ref().and_then(|_| super::limits::warnings(history, None).pop());
    [tried, warning(nodes).or(held_up), deadline, too_soon]
        .into_iter()
        .flatten()
        .reduce(|one, other| format!("{one} {other}"))
}

pub fn title(concern: Concern, nodes: &[&NodeForecast]) -> String {
    let first_release = nodes.iter().filter_map(|node| Some(node.upgrade.as_ref()?.0)).min();
    match concern {
        Concern::Refused => "The next serving renewal will be refused".to_owned(),
        Concern::HangsOnCertificate => "May be refused at renewal, and will be after expiry".to_owned(),
        Concern::RefusedAfterExpiry => match nodes.iter().find_map(|node| node.holdup) {
            Some(holdup) => {
                format!("Will renew only once {} works, and will be refused after expiry", stopped(holdup))
            }
            None => "Will renew, and will be refused after expiry".to_owned(),
        },
        Concern::RefusedAfterUpgrade => {
            format!("Would be refused after an upgrade to {}", first_release.unwrap_or(Release::LATEST))
        }
        Concern::Undecided => "The input cannot tell".to_owned(),
    }
}

/// It does not name the node, so that nodes with the same story can share it.
pub fn why(history: &History, node: &NodeForecast, concern: Concern) -> Claim {
    let (renewal, after_expiry) = (&node.renewal, &node.after_expiry);
    let obstacle = |judgement| obstacle(history, node, judgement);
    let (text, judgement) = match (concern, &node.upgrade) {
        (Concern::Refused, _) => {
            let no_renewal = renewal.no_renewal.filter(|rule| Some(*rule) != renewal.rule);
            let no_renewal =
                no_renewal.map(|rule| format!(" It does not pass as a renewal: {}.", failure(rule)));
            let effect = match &node.serving {
                Ending::At(expires, _) => {
                    format!(" Logs, exec and metrics fail from {}.", expires.value.date_and_minute())
                }
                Ending::Gone => String::new(),
                _ => " Logs, exec and metrics fail once its certificate expires.".to_owned(),
            };
            (prose![obstacle(renewal), no_renewal, effect], renewal)
        }
        (Concern::HangsOnCertificate, _) => {
            let condition = match renewal.gap {
                Some(Topic::Kubelet) | None => {
                    " It renews only if its certificate has the same addresses.".into()
                }
                Some(gap) => {
                    format!(" To find out whether it renews, add {}.", coverage::about(gap).noun)
                }
            };
            (prose![obstacle(after_expiry), condition], after_expiry)
        }
        (Concern::RefusedAfterExpiry, _) => {
            let until_then = " Only its current certificate gets its renewals approved.";
            (prose![obstacle(after_expiry), until_then], after_expiry)
        }
        (Concern::RefusedAfterUpgrade, Some((release, judgement))) => {
            let is_alone = RuleSet::of(*release).has(Behaviour::MachineDecidesAlone);
            let since = is_alone.then(|| {
                format!(" From {release} the Machine alone decides, and a manual approval lasts for one certificate.")
            });
            (prose![obstacle(judgement), since], judgement)
        }
        (Concern::Undecided, _) if renewal.other.is_some() => {
            return Claim::supported(
                renewal.other.as_ref().map(other_approver::undecided).into(),
                &Support::nothing(),
            );
        }
        (Concern::Undecided | Concern::RefusedAfterUpgrade, _) => return undecided(history, node.gap()),
    };
    let cited = obstacle_support(history, node, judgement).into_iter();
    let is_compared = matches!(concern, Concern::Refused | Concern::RefusedAfterExpiry);
    let certificate = history.serving_certificate(&node.name).filter(|_| is_compared);
    let cited = cited.chain(certificate.map(|(_, expires)| expires.support));
    Claim::supported(text, &cited.fold(Support::inference(), Support::and))
}

/// A sentence on the check that fails.
fn obstacle(history: &History, node: &NodeForecast, judgement: &Judgement) -> Prose {
    if let Some((check, criterion)) =
        judgement.other.as_ref().and_then(|check| Some((check, check.criterion?)))
    {
        let failure = Particulars { values: &check.values, ..Particulars::default() }.failure(criterion);
        return prose![format!("Its request fails a check of {}: ", check.approver.name), failure, "."];
    }
    match (judgement.rule, history.machine_of(&node.name)) {
        (Some(Rule::ServingNoMachine), None) => "It has no Machine.".into(),
        (Some(Rule::ServingNoMachine), Some(machine)) if machine.node == Known::Absent => {
            prose!["Machine ", value(&machine.name), " has no nodeRef."]
        }
        (Some(Rule::ServingDnsMismatch | Rule::ServingIpMismatch), _) => {
            prose!["The Node has ", list(&judgement.missing), ", which its Machine does not list."]
        }
        (rule, _) => prose![rule.map(|rule| format!("The request fails a check: {}.", failure(rule)))],
    }
}

/// The fields that [`obstacle`] speaks of.
fn obstacle_support(history: &History, node: &NodeForecast, judgement: &Judgement) -> Vec<Support> {
    let of_node = |field| history.find_node(&node.name).map(|node| Support::field(&node.origin, field));
    let machine = history.machine_of(&node.name);
    let of_machine = |field| machine.map(|machine| Support::field(&machine.origin, field));
    let cited = match (judgement.rule, machine) {
        (Some(Rule::ServingNoMachine), None) => {
            [history.lacks_platform().or_else(|| of_node("metadata.name")), None]
        }
        (Some(Rule::ServingNoMachine), Some(_)) => [of_machine("status.nodeRef"), None],
        _ => [of_node("status.addresses"), of_machine("status.addresses")],
    };
    // What differs from the certificate is the Node's addresses.
    let compared =
        of_node("status.addresses").filter(|_| judgement.no_renewal == Some(Rule::RenewalSanMismatch));
    cited.into_iter().chain([compared]).flatten().collect()
}

fn undecided(history: &History, gap: Option<Topic>) -> Claim {
    let knows_approver =
        history.topology.has_machine_approver() || history.other_approvers().serving.is_some();
    let text = match gap.filter(|_| knows_approver) {
        Some(Topic::Kubelet) => {
            "The answer depends on the kubelet's certificate, which the input lacks.".to_owned()
        }
        Some(Topic::Nodes) => {
            "A kubelet asks for its Node's addresses, which are not shown in full.".to_owned()
        }
        Some(gap) => format!("The checks need {}.", coverage::about(gap).noun),
        None => "Its requests may go to an approver whose checks csrlens does not know.".to_owned(),
    };
    Claim::supported(text.into(), &Support::nothing())
}

/// What to do about a concern, going by one node that has it.
pub fn step(history: &History, node: &NodeForecast, concern: Concern) -> Option<Step> {
    let commands = Commands::new(&history.topology);
    let collect = |gap: Topic| match gap {
        Topic::Kubelet => Some(Step::run(
            "From a host that reaches the node, fetch its certificate and add it to the input.",
            "openssl s_client -connect NODE_IP:10250 </dev/null 2>/dev/null | openssl x509",
        )),
        _ => Some(Step::run(format!("Add {}.", coverage::about(gap).noun), commands.collect(gap)?)),
    };
    if let Some(check) = &node.renewal.other {
        let approver = ApproverCommands::new(history, check.approver);
        return match concern {
            Concern::Refused => Some(approver.change(check.criterion?, Particulars::default())),
            _ => approver.missing_objects().next(),
        };
    }
    match concern {
        Concern::Refused => Some(Step::run(
            "Correct the Node's or the Machine's addresses. Or wait for the request, confirm that its addresses are the host's, and approve it by hand.",
            commands.list_csrs(),
        )),
        Concern::HangsOnCertificate => collect(node.renewal.gap?),
        Concern::RefusedAfterExpiry => Some(match node.holdup {
            Some(holdup) => {
                Step::say(format!("Get {} working before the certificate expires.", stopped(holdup)))
            }
            None => Step::say(
                "Nothing, while the node stays on and keeps its addresses. After a long shutdown, approve its serving request by hand.",
            ),
        }),
        Concern::RefusedAfterUpgrade => {
            Some(Step::say("Before upgrading, get these addresses onto the Machine or off the Node."))
        }
        Concern::Undecided => collect(node.gap()?),
    }
}

/// What the forecast rests on, where that is in doubt.
pub fn caveats(analysis: &Analysis, nodes: &[NodeForecast]) -> Vec<Prose> {
    let is_upgrade_unverified = (nodes.iter().filter_map(|node| node.upgrade.as_ref()))
        .any(|(release, _)| !RuleSet::of(*release).are_verified());
    let caveats = [
        (
            analysis.cluster.iter().any(|finding| finding.code().is_cluster_wide()),
            "This assumes that the approver works, which it does not at present.",
        ),
        (
            is_upgrade_unverified,
            "The rules of 5.0 are read from upstream's pull requests, and a late 4.22.z may have them too.",
        ),
    ];
    caveats.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text.into()).collect()
}

/// "2027-01-02 03:04 UTC", or a bound that is marked as one.
pub fn ending(ending: &Ending) -> String {
    match ending {
        Ending::At(expires, _) => expires.value.date_and_minute(),
        Ending::Within(bounds) => {
            let latest = bounds.value.latest;
            match bounds.value.earliest {
                Some(earliest) if earliest == latest => {
                    format!("with its signer, {}", latest.date_and_minute())
                }
                Some(earliest) => format!("between {} and {}", earliest.date(), latest.date()),
                None => format!("by {} at the latest", latest.date()),
            }
        }
        Ending::Gone => "has none now".to_owned(),
        Ending::Unknown => "unknown".to_owned(),
    }
}

/// How the bounds of these endings were worked out, where they are sums.
pub fn sums<'a>(history: &History, endings: impl Iterator<Item = &'a Ending>) -> Option<String> {
    let bounds = endings.filter(|ending| ending.exact().is_none()).filter_map(Ending::bounds);
    let bounds: BTreeSet<_> =
        bounds.flat_map(|bounds| bounds.earliest.into_iter().chain([bounds.latest])).collect();
    let sum = |bound: Time| {
        let (now, added) = history.sum_behind(bound)?;
        Some(format!("{} is {} plus {added}", bound.date(), now.date()).into())
    };
    let (sums, life) =
        (join(bounds.into_iter().filter_map(sum).collect())?, history.topology.certificate_lifetime()?);
    Some(format!(
        "{sums}. A certificate lasts up to {life}, and is renewed with a tenth of that left at least."
    ))
}
