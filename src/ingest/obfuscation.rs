//! Notices text in which a tool has rewritten the names.

use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::findings::Findings;
use super::text::LineCounter;
use crate::evidence::ClusterFact;

/// What must-gather-clean and Insights put in place of addresses and domains.
const TOKENS: [&str; 6] =
    ["x-ipv4-0", "x-ipv6-0", "xxx.xxx.xxx.xxx", "domain00000", ".obfuscated.com", "<CLUSTER_BASE_DOMAIN>"];
static FINDERS: LazyLock<[Finder; 6]> = LazyLock::new(|| TOKENS.map(Finder::new));

pub fn line_of_token(text: &str, first_line: u32) -> Option<u32> {
    let at = FINDERS.iter().find_map(|token| token.find(text.as_bytes()))?;
    Some(LineCounter::new(text, first_line).line_at(at))
}

/// A token counts only in a file that holds evidence.
pub fn note(line: Option<u32>, out: &mut Findings) {
    if let Some(line) = line.filter(|_| !out.facts.is_empty()) {
        out.cluster(ClusterFact::Obfuscated, line);
    }
}
