//! OpenShift minor releases, from 4.1 on.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// An OpenShift minor release. Those after [`Release::LATEST`] can be named, but have no rules of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Release {
    pub major: u8,
    pub minor: u8,
}

#[derive(Debug, thiserror::Error)]
#[error("expected an OpenShift release from 4.1 on, such as 4.16 or 5.0")]
pub struct NotARelease;

impl Release {
    pub const FIRST: Self = Self::v4(1);
    /// The last release whose rules were read from its source and checked against its decisions.
    pub const LAST_VERIFIED: Self = Self::v4(22);
    pub const LATEST: Self = Self::v5(0);

    pub const fn v4(minor: u8) -> Self {
        Self { major: 4, minor }
    }

    pub const fn v5(minor: u8) -> Self {
        Self { major: 5, minor }
    }

    /// Every release whose rules are known, oldest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        let fourth = (Self::FIRST.minor..=Self::LAST_VERIFIED.minor).map(Self::v4);
        fourth.chain((0..=Self::LATEST.minor).map(Self::v5))
    }

    /// The release whose rules stand for this one: itself, or the latest if it has none of its own.
    pub fn or_latest(self) -> Self {
        if Self::all().any(|known| known == self) { self } else { Self::LATEST }
    }

    /// The release that ships a kubelet version such as `v1.25.8+37a9a08`.
    pub fn of_kubelet(version: &str) -> Option<Self> {
        match major_and_minor(version)? {
            (1, 13) => Some(Self::v4(1)),
            (1, 14) => Some(Self::v4(2)),
            (1, minor @ 16..36) => Some(Self::v4(minor - 13)),
            (1, minor @ 36..) => Some(Self::v5(minor - 36)),
            _ => None,
        }
    }
}

fn major_and_minor(version: &str) -> Option<(u8, u8)> {
    let mut numbers = version.trim().trim_start_matches('v').split(['.', '-', '+']);
    Some((numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?))
}

/// Accepts `4.16` and full versions such as `4.16.12` or `4.10.0-0.nightly-2021-12-09-104401`.
impl FromStr for Release {
    type Err = NotARelease;

    fn from_str(version: &str) -> Result<Self, NotARelease> {
        major_and_minor(version)
            .map(|(major, minor)| Self { major, minor })
            .filter(|release| *release >= Self::FIRST)
            .ok_or(NotARelease)
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}
