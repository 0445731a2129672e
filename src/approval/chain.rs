//! Builds the chains from a kubelet's certificate to the kubelet CA bundle.

use crate::evidence::{Anchor, Certificate, Span, Time};

/// The most signatures checked for one certificate. Go's verifier has the same budget.
const MAX_SIGNATURE_CHECKS: u32 = 100;

/// Every chain, by issuer name and signature. Each certificate of the bundle is an anchor, self-signed or not.
pub fn anchors(leaf: &Certificate, intermediates: &[Certificate], bundle: &[Certificate]) -> Vec<Anchor> {
    if let Some(attested) = &leaf.attested_anchors {
        return attested.clone();
    }
    let always = Span::new(Time::from_micros(i64::MIN), Time::from_micros(i64::MAX));
    let mut budget = MAX_SIGNATURE_CHECKS;
    let mut found = Vec::new();
    let mut open = vec![(leaf, Anchor { validity: always, needs_intermediate: false })];
    while let Some((child, path)) = open.pop() {
        let issuers =
            bundle.iter().map(|root| (root, true)).chain(intermediates.iter().map(|other| (other, false)));
        for (issuer, is_anchor) in issuers.filter(|(issuer, _)| issuer.raw_subject == child.raw_issuer) {
            let Some(left) = budget.checked_sub(1) else { return found };
            budget = left;
            let signed = child
                .signature
                .as_ref()
                .zip(issuer.key.as_ref())
                .is_some_and(|(signature, key)| signature.is_by(key));
            let validity = Span {
                start: path.validity.start.max(issuer.validity.start),
                end: path.validity.end.min(issuer.validity.end),
            };
            if signed && is_anchor {
                found.push(Anchor { validity, ..path });
            } else if signed && issuer.is_ca && issuer != child {
                open.push((issuer, Anchor { validity, needs_intermediate: true }));
            }
        }
    }
    found
}
