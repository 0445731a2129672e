//! CSRs and their certificates, without keys or signatures.

use super::{Packer, choice};
use crate::approval::anchors;
use crate::diagnosis::{Diagnosed, Kind};
use crate::evidence::{AltNames, Certificate, ClusterFact, Condition, Csr, RequestBody, Subject};
use crate::share::wire::v1::tables::{CONDITIONS, FORMS};
use crate::share::wire::v1::{self as wire, Text};

impl Packer<'_> {
    fn subject(&mut self, subject: &Subject) -> wire::Subject {
        (self.identity(&subject.common_name), self.words("group", &subject.organizations))
    }

    fn alt_names(&mut self, names: &AltNames) -> wire::Names {
        [&names.dns, &names.ips, &names.emails, &names.uris].map(|list| self.names(list))
    }

    pub(super) fn csr(&mut self, diagnosed: Diagnosed, csr: &Csr, name: Text, cause: Text) -> wire::Csr {
        let shape = wire::Shape {
            form: choice(FORMS, &csr.form),
            signer: csr.signer.as_deref().map(|signer| self.word("signer", signer)),
            requester: csr.requester.as_deref().map(|user| self.identity(user)),
            groups: csr.groups.as_deref().map(|groups| self.words("group", groups)),
            usages: csr.usages.as_deref().map(|usages| self.words("usage", usages)),
            request: match &csr.request {
                RequestBody::NotShown => wire::Request::NotShown,
                RequestBody::Malformed(why) => wire::Request::Malformed(self.sentence(why)),
                RequestBody::Decoded(request) => wire::Request::Decoded {
                    subject: request.subject.as_ref().map(|subject| self.subject(subject)),
                    names: self.alt_names(&request.names),
                    key_type: request.key_type.as_deref().map(|key| self.word("key", key)),
                },
            },
        };
        let (shapes, next) = (&mut self.payload.shapes, u32::try_from(self.shapes.len()).unwrap_or(u32::MAX));
        let shape = *self.shapes.entry(shape).or_insert_with_key(|shape| {
            shapes.push(shape.clone());
            next
        });
        let status = csr.status.as_ref().map(|status| wire::Status {
            conditions: status.conditions.iter().map(|condition| self.condition(condition)).collect(),
            issued: status.issued,
            certificate: status
                .certificates
                .split_first()
                .map(|(leaf, rest)| self.certificate(diagnosed, csr, leaf, rest)),
        });
        wire::Csr {
            name,
            shape,
            created: self.maybe_ago(csr.created),
            age_seconds: csr.age.map(|age| age.seconds()),
            status,
            cause,
        }
    }

    fn condition(&mut self, condition: &Condition) -> wire::Condition {
        wire::Condition {
            kind: choice(CONDITIONS, &condition.kind),
            reason: self.word("reason", &condition.reason),
            message: self.sentence(&condition.message),
            updated: self.maybe_ago(condition.updated),
            transitioned: self.maybe_ago(condition.transitioned),
        }
    }

    fn certificate(
        &mut self,
        diagnosed: Diagnosed,
        csr: &Csr,
        leaf: &Certificate,
        intermediates: &[Certificate],
    ) -> wire::Certificate {
        let as_requested = csr.subject() == Some(&leaf.subject)
            && csr.decoded().is_some_and(|request| request.names == leaf.names);
        let bundle = diagnosed
            .history()
            .fact(|fact| if let ClusterFact::KubeletCa(bundle) = fact { Some(bundle) } else { None });
        let chains = bundle
            .filter(|_| diagnosed.facts.kind != Some(Kind::Client))
            .map(|(bundle, _)| anchors(leaf, intermediates, bundle));
        wire::Certificate {
            identity: (!as_requested).then(|| (self.subject(&leaf.subject), self.alt_names(&leaf.names))),
            issuer: self.sentence(&leaf.issuer.common_name),
            validity: (self.ago(leaf.validity.start), self.ago(leaf.validity.end)),
            may_serve: leaf.may_serve,
            anchors: chains.map(|chains| {
                chains
                    .iter()
                    .map(|chain| {
                        (
                            self.ago(chain.validity.start),
                            self.ago(chain.validity.end),
                            chain.needs_intermediate,
                        )
                    })
                    .collect()
            }),
        }
    }
}
