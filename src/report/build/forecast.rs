//! The forecast's screen, and its line on the overview.

use std::collections::BTreeMap;

use itertools::Itertools;
use strum::IntoEnumIterator;

use super::time_axis::TimeAxis;
use crate::diagnosis::{Analysis, CaseVerdict, Concern, Deadline, Ending, NodeDiagnosis, NodeForecast};
use crate::explain::future::{forecast as words, limits, shutdown};
use crate::explain::{Citation, Claim, count};
use crate::history::{History, Support};
use crate::report::view::{
    Capped, ConcernView, EndingView, ExpiryRow, ForecastLine, ForecastView, NodeId, NodeNames, ShutdownView,
    Status, Time, Urgency,
};

/// The JSON report has the rest.
const MOST_ROWS: usize = 100;
const MOST_NAMES: usize = 60;
/// The nodes of a row that are cited. Each has its own citations on its page.
const MOST_CITED: usize = 20;

pub(super) fn line(analysis: &Analysis) -> Option<ForecastLine> {
    let nodes = analysis.forecast();
    let urgency = match (nodes.iter().any(NodeForecast::is_warning), analysis.verdict) {
        (false, _) => Urgency::Routine,
        (true, CaseVerdict::Problem) => Urgency::Warning,
        (true, _) => Urgency::WorstNews,
    };
    Some(ForecastLine { text: words::line(&analysis.history, &nodes)?, urgency })
}

/// `None` where the input shows no node.
pub fn forecast(analysis: &Analysis, only: Option<NodeId>, back_on: Option<Time>) -> Option<ForecastView> {
    let history = &analysis.history;
    let nodes = of_nodes(analysis, only.and_then(|id| analysis.node(id)));
    let deadline = Deadline::of(&nodes);
    let bounds = nodes.iter().flat_map(|node| [&node.client, &node.serving]).filter_map(Ending::bounds);
    let times = bounds.flat_map(|bounds| [bounds.earliest, Some(bounds.latest)]).flatten();
    let axis = TimeAxis::around(history.clock(), times);
    let place = |time: Option<Time>| Some(axis.as_ref()?.place(time?));
    // A node's own page already says what the input lacks.
    let concerns = Concern::iter().filter(|concern| only.is_none() || *concern != Concern::Undecided);
    let needs = group(nodes.iter(), &|node| shutdown::needs(node.needs(back_on)).map(str::to_owned));
    let mut why = shutdown::why(history, deadline.as_ref(), only.is_some());
    why.text.say(deadline.map(|_| words::while_running(&nodes)));
    (!nodes.is_empty()).then(|| ForecastView {
        headline: words::warning(&nodes).unwrap_or_else(|| words::outlook(&nodes)),
        // One node's date would pass for the cluster's.
        line: if only.is_some() { words::warning(&nodes) } else { words::line(history, &nodes) },
        caveats: words::caveats(analysis, &nodes),
        concerns: concerns.filter_map(|each| concern(history, &nodes, each)).collect(),
        shutdown: ShutdownView {
            deadline: why.located(history),
            collect: shutdown::collect_dates(history, deadline.as_ref()),
            outcome: shutdown::outcome(&nodes, back_on),
            is_tried: back_on.is_some(),
            warnings: limits::warnings(history, back_on),
            further_limit: limits::signer_step(history),
            afterwards: shutdown::afterwards(history).filter(|_| !needs.is_empty()),
            needs: needs.into_iter().rev().map(|(what, nodes)| (what, names(&nodes))).collect(),
        },
        expiries: expiries(history, &nodes, axis.as_ref()),
        sums: words::sums(history, nodes.iter().flat_map(|node| [&node.client, &node.serving])),
        ticks: axis.iter().flat_map(TimeAxis::ticks).collect(),
        deadline: place(deadline.map(|deadline| deadline.time)),
        back_on: place(back_on),
    })
}

/// Of one node, or else of all.
pub(super) fn of_nodes(analysis: &Analysis, only: Option<&NodeDiagnosis>) -> Vec<NodeForecast> {
    only.map_or_else(|| analysis.forecast(), |node| Vec::from_iter(analysis.forecast_of(&node.name)))
}

/// The nodes by the text that they share, less those that have none.
fn group<'a>(
    nodes: impl Iterator<Item = &'a NodeForecast>,
    text_of: &dyn Fn(&NodeForecast) -> Option<String>,
) -> BTreeMap<String, Vec<&'a NodeForecast>> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (text, node) in nodes.filter_map(|node| Some((text_of(node)?, node))) {
        groups.entry(text).or_default().push(node);
    }
    groups
}

fn names(nodes: &[&NodeForecast]) -> NodeNames {
    let shown = nodes.iter().take(MOST_NAMES).map(|node| (node.id, node.name.to_string())).collect();
    Capped { shown, more: nodes.len().saturating_sub(MOST_NAMES) }
}

/// What the nodes of a row cite, each place once.
fn cited(history: &History, all: impl Iterator<Item = Citation>) -> Vec<Citation> {
    all.unique().map(|citation| citation.located(history)).collect()
}

fn concern(history: &History, nodes: &[NodeForecast], concern: Concern) -> Option<ConcernView> {
    // Of a node that is stuck, the overview has more to say than that it will be refused again.
    let is_news = |node: &NodeForecast| !node.is_stuck || concern == Concern::RefusedAfterUpgrade;
    let nodes: Vec<_> = nodes.iter().filter(|node| node.has(concern) && is_news(node)).collect();
    let next_step = words::step(history, nodes.first()?, concern);
    let groups =
        group(nodes.iter().copied(), &|node| Some(words::why(history, node, concern).text.to_string()));
    let row = |nodes: &Vec<&NodeForecast>| {
        let of_each =
            nodes.iter().take(MOST_CITED).flat_map(|node| words::why(history, node, concern).citations);
        let claim = words::why(history, nodes.first()?, concern);
        Some((names(nodes), Claim { citations: cited(history, of_each), ..claim }))
    };
    Some(ConcernView {
        title: words::title(concern, &nodes),
        tone: match concern {
            Concern::Refused => Status::AtRisk,
            Concern::HangsOnCertificate | Concern::Undecided => Status::Unclear,
            Concern::RefusedAfterExpiry | Concern::RefusedAfterUpgrade => Status::Waiting,
        },
        extent: count(nodes.len(), "node"),
        rows: Capped {
            shown: groups.values().take(MOST_ROWS).filter_map(row).collect(),
            more: groups.values().skip(MOST_ROWS).map(Vec::len).sum(),
        },
        next_step,
    })
}

fn expiries(history: &History, nodes: &[NodeForecast], axis: Option<&TimeAxis>) -> Capped<ExpiryRow> {
    // The key sorts rows with a date first, and those by that date.
    let groups = group(nodes.iter(), &|node| {
        let endings = [&node.client, &node.serving];
        let first = endings.into_iter().filter_map(Ending::exact).min();
        let first = first.map_or("~".to_owned(), Time::date_and_minute);
        endings
            .iter()
            .any(|ending| ending.bounds().is_some())
            .then(|| first + &endings.map(words::ending).concat())
    });
    let ending = |nodes: &[&NodeForecast], of: fn(&NodeForecast) -> &Ending| {
        let ending = of(nodes.first()?);
        let supports = nodes.iter().take(MOST_CITED).filter_map(|node| of(node).support());
        Some(EndingView {
            text: words::ending(ending),
            is_exact: ending.exact().is_some(),
            places: ending.bounds().zip(axis).map(|(bounds, axis)| {
                (bounds.earliest.map_or(0.0, |time| axis.place(time)), axis.place(bounds.latest))
            }),
            citations: cited(history, supports.flat_map(Support::places).map(Citation::from)),
        })
    };
    let row = |nodes: &Vec<&NodeForecast>| {
        Some(ExpiryRow {
            nodes: names(nodes),
            client: ending(nodes, |node| &node.client)?,
            serving: ending(nodes, |node| &node.serving)?,
        })
    };
    Capped {
        shown: groups.values().take(MOST_ROWS).filter_map(row).collect(),
        more: groups.values().skip(MOST_ROWS).map(Vec::len).sum(),
    }
}
