//! One record of an export, told from the names of its fields.

use jiff::civil::DateTime;

use crate::evidence::Time;
use crate::ingest::log::Header;

/// Each list is in order of preference, and in the spelling of [`plain_name`].
const MESSAGES: [&str; 9] =
    ["message", "log", "line", "raw", "textpayload", "logmessage", "logentry", "body", "content"];
const TIMES: [&str; 9] = [
    "tsns",
    "timestamp",
    "realtimetimestamp",
    "time",
    "timegenerated",
    "timeunixnano",
    "datetime",
    "date",
    "ts",
];
/// These come after prefixes such as `kubernetes.`, `k8s_` and `labels.`.
const PODS: [&str; 2] = ["podname", "pod"];
const CONTAINERS: [&str; 2] = ["containername", "container"];
const UNITS: [&str; 4] = ["syslogidentifier", "systemdunit", "unit", "appname"];
const HOSTS: [&str; 4] = ["hostname", "nodename", "host", "node"];
/// Kibana's, and those of spreadsheets in which day and month cannot be mistaken.
const LOCAL_TIME_FORMATS: [&str; 2] = ["%b %d, %Y @ %H:%M:%S%.f", "%Y/%m/%d %H:%M:%S%.f"];

#[derive(Clone, Debug, Default)]
pub struct Record {
    pub message: String,
    pub time: Option<Moment>,
    pub writer: Writer,
}

#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub time: Time,
    /// Without a zone it is the reader's local time, which is good for the order and the year only.
    pub has_zone: bool,
}

/// Who wrote a record. The records of a Loki stream share one.
#[derive(Clone, Debug, Default)]
pub struct Writer {
    pub pod: Option<String>,
    pub container: Option<String>,
    pub host: Option<String>,
    pub unit: Option<String>,
}

/// The fields of a record, by their paths.
pub struct Fields<'a>(pub Vec<(&'a Name, &'a str)>);

/// A field's path, spelled so that `kubernetes.pod_name`, `@timestamp` and `_time` compare well.
#[derive(Clone, Debug)]
pub struct Name {
    whole: String,
    last: String,
}

impl Name {
    pub fn new(path: &str) -> Self {
        let path = path.trim_end_matches(".keyword");
        Self { whole: plain_name(path), last: plain_name(path.rsplit('.').next().unwrap_or(path)) }
    }

    pub fn is_message(&self) -> bool {
        MESSAGES.contains(&self.last.as_str())
    }

    pub fn is_time(&self) -> bool {
        TIMES.contains(&self.last.as_str())
    }
}

fn plain_name(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

impl<'a> Fields<'a> {
    /// The record, if the fields have a message and either a time or a log line's header.
    pub fn record(&self, around: &Writer) -> Option<Record> {
        let time = self.named(&TIMES).find_map(Moment::parse);
        let under_any_name =
            self.0.iter().map(|(_, value)| *value).filter(|value| time.is_some() || !value.contains('\n'));
        let logged = self.named(&MESSAGES).chain(under_any_name).find(|value| has_header(value));
        let message = logged.or_else(|| self.named(&MESSAGES).next().filter(|_| time.is_some()))?;
        Some(Record { message: message.trim_end().to_owned(), time, writer: self.writer(around) })
    }

    pub fn writer(&self, around: &Writer) -> Writer {
        let find = |endings: &[&str], outer: &Option<String>| {
            let is_word = |value: &str| value.len() > 1 && !value.contains(char::is_whitespace);
            let ends_in = |ending: &&str| {
                self.0.iter().find(|(name, value)| name.whole.ends_with(ending) && is_word(value))
            };
            endings.iter().find_map(ends_in).map(|(_, value)| (*value).to_owned()).or_else(|| outer.clone())
        };
        Writer {
            pod: find(&PODS, &around.pod),
            container: find(&CONTAINERS, &around.container),
            host: find(&HOSTS, &around.host),
            unit: find(&UNITS, &around.unit),
        }
    }

    fn named(&self, names: &[&str]) -> impl Iterator<Item = &'a str> {
        let values = |wanted| self.0.iter().filter(move |(name, _)| name.last == wanted);
        names.iter().copied().flat_map(values).map(|(_, value)| *value).filter(|value| !value.is_empty())
    }
}

impl Record {
    pub fn header(&self) -> Option<Header<'_>> {
        Header::split(&self.message).map(|(header, _)| header)
    }

    pub fn has_lines(&self) -> bool {
        self.message.contains('\n')
    }
}

pub fn has_header(text: &str) -> bool {
    Header::split(text.trim_ascii_start()).is_some_and(|(header, message)| header.is_certain(message))
}

impl Moment {
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let zoned = since_1970(text).or_else(|| text.parse().ok()).or_else(|| Time::from_go(text));
        if let Some(time) = zoned {
            return Some(Self { time, has_zone: true });
        }
        // A zone's name, such as Splunk's `CEST`, does not say its offset for certain.
        let local = text.trim_end_matches(|c: char| c.is_ascii_uppercase() || c == ' ');
        let by_format = || LOCAL_TIME_FORMATS.iter().find_map(|form| DateTime::strptime(form, local).ok());
        let time = Time::from_utc(local.parse().ok().or_else(by_format)?)?;
        Some(Self { time, has_zone: text.ends_with(" UTC") })
    }
}

/// Seconds, milliseconds, microseconds or nanoseconds, told by the number of digits.
fn since_1970(text: &str) -> Option<Time> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let digits = format!("{whole}{fraction:0<6}");
    let is_number = [10, 13, 16, 19].contains(&whole.len()) && digits.bytes().all(|b| b.is_ascii_digit());
    digits.get(..16).filter(|_| is_number)?.parse().ok().map(Time::from_micros)
}
