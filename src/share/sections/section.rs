//! One kind of evidence, through every stage of sharing.

use itertools::Itertools;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::evidence::{Evidence, Fact, Observation, SnapshotId};
use crate::share::part::Part;
use crate::share::pseudonyms::Pseudonyms;
use crate::share::wire::texts::{Read, Reader, TextWriter};

/// Values, each with the snapshot that shows it.
pub type Observed<T> = Vec<(SnapshotId, T)>;

pub trait Section {
    /// Written into links: never changed, never reused.
    const TAG: u8;
    type Item;
    /// Stored in postcard's encoding, which has no field names, so a released one never changes.
    type Wire: Serialize + DeserializeOwned;

    fn observations(evidence: &Evidence) -> &[Observation<Self::Item>];
    fn fact(item: Self::Item) -> Fact;

    /// What the part needs for the same answers. With names kept, nothing comes between this and `encode`.
    fn select(part: &Part) -> Observed<Self::Item>;
    /// Runs over all evidence before `redact`, for values whose pseudonyms those of others depend on.
    fn name_first(_item: &Self::Item, _names: &mut Pseudonyms) {}
    /// Names every field, with no `..item`, so that a new one stays private until it is handled here.
    fn redact(item: &Self::Item, names: &mut Pseudonyms) -> Self::Item;
    fn encode(item: &Self::Item, writer: &mut TextWriter) -> Self::Wire;
    fn decode(wire: &Self::Wire, reader: &Reader) -> Read<Self::Item>;
}

/// A section with its types hidden, so that all fit in one list.
pub trait AnySection {
    fn tag(&self) -> u8;
    fn select(&self, part: &Part) -> Observed<Fact>;
    fn name_first(&self, evidence: &Evidence, names: &mut Pseudonyms);
    fn redact(&self, evidence: &Evidence, names: &mut Pseudonyms) -> Observed<Fact>;
    /// Each item after the number of its snapshot. Empty if there are none.
    fn encode(&self, evidence: &Evidence, writer: &mut TextWriter) -> Vec<u8>;
    fn decode(&self, bytes: &[u8], reader: &Reader) -> Read<Observed<Fact>>;
}

impl<S: Section> AnySection for S {
    fn tag(&self) -> u8 {
        S::TAG
    }

    fn select(&self, part: &Part) -> Observed<Fact> {
        S::select(part).into_iter().map(|(snapshot, item)| (snapshot, S::fact(item))).collect()
    }

    fn name_first(&self, evidence: &Evidence, names: &mut Pseudonyms) {
        S::observations(evidence).iter().for_each(|item| S::name_first(item, names));
    }

    fn redact(&self, evidence: &Evidence, names: &mut Pseudonyms) -> Observed<Fact> {
        S::observations(evidence)
            .iter()
            .map(|item| (item.snapshot, S::fact(S::redact(item, names))))
            .collect()
    }

    fn encode(&self, evidence: &Evidence, writer: &mut TextWriter) -> Vec<u8> {
        let items = S::observations(evidence).iter().map(|item| (item.snapshot.0, S::encode(item, writer)));
        // Writing to a vector cannot fail, and a missing item would not pass the self-check.
        items.map(|item| postcard::to_stdvec(&item).unwrap_or_default()).concat()
    }

    fn decode(&self, bytes: &[u8], reader: &Reader) -> Read<Observed<Fact>> {
        decode_items(bytes, reader, |wire| S::decode(wire, reader).map(S::fact))
    }
}

pub fn decode_items<W: DeserializeOwned>(
    mut bytes: &[u8],
    reader: &Reader,
    decode: impl Fn(&W) -> Read<Fact>,
) -> Read<Observed<Fact>> {
    let mut facts = Vec::new();
    while !bytes.is_empty() {
        reader.reserve(2)?;
        let ((snapshot, wire), rest) = postcard::take_from_bytes(bytes)?;
        facts.push((SnapshotId(snapshot), decode(&wire)?));
        bytes = rest;
    }
    Ok(facts)
}
