use crate::explain::causes::prelude::*;
use crate::explain::requests::other_approver::{ApproverCommands, Particulars};

pub const DOC: Doc = Doc {
    title: "Someone else asks for a node's certificate",
    meaning: "The subject is a node, and the requester is neither that node nor the bootstrapper.",
    evidence: "`spec.username` against the request's subject.",
    remedy: "Do not approve. Find out who holds those credentials.",
};

pub fn story(on: AboutRequest) -> Story {
    let requester = on.csr.object().and_then(|object| object.requester.as_deref());
    let sender = requester.map_or("another user".into(), value);
    let story = Story {
        title: DOC.title,
        summary: "requested by someone else".into(),
        one: prose![
            on.refused(),
            "it asks for the certificate of ",
            on.node(),
            ", but was sent by ",
            sender,
            "."
        ],
        many: Many::refused("each was sent by someone other than the node that it names."),
        field: "spec.username",
    };
    // The cluster's own approver knows how such a request usually comes about.
    let Some((check, criterion)) = on.csr.diagnosis.other_check().and_then(|it| Some((it, it.criterion?)))
    else {
        return story;
    };
    let name = check.approver.name;
    let failure = Particulars::of(on.csr, check).failure(criterion);
    Story {
        one: prose![format!("{name} does not approve "), on.name(), ": ", failure, "."],
        many: Many::requests(prose![
            format!("fail a check of {name}: "),
            Particulars::default().failure(criterion),
            "."
        ]),
        ..story
    }
}

pub fn remedies(on: AboutRequest) -> Vec<Remedy> {
    let of_approver = on.csr.diagnosis.other_check().and_then(|check| {
        let approver = ApproverCommands::new(on.history, check.approver);
        let change = approver.change(check.criterion?, Particulars::of(on.csr, check));
        Some(Remedy::repair(check.criterion?.remedy_title, [change]))
    });
    of_approver.into_iter().chain([repairs::sending_host(on)]).collect()
}
