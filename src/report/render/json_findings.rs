//! The one list of findings, in the JSON report.

use serde::Serialize;

use crate::diagnosis::{About, Analysis, Finding};
use crate::explain::defect::{self, DefectRecord};
use crate::report::build::is_in_scope;
use crate::report::view::{Basis, Scope, Status};

#[derive(Serialize)]
pub struct FindingJson<'a> {
    cause: &'static str,
    basis: Basis,
    status: Status,
    about: &'static str,
    /// Of the request or the host.
    name: Option<&'a str>,
    node: Option<&'a str>,
    defect: Option<DefectRecord>,
}

/// The most important first.
pub fn all(analysis: &Analysis, scope: Scope) -> Vec<FindingJson<'_>> {
    let in_scope = analysis.findings().filter(|finding| is_in_scope(analysis, scope, finding));
    in_scope.map(|finding| one(analysis, finding)).collect()
}

fn one<'a>(analysis: &'a Analysis, finding: &Finding) -> FindingJson<'a> {
    let node = analysis.node_of(finding).and_then(|id| analysis.node(id)).map(|node| &*node.name);
    let (about, name) = match finding.about {
        About::Request(id) => ("request", analysis.csr(id).map(|csr| &*csr.facts.name)),
        About::Host(_) | About::UnnamedHost => ("host", node),
        About::Cluster => ("cluster", None),
    };
    FindingJson {
        cause: finding.code().into(),
        basis: finding.basis(),
        status: finding.status,
        about,
        name,
        node,
        defect: analysis.defect_of(finding).map(defect::record),
    }
}
