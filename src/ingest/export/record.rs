//! One record of an export, told from the names of its fields.

use jiff::civil::{Date, DateTime};

use crate::evidence::{Duration, Stamp, Time};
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
/// Dates whose day and month can be mistaken. `%Y` would also take a year of two digits, so it comes last.
const UNCLEAR_DATE_FORMATS: [&str; 6] =
    ["%m/%d/%y", "%d/%m/%y", "%d.%m.%y", "%m/%d/%Y", "%d/%m/%Y", "%d.%m.%Y"];
/// No time zone is further from UTC, with room for a collector that lags.
const ZONE_OFFSET: Duration = Duration::from_hours(26);
/// The longest name of a field, a Pod or a host. Names are copied for each record, so they need a bound.
pub const NAME_BYTES: usize = 253;

#[derive(Clone, Debug, Default)]
pub struct ExportRecord {
    pub message: String,
    pub time: Option<RecordTime>,
    pub writer: RecordAuthor,
}

#[derive(Clone, Copy, Debug)]
pub struct RecordTime {
    pub time: Time,
    /// Without a zone it is the reader's local time, which is good for the order and the year only.
    pub has_zone: bool,
}

/// Who wrote a record. The records of a Loki stream share one.
#[derive(Clone, Debug, Default)]
pub struct RecordAuthor {
    pub pod: Option<String>,
    pub container: Option<String>,
    pub host: Option<String>,
    pub unit: Option<String>,
}

/// The fields of a record, by their paths.
pub struct RecordFields<'a>(pub Vec<(&'a Name, &'a str)>);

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

impl<'a> RecordFields<'a> {
    /// The record, if the fields have a message and either a time or a log line's header.
    pub fn record(&self, around: &RecordAuthor) -> Option<ExportRecord> {
        let time = self.named(&TIMES).find_map(RecordTime::parse);
        let under_any_name =
            self.0.iter().map(|(_, value)| *value).filter(|value| time.is_some() || !value.contains('\n'));
        let logged = self.named(&MESSAGES).chain(under_any_name).find(|value| has_header(value));
        let message = logged.or_else(|| self.named(&MESSAGES).next().filter(|_| time.is_some()))?;
        let time = time.or_else(|| self.named(&TIMES).find_map(|date| RecordTime::of_line(message, date)));
        Some(ExportRecord { message: message.trim_end().to_owned(), time, writer: self.writer(around) })
    }

    pub fn writer(&self, around: &RecordAuthor) -> RecordAuthor {
        let find = |endings: &[&str], outer: &Option<String>| {
            let is_word =
                |value: &str| (2..=NAME_BYTES).contains(&value.len()) && !value.contains(char::is_whitespace);
            let ends_in = |ending: &&str| {
                self.0.iter().find(|(name, value)| name.whole.ends_with(ending) && is_word(value))
            };
            endings.iter().find_map(ends_in).map(|(_, value)| (*value).to_owned()).or_else(|| outer.clone())
        };
        RecordAuthor {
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

impl ExportRecord {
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

impl RecordTime {
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let zoned = Time::from_unix(text).or_else(|| text.parse().ok()).or_else(|| Time::from_go(text));
        if let Some(time) = zoned {
            return Some(Self { time, has_zone: true });
        }
        // A zone's name, such as Splunk's `CEST`, does not say its offset for certain.
        let local = text.trim_end_matches(|c: char| c.is_ascii_uppercase() || c == ' ');
        let by_format = || LOCAL_TIME_FORMATS.iter().find_map(|form| DateTime::strptime(form, local).ok());
        // `%Y` would take the 5 of `5/1/24` for a year.
        let local = local.parse().ok().or_else(by_format).filter(|local| local.year() > 1970)?;
        let hour = match text.split(' ').find(|word| matches!(*word, "AM" | "PM")) {
            Some(half) => local.hour() % 12 + if half == "PM" { 12 } else { 0 },
            None => local.hour(),
        };
        let time = Time::from_utc(local.with().hour(hour).build().ok()?)?;
        Some(Self { time, has_zone: text.ends_with(" UTC") })
    }

    /// The time of a klog line, in the year of a date such as `05/01/2024`. The line has a day and a month of
    /// its own, so the order of those in the date need not be guessed.
    pub fn of_line(line: &str, exported: &str) -> Option<Self> {
        let Stamp::Yearless(own) = Header::split(line.trim_ascii_start())?.0.stamp else { return None };
        let date = exported.trim_ascii_start().split([' ', ',', '\t']).next()?;
        let read_as =
            |form| in_year_of(own, Time::from_utc(Date::strptime(form, date).ok()?.at(12, 0, 0, 0))?);
        UNCLEAR_DATE_FORMATS.into_iter().find_map(read_as).map(|time| Self { time, has_zone: true })
    }
}

/// klog's time is the more exact and is in UTC, but only the export's has a year.
pub fn in_year_of(own: Time, exported: Time) -> Option<Time> {
    let year = exported.utc().year();
    (year - 1..=year + 1)
        .filter_map(|year| own.in_year(year))
        .find(|time| (*time - exported).abs() < ZONE_OFFSET)
}
