//! The third stage: format 2, which is [`Payload`] in postcard's encoding. That has no field names, so
//! these structs never change. A new kind of evidence is a new section.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::contents::{Contents, Opened, Receipt, Redaction};
use super::error::LinkError;
use super::pseudonyms::is_mark;
use super::sections::{self, SECTIONS};
use super::wire::screen::Screen;
use super::wire::tables::TOPICS;
use super::wire::texts::{CsrStep, Micros, Read, Reader, Text, TextWriter, Texts, each};
use super::{assemble, caveats, cited, codec};
use crate::evidence::{Reading, Snapshot, Span, Time, Topic};

pub const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
pub struct Payload {
    pub texts: Texts,
    /// The marks of the keys to its pseudonyms. `None` if names were kept.
    pub keys: Option<Vec<String>>,
    sender_version: Text,
    screen: Screen,
    /// Each CSR, with the sender's cause.
    causes: Vec<(CsrStep, Text)>,
    problems: Vec<Text>,
    snapshots: Vec<WireSnapshot>,
    /// A tag and its bytes, for each section that has items.
    sections: Vec<(u8, Vec<u8>)>,
}

#[derive(Serialize, Deserialize)]
struct WireSnapshot {
    /// Stands for its gather or file.
    source: u32,
    place: Option<u32>,
    taken: Option<(Micros, Micros)>,
    /// A bit for each place in [`TOPICS`].
    listed: u64,
    damaged: u64,
    excerpt: bool,
}

impl Payload {
    /// Times near `epoch` cost least.
    pub fn new(contents: &Contents, epoch: Option<Time>) -> Self {
        let Contents { evidence, scenario, view, causes } = contents;
        let mut writer = TextWriter::new(epoch);
        // Consecutive places for the CSRs' names keep the steps between them small.
        causes.iter().for_each(|(name, _)| _ = writer.text(name));
        let causes =
            causes.iter().map(|(name, cause)| (writer.csr(name), writer.text(&cause.to_string()))).collect();
        let sections = SECTIONS.iter().map(|section| (section.tag(), section.encode(evidence, &mut writer)));
        Self {
            sections: sections.filter(|(_, bytes)| !bytes.is_empty()).collect(),
            causes,
            snapshots: evidence
                .snapshots
                .iter()
                .map(|snapshot| WireSnapshot::new(snapshot, &writer))
                .collect(),
            problems: evidence.problems.iter().map(|problem| writer.text(&problem.message)).collect(),
            screen: Screen::encode(view, scenario, &mut writer),
            sender_version: writer.text(env!("CARGO_PKG_VERSION")),
            keys: None,
            texts: writer.finish(),
        }
    }

    /// The same for every share of this evidence, whatever its view and assumptions.
    pub fn checksum(&self) -> u32 {
        codec::checksum(&postcard::to_stdvec(&(&self.sections, self.texts.epoch())).unwrap_or_default())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(self).unwrap_or_default()
    }
}

pub fn decode(bytes: &[u8], letters: usize) -> Read<Opened> {
    let payload: Payload = postcard::from_bytes(bytes)?;
    // They are shown in csrlens's own sentence about the share.
    if !payload.keys.iter().flatten().all(|mark| is_mark(mark)) {
        return Err(LinkError::Damaged);
    }
    let reader = Reader::new(&payload.texts, letters)?;
    reader.reserve(payload.snapshots.len() + payload.problems.len() + payload.sections.len())?;
    let causes = each(&payload.causes, |(name, cause)| {
        Ok((reader.csr(*name)?, reader.text::<String>(*cause)?.parse().ok()))
    })?;
    let facts = each(&payload.sections, |(tag, bytes)| sections::decode(*tag, bytes, &reader))?;
    // Two links in one case must not share a file.
    let top = format!("shared-{:04x}/", payload.checksum() >> 16);
    let last_source = payload.snapshots.iter().map(|snapshot| snapshot.source).max().unwrap_or_default();
    let snapshots = each(&payload.snapshots, |snapshot| snapshot.decode(&top, last_source, &reader))?;
    let mut facts =
        assemble::by_snapshot(assemble::in_order(snapshots), facts.into_iter().flatten().collect());
    let sources = cited::write_files(&mut facts, &top);
    let problems = caveats::numbered(reader.list(&payload.problems)?.into_iter());
    let (view, scenario) = payload.screen.decode(&reader)?;
    let receipt = Receipt {
        version: reader.text(payload.sender_version)?,
        causes,
        redaction: payload.keys.clone().map(|keys| Redaction::new(keys, payload.texts.all())),
    };
    Ok(Opened { reading: Reading { facts, sources, problems }, scenario, view, receipt })
}

impl WireSnapshot {
    fn new(snapshot: &Snapshot, writer: &TextWriter) -> Self {
        let bits = |topics: &BTreeSet<Topic>| {
            TOPICS.iter().enumerate().map(|(place, topic)| u64::from(topics.contains(topic)) << place).sum()
        };
        Self {
            source: snapshot.source.parse().unwrap_or_default(),
            place: snapshot.place,
            taken: snapshot.taken.map(|taken| (writer.instant(taken.start), writer.instant(taken.end))),
            listed: bits(&snapshot.listed),
            damaged: bits(&snapshot.damaged),
            excerpt: snapshot.excerpt,
        }
    }

    fn decode(&self, top: &str, last_source: u32, reader: &Reader) -> Read<Snapshot> {
        if (self.listed | self.damaged) >> TOPICS.len() != 0 {
            return Err(LinkError::UnknownEvidence);
        }
        let topics = |bits: u64| TOPICS.iter().enumerate().filter(move |(place, _)| bits >> place & 1 == 1);
        let digits = last_source.to_string().len();
        Ok(Snapshot {
            source: if last_source == 0 { top.to_owned() } else { format!("{top}{:0digits$}/", self.source) }
                .into(),
            place: self.place,
            taken: self.taken.map(|(start, end)| Span::new(reader.instant(start), reader.instant(end))),
            listed: topics(self.listed).map(|(_, topic)| *topic).collect(),
            damaged: topics(self.damaged).map(|(_, topic)| *topic).collect(),
            excerpt: self.excerpt,
        })
    }
}
