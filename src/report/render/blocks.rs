//! Builds the blocks that every part of a report has.

use super::Block;
use crate::report::view::{Claim, Prose, Status};

pub(super) fn heading(level: usize, status: Option<Status>, text: impl Into<Prose>) -> Block {
    Block::Heading { level, status, text: text.into() }
}

pub(super) fn claim(claim: &Claim) -> [Block; 2] {
    [Block::Paragraph(claim.text.clone()), Block::Sources(claim.basis, claim.citations.clone())]
}

pub(super) fn table<const N: usize>(
    header: [&str; N],
    rows: impl IntoIterator<Item = [Prose; N]>,
) -> Option<Block> {
    let rows: Vec<_> = rows.into_iter().map(Vec::from).collect();
    (!rows.is_empty()).then(|| Block::Table { header: header.map(str::to_owned).into(), rows })
}
