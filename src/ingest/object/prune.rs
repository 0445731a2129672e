//! Spares the YAML parser the blocks that no reader looks at, which are most of a Node and half of a CSR.

use std::borrow::Cow;

use memchr::memmem;

use crate::evidence::lines_with_ends;
use crate::ingest::text::indent;

/// The object with the lines of those blocks emptied, so that line numbers hold.
pub fn prune(text: &str) -> Cow<'_, str> {
    // In WebAssembly this is several times faster than `contains`.
    let has = |needle: &str| memmem::find(text.as_bytes(), needle.as_bytes()).is_some();
    // The managedFields of these date a nodeRef and the overrides, and an alias may point into any block.
    let is_dated = has("kind: Machine") || has("kind: ClusterVersion");
    if is_dated || !has("kind: ") || has(" &") {
        return text.into();
    }
    let mut pruned = String::with_capacity(text.len());
    let mut block = None;
    for line in lines_with_ends(text) {
        let (column, body) = (indent(line), line.trim_ascii());
        if block.is_some_and(|key| column > key || column == key && body.starts_with("- ")) {
            pruned.push('\n');
        } else {
            block = (column > 0 && matches!(body, "images:" | "managedFields:")).then_some(column);
            pruned.push_str(line);
        }
    }
    pruned.into()
}

#[cfg(test)]
mod tests {
    use super::prune;

    #[test]
    fn only_the_block_goes_and_its_lines_stay() {
        let node = "kind: Node\nstatus:\n  images:\n  - names:\n    - a\n  nodeInfo:\n    b: c\n";
        assert_eq!(prune(node), "kind: Node\nstatus:\n  images:\n\n\n  nodeInfo:\n    b: c\n");
    }

    #[test]
    fn a_machine_keeps_its_managed_fields() {
        let machine = "kind: Machine\nmetadata:\n  managedFields:\n  - manager: nodelink-controller\n";
        assert_eq!(prune(machine), machine);
    }
}
