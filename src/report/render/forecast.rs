//! The forecast, as blocks.

use super::blocks::{Block, claim, heading, step, table, values};
use crate::explain::{count, prose};
use crate::report::view::{ConcernView, ForecastView, NodeNames, Prose, ShutdownView, Status};

/// What the short report keeps of each list.
const BRIEF_ROWS: usize = 5;
const BRIEF_NAMES: usize = 3;

/// The answer to a date that the user has named. It goes before all else.
pub(super) fn back_on_blocks(view: &ForecastView) -> Vec<Block> {
    let shutdown = &view.shutdown;
    if !shutdown.is_tried {
        return Vec::new();
    }
    let tone = if shutdown.needs.is_empty() { None } else { Some(Status::AtRisk) };
    let mut blocks = vec![heading(1, tone, shutdown.outcome.clone())];
    blocks.extend(approvals(shutdown));
    blocks.extend(claim(&shutdown.deadline));
    blocks.extend(shutdown.collect.as_ref().map(step));
    blocks
}

/// Nothing, unless there is a warning or a date. `in_full` adds sources, steps and every row.
pub(super) fn forecast_blocks(view: &ForecastView, in_full: bool) -> Vec<Block> {
    let shutdown = &view.shutdown;
    if view.line.is_none() && !shutdown.is_tried {
        return Vec::new();
    }
    let tells_shutdown = in_full || shutdown.is_tried;
    let most_rows = if in_full { usize::MAX } else { BRIEF_ROWS };
    let opening = view.line.as_ref().filter(|_| !tells_shutdown).unwrap_or(&view.headline);
    let mut blocks = vec![heading(2, None, "Forecast"), Block::Paragraph(opening.clone().into())];
    blocks.extend(
        view.caveats.iter().filter(|_| in_full || !view.concerns.is_empty()).cloned().map(Block::Aside),
    );
    blocks.extend(view.concerns.iter().flat_map(|concern| concern_blocks(concern, most_rows, in_full)));
    if tells_shutdown && !shutdown.is_tried {
        blocks.extend(shutdown_blocks(shutdown));
    }
    if !tells_shutdown && view.concerns.is_empty() {
        return blocks;
    }
    let rows =
        view.expiries.shown.iter().filter(|row| in_full || row.client.is_exact || row.serving.is_exact);
    let left_out = rows.clone().skip(most_rows).map(|row| size(&row.nodes)).sum::<usize>();
    let rows = rows.take(most_rows).map(|row| {
        [names(&row.nodes, in_full), row.client.text.clone().into(), row.serving.text.clone().into()]
    });
    let header = ["Nodes", "Client certificate ends", "Serving certificate ends"];
    blocks.extend(table(header, rows));
    blocks.extend(rest(left_out + view.expiries.more));
    blocks.extend(view.sums.clone().filter(|_| in_full).map(|sums| Block::Aside(sums.into())));
    blocks
}

fn shutdown_blocks(shutdown: &ShutdownView) -> Vec<Block> {
    let mut blocks = vec![heading(3, None, "Shutdown")];
    blocks.extend(claim(&shutdown.deadline));
    blocks.extend(shutdown.collect.as_ref().map(step));
    blocks.push(Block::Paragraph(shutdown.outcome.clone().into()));
    blocks.extend(approvals(shutdown));
    blocks
}

fn approvals(shutdown: &ShutdownView) -> impl Iterator<Item = Block> {
    let rows = shutdown.needs.iter().map(|(what, nodes)| [what.clone().into(), names(nodes, true)]);
    let warnings = shutdown.warnings.iter().map(|warning| Block::Paragraph(warning.clone().into()));
    let steps = [&shutdown.afterwards, &shutdown.further_limit].into_iter().flatten().map(step);
    warnings.chain(table(["To approve by hand", "Nodes"], rows)).chain(steps)
}

fn concern_blocks(concern: &ConcernView, most_rows: usize, in_full: bool) -> Vec<Block> {
    let title = format!("{} ({})", concern.title, concern.extent);
    let mut blocks = vec![heading(3, Some(concern.tone), title)];
    for (nodes, claim) in concern.rows.shown.iter().take(most_rows) {
        blocks.push(Block::Paragraph(prose![names(nodes, in_full), ": ", claim.text.clone()]));
        blocks.extend(in_full.then(|| Block::Sources(claim.basis, claim.citations.clone())));
    }
    let left_out = concern.rows.shown.iter().skip(most_rows).map(|(nodes, _)| size(nodes)).sum::<usize>();
    blocks.extend(rest(left_out + concern.rows.more));
    blocks.extend(concern.next_step.as_ref().filter(|_| in_full).map(step));
    blocks
}

fn rest(nodes: usize) -> Option<Block> {
    (nodes > 0).then(|| Block::Aside(format!("The JSON report has {}.", count(nodes, "more node")).into()))
}

fn size(nodes: &NodeNames) -> usize {
    nodes.shown.len() + nodes.more
}

fn names(nodes: &NodeNames, in_full: bool) -> Prose {
    let most = if in_full { nodes.shown.len() } else { BRIEF_NAMES };
    values(nodes.shown.iter().take(most).map(|(_, name)| name), size(nodes).saturating_sub(most))
}
