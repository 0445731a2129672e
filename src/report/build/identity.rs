//! Which cluster a case is about.

use crate::evidence::ClusterFact;
use crate::history::History;

pub struct Identity<'a> {
    pub name: Option<&'a str>,
    pub id: Option<&'a str>,
    pub platform: Option<&'a str>,
    /// The minor release that the input shows, or else the one that the user gave.
    pub release: Option<String>,
}

impl<'a> Identity<'a> {
    pub fn of(history: &'a History) -> Self {
        let stated = |pick: fn(&ClusterFact) -> Option<&String>| history.fact(pick).map(|(text, _)| &**text);
        Self {
            name: stated(|fact| if let ClusterFact::Name(name) = fact { Some(name) } else { None }),
            id: stated(|fact| if let ClusterFact::Id(id) = fact { Some(id) } else { None }),
            platform: stated(|fact| if let ClusterFact::Platform(name) = fact { Some(name) } else { None }),
            release: history.release.exact().or(history.settings.release).map(|release| release.to_string()),
        }
    }
}
