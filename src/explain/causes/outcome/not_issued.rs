use crate::explain::causes::prelude::*;

pub const DOC: Doc = Doc {
    title: "Approved, and never signed",
    meaning: "The signer in kube-controller-manager has not acted.",
    evidence: "An Approved condition without a certificate.",
    remedy: "Check kube-controller-manager. Approving again changes nothing.",
};

pub fn story(on: AboutRequest) -> Story {
    let why = "the signer in kube-controller-manager has not acted";
    Story {
        title: DOC.title,
        summary: "approved, never signed".into(),
        one: prose![
            on.name(),
            format!(" is approved but has no certificate: {why}. Approving it again changes nothing.")
        ],
        many: Many::requests(format!(
            "are approved but have no certificate: {why}. Approving them again changes nothing."
        )),
        field: "status",
    }
}

pub fn remedies(on: AboutRequest) -> Vec<Remedy> {
    vec![repairs::controller_manager(on)]
}
