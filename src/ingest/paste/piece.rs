//! Recognises the pieces of a paste. It only looks, so it also tells where free text must end.

use super::command::PastedCommand;
use super::pairs::starts_json;
use super::row::{self, TableRow};
use super::table::Table;
use super::words::{ESCAPED_NEWLINE, FENCE, Words};
use super::{
    block, describe, describe_machine, describe_node, loose, machine_row, monitor, printed_certificate,
    request,
};
use crate::evidence::{Fact, Origin, Topic};
use crate::ingest::log::Header;
use crate::ingest::text::{from, up_to};

const NO_RESOURCES: &str = "No resources found";

type RowReader<'a> = &'a dyn Fn(&mut Words) -> Option<TableRow>;

pub enum Piece<'a> {
    Fence,
    Command,
    NoResources,
    Header(Table),
    /// With its length.
    Row(Box<TableRow>, usize),
    /// With the text that follows its header.
    Record(Header<'a>, &'a str),
    Json,
    Yaml,
    /// An object whose start was not pasted.
    Tail,
    Description,
    MachineDescription,
    /// Its head was left out, and the command says what it describes.
    MachineDescriptionPart,
    NodeDescription,
    EncodedRequest,
    PrintedRequest,
    PrintedCertificate,
}

/// A paste, and what its earlier pieces say about the next.
pub struct PasteContext<'a> {
    pub text: &'a str,
    pub command: PastedCommand<'a>,
    pub table: Option<Table>,
    /// Of the place being read.
    pub origin: Origin,
}

impl<'a> PasteContext<'a> {
    pub fn of(text: &'a str) -> Self {
        Self { text, command: PastedCommand::default(), table: None, origin: Origin::default() }
    }

    pub fn piece_at(&self, at: usize) -> Option<Piece<'a>> {
        let rest = from(self.text, at);
        if let Some((header, message)) = Header::split(rest).filter(|(header, rest)| header.is_certain(rest))
        {
            return Some(Piece::Record(header, message));
        }
        Some(match () {
            () if rest.starts_with(FENCE) => Piece::Fence,
            () if rest.starts_with(NO_RESOURCES) => Piece::NoResources,
            () if starts_json(rest) => Piece::Json,
            () if block::starts(rest) => Piece::Yaml,
            () if loose::starts_inside(rest) => Piece::Tail,
            () if describe_node::starts(rest) => Piece::NodeDescription,
            () if describe::starts(rest) => Piece::Description,
            () if describe_machine::starts(rest) => Piece::MachineDescription,
            () if self.describes_machine() && describe_machine::starts_in_part(rest) => {
                Piece::MachineDescriptionPart
            }
            () if request::starts_encoded(rest) => Piece::EncodedRequest,
            () if printed_certificate::starts(rest) => Piece::PrintedCertificate,
            () if request::starts_printout(rest) => Piece::PrintedRequest,
            () if PastedCommand::starts(rest) => Piece::Command,
            () if rest.starts_with("CSR ") => return self.monitored_csr(at),
            () => {
                return Table::parse(&mut Words::new(rest), at)
                    .map(Piece::Header)
                    .or_else(|| self.row_at(at));
            }
        })
    }

    fn describes_machine(&self) -> bool {
        self.command.describes && self.command.hint.topic == Some(Topic::Machines)
    }

    fn monitored_csr(&self, at: usize) -> Option<Piece<'a>> {
        let mut words = Words::new(from(self.text, at));
        let csr = monitor::pending_csr(up_to(self.text, at), &mut words, &self.origin)?;
        let row = TableRow { fact: Fact::Csr(Box::new(csr)), topic: None, is_whole: true };
        Some(Piece::Row(Box::new(row), words.read))
    }

    fn row_at(&self, at: usize) -> Option<Piece<'a>> {
        let rest = from(self.text, at);
        let before = up_to(self.text, at);
        let starts_word = before.is_empty()
            || before.ends_with([' ', '\t', '\n', '`', '|', '[', '*', '"', '+'])
            || before.ends_with(ESCAPED_NEWLINE);
        if !starts_word || !rest.starts_with(char::is_alphanumeric) {
            return None;
        }
        let table = self.table.as_ref().filter(|table| table.continues_at(self.text, at));
        let under = |topic| table.filter(|table| table.topic == Some(topic));
        let origin = &self.origin;
        let asked_for_machines = self.command.hint.topic == Some(Topic::Machines);
        let readers: [RowReader; 5] = [
            &|words| row::csr(words, under(Topic::Csrs).is_some(), origin),
            &|words| row::node(words, origin),
            &|words| row::host_subnet(words, origin),
            &|words| row::cluster(words, origin),
            &|words| {
                let is_of_other_table = table.is_some_and(|table| table.topic != Some(Topic::Machines));
                machine_row::machine(words, under(Topic::Machines), asked_for_machines, origin)
                    .filter(|_| !is_of_other_table)
            },
        ];
        readers.into_iter().find_map(|read| {
            let mut words = Words::new(rest);
            read(&mut words).map(|row| Piece::Row(Box::new(row), words.read))
        })
    }

    /// The first place in `start..end` at which free text must have ended. Messages hold JSON and words
    /// such as `request:`, so those do not count.
    pub fn next_piece(&self, start: usize, end: usize, stops_at_objects: bool) -> Option<usize> {
        let mut at = self.next_start(start.saturating_sub(1), end);
        while at < end {
            match self.piece_at(at) {
                None
                | Some(Piece::Json | Piece::Tail | Piece::EncodedRequest | Piece::MachineDescriptionPart) => {
                }
                Some(Piece::Yaml) if !stops_at_objects || !from(self.text, at).starts_with("apiVersion") => {}
                Some(_) => return Some(at),
            }
            at = self.next_start(at, end);
        }
        None
    }

    /// The start of `stretch`, which is the text from `at` on, up to where another piece begins in it.
    pub fn until_next_piece(&self, at: usize, stretch: &'a str) -> &'a str {
        let end = self.next_piece(at + 1, at + stretch.len(), true);
        end.map_or(stretch, |end| up_to(stretch, end - at))
    }

    /// The next place after `at` where a piece could begin: a word, or what follows a prompt's or grep's mark.
    pub fn next_start(&self, at: usize, end: usize) -> usize {
        let bytes = self.text.as_bytes().get(at..end).unwrap_or_default();
        let begins = |pair: &[u8]| match *pair {
            [_, b'`' | b'{'] => true,
            [b' ' | b'\t' | b'\n' | b'`', next] => !b" \t\n|>".contains(&next),
            [b'"' | b'\'' | b'(' | b'[' | b':' | b'*' | b'|' | b'$' | b'#' | b'>' | b'=' | b'+', next] => {
                next.is_ascii_alphanumeric() || next == b'-'
            }
            _ => false,
        };
        let follows_escape = |start: usize| up_to(self.text, start).ends_with(ESCAPED_NEWLINE);
        let mut pairs = (at + 1..).zip(bytes.windows(2));
        pairs
            .find(|(start, pair)| begins(pair) || pair.starts_with(b"n") && follows_escape(*start))
            .map_or(end, |(start, _)| start)
    }

    /// The offset of the line that `at` is in, if only blanks and a list's dash come before it.
    pub fn line_start(&self, at: usize) -> Option<usize> {
        let before = up_to(self.text, at).trim_end_matches([' ', '\t']);
        let before = before.strip_suffix('-').unwrap_or(before).trim_end_matches([' ', '\t']);
        (before.is_empty() || before.ends_with(['\n', '`'])).then_some(before.len())
    }
}
