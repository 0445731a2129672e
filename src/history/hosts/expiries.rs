//! When each kubelet's certificates end: as stated, or within the bounds that their signer sets.

use crate::evidence::{
    ClusterFact, Duration, Expiry, Observation, Purpose, SnapshotId, Stamp, Time, Whereabouts,
};
use crate::history::History;
use crate::history::logs::years::{closest, with_year};
use crate::history::support::{Support, Supported};
use crate::history::tolerance::least_left;

/// A signer's own certificate is backdated, and rounded differently by each release.
const SIGNER_SLACK: Duration = Duration::from_hours(24);

/// The times between which a certificate that no evidence shows must end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub earliest: Option<Time>,
    pub latest: Time,
}

impl History {
    /// The newest statement about each certificate, under its node's name and with a year, sorted.
    pub fn expiries(&self) -> &[(Expiry, SnapshotId)] {
        self.expiries.get_or_init(|| {
            let place = |seen: &Observation<Expiry>| {
                let host = self.node_at(&Whereabouts::Host(seen.host.clone()))?;
                let time = with_year(seen.stamp, self.clock().or(Some(seen.expires)));
                let stamp = time.map_or(Stamp::Missing, Stamp::Exact);
                (!self.is_of_earlier_host(&host, time))
                    .then(|| (Expiry { host, stamp, ..Expiry::clone(seen) }, seen.snapshot))
            };
            let mut placed: Vec<_> = self.evidence.expiries.iter().filter_map(place).collect();
            placed.sort_by(|(a, _), (b, _)| (&a.host, a.purpose, b).cmp(&(&b.host, b.purpose, a)));
            placed.dedup_by(|(a, _), (b, _)| (&a.host, a.purpose) == (&b.host, b.purpose));
            placed
        })
    }

    /// Unless it has passed: the kubelet has then renewed the certificate, or lost it.
    pub fn stated_expiry(&self, node: &str, purpose: Purpose) -> Option<&Expiry> {
        let all = self.expiries();
        let at = all.binary_search_by(|(expiry, _)| (&*expiry.host, expiry.purpose).cmp(&(node, purpose)));
        all.get(at.ok()?).map(|(expiry, _)| expiry).filter(|expiry| !self.has_passed(expiry.expires))
    }

    /// Whether the kubelet has logged a valid certificate since this time, whose year may be a guess.
    pub fn has_stated_certificate_since(&self, node: &str, purpose: Purpose, time: Time) -> bool {
        let held =
            self.stated_expiry(node, purpose).and_then(|it| it.seen().filter(|seen| *seen < it.expires));
        held.is_some_and(|held| held > if self.clock().is_some() { time } else { closest(time, held) })
    }

    pub fn has_passed(&self, time: Time) -> bool {
        !self.year_guessed && self.now > Some(time)
    }

    /// The present, where the input states it. Without a gather, `now` may be months behind.
    pub fn clock(&self) -> Option<Time> {
        self.now.filter(|_| self.gather.is_some() || self.settings.at.is_some())
    }

    /// What states `now`. Without a gather it is only the latest time that the input happens to hold.
    pub fn clock_support(&self) -> Support {
        let is_gathered = self.gather.is_some_and(|gather| Some(gather.end) == self.now);
        if is_gathered { self.gather_support() } else { Support::inference() }
    }

    /// For a valid certificate. One that `is_renewed` in time always has a tenth of its life left.
    pub fn expiry_bounds(&self, is_renewed: bool) -> Option<Supported<Bounds>> {
        let life = self.topology.certificate_lifetime()?;
        let is_replaced =
            self.nodes_seen_long_ago.is_some_and(|seen| self.may_have_outlived_certificates(seen));
        let bundle = self.kubelet_ca().filter(|_| !is_replaced).unwrap_or_default();
        let valid = bundle.iter().map(|ca| ca.validity);
        let valid = valid.filter(|validity| !self.has_passed(validity.end));
        // A certificate ends with a signer that lives no longer than it may. The others signed the signers.
        let ends = valid.clone().filter(|validity| validity.end - SIGNER_SLACK - validity.start <= life);
        let ends = ends.map(|validity| validity.end);
        let bounds = match ends.clone().min().zip(ends.max()) {
            Some((earliest, latest)) => Bounds { earliest: Some(earliest), latest },
            None => {
                let (now, ends) = (self.clock()?, valid.map(|validity| validity.end));
                let renewal = now + least_left(life);
                Bounds {
                    earliest: ends.clone().min().filter(|_| is_renewed).map(|end| end.min(renewal)),
                    latest: ends.max().map_or(now + life, |end| end.min(now + life)),
                }
            }
        };
        let cited =
            bounds.earliest.into_iter().chain([bounds.latest]).map(|bound| self.support_of_bound(bound));
        Some(Supported { value: bounds, support: cited.fold(Support::inference(), Support::and) })
    }

    /// The CA that ends at this time, if one does.
    fn signer_ending_at(&self, time: Time) -> Option<Support> {
        let (_, origin) = self.fact(|fact| match fact {
            ClusterFact::KubeletCa(bundle) => bundle.iter().find(|ca| ca.validity.end == time),
            _ => None,
        })?;
        Some(Support::field(origin, "data"))
    }

    /// A bound is a signer's end, or else a sum that starts from the present.
    pub fn support_of_bound(&self, bound: Time) -> Support {
        self.signer_ending_at(bound).unwrap_or_else(|| self.clock_support())
    }

    /// The present, and what was added to it to give this bound.
    pub fn sum_behind(&self, bound: Time) -> Option<(Time, Duration)> {
        let now = self.clock().filter(|_| self.signer_ending_at(bound).is_none())?;
        Some((now, bound - now))
    }
}
