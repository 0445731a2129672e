//! How long each step of joining may take, and whether a host has had that time.

use super::facts::HostFacts;
use crate::evidence::{Duration, Machine, Time};
use crate::history::ConfigFetch;

/// Clouds have taken 5 minutes, with their API away for 3.
const INSTANCE_MINUTES: i64 = 15;
const SLOW_INSTANCE_MINUTES: i64 = 60;
/// From its instance, a healthy host has taken a minute to fetch its configuration, and 6 more to ask.
const FETCH_MINUTES: i64 = 15;
const ASK_MINUTES: i64 = 20;
/// Healthy Nodes have taken 6 minutes.
const READY_TIME: Duration = Duration::from_minutes(15);

/// Whether a host has had the time that a step takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Patience {
    Overdue,
    Early,
    /// Nothing says when the input was taken, and it shows less than that time.
    Unknown,
}

impl HostFacts<'_> {
    pub fn patience_for_instance(&self) -> Patience {
        let limit =
            Duration::from_minutes(if self.is_slow() { SLOW_INSTANCE_MINUTES } else { INSTANCE_MINUTES });
        self.machine.map_or(Patience::Unknown, |machine| self.patience(machine.created, machine.age, limit))
    }

    pub fn patience_to_fetch(&self) -> Patience {
        self.since_instance(FETCH_MINUTES)
    }

    pub fn patience_to_ask(&self) -> Patience {
        match self.fetch.as_ref().map(|fetch| &fetch.value) {
            Some(ConfigFetch::Fetched(time @ Some(_))) => {
                self.patience(*time, None, self.allowed(ASK_MINUTES))
            }
            _ => self.since_instance(FETCH_MINUTES + ASK_MINUTES),
        }
    }

    /// Counted from `since`, or else from the creation of its Node.
    pub fn patience_to_be_ready(&self, since: Option<Time>) -> Patience {
        match self.node.filter(|_| since.is_none()) {
            Some(node) => self.patience(node.created, node.age, READY_TIME),
            None => self.patience(since, None, READY_TIME),
        }
    }

    fn since_instance(&self, minutes: i64) -> Patience {
        let Some(machine) = self.machine else { return Patience::Unknown };
        match machine.provisioning.instance_since {
            since @ Some(_) => self.patience(since, None, self.allowed(minutes)),
            None => self.patience(machine.created, machine.age, self.allowed(minutes)),
        }
    }

    fn allowed(&self, minutes: i64) -> Duration {
        Duration::from_minutes(if self.is_slow() { 2 * minutes } else { minutes })
    }

    /// Bare metal hosts test their memory at every boot, and Windows hosts are set up over SSH.
    fn is_slow(&self) -> bool {
        let is_bare_metal = |machine: &Machine| {
            machine.provisioning.bare_metal_host.is_some()
                || self.history.bare_metal_host_of(machine).is_some()
        };
        self.machine.is_some_and(|machine| machine.provisioning.windows || is_bare_metal(machine))
    }

    /// Whether `limit` has passed since a time, or by a table's AGE column.
    fn patience(&self, since: Option<Time>, age: Option<Duration>, limit: Duration) -> Patience {
        let history = self.history;
        let now = history.settings.at.or(history.now.max(self.heartbeat()));
        let passed = age.max(now.zip(since).map(|(now, since)| now - since));
        // Without these, `now` is only the latest time that the input happens to hold.
        let is_dated =
            age.is_some() || history.gather.is_some() || history.settings.at.or(self.heartbeat()).is_some();
        match passed {
            Some(passed) if passed >= limit => Patience::Overdue,
            Some(_) if is_dated => Patience::Early,
            _ => Patience::Unknown,
        }
    }
}
