//! What the sections of a payload have in common: texts that are stored once, and times near an epoch.

use std::cell::Cell;
use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::vocabulary::VOCABULARY;
use crate::evidence::{Duration, Span, Stamp, Time};
use crate::share::error::LinkError;

/// One short reference can stand for a long text, so what a link expands to has its own limit.
const MAX_EXPANDED: usize = 512 << 20;
/// Below that, a link may expand in proportion to its length. Each real object and log line costs it some
/// letters for a name or a time that no other has.
const EXPANDED_PER_LETTER: usize = 1500;
/// What any link may expand to, however short.
const EXPANDED_GRACE: usize = 8 << 20;
/// Four times the longest DNS name. A message may be longer, and is shown once or twice.
const LONGEST_NAME: usize = 1024;
/// A report repeats a name about this often, so a longer text that stands for one counts as many times.
const REPEATS: usize = 8;
/// What a text, and an object or line, cost beyond their bytes.
const TEXT_COST: usize = 48;
const ITEM_COST: usize = 400;

/// A place in [`VOCABULARY`], followed by the payload's own texts.
pub type Text = u32;
/// The [`Text`] of a CSR's name, less that of the one before. Names must be read in the order of writing.
pub type CsrStep = i64;
/// A place in a table of an enum's variants.
pub type Variant = u8;
/// Seconds before the epoch.
pub type Ago = i64;
/// With whether it has a year.
pub type WireStamp = Option<(Ago, bool)>;
/// Microseconds after the epoch.
pub type Micros = i64;

pub type Read<T> = Result<T, LinkError>;

#[derive(Default, Serialize, Deserialize)]
pub struct Texts {
    /// Every text, one after another, and the length in bytes of each.
    joined: String,
    lengths: Vec<u32>,
    /// Seconds since 1970.
    epoch: i64,
}

impl Texts {
    pub fn epoch(&self) -> i64 {
        self.epoch
    }

    /// It ends early if the lengths are wrong.
    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.lengths.iter().scan(&*self.joined, |rest, length| {
            let (text, after) = rest.split_at_checked(*length as usize)?;
            *rest = after;
            Some(text)
        })
    }
}

/// A variant that the table lacks cannot be read back, so the self-check finds it.
pub fn choice<T: PartialEq>(table: &[T], value: &T) -> Variant {
    table.iter().zip(0..).find(|(entry, _)| *entry == value).map_or(Variant::MAX, |(_, choice)| choice)
}

/// The checksum has passed, so a place past the end is one that a later release added.
pub fn pick<T: Copy>(table: &[T], choice: Variant) -> Read<T> {
    table.get(usize::from(choice)).copied().ok_or(LinkError::UnknownEvidence)
}

pub fn each<T, U>(items: &[T], read: impl FnMut(&T) -> Read<U>) -> Read<Vec<U>> {
    items.iter().map(read).collect()
}

/// Takes a step from the value before, and gives the new one.
pub fn advance(last: &mut i64, step: i64) -> i64 {
    *last = last.saturating_add(step);
    *last
}

pub struct TextWriter {
    texts: Texts,
    places: HashMap<String, Text>,
    last_csr: Text,
}

impl TextWriter {
    pub fn new(epoch: Option<Time>) -> Self {
        Self {
            texts: Texts { epoch: epoch.map_or(0, Time::seconds), ..Texts::default() },
            places: VOCABULARY.iter().map(|&word| word.to_owned()).zip(0..).collect(),
            last_csr: 0,
        }
    }

    pub fn finish(self) -> Texts {
        self.texts
    }

    pub fn text(&mut self, text: &str) -> Text {
        if let Some(place) = self.places.get(text) {
            return *place;
        }
        let place = Text::try_from(self.places.len()).unwrap_or(Text::MAX);
        self.texts.joined.push_str(text);
        self.texts.lengths.push(u32::try_from(text.len()).unwrap_or(u32::MAX));
        self.places.insert(text.to_owned(), place);
        place
    }

    pub fn maybe(&mut self, text: Option<&str>) -> Option<Text> {
        text.map(|text| self.text(text))
    }

    pub fn list(&mut self, texts: &[String]) -> Vec<Text> {
        texts.iter().map(|text| self.text(text)).collect()
    }

    pub fn csr(&mut self, name: &str) -> CsrStep {
        let place = self.text(name);
        i64::from(place) - i64::from(std::mem::replace(&mut self.last_csr, place))
    }

    pub fn time(&self, time: Time) -> Ago {
        self.texts.epoch.saturating_sub(time.seconds())
    }

    pub fn when(&self, time: Option<Time>) -> Option<Ago> {
        time.map(|time| self.time(time))
    }

    pub fn stamp(&self, stamp: Stamp) -> WireStamp {
        Some((self.time(stamp.time()?), matches!(stamp, Stamp::Exact(_))))
    }

    pub fn span(&self, span: Span) -> (Ago, Ago) {
        (self.time(span.start), self.time(span.end))
    }

    pub fn instant(&self, time: Time) -> Micros {
        (time - Time::from_seconds(self.texts.epoch)).micros()
    }
}

/// A link is untrusted: every reference in it is checked, and what it expands to is counted.
pub struct Reader<'a> {
    texts: Vec<&'a str>,
    epoch: i64,
    budget: Cell<usize>,
    last_csr: Cell<i64>,
}

impl<'a> Reader<'a> {
    /// `letters` is the length of the link's payload.
    pub fn new(texts: &'a Texts, letters: usize) -> Read<Self> {
        let in_proportion = letters.saturating_mul(EXPANDED_PER_LETTER).saturating_add(EXPANDED_GRACE);
        let budget =
            in_proportion.min(MAX_EXPANDED).checked_sub(texts.lengths.len().saturating_mul(TEXT_COST));
        Ok(Self {
            budget: Cell::new(budget.ok_or(LinkError::Oversized)?),
            texts: VOCABULARY.iter().copied().chain(texts.all()).collect(),
            epoch: texts.epoch,
            last_csr: Cell::new(0),
        })
    }

    fn spend(&self, bytes: usize) -> Read<()> {
        self.budget.set(self.budget.get().checked_sub(bytes).ok_or(LinkError::Oversized)?);
        Ok(())
    }

    /// Call it before making so many objects.
    pub fn reserve(&self, items: usize) -> Read<()> {
        self.spend(items.saturating_mul(ITEM_COST))
    }

    pub fn text<T: for<'t> From<&'t str>>(&self, text: Text) -> Read<T> {
        let text = self.texts.get(text as usize).ok_or(LinkError::Damaged)?;
        let repeats = if text.len() > LONGEST_NAME { REPEATS } else { 1 };
        self.spend(text.len() * repeats + TEXT_COST)?;
        Ok((*text).into())
    }

    pub fn maybe<T: for<'t> From<&'t str>>(&self, text: Option<Text>) -> Read<Option<T>> {
        text.map(|text| self.text(text)).transpose()
    }

    pub fn list<T: for<'t> From<&'t str>>(&self, texts: &[Text]) -> Read<Vec<T>> {
        each(texts, |text| self.text(*text))
    }

    pub fn csr<T: for<'t> From<&'t str>>(&self, step: CsrStep) -> Read<T> {
        self.last_csr.set(self.last_csr.get().saturating_add(step));
        self.text(Text::try_from(self.last_csr.get()).map_err(|_| LinkError::Damaged)?)
    }

    pub fn time(&self, ago: Ago) -> Time {
        Time::from_seconds(self.epoch.saturating_sub(ago))
    }

    pub fn when(&self, ago: Option<Ago>) -> Option<Time> {
        ago.map(|ago| self.time(ago))
    }

    pub fn stamp(&self, stamp: WireStamp) -> Stamp {
        match stamp {
            None => Stamp::Missing,
            Some((time, false)) => Stamp::Yearless(self.time(time)),
            Some((time, true)) => Stamp::Exact(self.time(time)),
        }
    }

    pub fn span(&self, (start, end): (Ago, Ago)) -> Span {
        Span { start: self.time(start), end: self.time(end) }
    }

    pub fn instant(&self, micros: Micros) -> Time {
        self.time(0) + Duration::from_micros(micros)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How often a link of so many letters may use a text of this length.
    fn uses(length: usize, letters: usize) -> usize {
        let mut writer = TextWriter::new(None);
        let text = writer.text(&"a".repeat(length));
        let texts = writer.finish();
        let reader = Reader::new(&texts, letters).unwrap();
        std::iter::repeat_with(|| reader.text::<String>(text)).take_while(Result::is_ok).count()
    }

    #[test]
    fn a_short_link_holds_the_longest_real_message_once_and_no_longer_text() {
        assert_eq!([uses(5_000_000, 7000), uses(1_500_000, 7000)], [0, 1]);
    }

    #[test]
    fn a_link_expands_in_proportion_to_its_length() {
        assert_eq!([uses(60_000, 1000), uses(60_000, 10_000), uses(60_000, 1 << 20)], [20, 48, 1118]);
    }
}
