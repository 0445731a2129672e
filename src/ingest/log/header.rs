//! What comes before a log message: the prefixes of `oc`, the runtime and the journal, and the header
//! of klog or zap.

use jiff::civil::DateTime;

use crate::evidence::{Stamp, Time};
use crate::ingest::text::{from, indent, up_to};

const MONTHS: [&str; 12] =
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
/// No word of a header is longer, and the bound keeps scanning linear.
const WORD_BYTES: usize = 300;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Header<'a> {
    pub stamp: Stamp,
    pub severity: Option<char>,
    pub host: Option<&'a str>,
    /// `POD/CONTAINER`, from `oc logs --prefix`.
    pub pod: Option<&'a str>,
    /// klog pads the process id with spaces. Text that lost them has often lost its newlines too.
    pub squeezed: bool,
    /// The journal names MicroShift's service as the writer.
    pub is_microshift: bool,
    has_location: bool,
}

impl<'a> Header<'a> {
    /// Splits a header off the start of `text`.
    pub fn split(text: &'a str) -> Option<(Self, &'a str)> {
        let mut header = Self::default();
        let mut rest = text;
        if let Some((pod, after)) = rest.strip_prefix("[pod/").map(word) {
            header.pod = pod.strip_suffix(']');
            rest = after;
        }
        if let Some((time, after)) = exact_time(rest) {
            header.stamp = Stamp::Exact(time);
            rest = runtime_tag(after).map_or(after, |(_, after)| skip_blanks(after));
        } else if let Some((time, after)) =
            journal_time(rest).filter(|(_, after)| journal_host(after).is_some())
        {
            header.stamp = Stamp::Yearless(time);
            rest = after;
        }
        if header.stamp != Stamp::Missing
            && let Some((host, after)) = journal_host(rest)
        {
            header.host = Some(host);
            header.is_microshift = skip_blanks(from(rest, host.len())).starts_with("microshift[");
            rest = after;
        }
        if let Some((own, after)) = klog(rest, header.stamp).or_else(|| zap(rest, header.stamp)) {
            header.severity = own.severity;
            header.squeezed = own.squeezed;
            header.stamp = own.stamp;
            rest = after;
        }
        // `cut` and careless selections leave only the end of klog's header.
        if header.severity.is_none()
            && let Some(after) = after_location(rest)
        {
            (header.has_location, header.squeezed, rest) = (true, true, after);
        }
        (header.stamp != Stamp::Missing || header.is_certain(rest)).then_some((header, rest))
    }

    /// The same for a line of a host's log. `oc adm node-logs` puts the node's name before those of Windows.
    pub fn split_of_host(text: &'a str) -> Option<(Self, &'a str)> {
        Self::split(text).or_else(|| {
            let (node, rest) = word(text);
            let (header, message) = Self::split(rest)?;
            Some((Self { host: header.host.or(Some(node)), ..header }, message))
        })
    }

    /// The same for the last record that begins in the first `length` bytes. A paste may have lost its newlines.
    pub fn split_last(text: &'a str, length: usize) -> Option<(Self, &'a str)> {
        let (mut at, mut last) = (0, None);
        while at < length {
            let rest = from(text, at);
            at += match Self::split(rest).filter(|(header, message)| header.is_certain(message) || at == 0) {
                Some((header, message)) => {
                    last = Some((header, message));
                    (rest.len() - message.len()).max(1)
                }
                None => up_to(rest, length - at).find([' ', '`', ':']).map_or(length, |blank| blank + 1),
            };
        }
        last
    }

    /// Whether this is more than a time, which can stand anywhere in a text.
    pub fn is_certain(&self, message: &str) -> bool {
        self.severity.is_some()
            || self.host.is_some()
            || self.has_location
            || message.starts_with("{\"level\":")
    }
}

/// For a line in the container runtime's format: whether the next line continues it, and its text.
pub fn split_partial(line: &str) -> Option<(bool, &str)> {
    runtime_tag(word(line).1)
}

fn runtime_tag(text: &str) -> Option<(bool, &str)> {
    let tag = text.strip_prefix("stderr ").or_else(|| text.strip_prefix("stdout "))?;
    let rest = tag.strip_prefix(['P', 'F'])?;
    Some((tag.starts_with('P'), rest.strip_prefix(' ').unwrap_or(rest)))
}

fn skip_blanks(text: &str) -> &str {
    from(text, indent(text))
}

/// The word at the very start, and the text after the blanks that follow it.
fn word(text: &str) -> (&str, &str) {
    let length = text.bytes().take(WORD_BYTES).take_while(|byte| !byte.is_ascii_whitespace()).count();
    let word = up_to(text, length);
    (word, skip_blanks(from(text, word.len())))
}

fn exact_time(text: &str) -> Option<(Time, &str)> {
    let [b'1' | b'2', _, _, _, b'-', _, _, b'-', _, _, b'T', ..] = text.as_bytes() else { return None };
    let (time, rest) = word(text);
    Some((time.parse().ok()?, rest))
}

/// zap's time: RFC 3339, or seconds since 1970 as a floating-point number.
pub fn zap_time(text: &str) -> Option<Time> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| (1e9..1e10).contains(seconds));
    seconds.map(|seconds| Time::from_micros((seconds * 1e6).round() as i64)).or_else(|| text.parse().ok())
}

fn yearless(month: i8, day: i8, clock: &str) -> Option<Time> {
    let date = jiff::civil::Date::new(Stamp::PLACEHOLDER_YEAR, month, day).ok()?;
    let [_, _, b':', _, _, b':', ..] = clock.as_bytes() else { return None };
    Time::from_utc(DateTime::from_parts(date, clock.parse().ok()?))
}

/// `Aug 03 09:17:49.824753`
fn journal_time(text: &str) -> Option<(Time, &str)> {
    let (month, rest) =
        (1..).zip(MONTHS).find_map(|(number, name)| Some((number, text.strip_prefix(name)?)))?;
    let (day, rest) = word(skip_blanks(rest));
    let (clock, rest) = word(rest);
    Some((yearless(month, day.parse().ok()?, clock)?, rest))
}

/// `HOST UNIT[PID]:`, or syslog's `HOST UNIT:`
fn journal_host(text: &str) -> Option<(&str, &str)> {
    let (host, rest) = word(text);
    let (unit, rest) = word(rest);
    let is_unit = unit.ends_with("]:")
        || unit == "kernel:"
        || unit.ends_with(':') && klog(rest, Stamp::Missing).is_some();
    // The bracket is that of a klog header, whose message may begin with a name and a colon.
    (is_unit && !host.ends_with(']')).then_some((host, rest))
}

/// `I0322 15:00:42.148004       1 main.go:147]`
fn klog(text: &str, prefix: Stamp) -> Option<(Header<'static>, &str)> {
    let [severity @ (b'I' | b'W' | b'E' | b'F'), b'0' | b'1', _, b'0'..=b'3', _, b' ', ..] = text.as_bytes()
    else {
        return None;
    };
    let after_date = skip_blanks(from(text, 5));
    let (clock, rest) = word(after_date);
    let stamp = match prefix {
        Stamp::Exact(_) => prefix,
        // A journal prints the reader's time zone, and klog the host's, which is UTC.
        _ => Stamp::Yearless(yearless(text.get(1..3)?.parse().ok()?, text.get(3..5)?.parse().ok()?, clock)?),
    };
    let padding = after_date.len() - clock.len() - rest.len();
    let (process, rest) = word(rest);
    let rest = after_location(rest.trim_ascii_start())?;
    let header = Header {
        stamp,
        severity: Some(char::from(*severity)),
        squeezed: padding + process.len() < 8,
        ..Header::default()
    };
    Some((header, rest))
}

/// `main.go:147]`
fn after_location(text: &str) -> Option<&str> {
    let (location, rest) = word(text);
    let mut parts = location.as_bytes().split(|byte| matches!(byte, b':' | b'/'));
    let (file, line) = (parts.next()?, parts.next()?);
    let is_location = file.ends_with(b".go") && from(location, file.len()).starts_with(':');
    (is_location && line.ends_with(b"]") && parts.next().is_none()).then_some(rest)
}

/// zap's console form: a time, unless it was taken for a prefix, and a level.
fn zap(text: &str, prefix: Stamp) -> Option<(Header<'static>, &str)> {
    let (first, after) = word(text);
    let own_time = text.starts_with(['1', '2']).then(|| zap_time(first)).flatten();
    let (level, rest) = if own_time.is_some() { word(after) } else { (first, after) };
    let severity = match level {
        "DEBUG" | "INFO" => 'I',
        "WARN" => 'W',
        "ERROR" => 'E',
        _ => return None,
    };
    let stamp = own_time.filter(|_| !matches!(prefix, Stamp::Exact(_))).map_or(prefix, Stamp::Exact);
    let squeezed = !up_to(text, text.len() - rest.len()).ends_with('\t');
    let header = Header { stamp, severity: Some(severity), squeezed, ..Header::default() };
    (stamp != Stamp::Missing || rest.starts_with("controller")).then_some((header, rest))
}
