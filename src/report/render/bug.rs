//! The bug report, as Markdown.

use itertools::Itertools;

use super::blocks::{Block, heading, table};
use super::escape::visible;
use super::markdown::{markdown, most_backticks};
use crate::explain::{count, prose, value};
use crate::report::view::{BugFault, BugView, Quote};

/// A longer link would not fit in a tracker's description beside the rest.
const LONGEST_LINK: usize = 20_000;

pub fn bug(view: &BugView, link: &str, is_redacted: bool) -> String {
    let versions = view.versions.iter().map(|(what, version)| [(*what).into(), value(version)]);
    let opening = [Some(heading(1, None, view.title.clone())), table(["Component", "Version"], versions)];
    let mut parts = vec![markdown(&opening.into_iter().flatten().collect_vec())];
    parts.extend(view.faults.iter().map(|each| fault(each, view.faults.len() > 1)));

    let more = (view.more > 0).then(|| format!(" It also shows {}.", count(view.more, "more finding")));
    let names =
        is_redacted.then_some(" Names and addresses are replaced, here and there; the reporter has the key.");
    let fits = link.len() <= LONGEST_LINK;
    let about = if fits {
        "This link holds the evidence, and opens in any copy of csrlens."
    } else {
        "The evidence is too much for a link. Ask the reporter for a csrlens case file."
    };
    parts.push(markdown(&[heading(2, None, "Full evidence"), Block::Paragraph(prose![about, more, names])]));
    parts.extend(fits.then(|| fenced(&[link.to_owned()])));
    parts.join("\n")
}

fn fault(fault: &BugFault, is_one_of_several: bool) -> String {
    let level = 2 + usize::from(is_one_of_several);
    let mut blocks = Vec::from_iter(is_one_of_several.then(|| heading(2, None, fault.title.clone())));
    blocks.extend([heading(level, None, "Expected"), Block::Paragraph(fault.expected.into())]);
    blocks.push(heading(level, None, "Actual"));
    blocks.extend(fault.actual.iter().cloned().map(Block::Paragraph));
    let basis = format!("Evidence ({})", fault.basis.to_string().to_lowercase());
    blocks.extend((!fault.quotes.is_empty()).then(|| heading(level, None, basis)));
    [markdown(&blocks)].into_iter().chain(fault.quotes.iter().map(quote)).join("\n")
}

fn quote(Quote { place, lines }: &Quote) -> String {
    let place = markdown(&[Block::Paragraph(value(place))]);
    if lines.is_empty() { place } else { format!("{place}\n{}", fenced(lines)) }
}

/// Between more backticks than the lines hold in a row, so that none of them can end the block.
fn fenced(lines: &[String]) -> String {
    let text = lines.iter().map(|line| visible(line)).join("\n");
    let fence = "`".repeat(most_backticks(&text).max(2) + 1);
    format!("{fence}text\n{text}\n{fence}\n")
}
