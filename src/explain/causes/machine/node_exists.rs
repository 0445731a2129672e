use crate::diagnosis::Witness;
use crate::explain::causes::prelude::*;

pub const DOC: Doc = Doc {
    title: "A bootstrap request for a Node that exists",
    meaning: "The kubelet lost its client certificate, typically because it expired during a shutdown, and the approver accepts only new nodes.",
    evidence: "`node … already exists` in the log, or a Node older than the request.",
    remedy: "Check that the request comes from that host, then approve it by hand.",
};

pub fn story(on: AboutRequest) -> Story {
    let why = if on.finding.witness == Witness::Aftermath {
        "The host had joined by then, through another request."
    } else {
        "A kubelet goes back to bootstrapping when its client certificate has expired or is lost, as after a long shutdown or a reinstall."
    };
    Story {
        title: DOC.title,
        summary: "Node already exists".into(),
        one: prose![
            on.refused(),
            "it is a bootstrap request, and a Node named ",
            on.node(),
            " already exists. ",
            why
        ],
        many: Many::refused(
            "each is a bootstrap request for a Node that already exists. A kubelet sends one when its client certificate has expired or is lost, as after a long shutdown.",
        ),
        field: "spec.request",
    }
}

pub fn remedies(on: AboutRequest) -> Vec<Remedy> {
    vec![Remedy::repair(
        "Check that the node lost its certificate",
        [
            Step::offer(
                prose![
                    "On ",
                    on.node(),
                    ", over SSH, check that the kubelet's client certificate is missing or expired. If so, its newest request needs approval by hand: the approver never approves these."
                ],
                (!on.csr.is_from_windows()).then(|| "sudo openssl x509 -noout -enddate -in /var/lib/kubelet/pki/kubelet-client-current.pem".to_owned()),
            ),
            Step::run(
                "Deleting the Node does not help: the approver accepts a host only for a Machine that has never had a node.",
                on.commands.cluster(&format!("get node {}", argument(on.csr.node_name(), "NODE"))),
            ),
        ],
    ).for_owner("If the host is yours and is running, approve its newest CSR manually.").or_by_hand()]
}
