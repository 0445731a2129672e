//! Sorts the lines of one text by the host that they are about.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::runs::SeenLine;
use crate::evidence::{Trouble, Whereabouts};

#[derive(Default)]
pub struct Hosts {
    /// By the first label of their names, since a prompt has the short name and a journal the long one.
    named: BTreeMap<String, (Whereabouts, Vec<SeenLine>)>,
    /// Lines that name no host.
    bare: Vec<SeenLine>,
    localhost: Vec<SeenLine>,
    /// Whether the last line with a host was `localhost`'s.
    ends_as_localhost: bool,
}

impl Hosts {
    /// `node` is the name that the kubelet gives its node, which need not be its host's.
    pub fn add(&mut self, host: Option<&str>, node: Option<&str>, seen: SeenLine) {
        let Some(name) = host.or(node) else { return self.bare.push(seen) };
        let label = name.split('.').next().filter(|label| label.parse::<u8>().is_err()).unwrap_or(name);
        let new = || (Whereabouts::Host(name.into()), Vec::new());
        let (known, lines) = self.named.entry(label.to_ascii_lowercase()).or_insert_with(new);
        match (node, &*known) {
            (Some(node), _) => *known = Whereabouts::Node(node.into()),
            (None, Whereabouts::Host(shorter)) if shorter.len() < name.len() => {
                *known = Whereabouts::Host(name.into())
            }
            _ => {}
        }
        lines.push(seen);
        self.ends_as_localhost = false;
    }

    pub fn add_of_localhost(&mut self, seen: SeenLine) {
        self.localhost.push(seen);
        self.ends_as_localhost = true;
    }

    pub fn finish(self) -> impl Iterator<Item = (Whereabouts, Vec<SeenLine>)> {
        let Self { named, mut bare, mut localhost, ends_as_localhost } = self;
        let mut named = named.into_values().collect_vec();
        if let [(_, lines)] = named.as_mut_slice() {
            // Every boot begins as localhost.
            if !ends_as_localhost {
                lines.append(&mut localhost);
            }
            // A stuck console is seldom that of the host whose journal is pasted beside it.
            let is_stuck_console = bare.iter().any(|seen| seen.shows(Trouble::IgnitionFails));
            if !is_stuck_console && localhost.is_empty() {
                lines.append(&mut bare);
            }
        }
        bare.append(&mut localhost);
        named.push((Whereabouts::Unknown, bare));
        named.into_iter().update(|(_, lines)| lines.sort_by_key(|seen| seen.point.order))
    }
}
