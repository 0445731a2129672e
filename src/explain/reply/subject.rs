//! Whom a problem concerns.

use crate::diagnosis::{Analysis, Cause, Diagnosed, NodeDiagnosis, Status};
use crate::explain::words::{join, list, value};
use crate::explain::{Prose, prose};

/// More names than this on one line are counted.
const MOST_NAMED: usize = 8;

pub const UNEXPLAINED: &str = "The cause is not yet known";

/// A line for each status: "Blocked: a (10.0.0.7) and b".
pub fn nodes(analysis: &Analysis, nodes: &[&NodeDiagnosis]) -> Vec<Prose> {
    let line = |status: Status| {
        let alike: Vec<_> = nodes.iter().filter(|node| node.status == status).collect();
        let named = alike.iter().take(MOST_NAMED).map(|node| {
            let detail =
                node.csr().and_then(|id| what_differs(analysis.csr(id)?)).filter(|_| status != Status::Fine);
            prose![value(&node.name), detail.map(|detail| prose![" (", detail, ")"])]
        });
        let more = (alike.len() > MOST_NAMED).then(|| format!("{} more", alike.len() - MOST_NAMED).into());
        let label = match status {
            Status::Unclear | Status::Fine if alike.len() == 1 => "Node",
            Status::Unclear | Status::Fine => "Nodes",
            _ => status.word(),
        };
        Some(prose![label, ": ", join(named.chain(more).collect())?])
    };
    [Status::Blocked, Status::AtRisk, Status::Unclear, Status::Waiting, Status::Fine]
        .into_iter()
        .filter_map(line)
        .collect()
}

/// The value that the owner has to look at, which differs from node to node.
fn what_differs(csr: Diagnosed) -> Option<Prose> {
    match (&csr.finding().cause, csr.unproven()) {
        (Cause::InternalDnsMismatch { closest: Some((name, _)), .. }, _) if name != csr.node_name() => {
            Some(prose!["its Machine has ", value(name)])
        }
        (_, []) => None,
        (_, lacking) => Some(list(lacking)),
    }
}

/// For those that have no node to name, or must not be mistaken for their node's other requests.
pub fn requests(csrs: &[Diagnosed]) -> Option<Prose> {
    let names: Vec<_> = csrs.iter().map(|csr| &*csr.facts.name).filter(|name| !name.is_empty()).collect();
    (!names.is_empty()).then(|| prose![if names.len() == 1 { "CSR: " } else { "CSRs: " }, list(&names)])
}
