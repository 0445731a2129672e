//! Cuts a paste into messages. Mail and terminals wrap one over several lines, and web forms run them together.

use itertools::Itertools;

use super::prefix::{Prefix, split_uptime, starts_with_date};
use crate::evidence::{NodeName, Whereabouts};
use crate::ingest::log::Header;
use crate::ingest::symptom::ShellSession;
use crate::ingest::text::{from, up_to};

/// Enough for the head of `systemctl status`. The rest of a longer message tells nothing.
pub const MESSAGE_BYTES: usize = 3000;
pub const NO_ENTRIES: &str = "-- No entries --";
const NARROWEST_TERMINAL: usize = 60;
/// How messages begin that have no prefix, as after `journalctl -o cat`.
const OPENINGS: [&str; 21] = [
    "A start job",
    "Attempting to",
    "Container runtime",
    "Dependency failed",
    "Error",
    "error: ",
    "Failed Units",
    "Failed to start",
    "Failed while",
    "Finished ",
    "GET ",
    "Job for",
    "kubernetes.io/",
    "node identified",
    "Recording ",
    "Sleeping ",
    "Started ",
    "Starting ",
    "Successfully ",
    "Unable to",
    "waiting for non-",
];

#[derive(Clone, Debug, Default)]
pub struct HostMessage<'a> {
    pub line: u32,
    /// With its prefix, on one line, and less the backslashes of escapes.
    pub text: String,
    /// A line break may have fallen inside a word.
    pub is_wrapped: bool,
    /// It is the first below the journal's mark of a new boot.
    pub follows_boot: bool,
    /// From the journal's formats that print each field on a line.
    pub host_field: Option<&'a str>,
    /// The last command above it, with its prompt.
    pub command: &'a str,
}

impl<'a> HostMessage<'a> {
    pub fn new(line: u32, text: &str, command: &'a str) -> Self {
        Self { line, text: unescaped(text), command, ..Self::default() }
    }

    /// The host whose log the command above it printed.
    pub fn commanded_host(&self) -> Option<NodeName> {
        match (ShellSession { lead: self.command, around: "" }).writer()? {
            Whereabouts::Host(name) | Whereabouts::Node(name) => Some(name),
            Whereabouts::Address(_) | Whereabouts::Unknown => None,
        }
    }

    /// Whether a line without a prefix or a known opening would be the rest of it.
    fn may_go_on(&self) -> bool {
        self.is_wrapped || begins_message(&self.text) || self.text.contains("https://") || self.awaits_more()
    }

    fn awaits_more(&self) -> bool {
        self.text.ends_with([':', '='])
    }

    fn append(&mut self, rest: &str, is_inside_word: bool) {
        self.is_wrapped = true;
        let is_inside_word = is_inside_word || self.text.ends_with('-');
        if self.text.len() < MESSAGE_BYTES {
            self.text.extend([if is_inside_word { "" } else { " " }, unescaped(rest).as_str()]);
        }
    }
}

fn unescaped(text: &str) -> String {
    let text = up_to(text, MESSAGE_BYTES);
    if text.contains('\\') {
        text.replace("\\r", "").replace("\\n", " ").replace('\\', "")
    } else {
        text.to_owned()
    }
}

pub fn of_paste(text: &str) -> Vec<HostMessage<'_>> {
    let width = terminal_width(text);
    let mut messages: Vec<HostMessage> = Vec::new();
    let (mut command, mut is_open, mut was_full) = ("", false, false);
    let (mut follows_boot, mut host_field) = (false, None);
    for (whole_line, number) in text.lines().zip(1..) {
        let line = without_markup(whole_line);
        let line = line.strip_prefix("MESSAGE=").unwrap_or(line);
        let is_inside_word = was_full && !whole_line.starts_with(' ') && !whole_line.is_empty();
        was_full = Some(whole_line.len()) == width && !whole_line.ends_with(' ');
        let mut pieces = pieces(line.trim_start_matches("# "));
        let mut is_first = true;
        if is_command(line) {
            // The list of failed units greets a login, so the prompt below it names its host.
            let greeting = messages.last_mut().filter(|last| last.text.starts_with("Failed Units"));
            greeting.into_iter().for_each(|greeting| greeting.append(line, false));
            // Its output is on the same line if the text lost its line breaks.
            let length = pieces
                .next()
                .map_or(0, |typed| line.len() - line.trim_start_matches("# ").len() + typed.len());
            (command, is_open) = (up_to(line, length.min(MESSAGE_BYTES)), false);
        } else if line == NO_ENTRIES {
            is_open = false;
        } else if line.is_empty()
            || line.starts_with("-- ")
            || line.starts_with('░')
            || is_journal_field(line)
        {
            follows_boot |= line.starts_with("-- Reboot") || line.starts_with("-- Boot ");
            host_field = line.strip_prefix("_HOSTNAME=").or(host_field);
            is_open = false;
            continue;
        }
        for piece in pieces {
            match messages.last_mut().filter(|last| is_open && is_first && continues(last, piece)) {
                Some(last) => last.append(piece, is_inside_word),
                None => {
                    let message = HostMessage::new(number, piece, command);
                    messages.push(HostMessage { follows_boot, host_field, ..message });
                }
            }
            (is_first, is_open, follows_boot) = (false, true, false);
        }
    }
    messages
}

/// Less the marks with which mail, Markdown and Jira quote it.
fn without_markup(line: &str) -> &str {
    const TAGS: [&str; 3] = ["{code", "{noformat", "{quote"];
    let line = line.trim_start_matches(['>', '|', '`', '~', ' ', '\t']).trim_end_matches(['`', ' ']);
    let opened = line.split_once('}').filter(|_| TAGS.iter().any(|tag| line.starts_with(tag)));
    let line = opened.map_or(line, |(_, rest)| rest.trim_start());
    let closed = TAGS.iter().find_map(|tag| line.strip_suffix('}')?.strip_suffix(tag));
    closed.or_else(|| line.strip_prefix("{{")?.strip_suffix("}}")).unwrap_or(line)
}

/// As `journalctl -o verbose` and `-o export` print them.
fn is_journal_field(line: &str) -> bool {
    let is_name =
        |name: &str| name.len() > 3 && name.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_');
    line.split_once('=').is_some_and(|(name, _)| is_name(name))
}

/// A line from its first word on. A bullet, a quote, a spinner or a console's `[  OK  ]` may come before that.
pub fn opening(line: &str) -> &str {
    let marked =
        line.strip_prefix('[').and_then(|rest| rest.split_once(']')).filter(|(mark, _)| mark.len() == 6);
    marked.map_or(line, |(_, rest)| rest).trim_start_matches(|c: char| !c.is_ascii_alphanumeric())
}

pub fn begins_with_unit(words: &str) -> bool {
    words.split([' ', ':']).next().is_some_and(|word| word.ends_with(".service"))
}

fn continues(message: &HostMessage, line: &str) -> bool {
    if starts_with_date(line) || split_uptime(line).is_some() {
        return false;
    }
    let (prefix, _) = Prefix::split(line);
    let lacks_program = starts_with_date(&message.text) && message.text.split_whitespace().count() <= 4;
    let lists_units = message.text.starts_with("Failed Units") && line.ends_with(".service");
    if prefix.program.is_some() {
        lacks_program
    } else if prefix.severity.is_some() {
        message.text.ends_with("]:")
    } else if prefix.source.is_some() {
        message.may_go_on() && !message.text.contains(".go:")
    } else {
        message.awaits_more() || lists_units || !begins_message(line) && message.may_go_on()
    }
}

fn begins_message(line: &str) -> bool {
    let (prefix, _) = Prefix::split(line);
    let words = opening(line);
    prefix.program.is_some()
        || prefix.severity.is_some()
        || prefix.uptime.is_some()
        || prefix.source.is_some()
        || begins_with_unit(words)
        || starts_with_date(line)
        || OPENINGS.iter().any(|opening| words.starts_with(opening))
}

fn is_command(line: &str) -> bool {
    const PROGRAMS: [&str; 7] =
        ["talosctl ", "oc ", "kubectl ", "journalctl ", "systemctl ", "sudo ", "ssh "];
    let first_word = line.split(' ').next().unwrap_or_default();
    let has_prompt = first_word.contains('@') && up_to(line, 200).contains(['$', '#']);
    let typed = line.trim_start_matches(['#', '$', '%', '❯', ' ']);
    has_prompt
        || first_word.starts_with("sh-") && first_word.ends_with('#')
        || line.starts_with("$ ")
        || PROGRAMS.iter().any(|program| typed.starts_with(program))
}

/// The messages in one line. On a console, systemd's progress bar runs into the next.
fn pieces(line: &str) -> impl Iterator<Item = &str> {
    let begins = move |at: &usize| {
        let (before, rest) = (up_to(line, *at), up_to(from(line, *at), 400));
        if rest.starts_with('[') {
            return split_uptime(rest).is_some() || rest.trim_start_matches(['[', ' ']).starts_with('*');
        }
        let header =
            (before.ends_with([' ', '"']) || before.ends_with("\\n")).then(|| Header::split(rest)).flatten();
        // klog's header also follows the journal's prefix, which ends with a colon, and a runtime's time.
        let follows_prefix = before.ends_with(": ") || before.ends_with("Z ");
        header
            .is_some_and(|(header, _)| header.host.is_some() || header.severity.is_some() && !follows_prefix)
    };
    let starts =
        line.match_indices(|c: char| c == '[' || c == '2' || c.is_ascii_uppercase()).map(|(at, _)| at);
    let starts = [0].into_iter().chain(starts.filter(|at| *at > 0).filter(begins)).chain([line.len()]);
    starts.tuple_windows().filter_map(|(start, end)| line.get(start..end)).map(str::trim_end)
}

/// The length at which a terminal cut the lines, if many have just that length.
fn terminal_width(text: &str) -> Option<usize> {
    let lengths = text.lines().map(str::len).filter(|length| *length > 0).counts();
    let lines: usize = lengths.values().sum();
    let (width, count) = lengths.into_iter().max_by_key(|(length, count)| (*count, *length))?;
    (width >= NARROWEST_TERMINAL && count >= 2 && count * 5 >= lines * 2).then_some(width)
}
