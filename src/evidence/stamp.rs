//! The time of a log line, which often has no year.

use super::time::{Duration, Time};

/// The length of [`Stamp::PLACEHOLDER_YEAR`].
const YEAR: Duration = Duration::from_hours(366 * 24);
const HALF_A_YEAR: Duration = Duration::from_hours(183 * 24);

/// When a line was written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stamp {
    #[default]
    Missing,
    /// klog and the journal write no year. The time is placed in [`Stamp::PLACEHOLDER_YEAR`].
    Yearless(Time),
    Exact(Time),
}

impl Stamp {
    /// A leap year, so that it holds every date.
    pub const PLACEHOLDER_YEAR: i16 = 2000;

    /// Its year may be the placeholder.
    pub fn time(self) -> Option<Time> {
        match self {
            Self::Missing => None,
            Self::Yearless(time) | Self::Exact(time) => Some(time),
        }
    }

    /// Its time, if it has a year.
    pub fn exact(self) -> Option<Time> {
        if let Self::Exact(time) = self { Some(time) } else { None }
    }

    /// How long after `earlier` it is. Where a year is missing, the two are taken to be less than half a year
    /// apart, so that January follows December.
    pub fn since(self, earlier: Self) -> Option<Duration> {
        if let (Self::Exact(now), Self::Exact(then)) = (self, earlier) {
            return Some(now - then);
        }
        let without_year = |stamp: Self| stamp.time()?.in_year(Self::PLACEHOLDER_YEAR);
        let (now, then) = (without_year(self)?, without_year(earlier)?);
        Some(match now - then {
            gap if gap.abs() <= HALF_A_YEAR => gap,
            _ if now < then => now + YEAR - then,
            _ => now - YEAR - then,
        })
    }
}

impl Time {
    /// False for the placeholder of a line that has none, and for the December before that.
    pub fn has_real_year(self) -> bool {
        self.utc().year() > Stamp::PLACEHOLDER_YEAR
    }

    pub fn format_day(self, with_year: &str, without_year: &str) -> String {
        self.format(if self.has_real_year() { with_year } else { without_year })
    }
}
