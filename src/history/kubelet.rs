//! Which serving certificate a kubelet holds. No dump has it: the signs are log lines and issued CSRs.

use std::borrow::Cow;

use super::History;
use super::attempt::{Attempt, KubeletSeen};
use super::support::{Support, Supported};
use super::tolerance::OBJECT_PRECISION;
use crate::approval::{Chain, Kubelet};
use crate::evidence::{AltNames, ConditionKind, Csr, Known, Rule, Slot, Time, Topic};

/// A serving certificate that a kubelet holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Held {
    pub expires: Option<Time>,
}

/// The newest sign of what a kubelet presents.
enum Sign<'a> {
    /// The approver dialled it, and nothing was issued since.
    Dialled(&'a Attempt, KubeletSeen),
    Issued(Chain<'a>),
    /// Any certificate would still show as an issued CSR, and none does.
    NeverIssued,
    Nothing,
}

impl History {
    /// Whether the kubelet holds a working serving certificate at the end of the input.
    pub fn kubelet_certificate(&self, node: &str) -> Known<Supported<Held>> {
        let issued = self.newest_issued(node, |_| true);
        let valid = issued.filter(|(_, chain)| self.now.is_none_or(|now| chain.leaf.validity.contains(now)));
        let of_issued = valid.map(|(csr, chain)| Supported {
            value: Held { expires: Some(chain.leaf.validity.end) },
            support: Support::field(&csr.origin, "status.certificate"),
        });
        match (self.newest_sign(node, issued, true), of_issued) {
            (
                Sign::Dialled(
                    _,
                    KubeletSeen::NoCertificate(Rule::RenewalNoCurrentCert | Rule::RenewalCertExpired),
                ),
                _,
            )
            | (Sign::NeverIssued, _) => Known::Absent,
            (_, Some(held)) => Known::Present(held),
            (Sign::Dialled(attempt, _), None) if attempt.has_certificate() => Known::Present(Supported {
                value: Held { expires: None },
                support: self.support_of(attempt.names.or(attempt.deciding)),
            }),
            _ => Known::Unknown(Topic::Kubelet),
        }
    }

    /// What the approver would find on dialling the kubelet for this request, at the end of the input.
    pub(super) fn kubelet_now<'a>(&'a self, csr: &Csr, node: &str) -> Kubelet<'a> {
        let issued = self.newest_certificate(csr, |_| true);
        if self.settings.assume_complete {
            return Kubelet::Holds { chain: issued.map(|(_, chain)| chain), reachable: true };
        }
        self.as_dialled(self.newest_sign(node, issued, true), csr)
    }

    /// The same when the request was made.
    pub(super) fn kubelet_before<'a>(&'a self, csr: &Csr, node: &str) -> Kubelet<'a> {
        let issued = self.newest_certificate(csr, |other| other.created < csr.created);
        self.as_dialled(self.newest_sign(node, issued, false), csr)
    }

    fn newest_sign<'a>(
        &'a self,
        node: &str,
        issued: Option<(&'a Csr, Chain<'a>)>,
        with_log: bool,
    ) -> Sign<'a> {
        let issued_at = issued.and_then(|(csr, _)| csr.condition(ConditionKind::Approved)?.time());
        let dial = self.last_dial(node).filter(|(attempt, seen)| {
            let is_passing = matches!(
                seen,
                KubeletSeen::NoCertificate(Rule::RenewalUnreachable | Rule::RenewalNoNode | Rule::ApiError)
            );
            // A condition's time is cut to the second, and the attempt that approved it is part of that second.
            with_log && !is_passing && issued_at.is_none_or(|at| attempt.time() > Some(at + OBJECT_PRECISION))
        });
        let is_new = self.now.is_some_and(|now| self.was_node_new(node, now));
        match (dial, issued) {
            (Some((attempt, seen)), _) => Sign::Dialled(attempt, seen),
            (None, Some((_, chain))) => Sign::Issued(chain),
            (None, None) if is_new && self.is_complete(Topic::Csrs, node) => Sign::NeverIssued,
            (None, None) => Sign::Nothing,
        }
    }

    fn as_dialled<'a>(&self, sign: Sign<'a>, csr: &Csr) -> Kubelet<'a> {
        match sign {
            Sign::Dialled(attempt, KubeletSeen::Certificate) if attempt.names.is_none() => {
                Kubelet::Obtained(None)
            }
            Sign::Dialled(attempt, seen) => self.kubelet_as_logged(attempt, seen, csr),
            Sign::Issued(chain) => Kubelet::Holds { chain: Some(chain), reachable: false },
            Sign::NeverIssued => Kubelet::Holds { chain: None, reachable: false },
            Sign::Nothing => Kubelet::Unknown,
        }
    }

    pub(super) fn kubelet_as_logged<'a>(
        &self,
        attempt: &Attempt,
        seen: KubeletSeen,
        csr: &Csr,
    ) -> Kubelet<'a> {
        match (seen, self.current_names(attempt)) {
            (KubeletSeen::Unusable(Rule::RenewalSanMismatch), Some(names)) => {
                Kubelet::Obtained(Some(Cow::Owned(names)))
            }
            (KubeletSeen::NoCertificate(rule) | KubeletSeen::Unusable(rule), _) => Kubelet::Fails(rule),
            (KubeletSeen::Certificate, _) if attempt.tried_machine => {
                Kubelet::Fails(Rule::RenewalSanMismatch)
            }
            (KubeletSeen::Certificate, _) => {
                Kubelet::Obtained(csr.decoded().map(|request| Cow::Owned(request.names.clone())))
            }
        }
    }

    /// The names of the kubelet's certificate, as an attempt logged them.
    pub fn current_names(&self, attempt: &Attempt) -> Option<AltNames> {
        Some(AltNames::from_words(self.statement(attempt.names?)?.words(Slot::Current)?))
    }

    /// The newest serving certificate issued to this CSR's requester through another CSR.
    pub fn newest_certificate(&self, csr: &Csr, accept: impl Fn(&Csr) -> bool) -> Option<(&Csr, Chain<'_>)> {
        self.newest_issued(csr.requester_node()?, |other| other.name != csr.name && accept(other))
    }

    /// A certificate of an earlier host of the same name went with that host.
    fn newest_issued(&self, node: &str, accept: impl Fn(&Csr) -> bool) -> Option<(&Csr, Chain<'_>)> {
        let successor = self.machine_of(node).and_then(|machine| machine.created);
        let is_predecessors = |csr: &Csr| {
            csr.created.is_some_and(|made| self.joined_after(node, made) && successor > Some(made))
        };
        self.index.serving.get(node)?.iter().rev().find_map(|at| {
            let csr = self
                .latest
                .csrs
                .get(*at)
                .filter(|csr| accept(csr) && (self.settings.assume_complete || !is_predecessors(csr)))?;
            let (leaf, intermediates) = csr.certificates().split_first()?;
            Some((&**csr, Chain { leaf, intermediates, verified: self.index.verified.get(*at)? }))
        })
    }
}
