//! Text of unknown form, from a clean file to a whole bug report. One scanner finds the pieces, and hands
//! each to its reader.

mod block;
mod command;
mod comment;
mod describe;
mod describe_machine;
mod describe_node;
mod loose;
mod machine_row;
mod markup;
mod message;
mod monitor;
mod objects;
mod pairs;
mod piece;
mod printed_certificate;
mod prose;
mod repair;
mod request;
mod row;
mod signs;
mod table;
mod version;
mod words;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use self::command::PastedCommand;
pub use self::describe_machine::described_machine;
use self::objects::Objects;
use self::piece::{PasteContext, Piece};
pub use self::repair::repair;
use self::row::TableRow;
pub use self::words::age;
use super::findings::Findings;
use super::host;
use super::limits::{self, Exceeded};
use super::log::{self, Collector};
use super::object::Hint;
use super::text::{LineCounter, first_line, from, up_to};
use crate::evidence::identity::{MACHINE_NAMESPACE, NODE_PREFIX};
use crate::evidence::{
    ClusterFact, Csr, Fact, Form, Request, RequestBody, Topic, TopologySign, VersionSource,
};

const COMMAND_BYTES: usize = 1000;
/// A text this short has little to say but its one line of output.
const SHORT_ANSWER_BYTES: usize = 300;
/// Enough for the namespace in `No resources found in NAMESPACE namespace.`
const NO_RESOURCES_BYTES: usize = 60;
/// Enough for the OS-IMAGE, KERNEL-VERSION and CONTAINER-RUNTIME cells of a Node's row.
const SYSTEM_BYTES: usize = 256;

/// Reads every piece of `text`. Returns whether any of it was given to the YAML or JSON parser.
pub fn read(text: &str, hint: Hint, out: &mut Findings) -> bool {
    let text = markup::strip(text);
    let uncommented = comment::uncomment(&text);
    let had_markup = matches!(text, Cow::Owned(_)) || matches!(uncommented, Cow::Owned(_));
    let text = log::join_partial_lines(&uncommented);
    let command = PastedCommand { hint, ..PastedCommand::default() };
    let context = PasteContext { text: &text, command, table: None, origin: out.origin(1) };
    let mut scanner = Scanner {
        context,
        logs: Collector::new(None),
        objects: Objects::default(),
        stated_version: None,
        signs: BTreeMap::new(),
        quoted_line: None,
        is_cut: hint.selective,
        is_only_log: !had_markup,
        out,
    };
    scanner.scan();
    let has_parsed = scanner.finish();
    if !has_parsed {
        host::read_lone_error(&text, out);
    }
    has_parsed
}

struct Scanner<'a> {
    context: PasteContext<'a>,
    logs: Collector,
    objects: Objects,
    stated_version: Option<(&'a str, u32)>,
    /// Each with the first line that shows it.
    signs: BTreeMap<TopologySign, u32>,
    /// The last line that held a log message without its header.
    quoted_line: Option<u32>,
    is_cut: bool,
    is_only_log: bool,
    out: &'a mut Findings,
}

impl<'a> Scanner<'a> {
    fn scan(&mut self) {
        let text = self.context.text;
        let mut lines = LineCounter::new(text, 1);
        let mut at = text.len() - text.trim_ascii_start().len();
        let mut prose_words = 0;
        while at < text.len() {
            self.context.origin.line = lines.line_at(at);
            let piece = self.context.piece_at(at);
            self.is_only_log &= matches!(piece, Some(Piece::Record(..)));
            prose_words += usize::from(piece.is_none());
            if prose_words > limits::PROSE_WORDS {
                let line = self.context.origin.line;
                return self
                    .out
                    .problem(format_args!("From line {line} on it was not read: {}.", Exceeded::Prose));
            }
            let end = match piece {
                Some(piece) => self.read_piece(piece, at),
                None => self.read_prose(at),
            };
            at = self.context.next_start(end.saturating_sub(1).max(at), text.len());
        }
    }

    /// Returns the offset at which the piece ends.
    fn read_piece(&mut self, piece: Piece<'a>, at: usize) -> usize {
        if !matches!(piece, Piece::Row(..)) {
            self.close_table(at);
        }
        let rest = from(self.context.text, at);
        match piece {
            Piece::Fence => at,
            Piece::Command => {
                let line = self.free_text(at, COMMAND_BYTES);
                self.context.command = PastedCommand::parse(line);
                self.note(Some(command::topology_sign(line)));
                self.logs.speaker = self.context.command.speaker;
                // Its output may follow on the same line, so the scan goes on inside it.
                at
            }
            Piece::NoResources => {
                self.read_no_resources(rest);
                at
            }
            Piece::Header(table) => {
                self.context.table = Some(table.at_line(self.context.origin.line));
                table.end()
            }
            Piece::Row(row, length) => {
                self.add_row(*row, at..at + length);
                at + length
            }
            Piece::Record(header, message) => {
                self.read_record(header, at, self.context.text.len() - message.len())
            }
            Piece::Json => self.objects.json(&self.context, at, self.out),
            Piece::Yaml => self.objects.yaml(&self.context, at, self.out),
            Piece::Tail => objects::rebuild(&self.context, at, self.out),
            Piece::Description => {
                let (csr, length) = describe::parse(rest);
                self.add_csr(csr);
                at + length
            }
            Piece::MachineDescription | Piece::MachineDescriptionPart => {
                // What is left of the description, such as its events, is no second one.
                self.context.command.describes = false;
                objects::described_machine(&self.context, at, self.out)
            }
            Piece::NodeDescription => objects::described_node(&self.context, at, self.out),
            Piece::EncodedRequest => {
                let (request, length) = request::parse_encoded(rest);
                if request.is_none() {
                    let line = self.context.origin.line;
                    self.out.problem(format_args!("The request at line {line} is cut off or altered."));
                }
                self.add_request(request);
                at + length
            }
            Piece::PrintedCertificate => {
                let (certificate, length) = printed_certificate::parse(rest);
                self.out.held(certificate, self.context.origin.line);
                at + length
            }
            Piece::PrintedRequest => {
                let (request, length) = request::parse_printout(rest);
                self.add_request(request);
                at + length
            }
        }
    }

    /// An empty answer lists everything of the kind that the command above it asked for.
    fn read_no_resources(&mut self, answer: &str) {
        let PastedCommand { hint, sees_machines, .. } = std::mem::take(&mut self.context.command);
        let text = self.context.text;
        if hint.topic.is_none() && text.len() < SHORT_ANSWER_BYTES && !text.contains(" get ") {
            self.out.problem(
                "It says \"No resources found\", and not of what. Put its command above it, such as `oc get csr`.",
            );
        }
        let sees_machines =
            sees_machines || first_line(up_to(answer, NO_RESOURCES_BYTES)).contains(MACHINE_NAMESPACE);
        let topic =
            hint.topic.filter(|topic| !hint.selective && (*topic != Topic::Machines || sees_machines));
        self.list(topic, self.context.origin.line);
    }

    fn add_row(&mut self, row: TableRow, place: Range<usize>) {
        let text = self.context.text;
        self.note(signs::of_row(&row.fact, up_to(text, place.start), self.context.command.namespace));
        if row.topic == Some(Topic::Nodes) {
            let later_cells = first_line(up_to(from(text, place.end), SYSTEM_BYTES));
            self.note(TopologySign::of_node_system(later_cells));
        }
        match &mut self.context.table {
            Some(table) if table.topic == row.topic => table.add_row(text, place, row.is_whole),
            _ => self.close_table(place.start),
        }
        self.out.add(row.fact);
    }

    /// The rest of the line from `at`, or less if another piece begins in it.
    fn free_text(&self, at: usize, limit: usize) -> &'a str {
        self.context.until_next_piece(at, first_line(up_to(from(self.context.text, at), limit)))
    }

    fn note(&mut self, sign: Option<TopologySign>) {
        if let Some(sign) = sign {
            self.signs.entry(sign).or_insert(self.context.origin.line);
        }
    }

    fn close_table(&mut self, at: usize) {
        if let Some(table) = self.context.table.take() {
            let hint = std::mem::take(&mut self.context.command).hint;
            let is_selective = hint.selective && hint.topic.is_none_or(|topic| Some(topic) == table.topic);
            self.list(table.lists(self.context.text, at).filter(|_| !is_selective), table.line);
        }
    }

    fn list(&mut self, topic: Option<Topic>, line: u32) {
        if let Some(topic) = topic.filter(|_| !self.is_cut) {
            self.out.listed(topic, line);
        }
    }

    fn add_request(&mut self, request: Option<Request>) {
        if let Some(request) = request {
            self.add_csr(Csr {
                form: Form::Fragment,
                request: RequestBody::Decoded(request),
                ..Csr::default()
            });
        }
    }

    /// A CSR that shows no name takes the one that the command asked for, once.
    fn add_csr(&mut self, mut csr: Csr) {
        let hint = &mut self.context.command.hint;
        if let Some(name) = hint.name.filter(|_| csr.name.is_empty() && hint.topic == Some(Topic::Csrs)) {
            let is_taken = |fact: &Fact| matches!(fact, Fact::Csr(known) if *known.name == *name && known.decoded().is_some());
            if !self.out.facts.last().is_some_and(is_taken) {
                csr.name = name.into();
            }
        }
        self.out.csr(Csr { origin: self.context.origin.clone(), ..csr });
    }

    fn finish(mut self) -> bool {
        self.close_table(self.context.text.len());
        self.logs.finish(!self.is_only_log, self.out);
        join_lone_request(&mut self.out.facts);
        // Any text file can mention a command or a version.
        if !self.out.facts.is_empty() {
            for (sign, line) in self.signs {
                self.out.cluster(ClusterFact::Topology(sign), line);
            }
            if let Some((version, line)) = self.stated_version {
                self.out.cluster(ClusterFact::Version(VersionSource::Stated, version.to_owned()), line);
            }
        }
        self.objects.has_parsed
    }
}

/// Where one CSR lacks its request and one request lacks its CSR, they belong together.
fn join_lone_request(facts: &mut [Fact]) {
    let csrs = facts.iter_mut().filter_map(|fact| if let Fact::Csr(csr) = fact { Some(csr) } else { None });
    let (mut nameless, named): (Vec<_>, Vec<_>) = csrs.partition(|csr| csr.name.is_empty());
    let mut lacking =
        named.iter().filter(|csr| csr.form != Form::Row && csr.request == RequestBody::NotShown);
    if let ([request], Some(owner), None) = (nameless.as_mut_slice(), lacking.next(), lacking.next()) {
        let asker = owner.requester.as_ref().filter(|user| user.starts_with(NODE_PREFIX));
        if asker.zip(request.subject()).is_none_or(|(user, subject)| *user == subject.common_name) {
            request.name = owner.name.clone();
        }
    }
}
