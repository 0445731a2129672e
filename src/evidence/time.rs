//! Instants, durations and spans. Arithmetic saturates, because every value comes from the input.

use std::fmt;
use std::ops::{Add, Sub};
use std::str::FromStr;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;
use serde::{Deserialize, Serialize};

const MICROS_PER_SECOND: i64 = 1_000_000;

/// An instant, in microseconds since 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Time(i64);

/// A signed length of time, in microseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Duration(i64);

/// A stretch of time, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Span {
    pub start: Time,
    pub end: Time,
}

impl Time {
    pub const fn from_micros(micros: i64) -> Self {
        Self(micros)
    }

    pub const fn from_seconds(seconds: i64) -> Self {
        Self(seconds.saturating_mul(MICROS_PER_SECOND))
    }

    pub const fn seconds(self) -> i64 {
        self.0.div_euclid(MICROS_PER_SECOND)
    }

    pub fn from_utc(civil: DateTime) -> Option<Self> {
        Offset::UTC.to_timestamp(civil).ok().map(Self::from)
    }

    pub fn utc(self) -> DateTime {
        // A certificate that never expires ends with the year 9999, whose last day only the largest offset reaches.
        let shifted = self - Duration::from_seconds(Offset::MAX.seconds().into());
        let in_range = Timestamp::from_microsecond(shifted.0).map(|shifted| Offset::MAX.to_datetime(shifted));
        in_range.unwrap_or_else(|_| Offset::UTC.to_datetime(Timestamp::UNIX_EPOCH))
    }

    /// Parses Go's default form, `2025-10-27 19:48:48.5 +0200 CEST`, ignoring what follows the offset.
    pub fn from_go(text: &str) -> Option<Self> {
        let mut words = text.split_whitespace();
        let (date, clock, offset) = (words.next()?, words.next()?, words.next()?);
        format!("{date}T{clock}{offset}").parse().ok()
    }

    /// Parses seconds, milliseconds, microseconds or nanoseconds since 1970, told by the number of digits.
    pub fn from_unix(text: &str) -> Option<Self> {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let is_number = [10, 13, 16, 19].contains(&whole.len())
            && whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
        let digits = is_number.then(|| format!("{whole}{fraction:0<6}"))?;
        digits.get(..16)?.parse().ok().map(Self)
    }

    /// The same day and clock in another year. `None` for a 29 February that it lacks.
    pub fn in_year(self, year: i16) -> Option<Self> {
        Self::from_utc(self.utc().with().year(year).build().ok()?)
    }

    /// The last second of a day such as `2025-03-11`, in UTC.
    pub fn end_of_day(date: &str) -> Option<Self> {
        format!("{date}T23:59:59Z").parse().ok()
    }

    /// Formats in UTC with `strftime` conversions.
    pub fn format(self, pattern: &str) -> String {
        jiff::fmt::strtime::format(pattern, self.utc()).unwrap_or_default()
    }

    /// `15:00:42`.
    pub fn clock(self) -> String {
        self.format("%H:%M:%S")
    }

    /// `2025-03-11`.
    pub fn date(self) -> String {
        self.format("%Y-%m-%d")
    }

    /// `2025-03-11 15:42 UTC`.
    pub fn date_and_minute(self) -> String {
        self.format("%Y-%m-%d %H:%M UTC")
    }
}

impl From<Timestamp> for Time {
    fn from(timestamp: Timestamp) -> Self {
        Self(timestamp.as_microsecond())
    }
}

/// RFC 3339, to the second.
impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.format("%Y-%m-%dT%H:%M:%SZ"))
    }
}

impl FromStr for Time {
    type Err = jiff::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse::<Timestamp>().map(Self::from)
    }
}

impl Duration {
    pub const ZERO: Self = Self(0);

    pub const fn from_micros(micros: i64) -> Self {
        Self(micros)
    }

    pub const fn from_seconds(seconds: i64) -> Self {
        Self(seconds.saturating_mul(MICROS_PER_SECOND))
    }

    pub const fn from_minutes(minutes: i64) -> Self {
        Self::from_seconds(minutes.saturating_mul(60))
    }

    pub const fn from_hours(hours: i64) -> Self {
        Self::from_seconds(hours.saturating_mul(3600))
    }

    pub const fn micros(self) -> i64 {
        self.0
    }

    pub const fn seconds(self) -> i64 {
        self.0 / MICROS_PER_SECOND
    }

    pub const fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }
}

/// The size alone, in the largest units that say enough: `0.3 s`, `41 min`, `3 h 5 min`, `17 days`.
impl fmt::Display for Duration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.abs();
        let (seconds, tenths) = (size.seconds(), size.0 / 100_000 % 10);
        let (hours, minutes) = (seconds / 3600, seconds / 60 % 60);
        match seconds {
            0..10 if tenths > 0 => write!(f, "{seconds}.{tenths} s"),
            0..120 => write!(f, "{seconds} s"),
            120..3600 => write!(f, "{minutes} min"),
            3600..172_800 if minutes == 0 => write!(f, "{hours} h"),
            3600..172_800 => write!(f, "{hours} h {minutes} min"),
            _ => write!(f, "{} days", hours / 24),
        }
    }
}

impl Sub for Duration {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Add<Duration> for Time {
    type Output = Self;

    fn add(self, duration: Duration) -> Self {
        Self(self.0.saturating_add(duration.0))
    }
}

impl Sub<Duration> for Time {
    type Output = Self;

    fn sub(self, duration: Duration) -> Self {
        Self(self.0.saturating_sub(duration.0))
    }
}

impl Sub for Time {
    type Output = Duration;

    fn sub(self, earlier: Self) -> Duration {
        Duration(self.0.saturating_sub(earlier.0))
    }
}

impl Span {
    /// The span between two instants, in either order.
    pub fn new(one: Time, other: Time) -> Self {
        Self { start: one.min(other), end: one.max(other) }
    }

    pub const fn at(time: Time) -> Self {
        Self { start: time, end: time }
    }

    /// The smallest span that holds every one of `times`.
    pub fn around(times: impl IntoIterator<Item = Time>) -> Option<Self> {
        times.into_iter().map(Self::at).reduce(Self::union)
    }

    /// The same times as spans that do not overlap, oldest first.
    pub fn merged(mut spans: Vec<Self>) -> Vec<Self> {
        spans.sort();
        spans.dedup_by(|next, kept| {
            let overlaps = next.overlaps(*kept);
            if overlaps {
                *kept = kept.union(*next);
            }
            overlaps
        });
        spans
    }

    pub fn union(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    pub fn contains(self, time: Time) -> bool {
        self.start <= time && time <= self.end
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.start <= other.end && other.start <= self.end
    }

    pub fn length(self) -> Duration {
        self.end - self.start
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn go_times_keep_their_offset() {
        let time = Time::from_go("2021-09-13 17:31:10.219635494 +0200 CEST m=+1.3").unwrap();
        assert_eq!(time.to_string(), "2021-09-13T15:31:10Z");
    }

    #[test]
    fn the_end_of_a_certificate_that_never_expires_is_shown() {
        assert_eq!(Time::from_seconds(253_402_300_799).to_string(), "9999-12-31T23:59:59Z");
    }

    #[test]
    fn spans_merge_where_they_touch() {
        let spans = |ends: &[(i64, i64)]| -> Vec<_> {
            ends.iter()
                .map(|(start, end)| Span::new(Time::from_seconds(*start), Time::from_seconds(*end)))
                .collect()
        };
        assert_eq!(Span::merged(spans(&[(9, 9), (2, 3), (1, 5), (5, 7)])), spans(&[(1, 7), (9, 9)]));
    }

    #[test]
    fn durations_use_the_largest_useful_units() {
        let shown = [300_000, 45_000_000, 2_460_000_000, 11_100_000_000, 1_468_800_000_000]
            .map(|micros| Duration::from_micros(micros).to_string());
        assert_eq!(shown, ["0.3 s", "45 s", "41 min", "3 h 5 min", "17 days"]);
    }
}
