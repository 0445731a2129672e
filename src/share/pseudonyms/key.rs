//! The table that maps pseudonyms back. It is for the sender alone.

use itertools::Itertools;

/// Letters that spell no word, and that no spreadsheet reads as a number.
const MARK_LETTERS: &[u8; 16] = b"bcdfghjkmnpqrstv";
const MARK_LENGTH: usize = 6;

pub struct NameKey {
    /// Also shown to the recipient of the share that this key fits.
    pub mark: String,
    /// Tab-separated: the mark, then each pseudonym with its original.
    pub table: String,
}

impl NameKey {
    /// `checksum` must cover no original, so that the mark says nothing of them.
    pub fn new<'a>(checksum: u32, originals: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        let letter = |at: usize| MARK_LETTERS.get((checksum >> (4 * at)) as usize % MARK_LETTERS.len());
        let mark: String = (0..MARK_LENGTH).filter_map(letter).map(|letter| char::from(*letter)).collect();
        let rows =
            originals.map(|(original, pseudonym)| format!("{}\t{}\n", cell(pseudonym), cell(original)));
        Self { table: format!("csrlens key\t{mark}\n{}", rows.sorted().format("")), mark }
    }
}

/// Whether [`NameKey::new`] could have made it.
pub fn is_mark(text: &str) -> bool {
    text.len() == MARK_LENGTH && text.bytes().all(|letter| MARK_LETTERS.contains(&letter))
}

/// A spreadsheet runs a cell that begins as a formula, and may start a cell at a comma or semicolon too.
fn cell(text: &str) -> String {
    let is_formula = |part: &str| part.trim_start().starts_with(['=', '+', '-', '@']);
    let escaped = text.escape_debug().to_string();
    let parts = escaped.split_inclusive([',', ';']);
    parts.flat_map(|part| [if is_formula(part) { "'" } else { "" }, part]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_original_becomes_a_formula_or_leaves_its_cell() {
        let originals = ["=1+1", " @SUM(A1)", "a;-2", "b\t+3\n\"=4", "worker-1"];
        let key = NameKey::new(0x21, originals.into_iter().zip(["h1", "h2", "h3", "h4", "h5"]));
        let rows = ["csrlens key\tcdbbbb", "h1\t'=1+1", "h2\t' @SUM(A1)", "h3\ta;'-2", "h4\tb\\t+3\\n\\\"=4"];
        assert_eq!(key.table, rows.join("\n") + "\nh5\tworker-1\n");
    }
}
