//! Assumptions, and what they change.

use super::checks::failure;
use super::words::count;
use crate::diagnosis::Prospect;
use crate::history::Assumption;

pub fn assumption(assumption: &Assumption) -> String {
    match assumption {
        Assumption::MachineLists { node, address } => format!("Machine of {node} lists {address}"),
        Assumption::MachineLinked { node } => format!("Machine of {node} is linked to it"),
        Assumption::MachineUnlinked { node } => format!("Machine of {node} has no nodeRef"),
        Assumption::NodeDeleted { node } => format!("Node {node} is deleted"),
        Assumption::CertificateHeld { node } => {
            format!("{node} holds a certificate with the requested names")
        }
    }
}

pub fn before(prospect: Prospect) -> String {
    match prospect {
        Prospect::Approved | Prospect::NothingAgainst => "passes".to_owned(),
        Prospect::Ignored(rule) => format!("ignored ({})", failure(rule)),
        Prospect::Refused(rule) => format!("refused ({})", failure(rule)),
    }
}

pub fn after(prospect: Prospect) -> String {
    match prospect {
        Prospect::Approved => "would be approved".to_owned(),
        Prospect::NothingAgainst => "would fail no check that the input can show".to_owned(),
        stopped => format!("would be {}", before(stopped)),
    }
}

pub fn summary(changed: usize, still_blocked: usize) -> String {
    let changes = match changed {
        0 => "No verdict changes.".to_owned(),
        1 => "1 CSR changes.".to_owned(),
        _ => format!("{changed} CSRs change."),
    };
    match still_blocked {
        0 => format!("{changes} No node would be blocked."),
        _ => format!("{changes} {} would still be blocked.", count(still_blocked, "node")),
    }
}
