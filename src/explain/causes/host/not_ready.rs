use crate::explain::causes::prelude::*;
use crate::explain::requests::outcome::name;

pub const DOC: Doc = Doc {
    title: "A node is not Ready, and no open request names it",
    meaning: "The input does not show why.",
    evidence: "The Node's Ready condition.",
    remedy: "Read what the next step names.",
};

const ELSEWHERE: &str =
    "A kubelet whose certificate has expired asks for a new one, so the cause probably lies elsewhere.";

pub fn story(on: AboutHost, has_certificates: &bool) -> Story {
    if *has_certificates { although_approved(on) } else { without_request(on) }
}

fn without_request(on: AboutHost) -> Story {
    let (of_one, of_all) = match on.node.and_then(|node| node.alias.as_ref()) {
        Some(alias) => (
            prose!["A host goes by ", value(alias), ", and may be this one after its name changed."],
            "A host goes by another name, and may be one of them after its name changed.",
        ),
        None if on.analysis.has_nameless => (
            "One of the pending requests whose node is not shown may be its own, as after an expired certificate.".into(),
            "The pending requests whose node is not shown may be theirs, as after expired certificates.",
        ),
        None => (ELSEWHERE.into(), ELSEWHERE),
    };
    let all = format!("{} nodes are not Ready, and no open CSR in the input names them. ", on.among);
    Story {
        title: DOC.title,
        summary: "not Ready; no open request seen".into(),
        one: prose![
            value(on.name()),
            " is not Ready, and no open CSR in the input names it. ",
            of_one,
            unlisted(on)
        ],
        many: Many::Hosts(prose![all, of_all, unlisted_of_all(on)]),
        field: "status",
    }
}

fn although_approved(on: AboutHost) -> Story {
    let has_nameless = on.analysis.has_nameless;
    Story {
        title: "A node is not Ready, although its requests went through",
        summary: "approved, and still not Ready".into(),
        one: prose![
            "The certificates that ",
            value(on.name()),
            " asked for were issued, the last through ",
            on.csr().map(name),
            ". It is still starting, or is not Ready for another reason.",
            has_nameless.then_some(" A pending request whose node is not shown may be its own too."),
            unlisted(on)
        ],
        many: Many::Hosts(prose![
            format!("The certificates that {} nodes asked for were issued.", on.among),
            " The nodes are still starting, or are not Ready for another reason.",
            has_nameless.then_some(" Pending requests whose node is not shown may be theirs too."),
            unlisted_of_all(on)
        ]),
        field: "status",
    }
}

/// Why the lack of a request may prove nothing.
fn unlisted(on: AboutHost) -> Option<&'static str> {
    (!on.history.is_complete(Topic::Csrs, on.name()))
        .then_some(" The list of CSRs is not complete, so a request of it may be among the missing.")
}

fn unlisted_of_all(on: AboutHost) -> Option<&'static str> {
    (!on.history.is_complete(Topic::Csrs, ""))
        .then_some(" The list of CSRs is not complete, so their requests may be among the missing.")
}

pub fn remedies(on: AboutHost, has_certificates: &bool) -> Vec<Remedy> {
    let step = if *has_certificates {
        let describe = format!("describe node {}", argument(on.name(), "NODE"));
        Step::run("Read the reason in the Node's conditions.", on.commands.cluster(&describe))
    } else if on.node.is_some_and(|node| node.alias.is_some()) {
        Step::run("On the host, over SSH, check that it still has its Node's name.", "hostname")
    } else {
        repairs::joining::read_journal(on)
    };
    vec![Remedy::repair("Find out why it is not Ready", [step])]
}
