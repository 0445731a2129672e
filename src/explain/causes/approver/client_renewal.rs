use crate::explain::causes::prelude::*;

pub const DOC: Doc = Doc {
    title: "A client renewal is waiting for kube-controller-manager",
    meaning: "kube-controller-manager approves these within seconds. The machine approver never does, so its refusals of them mean nothing.",
    evidence: "A pending client CSR whose requester is the node itself.",
    remedy: "Check kube-controller-manager and the binding `system-bootstrap-node-renewal`.",
};

pub fn story(on: AboutRequest) -> Story {
    let one = if on.csr.facts.renews_client {
        let outcome = if on.csr.got_through() {
            "did not."
        } else {
            "has not. The machine approver never does, so its log says nothing useful here."
        };
        let duty = ". kube-controller-manager normally approves these within seconds, and ";
        prose![on.name(), " renews the client certificate of ", on.node(), duty, outcome]
    } else {
        let duty = ". kube-controller-manager normally approves them within seconds, and has not.";
        prose!["This early build of the approver ignores client requests such as ", on.name(), duty]
    };
    Story {
        title: DOC.title,
        summary: "renewal waits for kube-controller-manager".into(),
        one,
        many: Many::requests(
            "had to wait for kube-controller-manager, which normally approves them within seconds.",
        ),
        field: "spec.username",
    }
}

pub fn remedies(on: AboutRequest) -> Vec<Remedy> {
    vec![repairs::controller_manager(on)]
}
