//! An even axis of hours to years, for times that lie ahead.

use crate::evidence::{Duration, Span, Time};

const HOUR: i64 = 3600;
const DAY: i64 = 24 * HOUR;
const STEPS: [i64; 9] = [HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR, DAY, 2 * DAY, 7 * DAY, 14 * DAY, 30 * DAY];
/// So that their labels fit on a phone.
const MOST_TICKS: i64 = 5;

pub(super) struct TimeAxis(Span);

impl TimeAxis {
    /// From `now`, or a day before the first time, to a little after the last.
    pub fn around(now: Option<Time>, times: impl Iterator<Item = Time>) -> Option<Self> {
        let all = Span::around(times)?;
        let start = now.unwrap_or(all.start - Duration::from_seconds(DAY)).min(all.start);
        let margin = Duration::from_seconds(((all.end - start).seconds() / 10).max(HOUR));
        Some(Self(Span::new(start, all.end + margin)))
    }

    /// From 0 to 1. A time beyond an end is at that end.
    pub fn place(&self, time: Time) -> f32 {
        ((time - self.0.start).seconds() as f32 / self.0.length().seconds().max(1) as f32).clamp(0.0, 1.0)
    }

    pub fn ticks(&self) -> impl Iterator<Item = (f32, String)> {
        let least = self.0.length().seconds() / MOST_TICKS;
        let step = STEPS.into_iter().find(|step| *step >= least).unwrap_or((least / DAY + 1) * DAY);
        let pattern = match step {
            ..DAY => "%-d %b %H:%M",
            _ if step <= 30 * DAY => "%-d %b",
            _ => "%b %Y",
        };
        let steps = self.0.start.seconds().div_euclid(step) + 1..=self.0.end.seconds().div_euclid(step);
        steps
            .map(move |at| Time::from_seconds(at * step))
            .map(move |time| (self.place(time), time.format(pattern)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(now: &str, end: &str) -> Vec<String> {
        let axis = TimeAxis::around(now.parse().ok(), end.parse().into_iter()).unwrap();
        axis.ticks().map(|(_, label)| label).collect()
    }

    #[test]
    fn the_labels_suit_a_day_a_month_and_two_years() {
        let now = "2026-12-25T16:51:00Z";
        assert_eq!(
            labels(now, "2026-12-26T12:00:00Z"),
            ["25 Dec 18:00", "26 Dec 00:00", "26 Dec 06:00", "26 Dec 12:00"]
        );
        assert_eq!(labels(now, "2027-01-24T12:00:00Z"), ["31 Dec", "7 Jan", "14 Jan", "21 Jan"]);
        assert!((4..=5).contains(&labels(now, "2028-12-24T12:00:00Z").len()));
    }
}
