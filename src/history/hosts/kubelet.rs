//! Which serving certificate a kubelet holds. No dump has it: the signs are log lines, errors, issued CSRs
//! and pasted certificates.

use std::borrow::Cow;

use super::symptoms::PlacedSymptom;
use crate::approval::{Chain, Kubelet};
use crate::evidence::{
    AltNames, Condition, ConditionKind, Csr, Known, Node, NodeName, Purpose, Rule, Slot, Sourced,
    SymptomKind, Time, Topic,
};
use crate::history::History;
use crate::history::logs::attempt::{Attempt, KubeletSeen};
use crate::history::near_miss::loose_ip;
use crate::history::support::{Support, Supported};
use crate::history::tolerance::{CLOCKS_APART, OBJECT_PRECISION};

/// A serving certificate that a kubelet holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Held {
    pub expires: Option<Time>,
}

/// A serving certificate that was issued to a node.
struct Issued<'a> {
    chain: Chain<'a>,
    at: Option<Time>,
    support: Support,
}

/// The newest sign of what a kubelet presents.
enum Sign<'a> {
    /// An error shows it without a valid certificate.
    Failing(&'a PlacedSymptom),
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
        let issued = self.newest_issued(node);
        let sign = self.newest_sign(node, issued.as_ref());
        let valid =
            issued.filter(|issued| self.now.is_none_or(|now| issued.chain.leaf.validity.contains(now)));
        if valid.as_ref().is_some_and(|issued| self.has_moved_from(node, &issued.chain.leaf.names)) {
            return Known::Absent;
        }
        let of_issued = valid.map(|Issued { chain, support, .. }| Supported {
            value: Held { expires: Some(chain.leaf.validity.end) },
            support,
        });
        match (sign, of_issued) {
            (
                Sign::Dialled(
                    _,
                    KubeletSeen::NoCertificate(Rule::RenewalNoCurrentCert | Rule::RenewalCertExpired),
                )
                | Sign::NeverIssued
                | Sign::Failing(_),
                _,
            ) => Known::Absent,
            (_, Some(held)) => Known::Present(held),
            (Sign::Dialled(attempt, _), None) if attempt.has_certificate() => {
                let stated = self.stated_expiry(node, Purpose::Serving);
                let dialled = self.support_of(attempt.names.or(attempt.deciding));
                Known::Present(Supported {
                    value: Held { expires: stated.map(|stated| stated.expires) },
                    support: stated
                        .map(|stated| Support::line(stated.origin.clone()))
                        .into_iter()
                        .fold(dialled, Support::and),
                })
            }
            _ => Known::Unknown(Topic::Kubelet),
        }
    }

    /// The API server dials a Node's first InternalIP, so a certificate without that is of no use.
    fn has_moved_from(&self, node: &str, certified: &AltNames) -> bool {
        self.find_node(node).and_then(Node::internal_ip).and_then(loose_ip).is_some_and(|dialled| {
            let is_comparable = !certified.ips.is_empty() && !self.is_obfuscated();
            is_comparable && certified.ips.iter().all(|ip| loose_ip(ip).is_some_and(|ip| ip != dialled))
        })
    }

    /// The error that shows the kubelet without a serving certificate, unless it has been seen with one since.
    pub fn serving_failure(&self, node: &str) -> Option<&PlacedSymptom> {
        self.symptoms_of(node).next()?;
        let issued = self.newest_issued(node);
        if let Sign::Failing(seen) = self.newest_sign(node, issued.as_ref()) { Some(seen) } else { None }
    }

    /// What the approver would find on dialling the kubelet for this request, at the end of the input.
    pub(in crate::history) fn kubelet_now<'a>(&'a self, csr: &Csr, node: &str) -> Kubelet<'a> {
        let issued = csr.requester_node().and_then(|asker| self.newest_issued_of(asker, Some(csr), |_| true));
        if self.settings.assume_complete {
            return Kubelet::Holds { chain: issued.map(|issued| issued.chain), reachable: true };
        }
        self.as_dialled(self.newest_sign(node, issued.as_ref()), csr)
    }

    /// What it would find for the kubelet's next request, now that this one has been issued.
    pub fn kubelet_after<'a>(&'a self, csr: &Csr, node: &str) -> Kubelet<'a> {
        let issued = self.newest_issued(node);
        match self.as_dialled(self.newest_sign(node, issued.as_ref()), csr) {
            // The certificate is not shown, or the kubelet was dialled before it had loaded it.
            Kubelet::Holds { chain: None, .. } | Kubelet::Fails(Rule::RenewalNoCurrentCert) => {
                Kubelet::Unknown
            }
            kubelet => kubelet,
        }
    }

    /// What it would have found when the request was made.
    pub(in crate::history) fn kubelet_before<'a>(&'a self, csr: &Csr, node: &str) -> Kubelet<'a> {
        let issued = csr
            .requester_node()
            .and_then(|asker| self.newest_issued_of(asker, Some(csr), |made| made < csr.created));
        // What the log and the errors show is of a later time.
        self.as_dialled(self.sign_by_objects(node, issued.as_ref()), csr)
    }

    /// What the approver will find at the kubelet's next renewal.
    ///
    /// What a look at a request found holds only while the kubelet `is_asking`
    /// for these names: anyone may have approved that request since. `replaced` is when the last one was
    /// sent whose certificate is not shown.
    pub fn kubelet_at_renewal<'a>(
        &'a self,
        csr: &Csr,
        node: &str,
        is_asking: bool,
        replaced: Option<Time>,
    ) -> Kubelet<'a> {
        let stated = self.stated_expiry(node, Purpose::Serving);
        let issued = self.newest_issued(node);
        let current = issued.as_ref().filter(|Issued { chain, at, .. }| {
            let other = stated.filter(|stated| stated.expires != chain.leaf.validity.end);
            at.is_none() || *at >= replaced.max(other.and_then(|other| other.seen()))
        });
        if self.settings.assume_complete {
            return Kubelet::Holds { chain: issued.map(|issued| issued.chain), reachable: true };
        }
        let sign = match self.newest_sign(node, issued.as_ref()) {
            sign @ Sign::Failing(_) => sign,
            sign @ (Sign::Dialled(..) | Sign::NeverIssued) if is_asking => sign,
            _ => current.map_or(Sign::Nothing, |issued| Sign::Issued(issued.chain)),
        };
        let reachable = self.find_node(node).is_some_and(|node| node.ready != Some(false));
        match self.as_dialled(sign, csr) {
            Kubelet::Holds { chain, .. } => Kubelet::Holds { chain, reachable },
            kubelet => kubelet,
        }
    }

    /// When the node's newest serving certificate in the input was issued, and when it ends.
    pub fn serving_certificate(&self, node: &str) -> Option<(Option<Time>, Supported<Time>)> {
        let Issued { chain, at, support } = self.newest_issued(node)?;
        Some((at, Supported { value: chain.leaf.validity.end, support }))
    }

    /// Those whose serving certificate was pasted on its own, in no order.
    pub fn pasted_nodes(&self) -> impl Iterator<Item = &NodeName> {
        self.index.pasted.keys()
    }

    /// A certificate of an earlier host of the same name went with that host.
    pub(in crate::history) fn is_of_earlier_host(&self, node: &str, time: Option<Time>) -> bool {
        let successor = || self.machine_of(node).and_then(|machine| machine.created);
        time.is_some_and(|time| self.joined_after(node, time) && successor() > Some(time))
    }

    fn newest_sign<'a>(&'a self, node: &str, issued: Option<&Issued<'a>>) -> Sign<'a> {
        let issued_at = issued.and_then(|issued| issued.at);
        let dial = self.last_dial(node).filter(|(attempt, seen)| {
            let is_passing = matches!(
                seen,
                KubeletSeen::NoCertificate(Rule::RenewalUnreachable | Rule::RenewalNoNode | Rule::ApiError)
            );
            let is_old = attempt.time().is_some_and(|time| self.may_have_outlived_certificates(time));
            // A condition's time is cut to the second, and the attempt that approved it is part of that second.
            !is_passing && !is_old && issued_at.is_none_or(|at| attempt.time() > Some(at + OBJECT_PRECISION))
        });
        let had_certificate_at = match dial {
            Some((attempt, _)) => attempt.has_certificate().then(|| attempt.time()),
            None => issued.map(|_| issued_at),
        };
        let failure = self.symptoms_of(node).map(|(_, seen)| seen).rfind(|seen| {
            let is_later = had_certificate_at.is_none_or(|at| at.is_some() && seen.time > at);
            seen.symptom.kind.is_of_serving() && is_later
        });
        match (failure, dial) {
            (Some(seen), _) => Sign::Failing(seen),
            (None, Some((attempt, seen))) => Sign::Dialled(attempt, seen),
            (None, None) => self.sign_by_objects(node, issued),
        }
    }

    fn sign_by_objects<'a>(&self, node: &str, issued: Option<&Issued<'a>>) -> Sign<'a> {
        let is_new = || self.now.is_some_and(|now| self.was_node_new(node, now));
        match issued {
            Some(issued) => Sign::Issued(issued.chain),
            None if is_new() && self.is_complete(Topic::Csrs, node) => Sign::NeverIssued,
            None => Sign::Nothing,
        }
    }

    fn as_dialled<'a>(&self, sign: Sign<'a>, csr: &Csr) -> Kubelet<'a> {
        match sign {
            Sign::Dialled(attempt, KubeletSeen::Certificate) if attempt.names.is_none() => {
                Kubelet::Obtained(None)
            }
            Sign::Dialled(attempt, seen) => self.kubelet_as_logged(attempt, seen, csr),
            Sign::Failing(seen) if seen.symptom.kind == SymptomKind::ServingCertificateExpired => {
                Kubelet::Fails(Rule::RenewalCertExpired)
            }
            Sign::Failing(_) => Kubelet::Fails(Rule::RenewalNoCurrentCert),
            // Against the kubelet CA, a printout would pass for a certificate that it did not sign.
            Sign::Issued(chain) if !chain.leaf.is_verifiable() && self.kubelet_ca().is_some() => {
                Kubelet::Unknown
            }
            Sign::Issued(chain) => Kubelet::Holds { chain: Some(chain), reachable: false },
            Sign::NeverIssued => Kubelet::Holds { chain: None, reachable: false },
            Sign::Nothing => Kubelet::Unknown,
        }
    }

    pub(in crate::history) fn kubelet_as_logged<'a>(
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

    /// The node's newest serving certificate, from a CSR or from a paste.
    fn newest_issued(&self, node: &str) -> Option<Issued<'_>> {
        self.newest_issued_of(node, None, |_| true)
    }

    /// The same, leaving out the certificate of one request, and those that were not asked for in time.
    fn newest_issued_of(
        &self,
        node: &str,
        except: Option<&Csr>,
        is_in_time: impl Fn(Option<Time>) -> bool,
    ) -> Option<Issued<'_>> {
        let is_wanted = |made: Option<Time>| {
            is_in_time(made) && (self.settings.assume_complete || !self.is_of_earlier_host(node, made))
        };
        let of_csr = self.index.serving.get(node).into_iter().flatten().rev().find_map(|at| {
            let is_other = |csr: &Csr| except.is_none_or(|except| except.name != csr.name);
            let csr = self.latest.csrs.get(*at).filter(|csr| is_other(csr) && is_wanted(csr.created))?;
            let (leaf, intermediates) = csr.certificates().split_first()?;
            Some(Issued {
                chain: Chain { leaf, intermediates, verified: self.index.verified.get(*at)? },
                at: csr.condition(ConditionKind::Approved).and_then(Condition::time),
                support: Support::field(&csr.origin, "status.certificate"),
            })
        });
        let pasted = self.index.pasted.get(node).into_iter().flatten().rev().find_map(|pasted| {
            let Sourced { value: leaf, origin } = &*pasted.certificate;
            // The signer backdates a certificate.
            let at = Some(leaf.validity.start + CLOCKS_APART);
            let is_own = except
                .and_then(|csr| csr.certificates().first())
                .is_some_and(|own| own.validity == leaf.validity);
            (!is_own && is_wanted(at)).then(|| Issued {
                chain: Chain { leaf, intermediates: &[], verified: &pasted.verified },
                at,
                support: Support::line(origin.clone()),
            })
        });
        [pasted, of_csr].into_iter().flatten().max_by_key(|issued| issued.chain.leaf.validity.start)
    }
}
